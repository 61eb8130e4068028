//! The five tetrominoes. `cargo expand -p polysum --lib tetrominoes` shows what they become.

crate::shapes! {
    /// The five tetrominoes I, O, T, S and L, in all 19 orientations.
    ///
    /// ```
    /// assert_eq!(polysum::TETROMINOES.orientations().len(), 19);
    /// ```
    pub static TETROMINOES = {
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
