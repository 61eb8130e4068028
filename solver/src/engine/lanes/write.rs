//! Writes a rectangle of cells as lanes.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use polysum_grid::{Rect, Stored, Value, with_cells};
use prefetch_index::prefetch_index;

use super::lane::{Lane, Narrow, ONES, Typed};
use super::scale::{Arithmetic, LOWEST_DOUBLE_FLOOR, Scale, units};
use crate::engine::block::Block;
use crate::engine::cell_type::{CellType, Rule, greater};
use crate::engine::goal::Goal;
use crate::engine::score::{negated_if, power_of_two};

/// The most cells that are converted at once.
const RUN: usize = 32;

impl Scale {
    /// Writes a part of the block as rows of lanes, `stride` apart. With `i16` or `i32` lanes it may
    /// also overwrite what follows each row, up to the next multiple of [`RUN`].
    #[inline]
    pub fn write<L: Lane>(
        &self,
        block: &Block,
        goal: Goal,
        part: Rect,
        lanes: &mut [L],
        stride: usize,
    ) {
        // Dividing by such a unit loses no digit, and an `f64` holds every lane.
        let fits_doubles =
            (-1023..=0).contains(&self.exponent) && self.floor >= LOWEST_DOUBLE_FLOOR;
        let writer = Writer { scale: self, block, goal, part, stride };
        with_cells!(block.cells, cells => match (L::typed(lanes), self.arithmetic) {
            (Typed::Narrow(lanes), Arithmetic::Integer(_) | Arithmetic::Float(_)) => writer.in_vectors(cells, lanes),
            (Typed::Wide(lanes), Arithmetic::Integer(_)) => writer.in_wide_lanes(cells, lanes),
            (Typed::Wide(lanes), _) if fits_doubles => writer.in_wide_lanes(cells, lanes),
            _ => writer.one_by_one(cells, lanes),
        });
    }
}

struct Writer<'a> {
    scale: &'a Scale,
    block: &'a Block<'a>,
    goal: Goal,
    part: Rect,
    stride: usize,
}

impl Writer<'_> {
    fn one_by_one<L: Lane>(&self, cells: &[impl Stored], lanes: &mut [L]) {
        let (Scale { exponent, floor, arithmetic, .. }, block) = (*self.scale, self.block);
        let ([rows, columns], [top, left]) = (self.part.size(), self.part.start);
        let best = match arithmetic {
            Arithmetic::Integer(best) => best.into(),
            Arithmetic::Fixed(best) => best,
            Arithmetic::Float(_) => unreachable!("it is chosen only for narrow lanes"),
        };
        let shortfall = |cell: Value| match negated_if(self.goal.minimum, cell) {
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

    /// The loops are plain enough for the compiler to vectorise.
    fn in_wide_lanes<T: Stored>(&self, cells: &[T], lanes: &mut [i64]) {
        let (Scale { range, exponent, floor, .. }, minimum) = (*self.scale, self.goal.minimum);
        let (best, floor, flip) =
            (negated_if(minimum, range.best), floor as i64, -i64::from(minimum));
        let factor = power_of_two(-exponent);
        let factor = if minimum { -factor } else { factor };
        let (block, best_integer, best_units) =
            (self.block, i64::of(best), (best.to_f64() * factor).ceil());
        dispatch!(self.goal.level, _ => for (row, lanes) in self.part.rows().zip(lanes.chunks_mut(self.stride)) {
            for (lane, &cell) in lanes.iter_mut().zip(&cells[row * block.width..][self.part.columns()]) {
                *lane = match cell.value() {
                    Value::Integer(_) if block.holes & cell.is_hole() => floor,
                    Value::Integer(cell) => {
                        let shortfall = (best_integer ^ flip).wrapping_sub(cell ^ flip) as u64;
                        -((shortfall >> exponent).min(floor.unsigned_abs()) as i64)
                    }
                    Value::Decimal(cell) => {
                        // NaN lands on the floor.
                        let lane = greater(floor as f64, (cell * factor).ceil() - best_units);
                        (lane + ONES).to_bits().wrapping_sub(ONES.to_bits()) as i64
                    }
                };
            }
        });
    }

    fn in_vectors<T: CellType>(&self, cells: &[T], lanes: Narrow) {
        let (Scale { range, exponent, floor, .. }, minimum) = (*self.scale, self.goal.minimum);
        let (block, stride) = (self.block, self.stride);
        let best = T::of(negated_if(minimum, range.best));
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
        dispatch!(self.goal.level, simd => {
            let (rule, width, mut lanes) = (rule, width(simd), lanes);
            let length = columns.next_multiple_of(width);
            for row in 0..rows {
                let (mut start, mut place) = ((top + row) * block.width + left, row * stride);
                let end = start + length;
                while start < end {
                    let whole = (end.min(cells.len()) - start) / width * width;
                    let runs = match whole {
                        0 => &tail[start - tail_start..][..width],
                        _ => &cells[start..start + whole],
                    };
                    let ahead = cells.get(start + 4 * block.width..).unwrap_or(runs);
                    store(simd, [runs, ahead], rule, &mut lanes, place);
                    (start, place) = (start + runs.len(), place + runs.len());
                }
            }
        });
    }
}

#[inline(always)]
fn width<S: Simd>(_: S) -> usize {
    S::i16s::LEN
}

/// Converts `cells`, which fill whole vectors. Those `ahead` will be needed soon.
#[inline(always)]
fn store<S: Simd, T: CellType>(
    simd: S,
    [cells, ahead]: [&[T]; 2],
    rule: Rule<T>,
    lanes: &mut Narrow,
    start: usize,
) {
    let (width, place) = (width(simd), start..start + cells.len());
    // The rows have left the cache since they were bounded, and are too short for the processor to
    // fetch them ahead by itself.
    let runs = cells.chunks_exact(width).enumerate().map(|(index, run)| {
        (0..width)
            .step_by(64 / size_of::<T>())
            .for_each(|cell| prefetch_index(ahead, index * width + cell));
        run
    });
    match lanes {
        Narrow::I16(lanes) => {
            for (run, lanes) in runs.zip(lanes[place].chunks_exact_mut(width)) {
                T::to_i16(simd, run, rule).store_slice(lanes);
            }
        }
        Narrow::I32(lanes) => {
            for (run, lanes) in runs.zip(lanes[place].chunks_exact_mut(width)) {
                let (first, second) = lanes.split_at_mut(width / 2);
                let [low, high] = T::to_i32(simd, run, rule);
                low.store_slice(first);
                high.store_slice(second);
            }
        }
    }
}
