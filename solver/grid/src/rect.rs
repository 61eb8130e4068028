//! A rectangle of cells.

use std::ops::Range;

/// Some consecutive rows and columns of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// Its first row and column.
    pub start: [usize; 2],
    /// The row and the column after its last.
    pub end: [usize; 2],
}

impl Rect {
    /// The rectangle of this size whose top left cell is `start`.
    #[inline]
    pub fn new(start: [usize; 2], [rows, columns]: [usize; 2]) -> Self {
        Self { start, end: [start[0] + rows, start[1] + columns] }
    }

    /// Some consecutive columns of one row.
    #[inline]
    pub fn of_span((row, columns): (usize, Range<usize>)) -> Self {
        Self { start: [row, columns.start], end: [row + 1, columns.end] }
    }

    /// The number of its rows and of its columns.
    #[inline]
    pub fn size(self) -> [usize; 2] {
        [self.end[0] - self.start[0], self.end[1] - self.start[1]]
    }

    /// Its rows.
    #[inline]
    pub fn rows(self) -> Range<usize> {
        self.start[0]..self.end[0]
    }

    /// Its columns.
    #[inline]
    pub fn columns(self) -> Range<usize> {
        self.start[1]..self.end[1]
    }

    /// Whether it has no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.rows().is_empty() || self.columns().is_empty()
    }

    /// Whether the cell at `[row, column]` is one of its own.
    #[inline]
    pub fn contains(self, [row, column]: [usize; 2]) -> bool {
        self.rows().contains(&row) && self.columns().contains(&column)
    }

    /// Its cells, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = [usize; 2]> + Clone {
        self.rows().flat_map(move |row| self.columns().map(move |column| [row, column]))
    }

    /// The cells that are in both.
    #[inline]
    pub fn meet(self, other: Self) -> Self {
        let end = [0, 1].map(|axis| self.end[axis].min(other.end[axis]));
        Self {
            start: [0, 1].map(|axis| self.start[axis].max(other.start[axis]).min(end[axis])),
            end,
        }
    }

    /// The least rectangle that holds both.
    #[inline]
    pub fn join(self, other: Self) -> Self {
        let start = [0, 1].map(|axis| self.start[axis].min(other.start[axis]));
        Self { start, end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])) }
    }

    /// Adds `margin` cells on each side, and then drops what lies outside a grid of this `size`.
    pub fn grown(self, margin: usize, size: [usize; 2]) -> Self {
        let end = [0, 1].map(|axis| self.end[axis].saturating_add(margin).min(size[axis]));
        let start = [0, 1].map(|axis| self.start[axis].saturating_sub(margin).min(end[axis]));
        Self { start, end }
    }

    /// Cuts it into rectangles of at most this size, in reading order.
    #[inline]
    pub fn split(self, [rows, columns]: [usize; 2]) -> impl Iterator<Item = Self> {
        let Self { start: [mut top, mut left], end } = self;
        std::iter::from_fn(move || {
            if top >= end[0] || left >= end[1] {
                return None;
            }
            let [bottom, right] = [end[0].min(top + rows), end[1].min(left + columns)];
            let part = Self { start: [top, left], end: [bottom, right] };
            [top, left] = if right < end[1] { [top, right] } else { [bottom, self.start[1]] };
            Some(part)
        })
    }
}

/// Words where some runs of cells lie, as in "rows 3-4, columns 0-2 and 358-359". The date
/// line may cut a circle in two.
pub fn rows_and_columns(runs: impl Iterator<Item = (usize, Range<usize>)>) -> String {
    let (rows, columns): (Vec<_>, Vec<_>) = runs.map(|(row, it)| (row..row + 1, it)).unzip();
    format!("{}, {}", spelled("row", rows), spelled("column", columns))
}

/// Joins spans that touch, and lists what is left.
fn spelled(noun: &str, mut spans: Vec<Range<usize>>) -> String {
    spans.sort_unstable_by_key(|span| span.start);
    spans.dedup_by(|next, joined| {
        let touches = next.start <= joined.end;
        joined.end = if touches { joined.end.max(next.end) } else { joined.end };
        touches
    });
    let plural = if matches!(&spans[..], [only] if only.len() == 1) { "" } else { "s" };
    let spans = spans.iter().map(|span| match span.len() {
        1 => span.start.to_string(),
        _ => format!("{}-{}", span.start, span.end - 1),
    });
    format!("{noun}{plural} {}", spans.collect::<Vec<_>>().join(" and "))
}
