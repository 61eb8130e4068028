//! The two trominoes.
//!
//! A shape of your own goes in `cli/src/my_shapes.rs`, as `docs/add-a-shape.md` shows.

crate::shapes! {
    /// The two trominoes I and L, in all 6 orientations.
    ///
    /// ```
    /// assert_eq!(polysum::TROMINOES.best(&[1, 2, 3, 4], 2)?.sum(), 9);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub static TROMINOES = all(3) {
        I = ["###"],
        L = ["##", "#."],
    };
}
