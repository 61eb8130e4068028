//! The twelve pentominoes.
//!
//! A shape of your own goes in `cli/src/my_shapes.rs`, as `docs/add-a-shape.md` shows.

crate::shapes! {
    /// The twelve pentominoes F, I, L, N, P, T, U, V, W, X, Y and Z, in all 63 orientations.
    ///
    /// ```
    /// assert_eq!(polysum::PENTOMINOES.best(&[9, 0, 9, 9, 9, 9], 3)?.shape(), "U");
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub static PENTOMINOES = all(5) {
        F = [".##", "##.", ".#."],
        I = ["#####"],
        L = ["####", "#..."],
        N = ["##..", ".###"],
        P = ["##", "##", "#."],
        T = ["###", ".#.", ".#."],
        U = ["#.#", "###"],
        V = ["#..", "#..", "###"],
        W = ["#..", "##.", ".##"],
        X = [".#.", "###", ".#."],
        Y = ["####", ".#.."],
        Z = ["##.", ".#.", ".##"],
    };
}
