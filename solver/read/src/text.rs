//! The text scanner: bytes → lines → fields → numbers.

pub(crate) mod fields;
pub(crate) mod hole_text;
pub(crate) mod integers;
pub(crate) mod lines;
pub(crate) mod numbers;
pub(crate) mod plain;
mod runs;
pub(crate) mod simd;
pub(crate) mod spelling;
