//! `--watch`: the same command again at each save. Each run is a process of its own, so that it can be cancelled at any
//! point. Files are looked at by their paths, since many editors save by renaming.

use crate::exec::os::OwnProcess;
use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::judging::Judging;
use super::session::WATCHED;
use super::status::Status;
use crate::error::{Context, Result};
use crate::exec::{inode, interrupt};
use crate::files;
use crate::formats::Settings;
use crate::report::console::Console;

const LOOK_EVERY: Duration = Duration::from_millis(10);
/// A folder of more files is watched only in part.
const MOST_FILES: usize = 20_000;
/// What compilers, editors and redirections write.
const IGNORED_ENDINGS: [&str; 9] = ["log", "o", "class", "exe", "json", "tmp", "swp", "bak", "pyc"];

pub fn run(judging: &Judging, console: &Console) -> Result<Status> {
    interrupt::install()?;
    let (flags, outputs, real) =
        (judging.flags, judging.outputs, |path: &Path| Path::new(".").join(path).canonicalize().ok());
    let submissions = judging
        .submissions
        .iter()
        .map(|path| if path.is_dir() { path } else { path.parent().unwrap_or(path) });
    let helpers = [&flags.generator, &flags.reference, &flags.checker, &flags.validator, &flags.interactor]
        .into_iter()
        .flatten()
        .flat_map(|helper| helper.text.split(' '))
        .map(Path::new);
    let roots = submissions
        .chain([Path::new(judging.problem)])
        .chain(helpers)
        .chain([&flags.tests, &flags.spec, &flags.statement].into_iter().flatten().map(PathBuf::as_path));
    let (roots, own_out) = (
        BTreeSet::from_iter(roots.filter_map(real)),
        Settings::load(judging.problem.as_ref()).ok().and_then(|own| own.out),
    );
    let written = [
        &judging.failures.out,
        &own_out,
        &outputs.html,
        &outputs.csv,
        &outputs.junit,
        &outputs.students.feedback,
    ]
    .into_iter()
    .flatten()
    .map(PathBuf::as_path);
    let written = Vec::from_iter(written.chain(["/dev/stdout", "/dev/stderr"].map(Path::new)));
    let look = || stamps(&roots, &Vec::from_iter(written.iter().filter_map(|path| real(path))));

    let (args, mut seen) = (Vec::from_iter(env::args_os().skip(1)), look());
    loop {
        let mut child = Some(OwnProcess::start(&args, (WATCHED, "1")).context("cannot start a run")?);
        loop {
            let (started, now) = (Instant::now(), look());
            if interrupt::requested() {
                return Ok(Status::Interrupted);
            }
            if child.take_if(OwnProcess::has_ended).is_some() {
                console.remark("Waiting for a change; Ctrl-C ends this.\n");
            }
            // A save may take several steps, so it counts once two looks agree.
            if now != seen {
                std::thread::sleep(LOOK_EVERY / 2);
                if look() == now {
                    seen = now;
                    break;
                }
            }
            std::thread::sleep(LOOK_EVERY.max(started.elapsed() * 10));
        }
        drop(child);
        console.remark("\nA file has changed.\n");
    }
}

fn stamps(roots: &BTreeSet<PathBuf>, written: &[PathBuf]) -> Vec<(PathBuf, String)> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let (name, path) = (entry.file_name(), entry.path());
        let is_litter = files::is_system_file(name)
            || name == "countercase.out"
            || name == "target"
            || name.as_encoded_bytes().ends_with(b"~")
            || IGNORED_ENDINGS.contains(&files::extension_of(path).as_str());
        entry.depth() == 0 || !is_litter && !written.iter().any(|own| own == path)
    };
    let entries = roots.iter().flat_map(|root| {
        WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_wanted).flatten().take(MOST_FILES)
    });
    entries
        .filter_map(|entry| {
            Some((
                entry.path().to_owned(),
                inode::stamp(&entry.path().metadata().ok().filter(|file| file.is_file())?),
            ))
        })
        .collect()
}
