//! One program of a package: a file or a folder, under a name that the format allows.

use std::path::Path;

use super::draft::PackageDraft;
use super::tree::plain_name;
use crate::files::Names;
use crate::program::{Language, Portable, Source};
use crate::text::escape_line;

/// What the program's file or folder is called.
pub fn file_name(source: &Source) -> String {
    source.path().and_then(Path::file_name).unwrap_or_default().display().to_string()
}

/// Gives the first file the name by which contest systems know its language and its rank.
pub fn tidy_entry(program: &mut Portable) {
    let entry = Path::new(&program.entry);
    let own_ending = entry.extension().map(|ending| format!(".{}", ending.display())).unwrap_or_default();
    let ending = match program.language {
        Language::Java | Language::SelfBuilt => return,
        Language::C => ".c",
        Language::Cpp => ".cpp",
        Language::Python => ".py",
        Language::Rust => ".rs",
        Language::Added(_) | Language::Executable | Language::Script => &own_ending,
    };
    let starts_by_name =
        matches!(program.language, Language::Python | Language::Rust) && program.files.len() > 1;
    let stem = match plain_name(&entry.file_stem().unwrap_or_default().to_string_lossy(), "program") {
        _ if starts_by_name => "main".to_owned(),
        // These two are the scripts of a folder, and a name has at least two characters.
        stem if ending.is_empty() && (stem == "build" || stem == "run" || stem.len() < 2) => {
            "program".to_owned()
        }
        stem => stem,
    };
    let tidy = entry.with_file_name(stem + ending).display().to_string();
    program.rename(&program.entry.clone(), &tidy);
}

/// Adds it to `folder`, named after its source.
pub fn add(draft: &mut PackageDraft, names: &mut Names, folder: &str, source: &Source, program: Portable) {
    for caveat in &program.caveats {
        draft.remark(format!("{source} {}", escape_line(caveat)));
    }
    let own_name = file_name(source);
    let stem = plain_name(&Path::new(&own_name).file_stem().unwrap_or_default().to_string_lossy(), "program");
    let stem = format!("{folder}/{stem}");
    let is_alone = program.files.len() == 1 && program.language != Language::SelfBuilt;
    if is_alone {
        let ending = Path::new(&program.entry).extension().map(|ending| format!(".{}", ending.display()));
        let path = names.claim(&stem, &ending.unwrap_or_default());
        // A Java file must keep the name of its class.
        if program.language != Language::Java || path == format!("{folder}/{}", program.entry) {
            draft.tree.add(path, &program.files[&program.entry][..]);
            return;
        }
    }
    let home = names.claim(&stem, "");
    for (name, bytes) in program.files {
        draft.tree.add(format!("{home}/{name}"), bytes);
    }
}
