//! Builds what the binary carries inside it.

#[path = "src/problem/builtin/build.rs"]
mod corpus;
#[path = "src/exec/native/build.rs"]
mod native;
#[path = "src/setter/export/build.rs"]
mod reference;

fn main() {
    corpus::build();
    native::build();
    reference::build();
}
