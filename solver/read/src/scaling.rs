//! The scale and offset with which a raster packs its values into small numbers.

/// A cell is its stored number times `scale`, plus `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scaling {
    pub scale: f64,
    pub offset: f64,
}

impl Scaling {
    #[cfg(feature = "geotiff")]
    pub const NONE: Self = Self { scale: 1.0, offset: 0.0 };

    /// Returns `None` if neither is given.
    #[cfg(feature = "geotiff")]
    pub fn of(scale: Option<f64>, offset: Option<f64>) -> Option<Self> {
        scale
            .or(offset)
            .map(|_| Self { scale: scale.unwrap_or(1.0), offset: offset.unwrap_or(0.0) })
    }

    #[cfg(feature = "geotiff")]
    pub fn changes_cells(&self) -> bool {
        *self != Self::NONE
    }

    pub fn apply(self, stored: f64) -> f64 {
        stored * self.scale + self.offset
    }
}
