//! Files as users keep them: safe reading and writing, natural order and zip archives.

mod archive;
mod disk;
mod folder;
mod glob;
mod kind;
mod names;
mod order;
mod settings;
mod staged;
mod walk;

pub use archive::{UnzipBudget, is_zip, unzip};
pub use disk::{
    check_folder_writable, check_writable, explain, is_system_file, list, read, write_atomically,
};
pub use folder::{Folder, entries, entry_named, relative, same_file, without_dot};
pub use glob::Glob;
pub use kind::{is_binary, signature};
pub use names::{Names, extension_of, file_name, slug};
pub use order::natural_order;
pub use settings::{find_settings, parse_toml, settings_text};
pub use staged::{LockedFolder, is_half_written};
pub use walk::{NamedFiles, files_under, read_files};
