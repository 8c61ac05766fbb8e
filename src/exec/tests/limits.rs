//! Limits, measurements and clean-up.

use std::path::Path;
use std::thread;

use super::*;
use crate::error::{Error, Stopped};

fn both_paths(fixture: &mut Fixture, launch: &Launch, request: RunRequest) -> [Run; 2] {
    [RunMode::Cold, RunMode::Fast].map(|mode| fixture.run(launch, RunRequest { mode, ..request }))
}

fn is_gone(pid: &str) -> bool {
    !Path::new("/proc").join(pid).exists()
}

#[test]
fn an_empty_program_reads_small_however_large_the_judge_is() {
    let mut fixture = Fixture::new();
    let ballast = std::hint::black_box(vec![1u8; 64 << 20]);
    for start in [Start::Linked, Start::Preloaded] {
        let launch = fixture.c(start, "int main() {}");
        for run in both_paths(&mut fixture, &launch, RunRequest::default()) {
            assert!((1..5 << 10).contains(&run.peak_kib), "{run:?}");
        }
    }
    drop(ballast);
}

#[test]
fn the_paths_agree_on_either_side_of_the_memory_limit() {
    let mut fixture = Fixture::new();
    let code = "int main() { long kib; scanf(\"%ld\", &kib); memset(malloc(kib << 10), 1, kib << 10); }";
    let launch = fixture.c(Start::Preloaded, code);
    let mut verdict = |kib: u64| {
        let stdin = kib.to_string();
        fixture.agreed(&launch, RunRequest { stdin: stdin.as_bytes(), ..limited(3000, 16) })
    };
    assert!(verdict(8 << 10).forked);
    assert_eq!(verdict(13 << 10).exceeded, None);
    // Only the libraries' pages, which a forked child has not all touched, take it over the limit.
    let over = verdict((16 << 10) - 600);
    assert_eq!((over.exceeded, over.exit), (Some(Exceeded::Memory), Exit::Signal(libc::SIGKILL)));
}

#[test]
fn a_server_goes_on_serving_after_each_kind_of_breach() {
    let mut fixture = Fixture::new();
    let code = r#"int main() {
        int deed = getchar();
        for (int i = 0; deed == 'o' && i < 4 << 20; i++) putchar('x');
        for (int i = 0; deed == 'm' && i < 256; i++) memset(malloc(1 << 20), 1, 1 << 20);
        while (deed == 'c' && clock() < 5 * CLOCKS_PER_SEC) {}
        if (deed == 'w') raise(SIGSTOP);
        if (deed == '.') puts("fine");
    }"#;
    let launch = fixture.c(Start::Linked, code);
    let breaches =
        [("o", Exceeded::Output), ("m", Exceeded::Memory), ("c", Exceeded::Cpu), ("w", Exceeded::Wall)];
    for (call_kind, breach) in breaches {
        let request = limited(200, 16);
        let [cold, fast] =
            both_paths(&mut fixture, &launch, RunRequest { stdin: call_kind.as_bytes(), ..request });
        assert_eq!([cold.exceeded, fast.exceeded], [Some(breach); 2]);
        assert!(fast.forked && fast.stdout.len() as u64 <= request.limits.output_bytes);
        let next = fixture.run(&launch, RunRequest { stdin: b".", ..request });
        assert_eq!((next.forked, next.succeeded(), text(&next.stdout)), (true, true, "fine\n".into()));
    }
}

#[test]
fn output_may_reach_the_limit_but_not_pass_it() {
    let mut fixture = Fixture::new();
    let launch =
        fixture.c(Start::Linked, "int main() { for (int byte; (byte = getchar()) != EOF;) putchar(byte); }");
    for (length, exceeded) in [(1 << 20, None), ((1 << 20) + 1, Some(Exceeded::Output))] {
        let stdin = vec![b'x'; length];
        for run in both_paths(&mut fixture, &launch, RunRequest { stdin: &stdin, ..limited(3000, 64) }) {
            assert_eq!((run.exceeded, run.stdout.len()), (exceeded, 1 << 20));
        }
    }
}

#[test]
fn stderr_keeps_its_start_and_its_end() {
    let mut fixture = Fixture::new();
    let code = r#"int main() { for (int i = 0; i < 2000; i++) fprintf(stderr, "%-499d\n", i); }"#;
    let run = fixture.agreed(&fixture.c(Start::Linked, code), RunRequest::default());
    let stderr = text(&run.stderr);
    assert!(run.succeeded() && stderr.starts_with("0 ") && stderr.trim_end().ends_with("\n1999"));
    assert_eq!(run.stderr_dropped + (stderr.len() - "\n[...]\n".len()) as u64, 1_000_000);
}

#[test]
fn a_program_that_cannot_start_is_an_error_and_not_a_run() {
    let mut fixture = Fixture::new();
    for executable in [fixture.folder.path().join("missing"), fixture.write("text", "not a program")] {
        let error =
            fixture.executor.run(&launch(&executable, Start::Preloaded), &RunRequest::default()).unwrap_err();
        assert!(format!("{error}").starts_with(&format!("cannot run {}: ", executable.display())));
    }
}

#[test]
fn a_cancelled_run_has_no_result_and_spoils_no_later_one() {
    let mut fixture = Fixture::new();
    let launch =
        fixture.c(Start::Linked, "int main(int argc, char **argv) { sleep(atoi(argv[1])); puts(argv[1]); }");
    let canceller = fixture.executor.canceller();
    for (mode, delay_us) in
        [RunMode::Fast, RunMode::Cold].into_iter().flat_map(|mode| [0, 100, 30_000].map(|us| (mode, us)))
    {
        let request = RunRequest { args: &["60".into()], mode, ..limited(30_000, 64) };
        let error = thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(Duration::from_micros(delay_us));
                canceller.cancel();
            });
            fixture.executor.run(&launch, &request).unwrap_err()
        });
        assert!(matches!(error, Error::Stopped(Stopped::Cancelled)));
        canceller.reset();
        let next = fixture.run(&launch, RunRequest { args: &["0".into()], ..request });
        assert_eq!((next.forked, text(&next.stdout)), (mode == RunMode::Fast, "0\n".into()));
    }
}

#[test]
fn a_run_that_must_be_alone_overlaps_no_other() {
    let fixture = Fixture::new();
    let code = r#"void now(void) { struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); printf("%ld%09ld ", t.tv_sec, t.tv_nsec); }
        int main() { now(); usleep(20000); now(); }"#;
    let launch = fixture.c(Start::Linked, code);
    let spans = |mode| {
        let mut executor = Executor::new(&fixture.sandbox).unwrap();
        let runs =
            (0..5).map(|_| executor.run(&launch, &RunRequest { mode, ..RunRequest::default() }).unwrap());
        let times =
            |run: Run| text(&run.stdout).split_whitespace().map(|time| time.parse().unwrap()).collect();
        runs.map(times).collect::<Vec<Vec<u64>>>()
    };
    let (others, alone) = thread::scope(|scope| {
        let others = scope.spawn(|| spans(RunMode::Fast));
        let alone = spans(RunMode::Alone);
        (others.join().unwrap(), alone)
    });
    assert!(alone.iter().all(|one| others.iter().all(|other| one[1] < other[0] || other[1] < one[0])));
}

#[test]
fn time_and_memory_are_counted_over_all_processes() {
    for mode in [SandboxMode::Auto, SandboxMode::Off] {
        let mut fixture = Fixture::in_mode(mode);
        // Nobody waits for these, and each is well within the limit.
        let in_turn = "int main() { signal(SIGCHLD, SIG_IGN);
            for (int i = 0; i < 10; i++) { if (!fork()) { while (clock() < 40000) {} return 0; } wait(NULL); } }";
        let at_once = "int main() { fork(); fork(); memset(malloc(12 << 20), 1, 12 << 20); sleep(5); }";
        let sharing = "int main() { memset(malloc(12 << 20), 1, 12 << 20); fork(); fork(); usleep(50000); }";
        for (code, cpu_ms, exceeded) in [
            (in_turn, 200, Some(Exceeded::Cpu)),
            (at_once, 3000, Some(Exceeded::Memory)),
            (sharing, 3000, None),
        ] {
            let launch = Launch { processes: 4, ..fixture.c(Start::Exec, code) };
            assert_eq!(fixture.run(&launch, limited(cpu_ms, 32)).exceeded, exceeded, "{code}");
        }
    }
}

#[test]
fn a_program_may_have_as_many_processes_as_it_is_allowed_and_no_more() {
    let mut fixture = Fixture::new();
    let code =
        "int main() { for (int i = getchar() - '0'; i > 1; i--) if (!fork()) return 0; usleep(200000); }";
    let launch = Launch { processes: 4, ..fixture.c(Start::Exec, code) };
    assert!(fixture.run(&launch, RunRequest { stdin: b"4", ..RunRequest::default() }).succeeded());
    let crowded = fixture.run(&launch, RunRequest { stdin: b"5", ..RunRequest::default() });
    assert_eq!(crowded.exit, Exit::Signal(libc::SIGKILL));
    assert!(text(&crowded.stderr).contains("more processes than it is allowed"));
}

#[test]
fn a_wrapper_script_may_run_many_commands_in_turn() {
    let mut fixture = Fixture::new();
    let script = "for i in $(seq 20); do echo $i | cat; done | tail -n 1; timeout 9 sh -c 'kill $$'; echo $?";
    let launch =
        Launch { args: vec!["-c".into(), script.into()], processes: 8, ..launch("/bin/sh", Start::Exec) };
    let run = fixture.run(&launch, RunRequest::default());
    assert!(run.succeeded() && text(&run.stdout).starts_with("20\n"), "{run:?}");
}

#[test]
fn no_descendant_outlives_its_run() {
    let code = r#"int main() {
        int told[2], pid;
        pipe(told);
        if (!fork()) {
            setsid();
            if (fork()) return 0;
            pid = getpid();
            write(told[1], &pid, sizeof pid);
            return sleep(20);
        }
        read(told[0], &pid, sizeof pid);
        printf("%d", pid);
    }"#;
    for mode in [SandboxMode::Auto, SandboxMode::Off] {
        let mut fixture = Fixture::in_mode(mode);
        let launch = Launch { processes: 4, ..fixture.c(Start::Exec, code) };
        let run = fixture.run(&launch, RunRequest::default());
        assert!(run.succeeded() && is_gone(&text(&run.stdout)), "{run:?}");
    }
}

#[test]
fn an_executor_keeps_a_bounded_number_of_servers_and_leaves_none() {
    let mut fixture = Fixture::new();
    let launch = fixture.c(Start::Linked, r#"int main() { printf("%d %s", getpgid(0), getenv("HOME")); }"#);
    let servers: Vec<_> =
        (0..16).map(|n| text(&fixture.run(&launch, limited(1000 + n, 64)).stdout)).collect();
    let left = || {
        let servers = servers.iter().filter_map(|server| server.split_once(' '));
        servers.filter(|(pid, scratch)| !is_gone(pid) || Path::new(scratch).exists()).count()
    };
    assert_eq!(left(), 12);
    drop(fixture);
    assert_eq!(left(), 0);
}

#[test]
fn a_server_that_dies_is_replaced_and_nobody_is_blamed() {
    let mut fixture = Fixture::new();
    let launch = fixture.c(Start::Linked, r#"int main() { printf("%d", getpgid(0)); }"#);
    let server = text(&fixture.run(&launch, RunRequest::default()).stdout).parse().unwrap();
    rustix::process::kill_process(
        rustix::process::Pid::from_raw(server).unwrap(),
        rustix::process::Signal::KILL,
    )
    .unwrap();
    let runs = [(); 2].map(|()| fixture.run(&launch, RunRequest::default()));
    assert_eq!(runs.map(|run| (run.succeeded(), run.forked)), [(true, false), (true, true)]);
}

#[test]
fn a_hidden_folder_among_the_systems_software_cannot_be_read() {
    let reads = |hidden: Option<&str>, file: &str| {
        let mut fixture = Fixture::new();
        hidden.inspect(|path| fixture.sandbox.hide(Path::new(path)));
        let cat = Launch {
            args: vec![file.into()],
            readable: vec!["/usr".into()],
            ..launch("/bin/cat", Start::Exec)
        };
        fixture.run(&cat, RunRequest::default()).succeeded()
    };
    let confined = Fixture::new().sandbox.protections()[0].held;
    assert!(reads(None, "/usr/include/linux/errno.h"));
    assert!(reads(Some("/usr/include/linux"), "/usr/include/errno.h"));
    assert_eq!(reads(Some("/usr/include/linux"), "/usr/include/linux/errno.h"), !confined);
}
