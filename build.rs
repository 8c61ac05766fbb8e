//! Builds what the binary carries inside it.

#[path = "src/exec/server/build.rs"]
mod server;

fn main() {
    server::build();
}
