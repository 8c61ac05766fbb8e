//! The sandbox's modes, on a kernel that is made to lack a feature.

use std::process::Command;

use crate::misbehaving::{copy_in, tool};
use crate::support::{CommandOutput, TestDir};

const RIGHT: &str = "oddities/ignores_its_input.c";

fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.write("tests/1.in", "1\n").write("tests/1.ans", "ok\n");
    copy_in(&dir, RIGHT);
    dir
}

fn without(feature: &str, dir: &TestDir, args: &[&str]) -> CommandOutput {
    let judge = dir.command(args);
    let mut command = Command::new(tool(dir, "without"));
    command.arg(feature).arg(judge.get_program()).args(args).current_dir(dir.path("."));
    command.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.output().unwrap().into()
}

#[test]
fn strict_runs_where_every_protection_holds() {
    let ran = dir().run(&["judge", "tests", RIGHT, "--json", "--sandbox", "strict"]).exits(0);
    assert_eq!(ran.json()["settings"]["missing_protections"], serde_json::json!([]));
}

#[test]
fn where_a_feature_is_missing_auto_warns_and_strict_refuses() {
    let dir = dir();
    for (feature, lost, kept) in [("landlock", "reading", "network"), ("seccomp", "network", "reading")] {
        let ran = without(feature, &dir, &["judge", "tests", RIGHT, "--json"]).exits(0).warns(lost);
        let settings = &ran.json()["settings"];
        assert!(settings["missing_protections"].as_array().unwrap().contains(&lost.into()), "{settings}");
        assert!(settings["protections"].as_array().unwrap().contains(&kept.into()), "{settings}");
        without(feature, &dir, &["judge", "tests", RIGHT, "--sandbox", "strict"]).exits(2).warns(lost);
    }
}

#[test]
fn where_tracing_is_refused_children_are_still_counted() {
    let dir = dir();
    let source = "#include <unistd.h>\n#include <sys/wait.h>\n#include <string.h>\nchar block[100 << 20];\n";
    dir.write(
        "hog.c",
        format!("{source}int main() {{ if (!fork()) memset(block, 1, sizeof block); sleep(20); }}"),
    );
    dir.write("crowd.c", format!("{source}int main() {{ fork(); fork(); sleep(20); }}"));
    for (file, verdict) in [("hog.c", "MLE"), ("crowd.c", "RE")] {
        let args = ["judge", "tests", file, "--json", "--processes", "2", "--memory-limit", "32"];
        assert_eq!(without("ptrace", &dir, &args).entry()["verdict"], verdict);
    }
    without("ptrace", &dir, &["judge", "tests", RIGHT, "--sandbox", "strict"]).exits(0);
}
