//! Builds what the binary carries inside it.

#[path = "src/problem/builtin/build.rs"]
mod corpus;
#[path = "src/exec/server/build.rs"]
mod server;

fn main() {
    corpus::build();
    server::build();
}
