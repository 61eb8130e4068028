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
            /// `at(row, column)` is the cell at that offset from the anchor.
            fn sums<V: ::core::ops::Add<Output = V>>(
                at: impl Fn(i8, i8) -> V,
            ) -> impl IntoIterator<Item = (&'static str, V)> {
                /// Dot
                /// ```text
                /// #
                /// ```
                let dot_0 = at(0, 0);
                [("Dot", dot_0)]
            }
            /// The largest of those sums, factored: 1 operations for each cell, down from 1.
            /// Cells are named by compass from the anchor `o`.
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
            /// `at(row, column)` is the cell at that offset from the anchor.
            fn sums<V: ::core::ops::Add<Output = V>>(
                at: impl Fn(i8, i8) -> V,
            ) -> impl IntoIterator<Item = (&'static str, V)> {
                /// bar
                /// ```text
                /// ######
                /// ```
                let bar_0 = at(0, 5) + at(0, 4) + at(0, 3) + at(0, 2) + at(0, 1)
                    + at(0, 0);
                /// BAR
                /// ```text
                /// #
                /// #
                /// #
                /// #
                /// #
                /// #
                /// ```
                let bar_1 = at(5, 0) + at(4, 0) + at(3, 0) + at(2, 0) + at(1, 0)
                    + at(0, 0);
                [("bar", bar_0), ("BAR", bar_1)]
            }
            /// The largest of those sums, factored: 11 operations for each cell, down from 12.
            /// Cells are named by compass from the anchor `o`.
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
                let sum1 = e5 + e4 + e3 + ee + e;
                let sum2 = s5 + s4 + s3 + ss + s;
                let max1 = sum1.max(sum2);
                max1 + o
            }
        }
    }
    use polysum::__private::{compiled, link, unroll};
    compiled(|| link([unroll::<generated::Size1>(), unroll::<generated::Size6>()]))
};
