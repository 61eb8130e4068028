//! The twelve pentominoes.

crate::shapes! {
    /// The twelve pentominoes F, I, L, N, P, T, U, V, W, X, Y and Z, in all 63 orientations.
    ///
    /// ```
    /// assert_eq!(polysum::PENTOMINOES.best(&[9, 0, 9, 9, 9, 9], 3)?.shape(), "U");
    /// # Ok::<(), polysum::Error>(())
    /// ```
    pub static PENTOMINOES = {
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
