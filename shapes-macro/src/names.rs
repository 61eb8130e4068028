//! The names of the variables in the generated code.

use std::collections::HashSet;

use polysum_plan::{Offset, Orientation};
use proc_macro2::Ident;
use quote::format_ident;

/// A cell by its compass direction from the anchor `o`: `n`, `se`, `see`, `s3e`.
pub(crate) fn cell([row, column]: Offset) -> Ident {
    let steps = |offset: i8, [back, forth]: [&str; 2]| {
        let direction = if offset < 0 { back } else { forth };
        match offset.unsigned_abs() {
            near @ 0..=2 => direction.repeat(near.into()),
            far => format!("{direction}{far}"),
        }
    };
    match steps(row, ["n", "s"]) + &steps(column, ["w", "e"]) {
        name if name.is_empty() => format_ident!("o"),
        name => format_ident!("{name}"),
    }
}

/// A variable for each orientation's plain sum: `t_0`, `t_1`, and so on.
pub(crate) fn sums<'a>(orientations: impl Iterator<Item = &'a Orientation>) -> Vec<Ident> {
    let mut taken = HashSet::new();
    let name = |orientation: &Orientation| {
        let shape = orientation.shape.to_ascii_lowercase().replace('-', "_");
        let mut number = 0;
        while !taken.insert(format!("{shape}_{number}")) {
            number += 1;
        }
        format_ident!("{shape}_{number}")
    };
    orientations.map(name).collect()
}
