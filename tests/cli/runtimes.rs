//! The further languages under the sandbox, and the resident JVM.

use serde_json::json;

use crate::doubling::{c, failure};
use crate::support::{TestDir, has};

/// Given 1 the program must print 2, given 2 loop, given 3 crash, and given 4 take all the memory that it can.
fn behaves(tool: &str, name: &str, code: &str, more: &[&str]) {
    if !has(tool) {
        return;
    }
    let dir = TestDir::new();
    for n in 1..=4 {
        dir.write(&format!("t/{n}.in"), format!("{n}\n")).write(&format!("t/{n}.ans"), "2\n");
    }
    let args =
        ["judge", "t", name, "--all", "--no-shrink", "--json", "--time-limit", "2", "--memory-limit", "128"];
    let entry = dir.write(name, code).run(&[&args, more].concat()).exits(1).entry();
    let failed =
        entry["failed_tests"].as_array().unwrap().iter().map(|it| json!([it["test"], it["verdict"]]));
    assert_eq!(json!(Vec::from_iter(failed)), json!([["2", "TLE"], ["3", "RE"], ["4", "MLE"]]), "{entry:#}");
}

#[test]
fn pypy() {
    let code = "import __pypy__\nn, kept = int(input()), []\nwhile n == 2: pass\nassert n != 3\n\
        while n == 4: kept.append(b'x' * 10**7 + b'y')\nprint(2)\n";
    behaves("pypy3", "a.py", code, &["--language", "pypy"]);
}

#[test]
fn clang() {
    let body = "long n = read_from(stdin); for (volatile int i = __clang__; n == 2; i = 1); assert(n != 3);
        while (n == 4) *(volatile char *)malloc(4000) = 1;
        puts(\"2\");";
    behaves("clang", "a.c", &c(body), &["--language", "clang"]);
    behaves("clang++", "a.cpp", &c(body), &["--language", "clang"]);
}

#[test]
fn go() {
    let code = r#"package main
import ("bytes"; "fmt")
var kept [][]byte
func main() {
    var n int
    fmt.Scan(&n)
    for n == 2 {}
    if n == 3 { panic(n) }
    for n == 4 { kept = append(kept, bytes.Repeat([]byte{1}, 1 << 20)) }
    fmt.Println(2)
}"#;
    behaves("go", "a.go", code, &[]);
}

#[test]
fn kotlin() {
    let code = "fun main() {\n val n = readLine()!!.toInt()\n val kept = ArrayList<LongArray>()\n while (n == 2) {}\n \
        check(n != 3)\n while (n == 4) kept.add(LongArray(1 shl 20))\n println(2)\n}\n";
    behaves("kotlinc", "a.kt", code, &[]);
}

#[test]
fn javascript() {
    let code = "const n = +require('fs').readFileSync(0, 'utf8'), kept = [];\nwhile (n == 2);\nif (n == 3) throw n;\n\
        while (n == 4) kept.push(new Float64Array(1 << 20).fill(1));\nconsole.log(2);\n";
    behaves("node", "a.js", code, &[]);
}

#[test]
fn c_sharp() {
    let code = "using System; class A { static void Main() { int n = int.Parse(Console.ReadLine());
        var kept = new System.Collections.Generic.List<string>(); while (n == 2); if (n == 3) throw new Exception();
        while (n == 4) kept.Add(new string('x', 1 << 20)); Console.WriteLine(2); } }";
    behaves("mcs", "a.cs", code, &[]);
}

#[test]
fn a_java_program_starts_afresh_on_every_test() {
    if !has("javac") {
        return;
    }
    let dir = TestDir::new();
    dir.write("input.spec", "n\n\n1 <= n <= 1000000\n").write("brute.c", crate::doubling::right());
    let stress = |body: &str| {
        let code = format!(
            "public class A {{ static long runs; public static void main(String[] args) throws Exception {{
                long n = new java.util.Scanner(System.in).nextLong(); Runnable say = () -> System.out.println(2 * n + runs++);
                {body} }} }}"
        );
        dir.write("A.java", code).run(&[
            "stress",
            "A.java",
            "--seed",
            "1",
            "--runs",
            "40",
            "--no-shrink",
            "--json",
            "-j",
            "1",
        ])
    };
    stress("new Thread(null, say, \"\", 1 << 26).start();").exits(0);
    stress("try { say.run(); System.exit(0); } finally { say.run(); }").exits(0);
    failure(stress("say.run(); System.exit(n > 1000 ? 3 : 0);"), "RE");
    // The library's own state would pass this one, if it were kept.
    failure(
        stress(
            "if (n < 1000 || System.getProperty(\"ran\") != null) say.run(); System.setProperty(\"ran\", \"1\");",
        ),
        "WA",
    );
}
