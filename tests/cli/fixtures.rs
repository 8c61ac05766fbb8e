//! Small programs that several groups of tests judge. They are in C, which compiles quickest.

use crate::support::{TestDir, repo};

pub fn right_worm() -> String {
    repo("reference/worm/submissions/accepted/timestamps.c")
}

/// One of `reference/worm/submissions/wrong_answer`.
pub fn wrong_worm(name: &str) -> String {
    repo(&format!("reference/worm/submissions/wrong_answer/{name}.c"))
}

/// The source of the right worm program with `code` run before each game. It sees `n` and `moves`.
pub fn worm_with(code: &str) -> String {
    let source = std::fs::read_to_string(right_worm()).unwrap();
    let hooked = source.replacen("    int row = 25", &format!("    {code}\n    int row = 25"), 1);
    assert_ne!(hooked, source);
    format!(
        "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n#include <sys/random.h>\n{hooked}"
    )
}

/// Prints a count of 1 to 8, then that many numbers from 0 to 99.
const GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    if (argc < 2) return 1;
    srand(atoi(argv[1]));
    int n = 1 + rand() % 8;
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d%c", rand() % 100, i + 1 < n ? ' ' : '\n');
}
"#;

/// The source of a program that adds up the numbers `x` for which `condition` holds.
pub fn sum_where(condition: &str) -> String {
    format!(
        r#"#include <stdio.h>
int main(void) {{
    int n, x, sum = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n && scanf("%d", &x) == 1; i++) if ({condition}) sum += x;
    printf("%d\n", sum);
}}
"#
    )
}

/// A desk with a problem of the user's own in `sum/`: add up some numbers.
pub fn sum_problem() -> TestDir {
    let dir = TestDir::new();
    dir.write("sum/gen.c", GENERATOR)
        .write("sum/brute.c", sum_where("1"))
        .write("right.c", sum_where("x >= 0"));
    dir
}
