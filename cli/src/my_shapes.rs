//! Sets of your own. Add one below, and `--shapes` knows it by its name in lower case.
//!
//! `docs/add-a-shape.md` has the syntax, and shows how to read the code that a set becomes.

crate::sets::sets! {
    /// An example, which `--shapes corners` chooses. The tests use it.
    static CORNERS = {
        Corner = ["###",
                  "#..",
                  "#.."],
    };
}
