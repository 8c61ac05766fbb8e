//! `countercase judge PACKAGE`, with no submission.

use anyhow::{Context, Result};

use crate::campaign::Contender;
use crate::cli::Status;
use crate::cli::judging::{Field, Judging, Results};
use crate::cli::session::Session;
use crate::problem::Example;
use crate::program::Member;
use crate::record::Skipped;
use crate::setter;
use crate::text::escape_line;

pub fn verify(judging: &Judging, session: &Session, seed: u64) -> Result<Status> {
    let package = session.blueprint.package.as_ref().with_context(|| {
        let problem = escape_line(judging.problem);
        format!("a submission is missing: try `countercase judge {problem} sol.cpp`. Only a problem package is checked by itself")
    })?;
    let mut package = package.clone();
    let mut skipped = Vec::new();
    // Packages often hold submissions in more languages than one machine has.
    package.examples.retain(|example| {
        let unfit = session.builder.language(&example.source).err();
        let skip =
            |error: anyhow::Error| Skipped { path: path_of(example), reason: error.root_cause().to_string() };
        unfit.map(|error| skipped.push(skip(error))).is_none()
    });
    let members = package.examples.iter().map(|example| Member {
        name: example.name.clone(),
        path: path_of(example),
        source: example.source.clone(),
    });
    let field = Field { contenders: members.map(Contender::new).collect(), skipped, identity: String::new() };
    judging.run(session, field, (seed, String::new()), |campaign, contenders, _| {
        let (submissions, check) = setter::verify(campaign, &package, contenders)?;
        Ok(Results { submissions, package: Some(check), ..Results::default() })
    })
}

fn path_of(example: &Example) -> String {
    format!("submissions/{}", example.name)
}
