//! Watches a table's rows go by, and keeps what it takes to find the doubtful cells.

use polysum_grid::{Stored, View, with_cells};

use super::Doubts;
use super::spread::Spread;

/// The fewest numbers that make an edge doubtful.
const LEAST_NUMBERS: usize = 4;
/// About this many cells are passed over at once if they hold nothing new.
const BATCH_CELLS: usize = 2048;

/// The first column, the inner columns and the last column of some rows.
type Band = [Spread; 3];

#[derive(Clone, Default)]
pub(crate) struct Survey {
    /// The cells in a stored row.
    width: usize,
    /// The last column, not counting one that may be only a separator at the end of each line.
    right: usize,
    /// The first row, the inner rows, and the last row that has a number.
    bands: [Band; 3],
    /// The row that the last band holds.
    bottom: usize,
    rows: usize,
}

impl Survey {
    pub fn new(width: usize, columns: usize) -> Self {
        Self { width, right: columns - 1, ..Self::default() }
    }

    /// Takes the next rows.
    pub fn add(&mut self, rows: View) {
        with_cells!(rows, cells => self.add_rows(cells));
    }

    fn add_rows<L: Stored + PartialOrd>(&mut self, cells: &[L]) {
        let width = self.width;
        // Any row may turn out to be the last, so the last that has a number is set aside.
        let last = cells.iter().rposition(|cell| !cell.is_hole()).map(|last| last / width);
        if let Some(last) = last {
            let earlier = std::mem::take(&mut self.bands[2]);
            self.bands[1].iter_mut().zip(&earlier).for_each(|(inner, part)| inner.join(part));
            let first = usize::from(self.rows == 0);
            self.add_to_band(0, &cells[..first * width]);
            if last >= first {
                let batches = &cells[first * width..last * width];
                for batch in batches.chunks(BATCH_CELLS.next_multiple_of(width)) {
                    self.add_inner(batch);
                }
                self.add_to_band(2, &cells[last * width..][..width]);
                self.bottom = self.rows + last;
            }
        }
        self.rows += cells.len() / width;
    }

    fn add_inner<L: Stored + PartialOrd>(&mut self, rows: &[L]) {
        let [left, inner, right] = &self.bands[1];
        if !(inner.meets(left) && inner.meets(right) && inner.holds(rows)) {
            self.add_to_band(1, rows);
        }
    }

    fn add_to_band<L: Stored + PartialOrd>(&mut self, band: usize, rows: &[L]) {
        let [left, inner, right] = &mut self.bands[band];
        for row in rows.chunks_exact(self.width) {
            left.add(&row[..1]);
            if self.right > 0 {
                inner.add(&row[1..self.right]);
                right.add(&row[self.right..=self.right]);
            }
            inner.add(&row[self.right + 1..]);
        }
    }

    /// The doubts about a grid that turned out to have so many `columns`.
    pub fn finish(&self, columns: usize) -> Doubts {
        let choices = (1..16).map(|bits| [1, 2, 4, 8].map(|bit| bits & bit != 0));
        let choices = choices.filter(|edges| !edges[3] || columns == self.right + 1);
        // The most edges win. Of two rows that are far from each other, the larger is doubtful.
        let rank = |&edges: &[bool; 4]| {
            (edges.iter().filter(|&&edge| !edge).count(), self.rest(edges).scale().to_bits())
        };
        let edges = choices.filter(|&edges| self.are_far(edges)).min_by_key(rank);
        let edges = edges.unwrap_or_default();
        let (rest, places) = (self.rest(edges), [0, self.bottom, 0, self.right]);
        let mut nines: Vec<_> =
            self.bands.iter().flatten().flat_map(|it| it.nines.clone()).collect();
        nines.retain(|&value| rest.is_marker(value));
        nines.sort_by(f64::total_cmp);
        nines.dedup();
        let edges = std::array::from_fn(|edge| edges[edge].then_some(places[edge]));
        Doubts { edges, nines, area: None }
    }

    /// Whether each of these edges is far from the cells in none of them. A corner that two of them
    /// share may hold anything.
    fn are_far(&self, edges: [bool; 4]) -> bool {
        let rest = self.rest(edges);
        let is_far = |edge: usize| {
            let is_shared =
                |sides: [bool; 4]| (0..4).any(|it| it != edge && sides[it] && edges[it]);
            let own = self.joined(|sides| sides[edge] && !is_shared(sides));
            self.joined(|sides| sides[edge]).count >= LEAST_NUMBERS
                && own.count > 1
                && rest.is_far_from(&own)
        };
        rest.scale() > 0.0 && (0..4).filter(|&edge| edges[edge]).all(is_far)
    }

    fn rest(&self, edges: [bool; 4]) -> Spread {
        self.joined(|sides| !(0..4).any(|edge| sides[edge] && edges[edge]))
    }

    /// Joins those of the table's nine parts that pass a test of which edges they lie on.
    fn joined(&self, test: impl Fn([bool; 4]) -> bool) -> Spread {
        let mut all = Spread::default();
        for (row, band) in self.bands.iter().enumerate() {
            for (column, part) in band.iter().enumerate() {
                if test([row == 0, row == 2, column == 0, column == 2]) {
                    all.join(part);
                }
            }
        }
        all
    }
}
