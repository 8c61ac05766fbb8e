//! C and C++: old code, the cache, and the sanitizers.

use std::thread;

use super::*;
use crate::exec::{Exceeded, Limits, inode};
use crate::testing::has;

#[test]
fn a_build_is_reused_until_the_source_or_a_header_changes() {
    let mut fixture = BuildFixture::with("languages.c.flags = '-I library'");
    let code =
        "#include <stdio.h>\n#include \"lib/a.h\"\n#include <c.h>\nint main() { printf(\"%d\", B + D); }";
    fixture.write("lib/a.h", "#include \"b.h\"").write("lib/b.h", "#define B 1");
    fixture.write("library/c.h", "#include \"d.h\"").write("library/d.h", "#define D 10");
    let mut build = |name: &str, text: &str| {
        fixture.write(name, text);
        let program = fixture.ready("sum.c", Purpose::Submission);
        format!("{} {}", program.how_built().split(' ').next().unwrap(), fixture.output(&program))
    };
    assert_eq!(build("sum.c", code), "compiled 11");
    assert_eq!(build("sum.c", code), "cached 11");
    assert_eq!(build("lib/b.h", "#define B 2"), "compiled 12");
    assert_eq!(build("library/d.h", "#define D 20"), "compiled 22");
}

#[test]
fn a_compile_error_names_the_line_and_is_cached() {
    let mut fixture = BuildFixture::new();
    let first = fixture.reject("my sol.c", "int main() {\n  return x;\n}");
    assert!(first.message.starts_with("my sol.c:2:"), "{first}");
    assert_eq!(fixture.reject("my sol.c", "int main() {\n  return x;\n}"), first);
    assert_eq!(fixture.builds(), 1);
    assert_eq!(fixture.reject("empty.c", "").message, "there is no main function");
}

#[test]
fn a_source_cannot_pass_its_error_off_as_ours() {
    assert_says(BuildFixture::new().reject("a.c", "#error No space left on device").message, "No space");
}

#[test]
fn a_damaged_build_is_made_again() {
    let mut fixture = BuildFixture::new();
    fixture.answers("a.c", ANSWER_IN_C);
    let builds = crate::files::list(&fixture.builder.cache_folder().join("builds")).unwrap();
    fs::remove_file(builds[0].join("program")).unwrap();
    fs::write(builds[0].join("program"), "").unwrap();
    fixture.answers("a.c", ANSWER_IN_C);
}

#[test]
fn threads_that_build_the_same_source_each_get_a_program() {
    let fixture = BuildFixture::new();
    let (source, builder) = (fixture.write("a.c", ANSWER_IN_C).source("a.c"), &fixture.builder);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let mut executor = executor(SandboxMode::Auto);
                let built = builder.build(&source, Purpose::Submission, &mut executor).unwrap();
                let Built::Ready(program) = built else { panic!("{built:?}") };
                assert_eq!(program.run(&mut executor, RunRequest::default()).unwrap().stdout, b"42\n");
            });
        }
    });
}

#[test]
fn any_file_name_will_do() {
    let mut fixture = BuildFixture::new();
    for name in ["-o.c", "@flags.c", "it's \"$(x)\" 张三.C"] {
        fixture.answers(name, ANSWER_IN_C);
    }
    let path = fixture.folder.path().join(inode::name_from_bytes(b"\xff.c"));
    fs::write(&path, ANSWER_IN_C).unwrap();
    let built =
        fixture.builder.build(&Source::file(path).unwrap(), Purpose::Submission, &mut fixture.executor);
    assert!(matches!(built.unwrap(), Built::Ready(_)));
}

#[test]
fn sources_are_read_as_editors_save_them() {
    let mut fixture = BuildFixture::new();
    let utf16: Vec<u8> = format!("\u{feff}{ANSWER_IN_C}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_says(fixture.answers("wide.c", utf16), "UTF-16LE");
    assert_says(fixture.answers("marked.c", format!("\u{feff}{ANSWER_IN_C}\r\n\x1a")), "byte order mark");
    // The character's second byte is a backslash, which would join the lines.
    fixture.answers("gbk.c", [b"// \xd5\x5c\n", ANSWER_IN_C.as_bytes()].concat());
}

#[test]
fn old_c_builds_as_it_is() {
    let mut fixture = BuildFixture::new();
    fixture.answers("implicit.c", "main() { char s[9]; gets(s); puts(s); }");
    let void = fixture.submit("void.c", "int puts(); void main() { puts(\"42\"); return; }");
    assert_eq!(fixture.run(&void, "").stdout, b"42\n");
    assert_says(void.notes().join(" "), "void.c:1: `void main`");
    let inline =
        "int puts(); inline __attribute__((noinline)) void f() { puts(\"42\"); } int main() { f(); }";
    assert_says(fixture.answers("inline.c", inline), "old C");
    fixture.answers("judge.c", format!("#if defined ONLINE_JUDGE && !defined LOCAL\n{ANSWER_IN_C}\n#endif"));
}

#[test]
fn globals_named_like_the_c_library_change_nothing() {
    let globals = "int read, write, fork, time, kill, wait, pipe, link, index, y1, open, close, dup2, poll;";
    let mut fixture = BuildFixture::new();
    fixture.answers("globals.c", format!("{globals}\n{ANSWER_IN_C}"));
    let allocator = "char pool[1 << 20]; long used; void free(void *p) {}\n\
                     void *malloc(unsigned long n) { used += n + 15 & -16; return pool + used - (n + 15 & -16); }";
    fixture.answers("allocator.c", format!("{allocator}\n{ANSWER_IN_C}"));
}

#[test]
fn each_cpp_fallback_is_noted() {
    if !has("g++") {
        return;
    }
    let mut fixture = BuildFixture::new();
    let say = "puts(\"42\");";
    for (name, code, note) in [
        ("plain.cpp", format!("int main() {{ {say} }}"), ""),
        ("gets.cpp", "int main() { char s[9]; gets(s); puts(s); }".into(), "C++11"),
        (
            "both.cpp",
            "auto f(char *s) { return gets(s); } int main() { char s[9]; puts(f(s)); }".into(),
            "gets",
        ),
        (
            "clash.cpp",
            format!("#include <cstddef>\nusing namespace std; int byte; int main() {{ byte++; {say} }}"),
            "C++14",
        ),
        (
            "comparer.cpp",
            format!(
                "#include <set>\nstruct C {{ bool operator()(int a, int b) {{ return a < b; }} }};\nint main() {{ std::set<int, C>().insert(1); {say} }}"
            ),
            "C++14",
        ),
        ("ancient.cpp", format!("int nullptr; int main() {{ {say} }}"), "C++98"),
        ("new.cpp", format!("template <class T> concept A = true; int main() {{ {say} }}"), "C++20"),
        ("really_cpp.c", format!("class A {{}}; int main() {{ {say} }}"), "as C++"),
        ("void.cpp", format!("void main(int n, char **v) {{ {say} }}"), "void main"),
    ] {
        let notes = fixture.answers(name, format!("#include <stdio.h>\n{code}"));
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{name}: {notes}");
    }
    let ill_typed =
        fixture.reject("wrong.cpp", "template <class T> concept A = true;\nint main() { int x = \"\"; }");
    assert_says(ill_typed.message, "wrong.cpp:2:");
    let in_library =
        fixture.reject("swap.cpp", "#include <bits/stl_algobase.h>\nstruct A {} a;\nA b = std::min(a, a);");
    assert_says(in_library.message, "swap.cpp:3:");
}

#[test]
fn a_static_program_has_threads_and_a_refused_allocation_breaks_the_memory_limit() {
    if !has("g++") {
        return;
    }
    let mut fixture = BuildFixture::new();
    let code = "#include <cstdio>\n#include <thread>\nchar *volatile p;\nint main() {\n\
                if (getchar() != '4') p = new char[1L << 60];\nstd::thread([] { puts(\"42\"); }).join(); }";
    let program = fixture.submit("threads.cpp", code);
    assert_eq!(fixture.output(&program), "42");
    assert_eq!(fixture.run(&program, "").exceeded, Some(Exceeded::Memory));
}

#[test]
fn a_program_may_have_several_files_and_a_broken_scrap() {
    let mut fixture = BuildFixture::new();
    fixture
        .write("p/say.h", "void say(void);")
        .write("p/say.c", "int puts(); void say(void) { puts(\"42\"); }");
    fixture.answers("p/solution.c", "#include \"say.h\"\nint main() { say(); }");
    fixture.write("q/a.c", ANSWER_IN_C).write("q/notes.c", "to do");
    for (folder, notes) in [("p", 0), ("q", 1)] {
        let program = fixture.ready(folder, Purpose::Submission);
        assert_eq!((fixture.output(&program).as_str(), program.notes().len()), ("42", notes));
    }
    fixture.write("q/b.c", ANSWER_IN_C);
    assert_says(fixture.error("q"), "several programs");
}

#[test]
fn fixed_files_are_found_or_can_be_named() {
    let code = "#include <stdio.h>\nint main() { int n = 0; freopen(\"a.in\", \"r\", stdin);\n\
                freopen(\"a.out\", \"w\", stdout); scanf(\"%d\", &n); printf(\"%d\", n); }";
    let mut fixture = BuildFixture::new();
    let program = fixture.submit("a.c", code);
    assert_eq!(fixture.run(&program, "42\n").stdout, b"42");
    assert_says(program.note_on_files().unwrap(), "(a.in, a.out)");
    BuildFixture::with("input_file = 'a.in'\noutput_file = 'a.out'").answers("a.c", code);
}

#[test]
fn a_crash_is_traced_to_its_line() {
    if !has("g++") {
        return;
    }
    let code = "#include <cstdio>\n#include <vector>\nint a[5], n;\n\
        int f(int x) { return x ? f(x + 1) + a[n % 5] : 0; }\n\
        int main() { scanf(\"%d\", &n); std::vector<int> v(2); int *volatile p = a;\n\
        if (n == 6) return a[n];\n\
        if (n == 7) return v[n];\n\
        if (n == 8) return v.at(n);\n\
        if (n == 9) return 1 / (n - 9);\n\
        if (n == 10) return p[n - 5];\n\
        if (n == 4) return f(1); }";
    let mut fixture = BuildFixture::new();
    let source = fixture.write("my sol.cpp", code).source("my sol.cpp");
    let limits = Limits { memory_bytes: 16 * Limits::MIB, ..Limits::default() };
    let program =
        fixture.builder.sanitized(&source, Purpose::Submission, &mut fixture.executor).unwrap().unwrap();
    let mut diagnose = |n: u32| {
        let stdin = n.to_string();
        let request = RunRequest { stdin: stdin.as_bytes(), limits, ..RunRequest::default() };
        program.solve(&mut fixture.executor, request).map(|run| program.sanitizer_finding(&run))
    };
    assert_eq!(diagnose(0).unwrap(), None);
    for (line, fault) in [
        (6, "index 6 out of bounds for type 'int [5]'"),
        (7, "index out of bounds for a container"),
        (8, "uncaught exception std::out_of_range"),
        (9, "division by zero"),
        (10, "access outside a global array, next to 'a'"),
        (4, "the recursion is too deep"),
    ] {
        assert_says(diagnose(line).unwrap().unwrap_or_default(), &format!("my sol.cpp:{line}: {fault}"));
    }
}

#[test]
fn sanitizing_exposes_a_submission_that_happens_to_pass_and_spares_the_parts() {
    let mut fixture = BuildFixture::with("sanitize = true");
    let code =
        "int puts();\nint main(int n, char **v) { volatile int x = 2147483647; x += n; puts(\"42\"); }";
    let program = fixture.submit("a.c", code);
    let run = fixture.run(&program, "");
    assert!(!run.succeeded());
    assert_says(&program.hints(&run)[0], "a.c:2: signed integer overflow");
    let part = fixture.ready("a.c", Purpose::Helper);
    assert_eq!(fixture.output(&part), "42");
}
