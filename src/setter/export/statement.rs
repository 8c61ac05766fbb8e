//! The statement, in a form that the version allows, and whatever else contestants are handed with it.

use std::collections::BTreeMap;

use super::draft::{Contents, PackageDraft, Version};
use crate::error::Result;
use crate::files::file_name;
use crate::files::{self, extension_of};
use crate::formats::PackageFormat;
use crate::text;

/// What a statement that lies loose in the problem's folder may be called.
const STEMS: [&str; 3] = ["problem", "problem.en", "statement"];
const ENDINGS: [&str; 5] = ["tex", "pdf", "md", "html", "txt"];

pub fn folder(version: Version) -> &'static str {
    version.pick("problem_statement", "statement")
}

pub fn add(
    draft: &mut PackageDraft,
    Contents { description, version, problem, .. }: &Contents,
) -> Result<()> {
    let bundled = description
        .bundled_files("problem_statement")
        .into_iter()
        .map(|(path, bytes)| (file_name(path.as_ref()), bytes.to_vec()));
    let mut parts = BTreeMap::from_iter(
        bundled.chain(description.package.iter().flat_map(|package| package.statement.clone())),
    );
    for ending in ENDINGS {
        let loose = STEMS.iter().find_map(|stem| description.own_file(&format!("{stem}.{ending}")));
        parts
            .extend(loose.map(files::read).transpose()?.map(|bytes| (format!("problem.en.{ending}"), bytes)));
    }
    let has_folder = description.package_format() != Some(PackageFormat::Cms);
    for path in ["statement", "problem_statement"]
        .iter()
        .filter_map(|name| description.own_file(name))
        .filter(|path| has_folder && path.is_dir())
    {
        parts.extend(files::read_files(&path)?);
    }
    for name in ["attachments", "att"] {
        description
            .own_file(name)
            .filter(|path| path.is_dir())
            .map(|path| draft.tree.copy(&path, "attachments"))
            .transpose()?;
    }

    let allowed = version.pick(&ENDINGS[..2], &ENDINGS[..3]);
    let statements = Vec::from_iter(
        parts
            .keys()
            .filter(|name| {
                name.starts_with("problem.") && ENDINGS.contains(&extension_of(name.as_ref()).as_str())
            })
            .cloned(),
    );
    let needs_converting =
        !statements.iter().any(|name| allowed.contains(&extension_of(name.as_ref()).as_str()));
    for (place, name) in statements.iter().enumerate() {
        let (ending, bytes) = (extension_of(name.as_ref()), parts.remove(name).unwrap_or_default());
        let language = name["problem.".len()..].split_once('.').map_or("en", |(language, _)| language);
        if needs_converting && place == 0 {
            let text = String::from_utf8_lossy(&text::clean(&bytes)?.bytes).into_owned();
            let text = if ending == "html" { crate::statement::plain_lines(&text) } else { text };
            let title = description
                .settings
                .name
                .as_ref()
                .unwrap_or(&problem.name)
                .replace(|letter| "\\{}$&#^_%~".contains(letter), " ");
            let tex = format!(
                "\\problemname{{{title}}}\n\n\\begin{{verbatim}}\n{}\\end{{verbatim}}\n",
                text.replace("\\end{verbatim}", "\\end {verbatim}")
            );
            parts.insert(format!("problem.{language}.tex"), tex.into_bytes());
            draft.remark(format!(
                "the format has no statement in .{ending}, so its plain text is set in LaTeX"
            ));
        }
        // DOMjudge shows none that has a language in its name, and the newer format allows no other.
        let is_for_domjudge = *version == Version::Legacy
            && language == "en"
            && ["pdf", "html", "txt"].contains(&ending.as_str());
        parts.extend((is_for_domjudge || allowed.contains(&ending.as_str())).then(|| {
            (
                if is_for_domjudge {
                    format!("problem.{ending}")
                } else {
                    format!("problem.{language}.{ending}")
                },
                bytes,
            )
        }));
    }
    if statements.is_empty() {
        draft.remark(
            "the package has no statement; put a problem.tex or a problem.pdf in the problem's folder",
        );
    }
    parts.into_iter().for_each(|(name, bytes)| draft.tree.add(format!("{}/{name}", folder(*version)), bytes));
    Ok(())
}
