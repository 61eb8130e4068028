#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<polysum::Shapes>() {
    Err(error) => polysum_fuzz::check_message(&error.to_string()),
    Ok(shapes) => {
        let largest = shapes.orientations().iter().map(|o| o.cells().len() as u64).max().unwrap();
        assert_eq!(shapes.best(&[1_i16; 256], 16).unwrap().sum(), largest);
    }
});
