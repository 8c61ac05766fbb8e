//! Problems as they lie in a setter's repository: Polygon's, BAPCtools' and CMS's.

use crate::doubling::{c, failure, right, wrong};
use crate::support::TestDir;

const POLYGON: &str = r#"<problem short-name="twice">
  <names><name language="english" value="Twice"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="1" points="40"/>
        <test method="generated" cmd="echo 50" group="2" points="60"/>
      </tests>
      <groups>
        <group name="1" points-policy="each-test"/>
        <group name="2" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group>
      </groups>
    </testset>
  </judging>
  <files><executables><executable><source path="files/echo.c" type="c.gcc"/></executable></executables></files>
  <assets>
    <checker><source path="files/check.c" type="c.gcc"/></checker>
    <validators><validator><source path="files/valid.c" type="c.gcc"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/right.c" type="c.gcc"/></solution>
      <solution tag="wrong-answer"><source path="solutions/wrong.c" type="c.gcc"/></solution>
    </solutions>
  </assets>
</problem>"#;

fn echo() -> String {
    c("puts(argv[1]);")
}

fn polygon() -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.xml", POLYGON).write("p/tests/01", "1\r\n").write("p/files/echo.c", echo());
    dir.write("p/files/check.c", c("return number(argv[2]) != number(argv[3]);"));
    dir.write("p/files/valid.c", c("return read_from(stdin) > 0 ? 0 : 3;"));
    dir.write("p/solutions/right.c", right()).write("p/solutions/wrong.c", wrong()).write("wrong.c", wrong());
    dir
}

fn cms() -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "p/task.yaml",
        "nome_breve: twice\nnome: Twice\ntimeout: 1.5\nmemlimit: 64\ninfile: ''\noutfile: ''\n",
    );
    dir.write("p/gen/GEN", "#ST: 40\n1\n#ST: 60\n6\n50\n").write("p/gen/generatore.c", echo());
    dir.write("p/gen/valida.c", c("return number(argv[1]) <= 0;"));
    dir.write("p/sol/soluzione.c", right()).write("wrong.c", wrong());
    dir
}

fn bapctools(generators: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 1}\n");
    dir.write("p/generators/generators.yaml", generators).write("p/generators/echo.c", echo());
    dir.write("p/submissions/accepted/right.c", right()).write("wrong.c", wrong());
    dir
}

fn files_in(dir: &TestDir) -> usize {
    walkdir::WalkDir::new(dir.path("p")).into_iter().count()
}

#[test]
fn each_format_is_judged_checked_and_exported_where_it_lies() {
    for dir in [polygon(), cms()] {
        let before = files_in(&dir);
        let report = dir.run(&["judge", "p", "wrong.c", "--json", "--no-shrink"]).exits(1).json();
        assert_eq!(
            [&report["settings"]["time_limit_ms"], &report["settings"]["memory_limit_mib"]],
            [1500, 64]
        );
        assert_eq!(report["submissions"][0]["score"], 40.0);
        dir.run(&["judge", "p"]).exits(0).prints("sound");
        assert_eq!(
            failure(dir.run(&["stress", "p", "wrong.c", "--seed", "1", "--json"]), "WA")["input"],
            "7\n"
        );
        for format in ["legacy", "2025-09"] {
            dir.run(&["export", "p", "--out", "twice", "--format", format]).exits(0);
            dir.run(&["judge", "twice"]).exits(0);
            assert_eq!(dir.run(&["judge", "twice", "wrong.c", "--json"]).exits(1).entry()["score"], 40.0);
        }
        assert_eq!(files_in(&dir), before);
    }
}

#[test]
fn a_polygon_solution_is_held_to_its_tag() {
    let dir = polygon();
    dir.write("p/problem.xml", POLYGON.replace("wrong-answer", "time-limit-exceeded"));
    dir.run(&["judge", "p"]).exits(1).prints("wrong.c");
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    let dir = polygon();
    dir.write("p/problem.xml", POLYGON.replace("<assets>", "<assets><scorer/>"));
    dir.run(&["judge", "p"]).exits(2).warns("scorer");
    dir.write("p/problem.xml", POLYGON.replace("files/check.c", "../wrong.c"));
    dir.run(&["judge", "p"]).exits(2).warns("leads out of the package");
    let dir = cms();
    dir.write("p/task.yaml", "name: twice\noutput_only: true\n")
        .run(&["judge", "p"])
        .exits(2)
        .warns("output_only");
    bapctools("data: {secret: {data: {a: {generate: echo.c 1, colour: red}}}}")
        .run(&["judge", "p"])
        .exits(2)
        .warns("colour");
}

#[test]
fn a_cms_checker_gives_a_share_of_the_points() {
    let dir = cms();
    let checker =
        r#"long off = labs(number(argv[2]) - number(argv[3])); puts(off > 1 ? "0" : off ? "0.5" : "1");"#;
    dir.write("p/check/checker.c", c(checker));
    assert_eq!(dir.run(&["judge", "p", "wrong.c", "--json", "--no-shrink"]).exits(1).entry()["score"], 70.0);
}

#[test]
fn a_cms_solution_is_built_with_the_grader() {
    let dir = cms();
    dir.write(
        "p/sol/grader.c",
        format!("long twice(long);\n{}", c(r#"printf("%ld\n", twice(read_from(stdin)));"#)),
    );
    dir.write("p/sol/soluzione.c", "long twice(long n) { return 2 * n; }\n");
    dir.write("square.c", "long twice(long n) { return n > 1 ? n * n : 2; }\n");
    assert_eq!(dir.run(&["judge", "p", "square.c", "--json", "--no-shrink"]).exits(1).entry()["score"], 40.0);
}

#[test]
fn a_cms_manager_talks_to_the_stub_and_not_to_standard_output() {
    let dir = cms();
    let open = r#"FILE *to = fopen(argv[1], "w"), *from = fopen(argv[2], "r");"#;
    let manager = r#"long n = read_from(stdin); fprintf(to, "%ld\n", n); fflush(to); puts(read_from(from) == 2 * n ? "1" : "0");"#;
    let stub = r#"long twice(long); fprintf(to, "%ld\n", twice(read_from(from)));"#;
    dir.write("p/check/manager.c", c(&format!("{open} {manager}")))
        .write("p/sol/stub.c", c(&format!("{open} {stub}")));
    dir.write(
        "p/sol/soluzione.c",
        "#include <stdio.h>\nlong twice(long n) { puts(\"0\"); fflush(stdout); return 2 * n; }\n",
    );
    dir.run(&["judge", "p"]).exits(0);
    dir.write("square.c", "long twice(long n) { return n > 1 ? n * n : 2; }\n");
    assert_eq!(dir.run(&["judge", "p", "square.c", "--json", "--no-shrink"]).exits(1).entry()["score"], 40.0);
}

#[test]
fn bapctools_tests_get_its_names_and_its_seeds() {
    let dir = bapctools(
        "data:\n  sample:\n    data:\n      '1': {in: '3', ans: '6'}\n  secret:\n    include: ['1']\n    data:\n      \
         - random: {generate: 'echo.c {seed}', count: 2}\n      - salted: {generate: 'echo.c {seed}', random_salt: x}\n",
    );
    dir.run(&["judge", "p"]).exits(0).prints("5 tests");
    // As BAPCtools writes them.
    for (name, input) in
        [("1-random-1", 457_077_427), ("2-random-2", 2_142_162_022), ("3-salted", 2_128_405_059)]
    {
        dir.write("sol.c", crate::doubling::printing(&format!("n == {input} ? 0 : 2 * n")));
        let found = failure(dir.run(&["judge", "p", "sol.c", "--json", "--no-shrink"]), "WA");
        assert_eq!(found["test"], format!("secret/{name}"));
    }
}

#[test]
fn a_generated_test_that_is_not_valid_is_a_fault() {
    let dir = bapctools("data: {secret: {data: {good: echo.c 1, zero: echo.c 0}}}");
    dir.write("p/input_validators/v.c", c("return read_from(stdin) > 0 ? 42 : 43;"));
    dir.run(&["judge", "p"]).exits(1).prints("test secret/zero is not valid");
}
