//! The number types that a caller's slice may hold.

use polysum_grid::Slice;

/// A type of cell: any integer of up to 64 bits, `f32` or `f64`.
///
/// ```
/// assert_eq!(polysum::TROMINOES.best(&[255_u8; 3], 3)?.sum(), 765);
/// assert_eq!(polysum::TROMINOES.best(&[0.5_f32; 3], 3)?.sum(), 1.5);
/// # Ok::<(), polysum::Error>(())
/// ```
pub trait Cell: Sealed {}

/// Erases the type, so that the search is compiled here and not in each caller.
pub trait Sealed: Copy {
    fn erase(cells: &[Self]) -> Slice<'_>;
}

macro_rules! cell_types {
    ($($name:ident($type:ty)),*) => {$(
        impl Cell for $type {}

        impl Sealed for $type {
            fn erase(cells: &[Self]) -> Slice<'_> {
                Slice::$name(cells)
            }
        }
    )*};
}
cell_types!(I8(i8), I16(i16), I32(i32), I64(i64), Isize(isize), F32(f32), F64(f64));
cell_types!(U8(u8), U16(u16), U32(u32), U64(u64), Usize(usize));
