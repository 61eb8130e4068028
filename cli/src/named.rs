//! The sets that `--shapes` knows by name: the built-in ones, and those in `my_shapes`.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};

use crate::my_shapes;
use crate::sets::{BUILT_IN, Named};

pub const DEFAULT: &str = "tetrominoes";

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
    use crate::sets::{is_built_in, sets};

    sets! {
        /// Each form of a set has to reach the list.
        pub static BIG_DOT = fixed { Dot = "#" };
        static DOT = { Dot = ["#"] };
        static NUMBERED = all(1);
        static LETTERED = all(1) { O = "#" };
        static MORE = { ..TROMINOES, ..DOT };
    }

    #[test]
    fn every_form_of_a_set_is_listed() {
        let names: Vec<_> = SETS.iter().map(|(name, _)| spelled(name)).collect();
        assert_eq!(names, ["big-dot", "dot", "numbered", "lettered", "more"]);
    }

    #[test]
    fn only_built_in_names_are_taken() {
        assert_eq!(["DOMINOES", "OCTOMINOES", "DOT"].map(is_built_in), [true, true, false]);
    }
}
