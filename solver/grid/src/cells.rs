//! A run of cells in the narrowest type that has held them so far.

mod import;
mod stored;

use std::collections::TryReserveError;

pub use import::Slice;
use stored::{Kind, Vectors};
pub use stored::{Stored, View};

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

// It comes after the macro that it uses.
pub(crate) mod pages;

/// Cells that widen as larger values arrive. A hole is the type's lowest integer, or NaN.
#[derive(Default)]
pub struct Cells {
    kind: Kind,
    /// Where the cells start in their vector.
    start: usize,
    /// The space kept before the first cell, so that [`Cells::prepend`] seldom has to move the rest.
    room: usize,
    vectors: Vectors,
}

impl Cells {
    /// Borrows the cells.
    pub fn view(&self) -> View<'_> {
        self.vectors.view(self.kind, self.start)
    }

    /// The number of cells, holes included.
    pub fn len(&self) -> usize {
        self.view().len()
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Empties the cells, and keeps their memory.
    pub fn clear(&mut self) {
        self.kind = Kind::Empty;
    }

    /// Appends `more`, and widens the type if it has to.
    pub fn extend(&mut self, more: View) {
        if !more.is_empty() {
            self.widen(more.kind());
            with_type!(self.kind, L => more.append_to(L::vector(&mut self.vectors)));
        }
    }

    /// Does what [`Cells::extend`] does. If that needs more memory, it makes room for up to
    /// `capacity` cells.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn try_extend(&mut self, more: View, capacity: usize) -> Result<(), TryReserveError> {
        let (kind, needed) = (self.kind.holding(more.kind()), self.len() + more.len());
        let (narrow, spare) = (self.kind, self.start.max(self.room));
        if !more.is_empty() {
            with_type!(kind, L => {
                let vector = L::vector(&mut self.vectors);
                if vector.capacity() < spare + needed {
                    let wanted = spare + needed.saturating_mul(2).min(capacity).max(needed);
                    vector.try_reserve_exact(wanted - vector.len())?;
                }
            });
            self.extend(more);
            if narrow != kind {
                with_type!(narrow, L => *L::vector(&mut self.vectors) = Vec::new());
            }
        }
        Ok(())
    }

    /// Replaces the cells with the columns of some rows of `width`, one column after another.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn transpose(&mut self, rows: View, width: usize) -> Result<(), TryReserveError> {
        self.room = 0;
        crate::with_cells!(rows, rows => transpose(rows, width, self.reuse().0))
    }

    /// Stores the cells as `f64`, even if all of them are integers.
    pub fn make_decimal(&mut self) {
        if self.kind < Kind::F32 {
            self.widen(Kind::F64);
        }
    }

    /// Replaces each cell with `cell * scale + offset`, as an `f64`.
    pub fn rescale(&mut self, scale: f64, offset: f64) {
        self.widen(Kind::F64);
        self.vectors.f64[self.start..].iter_mut().for_each(|cell| *cell = *cell * scale + offset);
    }

    /// Makes holes of the cells at these positions.
    pub fn make_holes(&mut self, positions: impl Iterator<Item = usize>) {
        with_type!(self.kind, L => {
            let cells = &mut L::vector(&mut self.vectors)[self.start..];
            positions.for_each(|position| cells[position] = L::HOLE);
        });
    }

    /// Inserts `front` before the first cell, and widens the type if it has to.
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

    /// Switches to type `L`, and returns its vector and the index of the first cell in it. The vector
    /// still holds old values, which saves zeroing it. The caller overwrites them, and leaves the
    /// vector ending at the last cell.
    pub fn reuse<L: Stored>(&mut self) -> (&mut Vec<L>, usize) {
        (self.kind, self.start) = (L::KIND, self.room);
        (L::vector(&mut self.vectors), self.start)
    }

    /// Makes a hole of each cell that matches `marker`.
    pub fn mark_nodata(&mut self, marker: Value) {
        let nodata =
            if self.kind == Kind::F32 { Nodata::single(marker) } else { Nodata::new(marker) };
        with_type!(self.kind, L => for cell in &mut L::vector(&mut self.vectors)[self.start..] {
            *cell = if nodata.matches(cell.value()) { L::HOLE } else { *cell };
        });
    }

    /// Adds a cell, or a hole for `None`. The caller refuses `i64::MIN`, which stands for a hole.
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

fn transpose<L: Stored>(rows: &[L], width: usize, out: &mut Vec<L>) -> Result<(), TryReserveError> {
    // A band of rows is transposed at a time, so that the cache lines being read stay in the cache.
    const BAND: usize = 32;
    out.try_reserve_exact(rows.len().saturating_sub(out.len()))?;
    out.resize(rows.len(), L::HOLE);
    let height = rows.len() / width;
    for (top, band) in (0..).step_by(BAND).zip(rows.chunks(BAND * width)) {
        for (column, out) in out.chunks_exact_mut(height).enumerate() {
            for (cell, row) in out[top..].iter_mut().zip(band.chunks_exact(width)) {
                *cell = row[column];
            }
        }
    }
    Ok(())
}
