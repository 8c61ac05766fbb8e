//! The folder or zip that a package is written to: all of it or nothing, and never over a user's files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::seal;
use super::tree::Tree;
use crate::error::{Context, Result, ensure};
use crate::files;
use crate::text::escape_line;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Form {
    Folder,
    Zip,
}

/// A place that holds nothing, or an earlier export that nobody has changed.
#[derive(Debug)]
pub struct ExportPath {
    /// As the user wrote it.
    given: PathBuf,
    /// Absolute, and not itself a link.
    path: PathBuf,
    form: Form,
}

impl ExportPath {
    /// Changes nothing. Call it before the long work, so that a refusal comes at once.
    pub fn open(out: &Path) -> Result<Self> {
        let ending = out.extension().unwrap_or_default().to_ascii_lowercase();
        let form = if ending == "zip" || ending == "kpp" { Form::Zip } else { Form::Folder };
        let path = fs::canonicalize(out).or_else(|_| std::path::absolute(out));
        let path = path.map_err(|error| files::explain("write", out, &error))?.components().collect();
        let target = Self { given: out.to_owned(), path, form };
        ensure!(
            !env::current_dir().is_ok_and(|here| here.starts_with(&target.path)),
            "the package cannot take the place of the folder that you are in; give --out a new name"
        );
        files::check_folder_writable(target.parent()?)?;
        target.check_replaceable()?;
        Ok(target)
    }

    /// What contest systems will call the problem.
    pub(super) fn short_name(&self) -> String {
        let name = if self.form == Form::Zip { self.path.file_stem() } else { self.path.file_name() };
        name.unwrap_or_default().display().to_string()
    }

    pub(super) fn put(&self, mut tree: Tree) -> Result<()> {
        seal::apply(&mut tree);
        // The checks since `open` may have taken minutes.
        self.check_replaceable()?;
        match self.form {
            Form::Zip => files::write_atomically(&self.path, tree.zip()?),
            Form::Folder => self.put_folder(&tree),
        }
    }

    fn parent(&self) -> Result<&Path> {
        let parent = self.path.parent().filter(|_| self.path.file_name().is_some());
        parent.context("--out needs the name of a folder or of a zip")
    }

    fn check_replaceable(&self) -> Result<()> {
        let is_free = match self.form {
            _ if self.path.symlink_metadata().is_err() => true,
            Form::Folder if self.path.is_dir() => {
                files::list(&self.path)?.is_empty() || seal::is_intact(&self.path)?
            }
            Form::Zip if self.path.is_file() => match files::unzip(&self.path) {
                Ok(unpacked) => seal::is_intact(unpacked.path())?,
                Err(_) => false,
            },
            _ => false,
        };
        ensure!(
            is_free,
            "{} was not exported by countercase, or was changed since; move it away or choose another --out",
            escape_line(self.given.display().to_string())
        );
        Ok(())
    }

    /// Builds the folder beside its place, and renames it into that.
    fn put_folder(&self, tree: &Tree) -> Result<()> {
        let (parent, failed) = (self.parent()?, |error| files::explain("write", &self.given, &error));
        fs::create_dir_all(parent).map_err(failed)?;
        let _lock = files::LockedFolder::open(parent).map_err(failed)?;
        // Its name is fixed, so that what a killed export left is found and removed.
        let staging = parent.join(format!(".countercase-export-{}", self.short_name()));
        _ = fs::remove_dir_all(&staging);
        let placed = self.swap_in(tree, &staging);
        _ = fs::remove_dir_all(&staging);
        placed
    }

    fn swap_in(&self, tree: &Tree, staging: &Path) -> Result<()> {
        let failed = |error| files::explain("write", &self.given, &error);
        let (new, old) = (staging.join("new"), staging.join("old"));
        tree.unpack(&new)?;
        let replaces = self.path.exists();
        if replaces {
            fs::rename(&self.path, &old).map_err(failed)?;
        }
        let placed = fs::rename(&new, &self.path);
        if placed.is_err() && replaces {
            fs::rename(&old, &self.path).map_err(failed)?;
        }
        placed.map_err(failed)
    }
}
