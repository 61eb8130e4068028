//! The fast path for runs of plain numbers, where decimals and long integers spend their time.
//!
//! It reports no errors. It stops before any field that needs a closer look, and leaves that one to
//! [`Numbers::push`].

mod batch;

use fearless_simd::prelude::*;
use polysum_grid::{Cells, Stored, Value, View};

use super::fields::{Fields, Separator};
use super::numbers::Numbers;
use super::plain::{plain, plain_field};
use super::simd::dispatch_with_shuffle;
use super::spelling::is_hole;
use crate::tally::Tally;
use crate::text::spelling::Decimal;
use batch::{Batch, GROUP, Group};

/// Below these sizes, parsing fields one at a time is faster than setting up a batch.
const LEAST_BYTES: usize = 128;
const LEAST_CELLS: usize = 12;

impl Numbers {
    /// Adds up to `most` cells of a line, for as long as they are plain numbers or holes among
    /// them. Returns how many it added. If that is `most`, the last one is not an empty field.
    pub fn push_plain(
        &self,
        fields: &mut Fields,
        most: usize,
        tally: &mut Tally,
        cells: &mut Cells,
    ) -> usize {
        self.push_run(fields, most, is_hole, tally, cells)
    }

    /// Like [`Numbers::push_plain`], but for a bracketed list, where an empty field is a mistake.
    pub fn push_listed(&self, fields: &mut Fields, tally: &mut Tally, cells: &mut Cells) -> usize {
        self.push_run(fields, usize::MAX, |text| !text.is_empty() && is_hole(text), tally, cells)
    }

    fn push_run(
        &self,
        fields: &mut Fields,
        most: usize,
        is_hole: fn(&[u8]) -> bool,
        tally: &mut Tally,
        cells: &mut Cells,
    ) -> usize {
        // A decimal beside a huge integer is an error, which is left to `push`.
        if tally.beyond_f64 {
            return 0;
        }
        let mark = self.plain_mark(tally);
        let mut run =
            Appender { numbers: self, mark, is_hole, cells, count: 0, has_decimal: false };
        // The first field is a cheap sign of whether a batch will be of use.
        if most > 0 && run.push_one(fields) {
            if most >= LEAST_CELLS
                && let Some(text) = fields.rest().filter(|text| text.len() >= LEAST_BYTES)
                && let Some(rest) = dispatch_with_shuffle!(self.simd, simd => run.push_batches(simd, text, most - 1))
            {
                *fields = Fields::new(rest, self.separator);
            }
            while run.count < most && run.push_one(fields) {}
        }
        tally.decimal |= run.has_decimal;
        tally.marks[Decimal::Point as usize] |= run.has_decimal && self.decimal.is_none();
        run.count
    }

    /// Returns the decimal mark that is already settled, which the fast path may accept unchecked.
    fn plain_mark(&self, tally: &Tally) -> Option<u8> {
        let point_is_safe =
            self.separator != Separator::Semicolon && !tally.marks[Decimal::Comma as usize];
        let decimal = self.decimal.or(point_is_safe.then_some(Decimal::Point))?;
        Some(decimal.mark()).filter(|&mark| mark != self.separator as u8)
    }
}

/// Cells that are being added.
struct Appender<'a> {
    numbers: &'a Numbers,
    mark: Option<u8>,
    is_hole: fn(&[u8]) -> bool,
    cells: &'a mut Cells,
    count: usize,
    has_decimal: bool,
}

impl Appender<'_> {
    /// Adds the next field if it is a plain number.
    #[inline(always)]
    fn push_one(&mut self, fields: &mut Fields) -> bool {
        let Some(value) = fields.next_with(
            #[inline(always)]
            |text| plain(text, self.mark),
        ) else {
            return false;
        };
        if self.numbers.is_nodata(value) {
            self.cells.push(None);
        } else {
            self.has_decimal |= matches!(value, Value::Decimal(_));
            self.cells.push(Some(value));
        }
        self.count += 1;
        true
    }

    /// Adds fields that a separator ends, until the run has `most` cells. Returns the text after them.
    #[inline(always)]
    fn push_batches<'t, S: Simd>(&mut self, simd: S, mut text: &'t [u8], most: usize) -> &'t [u8] {
        let mut batch = Batch::new(self.numbers.separator, self.mark);
        let mut group = Group::default();
        loop {
            let fields = batch.scan(simd, text).min(most - self.count);
            if fields == 0 {
                return text;
            }
            for first in (0..fields).step_by(GROUP) {
                let length = GROUP.min(fields - first);
                batch.convert(simd, first, length, &mut group);
                let taken = self.read_others(&batch, first, &mut group).min(length);
                self.mark_holes(&mut group, taken);
                self.append(&group, taken);
                if taken < length {
                    return &text[batch.start(first + taken)..];
                }
            }
            text = &text[batch.start(fields)..];
        }
    }

    /// Fills in the holes and long decimals, one at a time. Returns the place of the first field
    /// that is something else.
    #[inline(never)]
    fn read_others(&self, batch: &Batch, first: usize, group: &mut Group) -> usize {
        while group.others != 0 {
            let place = group.others.trailing_zeros() as usize;
            let field = batch.field(first + place);
            match plain_field(field, self.mark) {
                None if !(self.is_hole)(field) => return place,
                value => group.set(place, value),
            }
        }
        GROUP
    }

    #[inline(always)]
    fn mark_holes(&self, group: &mut Group, length: usize) {
        for nodata in &self.numbers.nodata {
            // An integer that matches would match as a decimal too, and this test is vectorised.
            let is_near = |any, &value| any | nodata.matches(Value::Decimal(value));
            if group.values.iter().fold(false, is_near) {
                for place in 0..length {
                    if group.get(place).is_some_and(|value| nodata.matches(value)) {
                        group.set(place, None);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn append(&mut self, group: &Group, length: usize) {
        let values = &group.values[..length];
        self.count += length;
        self.has_decimal |= (group.decimals.trailing_zeros() as usize) < length;
        if self.has_decimal {
            return self.cells.extend(View::F64(values));
        }
        let all_bits =
            values.iter().fold(0, |bits, &value| bits | to_integer(value).unsigned_abs());
        match all_bits {
            ..=0x7fff => append_integers(values, self.cells, |integer| integer as i16),
            0x8000..=0x7fff_ffff => append_integers(values, self.cells, |integer| integer as i32),
            _ => append_integers(values, self.cells, |integer| integer),
        }
    }
}

#[inline(always)]
fn append_integers<L: Stored>(values: &[f64], cells: &mut Cells, narrow: impl Fn(i64) -> L) {
    let mut integers = [L::HOLE; GROUP];
    for (integer, &value) in integers.iter_mut().zip(values) {
        *integer = if value.is_nan() { L::HOLE } else { narrow(to_integer(value)) };
    }
    cells.extend(L::view(&integers[..values.len()]));
}

/// Returns `value as i64` for NaN and integers of up to 15 digits, in a way that vectorises.
#[inline(always)]
fn to_integer(value: f64) -> i64 {
    /// Near 1.5·2⁵², consecutive `f64`s differ by 1, so adding it puts an integer in the low bits.
    const MIDDLE: f64 = (3_u64 << 51) as f64;
    let integer = (value + MIDDLE).to_bits().wrapping_sub(MIDDLE.to_bits()) as i64;
    if value.is_nan() { 0 } else { integer }
}
