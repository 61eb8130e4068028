//! Memory for a large grid, in huge pages where the system has them. In pages of the usual size, the
//! first touch of each takes longer than reading the file and searching it together.

use memmap2::MmapMut;

use super::stored::{Kind, Stored, View};

/// The usual size of a huge page.
const PAGE_BYTES: usize = 2 << 20;

/// Room for a fixed number of cells of one type.
pub struct Pages {
    memory: MmapMut,
    kind: Kind,
    used_bytes: usize,
}

impl Pages {
    /// Room for `count` cells of the same type as these, unless they are few or memory is short.
    pub fn new(like: View, count: usize) -> Option<Self> {
        let bytes = count.checked_mul(bytes_of(like).len().checked_div(like.len())?)?;
        let pages = Some(bytes.div_ceil(PAGE_BYTES)).filter(|&pages| pages > 2)?;
        let memory = MmapMut::map_anon(pages.checked_mul(PAGE_BYTES)?).ok()?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Some(Self { memory, kind: like.kind(), used_bytes: 0 })
    }

    pub fn view(&self) -> View<'_> {
        with_type!(self.kind, L => return L::view(bytemuck::cast_slice(&self.memory[..self.used_bytes])));
        View::I16(&[])
    }

    /// Returns false if the cells are too many, or of another type.
    pub fn try_extend(&mut self, more: View) -> bool {
        let (bytes, free) = (bytes_of(more), &mut self.memory[self.used_bytes..]);
        let fits = more.is_empty() || (more.kind() == self.kind && bytes.len() <= free.len());
        if fits {
            free[..bytes.len()].copy_from_slice(bytes);
            self.used_bytes += bytes.len();
        }
        fits
    }
}

fn bytes_of(cells: View<'_>) -> &[u8] {
    crate::with_cells!(cells, cells => bytemuck::cast_slice(cells))
}
