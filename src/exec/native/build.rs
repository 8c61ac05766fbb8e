//! The part of the build script that compiles the launcher and the fork server.

use std::env;
use std::path::Path;

const FOLDER: &str = "src/exec/native";

/// None of this code may lean on a C library: the launcher has none, and the server lives in programs
/// that are free to redefine any of its names.
const FLAGS: &str = "-std=gnu11 -D_GNU_SOURCE -O2 -g0 -Wall -Wextra -ffreestanding -nostdlib \
                     -fno-stack-protector -fno-lto -fno-sanitize=all -fno-asynchronous-unwind-tables \
                     -fvisibility=hidden -U_FORTIFY_SOURCE";

pub fn build() {
    println!("cargo::rerun-if-changed={FOLDER}");
    compile("launcher", &["launcher.c", "enter.c", "supervisor.c", "probe.c"], "-static -fno-pie -s");
    compile("linked.o", &["linked.c"], "-c -fPIC");
    compile("trace.o", &["trace.c"], "-c -fPIC");
    let library = "-shared -fPIC -s -Wl,-z,norelro,-z,noseparate-code";
    compile("preloaded.so", &["preloaded.c"], library);
    compile("seeded.so", &["preloaded.c", "seeded.c"], library);
}

fn compile(product: &str, sources: &[&str], flags: &str) {
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let mut compiler = cc::Build::new().get_compiler().to_command();
    compiler.args(FLAGS.split_whitespace()).args(flags.split_whitespace());
    // A newer compiler's new warning should fail a developer's build, but not a user's installation.
    compiler.args(env::var("PROFILE").is_ok_and(|profile| profile == "debug").then_some("-Werror"));
    compiler.args(sources.iter().map(|source| Path::new(FOLDER).join(source)));
    compiler.arg("-o").arg(Path::new(&out).join(product));
    let status = compiler.status().expect("building countercase needs a C compiler");
    assert!(status.success(), "cannot compile {product}: {compiler:?}");
}
