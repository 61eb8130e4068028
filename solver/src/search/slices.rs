//! Searches the cells that a caller holds.

use polysum_grid::error::{self, Flag, Remedy, Result, counted};
use polysum_grid::{Error, ErrorKind, Slice};

use super::{Cell, Search};
use crate::engine::{Block, Contest, Engine, SliceSource, top};
use crate::placement::Placement;
use crate::placements::Placements;
use crate::shapes::Orientation;
use crate::target::Target;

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
        self.best_of_slice(T::erase(cells), width).map_err(naming_calls)
    }

    fn best_of_slice(&self, cells: Slice, width: usize) -> Result<Placement> {
        let ((engine, orientations), contest) = (self.engine()?, Contest::new());
        let source = SliceSource::new(cells, width, &self.nodata)?;
        source.for_each_block(engine.reach(), self.goal.threads, &|block| {
            let keep = |found| Placement::new(engine, orientations, found, block);
            contest.enter(engine, block, keep).map(drop)
        })?;
        let (_, best) = contest.winner().ok_or_else(|| engine.no_placement(source.size))?;
        best.settled(source.is_decimal())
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
            return Err(self.engine().map_err(naming_calls)?.0.no_placement(size));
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
        self.top_of_slice(count, T::erase(cells), width).map_err(naming_calls)
    }

    fn top_of_slice(&self, count: usize, cells: Slice, width: usize) -> Result<Vec<Placement>> {
        let (engine, orientations) = self.engine()?;
        let source = SliceSource::new(cells, width, &self.nodata)?;
        let grid = source.hold()?;
        let block = Block::of_grid(&grid);
        let found = top(engine, &block, count)?;
        if found.is_empty() && count > 0 {
            return Err(engine.no_placement(source.size));
        }
        let placements =
            found.into_iter().map(|it| Placement::new(engine, orientations, it, &block));
        placements.map(|placement| placement.settled(source.is_decimal())).collect()
    }

    /// Lists every placement that covers no hole, once, in an order that is the same on every run.
    ///
    /// Where [holes](Search::holes) are zero, it lists the placements that count then.
    ///
    /// Use it where a rule of your own decides which placements are legal. The iterator works on a
    /// copy of the cells, and sums a placement when it is asked for. Each sum
    /// is the one that [`Search::best`] would give.
    ///
    /// ```
    /// const TAKEN: i32 = -1;
    /// let board = [1, 2, TAKEN, 4, 5, 6];
    /// let legal = polysum::TROMINOES.search().nodata(TAKEN).placements(&board, 3)?;
    /// let in_the_corner = legal.filter(|placement| placement.cells().contains(&[0, 0]));
    /// let best = in_the_corner.max_by_key(polysum::Placement::sum);
    /// assert_eq!(best.unwrap().sum(), 10);
    /// # Ok::<(), polysum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Search::top`], or if a sum could overflow an `f64`. Where nothing fits, the
    /// iterator is empty.
    pub fn placements<T: Cell>(&self, cells: &[T], width: usize) -> Result<Placements<'a>> {
        self.placements_on_slice(T::erase(cells), width).map_err(naming_calls)
    }

    fn placements_on_slice(&self, cells: Slice, width: usize) -> Result<Placements<'a>> {
        let (engine, orientations) = self.engine()?;
        Placements::new(engine, orientations, SliceSource::new(cells, width, &self.nodata)?.hold()?)
    }

    #[inline]
    fn engine(&self) -> Result<(Engine<'a>, &'a [Orientation])> {
        match self.target {
            Target::Shapes(shapes) => {
                Ok((Engine::new(&shapes.set, self.goal)?, &shapes.orientations))
            }
            #[cfg(feature = "read")]
            Target::Circle { .. } => {
                let why =
                    "a circle needs a raster's map, which a slice lacks; use the shape `disc:R`";
                Err(error::new(ErrorKind::Options, why))
            }
        }
    }
}

/// Words an error's remedy for a programmer.
#[cold]
fn naming_calls(error: Error) -> Error {
    error::reworded(error, |remedy| match remedy {
        Remedy::Nodata(value) => Some(format!("if such cells are missing, call nodata({value})")),
        Remedy::LeaveOut(Flag::Method) => Some("use the default method".into()),
        _ => None,
    })
}
