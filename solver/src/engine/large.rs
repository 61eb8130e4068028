//! Searches one tile for a large shape: in 32-bit lanes at every anchor, and then in 128-bit lanes
//! at the anchors that those could not tell apart.

use std::cmp::Reverse;

use polysum_read::View;

use super::patch::Patch;
use super::scale::{LOWEST_QUICK_FLOOR, Scale};
use super::scan::Scan;
use super::tile::Tile;
use crate::kernel::corners::Totals;
use crate::set::Large;

/// The sum at an anchor where the shape covers a hole.
const NO_SUM: i32 = i32::MIN;
/// Leaves room for the sum of a million lanes.
const WIDE_FLOOR: i128 = -1 << 100;

/// Memory that is used again for each tile.
#[derive(Default)]
pub(super) struct Tables {
    totals: Totals<i32>,
    sums: Vec<i32>,
    holes: Vec<i32>,
}

pub(super) fn search(scan: &mut Scan, group: &Large, tile: &Tile, tables: &mut Tables) {
    let (level, reached) = (scan.goal.level, tile.anchors.grown(group.reach, scan.block));
    let floor = LOWEST_QUICK_FLOOR.max((-i32::MAX / group.size as i32).into());
    let scale = Scale::new(scan, tile.range, group.size, 1, floor);
    let Tables { totals, sums, holes } = tables;
    totals.fill(reached.size(), |lanes, stride| scale.write(scan, reached, lanes, stride));
    let best = group.corners.sweep(level, totals, tile.anchors.size(), sums);
    if i128::from(best) < scale.threshold(scan) {
        return;
    }
    if has_holes(scan, reached) {
        totals.fill(reached.size(), |lanes, stride| mark_holes(scan, reached, lanes, stride));
        group.corners.sweep(level, totals, tile.anchors.size(), holes);
        for (sum, &holes) in sums.iter_mut().zip(&*holes) {
            *sum = if holes > 0 { NO_SUM } else { *sum };
        }
    }

    let columns = tile.anchors.size()[1];
    let anchor = |index: usize| [index / columns, index % columns];
    let nominee = |scan: &Scan, index: usize, scale: &Scale, sum: i128| {
        let ([row, column], [top, left]) = (anchor(index), tile.anchors.start);
        let [top, left] = scan.block.frame.locate([top + row, left + column]);
        let first = [top, left + scan.set.orientations[group.orientation].cells()[0][1]];
        scan.nominee(group.orientation, first, scale.bound(sum))
    };
    let offer = |scan: &mut Scan, index, scale: &Scale, sum| {
        if let Some(nominee) = nominee(scan, index, scale, sum) {
            scan.offer(nominee);
        }
    };

    // The best sum goes first, since it leaves the fewest others a chance.
    let best = sums.iter().copied().max().unwrap_or(NO_SUM);
    let Some(first) = sums.iter().position(|&sum| sum == best && sum != NO_SUM) else { return };
    offer(scan, first, &scale, best.into());
    sums[first] = NO_SUM;
    let least = scale.threshold(scan).clamp((NO_SUM + 1).into(), 1) as i32;
    let hopeful = sums.iter().enumerate().filter(|&(_, &sum)| sum >= least);
    let mut others: Vec<(usize, i128)> = hopeful.map(|(index, &sum)| (index, sum.into())).collect();
    others.retain(|&(index, sum)| nominee(scan, index, &scale, sum).is_some());

    // A table of wide lanes costs about as much as summing each of its cells twice.
    let mut scale = scale;
    if others.len().saturating_mul(group.size) > 2 * reached.size().iter().product::<usize>() {
        scale = Scale::new(scan, tile.range, group.size, 1, WIDE_FLOOR);
        let mut totals = Totals::<i128>::default();
        totals.fill(reached.size(), |lanes, stride| scale.write(scan, reached, lanes, stride));
        for (index, sum) in &mut others {
            *sum = group.corners.sum(&totals, anchor(*index));
        }
    }
    let frame = scan.block.frame;
    others.sort_unstable_by_key(|&(index, sum)| (Reverse(sum), frame.turned(anchor(index))));
    for (index, sum) in others {
        offer(scan, index, &scale, sum);
    }
}

fn has_holes(scan: &Scan, patch: Patch) -> bool {
    let mut lanes = vec![0; patch.size()[1]];
    scan.block.holes
        && patch.cut([1, usize::MAX / 2]).any(|row| {
            mark_holes(scan, row, &mut lanes, 0);
            lanes.contains(&1)
        })
}

/// Writes 1 for each hole and 0 for each cell, in rows of `stride`.
fn mark_holes(scan: &Scan, patch: Patch, lanes: &mut [i32], stride: usize) {
    let ([rows, columns], [top, left]) = (patch.size(), patch.start);
    for row in 0..rows {
        let (start, lanes) =
            ((top + row) * scan.block.width + left, &mut lanes[row * stride..][..columns]);
        macro_rules! mark {
            ($cells:ident, $is_hole:expr) => {
                lanes
                    .iter_mut()
                    .zip(&$cells[start..])
                    .for_each(|(lane, &cell)| *lane = $is_hole(cell).into())
            };
        }
        match scan.block.cells {
            View::I16(cells) => mark!(cells, |cell| cell == i16::MIN),
            View::I32(cells) => mark!(cells, |cell| cell == i32::MIN),
            View::I64(cells) => mark!(cells, |cell| cell == i64::MIN),
            View::F32(cells) => mark!(cells, f32::is_nan),
            View::F64(cells) => mark!(cells, f64::is_nan),
        }
    }
}
