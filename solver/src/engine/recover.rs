//! Finds the placement behind the best sum, looking only at the bands that reached it.
//!
//! On a grid full of ties that is every band, so each level first asks whether a placement in it
//! could come before the one already found.

use fearless_simd::{Simd, SimdBase, SimdMask, dispatch};
use polysum_plan::Offset;

use super::scan::Scan;
use super::stage::Stage;
use crate::kernel::{Lane, STEP_ROWS};
use crate::number::Value;

impl Scan<'_> {
    pub(super) fn recover<L: Lane>(&mut self, stage: &mut Stage<L>, best: L, bands: &[usize]) {
        let score = stage.source.score(best);
        for &top in bands {
            for left in (0..self.block.width).step_by(L::TILE) {
                if !self.could_lead(score, [top, left]) {
                    break;
                }
                let [rows, columns] = stage.load([top, left]);
                for row in (0..rows).step_by(STEP_ROWS) {
                    for column in (0..columns).step_by(L::PIECE) {
                        if self.could_lead(score, [top + row, left + column])
                            && stage.sweep([row, column], [STEP_ROWS, L::PIECE]) == best
                        {
                            self.offer_piece(stage, best, [top, left], [row, column]);
                        }
                    }
                }
            }
        }
    }

    /// Whether a placement anchored here, or further down or right, could take the lead.
    fn could_lead(&self, score: Value, [row, column]: [usize; 2]) -> bool {
        let reach = self.group.reach;
        let corner = [row.saturating_sub(reach.up), column.saturating_sub(reach.left)];
        self.leader.could_lose_to(score, self.frame.locate(corner))
    }

    /// Offers, for each orientation and row of a piece, the first placement whose sum is `best`.
    fn offer_piece<L: Lane>(
        &mut self,
        stage: &Stage<L>,
        best: L,
        [top, left]: [usize; 2],
        [first_row, column]: [usize; 2],
    ) {
        let score = stage.source.score(best);
        dispatch!(self.level, simd => {
            for sum in &self.group.sums {
                for row in first_row..first_row + STEP_ROWS {
                    if let Some(lane) = first_match(simd, stage, sum, [row, column], best) {
                        self.offer(score, sum, [top + row, left + column + lane]);
                    }
                }
            }
        });
    }

    #[inline(never)]
    fn offer(&mut self, score: Value, sum: &[Offset], [row, column]: [usize; 2]) {
        let cells = sum.iter().map(|&[down, right]| {
            [row.wrapping_add_signed(down.into()), column.wrapping_add_signed(right.into())]
        });
        let first = cells.clone().map(|cell| self.frame.locate(cell)).min();
        if first.is_some_and(|first| self.leader.could_lose_to(score, first)) {
            self.leader.offer(self.frame.candidate(score, cells.collect()));
        }
    }
}

/// The first anchor of a piece's row at which a plain sum is `best`.
#[inline(always)]
fn first_match<S: Simd, L: Lane>(
    simd: S,
    stage: &Stage<L>,
    sum: &[Offset],
    anchor: [usize; 2],
    best: L,
) -> Option<usize> {
    // The narrowest vectors take eight to cover a piece.
    let (lanes, mut totals) = (L::Vector::<S>::LEN, [L::Vector::splat(simd, L::default()); 8]);
    let totals = &mut totals[..L::PIECE / lanes];
    for &offset in sum {
        let cells = &stage.cells_at(anchor, offset)[..L::PIECE];
        for (index, total) in totals.iter_mut().enumerate() {
            *total += L::Vector::from_slice(simd, &cells[index * lanes..][..lanes]);
        }
    }
    for (index, total) in totals.iter().enumerate() {
        let matches = total.simd_eq(best);
        if matches.any_true() {
            return Some(index * lanes + matches.to_bitmask().trailing_zeros() as usize);
        }
    }
    None
}
