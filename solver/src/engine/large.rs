//! Searches one tile for a large shape: in 32-bit lanes, and in wider ones for as long as rounding
//! leaves too many nominees.

use std::cmp::Reverse;
use std::num::Wrapping;
use std::ops::Add;

use polysum_grid::error::Result;
use polysum_grid::{Rect, Stored, with_cells};

use super::scale::{LOWEST_FLOAT_FLOOR, Scale, Staged};
use super::scan::Scan;
use super::tile::Tile;
use crate::block::Block;
use crate::kernel::Lane;
use crate::kernel::corners::{Totals, resize};
use crate::set::Large;

/// The lowest 128-bit lane. The sum of a million of them does not overflow.
const WIDEST_FLOOR: i128 = -1 << 100;

/// Memory that is used again for each tile.
#[derive(Default)]
pub(super) struct Tables<L> {
    totals: Totals<L>,
    sums: Vec<L>,
    holes: Vec<L>,
}

/// An anchor by its index in the tile, and its sum of lanes.
type Nominee = (usize, i128);

pub(super) fn search(
    scan: &mut Scan,
    group: &Large,
    tile: &Tile,
    (narrow, wide): &mut (Tables<i32>, Tables<i64>),
) -> Result<()> {
    let task = Task { group, tile, reached: scan.block.reached(tile.anchors, group.reach) };
    let floor = |highest: i64| i128::from(-highest / group.size as i64);
    let mut scale = task.scale(scan, floor(i32::MAX.into()).max(LOWEST_FLOAT_FLOOR));
    let mut nominees = task.sweep(scan, &scale, narrow)?;

    // Another table costs about as much as summing each of its cells exactly.
    let ([rows, columns], [height, width]) = (tile.anchors.size(), task.reached.size());
    let most_exact = height * width / group.size;
    if nominees.len() > most_exact.max(rows * columns / 32) && !scale.is_exact() {
        scale = task.scale(scan, floor(i64::MAX));
        nominees = task.sweep(scan, &scale, wide)?;
    }
    if nominees.len() > most_exact && !scale.is_exact() {
        scale = task.scale(scan, WIDEST_FLOOR);
        let mut totals = Totals::<i128>::default();
        totals.fill(&group.corners, [height, width], |lanes, stride| {
            scale.write(scan, task.reached, lanes, stride);
        })?;
        for (index, sum) in &mut nominees {
            *sum = group.corners.sum(&totals, [*index / columns, *index % columns]);
        }
    }
    nominees.sort_unstable_by_key(|&(index, sum)| (Reverse(sum), index));
    for nominee in nominees {
        task.decide(scan, &scale, nominee);
    }
    Ok(())
}

/// A large shape on one tile.
#[derive(Clone, Copy)]
struct Task<'a> {
    group: &'a Large,
    tile: &'a Tile,
    reached: Rect,
}

impl Task<'_> {
    /// Holes are counted in a table of their own, so only each single lane has to stay above the
    /// floor, and not their sum.
    fn scale(&self, scan: &Scan, floor: i128) -> Scale {
        Scale::new(scan, self.tile.range, self.group.size, 1, floor)
    }

    /// Decides on the anchor with the best sum, and returns the others that could still lead.
    fn sweep<L: Lane + Staged>(
        &self,
        scan: &mut Scan,
        scale: &Scale,
        tables: &mut Tables<L>,
    ) -> Result<Vec<Nominee>>
    where
        Wrapping<L>: Add<Output = Wrapping<L>>,
    {
        let (Self { group, tile, reached }, Tables { totals, sums, holes }) = (*self, tables);
        totals.fill(&group.corners, reached.size(), |lanes, stride| {
            scale.write(scan, reached, lanes, stride);
        })?;
        let best = group.corners.sweep(scan.goal.level, totals, tile.anchors.size(), sums)?;
        if i128::from(best.into()) < scale.threshold(scan) {
            return Ok(Vec::new());
        }
        if has_holes(scan.block, reached) {
            totals.fill(&group.corners, reached.size(), |lanes, stride| {
                mark_holes(scan.block, reached, lanes, stride);
            })?;
            group.corners.sweep(scan.goal.level, totals, tile.anchors.size(), holes)?;
            for (sum, &holes) in sums.iter_mut().zip(&*holes) {
                *sum = if holes == L::default() { *sum } else { L::MIN };
            }
        }

        let best = sums.iter().copied().max().unwrap_or(L::MIN);
        let Some(index) = sums.iter().position(|&sum| sum == best && sum > L::MIN) else {
            return Ok(Vec::new());
        };
        let best = i128::from(best.into());
        self.decide(scan, scale, (index, best));
        sums[index] = L::MIN;

        let least = L::new(scale.threshold(scan).max(i128::from(L::MIN.into()) + 1));
        let latest = scan.leader.latest_start(scale.bound(best));
        let hopeful = sums
            .iter()
            .enumerate()
            .filter(|&(index, &sum)| sum >= least && self.first(scan, index) <= latest);
        let mut nominees = Vec::new();
        resize(&mut nominees, hopeful.clone().count())?;
        nominees.clear();
        nominees.extend(hopeful.map(|(index, &sum)| (index, i128::from(sum.into()))));
        Ok(nominees)
    }

    /// The first cell of the placement at one of the tile's anchors.
    fn first(&self, scan: &Scan, index: usize) -> [usize; 2] {
        let ([top, left], [_, columns]) = (self.tile.anchors.start, self.tile.anchors.size());
        let [top, left] = scan.block.locate([top + index / columns, left + index % columns]);
        [top, left + scan.set.orientations[self.group.orientation].cells()[0][1]]
    }

    fn decide(&self, scan: &mut Scan, scale: &Scale, (index, sum): Nominee) {
        if let Some(nominee) =
            scan.nominee(self.group.orientation, self.first(scan, index), scale.bound(sum))
        {
            scan.decide(nominee);
        }
    }
}

fn has_holes(block: &Block, part: Rect) -> bool {
    let has_one = |row| {
        with_cells!(row, cells => {
            cells.iter().fold(0, |any, cell| any | u8::from(cell.is_hole())) != 0
        })
    };
    block.holes && block.rows(part).any(has_one)
}

/// Writes 1 for each hole and 0 for each cell, in rows of `stride`.
fn mark_holes<L: Staged>(block: &Block, part: Rect, lanes: &mut [L], stride: usize) {
    for (row, lanes) in block.rows(part).zip(lanes.chunks_mut(stride)) {
        with_cells!(row, cells => for (lane, cell) in lanes.iter_mut().zip(cells) {
            *lane = L::new(cell.is_hole().into());
        });
    }
}
