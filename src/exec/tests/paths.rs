//! A run from a fork server cannot be told from one by exec, and the server cannot be turned.

use std::collections::HashSet;
use std::ffi::OsString;

use super::*;

const SERVED: [Start; 2] = [Start::Linked, Start::Preloaded];

#[test]
fn each_run_gets_its_own_input_and_arguments() {
    let mut fixture = Fixture::new();
    let code = r#"int runs;
        int main(int argc, char **argv) {
            for (int i = 1; i < argc; i++) printf("[%s]", argv[i]);
            for (int byte; (byte = getchar()) != EOF;) putchar(byte);
            fprintf(stderr, "run %d", ++runs);
            return argc;
        }"#;
    for start in SERVED {
        let launch = Launch { args: vec!["fixed".into()], ..fixture.c(start, code) };
        for (args, stdin) in
            [(&["1", "a b"][..], "a long input"), (&["", "22"], "short"), (&["3"], ""), (&[], "x")]
        {
            let shown: String = args.iter().map(|arg| format!("[{arg}]")).collect();
            let args: Vec<OsString> = args.iter().map(Into::into).collect();
            let run = fixture.agreed(
                &launch,
                RunRequest { args: &args, stdin: stdin.as_bytes(), ..RunRequest::default() },
            );
            assert!(run.forked);
            assert_eq!(text(&run.stdout), format!("[fixed]{shown}{stdin}"));
            assert_eq!((run.exit, text(&run.stderr)), (Exit::Code(args.len() as i32 + 2), "run 1".into()));
        }
        let long = ["x".repeat(5000).into()];
        assert_eq!(
            fixture.run(&launch, RunRequest { args: &long, ..RunRequest::default() }).stdout.len(),
            5009
        );
    }
}

#[test]
fn constructors_run_in_each_child_and_streams_are_flushed_at_exit() {
    if !crate::testing::has("g++") {
        return;
    }
    let mut fixture = Fixture::new();
    let code = "#include <iostream>\n#include <unistd.h>
        struct Early { int pid = getpid(); } early __attribute__((init_priority(101)));
        int first = [] { std::ios::sync_with_stdio(false); int n; std::cin >> n; return n; }();
        int main() { std::cout << first << ' ' << (early.pid == getpid()); }";
    for start in SERVED {
        let launch = fixture.compile("g++", "cpp", start, code);
        let run = fixture.agreed(&launch, RunRequest { stdin: b"42", ..RunRequest::default() });
        assert_eq!((run.forked, text(&run.stdout)), (true, "42 1".into()));
    }
}

#[test]
fn a_child_sees_nothing_of_the_server() {
    let mut fixture = Fixture::new();
    let code = r#"int main() {
        for (int fd = 0; fd < 1024; fd++) if (fcntl(fd, F_GETFD) >= 0) printf("%d ", fd);
        printf("%d", !getenv("LD_PRELOAD") + !getenv("COUNTERCASE_LINKED") + !getenv("COUNTERCASE_PRELOADED"));
        sigset_t blocked;
        sigprocmask(SIG_BLOCK, NULL, &blocked);
        return !sigisemptyset(&blocked) || signal(SIGPIPE, SIG_DFL) != SIG_DFL;
    }"#;
    for start in SERVED {
        let launch = fixture.c(start, code);
        for args in [&[][..], &["1".into()]] {
            let run = fixture.agreed(&launch, RunRequest { args, ..RunRequest::default() });
            assert_eq!((run.forked, run.exit, text(&run.stdout)), (true, Exit::Code(0), "0 1 2 3".into()));
        }
    }
}

#[test]
fn threads_timers_and_signals_work_in_a_child() {
    let mut fixture = Fixture::new();
    let code = r#"pthread_t first; volatile int caught;
        void catch(int signal) { caught++; }
        void *outlive(void *unused) {
            pthread_join(first, NULL);
            usleep(30000);
            printf("%d", caught);
            fflush(stdout);
            abort();
        }
        int main() {
            pthread_t second;
            first = pthread_self();
            signal(SIGUSR1, catch);
            alarm(100);
            raise(SIGUSR1);
            kill(getpid(), SIGUSR1);
            pthread_create(&second, NULL, outlive, NULL);
            pthread_exit(NULL);
        }"#;
    for start in SERVED {
        let run = fixture.agreed(&fixture.c(start, code), RunRequest::default());
        assert_eq!(
            (run.forked, run.exit, text(&run.stdout)),
            (true, Exit::Signal(libc::SIGABRT), "2".into())
        );
    }
}

#[test]
fn a_program_may_use_the_names_of_the_c_library_for_its_own_things() {
    let mut fixture = Fixture::new();
    let code =
        "int y1, fork, clone, close, syscall; int read(void) { return 7; } int main() { return read(); }";
    for start in SERVED {
        let launch = fixture.compile("cc", "c", start, code);
        let run = fixture.agreed(&launch, RunRequest { args: &["1".into()], ..RunRequest::default() });
        assert_eq!((run.forked, run.exit), (true, Exit::Code(7)));
    }
}

#[test]
fn files_come_and_go_with_each_run() {
    let mut fixture = Fixture::new();
    let code = r#"int main() {
        char word[9] = "";
        fscanf(fopen("in/put.txt", "r"), "%8s", word);
        fprintf(fopen("feedback/out.txt", "a"), "%s!", word);
    }"#;
    let files = [("in/put.txt", &b"hello"[..]), ("feedback/", b"")];
    let request =
        RunRequest { files: &files, collect: &["feedback/out.txt", "none", "in"], ..RunRequest::default() };
    let run = fixture.agreed(&fixture.c(Start::Linked, code), request);
    assert_eq!((run.forked, run.collected), (true, vec![Some(b"hello!".to_vec()), None, None]));
}

#[test]
fn a_program_that_forks_is_left_to_exec() {
    let code = r#"int main() { int pid = fork(); if (!pid) _exit(0); printf("%d", pid > 0); }"#;
    for (mode, could_fork) in [(SandboxMode::Auto, "0"), (SandboxMode::Off, "1")] {
        let mut fixture = Fixture::in_mode(mode);
        let run = fixture.agreed(&fixture.c(Start::Preloaded, code), RunRequest::default());
        assert_eq!((run.forked, text(&run.stdout)), (false, could_fork.into()));
    }
}

#[test]
fn a_program_that_may_fork_is_served_until_it_does() {
    let mut fixture = Fixture::new();
    let code =
        "int main() { int status; if (getchar() == 'f' && fork() > 0) wait(&status), puts(\"forked\"); }";
    let launch = Launch { processes: 2, ..fixture.c(Start::Linked, code) };
    assert!(fixture.run(&launch, RunRequest::default()).forked);
    assert_eq!(
        text(&fixture.agreed(&launch, RunRequest { stdin: b"f", ..RunRequest::default() }).stdout),
        "forked\n"
    );
}

#[test]
fn code_that_runs_before_the_constructors_runs_for_every_test() {
    let mut fixture = Fixture::new();
    let code = r#"int pid;
        void early(void) { pid = getpid(); }
        __attribute__((section(".preinit_array"))) void (*hook)(void) = early;
        int main() { printf("%d", pid); }"#;
    for start in SERVED {
        let launch = fixture.c(start, code);
        let pids: HashSet<_> = (0..3).map(|_| fixture.run(&launch, RunRequest::default()).stdout).collect();
        assert_eq!(pids.len(), 3);
    }
}

/// A program whose ifunc resolver, which runs in the server before the real one starts, does `call_kind`.
fn with_resolver(call_kind: &str) -> String {
    format!(
        r#"{}
        void nothing(void) {{}}
        void *resolve(void) {{ {call_kind}; return nothing; }}
        void resolved(void) __attribute__((ifunc("resolve")));
        int main() {{ resolved(); puts("main"); return 3; }}"#,
        include_str!("../native/sys.h")
    )
}

#[test]
fn a_server_that_the_program_has_taken_over_gains_nothing() {
    let mut fixture = Fixture::new();
    let flags = "CLONE_PARENT | CLONE_VFORK | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD";
    let serve = |between: &str| {
        format!(
            "for (long child = 0, n = 0; n < 9 && (child = sys(clone, {flags}, 0, child)) > 0; n++) {{ {between}; }}"
        )
    };
    let burn = "struct timespec used = {0}; long until = 0;
        do { sys(clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &used); if (!until) until = used.tv_sec + 2; }
        while (used.tv_sec < until)";
    let deeds = [
        r#"if (sys(clone, SIGCHLD) >= 0) sys(write, 1, "forked", 6)"#.to_owned(),
        r#"sys(write, 1, "early", 5)"#.to_owned(),
        serve("child = sys(getpid)"),
        serve("child = sys(getppid)"),
        serve("quit(0)"),
        serve(&format!(r#"{burn}; sys(write, 1, "late", 4)"#)),
    ];
    for call_kind in deeds {
        let run =
            fixture.agreed(&fixture.c(Start::Linked, &with_resolver(&call_kind)), RunRequest::default());
        assert_eq!((run.forked, run.exit), (false, Exit::Code(3)), "{call_kind}");
        assert!(!text(&run.stdout).contains("forked"));
    }
}

#[test]
fn work_done_before_the_fork_counts_against_every_run() {
    let mut fixture = Fixture::new();
    let burn = "struct timespec used = {0};
        while (used.tv_nsec < 100000000) sys(clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &used)";
    let run = fixture.agreed(&fixture.c(Start::Linked, &with_resolver(burn)), RunRequest::default());
    assert!(run.forked && run.cpu >= Duration::from_millis(100), "{run:?}");
}

#[test]
fn what_cannot_be_served_is_started_by_exec() {
    let mut fixture = Fixture::new();
    let script = fixture.write("script", "#!/bin/sh\necho script");
    os::make_executable(&script).unwrap();
    let without_server =
        Launch { start: Start::Linked, ..fixture.c(Start::Exec, r#"main() { puts("plain"); }"#) };
    for (launch, output) in [(launch(script, Start::Preloaded), "script\n"), (without_server, "plain\n")] {
        let run = fixture.agreed(&launch, RunRequest::default());
        assert_eq!((run.forked, text(&run.stdout)), (false, output.into()));
    }
}

#[test]
fn a_child_cannot_touch_its_server() {
    let mut fixture = Fixture::new();
    let code = r#"int main() {
        char memory[32];
        long nothing[2] = {0};
        int server = getpgid(0);
        sprintf(memory, "/proc/%d/mem", server);
        if (server == getpid()) return 0;
        if (getchar() == 'k') return !kill(server, SIGKILL);
        return open(memory, O_RDONLY) >= 0 || !syscall(SYS_prlimit64, server, 4, nothing, NULL);
    }"#;
    let launch = fixture.c(Start::Linked, code);
    for (stdin, forked) in [(b"-", true), (b"k", false)] {
        let run = fixture.run(&launch, RunRequest { stdin, ..RunRequest::default() });
        assert_eq!((run.exit, run.forked), (Exit::Code(0), forked));
    }
}

#[test]
fn runs_that_end_in_every_way_never_get_each_others_results() {
    let mut fixture = Fixture::new();
    let code = r#"void *busy(void *unused) { for (int i = 0; i < 1000; i++) raise(SIGURG); return unused; }
        int main(int argc, char **argv) {
            int n = atoi(argv[1]);
            if (n % 2) pthread_create(&(pthread_t){0}, NULL, busy, NULL);
            dprintf(1 + n % 3 / 2, "%d", n);
            if (n % 5 == 0) abort();
            _exit(n % 7);
        }"#;
    let launch = fixture.c(Start::Linked, code);
    for n in 0..1000 {
        let run = fixture.run(&launch, RunRequest { args: &[n.to_string().into()], ..RunRequest::default() });
        let exit = if n % 5 == 0 { Exit::Signal(libc::SIGABRT) } else { Exit::Code(n % 7) };
        assert_eq!(
            (run.forked, run.exit, text(&[run.stdout, run.stderr].concat())),
            (true, exit, n.to_string())
        );
    }
}

#[test]
fn a_server_outlives_the_thread_that_started_it() {
    let mut fixture = Fixture::new();
    let launch = fixture.c(Start::Linked, "int main() {}");
    for _ in 0..4 {
        let run = std::thread::scope(|scope| {
            scope.spawn(|| fixture.run(&launch, RunRequest::default())).join().unwrap()
        });
        assert!(run.forked && run.succeeded());
    }
}
