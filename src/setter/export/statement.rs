//! The statement, and whatever else contestants are handed with it.

use super::draft::PackageDraft;
use crate::error::Result;
use crate::formats::Description;

pub const FOLDER: &str = "problem_statement";

/// What a statement that lies loose in the problem's folder may be called.
const STEMS: [&str; 3] = ["problem", "problem.en", "statement"];

/// Its endings, with its name in the package. DOMjudge shows none that has a language in its name.
const FORMS: [(&str, &str); 5] = [
    ("tex", "problem.en.tex"),
    ("pdf", "problem.pdf"),
    ("html", "problem.html"),
    ("txt", "problem.txt"),
    ("md", "problem.en.md"),
];

pub fn add(draft: &mut PackageDraft, description: &Description) -> Result<()> {
    draft.tree.add_bundled(description, FOLDER);
    for (ending, name) in FORMS {
        if let Some(path) = STEMS.iter().find_map(|stem| description.own_file(&format!("{stem}.{ending}"))) {
            draft.tree.copy(&path, &format!("{FOLDER}/{name}"))?;
        }
    }
    for (folder, name) in [("statement", FOLDER), (FOLDER, FOLDER), ("attachments", "attachments")] {
        if let Some(path) = description.own_file(folder).filter(|path| path.is_dir()) {
            draft.tree.copy(&path, name)?;
        }
    }
    let is_statement = |path: &str| {
        path.starts_with(&format!("{FOLDER}/problem.")) && (path.ends_with(".tex") || path.ends_with(".pdf"))
    };
    if !draft.tree.has_folder(FOLDER) {
        draft.remark(
            "the package has no statement; put a problem.tex or a problem.pdf in the problem's folder",
        );
    } else if !draft.tree.files().any(|(path, _)| is_statement(path)) {
        draft.remark(
            "the package has no statement in LaTeX or PDF, the only forms that the legacy format has",
        );
    }
    Ok(())
}
