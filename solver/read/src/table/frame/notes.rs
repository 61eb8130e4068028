//! Tells the user what the frame has dropped.

use polysum_grid::error::quoted;

use super::{Frame, MAX_ALIKE};
use crate::range::letters;
use crate::table::sheet::{Content, note_titles};

impl Frame<'_> {
    /// Says what was taken for a title, a label or a total.
    pub fn note(&self, notes: &mut Vec<String>) {
        note_titles(self.titles(), notes);
        let mut note = |all: &mut dyn Iterator<Item = String>| notes.extend(all.take(MAX_ALIKE));
        let names = self.name_rows.iter().map(|&row| &self.sheet.records[row]);
        note(
            &mut names
                .map(|it| format!("took line {} as column labels: {}", it.number(), it.shown())),
        );
        let labels = (0..self.columns.start).chain(self.columns.end..self.typical.count);
        note(&mut labels.filter_map(|column| {
            let label =
                self.body().find(|row| row.content(column) != Content::Empty)?.field(column);
            let name = if column == 0 {
                "the first column".into()
            } else {
                format!("column {}", letters(column))
            };
            Some(format!("took {name} as row labels, from {}", quoted(label.text)))
        }));
        let comments =
            self.sheet.row_like_comments.iter().filter(|&&line| line < self.first_row().number());
        note(&mut comments.map(|line| format!("skipped line {line} as a comment")));
        note(
            &mut self
                .totals()
                .into_values()
                .map(|name| format!("dropped the column {} as totals", quoted(name.text))),
        );
    }
}
