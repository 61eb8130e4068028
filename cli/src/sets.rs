//! The built-in sets of `--shapes`, and the macro that lists more beside them.

use polysum::Shapes;

pub const BUILT_IN: [(&str, Named); 7] = [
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
                !$crate::sets::is_built_in(stringify!($name)),
                concat!("`", stringify!($name), "` is a built-in set; give yours another name"),
            );
            (stringify!($name), $crate::sets::Named::Own(&$name))
        }),*]
    };
    // `shapes!` reports a mistake in the syntax, and says what to write.
    (@list $($mistaken:tt)*) => { &[] };
    ($($sets:tt)*) => {
        // A set may build on a built-in one, as in `..TETROMINOES`.
        #[allow(unused_imports, clippy::wildcard_imports)]
        use polysum::*;
        polysum::shapes! { $($sets)* }
        pub static SETS: &[(&str, $crate::sets::Named)] = $crate::sets::sets!(@list $($sets)*);
    };
}
pub(crate) use sets;
