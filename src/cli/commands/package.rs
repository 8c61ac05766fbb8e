//! `countercase judge PACKAGE`, with no submission.

use anyhow::{Context, Result};

use crate::campaign::Contender;
use crate::cli::Status;
use crate::cli::judging::{Field, Judging, Results};
use crate::cli::session::Session;
use crate::program::Member;
use crate::setter;
use crate::text::escape_line;

pub fn verify(judging: &Judging, session: &Session, seed: u64) -> Result<Status> {
    let package = session.blueprint.package.as_ref().with_context(|| {
        let problem = escape_line(judging.problem);
        format!("a submission is missing: try `countercase judge {problem} sol.cpp`. Only a problem package is checked by itself")
    })?;
    let members = package.examples.iter().map(|example| Member {
        name: example.name.clone(),
        path: format!("submissions/{}", example.name),
        source: example.source.clone(),
    });
    let field = Field {
        contenders: members.map(Contender::new).collect(),
        skipped: Vec::new(),
        identity: String::new(),
    };
    judging.run(session, field, (seed, String::new()), |campaign, contenders, _| {
        let (submissions, check) = setter::verify(campaign, package, contenders)?;
        Ok(Results { submissions, package: Some(check), ..Results::default() })
    })
}
