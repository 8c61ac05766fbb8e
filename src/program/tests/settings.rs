//! Flags, compilers and added languages.

use super::*;

#[test]
fn a_language_can_be_added_with_or_without_a_compiler() {
    let mut fixture = BuildFixture::with(
        "[languages.sea]\nextensions = ['sea']\ncompile = 'cc -x c {sources} -o {output}'\nrun = '{output}'\n\
         [languages.text]\nextensions = ['.TXT']\nrun = ['cat', '{source}']",
    );
    fixture.answers("a b.sea", ANSWER_IN_C);
    fixture.answers("a.txt", "42");
    assert_says(fixture.reject("bad.sea", "\nint x = y;").message, "bad.sea:2:");
    assert_eq!(fixture.builder.language(&fixture.source("a.txt")).unwrap(), "text");
}

#[test]
fn a_missing_or_broken_compiler_is_never_the_sources_fault() {
    for (settings, cause) in [
        ("compiler = 'no-such-cc'", "C needs no-such-cc"),
        ("compiler = './crashes'", "SIGKILL"),
        ("compiler = './full'", "No space left"),
        ("flags = '-fno-such-flag'", "-fno-such-flag"),
        ("flags = '-lno-such-library'", "not installed"),
    ] {
        let mut fixture = BuildFixture::with(&format!("languages.c.{settings}"));
        let script =
            |name, text: &str| crate::program::cache::write(&fixture.path(name), text.as_bytes()).unwrap();
        script("crashes", "#!/bin/sh\nkill -9 $$");
        script("full", "#!/bin/sh\necho 'a.c:1:1: fatal error: No space left on device' >&2; exit 1");
        fixture.write("a.c", ANSWER_IN_C);
        assert_says(fixture.error("a.c"), cause);
        assert_eq!(fixture.builds(), 0);
    }
}

#[test]
fn the_problems_flags_come_after_the_users_own() {
    let mut fixture = BuildFixture::new();
    fixture.write("config.toml", "format = 1\n[build.languages.c]\nflags = '-DA=40 -DB=1'");
    let problems = toml::from_str("languages.c.flags = ['-UB', '-DB=2']").unwrap();
    fixture.builder = Builder::at(problems, Some(&fixture.path("config.toml")), None).unwrap();
    fixture.answers("a.c", "int printf(); int main() { printf(\"%d\", A + B); }");
}

#[test]
fn the_users_configuration_reads_alike_however_it_was_saved() {
    let mut fixture = BuildFixture::new();
    let text = "format = 1\n[build.languages.c]\nflags = '-DA=42'\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [windows.as_bytes(), &utf16, text.replace(' ', "\u{a0}").as_bytes()] {
        fixture.write("config.toml", saved);
        fixture.builder =
            Builder::at(BuildSettings::default(), Some(&fixture.path("config.toml")), None).unwrap();
        fixture.answers("a.c", "int printf(); int main() { printf(\"%d\", A); }");
    }
}

#[test]
fn a_bad_configuration_names_the_place_and_the_fault() {
    let fixture = BuildFixture::new();
    for (text, fault) in [
        ("format = 2\nnovelty = 1", "format = 1"),
        ("\n[build.languages.cpp]\nflag = '-O3'", "line 3, column 1: unknown key `flag`"),
        ("build.languages.cpp.flags = 3", "a list of strings"),
        ("build.languages.'c++'.flags = '-O3'", "those built in are c, cpp"),
        ("build.languages.zig.run = '{output}'", "[build.languages.zig]: a new language needs `extensions`"),
    ] {
        fixture.write("config.toml", text);
        let error =
            Builder::at(BuildSettings::default(), Some(&fixture.path("config.toml")), None).unwrap_err();
        assert_says(format!("{error}"), fault);
    }
    let escaping = BuildSettings { input_file: Some("../a".into()), ..BuildSettings::default() };
    assert_says(Builder::at(escaping, None, None).unwrap_err().to_string(), "--input-file");
}
