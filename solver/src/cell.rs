//! The number types that a caller's slice may hold.

use std::ops::Range;

use crate::cells::{Cells, View};

/// A type of cell: any integer of up to 64 bits, `f32` or `f64`.
///
/// ```
/// assert_eq!(polysum::TROMINOES.best(&[255_u8; 3], 3)?.sum(), 765);
/// assert_eq!(polysum::TROMINOES.best(&[0.5_f32; 3], 3)?.sum(), 1.5);
/// # Ok::<(), polysum::Error>(())
/// ```
pub trait Cell: Sealed {}

/// Erases the type, so that the search is compiled here and not in each caller.
pub trait Sealed: Sized {
    fn erase(cells: &[Self]) -> Slice<'_>;
}

macro_rules! cell_types {
    (
        borrowed: $($own:ident($own_type:ty)),*;
        widened: $($narrow:ident($narrow_type:ty) => $lane:ty),*;
        checked: $($wide:ident($wide_type:ty)),*;
    ) => {
        cell_types!($($own($own_type),)* $($narrow($narrow_type),)* $($wide($wide_type),)*);

        impl<'a> Slice<'a> {
            /// Whether [`Slice::view`] copies nothing.
            pub(crate) fn is_borrowed(self) -> bool {
                matches!(self, $(Self::$own(_))|*)
            }

            /// Some of the cells in a lane type, or the position of one that no lane holds.
            pub(crate) fn view(self, range: Range<usize>, copy: &'a mut Cells) -> Result<View<'a>, usize> {
                match self {
                    $(Self::$own(cells) => return Ok(View::$own(&cells[range])),)*
                    $(Self::$narrow(cells) => {
                        copy.reset().extend(cells[range].iter().copied().map(<$lane>::from));
                    })*
                    $(Self::$wide(cells) => {
                        let lanes = copy.reset();
                        for &cell in &cells[range] {
                            lanes.push(i64::try_from(cell).map_err(|_| lanes.len())?);
                        }
                    })*
                }
                Ok(copy.view())
            }
        }
    };
    ($($name:ident($type:ty),)*) => {
        #[derive(Clone, Copy)]
        pub enum Slice<'a> {
            $($name(&'a [$type]),)*
        }
        $(
            impl Cell for $type {}
            impl Sealed for $type {
                fn erase(cells: &[Self]) -> Slice<'_> {
                    Slice::$name(cells)
                }
            }
        )*
    };
}

cell_types! {
    borrowed: I16(i16), I32(i32), I64(i64), F64(f64);
    widened: I8(i8) => i16, U8(u8) => i16, U16(u16) => i32, U32(u32) => i64, F32(f32) => f64;
    checked: U64(u64), Usize(usize), Isize(isize);
}
