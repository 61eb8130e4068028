//! A set to edit. Run it, or read the code that it becomes:
//!
//! ```sh
//! cargo run -p my-shapes --profile quick
//! cargo expand -p my-shapes --profile quick PIECES
//! ```

use polysum::TETROMINOES;

polysum::shapes! {
    static PIECES = {
        ..TETROMINOES,
        Corner = ["###",
                  "#..",
                  "#.."],
    };
}

fn main() -> polysum::Result<()> {
    let grid =
        [[1, 2, 3, 4, 5], [5, 4, 3, 2, 1], [2, 3, 4, 5, 6], [6, 5, 4, 3, 2], [1, 2, 1, 2, 1]];
    let best = PIECES.best_of_rows(grid)?;
    println!("{best}\n{}", PIECES.orientations()[best.orientation()]);
    Ok(())
}
