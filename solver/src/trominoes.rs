//! The two trominoes.

crate::shapes! {
    /// The two trominoes I and L, in all 6 orientations.
    ///
    /// ```
    /// assert_eq!(polysum::TROMINOES.best(&[1, 2, 3, 4], 2)?.sum(), 9);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub static TROMINOES = {
        I = ["###"],
        L = ["##", "#."],
    };
}
