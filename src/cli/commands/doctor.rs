//! `countercase doctor`

use crate::cli::status::Status;
use crate::error::Result;
use crate::exec::{Sandbox, SandboxMode, interrupt, try_answer_sizes, try_protections};
use crate::program::{BuildSettings, Builder};
use crate::report::console::Console;
use crate::report::style;
use crate::report::table::{self, Align, Cell};

pub fn run(console: &Console) -> Result<Status> {
    interrupt::install()?;
    let toolchains = Builder::new(BuildSettings::default())?.toolchains().into_iter().map(|toolchain| {
        let [path, version] = match toolchain.found {
            Some((path, version)) => [path.to_string_lossy().into(), version.into()],
            None => [Cell("not found".into(), style::WARNING), "".into()],
        };
        [toolchain.language.into(), path, version]
    });
    let mut text =
        table::render(["Language", "Program", "Version"].map(|title| (title, Align::Left)), toolchains);
    let sandbox = Sandbox::new(SandboxMode::Auto)?;
    let mut protections = try_protections(&sandbox)?;
    protections.push(try_answer_sizes(&sandbox)?);
    let rows = protections.iter().map(|protection| {
        let state = if protection.held {
            Cell("holds".into(), style::GOOD)
        } else {
            Cell("missing".into(), style::BAD)
        };
        [protection.name.into(), state, protection.promise.into()]
    });
    text += "\n";
    text += &table::render(["Protection", "Tried here", "Promise"].map(|title| (title, Align::Left)), rows);
    if protections.iter().any(|protection| !protection.held) {
        text += "\n--sandbox auto runs without what is missing, and --sandbox strict refuses to run.\n";
    }
    console.print(&text)?;
    Ok(Status::Accepted)
}
