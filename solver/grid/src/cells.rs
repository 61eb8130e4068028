//! A run of cells in the narrowest type that has held them so far.

mod import;
mod stored;

pub use import::Slice;
use stored::{Kind, Storage, Vectors};
pub use stored::{Stored, View};

use crate::error::{self, ErrorKind, Result};
use crate::nodata::Nodata;
use crate::value::Value;

/// Evaluates `$body` with `$stored` standing for the type of a [`Kind`].
macro_rules! with_type {
    ($kind:expr, $stored:ident => $body:expr) => {
        with_type!($kind, $stored => $body; I16 i16, I32 i32, I64 i64, F32 f32, F64 f64)
    };
    ($kind:expr, $stored:ident => $body:expr; $($name:ident $type:ty),*) => {
        match $kind {
            Kind::Empty => {}
            $(Kind::$name => {
                type $stored = $type;
                $body;
            })*
        }
    };
}

/// Cells that widen as larger values arrive. A hole is the type's lowest integer, or NaN.
#[derive(Default)]
pub struct Cells {
    kind: Kind,
    /// Where the cells start in their vector.
    start: usize,
    /// The most cells that have been put in front, for which room is kept from then on.
    room: usize,
    vectors: Vectors,
}

impl Cells {
    /// Borrows the cells.
    #[must_use]
    pub fn view(&self) -> View<'_> {
        self.vectors.view(self.kind, self.start)
    }

    /// The number of cells, holes included.
    #[must_use]
    pub fn len(&self) -> usize {
        self.view().len()
    }

    /// Whether there are no cells.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Empties the cells, and keeps their memory.
    pub fn clear(&mut self) {
        self.kind = Kind::Empty;
    }

    /// Appends `more`, in a type that holds both.
    pub fn extend(&mut self, more: View) {
        if !more.is_empty() {
            self.widen(more.kind());
            with_type!(self.kind, L => more.append_to(L::vector(&mut self.vectors)));
        }
    }

    /// The same, but memory grows to no more than `most` cells if that is enough.
    ///
    /// # Errors
    ///
    /// If the memory cannot be had.
    pub fn try_extend(&mut self, more: View, most: usize) -> Result<()> {
        let (needed, mut reserved) = (self.len() + more.len(), Ok(()));
        if !more.is_empty() {
            self.widen(more.kind());
            with_type!(self.kind, L => {
                let vector = L::vector(&mut self.vectors);
                if vector.capacity() < self.start + needed {
                    let wanted = self.start + needed.saturating_mul(2).min(most).max(needed);
                    reserved = vector.try_reserve_exact(wanted - vector.len());
                }
            });
        }
        reserved.map(|()| self.extend(more)).map_err(|_| {
            let why = format_args!(
                "there is not enough memory for the {most} cells of the rows that a shape spans"
            );
            error::new(ErrorKind::Limit, why)
        })
    }

    /// Makes holes of the cells at these positions.
    pub fn make_holes(&mut self, positions: impl Iterator<Item = usize>) {
        with_type!(self.kind, L => {
            let cells = &mut L::vector(&mut self.vectors)[self.start..];
            positions.for_each(|position| cells[position] = L::HOLE);
        });
    }

    /// Puts `front` in front, in a type that holds both.
    pub fn prepend(&mut self, front: View) {
        if !front.is_empty() {
            self.room = self.room.max(front.len());
            self.widen(front.kind());
            with_type!(self.kind, L => self.prepend_as::<L>(front));
        }
    }

    fn prepend_as<L: Stored>(&mut self, front: View) {
        let mut widened = Vec::new();
        let front = L::within(front).unwrap_or_else(|| {
            front.append_to(&mut widened);
            &widened
        });
        let place = self.start.saturating_sub(front.len())..self.start;
        self.start = place.start;
        let vector = L::vector(&mut self.vectors);
        if place.len() == front.len() {
            vector[place].copy_from_slice(front);
        } else {
            vector.splice(place, front.iter().copied());
        }
    }

    /// Hands out a vector that still holds old values, which saves zeroing it, and the index from
    /// which to overwrite it. The cells then run from there to its end.
    pub fn reuse<L: Stored>(&mut self) -> (&mut Vec<L>, usize) {
        (self.kind, self.start) = (L::KIND, self.room);
        (L::vector(&mut self.vectors), self.start)
    }

    /// Makes a hole of each cell that matches one more marker than [`Cells::import`] was given.
    pub fn mark_nodata(&mut self, marker: Value) {
        let nodata =
            if self.kind == Kind::F32 { Nodata::single(marker) } else { Nodata::new(marker) };
        with_type!(self.kind, L => for cell in &mut L::vector(&mut self.vectors)[self.start..] {
            *cell = if nodata.matches(cell.value()) { L::HOLE } else { *cell };
        });
    }

    /// Adds a cell, or a hole for `None`. The lowest `i64` is no cell.
    #[inline(always)]
    pub fn push(&mut self, cell: Option<Value>) {
        let Vectors { i16, i32, i64, f64, .. } = &mut self.vectors;
        match (self.kind, cell) {
            (Kind::F64, cell) => f64.push(cell.map_or(f64::HOLE, Value::to_f64)),
            (Kind::I16, None) => i16.push(i16::HOLE),
            (Kind::I32, None) => i32.push(i32::HOLE),
            (Kind::I64, None) => i64.push(i64::HOLE),
            (Kind::I16, Some(Value::Integer(cell @ -0x7fff..=0x7fff))) => i16.push(cell as i16),
            (Kind::I32, Some(Value::Integer(cell @ -0x7fff_ffff..=0x7fff_ffff))) => {
                i32.push(cell as i32);
            }
            (Kind::I64, Some(Value::Integer(cell))) => i64.push(cell),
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

    /// Moves the cells to a type that also holds those of `other`.
    fn widen(&mut self, other: Kind) {
        let kind = self.kind.holding(other);
        if kind != self.kind {
            with_type!(kind, L => {
                let mut wide = std::mem::take(L::vector(&mut self.vectors));
                wide.resize(self.room, L::HOLE);
                self.view().append_to(&mut wide);
                *self.reuse().0 = wide;
            });
        }
    }
}
