/// The five tetrominoes I, O, T, S and L, in all 19 orientations.
///
/// ```
/// assert_eq!(polysum::TETROMINOES.orientations().len(), 19);
/// ```
pub static TETROMINOES: polysum::Shapes = {
    #[allow(unused_doc_comments, nonstandard_style, clippy::all, clippy::pedantic)]
    mod generated {
        use polysum::__private::{Lanes, Reach, Unrolled};
        pub struct Size4;
        impl Unrolled for Size4 {
            const REACH: Reach = Reach {
                up: 1,
                down: 2,
                left: 1,
                right: 2,
            };
            const OPERATIONS: usize = 20;
            /// The plain sums, one for each orientation: 19 in all.
            /// The solver runs them once, to learn each orientation's cells around the anchor `o`.
            /// `at(row, column)` is the cell that many rows below it and columns to its right.
            fn sums<V: ::core::ops::Add<Output = V>>(
                at: impl Fn(i8, i8) -> V,
            ) -> impl IntoIterator<Item = (&'static str, V)> {
                /// I
                /// ```text
                /// #o##
                /// ```
                let i_0 = at(0, -1) + at(0, 0) + at(0, 1) + at(0, 2);
                /// I, turned once
                /// ```text
                /// #
                /// o
                /// #
                /// #
                /// ```
                let i_1 = at(-1, 0) + at(0, 0) + at(1, 0) + at(2, 0);
                /// O
                /// ```text
                /// o#
                /// ##
                /// ```
                let o_0 = at(0, 0) + at(0, 1) + at(1, 0) + at(1, 1);
                /// T
                /// ```text
                /// o##
                /// .#.
                /// ```
                let t_0 = at(0, 0) + at(0, 1) + at(0, 2) + at(1, 1);
                /// T, turned once
                /// ```text
                /// .#
                /// #o
                /// .#
                /// ```
                let t_1 = at(-1, 0) + at(0, -1) + at(0, 0) + at(1, 0);
                /// T, turned twice
                /// ```text
                /// .#.
                /// #o#
                /// ```
                let t_2 = at(-1, 0) + at(0, -1) + at(0, 0) + at(0, 1);
                /// T, turned three times
                /// ```text
                /// o.
                /// ##
                /// #.
                /// ```
                let t_3 = at(0, 0) + at(1, 0) + at(1, 1) + at(2, 0);
                /// S
                /// ```text
                /// .o#
                /// ##.
                /// ```
                let s_0 = at(0, 0) + at(0, 1) + at(1, -1) + at(1, 0);
                /// S, turned once
                /// ```text
                /// #.
                /// o#
                /// .#
                /// ```
                let s_1 = at(-1, 0) + at(0, 0) + at(0, 1) + at(1, 1);
                /// S, mirrored
                /// ```text
                /// #o.
                /// .##
                /// ```
                let s_2 = at(0, -1) + at(0, 0) + at(1, 0) + at(1, 1);
                /// S, mirrored, turned once
                /// ```text
                /// .#
                /// o#
                /// #.
                /// ```
                let s_3 = at(-1, 1) + at(0, 0) + at(0, 1) + at(1, 0);
                /// L
                /// ```text
                /// #o#
                /// #..
                /// ```
                let l_0 = at(0, -1) + at(0, 0) + at(0, 1) + at(1, -1);
                /// L, turned once
                /// ```text
                /// ##
                /// .o
                /// .#
                /// ```
                let l_1 = at(-1, -1) + at(-1, 0) + at(0, 0) + at(1, 0);
                /// L, turned twice
                /// ```text
                /// ..#
                /// #o#
                /// ```
                let l_2 = at(-1, 1) + at(0, -1) + at(0, 0) + at(0, 1);
                /// L, turned three times
                /// ```text
                /// #.
                /// o.
                /// ##
                /// ```
                let l_3 = at(-1, 0) + at(0, 0) + at(1, 0) + at(1, 1);
                /// L, mirrored
                /// ```text
                /// #o#
                /// ..#
                /// ```
                let l_4 = at(0, -1) + at(0, 0) + at(0, 1) + at(1, 1);
                /// L, mirrored, turned once
                /// ```text
                /// .#
                /// .o
                /// ##
                /// ```
                let l_5 = at(-1, 0) + at(0, 0) + at(1, -1) + at(1, 0);
                /// L, mirrored, turned twice
                /// ```text
                /// #..
                /// #o#
                /// ```
                let l_6 = at(-1, -1) + at(0, -1) + at(0, 0) + at(0, 1);
                /// L, mirrored, turned three times
                /// ```text
                /// ##
                /// o.
                /// #.
                /// ```
                let l_7 = at(-1, 0) + at(-1, 1) + at(0, 0) + at(1, 0);
                [
                    ("I", i_0),
                    ("I", i_1),
                    ("O", o_0),
                    ("T", t_0),
                    ("T", t_1),
                    ("T", t_2),
                    ("T", t_3),
                    ("S", s_0),
                    ("S", s_1),
                    ("S", s_2),
                    ("S", s_3),
                    ("L", l_0),
                    ("L", l_1),
                    ("L", l_2),
                    ("L", l_3),
                    ("L", l_4),
                    ("L", l_5),
                    ("L", l_6),
                    ("L", l_7),
                ]
            }
            /// The largest of those sums, factored by the rule `max(a + c, b + c) = max(a, b) + c`.
            /// `Search::best` runs this on vectors of anchors.
            /// Additions and maxima for each anchor: 20, down from 76.
            /// The equations above a line say which of the plain sums it stands for.
            /// Cells are named by their compass direction from the anchor `o`:
            /// ```text
            /// nw  n   ne  .
            /// w   o   e   ee
            /// sw  s   se  .
            /// .   ss  .   .
            /// ```
            #[inline(always)]
            fn search<V: Lanes>(at: impl Fn(i8, i8) -> V) -> V {
                let nw = at(-1, -1);
                let n = at(-1, 0);
                let ne = at(-1, 1);
                let w = at(0, -1);
                let o = at(0, 0);
                let e = at(0, 1);
                let ee = at(0, 2);
                let sw = at(1, -1);
                let s = at(1, 0);
                let se = at(1, 1);
                let ss = at(2, 0);
                /// max1 + n + o + s = max(l_5, l_7)
                /// max1 + w + o + e = max(l_0, l_2)
                /// max1 + o + e + s = max(s_0, s_3)
                let max1 = ne.max(sw);
                /// max2 + n + o + s = max(l_3, l_5, l_7)
                /// max2 + w + o + e = max(l_0, l_2, l_4)
                /// max2 + o + e + s = max(o_0, s_0, s_3)
                let max2 = max1.max(se);
                /// max3 + n + o + s = max(l_1, l_3, l_5, l_7)
                /// max3 + w + o + e = max(l_0, l_2, l_4, l_6)
                let max3 = max2.max(nw);
                /// max4 + w + o + e = max(i_0, t_2)
                /// max4 + o + e + se = max(t_0, s_1)
                let max4 = n.max(ee);
                /// max5 + w + o + e = max(i_0, t_2, l_0, l_2, l_4, l_6)
                let max5 = max3.max(max4);
                /// sum1 + o + e = max(i_0, t_2, l_0, l_2, l_4, l_6)
                let sum1 = max5 + w;
                /// sum2 + o + e = max(o_0, s_0, s_3)
                let sum2 = max2 + s;
                /// sum3 + o + e = max(t_0, s_1)
                let sum3 = max4 + se;
                /// max6 + o + e = max(i_0, o_0, t_0, t_2, s_0, s_1, s_3, l_0,
                ///   l_2, l_4, l_6)
                let max6 = sum1.max(sum2).max(sum3);
                /// sum4 + o = max(i_0, o_0, t_0, t_2, s_0, s_1, s_3, l_0,
                ///   l_2, l_4, l_6)
                let sum4 = max6 + e;
                /// max7 + n + o + s = max(i_1, t_1)
                /// max7 + o + s + se = max(t_3, s_2)
                let max7 = w.max(ss);
                /// max8 + n + o + s = max(i_1, t_1, l_1, l_3, l_5, l_7)
                let max8 = max3.max(max7);
                /// sum5 + o + s = max(i_1, t_1, l_1, l_3, l_5, l_7)
                let sum5 = max8 + n;
                /// sum6 + o + s = max(t_3, s_2)
                let sum6 = max7 + se;
                /// max9 + o + s = max(i_1, t_1, t_3, s_2, l_1, l_3, l_5, l_7)
                let max9 = sum5.max(sum6);
                /// sum7 + o = max(i_1, t_1, t_3, s_2, l_1, l_3, l_5, l_7)
                let sum7 = max9 + s;
                /// max10 + o = the largest of all 19 sums
                let max10 = sum4.max(sum7);
                max10 + o
            }
        }
    }
    use polysum::__private::{compiled, link, unroll};
    /// `unroll` compiles one size's `search` for each instruction set, `link` joins the sizes into
    /// a set, and `compiled` puts that off until the set is first used.
    #[allow(unused_doc_comments)]
    let shapes = compiled(|| link([unroll::<generated::Size4>()]));
    shapes
};
