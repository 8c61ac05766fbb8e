//! A contestant's loop: taking a problem, judging on each save, and debugging.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::json;

use crate::doubling::{c, right, with_one_test, wrong};
use crate::support::{TestDir, has};

/// A command that goes on until the test ends.
struct Running(Child, Lines<BufReader<ChildStdout>>);

impl Running {
    fn start(dir: &TestDir, args: &[&str]) -> Self {
        let mut child = dir.command(args).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, lines)
    }

    fn line_with(&mut self, text: &str) -> String {
        self.1.by_ref().map(Result::unwrap).find(|line| line.contains(text)).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let pid = rustix::process::Pid::from_child(&self.0);
        rustix::process::kill_process(pid, rustix::process::Signal::TERM).unwrap();
        self.0.wait().unwrap();
    }
}

/// Starts `listen`, and returns what posts a body to it with further headers, and gives the status.
fn listener(dir: &TestDir) -> (Running, impl Fn(&str, &str) -> String) {
    let mut running = Running::start(dir, &["listen", "got", "--port", "0"]);
    let address = running.line_with("Listening").split(' ').nth(2).unwrap().trim_end_matches('.').to_owned();
    assert!(address.starts_with("127.0.0.1:"));
    let post = move |headers: &str, body: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(&address).unwrap(), String::new());
        let usual =
            format!("Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        stream.write_all(format!("POST / HTTP/1.1\r\n{headers}{usual}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply[9..12].to_owned()
    };
    (running, post)
}

fn task(name: &str) -> String {
    let tests = json!([{ "input": "8\n", "output": "16\n" }]);
    json!({ "name": name, "group": "Round 1", "url": name, "timeLimit": 1500, "memoryLimit": 64, "tests": tests })
        .to_string()
}

#[test]
fn a_problem_from_the_extension_is_ready_to_judge() {
    let dir = TestDir::new();
    dir.write("config/countercase/template.c", right());
    let (_running, post) = listener(&dir);
    assert_eq!(post("Origin: chrome-extension://abc\r\n", &task("A. Twice")), "200");
    let mut judge = dir.command(&["judge", "sol.c", "--json"]);
    let ran: crate::support::CommandOutput =
        judge.current_dir(dir.path("got/a-twice")).output().unwrap().into();
    assert_eq!(ran.exits(0).json()["settings"]["time_limit_ms"], 1500);

    dir.write("got/a-twice/sol.c", "mine").write("got/a-twice/sample1.ans", "mine");
    assert_eq!(post("", &task("A. Twice")), "200");
    assert_eq!([dir.read("got/a-twice/sol.c"), dir.read("got/a-twice/sample1.ans")], ["mine"; 2]);
}

#[test]
fn the_listener_takes_nothing_else() {
    let dir = TestDir::new();
    let (_running, post) = listener(&dir);
    for (headers, status) in [
        ("Origin: https://example.org\r\n", "403"),
        ("Host: example.org\r\n", "403"),
        ("Content-Type: text/plain\r\n", "403"),
        ("Content-Length: 999999999\r\n", "413"),
    ] {
        assert_eq!(post(headers, &task("A")), status, "{headers}");
    }
    assert_eq!(post("", "[1, 2"), "400");
    assert!(!dir.path("got/a").exists());
    assert_eq!(post("", &task("../../up")), "200");
    assert!(dir.path("got/up/sample1.in").exists());
}

#[test]
fn a_save_by_renaming_cancels_the_run_and_starts_another() {
    let dir = with_one_test();
    dir.write("sol.c", wrong());
    let mut running =
        Running::start(&dir, &["judge", "t", "sol.c", "--watch", "--json", "--time-limit", "100"]);
    assert!(running.line_with("\"verdict\"").contains("WA"));
    for code in [c("for (volatile int i = 0;; i = 0);"), right()] {
        std::fs::rename(dir.write("sol.tmp", code).path("sol.tmp"), dir.path("sol.c")).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(500));
    }
    let verdicts = std::iter::repeat_with(|| running.line_with("\"verdict\""));
    assert!(verdicts.take(3).inspect(|line| assert!(!line.contains("TLE"))).any(|line| line.contains("AC")));
}

#[test]
fn the_debugger_opens_on_the_last_failure() {
    let dir = with_one_test();
    dir.run(&["debug", "t", "wrong.c"]).exits(2).warns("no failure of wrong.c is saved");
    dir.write("sol.c", c("long n = read_from(stdin); *(volatile int *)0 = n;"));
    dir.write("sol.py", "n = int(input())\nprint(n // 0)\n");
    for (tool, name, shown) in [("gdb", "sol.c", "$1 = 8"), ("python3", "sol.py", "(Pdb) 8")] {
        if has(tool) {
            dir.run(&["judge", "t", name, "--no-shrink"]).exits(1);
            dir.feed(&["debug", "t", name], "p n\n").prints(shown);
        }
    }
}

#[test]
fn lldb_shows_the_line_of_the_crash_where_there_is_no_gdb() {
    if !has("lldb") {
        return;
    }
    let dir = with_one_test();
    dir.write("sol.c", c("*(volatile int *)0 = 271828;")).write("bin/empty", "");
    for tool in ["cc", "gcc", "lldb"] {
        std::os::unix::fs::symlink(which::which(tool).unwrap(), dir.path("bin").join(tool)).unwrap();
    }
    dir.run(&["judge", "t", "sol.c", "--no-shrink"]).exits(1);
    let output = dir.command(&["debug", "t", "sol.c"]).env("PATH", dir.path("bin")).output().unwrap();
    crate::support::CommandOutput::from(output).prints("(lldb)").prints("= 271828;");
}

#[test]
fn a_difference_is_explained_with_the_flag_that_would_pass_it() {
    let dir = TestDir::new();
    for (answer, output, words, flag) in [
        ("YES", "Yes", "only in letter case", "--ignore-case"),
        ("0.5", "0.50002", "absolute error of 2.0e-5", "--tolerance 1e-4"),
        ("1\n2", r"2\n1", "in another order", "--compare unordered"),
    ] {
        dir.write("t/1.in", "1\n")
            .write("t/1.ans", answer)
            .write("sol.c", c(&format!(r#"puts("{output}");"#)));
        dir.run(&["judge", "t", "sol.c"]).exits(1).prints(words).prints(flag);
        dir.run(&[vec!["judge", "t", "sol.c"], flag.split(' ').collect()].concat()).exits(0);
    }
    dir.write("sol.c", c(r#"puts("1\nhere\n2");"#))
        .run(&["judge", "t", "sol.c"])
        .exits(1)
        .prints("debugging");
    dir.run(&["judge", "t", "sol.c", "--compare", "first-line"]).exits(0);
}

#[test]
fn a_library_is_found_where_contestants_keep_it() {
    let dir = with_one_test();
    dir.write("lib/twice.h", "#define TWICE(n) (2 * (n))\n")
        .write("lib/twice.py", "def of(n): return 2 * n\n");
    dir.write("sol.c", format!("#include <twice.h>\n{}", crate::doubling::printing("TWICE(n)")));
    dir.write("sol.py", "import getpass, twice\ngetpass.getuser()\nprint(twice.of(int(input())))\n");
    for (name, variable) in [("sol.c", "CPATH"), ("sol.py", "PYTHONPATH")] {
        dir.run(&["judge", "t", name]).exits(1);
        let output = dir.command(&["judge", "t", name]).env(variable, dir.path("lib")).output().unwrap();
        crate::support::CommandOutput::from(output).exits(0);
    }
    dir.run(&["judge", "t", "sol.c", "--flags", "-I lib"]).exits(0);
    std::os::unix::fs::symlink("lib/twice.h", dir.path("twice.h")).unwrap();
    dir.write("sol.c", dir.read("sol.c").replace("<twice.h>", "\"twice.h\""))
        .run(&["judge", "t", "sol.c"])
        .exits(0);
}

#[test]
fn every_command_s_help_opens_and_leaves_out_idle_flags() {
    let dir = TestDir::new();
    for (command, shown, idle) in [("solve", "--ref", "--time-limit"), ("stress", "--time-limit", "--roster")]
    {
        assert!(!dir.run(&[command, "--help"]).exits(0).prints(shown).stdout.contains(idle));
    }
}
