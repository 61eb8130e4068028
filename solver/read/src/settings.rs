//! What the caller can settle about an input.

use polysum_grid::{Nodata, Value};

use crate::range::SheetRange;
use crate::text::fields::{Field, Separator};
use crate::text::hole_text::HoleText;
use crate::text::numbers::Numbers;
use crate::text::spelling::Decimal;

/// What the caller has settled. The rest is worked out from the input.
#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Settings {
    /// Where the data is in delimited text. It overrules `header` and `index`.
    pub range: Option<SheetRange>,
    /// What the first line of delimited text is.
    pub header: Option<Header>,
    /// Whether the first column of delimited text holds labels.
    pub index: Option<bool>,
    /// The mark that starts the decimals.
    pub decimal: Option<Decimal>,
    /// The values that stand for a hole, from the largest magnitude down.
    pub nodata: Vec<Value>,
    /// The texts that stand for a hole.
    pub hole_texts: Vec<HoleText>,
    /// Whether the caller says that no other number stands for a hole.
    pub nodata_is_none: bool,
    /// The band of a GeoTIFF, counted from 1.
    pub band: Option<usize>,
    /// Whether holes and the grid's edge count as 0, so that any doubtful cell may change a result.
    pub holes_are_zero: bool,
    /// Whether the search would ask what holes mean, if the grid has a map.
    pub holes_are_open: bool,
    /// Whether some shape is more than a straight line, so that a lone column is likely a mistake.
    pub needs_width: bool,
    /// The instruction set of the SIMD parsers, or `None` to do without them.
    #[cfg(test)]
    pub(crate) simd: Option<fearless_simd::Level>,
}

impl Settings {
    /// The rules for cells between this separator.
    pub(crate) fn numbers(&self, separator: Separator) -> Numbers {
        Numbers {
            separator,
            decimal: self.decimal,
            comma_is_doubtful: false,
            decimal_is_given: self.decimal.is_some(),
            sign: None,
            nodata: self.nodata.iter().copied().map(Nodata::new).collect(),
            hole_texts: self.hole_texts.clone(),
            #[cfg(not(test))]
            simd: Some(fearless_simd::Level::new()),
            #[cfg(test)]
            simd: self.simd,
        }
    }

    pub(crate) fn is_hole_text(&self, field: Field) -> bool {
        self.hole_texts.iter().any(|text| text.matches(field))
    }
}

/// What the first line of delimited text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Header {
    /// The size, `N M`.
    Size,
    /// Labels for the columns, even if they are numbers such as `2023,2024,2025`.
    Labels,
    /// The first row of data.
    None,
}
