//! The one rule for matching cells with a marker, the value that stands for a hole.

use crate::value::Value;

/// Writers round the ends of the `f32` range differently in a header and in the cells, so a marker
/// beyond this matches every cell beyond it that has the same sign.
const HUGE: f64 = 1e30;

/// In GDAL's mask, a cell matches if `|cell − marker| < TOLERANCE · |cell + marker|`.
const TOLERANCE: f32 = 2.0 * f32::EPSILON;

/// The cells that a marker makes holes of.
#[derive(Clone, Copy)]
pub struct Nodata {
    integer: Option<i64>,
    /// The least and the greatest decimal that match.
    decimals: [f64; 2],
    /// Whether a decimal is rounded to `f32` before it is compared.
    rounds: bool,
}

impl Nodata {
    /// For a file whose decimals are `f64`.
    pub fn new(marker: Value) -> Self {
        let decimal = marker.to_f64();
        let is_marker = |other| Value::Decimal(other) == marker;
        let integer = match marker {
            Value::Integer(integer) => Some(integer),
            Value::Decimal(_) => Some(decimal as i64).filter(|&near| is_marker(near as f64)),
        };
        let decimals = match decimal {
            _ if decimal > HUGE => [HUGE.next_up(), f64::INFINITY],
            _ if decimal < -HUGE => [f64::NEG_INFINITY, -HUGE.next_up()],
            _ => [decimal; 2],
        };
        Self { integer, decimals, rounds: false }
    }

    /// For a file whose decimals are `f32`, even if it prints them with more digits or fewer.
    pub fn single(marker: Value) -> Self {
        let rounded = f64::from(marker.to_f64() as f32);
        // A marker of 0 must not match the cells that are merely too small for an `f32`.
        if rounded == 0.0 || marker.to_f64().abs() > HUGE {
            return Self::new(marker);
        }
        Self { decimals: [rounded; 2], rounds: true, ..Self::new(marker) }
    }

    /// Like [`Nodata::new`], but also matches the decimals that GDAL's mask takes for the marker.
    pub fn near(marker: Value) -> Self {
        let ratio = (1.0 + f64::from(TOLERANCE)) / (1.0 - f64::from(TOLERANCE));
        Self::new(marker).including([marker.to_f64() / ratio, marker.to_f64() * ratio])
    }

    /// Like [`Nodata::single`], but also matches the decimals that GDAL's mask takes for the marker.
    pub fn near_single(marker: Value) -> Self {
        let single = marker.to_f64() as f32;
        // GDAL rounds each step to `f32`, so try the neighbours in turn. At most eight are near.
        let is_near = |cell: f32| (cell - single).abs() < TOLERANCE * (cell + single).abs();
        let ends = [f32::next_down, f32::next_up].map(|step| {
            (0..8).fold(single, |end, _| if is_near(step(end)) { step(end) } else { end })
        });
        Self::single(marker).including(ends.map(f64::from))
    }

    fn including(self, [one, other]: [f64; 2]) -> Self {
        let [low, high] = self.decimals;
        Self { decimals: [low.min(one).min(other), high.max(one).max(other)], ..self }
    }

    /// Whether the cell is a hole. The caller passes an integer beyond `i64` as a decimal.
    #[inline(always)]
    pub fn matches(&self, cell: Value) -> bool {
        match cell {
            Value::Integer(cell) => self.integer == Some(cell),
            Value::Decimal(cell) => {
                let cell = if self.rounds { f64::from(cell as f32) } else { cell };
                self.decimals[0] <= cell && cell <= self.decimals[1]
            }
        }
    }

    /// The integer that matches, if there is one of this type.
    pub fn integer<T: TryFrom<i64>>(&self) -> Option<T> {
        self.integer?.try_into().ok()
    }

    /// The least and the greatest `f32` that match, if any does.
    pub fn singles(&self) -> Option<[f32; 2]> {
        let ends = self.decimals.map(|end| end as f32);
        self.matches(Value::Decimal(ends[0].into())).then_some(ends)
    }
}
