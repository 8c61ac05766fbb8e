#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| countercase::invariants::check("specs", data));
