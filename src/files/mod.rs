//! Files as users keep them: safe reading and writing, natural order and zip archives.

mod archive;
mod disk;
mod names;
mod order;
mod settings;
mod staged;

pub use archive::{UnzipBudget, is_zip, unzip};
pub use disk::{
    check_folder_writable, check_writable, explain, is_system_file, list, read, write_atomically,
};
pub use names::{Names, extension_of, slug};
pub use order::natural_order;
pub use settings::{find_settings, settings_text};
pub use staged::{LockedFolder, is_half_written};
