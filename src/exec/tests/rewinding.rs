//! A helper that serves many runs in one process behaves as a fresh one, or else gets a fresh one.
#![cfg(target_arch = "x86_64")]

use super::*;

/// Only a rewound run still has the socket that its arguments came by.
const SAYS_HOW: &str =
    r#"void say_how() { printf(lseek(3, 0, SEEK_CUR) < 0 && errno == ESPIPE ? "rewound " : "fresh "); }"#;

const STARTS: [Start; 2] = [Start::Linked, Start::Preloaded];

fn helper(fixture: &Fixture, start: Start, code: &str) -> Launch {
    Launch { is_helper: true, ..fixture.c(start, &format!("{SAYS_HOW}\n{code}")) }
}

fn run_on(fixture: &mut Fixture, launch: &Launch, stdin: &str, mode: RunMode) -> (Exit, String) {
    let request = RunRequest { args: &["x".into()], stdin: stdin.as_bytes(), mode, ..limited(3000, 256) };
    let run = fixture.run(launch, request);
    (run.exit, text(&run.stdout))
}

#[test]
fn no_memory_outlasts_a_run() {
    let mut fixture = Fixture::new();
    let code = r#"#include <xmmintrin.h>
        int data = 5, small, large[3000000]; __thread int own = 7;
        int deep() { volatile int stack[200000]; return stack[0]++ + stack[100000]++; }
        void bye() { printf(" bye"); }
        int main() {
            say_how();
            int n, *heap = malloc(100000), *grown = sbrk(1 << 20);
            scanf("%d", &n);
            printf("%d %d %d %d %d %d", data++, small++, large[1500000]++, large[2999999]++, own++, deep());
            printf(" %d %d %d %x %d", heap[9000]++, grown[9000]++, rand(), _mm_getcsr(), n);
            _mm_setcsr(_mm_getcsr() | _MM_ROUND_UP);
            atexit(bye);
            exit(n);
        }"#;
    for start in STARTS {
        let launch = helper(&fixture, start, code);
        let mut rewound = 0;
        for n in [0, 43, 1, 256, 0, 0, 7, 0] {
            let [(exit, fresh), (reused_exit, reused)] = [RunMode::Cold, RunMode::Fast]
                .map(|mode| run_on(&mut fixture, &launch, &format!("{n} unread"), mode));
            assert!(fresh.starts_with("fresh 5 0 0 0 7 0 0 0 ") && fresh.ends_with(" bye"), "{fresh}");
            assert_eq!((exit, reused_exit), (Exit::Code(n % 256), exit));
            assert_eq!(reused.replace("rewound", "fresh"), fresh);
            rewound += usize::from(reused.starts_with("rewound"));
        }
        assert!(rewound > 1, "{rewound}");
    }
}

#[test]
fn a_seeded_generator_follows_each_seed_and_its_streams_start_afresh() {
    let mut fixture = Fixture::new();
    let code = r#"#include <chrono>
        #include <iostream>
        struct Last { ~Last() { std::cout << " end" << std::hex; } } last;
        int main() {
            say_how();
            fflush(stdout);
            std::ios::sync_with_stdio(false);
            std::cout << rand() << ' ' << getpid() << ' ' << std::chrono::steady_clock::now().time_since_epoch().count();
        }"#;
    let built = fixture.compile("c++", "cpp", Start::Preloaded, &format!("{HEADERS}{SAYS_HOW}\n{code}"));
    let launch = Launch { is_helper: true, seeded: true, ..built };
    let mut printed = |seed, mode| {
        let request = RunRequest { args: &["x".into()], seed: Some(seed), mode, ..limited(3000, 256) };
        text(&fixture.run(&launch, request).stdout)
    };
    let [fresh, reused] =
        [RunMode::Cold, RunMode::Fast].map(|mode| [1, 2, 3, 1].map(|seed| printed(seed, mode)));
    assert!(fresh[0] == fresh[3] && fresh[0] != fresh[1] && fresh[0].ends_with(" end"), "{fresh:?}");
    assert!(reused[1..].iter().any(|run| run.starts_with("rewound")), "{reused:?}");
    assert_eq!(reused.map(|run| run.replace("rewound", "fresh")), fresh);
}

#[test]
fn whatever_the_kernel_would_remember_gets_a_fresh_process() {
    let actions = [
        "close(0)",
        "signal(SIGINT, SIG_IGN)",
        "malloc(1 << 24)",
        "clock()",
        "getpid()",
        "fopen(\"note\", \"w\")",
        "for (volatile int i = 0; i < 100000000; i++)",
    ];
    let cases = String::from_iter(
        actions.iter().enumerate().map(|(at, action)| format!("case {at}: {action}; break;")),
    );
    let mut fixture = Fixture::new();
    for start in STARTS {
        let launch = helper(
            &fixture,
            start,
            &format!("int main() {{ switch (getchar() - '0') {{ {cases} }} say_how(); }}"),
        );
        for (at, action) in actions.iter().enumerate() {
            fixture.executor = Executor::new(&fixture.sandbox).unwrap();
            let mut run = |stdin: &str| run_on(&mut fixture, &launch, stdin, RunMode::Fast);
            assert_eq!(run(&at.to_string()), (Exit::Code(0), "fresh ".into()), "{action}");
            assert_eq!(run("-"), (Exit::Code(0), "rewound ".into()), "after {action}");
        }
    }
}

#[test]
fn a_crash_is_seen_and_a_submission_is_never_rewound() {
    let mut fixture = Fixture::new();
    for start in STARTS {
        let launch = helper(
            &fixture,
            start,
            "int main() { if (getchar() == '!') *(volatile int *)0 = 1; say_how(); }",
        );
        assert_eq!(run_on(&mut fixture, &launch, "!", RunMode::Fast).0, Exit::Signal(libc::SIGSEGV));
        assert_eq!(run_on(&mut fixture, &launch, "-", RunMode::Fast).1, "rewound ");
        assert_eq!(
            run_on(&mut fixture, &Launch { is_helper: false, ..launch }, "-", RunMode::Fast).1,
            "fresh "
        );
    }
}

#[test]
fn an_exit_that_skips_the_handlers_keeps_its_status_and_flushes_nothing() {
    let mut fixture = Fixture::new();
    for start in STARTS {
        let launch = helper(&fixture, start, "int main() { say_how(); _exit(3); }");
        assert_eq!(run_on(&mut fixture, &launch, "-", RunMode::Fast), (Exit::Code(3), String::new()));
    }
}
