#![no_main]

libfuzzer_sys::fuzz_target!(|rest: &[u8]| zivot_fuzz::check_file(&[b"soup:", rest].concat()));
