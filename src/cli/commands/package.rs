//! `countercase judge PROBLEM`, with no submission.

use crate::campaign::Submission;
use crate::cli::judging::{Judging, Results, Submissions};
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::error::{Result, ensure};
use crate::record::Skipped;
use crate::setter;
use crate::text::escape_line;

pub fn verify(judging: &Judging, session: &mut Session, seed: u64) -> Result<Status> {
    // A contest system takes an ICPC package's files as they are.
    session.description.settings.raw |= session.description.is_icpc_package();
    let description = &session.description;
    ensure!(
        description.package.is_some() || !description.examples.is_empty(),
        "a submission is missing: try `countercase judge {} sol.cpp`. Only a problem package, or a folder \
         with submissions/accepted, is checked by itself",
        escape_line(judging.problem)
    );
    // Packages often hold submissions in more languages than one machine has.
    let (examples, skipped) = description.runnable_examples(&session.builder);
    let skipped = skipped.into_iter().map(|(path, reason)| Skipped { path, reason }).collect();
    let field = Submissions {
        submissions: examples.iter().map(Submission::of_example).collect(),
        skipped,
        identity: String::new(),
    };
    judging.run(session, field, (seed, String::new()), |campaign, _, _| {
        let (submissions, check) = setter::verify(campaign, description, &examples)?;
        Ok(Results { submissions, package: Some(check), ..Results::default() })
    })
}
