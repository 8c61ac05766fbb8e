//! Finding compilers and interpreters, also behind the shims of version managers.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fmt, fs};

use serde::{Deserialize, Serialize};

use super::BuildSettings;
use super::cache::Cache;
use super::language::{Language, is_python, shebang};
use crate::error::{Context, Result, bail, failure};
use crate::exec::{Launch, Start, inode, interrupt, os};
use crate::files::{self, file_name};
use crate::text::{self, Signature};

/// They would need a writable cache of their own, which one submission could poison for the next.
const COMPILER_CACHES: [&str; 3] = ["ccache", "sccache", "distcc"];
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// What pyenv, rustup, asdf, mise and jenv go by, so that a change to any of it is noticed.
const SELECTING_VARIABLES: [&str; 8] =
    ["PATH", "HOME", "PYENV_", "RUSTUP_", "ASDF_", "MISE_", "JENV_", "JAVA_HOME"];
const SELECTING_FILES: [&str; 5] =
    [".python-version", ".java-version", ".tool-versions", "mise.toml", ".mise.toml"];
const SELECTING_FILES_AT_HOME: [(&str, &str, &str); 6] = [
    ("PYENV_ROOT", ".pyenv", "version"),
    ("PYENV_ROOT", ".pyenv", "versions"),
    ("RUSTUP_HOME", ".rustup", "settings.toml"),
    ("JENV_ROOT", ".jenv", "version"),
    ("HOME", "", ".tool-versions"),
    ("XDG_CONFIG_HOME", ".config", "mise/config.toml"),
];

/// An installed program, and what it needs under confinement.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tool {
    pub path: PathBuf,
    args: Vec<String>,
    /// Changes when the tool is upgraded.
    stamp: String,
    pub readable: Vec<PathBuf>,
    env: Vec<(String, String)>,
    pub python: Option<PythonFacts>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PythonFacts {
    pub is_cpython: bool,
    pub standard_modules: Vec<String>,
}

impl fmt::Debug for PythonFacts {
    /// Tools go into the cache's keys in this form, and their stamps already cover these facts.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Python")
    }
}

impl Tool {
    fn at(path: PathBuf) -> Self {
        let real = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        let mut readable = vec![real.clone()];
        readable.extend(grandparent(&real).map(installation).unwrap_or_default());
        let folders = path.parent().into_iter().chain(SYSTEM_PATH.map(Path::new));
        let search = env::join_paths(folders).unwrap_or_default().to_string_lossy().into_owned();
        Self {
            stamp: stamp(&path),
            readable,
            env: vec![("PATH".to_owned(), search)],
            path,
            ..Self::default()
        }
    }

    /// How to start it with these arguments, as one process that reads only what the tool needs.
    pub fn launch(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        Launch {
            args: self.args.iter().map(OsString::from).chain(args.into_iter().map(Into::into)).collect(),
            env: self.env.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            readable: self.readable.clone(),
            ..Launch::new(&self.path, Start::Exec)
        }
    }

    /// The tool of this name in the same installation, such as `java` for `javac`.
    pub fn sibling(&self, name: &str) -> Self {
        Self { path: self.path.with_file_name(name), args: Vec::new(), ..self.clone() }
    }

    pub fn with_env(mut self, name: &str, value: impl ToString) -> Self {
        self.env.retain(|variable| variable.0 != name);
        self.env.push((name.to_owned(), value.to_string()));
        self
    }

    /// The first line that it prints about its version.
    pub fn version(&self) -> String {
        let flags = ["--version", "-version", "version"].into_iter();
        let mut answers = flags.filter_map(|flag| os::output_of(&self.path, &[flag], "/").ok());
        text::escape_line(answers.next().unwrap_or_default().lines().next().unwrap_or("unknown version"))
    }
}

/// Finds tools, and remembers in the cache what it had to start a process to learn.
pub struct Tools<'a> {
    pub settings: &'a BuildSettings,
    pub cache: &'a Cache,
    /// Held while a shim is asked, so that threads which want the same tool ask once.
    pub asking: &'a Mutex<()>,
}

impl Tools<'_> {
    /// The compiler of a built-in language, or the interpreter if it has none.
    pub fn compiler(&self, language: &Language) -> Result<Tool> {
        let (variable, names): (_, &[&str]) = match language {
            Language::C => (Some("CC"), &["gcc", "cc", "clang"]),
            Language::Cpp => (Some("CXX"), &["g++", "c++", "clang++"]),
            Language::Python => (None, &["python3", "python", "pypy3"]),
            Language::Java => (None, &["javac"]),
            Language::Rust => (None, &["rustc"]),
            other => bail!("{} has no compiler", other.name()),
        };
        let mut command = self.settings.of(language).compiler.0;
        let mut chooser = format!("`compiler` under [build.languages.{}]", language.key());
        if command.is_empty()
            && let Some(variable) = variable
        {
            command = env::var(variable).ok().and_then(|value| shlex::split(&value)).unwrap_or_default();
            chooser = variable.to_owned();
        }
        command.retain(|word| !COMPILER_CACHES.contains(&file_name(word.as_ref()).as_str()));
        let found = match command.first() {
            Some(name) => which(name).ok_or(name.as_str()),
            None => names.iter().find_map(|name| which(name)).ok_or(names[0]),
        };
        let path = found.map_err(|name| {
            failure!("{} needs {name}, which was not found; install it, or set {chooser}", language.name())
        })?;
        let mut tool = self.resolve(path)?;
        tool.args.extend(command.into_iter().skip(1));
        Ok(self.configured(tool, language))
    }

    /// The tool that a command names.
    pub fn named(&self, name: &str, language: &Language) -> Result<Tool> {
        let missing = || failure!("no program or file `{name}` was found; check the name, or install it");
        Ok(self.configured(
            self.resolve(
                which(name)
                    .or_else(|| which("pyctd").filter(|_| name == "checktestdata"))
                    .ok_or_else(missing)?,
            )?,
            language,
        ))
    }

    fn configured(&self, mut tool: Tool, language: &Language) -> Tool {
        let settings = self.settings.of(language);
        tool.readable.extend(settings.readable);
        settings.env.iter().fold(tool, |tool, (name, value)| tool.with_env(name, value))
    }

    fn resolve(&self, path: PathBuf) -> Result<Tool> {
        let name = file_name(&path);
        let real = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        match name.as_str() {
            "python2" => self.remembered(&path, probe_python_2),
            _ if is_python(&name) => self.remembered(&path, probe_python).map(with_user_packages),
            "rustc" => self.remembered(&path, probe_rustc),
            "java" | "javac" if files::signature(&real) == Some(Signature::Script) => {
                self.remembered(&path, probe_java)
            }
            "java" | "javac" => Ok(java_at(real)),
            // A command that pip installed is a script, perhaps behind a shim.
            "checktestdata" | "pyctd" if files::signature(&real) == Some(Signature::Script) => {
                let own = shebang(&files::read(&real)?).into_iter().next().filter(|name| is_python(name));
                let python = self.named(own.as_deref().unwrap_or("python3"), &Language::Python)?;
                let script = if own.is_some() { real } else { python.path.with_file_name(&name) };
                Ok(Tool {
                    args: vec![script.display().to_string()],
                    readable: [python.readable.clone(), vec![script]].concat(),
                    ..python
                })
            }
            // These keep their libraries beside their own `bin`, under any name.
            "go" | "kotlinc" => {
                // conda's script finds the rest by this variable.
                let prefix = grandparent(&real).unwrap_or(&real).display();
                let mut tool = Tool::at(real.clone()).with_env("CONDA_PREFIX", prefix);
                let home = grandparent(&real).into_iter().flat_map(|home| {
                    ["src", "pkg", "go", "build.txt", "go.env", "VERSION"].map(|part| home.join(part))
                });
                tool.readable.extend(home.filter(|part| part.exists() && !part.starts_with("/usr/src")));
                Ok(tool)
            }
            _ => Ok(Tool::at(path)),
        }
    }

    fn remembered(&self, shim: &Path, probe: fn(&Path) -> Result<Tool>) -> Result<Tool> {
        let key = format!("tool {shim:?} {} {}", stamp(shim), selection());
        let _turn = self.asking.lock();
        match self.cache.find::<Tool>(&key) {
            Some(entry) if entry.outcome.stamp == stamp(&entry.outcome.path) => Ok(entry.outcome),
            _ => {
                let tool = probe(shim);
                interrupt::check()?;
                let tool = tool.with_context(|| format!("{} does not work", shim.display()))?;
                Ok(self.cache.store(&key, |_| Ok(tool))?.outcome)
            }
        }
    }
}

fn which(name: &str) -> Option<PathBuf> {
    // A relative folder on the PATH could be the one that holds the submissions.
    let search = env::var_os("PATH").unwrap_or_default();
    let folders = env::join_paths(env::split_paths(&search).filter(|folder| folder.is_absolute())).ok();
    let candidates = which::which_in_all(name, folders, env::current_dir().unwrap_or_default()).ok()?;
    let is_cache =
        |path: &Path| fs::canonicalize(path).is_ok_and(|real| COMPILER_CACHES.contains(&&*file_name(&real)));
    candidates.into_iter().find(|path| !is_cache(path))
}

/// Changes when the file, or the one that it links to, is written or replaced.
pub fn stamp(path: &Path) -> String {
    fs::metadata(path).map(|metadata| inode::stamp(&metadata)).unwrap_or_default()
}

fn grandparent(path: &Path) -> Option<&Path> {
    path.parent().filter(|folder| folder.ends_with("bin"))?.parent()
}

/// The parts of an installation that its programs need. Never the whole of `prefix`, which may be
/// the user's home, or a project that has its virtual environment at the top.
fn installation(prefix: &Path) -> Vec<PathBuf> {
    if ["/", "/usr", "/usr/local"].iter().any(|system| prefix == Path::new(system)) {
        return Vec::new();
    }
    let target = |vendor| format!("{}-{vendor}linux-gnu", env::consts::ARCH);
    let parts = ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"].map(String::from);
    let parts = parts.into_iter().chain(["", "pc-", "conda-"].map(target));
    parts.map(|part| prefix.join(part)).filter(|path| path.exists()).collect()
}

/// Everything that decides which version a shim starts.
fn selection() -> String {
    let mut variables: Vec<_> = env::vars_os()
        .filter(|(name, _)| SELECTING_VARIABLES.iter().any(|start| name.to_string_lossy().starts_with(start)))
        .collect();
    variables.sort();
    let (here, home) = (env::current_dir().unwrap_or_default(), env::home_dir().unwrap_or_default());
    let local = here.ancestors().flat_map(|folder| SELECTING_FILES.map(|name| folder.join(name)));
    let global = SELECTING_FILES_AT_HOME.map(|(variable, default, name)| {
        env::var_os(variable).map_or_else(|| home.join(default), PathBuf::from).join(name)
    });
    let stamps: Vec<_> =
        local.chain(global).map(|path| stamp(&path)).filter(|stamp| !stamp.is_empty()).collect();
    format!("{variables:?} {stamps:?}")
}

fn probe_python(shim: &Path) -> Result<Tool> {
    let answer = os::output_of(shim, &["-I", "-c", include_str!("recipes/probe.py")], ".")?;
    let [executable, prefix, base_prefix, implementation, modules] = answer.lines().collect::<Vec<_>>()[..]
    else {
        bail!("it does not answer as Python 3 does");
    };
    let mut tool = Tool::at(executable.into());
    tool.readable.extend([prefix, base_prefix].into_iter().flat_map(|prefix| installation(prefix.as_ref())));
    tool.readable.sort();
    tool.readable.dedup();
    let standard_modules = modules.split(' ').map(str::to_owned).collect();
    tool.python = Some(PythonFacts { is_cpython: implementation == "cpython", standard_modules });
    Ok(tool)
}

fn probe_python_2(shim: &Path) -> Result<Tool> {
    Ok(Tool::at(
        os::output_of(shim, &["-E", "-c", "import sys; print(sys.executable)"], "/")?.trim_end().into(),
    ))
}

/// Lets Python find what `pip install --user` installed, although its home is a scratch folder.
fn with_user_packages(mut tool: Tool) -> Tool {
    let base =
        env::var_os("PYTHONUSERBASE").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".local")));
    let Some(base) = base else { return tool };
    let versions = crate::files::list(&base.join("lib")).unwrap_or_default();
    let packages: Vec<_> = versions.into_iter().filter(|folder| is_python(&file_name(folder))).collect();
    if packages.is_empty() {
        return tool;
    }
    tool.readable.extend(packages);
    tool.with_env("PYTHONUSERBASE", base.display())
}

fn probe_rustc(proxy: &Path) -> Result<Tool> {
    // Not here, where a submitted rust-toolchain.toml could name any program for rustup to run.
    let sysroot = os::output_of(proxy, &["--print", "sysroot"], "/")?;
    let real = Path::new(sysroot.trim_end()).join("bin/rustc");
    Ok(Tool::at(if real.is_file() { real } else { proxy.to_owned() }))
}

fn probe_java(shim: &Path) -> Result<Tool> {
    let answer =
        os::output_of(&shim.with_file_name("java"), &["-XshowSettings:properties", "-version"], ".")?;
    let home = answer.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let home = home.context("it does not say where it is installed")?;
    Ok(java_at(Path::new(home.trim_end_matches("/jre")).join("bin").join(file_name(shim))))
}

fn java_at(path: PathBuf) -> Tool {
    let home = grandparent(&path).unwrap_or(&path).to_owned();
    let mut tool = Tool::at(path);
    // Distributions keep a JDK's settings under /etc, behind links.
    let settings =
        ["lib/jvm.cfg", "jre/lib/amd64/jvm.cfg", "conf/logging.properties", "conf/security/java.security"];
    let real = settings.iter().filter_map(|name| fs::canonicalize(home.join(name)).ok());
    tool.readable.extend(real.filter_map(|file| Some(file.parent()?.to_owned())));
    tool.readable
        .extend(["jre", "release"].map(|part| home.join(part)).into_iter().filter(|path| path.exists()));
    tool
}
