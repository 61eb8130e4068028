//! Searches the cells that a caller holds.

mod source;

use std::sync::Mutex;

use polysum_grid::error::{self, Result, counted};
use polysum_grid::{ErrorKind, Slice, into_inner, lock};

use crate::cell::Cell;
use crate::leader::Leader;
use crate::placement::Placement;
use crate::placements::Placements;
use crate::search::Search;
use crate::top::top;
use source::SliceSource;

impl<'a> Search<'a> {
    /// Searches `cells`, which holds the rows one after another, each `width` long. NaN is a hole.
    ///
    /// # Errors
    ///
    /// | [Kind](crate::Error::kind) | When |
    /// |---|---|
    /// | [`NoPlacement`](ErrorKind::NoPlacement) | No shape fits on the grid without covering a hole. |
    /// | [`Malformed`](ErrorKind::Malformed) | The cells do not divide into rows. |
    /// | [`Limit`](ErrorKind::Limit) | A float or the sum is infinite, or an integer is beyond ±2⁶²/k² for shapes of k cells. For large shapes that limit is ±2⁶³/k. |
    /// | [`Options`](ErrorKind::Options) | The method does not know these shapes. |
    pub fn best<T: Cell>(&self, cells: &[T], width: usize) -> Result<Placement> {
        self.best_of_slice(T::erase(cells), width)
    }

    fn best_of_slice(&self, cells: Slice, width: usize) -> Result<Placement> {
        let (engine, source) = (self.engine()?, SliceSource::new(cells, width, self.nodata)?);
        let shared = Mutex::new((Leader::default(), None));
        source.for_each_block(engine.reach(), self.threads, &|block| {
            let so_far = lock(&shared).0;
            if let Leader(Some(best)) = engine.search(block, so_far)? {
                let (leader, placement) = &mut *lock(&shared);
                if leader.offer(best) {
                    *placement = Some(engine.placement(best, block));
                }
            }
            Ok(())
        })?;
        let best = into_inner(shared).1.ok_or_else(|| self.no_placement(source.size))?;
        self.result(best, source.is_decimal())
    }

    /// Searches a grid that is given row by row. The cells are copied first.
    ///
    /// ```
    /// let cells = [9, 9, 1, 2, 9, 9, 3, 4];
    /// let right_half = cells.chunks(4).map(|row| &row[2..]);
    /// assert_eq!(polysum::TETROMINOES.search().best_of_rows(right_half)?.sum(), 10);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Search::best`]. Rows of unequal length are [`Malformed`](ErrorKind::Malformed).
    pub fn best_of_rows<T: Cell>(
        &self,
        rows: impl IntoIterator<Item = impl AsRef<[T]>>,
    ) -> Result<Placement> {
        let (rows, mut cells, mut size) = (rows.into_iter(), Vec::new(), [0, 0]);
        let expected_rows = rows.size_hint().0;
        for row in rows {
            let (row, [index, width]) = (row.as_ref(), size);
            if index == 0 {
                // The size hint may be wrong, so a failure to reserve for it is no error.
                _ = cells.try_reserve_exact(expected_rows.saturating_mul(row.len()));
            } else if row.len() != width {
                let why = format!(
                    "row {index} has {}, but row 0 has {width}",
                    counted(row.len(), "cell")
                );
                return Err(error::new(ErrorKind::Malformed, why));
            }
            cells.extend_from_slice(row);
            size = [index + 1, row.len()];
        }
        if cells.is_empty() {
            return Err(self.no_placement(size));
        }
        self.best(&cells, size[1])
    }

    /// Finds the best placement and then, again and again, the best that keeps the
    /// [gap](Search::gap) to all before it. It stops at `count`, or when no more fit.
    ///
    /// It works on a copy of the cells.
    ///
    /// ```
    /// let cells = [5, 5, 5, 4, 4, 4, 1, 3, 3, 3];
    /// let sums = |gap| -> Result<Vec<f64>, polysum::Error> {
    ///     let found = polysum::TROMINOES.search().gap(gap).top(5, &cells, 10)?;
    ///     Ok(found.iter().map(|placement| placement.sum().into()).collect())
    /// };
    /// assert_eq!(sums(0)?, [15.0, 12.0, 9.0]);
    /// assert_eq!(sums(1)?, [15.0, 9.0]);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Search::best`]. If there is no memory for the copy, that is a
    /// [`Limit`](ErrorKind::Limit).
    pub fn top<T: Cell>(&self, count: usize, cells: &[T], width: usize) -> Result<Vec<Placement>> {
        self.top_of_slice(count, T::erase(cells), width)
    }

    fn top_of_slice(&self, count: usize, cells: Slice, width: usize) -> Result<Vec<Placement>> {
        let (engine, source) = (self.engine()?, SliceSource::new(cells, width, self.nodata)?);
        match top(engine, &source.hold()?, count, self.gap)? {
            _ if count == 0 => Ok(Vec::new()),
            found => self.results(found, source.size, source.is_decimal()),
        }
    }

    /// Lists every placement that covers no hole, once, in an order that is the same on every run.
    ///
    /// Where [holes](Search::holes) are zero, it lists the placements that count then.
    ///
    /// Use it where a rule of your own decides which placements are legal. The iterator works on a
    /// copy of the cells, sums each placement as it comes to it, and allocates nothing for a
    /// placement unless [`Placement::cells`] is called. For a set from [`shapes!`](crate::shapes)
    /// it runs the macro's plain sums. Each sum is the one that [`Search::best`] would give.
    ///
    /// ```
    /// const TAKEN: i32 = -1;
    /// let board = [1, 2, TAKEN, 4, 5, 6];
    /// let legal = polysum::TROMINOES.search().nodata(TAKEN).placements(&board, 3)?;
    /// let in_the_corner = legal.filter(|placement| placement.cells().contains(&[0, 0]));
    /// let best = in_the_corner.max_by(|a, b| a.sum().total_cmp(&b.sum()));
    /// assert_eq!(best.unwrap().sum(), 10);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Search::top`], or if a sum could overflow an `f64`. Where nothing fits, the
    /// iterator is empty.
    pub fn placements<T: Cell>(&self, cells: &[T], width: usize) -> Result<Placements<'a>> {
        self.placements_on(SliceSource::new(T::erase(cells), width, self.nodata)?.hold()?)
    }
}
