static MORE: polysum::Shapes = {
    polysum::__private::compiled(|| polysum::__private::union(
        &[
            &polysum::TETROMINOES,
            &{
                #[allow(
                    unused_doc_comments,
                    nonstandard_style,
                    clippy::all,
                    clippy::pedantic
                )]
                mod generated {
                    use polysum::__private::{Lanes, Reach, Unrolled};
                    pub struct Size5;
                    impl Unrolled for Size5 {
                        const REACH: Reach = Reach {
                            up: 1,
                            down: 1,
                            left: 1,
                            right: 1,
                        };
                        const OPERATIONS: usize = 5;
                        /// The plain sums, one for each orientation: 1 in all.
                        /// The solver runs them once, to learn each orientation's cells around the anchor `o`.
                        /// `at(row, column)` is the cell that many rows below it and columns to its right.
                        fn sums<V: ::core::ops::Add<Output = V>>(
                            at: impl Fn(i8, i8) -> V,
                        ) -> impl IntoIterator<Item = (&'static str, V)> {
                            /// Plus
                            /// ```text
                            /// .#.
                            /// #o#
                            /// .#.
                            /// ```
                            let plus_0 = at(-1, 0) + at(0, -1) + at(0, 0) + at(0, 1)
                                + at(1, 0);
                            [("Plus", plus_0)]
                        }
                        /// The largest of those sums, factored by the rule `max(a + c, b + c) = max(a, b) + c`.
                        /// `Search::best` runs this on vectors of anchors.
                        /// Additions and maxima for each anchor: 5.
                        /// The equations above a line say which of the plain sums it stands for.
                        /// Cells are named by their compass direction from the anchor `o`:
                        /// ```text
                        /// .  n  .
                        /// w  o  e
                        /// .  s  .
                        /// ```
                        #[inline(always)]
                        fn search<V: Lanes>(at: impl Fn(i8, i8) -> V) -> V {
                            let n = at(-1, 0);
                            let w = at(0, -1);
                            let o = at(0, 0);
                            let e = at(0, 1);
                            let s = at(1, 0);
                            n + w + o + e + s
                        }
                    }
                }
                use polysum::__private::{compiled, link, unroll};
                /// `unroll` compiles one size's `search` for each instruction set, `link` joins the sizes into
                /// a set, and `compiled` puts that off until the set is first used.
                #[allow(unused_doc_comments)]
                let shapes = compiled(|| link([unroll::<generated::Size5>()]));
                shapes
            },
        ],
    ))
};
