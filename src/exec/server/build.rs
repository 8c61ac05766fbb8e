//! The part of the build script that compiles the server.

use std::env;
use std::path::PathBuf;

pub fn build() {
    println!("cargo::rerun-if-changed=src/exec/server");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut compiler = cc::Build::new().get_compiler().to_command();
    let status = compiler.args(["-c", "src/exec/server/linked.c", "-o"]).arg(out.join("linked.o")).status();
    assert!(status.is_ok_and(|status| status.success()), "the C compiler failed");
}
