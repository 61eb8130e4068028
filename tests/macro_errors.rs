//! Each mistake in a `shapes!` call gives one error, at the offending text.

#[test]
fn each_mistake_gives_one_error_at_its_text() {
    trybuild::TestCases::new().compile_fail("../tests/ui/*.rs");
}
