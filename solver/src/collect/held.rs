//! Holds a whole grid in memory, each part in the type in which it was read.

use std::sync::Mutex;

use polysum_grid::error::{self, Result};
use polysum_grid::{Cells, ErrorKind, can_allocate};

use crate::block::{Block, Extent, Frame, grown};
use crate::driver::Collector;
use crate::excerpt::Excerpt;
use polysum_grid::{into_inner, lock};

/// Memory that has to stay available, since running out anywhere else would end the process.
const SPARE_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Holder(Mutex<Held>);

#[derive(Default)]
pub(crate) struct Held {
    /// The stored rows and columns.
    pub size: [usize; 2],
    pub transposed: bool,
    slabs: Vec<Slab>,
}

/// The rows that one block owned.
struct Slab {
    top: usize,
    cells: Cells,
    labels: Vec<String>,
}

impl Collector for Holder {
    fn collect(&self, block: &Block) -> Result<()> {
        let Block { cells, width, own, frame, labels, .. } = block;
        let (own_cells, mut copy) =
            (cells.slice(own.start * width..own.end * width), Cells::default());
        if !can_allocate(SPARE_BYTES) || copy.try_extend(own_cells, own_cells.len()).is_err() {
            let why = format!(
                "finding several placements needs the whole grid in memory, which ran out after \
                 {} cells; search a part of the grid, or leave out --top",
                frame.top * width
            );
            return Err(error::new(ErrorKind::Limit, why));
        }
        let labels = labels.get(own.clone()).unwrap_or_default().to_vec();
        let held = &mut *lock(&self.0);
        if !own.is_empty() {
            held.slabs.push(Slab { top: frame.top + own.start, cells: copy, labels });
        }
        (held.size, held.transposed) = ([held.size[0] + own.len(), *width], frame.transposed);
        Ok(())
    }
}

impl Holder {
    pub fn finish(self) -> Held {
        let mut held = into_inner(self.0);
        held.slabs.sort_unstable_by_key(|slab| slab.top);
        held
    }
}

impl Held {
    /// Copies some stored rows and columns into a block. For each row, `holes` gives the positions
    /// among those columns that become holes.
    pub fn block<'a, H: IntoIterator<Item = usize>>(
        &self,
        [rows, columns]: Extent,
        copy: &'a mut Cells,
        holes: impl Fn(usize) -> H,
    ) -> Block<'a> {
        let (height, width) = (rows.len(), columns.len());
        copy.clear();
        for (index, row) in rows.clone().enumerate() {
            let (slab, own_row) = self.find(row);
            let start = own_row * self.size[1] + columns.start;
            copy.extend(slab.cells.view().slice(start..start + width));
            copy.make_holes(holes(row).into_iter().map(|position| index * width + position));
        }
        let frame = Frame { top: rows.start, left: columns.start, transposed: self.transposed };
        Block { cells: copy.view(), holes: true, height, width, own: 0..height, frame, labels: &[] }
    }

    /// The part of the grid around some of its rows and columns.
    pub fn excerpt(&self, extent: &Extent, margin: usize) -> Excerpt {
        let frame = Frame { transposed: self.transposed, ..Frame::default() };
        let stored = grown(&frame.turned(extent.clone()), margin, &self.size.map(|end| 0..end));
        let labels = stored[0].clone().map(|row| self.find(row));
        let labels: Vec<_> =
            labels.map_while(|(slab, row)| slab.labels.get(row).cloned()).collect();
        let mut copy = Cells::default();
        Excerpt::cut(
            &Block { labels: &labels, ..self.block(stored, &mut copy, |_| []) },
            extent,
            margin,
        )
    }

    /// The slab that holds a stored row, and the row's number in it.
    fn find(&self, row: usize) -> (&Slab, usize) {
        let slab = &self.slabs[self.slabs.partition_point(|slab| slab.top <= row) - 1];
        (slab, row - slab.top)
    }
}
