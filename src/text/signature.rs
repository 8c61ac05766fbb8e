//! What a file's first bytes say that it is.

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Signature {
    #[strum(to_string = "an executable")]
    Elf,
    #[strum(to_string = "a script")]
    Script,
    #[strum(to_string = "a Windows program")]
    Windows,
    #[strum(to_string = "a macOS program")]
    MachO,
    #[strum(to_string = "compiled for Java or macOS")]
    JavaClass,
    #[strum(to_string = "a static library")]
    Library,
    #[strum(to_string = "a zip archive or an office document")]
    Zip,
    /// Some other file that people take for plain text.
    #[strum(to_string = "{0}")]
    Document(&'static str),
}

const SIGNATURES: [(&[u8], Signature); 13] = [
    (b"\x7fELF", Signature::Elf),
    (b"#!", Signature::Script),
    (b"MZ", Signature::Windows),
    (b"\xcf\xfa\xed\xfe", Signature::MachO),
    (b"\xca\xfe\xba\xbe", Signature::JavaClass),
    (b"!<arch>", Signature::Library),
    (b"PK\x03\x04", Signature::Zip),
    (b"\xff\xfe\0\0", Signature::Document("UTF-32 text")),
    (b"\0\0\xfe\xff", Signature::Document("UTF-32 text")),
    (b"\x1f\x8b\x08", Signature::Document("compressed with gzip")),
    (b"\xd0\xcf\x11\xe0", Signature::Document("an office document")),
    (b"{\\rtf1", Signature::Document("rich text (RTF)")),
    (b"%PDF-1", Signature::Document("a PDF document")),
];

impl Signature {
    pub fn of(start: &[u8]) -> Option<Self> {
        SIGNATURES.iter().find(|(magic, _)| start.starts_with(magic)).map(|&(_, signature)| signature)
    }

    /// Whether Linux can execute a file that starts so.
    pub fn is_runnable(start: &[u8]) -> bool {
        matches!(Self::of(start), Some(Self::Elf | Self::Script))
    }
}
