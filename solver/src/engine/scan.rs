//! One pass over a block in one lane type, band by band, keeping only the best sum.

use fearless_simd::Level;

use super::stage::{BAND_ROWS, Stage};
use super::{Block, Frame, Leader};
use crate::kernel::{Lane, Window};
use crate::shapes::Group;

pub(super) struct Scan<'a> {
    pub group: &'a Group,
    pub level: Level,
    pub block: Block<'a>,
    pub frame: Frame,
    pub leader: &'a mut Leader,
}

impl Scan<'_> {
    /// Searches the rows where they lie, but for the first and last few. Returns false, having
    /// offered nothing, if there are holes or the cells are too large.
    pub fn in_place(&mut self, cells: &[i16]) -> bool {
        let (reach, width) = (self.group.reach, self.block.width);
        if !self.group.kernel.reads_in_place() || width < i16::PIECE || cells.is_empty() {
            return false;
        }
        let mut fence = vec![i16::sentinel(self.group.size()); reach.left + width + reach.right];
        fence[reach.left..][..width].fill(i16::MAX);
        let length = (reach.up + BAND_ROWS + reach.down) * width + reach.left + reach.right;
        // The kernel cannot skip a hole, so here one counts as a cell, which is too low for the lanes.
        self.run(cells, 1, false, |top| {
            let start = (top.checked_sub(reach.up)? * width).checked_sub(reach.left)?;
            // The kernel checks only the newest rows of a band, so the first band is staged.
            let cells = cells.get(start..start + length).filter(|_| top > 0)?;
            Some(Window {
                cells,
                stride: width,
                rows: BAND_ROWS,
                columns: width,
                fence: Some(&fence),
            })
        })
    }

    /// Searches copies of the cells, multiplied by `factor`, in its type. Returns false, having
    /// offered nothing, if that type is too narrow.
    pub fn staged<T: Lane, L: Lane<Wide = T::Wide>>(&mut self, cells: &[T], factor: L) -> bool {
        self.run(cells, factor, self.block.holes, |_| None)
    }

    fn run<'a, T: Lane, L: Lane<Wide = T::Wide>>(
        &mut self,
        cells: &[T],
        factor: L,
        holes: bool,
        in_place: impl Fn(usize) -> Option<Window<'a, L>>,
    ) -> bool {
        let (width, size) = (self.block.width, self.group.size());
        let mut stage =
            Stage::new(self.group, self.level, cells, Block { holes, ..self.block }, factor);
        let (mut best, mut best_bands) = (L::LOWEST, Vec::new());
        for top in (0..cells.len() / width).step_by(BAND_ROWS) {
            let mut band_best = L::LOWEST;
            if let Some(window) = in_place(top) {
                let swept = self.group.kernel.sweep(self.level, &window, &mut []);
                band_best = swept.best;
                if let Some(range) = swept.range {
                    stage.take_in(range.map(|cell| T::narrow(cell.widen())));
                }
            } else {
                for left in (0..width).step_by(L::TILE) {
                    let [rows, columns] = stage.load([top, left]);
                    let tile_best = stage.sweep([0, 0], [rows, columns]);
                    band_best = if tile_best > band_best { tile_best } else { band_best };
                }
            }
            if stage.range().is_some_and(|range| !L::holds(range, size)) {
                return false;
            }
            if band_best > best {
                best = band_best;
                best_bands.clear();
            }
            if band_best == best {
                best_bands.push(top);
            }
        }
        let Some([lowest, highest]) = stage.range() else { return true };
        if L::is_clear(best.widen(), highest, size) {
            self.recover(&mut stage, best, &best_bands);
            return true;
        }
        // The best sum may cover a sentinel. If any true sum would have been clear, there is none.
        L::is_clear((1..size).fold(lowest, |sum, _| sum + lowest), highest, size)
    }
}
