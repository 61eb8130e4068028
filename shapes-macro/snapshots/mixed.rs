static MIXED: polysum::Shapes = {
    #[allow(unused_doc_comments, nonstandard_style, clippy::all, clippy::pedantic)]
    mod generated {
        use polysum::__private::{Lanes, Reach, Unrolled};
        pub struct Size1;
        impl Unrolled for Size1 {
            const REACH: Reach = Reach {
                up: 0,
                down: 0,
                left: 0,
                right: 0,
            };
            const OPERATIONS: usize = 1;
            /// The plain sums, one for each orientation: 1 in all.
            /// The solver runs them once, to learn each orientation's cells around the anchor `o`.
            /// `at(row, column)` is the cell that many rows below it and columns to its right.
            fn sums<V: ::core::ops::Add<Output = V>>(
                at: impl Fn(i8, i8) -> V,
            ) -> impl IntoIterator<Item = (&'static str, V)> {
                /// Dot
                /// ```text
                /// o
                /// ```
                let dot_0 = at(0, 0);
                [("Dot", dot_0)]
            }
            /// The largest of those sums, factored by the rule `max(a + c, b + c) = max(a, b) + c`.
            /// `Search::best` runs this on vectors of anchors.
            /// Additions and maxima for each anchor: 1.
            /// The equations above a line say which of the plain sums it stands for.
            /// Cells are named by their compass direction from the anchor `o`:
            /// ```text
            /// o
            /// ```
            #[inline(always)]
            fn search<V: Lanes>(at: impl Fn(i8, i8) -> V) -> V {
                let o = at(0, 0);
                o
            }
        }
        pub struct Size6;
        impl Unrolled for Size6 {
            const REACH: Reach = Reach {
                up: 0,
                down: 5,
                left: 0,
                right: 5,
            };
            const OPERATIONS: usize = 11;
            /// The plain sums, one for each orientation: 2 in all.
            /// The solver runs them once, to learn each orientation's cells around the anchor `o`.
            /// `at(row, column)` is the cell that many rows below it and columns to its right.
            fn sums<V: ::core::ops::Add<Output = V>>(
                at: impl Fn(i8, i8) -> V,
            ) -> impl IntoIterator<Item = (&'static str, V)> {
                /// bar
                /// ```text
                /// o#####
                /// ```
                let bar_0 = at(0, 0) + at(0, 1) + at(0, 2) + at(0, 3) + at(0, 4)
                    + at(0, 5);
                /// BAR
                /// ```text
                /// o
                /// #
                /// #
                /// #
                /// #
                /// #
                /// ```
                let bar_1 = at(0, 0) + at(1, 0) + at(2, 0) + at(3, 0) + at(4, 0)
                    + at(5, 0);
                [("bar", bar_0), ("BAR", bar_1)]
            }
            /// The largest of those sums, factored by the rule `max(a + c, b + c) = max(a, b) + c`.
            /// `Search::best` runs this on vectors of anchors.
            /// Additions and maxima for each anchor: 11, down from 12.
            /// The equations above a line say which of the plain sums it stands for.
            /// Cells are named by their compass direction from the anchor `o`:
            /// ```text
            /// o   e   ee  e3  e4  e5
            /// s   .   .   .   .   .
            /// ss  .   .   .   .   .
            /// s3  .   .   .   .   .
            /// s4  .   .   .   .   .
            /// s5  .   .   .   .   .
            /// ```
            #[inline(always)]
            fn search<V: Lanes>(at: impl Fn(i8, i8) -> V) -> V {
                let o = at(0, 0);
                let e = at(0, 1);
                let ee = at(0, 2);
                let e3 = at(0, 3);
                let e4 = at(0, 4);
                let e5 = at(0, 5);
                let s = at(1, 0);
                let ss = at(2, 0);
                let s3 = at(3, 0);
                let s4 = at(4, 0);
                let s5 = at(5, 0);
                /// sum1 + o = bar_0
                let sum1 = e + ee + e3 + e4 + e5;
                /// sum2 + o = bar_1
                let sum2 = s + ss + s3 + s4 + s5;
                /// max1 + o = max(bar_0, bar_1)
                let max1 = sum1.max(sum2);
                max1 + o
            }
        }
    }
    use polysum::__private::{compiled, link, unroll};
    /// `unroll` compiles one size's `search` for each instruction set, `link` joins the sizes into
    /// a set, and `compiled` puts that off until the set is first used.
    #[allow(unused_doc_comments)]
    let shapes = compiled(|| link([
        unroll::<generated::Size1>(),
        unroll::<generated::Size6>(),
    ]));
    shapes
};
