#![no_main]

// The files in `solver/read/fixtures` make a good corpus to start from.
libfuzzer_sys::fuzz_target!(|data: &[u8]| polysum_fuzz::geotiff(data));
