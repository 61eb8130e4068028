//! One pass over a block in one lane type, band by band, keeping only the best sum.

use fearless_simd::Level;

use super::convert::{Convert, Converter, greatest, least};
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
        // The kernel cannot skip a hole, so here one counts as a cell, too low for the lanes.
        let mut source = Converter::new(self.level, cells, 1, None);
        self.run(&mut source, &|top| {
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
        let sentinel = self.block.holes.then(|| L::sentinel(self.group.size()));
        self.run(&mut Converter::new(self.level, cells, factor, sentinel), &|_| None)
    }

    fn run<'w, L: Lane>(
        &mut self,
        source: &mut dyn Convert<L>,
        in_place: &dyn Fn(usize) -> Option<Window<'w, L>>,
    ) -> bool {
        let (width, size) = (self.block.width, self.group.size());
        let height = self.block.cells.len() / width;
        let mut stage = Stage::new(self.group, self.level, source, [height, width]);
        let (mut best, mut best_bands) = (L::LOWEST, Vec::new());
        let (mut lowest, mut highest) = (L::Wide::HIGHEST, L::Wide::LOWEST);
        for top in (0..height).step_by(BAND_ROWS) {
            let (band_best, range) = if let Some(window) = in_place(top) {
                let swept = self.group.kernel.sweep(self.level, &window, &mut []);
                (swept.best, swept.range.map(L::widen))
            } else {
                let tiles = (0..width).step_by(L::TILE).map(|left| {
                    let tile = stage.load([top, left]);
                    stage.sweep([0, 0], tile)
                });
                (tiles.fold(L::LOWEST, greatest), stage.source.range())
            };
            (lowest, highest) = (least(lowest, range[0]), greatest(highest, range[1]));
            if !L::holds([lowest, highest], size) {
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
        if lowest > highest {
            return true;
        }
        if L::is_clear(best.widen(), highest, size) {
            self.recover(&mut stage, best, &best_bands);
            return true;
        }
        // The best sum may cover a sentinel. If any true sum would have been clear, there is none.
        L::is_clear((1..size).fold(lowest, |sum, _| sum + lowest), highest, size)
    }
}
