#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| polysum_fuzz::read(b"ncols ", data));
