//! A small buffer that shows the kernel one tile of a block at a time: converted to its lanes, with
//! sentinels for holes and for whatever lies beyond the edges.

use fearless_simd::{Level, dispatch};

use super::Block;
use crate::kernel::{Lane, MARGIN, STEP_ROWS, Window};
use crate::number::Value;
use crate::shapes::Group;

/// The rows of anchors in a tile. Fewer mean more calls, and more mean a longer recovery.
pub(super) const BAND_ROWS: usize = 2 * STEP_ROWS;

/// The cells converted together, which the compiler turns into whole vectors.
const RUN: usize = 32;

pub(super) struct Stage<'a, T, L> {
    group: &'a Group,
    level: Level,
    cells: &'a [T],
    width: usize,
    converter: Converter<L>,
    /// The least and greatest cell seen.
    range: [T; 2],
    /// The tile from `start`, and then the kernel's scratch space from `end`.
    buffer: Vec<L>,
    start: usize,
    end: usize,
}

impl<'a, T: Lane, L: Lane<Wide = T::Wide>> Stage<'a, T, L> {
    pub fn new(group: &'a Group, level: Level, cells: &'a [T], block: Block, factor: L) -> Self {
        let tile = (group.reach.up + BAND_ROWS + group.reach.down) * L::STRIDE;
        let buffer = vec![L::default(); L::PIECE + tile + group.kernel.scratch::<L>()];
        let start = buffer.as_ptr().align_offset(64).min(L::PIECE);
        let converter =
            Converter { factor, sentinel: L::sentinel(group.size()), holes: block.holes };
        let range = [T::HIGHEST, T::LOWEST];
        Self {
            group,
            level,
            cells,
            width: block.width,
            converter,
            range,
            buffer,
            start,
            end: start + tile,
        }
    }

    /// Stages the tile whose first anchor is `[top, left]`, and returns its rows and columns.
    pub fn load(&mut self, [top, left]: [usize; 2]) -> [usize; 2] {
        let (reach, width, converter) = (self.group.reach, self.width, self.converter);
        let rows = (self.cells.len() / width - top).min(BAND_ROWS).next_multiple_of(STEP_ROWS);
        let columns = (width - left).min(L::TILE).next_multiple_of(L::PIECE);
        let (first, last) =
            (left.saturating_sub(reach.left), width.min(left + columns + reach.right));
        let lines = self.buffer[self.start..].chunks_exact_mut(L::STRIDE);
        dispatch!(self.level, _ => {
            let mut range = self.range.map(|bound| [bound; RUN]);
            for (row, line) in (top..top + reach.up + rows + reach.down).zip(lines) {
                let line = &mut line[..MARGIN + columns + reach.right];
                let row = row.checked_sub(reach.up);
                match row.and_then(|row| self.cells.get(row * width + first..row * width + last)) {
                    Some(cells) => {
                        let (start, end) = (MARGIN + first - left, MARGIN + last - left);
                        line[..MARGIN].fill(converter.sentinel);
                        line[end..].fill(converter.sentinel);
                        converter.line(cells, &mut line[start..end], &mut range);
                    }
                    None => line.fill(converter.sentinel),
                }
            }
            let [lowest, highest] = range;
            self.range = [lowest.into_iter().fold(T::HIGHEST, least), highest.into_iter().fold(T::LOWEST, greatest)];
        });
        [rows, columns]
    }

    /// The best sum over a rectangle of the tile's anchors.
    pub fn sweep(&mut self, [top, left]: [usize; 2], [rows, columns]: [usize; 2]) -> L {
        let (tile, scratch) = self.buffer.split_at_mut(self.end);
        let cells = &tile[self.start + top * L::STRIDE + MARGIN + left - self.group.reach.left..];
        let window = Window { cells, stride: L::STRIDE, rows, columns, fence: None };
        self.group.kernel.sweep(self.level, &window, scratch).best
    }

    /// One piece of the tile, starting at an offset from an anchor.
    #[inline(always)]
    pub fn piece(&self, [top, left]: [usize; 2], [down, right]: [i8; 2]) -> &[L] {
        let row = (self.group.reach.up + top).wrapping_add_signed(down.into());
        let column = (MARGIN + left).wrapping_add_signed(right.into());
        &self.buffer[self.start + row * L::STRIDE + column..][..L::PIECE]
    }

    /// Counts in cells that the kernel saw without the stage.
    pub fn take_in(&mut self, [lowest, highest]: [T; 2]) {
        self.range = [least(self.range[0], lowest), greatest(self.range[1], highest)];
    }

    /// The least and greatest value given to the kernel, had they not been narrowed.
    pub fn range(&self) -> Option<[T::Wide; 2]> {
        let [lowest, highest] = self.range;
        let [a, b] = self.range.map(|cell| cell.widen().times(self.converter.factor.widen()));
        // The lowest i64 has no negation; it keeps its sign, and fails every test of size.
        (lowest <= highest).then_some([least(a, b), greatest(a, b)])
    }

    /// The score that a sum from the kernel stands for.
    pub fn score(&self, sum: L) -> Value {
        match (sum.value(), self.converter.factor.value()) {
            (Value::Decimal(sum), Value::Decimal(factor)) => Value::Decimal(sum / factor.abs()),
            (sum, _) => sum,
        }
    }
}

#[derive(Clone, Copy)]
struct Converter<L> {
    factor: L,
    sentinel: L,
    holes: bool,
}

impl<L: Lane> Converter<L> {
    #[inline(always)]
    fn line<T: Lane<Wide = L::Wide>>(self, from: &[T], to: &mut [L], range: &mut [[T; RUN]; 2]) {
        let (Some(last_from), Some(last_to)) =
            (from.last_chunk::<RUN>(), to.last_chunk_mut::<RUN>())
        else {
            let mut short = [from[0]; RUN];
            short[..from.len()].copy_from_slice(from);
            return to.copy_from_slice(&self.run(&short, range)[..from.len()]);
        };
        *last_to = self.run(last_from, range);
        for (from, to) in from.as_chunks().0.iter().zip(to.as_chunks_mut().0) {
            *to = self.run(from, range);
        }
    }

    #[inline(always)]
    fn run<T: Lane<Wide = L::Wide>>(self, cells: &[T; RUN], range: &mut [[T; RUN]; 2]) -> [L; RUN] {
        let mut lanes = [self.sentinel; RUN];
        for (index, &cell) in cells.iter().enumerate() {
            let hole = self.holes & cell.is_hole();
            range[0][index] = least(range[0][index], if hole { T::HIGHEST } else { cell });
            range[1][index] = greatest(range[1][index], cell);
            lanes[index] =
                if hole { self.sentinel } else { L::narrow(cell.widen()).times(self.factor) };
        }
        lanes
    }
}

/// Passes over a NaN in `new`, as does [`greatest`].
#[inline(always)]
fn least<T: Lane>(old: T, new: T) -> T {
    if new < old { new } else { old }
}

#[inline(always)]
fn greatest<T: Lane>(old: T, new: T) -> T {
    if new > old { new } else { old }
}
