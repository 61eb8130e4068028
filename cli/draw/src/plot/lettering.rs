//! Writes numbers and a few words with pen strokes, so that a plot needs no font.

use super::canvas::{Canvas, Colour, Point};

/// The height of a digit, in pixels.
pub const HEIGHT: f64 = 14.0;
const ADVANCE: f64 = 12.0;
const GLYPH_WIDTH: f64 = 8.0;
const PEN: f64 = 1.7;

pub fn width(text: &str) -> f64 {
    (text.len() as f64 - 1.0) * ADVANCE + GLYPH_WIDTH
}

/// Writes text from the middle of its left edge.
pub fn write(canvas: &mut Canvas, text: &str, [left, middle]: Point, ink: Colour) {
    for (index, glyph) in text.chars().enumerate() {
        let corner = [left.round() + index as f64 * ADVANCE, (middle - HEIGHT / 2.0).round()];
        for stroke in strokes(glyph).split(", ") {
            let point = |digits: &str| {
                let at = u8::from_str_radix(digits, 16).unwrap_or(0);
                [corner[0] + f64::from(at / 16), corner[1] + f64::from(at % 16)]
            };
            let points: Vec<_> = stroke.split_whitespace().map(point).collect();
            for pair in points.windows(2) {
                canvas.line(pair[0], pair[1], PEN, ink);
            }
        }
    }
}

pub fn write_centred(canvas: &mut Canvas, text: &str, [x, y]: Point, ink: Colour) {
    write(canvas, text, [x - width(text) / 2.0, y], ink);
}

/// The points that the pen passes through, each as two hexadecimal digits: x from 0 to 8, and y
/// from 0 at the top to `e` on the baseline. A comma lifts the pen.
fn strokes(glyph: char) -> &'static str {
    match glyph {
        '0' => "30 11 04 0a 1d 3e 5e 7d 8a 84 71 50 30",
        '1' => "12 40 4e, 1e 7e",
        '2' => "02 11 30 50 71 83 84 76 0e 8e",
        '3' => "01 30 50 71 83 75 56 36, 56 77 89 8b 7d 5e 3e 0d",
        '4' => "6e 60 0a 8a",
        '5' => "70 10 06 35 55 76 88 8b 7d 5e 3e 0d",
        '6' => "70 40 21 05 0a 1d 3e 5e 7d 8b 89 77 56 36 17 09",
        '7' => "00 80 3e",
        '8' => "36 15 03 11 30 50 71 83 75 56 36 17 09 0b 1d 3e 5e 7d 8b 89 77 56",
        '9' => "1e 4e 6d 89 84 71 50 30 11 03 05 17 38 58 77 85",
        '-' => "18 78",
        '.' => "4d 5d 5e 4e 4d",
        'a' => "15 34 54 75 87 8e, 88 38 19 0b 1d 3e 5e 8c",
        'c' => "85 54 34 15 07 0b 1d 3e 5e 8d",
        'e' => "09 89 87 75 54 34 15 07 0b 1d 3e 5e 8d",
        'g' => "84 8c 7e 5f 1f, 86 64 24 06 09 2b 6b 89",
        'h' => "00 0e, 07 25 44 54 75 87 8e",
        'l' => "20 40 4c 5e 7e",
        'o' => "34 15 07 0b 1d 3e 5e 7d 8b 87 75 54 34",
        's' => "75 54 24 06 18 7a 8c 6e 3e 0d",
        _ => "",
    }
}
