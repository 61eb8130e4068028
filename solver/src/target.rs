//! What a search places.

use crate::shapes::Contents;

#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    Shapes(&'a Contents),
    /// A circle on the ground, whose cells are known only once a raster's map is.
    #[cfg(feature = "read")]
    Circle {
        metres: f64,
    },
}
