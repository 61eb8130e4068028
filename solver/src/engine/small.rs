//! Searches one tile for small shapes: stages its lanes, runs the kernel, and looks into the
//! anchors whose sums could lead.

use std::ops::Range;

use fearless_simd::dispatch;

use super::scale::{Scale, Written};
use super::scan::Scan;
use super::tile::Tile;
use crate::kernel::unrolled::{Sweep, Sweeps};
use crate::kernel::{Lane, PADDING, STEP_ROWS, STRIDE, TILE_COLUMNS, Window};
use crate::set::Small;

/// About as many exact sums as cost the same as searching the tile again in wide lanes.
const MOST_NOMINEES: usize = 24;

pub(super) fn search(scan: &mut Scan, group: &Small, tile: &Tile, stage: &mut Stage<i16>) {
    if !search_in(scan, group, tile, stage, MOST_NOMINEES) {
        search_in(scan, group, tile, &mut Stage::<i64>::default(), usize::MAX);
    }
}

/// Returns false if rounding left more than `most_nominees` to be summed exactly.
fn search_in<L: Lane + Written>(
    scan: &mut Scan,
    group: &Small,
    tile: &Tile,
    stage: &mut Stage<L>,
    most_nominees: usize,
) -> bool
where
    Sweeps: AsRef<Sweep<L>>,
{
    // No sum may wrap, even if all of its lanes are on the floor.
    let most_terms = match group.guide {
        _ if !group.kernel.saturates::<L>() => group.size,
        Some(guide) => guide.size,
        None => 1,
    };
    let floor = i128::from(L::MIN.into() / most_terms as i64);
    let scale = Scale::new(scan, tile.range, group.size, group.size, floor);
    let threshold = scale.threshold(scan);

    let [rows, columns] = tile.anchors.size();
    let rows = rows.next_multiple_of(STEP_ROWS);
    let height = group.reach.up + rows + group.reach.down;
    let [lanes, sums, scratch] =
        stage.split([height * STRIDE, rows * TILE_COLUMNS, group.kernel.scratch()]);
    load(scan, group, tile, &scale, L::new(floor), lanes);
    let window =
        Window { lanes, origin: group.reach.up * STRIDE + PADDING, stride: STRIDE, rows, columns };
    let least = L::new(threshold);
    let best = match group.guide {
        Some(guide) => guided_sweep(scan, [guide, group], &window, least, sums, scratch),
        None => group.kernel.sweep(scan.goal.level, &window, sums, scratch),
    };
    if best < least {
        return true;
    }

    let budget = if scale.is_exact() { usize::MAX } else { most_nominees };
    let mut swept = Swept { group, tile, scale, lanes, sums, best, budget };
    // The best sums go first, since they leave the fewest others a chance.
    swept.nominate(scan, best)
        && (scale.is_exact() || {
            let least = L::new(scale.threshold(scan));
            least >= best || swept.nominate(scan, least)
        })
}

/// Stages a tile's lanes, with the floor wherever the kernel reads beyond the block.
fn load<L: Lane + Written>(
    scan: &Scan,
    group: &Small,
    tile: &Tile,
    scale: &Scale,
    floor: L,
    lanes: &mut [L],
) {
    let reached = tile.anchors.grown(group.reach, scan.block);
    let ([top, left], [rows, columns]) = (tile.anchors.start, reached.size());
    let (first_line, start) =
        (group.reach.up + reached.start[0] - top, PADDING + reached.start[1] - left);
    scale.write(scan, reached, &mut lanes[first_line * STRIDE + start..], STRIDE);

    let read = tile.anchors.size()[1].next_multiple_of(group.kernel.step_columns::<L>());
    let end = PADDING + read + group.reach.right;
    dispatch!(scan.goal.level, _ => {
        for (index, line) in lanes.as_chunks_mut::<STRIDE>().0.iter_mut().enumerate() {
            let is_inside = index.wrapping_sub(first_line) < rows;
            if !is_inside || left == 0 {
                line[..PADDING].fill(floor);
            }
            // Fills of one length take a vector or two each.
            let mut column = if is_inside { start + columns } else { PADDING };
            while column < end {
                line[column..column + PADDING / 2].fill(floor);
                column += PADDING / 2;
            }
        }
    });
}

/// Runs the guide's kernel, and the group's own only where the guide reaches `least`. No lane is
/// positive, so a shape's sum is at most that of a smaller shape within it.
fn guided_sweep<L: Lane>(
    scan: &Scan,
    [guide, group]: [&Small; 2],
    window: &Window<L>,
    least: L,
    sums: &mut [L],
    scratch: &mut [L],
) -> L
where
    Sweeps: AsRef<Sweep<L>>,
{
    let (level, step, mut best) = (scan.goal.level, group.kernel.step_columns::<L>(), L::MIN);
    if guide.kernel.sweep(level, window, sums, &mut []) < least {
        return best;
    }
    for top in (0..window.rows).step_by(STEP_ROWS) {
        for left in (0..window.columns).step_by(step) {
            let (sums, columns) =
                (&mut sums[top * TILE_COLUMNS + left..], step.min(window.columns - left));
            if (0..STEP_ROWS).any(|row| reaches(&sums[row * TILE_COLUMNS..][..columns], least)) {
                let origin = window.origin + top * STRIDE + left;
                let step = Window { origin, rows: STEP_ROWS, columns, ..*window };
                best = best.max(group.kernel.sweep(level, &step, sums, scratch));
            }
        }
    }
    best
}

#[inline(always)]
fn reaches<L: Lane>(sums: &[L], least: L) -> bool {
    sums.iter().fold(0, |any, &sum| any | u8::from(sum >= least)) != 0
}

/// A tile after the kernel.
struct Swept<'a, L> {
    group: &'a Small,
    tile: &'a Tile,
    scale: Scale,
    lanes: &'a [L],
    /// For each anchor, a sum that none of its placements beats.
    sums: &'a [L],
    best: L,
    /// How many more placements may be summed exactly.
    budget: usize,
}

impl<L: Lane> Swept<'_, L> {
    /// Offers the placements whose lanes add up to `least` or more. Returns false if the budget ends.
    fn nominate(&mut self, scan: &mut Scan, least: L) -> bool {
        let ([top, left], [rows, columns]) = (self.tile.anchors.start, self.tile.anchors.size());
        let (reach, bound) = (self.group.reach, self.scale.bound(self.best.into().into()));
        for (row, sums) in self.sums.as_chunks().0[..rows].iter().enumerate() {
            let mut from = 0;
            while let Some(column) = next_reaching(sums, from..columns, least) {
                // Among ties, all but the first few anchors start too late.
                let corner = [
                    (top + row).saturating_sub(reach.up),
                    (left + column).saturating_sub(reach.left),
                ];
                if !scan.leader.could_lose_to(bound, scan.block.frame.locate(corner)) {
                    break;
                }
                if !self.nominate_at(scan, [row, column], least.into()) {
                    return false;
                }
                from = column + 1;
            }
        }
        true
    }

    #[inline(never)]
    fn nominate_at(&mut self, scan: &mut Scan, [row, column]: [usize; 2], least: i64) -> bool {
        let (group, frame, [top, left]) = (self.group, scan.block.frame, self.tile.anchors.start);
        let lanes = &self.lanes[row * STRIDE + PADDING + column - group.reach.left..];
        let anchor = frame.locate([top + row, left + column]);
        let first = |index: usize| {
            let offset = group.firsts[index][usize::from(frame.transposed)];
            [0, 1].map(|axis| anchor[axis].wrapping_add_signed(offset[axis].into()))
        };
        let bound = self.scale.bound(self.sums[row * TILE_COLUMNS + column].into().into());
        let latest = scan.leader.latest_start(bound);
        'sums: for (index, positions) in group.positions.chunks_exact(group.size).enumerate() {
            // No placement starts after its anchor.
            if latest < anchor && latest < first(index) {
                continue;
            }
            let mut total = 0;
            for &position in positions {
                total += lanes[usize::from(position)].into();
                // No lane is positive, so most sums can be given up early.
                if total < least {
                    continue 'sums;
                }
            }
            if !self.offer(scan, group.sums[index].orientation, first(index), total) {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn offer(
        &mut self,
        scan: &mut Scan,
        orientation: usize,
        first: [usize; 2],
        total: i64,
    ) -> bool {
        if let Some(nominee) = scan.nominee(orientation, first, self.scale.bound(total.into())) {
            let Some(rest) = self.budget.checked_sub(1) else { return false };
            self.budget = rest;
            scan.offer(nominee);
        }
        true
    }
}

/// The first of some columns whose sum is `least` or more.
#[inline(always)]
fn next_reaching<L: Lane>(
    sums: &[L; TILE_COLUMNS],
    columns: Range<usize>,
    least: L,
) -> Option<usize> {
    const RUN: usize = 16;
    let mut column = columns.start;
    while column < columns.end {
        // The compiler tests a whole run with a few vectors.
        if column.is_multiple_of(RUN) && !reaches(&sums[column..][..RUN], least) {
            column += RUN;
        } else if sums[column] < least {
            column += 1;
        } else {
            return Some(column);
        }
    }
    None
}

/// Memory for a tile's lanes and sums, which grows as needed and is never cleared.
#[derive(Default)]
pub(super) struct Stage<L>(Vec<L>);

impl<L: Lane> Stage<L> {
    pub const EMPTY: Self = Self(Vec::new());

    /// Slices of these lengths, the first of which starts a cache line.
    #[inline]
    pub fn split(&mut self, [first, second, third]: [usize; 3]) -> [&mut [L]; 3] {
        let length = L::WIDEST + first + second + third;
        if self.0.len() < length {
            self.0 = vec![L::default(); length];
        }
        let start = self.0.as_ptr().align_offset(64).min(L::WIDEST);
        let (a, rest) = self.0[start..].split_at_mut(first);
        let (b, rest) = rest.split_at_mut(second);
        [a, b, &mut rest[..third]]
    }
}
