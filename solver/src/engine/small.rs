//! Searches one tile for small shapes: stages its lanes, runs the kernel, and looks into the
//! anchors whose sums could lead.

use super::nominate::{Swept, reaches};
use super::scale::{Scale, Written};
use super::scan::Scan;
use super::stage::{Stage, load};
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
