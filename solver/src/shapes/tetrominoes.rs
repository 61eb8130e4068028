//! The five tetrominoes. `cargo expand -p polysum --lib shapes::tetrominoes` shows what they become.
//!
//! A shape of your own goes in `cli/src/my_shapes.rs`, as `docs/add-a-shape.md` shows.

crate::shapes! {
    /// The five tetrominoes I, O, T, S and L, in all 19 orientations.
    ///
    /// ```
    /// assert_eq!(polysum::TETROMINOES.orientations().len(), 19);
    /// ```
    pub static TETROMINOES = all(4) {
        I = ["####"],
        O = ["##",
             "##"],
        T = ["###",
             ".#."],
        S = [".##",
             "##."],
        L = ["###",
             "#.."],
    };
}
