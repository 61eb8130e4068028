//! A run of cells in the narrowest lane type that has held them so far.

use std::ops::Range;

use crate::kernel::Lane;
use crate::number::{Value, marks_hole};

/// Evaluates `$body` with `$cells` bound to the slice inside a [`View`], whatever its type.
macro_rules! any_lane {
    ($view:expr, $cells:ident => $body:expr) => {
        match $view {
            View::I16($cells) => $body,
            View::I32($cells) => $body,
            View::I64($cells) => $body,
            View::F64($cells) => $body,
        }
    };
}

/// Cells that widen as larger values arrive. [`Lane::HOLE`] stands for a hole.
#[derive(Default)]
pub(crate) struct Cells {
    kind: Kind,
    /// Where the cells start in their vector.
    start: usize,
    /// The most cells that have been put in front.
    room: usize,
    // Only one of these is in use. The others keep their memory for the next block.
    i16: Vec<i16>,
    i32: Vec<i32>,
    i64: Vec<i64>,
    f64: Vec<f64>,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum Kind {
    /// No cells, whatever the vectors still hold.
    #[default]
    Empty,
    I16,
    I32,
    I64,
    F64,
}

impl Cells {
    /// Empties the cells, and hands out their storage to be filled with `L`.
    pub fn reset<L: Stored>(&mut self) -> &mut Vec<L> {
        (self.kind, self.start) = (L::KIND, 0);
        let lanes = L::storage(self);
        lanes.clear();
        lanes
    }

    /// Hands out storage that still holds old values, which saves zeroing it, and the index from
    /// which to overwrite it. What lies before that is room for [`Cells::carry_over`].
    pub fn reuse(&mut self) -> (&mut Vec<i16>, usize) {
        (self.kind, self.start) = (Kind::I16, self.room);
        (&mut self.i16, self.start)
    }

    pub fn clear(&mut self) {
        self.kind = Kind::Empty;
    }

    /// Holds `source`, in which the lowest integer is a cell and `nodata` is a hole. Fails with the
    /// position of a cell that no lane holds.
    pub fn copy(&mut self, source: View, nodata: Option<Value>) -> Result<(), usize> {
        self.clear();
        any_lane!(source, cells => for (index, cell) in cells.iter().enumerate() {
            match cell.value() {
                value if nodata.is_some_and(|marker| marks_hole(marker, value)) => self.push(None),
                Value::Integer(i64::MIN) => return Err(index),
                value => self.push(Some(value)),
            }
        });
        Ok(())
    }

    /// Adds a cell, or a hole for `None`. The lowest `i64` is no cell.
    #[inline(always)]
    pub fn push(&mut self, cell: Option<Value>) {
        match (self.kind, cell) {
            (Kind::F64, cell) => self.f64.push(cell.map_or(f64::HOLE, Value::to_f64)),
            (Kind::I16, None) => self.i16.push(i16::HOLE),
            (Kind::I32, None) => self.i32.push(i32::HOLE),
            (Kind::I64, None) => self.i64.push(i64::HOLE),
            (Kind::I16, Some(Value::Integer(cell @ -0x7fff..=0x7fff))) => {
                self.i16.push(cell as i16);
            }
            (Kind::I32, Some(Value::Integer(cell @ -0x7fff_ffff..=0x7fff_ffff))) => {
                self.i32.push(cell as i32);
            }
            (Kind::I64, Some(Value::Integer(cell))) => self.i64.push(cell),
            (_, cell) => self.widen_and_push(cell),
        }
    }

    #[cold]
    fn widen_and_push(&mut self, cell: Option<Value>) {
        self.widen(match (self.kind, cell) {
            (_, Some(Value::Decimal(_))) => Kind::F64,
            (Kind::Empty, _) => Kind::I16,
            (Kind::I16, _) => Kind::I32,
            _ => Kind::I64,
        });
        self.push(cell);
    }

    fn widen(&mut self, kind: Kind) {
        fn widened<L: Stored>(cells: &mut Cells, convert: impl Fn(Value) -> L) {
            let mut wide = std::mem::take(L::storage(cells));
            wide.clear();
            any_lane!(cells.view(), narrow => wide.extend(narrow.iter().map(|&cell| {
                if cell.is_hole() { L::HOLE } else { convert(cell.value()) }
            })));
            *cells.reset() = wide;
        }
        // Whatever is narrower than an i64 is exact in an f64.
        match kind {
            _ if kind <= self.kind => {}
            Kind::Empty | Kind::I16 => _ = self.reset::<i16>(),
            Kind::I32 => widened(self, |cell| cell.to_f64() as i32),
            Kind::I64 => widened(self, |cell| cell.to_f64() as i64),
            Kind::F64 => widened(self, Value::to_f64),
        }
    }

    /// Puts `earlier` in front, then leaves in it the cells from `keep_from` on.
    pub fn carry_over(&mut self, earlier: &mut Self, keep_from: usize) {
        fn exchange<L: Stored>(own: &mut Cells, earlier: &mut Cells, keep_from: usize) {
            let (start, from) = (own.start, earlier.start);
            let front = &L::storage(earlier)[from..];
            own.room = own.room.max(front.len());
            own.start = start.saturating_sub(front.len());
            let place = own.start..start;
            if place.len() == front.len() {
                L::storage(own)[place].copy_from_slice(front);
            } else {
                L::storage(own).splice(place, front.iter().copied());
            }
            let kept = own.start + keep_from;
            earlier.reset().extend_from_slice(&L::storage(own)[kept..]);
        }
        self.widen(earlier.kind);
        earlier.widen(self.kind);
        match self.kind {
            Kind::Empty => {}
            Kind::I16 => exchange::<i16>(self, earlier, keep_from),
            Kind::I32 => exchange::<i32>(self, earlier, keep_from),
            Kind::I64 => exchange::<i64>(self, earlier, keep_from),
            Kind::F64 => exchange::<f64>(self, earlier, keep_from),
        }
    }

    pub fn view(&self) -> View<'_> {
        match self.kind {
            Kind::Empty => View::I16(&[]),
            Kind::I16 => View::I16(&self.i16[self.start..]),
            Kind::I32 => View::I32(&self.i32[self.start..]),
            Kind::I64 => View::I64(&self.i64[self.start..]),
            Kind::F64 => View::F64(&self.f64[self.start..]),
        }
    }
}

/// A lane type's place in [`Cells`].
pub(crate) trait Stored: Lane {
    const KIND: Kind;
    fn storage(cells: &mut Cells) -> &mut Vec<Self>;
    fn view(cells: &[Self]) -> View<'_>;
}

macro_rules! stored {
    ($($lane:ident: $kind:ident),*) => {$(
        impl Stored for $lane {
            const KIND: Kind = Kind::$kind;

            fn storage(cells: &mut Cells) -> &mut Vec<Self> {
                &mut cells.$lane
            }

            fn view(cells: &[Self]) -> View<'_> {
                View::$kind(cells)
            }
        }
    )*};
}
stored!(i16: I16, i32: I32, i64: I64, f64: F64);

/// Borrowed cells of one lane type.
#[derive(Clone, Copy)]
pub(crate) enum View<'a> {
    I16(&'a [i16]),
    I32(&'a [i32]),
    I64(&'a [i64]),
    F64(&'a [f64]),
}

impl View<'_> {
    pub fn len(self) -> usize {
        any_lane!(self, cells => cells.len())
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        any_lane!(self, cells => Stored::view(&cells[range]))
    }

    /// The cell at `index`, unless it is a hole and `holes` are heeded.
    pub fn get(self, index: usize, holes: bool) -> Option<Value> {
        any_lane!(self, cells => (!(holes && cells[index].is_hole())).then(|| cells[index].value()))
    }
}
