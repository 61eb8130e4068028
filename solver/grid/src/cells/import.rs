//! Turns plain numbers of any type into cells.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::Cells;
use super::stored::{Kind, Stored};
use crate::nodata::Nodata;
use crate::value::Value;

/// How many numbers are converted at a time. They stay in the L1 cache until they are appended.
const RUN: usize = 512;

macro_rules! slice {
    ($($name:ident($type:ty)),*) => {
        /// Plain numbers, among which only NaN is a hole.
        #[derive(Clone, Copy, Debug)]
        #[expect(missing_docs, reason = "each variant is named for its type")]
        pub enum Slice<'a> {
            $($name(&'a [$type]),)*
        }

        impl Slice<'_> {
            /// How many numbers there are.
            pub fn len(self) -> usize {
                match self {
                    $(Self::$name(numbers) => numbers.len(),)*
                }
            }

            /// Whether there are none.
            pub fn is_empty(self) -> bool {
                self.len() == 0
            }

            /// Some of the numbers.
            pub fn slice(self, range: Range<usize>) -> Self {
                match self {
                    $(Self::$name(numbers) => Self::$name(&numbers[range]),)*
                }
            }
        }
    };
}

slice! {
    I8(i8), U8(u8), I16(i16), U16(u16), I32(i32), U32(u32), I64(i64), U64(u64),
    Isize(isize), Usize(usize), F32(f32), F64(f64)
}

impl Cells {
    /// Appends plain numbers, and makes a hole of each that matches `nodata`.
    ///
    /// # Errors
    ///
    /// The index of the first integer that is no hole and lies beyond ±`i64::MAX`.
    pub fn import(&mut self, cells: Slice, nodata: Option<Value>) -> Result<(), usize> {
        let marker = nodata.unwrap_or(Value::Decimal(f64::NAN));
        let is_single = matches!(cells, Slice::F32(_));
        self.import_matching(
            cells,
            if is_single { Nodata::single(marker) } else { Nodata::new(marker) },
        )
    }

    /// Like [`Cells::import`], for a caller that chooses how the marker matches.
    ///
    /// # Errors
    ///
    /// The same as for [`Cells::import`].
    pub fn import_matching(&mut self, cells: Slice, nodata: Nodata) -> Result<(), usize> {
        let signed = |cell: u64| i64::try_from(cell).unwrap_or(i64::MIN);
        let unsigned = |cell: u64| {
            let value = i64::try_from(cell).map_or(Value::Decimal(cell as f64), Value::Integer);
            (signed(cell), nodata.matches(value))
        };
        // A cell of `i16::MIN` would be taken for a hole, so it and all after it are stored as `i32`.
        // The same goes for `i32::MIN`.
        match cells {
            Slice::I8(cells) => self.integers(cells, nodata, i16::from),
            Slice::U8(cells) => self.integers(cells, nodata, i16::from),
            Slice::I16(cells) => (self.integers(cells, nodata, i16::from))
                .or_else(|lowest| self.integers(&cells[lowest..], nodata, i32::from)),
            Slice::U16(cells) => self.integers(cells, nodata, i32::from),
            Slice::I32(cells) => (self.integers(cells, nodata, i32::from))
                .or_else(|lowest| self.integers(&cells[lowest..], nodata, i64::from)),
            Slice::U32(cells) => self.integers(cells, nodata, i64::from),
            Slice::I64(cells) => self.integers(cells, nodata, i64::from),
            Slice::Isize(cells) => self.integers(cells, nodata, |cell| cell as i64),
            Slice::U64(cells) => self.convert(cells, unsigned),
            Slice::Usize(cells) => self.convert(cells, |cell| unsigned(cell as u64)),
            Slice::F32(cells) => {
                let [low, high] = nodata.singles().unwrap_or([f32::NAN; 2]);
                self.convert(cells, move |cell| (cell, low <= cell && cell <= high))
            }
            Slice::F64(cells) => {
                self.convert(cells, move |cell| (cell, nodata.matches(Value::Decimal(cell))))
            }
        }
    }

    fn integers<T: Copy + Default + PartialEq + TryFrom<i64>, L: Stored>(
        &mut self,
        numbers: &[T],
        nodata: Nodata,
        widen: impl Fn(T) -> L + Copy,
    ) -> Result<(), usize> {
        let marker = nodata.integer();
        let (is_set, marker) = (marker.is_some(), marker.unwrap_or_default());
        self.convert(numbers, move |number| (widen(number), is_set && number == marker))
    }

    /// Appends what `convert` gives: a cell, and whether to make it a hole. Stops at an integer that
    /// would pass for a hole, and fails with its index.
    fn convert<T: Copy, L: Stored>(
        &mut self,
        numbers: &[T],
        convert: impl Fn(T) -> (L, bool) + Copy,
    ) -> Result<(), usize> {
        let looks_like_hole =
            |(cell, is_nodata): (L, bool)| L::KIND < Kind::F32 && cell.is_hole() && !is_nodata;
        let (level, mut run) = (Level::new(), [L::HOLE; RUN]);
        for (count, numbers) in numbers.chunks(RUN).enumerate() {
            let has_clash = dispatch!(level, _ => {
                let (convert, mut has_clash) = (convert, false);
                for (place, &number) in run.iter_mut().zip(numbers) {
                    let (cell, is_nodata) = convert(number);
                    has_clash |= looks_like_hole((cell, is_nodata));
                    *place = if is_nodata { L::HOLE } else { cell };
                }
                has_clash
            });
            let find = || numbers.iter().position(|&number| looks_like_hole(convert(number)));
            let clash = has_clash.then(find).flatten();
            self.extend(L::view(&run[..clash.unwrap_or(numbers.len())]));
            if let Some(index) = clash {
                return Err(count * RUN + index);
            }
        }
        Ok(())
    }
}
