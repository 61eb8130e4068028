//! Gives each square of anchors a score that none of its placements beats.
//!
//! A placement covers all of its square's [core](super::envelope), and some of the ring. With `low`
//! and `high` the worst and the best cell nearby, the bound is the least of three:
//!
//! | Bound | It rules out most on |
//! |---|---|
//! | `high` for each cell that it covers | level ground, since it is exact and so settles ties |
//! | the sum of the core, and `high` for each cell that it covers in the ring | terrain |
//! | the sum of the reach, less `low` for each cell that it leaves out | population |

use fearless_simd::dispatch;
use polysum_grid::error::{self, Result};
use polysum_grid::{ErrorKind, Rect, Value, can_allocate};

use super::coarse::{Coarse, Keys, Subtotal};
use super::envelope::Envelope;
use super::footprint::Form;
use super::group::Large;
use super::mean;
use super::run::cells_in;
use super::sphere::Sizes;
use super::square::{Patch, SIDE, Square};
use super::totals::STRIP;
use crate::engine::scan::Scan;
use crate::engine::score::{CellRange, Score, overflow};

/// The squares that could beat the leader, in patches.
pub(super) fn patches(scan: &Scan, group: &Large, coarse: &Coarse) -> Result<Vec<Patch>> {
    let (block, footprint, reach) = (scan.block, &*group.footprint, group.footprint.reach);
    let is_flat = matches!(footprint.form, Form::Flat { .. });
    let anchors =
        if scan.goal.zero { block.own } else { block.own.meet(footprint.inside(block.size())) };
    let anchors = anchors.meet(group.anchors);
    if anchors.is_empty() {
        return Ok(Vec::new());
    } else if scan.goal.mean && (4.0 * footprint.size as f64 * coarse.largest).is_infinite() {
        return Err(overflow(format_args!(
            "a sum of cells of ±{:e} could overflow",
            coarse.largest
        )));
    }
    let all = squares_of(anchors);
    let bytes = 2 * all.size()[0] * all.size()[1] * size_of::<Square>();
    if bytes > 1 << 16 && !can_allocate(bytes) {
        return Err(error::new(ErrorKind::Limit, "there is not enough memory for these shapes"));
    }
    // The squares of a tile share their range, and those of a patch a table. Both grow with the
    // shape, so that they share few cells with their neighbours.
    let tile_size = [(reach.down / 128).max(1), (reach.right / 32).clamp(4, 64)];
    let patch_rows = if is_flat { (2 * reach.down).clamp(128, 512) / SIDE } else { 8 };
    let patch_columns = (2 * reach.right).clamp(512, 1024) / STRIP * (STRIP / SIDE);
    // Places beyond the edge count as 0 for a circle on a sphere, even where holes are avoided.
    let zero = (scan.goal.zero || !(is_flat || scan.goal.mean))
        .then(|| CellRange { worst: block.zero(), best: block.zero() });

    let (mut patches, mut envelope) = (Vec::new(), None);
    let [mut core, mut reached] = [Vec::new(), Vec::new()];
    for patch_row in all.split([patch_rows, all.end[1]]) {
        let mut found = vec![
            (zero, Vec::new());
            all.end[1].div_ceil(patch_columns) - all.start[1] / patch_columns
        ];
        for tile_row in patch_row.split([tile_size[0], all.end[1]]) {
            let tiles: Vec<_> = tile_row.split(tile_size).collect();
            let ranges = ranges(scan, group, coarse, &tiles);
            for row in tile_row.rows() {
                envelope.take_if(|_| !is_flat);
                let envelope = envelope.get_or_insert_with(|| Envelope::new(footprint, row, scan));
                let error = coarse.add_up(scan, row, all.columns(), &envelope.core, &mut core)
                    + coarse.add_up(scan, row, all.columns(), &envelope.reach, &mut reached);
                let (sizes, area) =
                    (envelope.sizes, (cells_in(&envelope.reach) * SIDE * SIDE) as f64);
                let bounds = RowBounds { scan, coarse, sizes, area, error, is_flat };
                for (column, range) in tiles
                    .iter()
                    .zip(&ranges)
                    .flat_map(|(tile, &range)| tile.columns().map(move |column| (column, range)))
                {
                    let Some(bound) = bounds.of(
                        range,
                        core[column - all.start[1]],
                        reached[column - all.start[1]],
                    ) else {
                        continue;
                    };
                    let square = Square {
                        anchors: Rect::new([row * SIDE, column * SIDE], [SIDE; 2]).meet(anchors),
                        bound,
                    };
                    if scan.leader.would_lose_to(square.candidate(scan, group)) {
                        let (patch_range, squares) =
                            &mut found[column / patch_columns - all.start[1] / patch_columns];
                        *patch_range = CellRange::union(*patch_range, range);
                        squares.push(square);
                    }
                }
            }
        }
        patches.extend(
            found
                .into_iter()
                .filter_map(|(range, squares)| Patch::new(scan, group, range?, squares)),
        );
    }
    Ok(patches)
}

/// The squares that hold some cells.
fn squares_of(cells: Rect) -> Rect {
    Rect {
        start: cells.start.map(|start| start / SIDE),
        end: cells.end.map(|end| end.div_ceil(SIDE)),
    }
}

/// For each of a row of tiles, the worst and the best cell in the envelopes of its squares.
fn ranges(scan: &Scan, group: &Large, coarse: &Coarse, tiles: &[Rect]) -> Vec<Option<CellRange>> {
    let reached = |tile: &Rect| {
        let [start, end] = [tile.start, tile.end].map(|square| square.map(|place| place * SIDE));
        let reached = scan.block.reached(Rect { start, end }, group.footprint.reach);
        squares_of(reached.grown(Envelope::excess(&group.footprint), scan.block.size()))
    };
    let [first, last] = [&tiles[0], &tiles[tiles.len() - 1]].map(reached);
    let mut columns = vec![Keys::default(); last.end[1] - first.start[1]];
    dispatch!(scan.goal.level, _ => for row in first.rows() {
        let squares = &coarse.ranges[row * coarse.size[1] + first.start[1]..];
        for (column, &square) in columns.iter_mut().zip(squares) {
            *column = column.union(square);
        }
    });
    let own = |Rect { start, end }| &columns[start[1] - first.start[1]..end[1] - first.start[1]];
    tiles
        .iter()
        .map(|tile| {
            own(reached(tile))
                .iter()
                .copied()
                .fold(Keys::default(), Keys::union)
                .range(scan.block.cells.is_decimal())
        })
        .collect()
}

/// What the bounds of one row of squares have in common.
struct RowBounds<'a> {
    scan: &'a Scan<'a>,
    coarse: &'a Coarse,
    sizes: Sizes,
    /// The cells in the reach, those beyond the edge included.
    area: f64,
    /// A limit to the rounding error in the subtotals.
    error: f64,
    is_flat: bool,
}

impl RowBounds<'_> {
    /// Returns `None` if the square has no placement.
    #[inline]
    fn of(&self, range: Option<CellRange>, core: Subtotal, reach: Subtotal) -> Option<Score> {
        let ([core_sum, core_count, core_holes], [reach_sum, reach_count, reach_holes]) =
            (core, reach);
        let Some(range) = range.filter(|_| reach_count > 0.0) else {
            return self.scan.goal.zero.then(|| Score(self.scan.block.zero()));
        };
        // The fewest and the most numbers that a placement covers.
        let holes_or_outside =
            if self.is_flat && !self.scan.goal.zero { 0.0 } else { self.area - reach_count };
        let [fewest, fewest_inside, most] = self.sizes.cells.map(|size| size as f64);
        let fewest = (fewest - holes_or_outside).max(fewest_inside - reach_holes).max(core_count);
        let most = most.min(reach_count);
        let is_passed_over = self.scan.goal.only_at_holes && reach_count >= self.area;
        if fewest > most || (core_holes > 0.0 && !self.scan.goal.zero) || is_passed_over {
            return None;
        }

        let [low, high] = [range.worst, range.best].map(Value::to_f64);
        if self.scan.goal.mean {
            // The cells of the core fall short of `high` by so much in all, and those of the reach
            // exceed `low` by so much.
            let slack = self.error + 4.0 * f64::EPSILON * reach_count * range.magnitude();
            let Sizes { area, cell_area, .. } = self.sizes;
            let by_core =
                high - (core_count * high - core_sum - slack).max(0.0) * cell_area[0] / area[1];
            let by_reach = low + (reach_sum - reach_count * low + slack) * cell_area[1] / area[0];
            let lowest = mean::above(by_core.min(by_reach), range.magnitude());
            return Some(if lowest < high {
                Score(Value::Decimal(lowest))
            } else {
                mean::rounded(high)
            });
        }
        let count_that_scores_most = |cell: f64| if cell < 0.0 { fewest } else { most };
        let sum_rounded_up =
            |sum: f64, term: f64| sum + term + (self.error + term.abs() * 4.0 * f64::EPSILON);
        let by_core = sum_rounded_up(core_sum, (count_that_scores_most(high) - core_count) * high);
        let by_reach = sum_rounded_up(reach_sum, (count_that_scores_most(low) - reach_count) * low);
        let mut bound = range.bound(count_that_scores_most(high) as usize);
        // A sum that has overflowed gives NaN or infinity, and is passed over.
        match (by_core.min(by_reach), &mut bound.0) {
            (coarse, _) if !coarse.is_finite() => {}
            (coarse, Value::Integer(bound)) => *bound = (*bound).min(coarse.floor() as i64),
            (coarse, Value::Decimal(bound)) => *bound = bound.min(coarse),
        }

        // The block's total is a bound if the core holds every number, or if no score is negative. It
        // is exact, so it settles the ties among the many circles that take in a whole island.
        let [total, count, _] = self.coarse.all;
        if core_count >= count || (!self.coarse.has_negative && bound.to_f64() >= total) {
            return Some(bound.tighter(self.coarse.exact_total(self.scan)));
        }
        Some(bound)
    }
}

#[cfg(all(test, feature = "read"))]
mod tests {
    use std::sync::Arc;

    use polysum_grid::View;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::engine::block::Block;
    use crate::engine::large::footprint::Footprint;
    use crate::engine::large::parallels::Parallels;
    use crate::engine::large::sphere::Sphere;
    use crate::engine::leader::Leader;
    use crate::engine::{Engine, Goal, Set};
    use crate::oracle::config;

    const SIZE: [usize; 2] = [70, 75];

    /// A shape, or a circle of some rows on a region, on a polar cap or on the globe.
    fn footprint(kind: usize, radius: usize) -> Arc<Footprint> {
        let circle = |top: f64, step: f64, across: f64| {
            let [top, step, across] = [top, step, across].map(f64::to_radians);
            let parallels = Parallels::new(top, SIZE[0], |row| Some(-step * row)).unwrap().into();
            let sphere = Sphere::new((radius as f64 + 0.2) * step, parallels, across, SIZE[1]);
            Arc::new(Footprint::on_sphere(sphere))
        };
        let drawing = match kind {
            0 => return circle(40.0, 0.01, 0.012),
            1 => return circle(89.7, 0.6, 4.5),
            2 => return circle(88.0, 2.5, 4.8),
            3 => format!("disc:{}", radius.max(5)),
            _ => format!("rect:{}x{}", 17 + radius, 50 - radius),
        };
        Footprint::of(&polysum_plan::Polyomino::parse(&drawing).unwrap()).into()
    }

    proptest! {
        #![proptest_config(config(150))]

        /// A wrong bound seldom changes the winner, so each is compared with its square's placements.
        #[test]
        fn no_placement_beats_the_bound_of_its_square(
            kind in 0..5_usize, radius in select(vec![0, 3, 15, 16, 23, 32]), minimum: bool, zero: bool, mean: bool, are_stripes: bool,
            squares in prop::array::uniform25(select(vec![1, 1, 1, 1, 1, 2, 0, -1, 900, -900])), hole in 0..20_000_usize,
        ) {
            let cell = |[row, column]: [usize; 2]| squares[row / SIDE * 5 + if are_stripes { 0 } else { column / SIDE }];
            let mut cells: Vec<i32> = Rect::new([0, 0], SIZE).cells().map(cell).collect();
            cells.iter_mut().skip(hole).take(40).for_each(|cell| *cell = i32::MIN);
            let group = Large { orientation: 0, footprint: footprint(kind, radius), to_first: [0, 0], anchors: Rect::new([0, 0], SIZE), spacing: None };
            let set = Set::new(Vec::new(), Vec::new(), vec![group.clone()]);
            let engine = Engine { set: &set, goal: Goal { minimum, zero, mean: mean && !zero, ..Goal::default() } };
            let block = Block::new(View::I32(&cells), SIZE, [0, 0]);
            let scan = engine.scan(&block, Leader::default());
            let patches = patches(&scan, &group, &Coarse::new(&scan, &set.large).unwrap()).unwrap();

            let all = if zero { block.own } else { group.footprint.inside(SIZE) };
            // The corners of a square reach furthest.
            for anchor in all.cells().filter(|anchor| anchor.iter().all(|place| [0, 7, 15].contains(&(place % SIDE)))) {
                let runs = group.footprint.placed(anchor, SIZE).into_iter();
                if zero || block.count(runs.clone()) == runs.clone().map(|run| run.1.len()).sum::<usize>() {
                    let mut squares = patches.iter().flat_map(|patch| &patch.squares);
                    let square = squares.find(|square| square.anchors.contains(anchor));
                    prop_assert!(group.score(&block, engine.goal, anchor).unwrap().0 <= square.unwrap().bound.0, "{:?}", anchor);
                }
            }
        }
    }
}
