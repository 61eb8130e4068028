//! The two ways in which people usually solve the tetromino problem.
//!
//! They visit every placement, with no tiles and no generated code, so they also serve to check
//! those. Like the kernels, they add rounded lanes, and the exact sum decides among their nominees.

mod dfs;
mod window;

use polysum_grid::error::Result;
use polysum_plan::Reach;

use super::block::Point;
use super::goal::Method;
use super::lanes::Scale;
use super::scan::Scan;

type Tetromino = [[usize; 2]; 4];

/// The lowest lane. A sliding box adds up to nine lanes, and their sum must not overflow.
const FLOOR: i128 = i64::MIN as i128 / 16;

pub(super) fn search(scan: &mut Scan, reach: Reach) -> Result<()> {
    let part = scan.block.reached(scan.block.own, reach);
    let Some(range) = scan.survey_block()? else { return Ok(()) };
    let ([rows, columns], [top, left], method) = (part.size(), part.start, scan.goal.method);
    let scale = Scale::new(scan.leader.score(), range, 4, 4, FLOOR);
    let mut plane = Plane { lanes: vec![0; rows * columns], rows, columns };
    scale.write(scan.block, scan.goal, part, &mut plane.lanes, columns);

    let mut least = scale.threshold(scan.leader.score());
    let visit = |sum: i64, cells: Tetromino| {
        if i128::from(sum) < least {
            return;
        }
        let mut cells = cells.map(|[row, column]| scan.block.locate([top + row, left + column]));
        cells.sort_unstable();
        let bound = scale.bound(sum.into());
        if scan.leader.could_lose_to(bound, cells[0])
            && let Some(nominee) = scan.nominee(orientation_on(scan, cells), cells[0], bound)
        {
            scan.decide(nominee);
            least = scale.threshold(scan.leader.score());
        }
    };
    if method == Method::Window {
        window::search(&plane, visit);
    } else {
        dfs::search(&plane, visit);
    }
    Ok(())
}

fn orientation_on(scan: &Scan, cells: [Point; 4]) -> usize {
    let is_on = |&orientation: &usize| scan.pieces.placed(orientation, cells[0]).cells().eq(cells);
    (0..19).find(is_on).expect("the set has all 19")
}

struct Plane {
    lanes: Vec<i64>,
    rows: usize,
    columns: usize,
}

impl Plane {
    fn at(&self, [row, column]: [usize; 2]) -> i64 {
        self.lanes[row * self.columns + column]
    }

    fn sum(&self, cells: impl IntoIterator<Item = [usize; 2]>) -> i64 {
        cells.into_iter().map(|cell| self.at(cell)).sum()
    }
}
