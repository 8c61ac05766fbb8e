//! What a submission can reach through its compiler. Each attempt is shown to work with the sandbox off.

use super::*;
use crate::program::roster::Roster;

#[test]
fn a_compiler_reads_no_answer_and_no_other_program() {
    let mut fixture = BuildFixture::new();
    fixture.write("class/1.ans", "42").write("class/other.c", ANSWER_IN_C).write("secret.h", "42");
    let answer = fixture.path("class/1.ans").display().to_string();
    let including =
        |name: &str| format!("int printf(); int main() {{ printf(\"%d\",\n#include \"{name}\"\n); }}");
    let embedding = format!(
        "__asm__(\".data\\nx: .incbin \\\"{answer}\\\"\\n.byte 0\\n.text\"); extern char x[];\n\
         int puts(); int main() {{ puts(x); }}"
    );
    let thieves = [
        including("1.ans"),
        including(&answer),
        including("../secret.h"),
        embedding,
        "#include \"other.c\"".into(),
    ];
    for code in thieves {
        fixture.executor = executor(SandboxMode::Off);
        fixture.answers("class/thief.c", &code);
        fixture.executor = executor(SandboxMode::Auto);
        fixture.reject("class/thief.c", &code);
    }
}

#[test]
fn including_an_endless_file_is_a_compile_error() {
    BuildFixture::new().reject("a.c", "#include \"/dev/zero\"\nint main() {}");
}

#[test]
fn a_build_that_is_too_large_is_rejected_and_leaves_nothing_in_the_cache() {
    let language = "extensions = ['big']\ncompile = 'truncate -s 513M {output}'\nrun = '{output}'";
    let mut fixture = BuildFixture::with(&format!("[languages.big]\n{language}"));
    assert_says(fixture.reject("a.big", "").message, "larger than 512 MiB");
    assert!(
        crate::program::cache::contents(&fixture.builder.cache_folder().join("builds")).unwrap().is_empty()
    );
}

#[test]
fn classmates_can_neither_use_nor_shadow_one_another() {
    if !crate::testing::has("python3") {
        return;
    }
    let mut fixture = BuildFixture::new();
    fixture
        .write("copier.py", "import honest")
        .write("honest.py", "import random\nprint(random.randint(42, 42))");
    fixture.write("random.py", "print('mine')");
    let roster = Roster::gather(&[fixture.path("")], None, &[], &fixture.builder).unwrap();
    let outputs = roster.members.iter().map(|member| {
        let built =
            fixture.builder.build(&member.source, Purpose::Submission, &mut fixture.executor).unwrap();
        let Built::Ready(program) = built else { panic!("{built:?}") };
        String::from_utf8(fixture.run(&program, "").stdout).unwrap()
    });
    assert_eq!(outputs.collect::<Vec<_>>(), ["", "42\n", "mine\n"]);
}

#[test]
fn a_wrapper_script_is_told_how_to_get_its_processes() {
    let wrapper = "#!/bin/sh\n\"$(dirname \"$0\")/solution\"\n";
    for (settings, output, hint) in [("", "", "--processes"), ("processes = 4", "42\n", "")] {
        let mut fixture = BuildFixture::with(settings);
        fixture.write("a.c", ANSWER_IN_C).cc("a.c -o solution");
        let program = fixture.submit("wrapper.sh", wrapper);
        let run = fixture.run(&program, "");
        assert_eq!(run.stdout, output.as_bytes());
        assert_says(program.hints(&run).concat(), hint);
    }
}
