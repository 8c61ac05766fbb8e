//! The dialects of C and C++ that a source is tried in, in order.

use crate::program::language::Language;

#[derive(Debug)]
pub struct Dialect {
    pub language: Language,
    pub flags: &'static [&'static str],
    /// It is worth a try only if an earlier attempt said one of these. Empty means always.
    signs: &'static [&'static str],
    /// What to tell the user if it is the one that works.
    pub note: &'static str,
}

/// The header that a dialect may force in, and its text.
pub const GETS_HEADER: (&str, &str) = ("countercase-gets.h", "extern \"C\" char *gets(char *);\n");

const GETS: &[&str] = &["'gets'"];
const CLASHES: &[&str] = &[
    "ambiguous",
    "exception specification",
    "'register'",
    "'bool'",
    "redeclared as different",
    "static assertion",
];

static DIALECTS: [Dialect; 11] = [
    Dialect { language: Language::C, flags: &["-std=gnu17", "-fcommon"], signs: &[], note: "" },
    Dialect {
        language: Language::C,
        flags: &[
            "-std=gnu17",
            "-fcommon",
            "-fgnu89-inline",
            "-fpermissive",
            "-Wno-implicit-int",
            "-Wno-implicit-function-declaration",
            "-Wno-int-conversion",
            "-Wno-return-type",
        ],
        signs: &[
            "[-Wimplicit",
            "[-Wint-conversion",
            "[-Wincompatible-pointer",
            "[-Wreturn-",
            "undefined reference",
        ],
        note: "compiled by the looser rules of old C",
    },
    Dialect { language: Language::Cpp, flags: &["-std=gnu++17"], signs: &[], note: "" },
    Dialect {
        language: Language::Cpp,
        flags: &["-std=gnu++11"],
        signs: GETS,
        note: "compiled as C++11, the last standard that has gets",
    },
    Dialect {
        language: Language::Cpp,
        flags: &["-std=gnu++17", "-include", GETS_HEADER.0],
        signs: GETS,
        note: "compiled with a declaration of gets, which C++14 removed",
    },
    Dialect {
        language: Language::Cpp,
        flags: &["-std=gnu++14"],
        signs: CLASHES,
        note: "compiled as C++14, since it does not compile as C++17",
    },
    Dialect {
        language: Language::Cpp,
        flags: &["-std=gnu++2a"],
        signs: &[],
        note: "compiled as C++20, since it does not compile as C++17",
    },
    Dialect {
        language: Language::Cpp,
        flags: &["-std=gnu++2b"],
        signs: &[],
        note: "compiled as C++23, since it does not compile as C++17",
    },
    Dialect {
        language: Language::Cpp,
        flags: &["-std=gnu++2c"],
        signs: &["is not a member of 'std", "++26", "++2c"],
        note: "compiled as C++26, since it does not compile as C++17",
    },
    Dialect {
        language: Language::Cpp,
        flags: &["-std=gnu++98"],
        signs: &[],
        note: "compiled as C++98, since it does not compile as C++17",
    },
    Dialect {
        language: Language::C,
        flags: &["-std=gnu2x", "-fcommon"],
        signs: &["'bool'", "'true'", "'nullptr'"],
        note: "compiled as C23, since it does not compile as C17",
    },
];

/// The dialects for a file of this language. A `.c` file may hold C++, but not the other way round.
pub fn of(language: &Language) -> impl Iterator<Item = &'static Dialect> + use<> {
    let is_c = *language == Language::C;
    DIALECTS.iter().filter(move |dialect| is_c || dialect.language == Language::Cpp)
}

/// Changes whenever the dialects do.
pub fn fingerprint() -> String {
    format!("{DIALECTS:?}")
}

impl Dialect {
    pub fn is_fallback(&self) -> bool {
        !self.note.is_empty()
    }

    /// Whether it might mend what the earlier attempts complained of.
    pub fn might_help(&self, complaints: &str) -> bool {
        self.signs.is_empty() || self.signs.iter().any(|sign| complaints.contains(sign))
    }
}
