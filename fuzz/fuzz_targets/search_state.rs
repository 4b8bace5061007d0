#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| zivot_fuzz::check_search_state(bytes));
