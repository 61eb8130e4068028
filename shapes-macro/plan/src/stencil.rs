//! A shape as a box of marks, in which a million cells are sorted or flooded in one pass.

/// Which cells of a box belong to a shape.
pub(crate) struct Stencil {
    height: i16,
    width: i16,
    marks: Vec<bool>,
}

impl Stencil {
    /// Marks `cells` in the smallest box that holds them, whose top left corner becomes `[0, 0]`.
    pub fn of(cells: impl Iterator<Item = [i16; 2]> + Clone) -> Self {
        let nothing = [i16::MAX, i16::MAX, i16::MIN, i16::MIN];
        let [top, left, bottom, right] =
            cells.clone().fold(nothing, |[top, left, bottom, right], [row, column]| {
                [top.min(row), left.min(column), bottom.max(row), right.max(column)]
            });
        let (height, width) = (bottom - top + 1, right - left + 1);
        let mut marks = vec![false; height as usize * width as usize];
        cells.for_each(|[row, column]| {
            marks[(row - top) as usize * width as usize + (column - left) as usize] = true;
        });
        Self { height, width, marks }
    }

    /// The number of rows and of columns.
    pub fn span(&self) -> [usize; 2] {
        [self.height as usize, self.width as usize]
    }

    /// Each row's marks.
    pub fn rows(&self) -> impl Iterator<Item = &[bool]> {
        self.marks.chunks(self.width as usize)
    }

    /// The marked cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = [i16; 2]> {
        self.rows().zip(0..).flat_map(|(marks, row)| {
            marks.iter().zip(0..).filter_map(move |(&mark, column)| mark.then_some([row, column]))
        })
    }

    /// The first cell that is not joined, edge to edge, to the first of all.
    pub fn first_stranded(mut self) -> Option<[i16; 2]> {
        let mut frontier: Vec<_> = self.cells().take(1).collect();
        while let Some(cell) = frontier.pop() {
            if self.erase(cell) {
                frontier.extend(neighbours(cell));
            }
        }
        self.cells().next()
    }

    /// Clears a cell, and says whether it was marked.
    fn erase(&mut self, [row, column]: [i16; 2]) -> bool {
        (0..self.height).contains(&row)
            && (0..self.width).contains(&column)
            && std::mem::take(&mut self.marks[row as usize * self.width as usize + column as usize])
    }
}

pub(crate) fn neighbours([row, column]: [i16; 2]) -> [[i16; 2]; 4] {
    [[row - 1, column], [row, column - 1], [row, column + 1], [row + 1, column]]
}
