//! `countercase judge PACKAGE`, with no submission.

use crate::campaign::Submission;
use crate::cli::judging::{Judging, Results, Submissions};
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::error::{Context, Error, Result};
use crate::formats::ExampleSubmission;
use crate::program::RosterEntry;
use crate::record::Skipped;
use crate::setter;
use crate::text::escape_line;

pub fn verify(judging: &Judging, session: &Session, seed: u64) -> Result<Status> {
    let package = session.description.package.as_ref().with_context(|| {
        let problem = escape_line(judging.problem);
        format!("a submission is missing: try `countercase judge {problem} sol.cpp`. Only a problem package is checked by itself")
    })?;
    let mut package = package.clone();
    let mut skipped = Vec::new();
    // Packages often hold submissions in more languages than one machine has.
    package.examples.retain(|example| {
        let unfit = session.builder.installed_language(&example.source).err();
        let skip = |error: Error| Skipped { path: path_of(example), reason: error.to_string() };
        unfit.map(|error| skipped.push(skip(error))).is_none()
    });
    let members = package.examples.iter().map(|example| RosterEntry {
        name: example.name.clone(),
        path: path_of(example),
        source: example.source.clone(),
    });
    let field =
        Submissions { submissions: members.map(Submission::new).collect(), skipped, identity: String::new() };
    judging.run(session, field, (seed, String::new()), |campaign, submissions, _| {
        let (submissions, check) =
            setter::verify(campaign, &package, session.description.settings.time_limit, submissions)?;
        Ok(Results { submissions, package: Some(check), ..Results::default() })
    })
}

fn path_of(example: &ExampleSubmission) -> String {
    format!("submissions/{}", example.name)
}
