//! Writes a rectangle of cells as lanes.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use polysum_grid::{Rect, Stored, Value, with_cells};

use super::convert::{Convert, Rule};
use super::{Arithmetic, Scale, units};
use crate::engine::scan::Scan;
use crate::score::{negated_if, power_of_two};

/// The most cells that are converted at once.
const RUN: usize = 32;

impl Scale {
    /// Writes a part of the block as rows of lanes, `stride` apart. With `i16` or `i32` lanes it may
    /// also overwrite what follows each row, up to the next multiple of [`RUN`].
    #[inline]
    pub fn write<L: Staged>(&self, scan: &Scan, part: Rect, lanes: &mut [L], stride: usize) {
        let writer = Writer { scale: self, scan, part, stride };
        match (L::narrow(lanes), self.arithmetic) {
            (Some(lanes), Arithmetic::Integer(_) | Arithmetic::Float(_)) => {
                with_cells!(scan.block.cells, cells => writer.in_vectors(cells, lanes));
            }
            _ => with_cells!(scan.block.cells, cells => writer.one_by_one(cells, lanes)),
        }
    }
}

struct Writer<'a> {
    scale: &'a Scale,
    scan: &'a Scan<'a>,
    part: Rect,
    stride: usize,
}

impl Writer<'_> {
    fn one_by_one<L: Staged>(&self, cells: &[impl Stored], lanes: &mut [L]) {
        let (Scale { exponent, floor, arithmetic, .. }, block) = (*self.scale, self.scan.block);
        let ([rows, columns], [top, left]) = (self.part.size(), self.part.start);
        let best = match arithmetic {
            Arithmetic::Integer(best) => best.into(),
            Arithmetic::Fixed(best) => best,
            Arithmetic::Float(_) => unreachable!("it is chosen only for narrow lanes"),
        };
        let shortfall = |cell: Value| match negated_if(self.scan.goal.minimum, cell) {
            Value::Integer(cell) => (best - i128::from(cell)) >> exponent,
            Value::Decimal(cell) => best - units(cell, exponent),
        };
        for row in 0..rows {
            let cells = &cells[(top + row) * block.width + left..][..columns];
            for (lane, &cell) in lanes[row * self.stride..].iter_mut().zip(cells) {
                let is_hole = block.holes && cell.is_hole();
                *lane = L::new(if is_hole { floor } else { floor.max(-shortfall(cell.value())) });
            }
        }
    }

    fn in_vectors<T: Convert>(&self, cells: &[T], lanes: Narrow) {
        let (Scale { range, exponent, floor, .. }, minimum) = (*self.scale, self.scan.goal.minimum);
        let (block, stride) = (self.scan.block, self.stride);
        let best = T::of(negated_if(minimum, range[1]));
        // Three operations round, any of them downwards. A slightly smaller factor makes up for that.
        let factor = power_of_two(-exponent) * (1.0 - 2.0 * f64::from(f32::EPSILON));
        let factor = if minimum { -factor } else { factor };
        let (floor, shift) = (floor as i32, exponent as u32);
        let rule = Rule { best, minimum, holes: block.holes, floor, shift, factor };
        let ([rows, columns], [top, left]) = (self.part.size(), self.part.start);
        // The last run may go past the block's end, so it is read from a padded copy.
        let (mut tail, tail_start) = ([best; 2 * RUN], cells.len().saturating_sub(RUN));
        if (top + rows - 1) * block.width + left + columns > tail_start {
            tail[..cells.len() - tail_start].copy_from_slice(&cells[tail_start..]);
        }
        dispatch!(self.scan.goal.level, simd => {
            let (rule, width, mut lanes) = (rule, width(simd), lanes);
            for row in 0..rows {
                let (start, mut column) = ((top + row) * block.width + left, 0);
                while column < columns {
                    let run = match cells.get(start + column..start + column + width) {
                        Some(run) => run,
                        None => &tail[start + column - tail_start..][..width],
                    };
                    store(simd, run, rule, &mut lanes, row * stride + column);
                    column += width;
                }
            }
        });
    }
}

#[inline(always)]
fn width<S: Simd>(_: S) -> usize {
    S::i16s::LEN
}

#[inline(always)]
fn store<S: Simd, T: Convert>(simd: S, run: &[T], rule: Rule<T>, lanes: &mut Narrow, start: usize) {
    match lanes {
        Narrow::I16(lanes) => {
            T::to_i16(simd, run, rule).store_slice(&mut lanes[start..][..width(simd)]);
        }
        Narrow::I32(lanes) => {
            let (first, second) = lanes[start..][..width(simd)].split_at_mut(S::i32s::LEN);
            let [low, high] = T::to_i32(simd, run, rule);
            low.store_slice(first);
            high.store_slice(second);
        }
    }
}

/// The lanes that vectors can write.
pub(in crate::engine) enum Narrow<'a> {
    I16(&'a mut [i16]),
    I32(&'a mut [i32]),
}

/// A type of lane that cells can be written as.
pub(in crate::engine) trait Staged: Copy {
    /// The value must fit the type.
    fn new(value: i128) -> Self;
    fn narrow(lanes: &mut [Self]) -> Option<Narrow<'_>>;
}

macro_rules! staged {
    ($($type:ty => $narrow:expr),*) => {$(
        impl Staged for $type {
            fn new(value: i128) -> Self {
                value as Self
            }

            fn narrow(lanes: &mut [Self]) -> Option<Narrow<'_>> {
                $narrow(lanes)
            }
        }
    )*};
}
staged!(i16 => |lanes| Some(Narrow::I16(lanes)), i32 => |lanes| Some(Narrow::I32(lanes)));
staged!(i64 => |_| None, i128 => |_| None);
