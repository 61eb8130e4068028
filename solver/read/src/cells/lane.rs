//! The five types in which cells are stored.

use std::ops::Range;

use crate::value::Value;

/// A type in which cells are stored.
pub(crate) trait Lane: Copy {
    const KIND: Kind;
    const HOLE: Self;

    fn is_hole(self) -> bool;
    fn value(self) -> Value;
    /// The value must fit.
    fn of(value: Value) -> Self;
    fn vector(vectors: &mut Vectors) -> &mut Vec<Self>;
    fn view(cells: &[Self]) -> View<'_>;
    /// The cells, if they are of this type.
    fn within(view: View<'_>) -> Option<&[Self]>;
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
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
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each variant is named for its type")]
pub enum View<'a> {
    I16(&'a [i16]),
    I32(&'a [i32]),
    I64(&'a [i64]),
    F32(&'a [f32]),
    F64(&'a [f64]),
}

/// Evaluates `$body` with `$cells` bound to the slice inside a [`View`], whatever its type.
macro_rules! any_lane {
    ($view:expr, $cells:ident => $body:expr) => {
        match $view {
            View::I16($cells) => $body,
            View::I32($cells) => $body,
            View::I64($cells) => $body,
            View::F32($cells) => $body,
            View::F64($cells) => $body,
        }
    };
}

impl View<'_> {
    /// The number of cells, holes included.
    #[must_use]
    #[inline]
    pub fn len(self) -> usize {
        any_lane!(self, cells => cells.len())
    }

    /// Whether there are no cells.
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Some of the cells.
    #[must_use]
    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        any_lane!(self, cells => Lane::view(&cells[range]))
    }

    /// The cell at `index`, unless it is a hole and `holes` are heeded.
    #[must_use]
    #[inline]
    pub fn get(self, index: usize, holes: bool) -> Option<Value> {
        any_lane!(self, cells => (!(holes && cells[index].is_hole())).then(|| cells[index].value()))
    }

    pub(super) fn kind(self) -> Kind {
        fn kind<L: Lane>(_: &[L]) -> Kind {
            L::KIND
        }
        any_lane!(self, cells => kind(cells))
    }

    /// Appends the cells to a vector whose type holds them.
    pub(super) fn append_to<L: Lane>(self, vector: &mut Vec<L>) {
        match L::within(self) {
            Some(cells) => vector.extend_from_slice(cells),
            None => any_lane!(self, cells => vector.extend(cells.iter().map(|&cell| {
                if cell.is_hole() { L::HOLE } else { L::of(cell.value()) }
            }))),
        }
    }
}

macro_rules! lanes {
    ($($lane:ident: $kind:ident, $value:ident, $hole:ident, $is_hole:expr;)*) => {
        /// Only one of these is in use at a time. The others keep their memory for later.
        #[derive(Default)]
        pub(crate) struct Vectors {
            $(pub $lane: Vec<$lane>,)*
        }

        impl Vectors {
            pub fn view(&self, kind: Kind, start: usize) -> View<'_> {
                match kind {
                    Kind::Empty => View::I16(&[]),
                    $(Kind::$kind => View::$kind(&self.$lane[start..]),)*
                }
            }
        }

        $(impl Lane for $lane {
            const KIND: Kind = Kind::$kind;
            const HOLE: Self = Self::$hole;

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
                &mut vectors.$lane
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

lanes! {
    i16: I16, Integer, MIN, |cell| cell == i16::MIN;
    i32: I32, Integer, MIN, |cell| cell == i32::MIN;
    i64: I64, Integer, MIN, |cell| cell == i64::MIN;
    f32: F32, Decimal, NAN, f32::is_nan;
    f64: F64, Decimal, NAN, f64::is_nan;
}
