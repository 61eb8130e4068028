//! Shortens decimals for display.

use polysum::Number;

/// The significant digits with which a [`Number`] prints.
pub const ALL_DIGITS: usize = 15;

/// Rounds to significant digits, but keeps the digits before the point, since zeros in their place
/// would be no shorter.
pub fn rounded(value: f64, digits: usize) -> Number {
    let before_point = Some(format!("{:.0}", value.abs()).len()).filter(|&n| n <= ALL_DIGITS);
    let places = digits.max(before_point.unwrap_or(0)) - 1;
    let rounded = format!("{value:.places$e}").parse().ok().filter(|near: &f64| near.is_finite());
    rounded.unwrap_or(value).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_digits_that_take_room_are_dropped() {
        let values = [0.001_234_5, -9.9996, 123_456.7, 1.234_56e20, f64::MAX];
        let shortened = values.map(|value| rounded(value, 3).to_string());
        assert_eq!(shortened, ["0.00123", "-10", "123457", "1.23e20", "1.79769313486232e308"]);
    }
}
