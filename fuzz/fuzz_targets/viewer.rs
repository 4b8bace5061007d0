#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| zivot_fuzz::check_viewer(text));
