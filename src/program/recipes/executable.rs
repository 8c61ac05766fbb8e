//! Executables that the user built.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use memchr::memmem;
use object::Endianness;
use object::elf::{self, FileHeader64};
use object::read::elf::{FileHeader, ProgramHeader};

use super::start_plan::{StartPlan, launch_of};
use crate::error::{Context, Result, ensure};
use crate::exec::{Start, inode, os};
use crate::files;
use crate::program::context::{BuildContext, BuildInfo, stage};
use crate::program::gather::SourceFiles;
use crate::program::language::{Language, Runtime};
use crate::program::{sanitizer, source};

/// What the loader reads in an executable or a shared library.
#[derive(Default)]
struct Needs {
    has_entry: bool,
    loader: Option<PathBuf>,
    libraries: Vec<PathBuf>,
    /// Where to look for them before the system's folders.
    folders: Vec<PathBuf>,
}

/// Fails, with the reason, for a file that this machine cannot run.
pub fn check(path: &Path) -> Result<()> {
    inspect(path, &files::read(path)?).map(drop)
}

fn inspect(path: &Path, bytes: &[u8]) -> Result<Needs> {
    let advice = "build it again here, or give its source";
    ensure!(is_for_this_machine(bytes), "it is built for another kind of processor; {advice}");
    let needs = read_needs(path, bytes).with_context(|| format!("it is damaged or cut short; {advice}"))?;
    ensure!(needs.has_entry, "it is an object file or a library, not a program; link it, or give its source");
    if let Some(loader) = &needs.loader {
        ensure!(
            loader.exists(),
            "it needs the loader {}, which is not installed; {advice}",
            loader.display()
        );
    }
    Ok(needs)
}

fn is_for_this_machine(bytes: &[u8]) -> bool {
    // The class, the byte order and the machine. A file too short to have them is merely damaged.
    let kind = |header: &[u8]| Some([*header.get(4)?, *header.get(5)?, *header.get(18)?, *header.get(19)?]);
    let ours = match env::consts::ARCH {
        "x86_64" => [2, 1, 62, 0],
        "aarch64" => [2, 1, 183, 0],
        _ => return true,
    };
    kind(bytes).is_none_or(|theirs| theirs == ours)
}

fn read_needs(path: &Path, bytes: &[u8]) -> Option<Needs> {
    let header = FileHeader64::<Endianness>::parse(bytes).ok()?;
    let endian = header.endian().ok()?;
    let mut needs = Needs { has_entry: header.e_entry(endian) != 0, ..Needs::default() };
    for segment in header.program_headers(endian, bytes).ok()? {
        segment.data(endian, bytes).ok()?;
        if let Some(loader) = segment.interpreter(endian, bytes).ok()? {
            needs.loader = Some(inode::name_from_bytes(loader).into());
        }
    }
    // The loader needs no table of sections, so a program without one is still sound.
    let table = header.sections(endian, bytes).and_then(|sections| sections.dynamic_table(endian, bytes));
    let Ok(table) = table else { return Some(needs) };
    let origin = path.parent()?.as_os_str().as_encoded_bytes();
    for entry in &table {
        let Ok(text) = table.string(entry) else { continue };
        if entry.tag == elf::DT_NEEDED {
            needs.libraries.push(inode::name_from_bytes(text).into());
        } else if entry.tag == elf::DT_RUNPATH || entry.tag == elf::DT_RPATH {
            let list =
                String::from_utf8_lossy(text).replace("${ORIGIN}", "{origin}").replace("$ORIGIN", "{origin}");
            needs.folders.extend(
                list.split(':').map(|folder| source::fill(folder.as_bytes(), &[("origin", origin)]).into()),
            );
        }
    }
    Some(needs)
}

/// The shared libraries outside the system's folders that a program loads. Their folders stay
/// closed to it: one of them is often its own, with the answers in it.
fn own_libraries(needs: Needs) -> BTreeSet<PathBuf> {
    let mut folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("LD_LIBRARY_PATH").unwrap_or_default()).collect();
    let (mut found, mut queue) = (BTreeSet::new(), vec![needs]);
    while let Some(needs) = queue.pop() {
        folders.extend(needs.folders);
        for name in needs.libraries {
            let mut paths = folders.iter().filter_map(|folder| std::path::absolute(folder.join(&name)).ok());
            let Some(path) = paths.find(|path| path.is_file()).filter(|path| !found.contains(path)) else {
                continue;
            };
            // Only a real library is granted, so that naming an answer or a classmate's program as one gains nothing.
            let nested = files::read(&path).ok().and_then(|bytes| read_needs(&path, &bytes));
            if let Some(nested) = nested.filter(|_| name.to_string_lossy().contains(".so")) {
                found.insert(path);
                queue.push(nested);
            }
        }
    }
    found
}

pub fn plan(bundle: &SourceFiles, context: &mut BuildContext) -> Result<StartPlan> {
    let real =
        bundle.origin.canonicalize().map_err(|error| files::explain("read", &bundle.origin, &error))?;
    let needs = inspect(&real, bundle.code())?;
    let has_runtime = |name: &str| memmem::find(bundle.code(), name.as_bytes()).is_some();
    let is_sanitized = has_runtime("__asan_init") || has_runtime("__tsan_init");
    let start = if needs.loader.is_some() && !is_sanitized { Start::Preloaded } else { Start::Exec };
    let product = match os::is_executable(&real) {
        true => None,
        false => Some(context.obtain(bundle, "copy", |_, out| {
            stage(&bundle.files, out)?;
            let notes = vec!["it is not marked executable, so a copy of it is run".to_owned()];
            Ok(BuildInfo { command: "a copy".to_owned(), notes, ..BuildInfo::default() })
        })?),
    };
    let path = product.as_ref().map_or_else(|| bundle.origin.clone(), |copy| copy.folder.join(&bundle.entry));
    let mut launch = launch_of(path, start);
    launch.readable.extend(needs.loader.clone().filter(|loader| file_is_loader(loader)));
    let libraries = own_libraries(needs);
    if !libraries.is_empty() {
        let folders: BTreeSet<_> = libraries.iter().filter_map(|library| library.parent()).collect();
        launch.env.push(("LD_LIBRARY_PATH".into(), env::join_paths(folders).unwrap_or_default()));
        launch.readable.extend(libraries);
    }
    launch.env.extend(sanitizer::env().into_iter().filter(|_| is_sanitized));
    let runtime = if is_sanitized { Runtime::Sanitized } else { Runtime::Native };
    Ok(StartPlan::new(launch, runtime, &Language::Executable, product))
}

fn file_is_loader(path: &Path) -> bool {
    path.is_file() && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"ld-"))
}
