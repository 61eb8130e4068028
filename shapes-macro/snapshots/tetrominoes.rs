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
            /// `at(row, column)` is the cell at that offset from the anchor.
            fn sums<V: ::core::ops::Add<Output = V>>(
                at: impl Fn(i8, i8) -> V,
            ) -> impl IntoIterator<Item = (&'static str, V)> {
                /// I
                /// ```text
                /// ####
                /// ```
                let i_0 = at(0, 2) + at(0, -1) + at(0, 1) + at(0, 0);
                /// I, turned once
                /// ```text
                /// #
                /// #
                /// #
                /// #
                /// ```
                let i_1 = at(2, 0) + at(-1, 0) + at(1, 0) + at(0, 0);
                /// O
                /// ```text
                /// ##
                /// ##
                /// ```
                let o_0 = at(1, 1) + at(1, 0) + at(0, 1) + at(0, 0);
                /// T
                /// ```text
                /// ###
                /// .#.
                /// ```
                let t_0 = at(0, 2) + at(1, 1) + at(0, 1) + at(0, 0);
                /// T, turned once
                /// ```text
                /// .#
                /// ##
                /// .#
                /// ```
                let t_1 = at(0, -1) + at(-1, 0) + at(1, 0) + at(0, 0);
                /// T, turned twice
                /// ```text
                /// .#.
                /// ###
                /// ```
                let t_2 = at(-1, 0) + at(0, -1) + at(0, 1) + at(0, 0);
                /// T, turned three times
                /// ```text
                /// #.
                /// ##
                /// #.
                /// ```
                let t_3 = at(2, 0) + at(1, 1) + at(1, 0) + at(0, 0);
                /// S
                /// ```text
                /// .##
                /// ##.
                /// ```
                let s_0 = at(1, -1) + at(1, 0) + at(0, 1) + at(0, 0);
                /// S, turned once
                /// ```text
                /// #.
                /// ##
                /// .#
                /// ```
                let s_1 = at(-1, 0) + at(1, 1) + at(0, 1) + at(0, 0);
                /// S, mirrored
                /// ```text
                /// ##.
                /// .##
                /// ```
                let s_2 = at(0, -1) + at(1, 1) + at(1, 0) + at(0, 0);
                /// S, mirrored, turned once
                /// ```text
                /// .#
                /// ##
                /// #.
                /// ```
                let s_3 = at(-1, 1) + at(1, 0) + at(0, 1) + at(0, 0);
                /// L
                /// ```text
                /// ###
                /// #..
                /// ```
                let l_0 = at(1, -1) + at(0, -1) + at(0, 1) + at(0, 0);
                /// L, turned once
                /// ```text
                /// ##
                /// .#
                /// .#
                /// ```
                let l_1 = at(-1, -1) + at(-1, 0) + at(1, 0) + at(0, 0);
                /// L, turned twice
                /// ```text
                /// ..#
                /// ###
                /// ```
                let l_2 = at(-1, 1) + at(0, -1) + at(0, 1) + at(0, 0);
                /// L, turned three times
                /// ```text
                /// #.
                /// #.
                /// ##
                /// ```
                let l_3 = at(1, 1) + at(-1, 0) + at(1, 0) + at(0, 0);
                /// L, mirrored
                /// ```text
                /// ###
                /// ..#
                /// ```
                let l_4 = at(1, 1) + at(0, -1) + at(0, 1) + at(0, 0);
                /// L, mirrored, turned once
                /// ```text
                /// .#
                /// .#
                /// ##
                /// ```
                let l_5 = at(1, -1) + at(-1, 0) + at(1, 0) + at(0, 0);
                /// L, mirrored, turned twice
                /// ```text
                /// #..
                /// ###
                /// ```
                let l_6 = at(-1, -1) + at(0, -1) + at(0, 1) + at(0, 0);
                /// L, mirrored, turned three times
                /// ```text
                /// ##
                /// #.
                /// #.
                /// ```
                let l_7 = at(-1, 1) + at(-1, 0) + at(1, 0) + at(0, 0);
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
            /// The largest of those sums, factored: 20 operations for each cell, down from 76.
            /// Cells are named by compass from the anchor `o`.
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
                let max1 = ne.max(sw);
                let max2 = max1.max(se);
                let max3 = max2.max(nw);
                let max4 = n.max(ee);
                let max5 = max3.max(max4);
                let sum1 = max5 + w;
                let sum2 = max2 + s;
                let sum3 = max4 + se;
                let max6 = sum1.max(sum2).max(sum3);
                let sum4 = max6 + e;
                let max7 = w.max(ss);
                let max8 = max3.max(max7);
                let sum5 = max8 + n;
                let sum6 = max7 + se;
                let max9 = sum5.max(sum6);
                let sum7 = max9 + s;
                let max10 = sum4.max(sum7);
                max10 + o
            }
        }
    }
    use polysum::__private::{compiled, link, unroll};
    compiled(|| link([unroll::<generated::Size4>()]))
};
