//! Files as users keep them: safe writing, natural order and zip archives.
