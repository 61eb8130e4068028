//! The sets that `--shapes` knows by name: the built-in ones, and those in `my_shapes`.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use polysum::Shapes;

use crate::my_shapes;

pub const DEFAULT: &str = "tetrominoes";

const BUILT_IN: [(&str, Named); 7] = [
    ("dominoes", Named::All { cells: 2 }),
    ("trominoes", Named::All { cells: 3 }),
    ("tetrominoes", Named::All { cells: 4 }),
    ("pentominoes", Named::All { cells: 5 }),
    ("hexominoes", Named::All { cells: 6 }),
    ("heptominoes", Named::All { cells: 7 }),
    ("octominoes", Named::All { cells: 8 }),
];

/// What a name stands for.
#[derive(Clone, Copy)]
pub enum Named {
    /// Every polyomino of one size.
    All { cells: usize },
    /// A set from `my_shapes`.
    Own(&'static Shapes),
}

/// Every set, under its name on the command line.
static ALL: LazyLock<Vec<(String, Named)>> = LazyLock::new(|| {
    BUILT_IN.iter().chain(my_shapes::SETS).map(|&(name, set)| (spelled(name), set)).collect()
});

pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|(name, _)| name.as_str()).collect()
}

/// The set that a word names, with its usual spelling.
pub fn find(word: &OsStr) -> Option<&'static (String, Named)> {
    let word = spelled(word.to_str()?);
    ALL.iter().find(|(name, _)| *name == word)
}

/// `BIG_HOOKS` is `big-hooks` on the command line.
fn spelled(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

pub const fn is_built_in(name: &str) -> bool {
    let mut index = 0;
    while index < BUILT_IN.len() && !BUILT_IN[index].0.eq_ignore_ascii_case(name) {
        index += 1;
    }
    index < BUILT_IN.len()
}

/// Compiles sets as `polysum::shapes!` does, and lists them by name in `SETS`.
macro_rules! sets {
    (@list $(
        $(#[$attribute:meta])* $visibility:vis static $name:ident =
            $($word:ident)? $(($size:tt))? $({ $($shapes:tt)* })?;
    )*) => {
        &[$({
            assert!(
                !$crate::named::is_built_in(stringify!($name)),
                concat!("`", stringify!($name), "` is a built-in set; give yours another name"),
            );
            (stringify!($name), $crate::named::Named::Own(&$name))
        }),*]
    };
    // `shapes!` reports a mistake in the syntax, and says what to write.
    (@list $($mistaken:tt)*) => { &[] };
    ($($sets:tt)*) => {
        polysum::shapes! { $($sets)* }
        pub static SETS: &[(&str, $crate::named::Named)] = $crate::named::sets!(@list $($sets)*);
    };
}
pub(crate) use sets;

/// Takes any path, and tells the completion scripts the names.
#[derive(Clone)]
pub struct NameOrFile;

impl TypedValueParser for NameOrFile {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        PathBufValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names().into_iter().map(PossibleValue::new)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    sets! {
        /// Each form of a set has to reach the list.
        pub static BIG_DOT = fixed { Dot = "#" };
        static DOT = { Dot = ["#"] };
        static NUMBERED = all(1);
        static LETTERED = all(1) { O = "#" };
    }

    #[test]
    fn every_form_of_a_set_is_listed() {
        let names: Vec<_> = SETS.iter().map(|(name, _)| spelled(name)).collect();
        assert_eq!(names, ["big-dot", "dot", "numbered", "lettered"]);
    }

    #[test]
    fn only_built_in_names_are_taken() {
        assert_eq!(["DOMINOES", "OCTOMINOES", "DOT"].map(is_built_in), [true, true, false]);
    }
}
