//! The two ways in which people usually solve the tetromino problem.
//!
//! They visit every placement, and use neither bounds nor generated code, so they also serve to
//! check those. Like the kernels, they add lanes and only nominate.

mod dfs;
mod window;

use polysum_grid::error::Result;
use polysum_plan::Reach;

use super::patch::Patch;
use super::scale::Scale;
use super::scan::Scan;
use crate::goal::Method;

type Tetromino = [[usize; 2]; 4];

/// A sliding box holds up to nine lanes while it moves.
const FLOOR: i128 = i64::MIN as i128 / 16;

pub(super) fn search(scan: &mut Scan, reach: Reach) -> Result<()> {
    let patch = Patch::own(scan.block).grown(reach, scan.block);
    let Some(range) = scan.survey_rows(patch)? else { return Ok(()) };
    let ([rows, columns], method) = (patch.size(), scan.goal.method);
    let scale = Scale::new(scan, range, 4, 4, FLOOR);
    let mut plane = Plane { lanes: vec![0; rows * columns], rows, columns };
    scale.write(scan, patch, &mut plane.lanes, columns);

    let mut least = scale.threshold(scan);
    let visit = |sum: i64, cells: Tetromino| {
        if i128::from(sum) < least {
            return;
        }
        let mut cells =
            cells.map(|[row, column]| scan.block.frame.locate([patch.start[0] + row, column]));
        cells.sort_unstable();
        let bound = scale.bound(sum.into());
        if scan.leader.could_lose_to(bound, cells[0])
            && let Some(nominee) = scan.nominee(orientation_on(scan, cells), cells[0], bound)
        {
            scan.offer(nominee);
            least = scale.threshold(scan);
        }
    };
    if method == Method::Window {
        window::search(&plane, visit);
    } else {
        dfs::search(&plane, visit);
    }
    Ok(())
}

fn orientation_on(scan: &Scan, cells: Tetromino) -> usize {
    let left = cells.iter().map(|cell| cell[1]).min().unwrap_or(0);
    let moved = cells.map(|[row, column]| [row - cells[0][0], column - left]);
    let mut orientations = scan.set.orientations.iter();
    orientations.position(|own| own.cells() == moved).expect("the set has all 19")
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
