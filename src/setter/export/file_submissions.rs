//! `submissions/`: filing each submission under its verdict.

use super::draft::{Contents, PackageDraft};
use super::programs;
use super::submissions::{FOLDER, ShippedSubmission, folder_of};
use crate::error::Result;
use crate::files::Names;
use crate::program::{Language, Purpose};
use crate::text::escape_line;

/// Returns how many it added.
pub fn add(draft: &mut PackageDraft, contents: &Contents) -> Result<u64> {
    let (mut names, mut added) = (Names::default(), 0);
    for ShippedSubmission { source, outcome, name, folder, stream_files, .. } in contents.submissions {
        let mut leave_out =
            |reason: &str| draft.remark(format!("{} is left out: {reason}", escape_line(name)));
        let Some(folder) = folder.or(outcome.and_then(folder_of)) else {
            leave_out("it has no verdict that the format has a folder for");
            continue;
        };
        let program = contents.builder.portable(source, Purpose::Submission)?.filter(|program| {
            let is_source =
                !matches!(program.language, Language::Executable | Language::Script | Language::SelfBuilt);
            is_source && program.args.is_empty()
        });
        let Some(mut program) = program else {
            leave_out("a package's submissions are source code, and take no arguments");
            continue;
        };
        let is_grader_s = !contents.problem.extra_files.included().is_empty();
        if let Some((file, _)) = stream_files
            .iter()
            .find(|(file, is_input)| !program.use_stream_for(file, *is_input) && !is_grader_s)
        {
            leave_out(&format!(
                "it opens {}, and a package's submissions use the standard streams",
                escape_line(file)
            ));
            continue;
        }
        programs::tidy_entry(&mut program);
        programs::add(draft, &mut names, &format!("{FOLDER}/{folder}"), source, program);
        added += 1;
    }
    if !draft.tree.has_folder(&format!("{FOLDER}/accepted")) {
        draft.remark("the package has no accepted submission; put a source in submissions/accepted/");
    }
    Ok(added)
}
