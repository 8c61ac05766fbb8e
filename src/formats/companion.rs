//! A problem as the Competitive Companion extension sends it, saved as a folder.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::settings::Settings;
use crate::error::{Context, Result, ensure};
use crate::files::{self, Names};
use crate::text::{count, escape_line, quote};

const MOST_SAMPLES: usize = 500;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Task {
    name: String,
    group: String,
    url: String,
    interactive: bool,
    /// In MB, and in milliseconds.
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Stream,
    output: Stream,
    batch: Batch,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Batch {
    size: u32,
}

impl Task {
    fn settings(&self) -> Result<String> {
        let mut table = toml::Table::from_iter([
            ("format".into(), 1.into()),
            ("name".into(), self.name.as_str().into()),
            ("source".into(), self.url.as_str().into()),
        ]);
        table.extend(
            self.time_limit
                .filter(|limit| *limit > 0.0)
                .map(|limit| ("time_limit".into(), (limit / 1000.0).into())),
        );
        table.extend(
            self.memory_limit
                .filter(|limit| *limit > 0.0)
                .map(|limit| ("memory_limit".into(), (limit.ceil() as i64).into())),
        );
        for (key, stream) in [("input_file", &self.input), ("output_file", &self.output)] {
            let Some(name) = stream.file_name.as_deref().filter(|_| stream.r#type == "file") else {
                continue;
            };
            ensure!(
                !name.contains('/') && !name.trim_matches('.').is_empty(),
                "{} is no name of a file",
                quote(name)
            );
            table.insert(key.into(), name.into());
        }
        let text = table.to_string();
        Settings::parse(text.as_bytes()).map(|_| text)
    }

    /// A contest's problems share a folder. One that holds another problem, or is a link, is passed over.
    fn folder(&self, top: &Path) -> Result<PathBuf> {
        let plain = |name: &str| files::slug(&name.to_lowercase(), "-", 50);
        let parent = if self.batch.size > 1 { top.join(plain(&self.group)) } else { top.to_owned() };
        ensure!(parent == top || !parent.is_symlink(), "{} is a link", parent.display());
        let mut names = Names::default();
        let is_free = |folder: &PathBuf| {
            !folder.is_symlink()
                && (!folder.exists()
                    || Settings::load(folder)
                        .is_ok_and(|own| folder.is_dir() && own.source.is_none_or(|url| url == self.url)))
        };
        std::iter::repeat_with(|| parent.join(names.claim(&plain(&self.name), "")))
            .take(100)
            .find(is_free)
            .context("too many problems have its name")
    }
}

/// `template` is the ending and the code of a solution's start. Returns a summary and remarks, safe to print.
pub fn save(json: &[u8], top: &Path, template: Option<&(String, Vec<u8>)>) -> Result<(String, Vec<String>)> {
    let task: Task = serde_json::from_slice(json).context("it is no problem")?;
    ensure!(!task.name.is_empty(), "the problem has no name");
    ensure!(task.tests.len() <= MOST_SAMPLES, "the problem has more than {MOST_SAMPLES} samples");
    let (folder, mut remarks) = (task.folder(top)?, Vec::new());
    let mut contents = vec![(Settings::FILE.to_owned(), task.settings()?.into_bytes())];
    for (sample, number) in task.tests.iter().zip(1..) {
        match task.interactive {
            // Its two sides are no test and answer.
            true => contents.push((
                format!("dialogue{number}.md"),
                format!("Read:\n\n{}\nWritten:\n\n{}", sample.input, sample.output).into_bytes(),
            )),
            false => contents.extend(
                [("in", &sample.input), ("ans", &sample.output)]
                    .map(|(ending, text)| (format!("sample{number}.{ending}"), text.clone().into_bytes())),
            ),
        }
    }
    remarks.extend(
        task.interactive.then(|| {
            format!("{} is interactive, so judging it needs an interactor", escape_line(&task.name))
        }),
    );
    contents.extend(template.map(|(ending, code)| (format!("sol.{ending}"), code.clone())));
    fs::create_dir_all(&folder).map_err(|error| files::explain("create", &folder, &error))?;
    for (name, bytes) in contents {
        let path = folder.join(&name);
        match File::create_new(&path).and_then(|mut file| file.write_all(&bytes)) {
            Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => {
                return Err(files::explain("write", &path, &error));
            }
            Err(_) if !name.starts_with("sol.") && !files::read(&path).is_ok_and(|own| own == bytes) => {
                remarks.push(format!("{} differs from what was sent, and is kept", path.display()))
            }
            _ => {}
        }
    }
    Ok((
        escape_line(format!(
            "{}: {}, with {}",
            files::without_dot(&folder).display(),
            task.name,
            count(task.tests.len() as u64, "sample")
        )),
        remarks,
    ))
}
