//! Moves the chosen lanes of a vector together.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, u8x16};

use super::WIDEST;
use super::vector::in_pairs;

/// Writes the values of the pairs in which a number `ends` to the start of `cells`, and counts them.
#[inline(always)]
pub(super) fn compress<S: Simd>(
    simd: S,
    values: S::i16s,
    ends: S::mask8s,
    cells: &mut [i16],
) -> usize {
    let bits = ends.to_bitmask();
    if S::u8s::LEN == WIDEST {
        values.compress(in_pairs::<S>(ends)).store_slice(cells);
        return bits.count_ones() as usize;
    }
    // Narrower vectors have no such instruction, and a table of shuffles beats its emulation.
    let pairs = (bits | bits >> 1) as u32 & 0x5555_5555;
    let (mut choices, mut count) = (pairs | pairs >> 7, 0);
    for eight in values.as_slice().as_chunks::<8>().0 {
        let shuffle = u8x16::load_array(simd, SHUFFLES.0[usize::from(choices as u8)]);
        i16x8::load_array(simd, *eight).swizzle_dyn(shuffle).store_slice(&mut cells[count..][..8]);
        count += (choices as u8).count_ones() as usize;
        choices >>= 16;
    }
    count
}

/// For each choice among eight 16-bit lanes, the bytes that move the chosen ones to the front. The
/// even bits of a choice stand for the first four lanes, and the odd bits for the others.
static SHUFFLES: Aligned<[[u8; 16]; 256]> = {
    let mut table = [[0; 16]; 256];
    let mut choice = 0;
    while choice < 256 {
        let (mut lane, mut byte) = (0, 0);
        while lane < 8 {
            if choice >> (lane % 4 * 2 + lane / 4) & 1 == 1 {
                (table[choice][byte], table[choice][byte + 1]) = (2 * lane, 2 * lane + 1);
                byte += 2;
            }
            lane += 1;
        }
        choice += 1;
    }
    Aligned(table)
};

/// Keeps each shuffle within a cache line.
#[repr(align(16))]
struct Aligned<T>(T);
