//! The five types in which cells are stored.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::value::Value;

/// A type in which cells are stored.
pub trait Stored: Copy {
    /// The cell that stands for a hole: the type's lowest integer, or NaN.
    const HOLE: Self;
    /// The type as a value.
    const KIND: Kind;

    /// Whether the cell stands for a hole.
    fn is_hole(self) -> bool;
    /// The cell's value, as if it were no hole.
    fn value(self) -> Value;
    /// The cell as a decimal, or NaN for a hole.
    #[inline]
    fn or_nan(self) -> f64 {
        if self.is_hole() { f64::NAN } else { self.value().to_f64() }
    }
    /// The cell for a value that fits the type.
    fn of(value: Value) -> Self;
    /// The type's own vector in [`Cells`](super::Cells).
    fn vector(vectors: &mut Vectors) -> &mut Vec<Self>;
    /// The cells as a [`View`].
    fn view(cells: &[Self]) -> View<'_>;
    /// The cells, if they are of this type.
    fn within(view: View<'_>) -> Option<&[Self]>;
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// No cells, whatever the vectors still hold.
    #[default]
    Empty,
    I16,
    I32,
    I64,
    F32,
    F64,
}

impl Kind {
    /// A type that holds the cells of both.
    pub fn holding(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (Self::I16 | Self::I32 | Self::I64, Self::F32) => Self::F64,
            (_, wider) => wider,
        }
    }
}

/// Borrowed cells of one type. A hole is the type's lowest integer, or NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant is named for its type")]
pub enum View<'a> {
    I16(&'a [i16]),
    I32(&'a [i32]),
    I64(&'a [i64]),
    F32(&'a [f32]),
    F64(&'a [f64]),
}

/// Evaluates `$body` with `$cells` bound to the slice inside a [`View`], whatever its type.
#[macro_export]
macro_rules! with_cells {
    ($view:expr, $cells:ident => $body:expr) => {
        match $view {
            $crate::View::I16($cells) => $body,
            $crate::View::I32($cells) => $body,
            $crate::View::I64($cells) => $body,
            $crate::View::F32($cells) => $body,
            $crate::View::F64($cells) => $body,
        }
    };
}

impl View<'_> {
    /// The number of cells, holes included.
    #[inline]
    pub fn len(self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    /// Whether there are no cells.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Whether the type is `f32` or `f64`.
    pub fn is_decimal(self) -> bool {
        self.kind() >= Kind::F32
    }

    /// Some of the cells.
    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        with_cells!(self, cells => Stored::view(&cells[range]))
    }

    /// The cell at `index`, or `None` if the cells may have `holes` and it is one.
    #[inline]
    pub fn get(self, index: usize, holes: bool) -> Option<Value> {
        with_cells!(self, cells => (!(holes && cells[index].is_hole())).then(|| cells[index].value()))
    }

    /// The least and the greatest number, unless all cells are holes.
    pub fn extremes(self) -> Option<[f64; 2]> {
        with_cells!(self, cells => {
            Some(dispatch!(Level::new(), _ => extremes(cells))?.map(|cell| cell.value().to_f64()))
        })
    }

    pub(super) fn kind(self) -> Kind {
        fn kind<L: Stored>(_: &[L]) -> Kind {
            L::KIND
        }
        with_cells!(self, cells => kind(cells))
    }

    /// Appends the cells to a vector whose type holds them.
    pub(super) fn append_to<L: Stored>(self, vector: &mut Vec<L>) {
        match L::within(self) {
            Some(cells) => vector.extend_from_slice(cells),
            None => with_cells!(self, cells => vector.extend(cells.iter().map(|&cell| {
                if cell.is_hole() { L::HOLE } else { L::of(cell.value()) }
            }))),
        }
    }
}

/// Many running pairs, without a branch, let the compiler use vectors.
#[inline(always)]
fn extremes<L: Stored + PartialOrd>(cells: &[L]) -> Option<[L; 2]> {
    let first = *cells.iter().find(|cell| !cell.is_hole())?;
    let widen = |[low, high]: [L; 2], cell: L| {
        let cell = std::hint::select_unpredictable(cell.is_hole(), first, cell);
        [if cell < low { cell } else { low }, if cell > high { cell } else { high }]
    };
    let (groups, rest) = cells.as_chunks::<32>();
    let (mut lows, mut highs) = ([first; 32], [first; 32]);
    for group in groups {
        for lane in 0..32 {
            [lows[lane], highs[lane]] = widen([lows[lane], highs[lane]], group[lane]);
        }
    }
    Some(lows.iter().chain(&highs).chain(rest).copied().fold([first; 2], widen))
}

macro_rules! stored {
    ($($stored:ident: $kind:ident, $value:ident, $hole:ident, $is_hole:expr;)*) => {
        /// Only one of these is in use at a time. The others keep their memory for later.
        #[derive(Default)]
        pub struct Vectors {
            $(pub $stored: Vec<$stored>,)*
        }

        impl Vectors {
            pub fn view(&self, kind: Kind, start: usize) -> View<'_> {
                match kind {
                    Kind::Empty => View::I16(&[]),
                    $(Kind::$kind => View::$kind(&self.$stored[start..]),)*
                }
            }
        }

        $(impl Stored for $stored {
            const HOLE: Self = Self::$hole;
            const KIND: Kind = Kind::$kind;

            #[inline(always)]
            fn is_hole(self) -> bool {
                $is_hole(self)
            }

            #[inline(always)]
            fn value(self) -> Value {
                Value::$value(self.into())
            }

            #[inline(always)]
            fn of(value: Value) -> Self {
                match value {
                    Value::Integer(integer) => integer as Self,
                    Value::Decimal(decimal) => decimal as Self,
                }
            }

            fn vector(vectors: &mut Vectors) -> &mut Vec<Self> {
                &mut vectors.$stored
            }

            #[inline]
            fn view(cells: &[Self]) -> View<'_> {
                View::$kind(cells)
            }

            fn within(view: View<'_>) -> Option<&[Self]> {
                if let View::$kind(cells) = view { Some(cells) } else { None }
            }
        })*
    };
}

stored! {
    i16: I16, Integer, MIN, |cell| cell == i16::MIN;
    i32: I32, Integer, MIN, |cell| cell == i32::MIN;
    i64: I64, Integer, MIN, |cell| cell == i64::MIN;
    f32: F32, Decimal, NAN, f32::is_nan;
    f64: F64, Decimal, NAN, f64::is_nan;
}
