//! A script forked from a started interpreter behaves as `python script.py` does.

use std::collections::HashSet;

use super::*;

/// The system's interpreter, since the one on the `PATH` may be a wrapper.
const PYTHON: &str = "/usr/bin/python3";

fn fixture() -> Option<Fixture> {
    (crate::testing::has("python3") && crate::testing::has(PYTHON)).then(Fixture::new)
}

fn script(fixture: &Fixture, code: impl AsRef<[u8]>) -> Launch {
    let start = Start::Python { preload: vec!["random".into(), "threading".into(), "no_such_module".into()] };
    let args = vec![fixture.write(&format!("{}.py", blake3::hash(code.as_ref()).to_hex()), code).into()];
    Launch { args, readable: vec![fixture.folder.path().into()], ..launch(PYTHON, start) }
}

#[test]
fn scripts_end_alike_on_both_paths() {
    let Some(mut fixture) = fixture() else { return };
    fixture.write("sibling.py", "NAME = 'sibling'");
    let cases = [
        ("print(sum(map(int, open(0).read().split())))", "3\n", 0),
        (
            "input = open(0).readline\nwords = (word for word in input().split())\nprint(next(words))",
            "1\n",
            0,
        ),
        ("import sys, sibling\nprint(__name__, sys.argv[1:], sibling.NAME)", "__main__ ['7'] sibling\n", 0),
        ("import sys\nprint(sorted(globals()), __file__, sys.argv, sys.path, file=sys.stderr)", "", 0),
        (
            "import sys\nprint(getattr(sys, 'orig_argv', ''), sys.flags.hash_randomization, file=sys.stderr)",
            "",
            0,
        ),
        ("print('before', end='')\nexit(3)", "before", 3),
        ("import sys\nsys.exit('message')", "", 1),
        ("import sys\nsys.exit(256 + 4)", "", 4),
        ("import os\nprint('lost')\nos._exit(5)", "", 5),
        ("def f():\n    print('kept')\n    return 1 // 0\nf()", "kept\n", 1),
        ("out = open(1, 'w')\nout.write('never flushed')", "never flushed", 0),
        ("out = open(1, 'w')\nout.write('never flushed')\n[][0]", "never flushed", 1),
        (
            "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('wrapped')",
            "wrapped\n",
            0,
        ),
        ("import sys\nprint('closed')\nsys.stdout.close()", "closed\n", 0),
        ("import atexit\natexit.register(print, 'last')\nprint('first')", "first\nlast\n", 0),
        ("import atexit\nout = open(1, 'w')\natexit.register(out.write, 'once')", "once", 0),
        ("import atexit\natexit.register(int, 'x')\nexit(2)", "", 2),
        ("class A:\n    def __del__(self): print('gone')\na = A()", "gone\n", 0),
        ("def g():\n    try: yield\n    finally: print('closed')\nh = g()\nnext(h)", "closed\n", 0),
        ("import threading\nthreading.Timer(0.02, print, ['late']).start()", "late\n", 0),
        ("import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))) is A)", "True\n", 0),
        ("len = type = set = None\nprint(1 is 1)", "True\n", 0),
    ];
    for (code, output, status) in cases {
        let request = RunRequest { args: &["7".into()], stdin: b"1 2\n", ..RunRequest::default() };
        let run = fixture.agreed(&script(&fixture, code), request);
        assert_eq!(
            (run.forked, text(&run.stdout), run.exit),
            (true, output.into(), Exit::Code(status)),
            "{code}"
        );
        assert!(!text(&run.stderr).contains("Permission"), "{}", text(&run.stderr));
    }
}

#[test]
fn what_only_the_interpreter_can_report_is_left_to_it() {
    let Some(mut fixture) = fixture() else { return };
    for code in
        [&b"print 'two'"[..], b"# \xd6\xd0\nprint(1)", b"def f(): f()\nf()", b"raise KeyboardInterrupt"]
    {
        let run = fixture.agreed(&script(&fixture, code), RunRequest::default());
        assert!(!run.forked && !run.succeeded(), "{run:?}");
    }
}

#[test]
fn a_script_that_just_fits_the_recursion_limit_passes() {
    let Some(mut fixture) = fixture() else { return };
    let mut reaches = |depth| {
        let launch = script(&fixture, format!("def f(n):\n    return n == 1 or f(n - 1)\nf({depth})"));
        fixture.agreed(&launch, RunRequest::default()).succeeded()
    };
    assert_eq!([reaches(990), reaches(999) || reaches(998), reaches(1000)], [true, true, false]);
}

#[test]
fn random_is_seeded_anew_for_each_run() {
    let Some(mut fixture) = fixture() else { return };
    let launch = script(&fixture, "import random\nprint(random.random())");
    let runs: Vec<_> = (0..4).map(|_| fixture.run(&launch, RunRequest::default())).collect();
    assert!(runs.iter().all(|run| run.forked));
    assert_eq!(runs.iter().map(|run| &run.stdout).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn a_module_beside_the_script_is_not_preloaded_in_place_of_the_standard_one() {
    let Some(mut fixture) = fixture() else { return };
    fixture.write("random.py", "import os\nPID = os.getpid()");
    let run = fixture.agreed(
        &script(&fixture, "import os, random\nprint(random.PID == os.getpid())"),
        RunRequest::default(),
    );
    assert_eq!(text(&run.stdout), "True\n");
}
