//! Cells that may not be data, though nothing proves it: an edge of a table, or a number that is all
//! nines, that lies far beyond the rest.
//!
//! Only the cells under a result can make its sum wrong, so a doubt becomes a note only if a result
//! covers them.

mod spread;
mod survey;

use polysum_grid::Value;

use crate::range::{Area, letters};
pub(crate) use survey::Survey;

/// The doubtful cells of a grid.
#[derive(Debug, Default, PartialEq)]
pub struct Doubts {
    /// The first and the last row, and the first and the last column, if they are doubtful.
    pub(crate) edges: [Option<usize>; 4],
    /// The numbers that may stand for holes.
    pub(crate) nines: Vec<f64>,
    /// Where the grid lies in the text, unless totals were dropped from amid it.
    pub(crate) area: Option<Area>,
}

impl Doubts {
    /// The notes for results that cover these cells, each given as its `[row, column]` and its
    /// value. If nothing is in doubt, the cells are not looked at.
    pub fn notes(&self, covered: impl Iterator<Item = ([usize; 2], Option<Value>)>) -> Vec<String> {
        if self.edges == [None; 4] && self.nines.is_empty() {
            return Vec::new();
        }
        let (mut covers_edge, mut nines) = (false, Vec::new());
        for ([row, column], value) in covered {
            covers_edge |=
                self.edges[..2].contains(&Some(row)) || self.edges[2..].contains(&Some(column));
            let is_new = |value: &f64| self.nines.contains(value) && !nines.contains(value);
            nines.extend(value.map(Value::to_f64).filter(is_new));
        }
        let nines = nines.iter().map(|value| {
            format!(
                "the sum includes {value}, which lies far beyond the other cells; if it marks a \
                 missing cell, pass --nodata {value}"
            )
        });
        nines.chain(covers_edge.then(|| self.edge_note())).collect()
    }

    fn edge_note(&self) -> String {
        let way_out = match self.area {
            Some(area) => format!("pass --range {}", area.without(self.edges).range()),
            None => "remove them from the file".to_owned(),
        };
        format!(
            "the sum includes numbers far beyond the rest, which fill {}; if they are labels or \
             totals, {way_out}",
            edge_names(self.edges, self.area)
        )
    }
}

/// Such as `the last row and column F`.
pub(crate) fn edge_names(edges: [Option<usize>; 4], area: Option<Area>) -> String {
    let columns = match area {
        Some(area) => area.columns.map(|column| format!("column {}", letters(column))),
        None => ["the first column", "the last column"].map(String::from),
    };
    let names = ["the first row", "the last row", &columns[0], &columns[1]];
    let names = names.into_iter().zip(edges).filter_map(|(name, edge)| edge.map(|_| name));
    names.collect::<Vec<_>>().join(" and ")
}
