//! Searches one tile for small shapes: stages its lanes, runs the kernel, and looks into the
//! anchors whose sums could lead.

use super::group::Small;
use super::kernel::Kernel;
use super::lane::VectorLane;
use super::nominate::{SweptTile, reaches};
use super::stage::{Stage, load};
use super::tile::Tile;
use super::window::{PADDING, STEP_ROWS, STRIDE, TILE_COLUMNS, Window};
use crate::engine::lanes::Scale;
use crate::engine::scan::Scan;

pub(super) fn search(scan: &mut Scan, group: &Small, tile: &Tile, stage: &mut Stage<i16>) {
    // This many exact sums cost about as much as searching the tile again in wide lanes.
    let most_nominees = 20 + group.sums.len() / 4;
    if !search_in(scan, group, Small::narrow, tile, stage, most_nominees) {
        search_in(scan, group, Small::wide, tile, &mut Stage::default(), usize::MAX);
    }
}

/// Returns false if rounding left more than `most_nominees` to be summed exactly.
fn search_in<L: VectorLane>(
    scan: &mut Scan,
    group: &Small,
    kernel_of: impl Fn(&Small) -> Kernel<L>,
    tile: &Tile,
    stage: &mut Stage<L>,
    most_nominees: usize,
) -> bool {
    let (kernel, guide) = (kernel_of(group), group.guide.map(&kernel_of));
    // No sum may wrap, even if all of its lanes are on the floor.
    let most_terms =
        if kernel.saturates() { group.guide.map_or(1, |guide| guide.size) } else { group.size };
    let floor = i128::from(L::MIN.into() as i64 / most_terms as i64);
    let scale = Scale::new(scan.leader.score(), tile.range, group.size, group.size, floor);
    let threshold = scale.threshold(scan.leader.score());

    let [rows, columns] = tile.anchors.size();
    let rows = rows.next_multiple_of(STEP_ROWS);
    let height = group.reach.up + rows + group.reach.down;
    let scratch = kernel.scratch().max(guide.map_or(0, Kernel::scratch));
    let [lanes, sums, scratch] = stage.split([height * STRIDE, rows * TILE_COLUMNS, scratch]);
    load(scan, (group, kernel), tile, &scale, L::new(floor), lanes);
    let window =
        Window { lanes, origin: group.reach.up * STRIDE + PADDING, stride: STRIDE, rows, columns };
    let least = L::new(threshold);
    let best = match guide {
        Some(guide) => guided_sweep(scan, [guide, kernel], &window, least, sums, scratch),
        None => kernel.sweep(scan.goal.level, &window, sums, scratch),
    };
    if best < least {
        return true;
    }

    let budget = if scale.is_exact() { usize::MAX } else { most_nominees };
    let mut swept = SweptTile { group, tile, scale, lanes, sums, best, least: best, budget };
    // The best sums go first. They raise the leader, and with it the threshold for the rest.
    swept.nominate(scan) && {
        swept.least = L::new(scale.threshold(scan.leader.score()));
        swept.least >= best || swept.nominate(scan)
    }
}

/// Runs the guide's kernel, and the group's own only where the guide reaches `least`. No lane is
/// positive, so a shape's sum is at most that of a smaller shape within it.
fn guided_sweep<L: VectorLane>(
    scan: &Scan,
    [guide, kernel]: [Kernel<L>; 2],
    window: &Window<L>,
    least: L,
    sums: &mut [L],
    scratch: &mut [L],
) -> L {
    let (level, step, mut best) = (scan.goal.level, kernel.step_columns(), L::MIN);
    if guide.sweep(level, window, sums, scratch) < least {
        return best;
    }
    for top in (0..window.rows).step_by(STEP_ROWS) {
        for left in (0..window.columns).step_by(step) {
            let (sums, columns) =
                (&mut sums[top * TILE_COLUMNS + left..], step.min(window.columns - left));
            if (0..STEP_ROWS).any(|row| reaches(&sums[row * TILE_COLUMNS..][..columns], least)) {
                let origin = window.origin + top * STRIDE + left;
                let step = Window { origin, rows: STEP_ROWS, columns, ..*window };
                best = best.max(kernel.sweep(level, &step, sums, scratch));
            }
        }
    }
    best
}
