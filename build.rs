//! Builds what the binary carries inside it.

#[path = "src/exec/native/build.rs"]
mod native;

fn main() {
    // `include_dir!` does not notice a new file by itself.
    println!("cargo::rerun-if-changed=corpus");
    println!("cargo::rerun-if-changed=reference");
    native::build();
}
