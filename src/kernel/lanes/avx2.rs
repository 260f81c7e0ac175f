//! Lanes for x86-64 with AVX2, eight at a time.

use std::{arch::x86_64::*, hint::black_box, mem::transmute};

use super::group::{GROUP, Group, Slices};

type Vectors = [__m256i; GROUP / 8];

/// For each set of eight lanes, its members in order.
static MEMBERS: [[u8; 8]; 256] = {
    let mut members = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let set = at / 8;
        let lane = at % 8;
        if set >> lane & 1 == 1 {
            members[set][(set as u32 % (1 << lane)).count_ones() as usize] = lane as u8;
        }
        at += 1;
    }
    members
};

#[inline(always)]
fn vector(words: [u32; 8]) -> __m256i {
    // SAFETY: the types have one size, and any bits are a value of either.
    unsafe { transmute(words) }
}

#[inline(always)]
pub fn vectors(group: &Group) -> Vectors {
    // SAFETY: as above.
    unsafe { transmute(*group) }
}

#[inline(always)]
pub fn group(vectors: Vectors) -> Group {
    // SAFETY: as above.
    unsafe { transmute(vectors) }
}

/// Where each lane's item starts, in bytes. A number past the end gives the last item.
#[inline]
#[target_feature(enable = "avx2")]
pub fn offsets<T>(items: &[T], numbers: &Group) -> Group {
    let last = items.len().checked_sub(1).expect("there are some").min(i32::MAX as usize / size_of::<T>());
    let mut lanes = vectors(numbers);
    for eight in &mut lanes {
        *eight = _mm256_mullo_epi32(
            _mm256_min_epu32(*eight, _mm256_set1_epi32(last as i32)),
            _mm256_set1_epi32(size_of::<T>() as i32),
        );
    }
    group(lanes)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn gather(words: &[u32], places: &Group) -> Group {
    let offsets = offsets(words, places);
    // From memory, an offset takes one load; from a register it would take two shuffles.
    let offsets = black_box(&offsets);
    let mut gathered = [0; GROUP];
    unrolled!(for half in [0 16] {
        unrolled!(for lane in ..16 {
            // SAFETY: each offset is that of a word.
            gathered[half + lane] = unsafe { *words.as_ptr().byte_add(offsets[half + lane] as usize) };
        });
    });
    gathered
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn find_byte(bytes: &[u8; 32], byte: u8) -> u32 {
    // SAFETY: the types have one size, and any bits are a value of either.
    let bytes = unsafe { transmute::<[u8; 32], __m256i>(*bytes) };
    _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte as i8))).trailing_zeros()
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn point<'a, W>(slices: &Slices<'a, W>, which: &Group, places: &Group) -> [&'a W; GROUP] {
    const { assert!(size_of::<W>() == 4) };
    let zero = _mm256_setzero_si256();
    let mut addresses = [[zero; 2]; GROUP / 8];
    for ((eight, which), places) in addresses.iter_mut().zip(vectors(which)).zip(vectors(places)) {
        // Unpacking keeps to each half of a vector, so this puts the lanes in the order that it needs.
        let paired = |lanes| _mm256_permute4x64_epi64::<0b11_01_10_00>(lanes);
        let of_slice = |words| _mm256_permutevar8x32_epi32(vector(words), paired(which));
        let places = _mm256_min_epu32(paired(places), of_slice(slices.lasts));
        let low = of_slice(slices.addresses[0]);
        let high = of_slice(slices.addresses[1]);
        *eight = [
            _mm256_add_epi64(
                _mm256_unpacklo_epi32(low, high),
                _mm256_slli_epi64::<2>(_mm256_unpacklo_epi32(places, zero)),
            ),
            _mm256_add_epi64(
                _mm256_unpackhi_epi32(low, high),
                _mm256_slli_epi64::<2>(_mm256_unpackhi_epi32(places, zero)),
            ),
        ];
    }
    // SAFETY: the types have one size, and any bits are a value of either.
    let addresses = unsafe { transmute::<[[__m256i; 2]; GROUP / 8], [usize; GROUP]>(addresses) };
    let mut words = [std::ptr::null::<W>(); GROUP];
    for (word, address) in words.iter_mut().zip(addresses) {
        *word = std::ptr::with_exposed_provenance(address);
    }
    // SAFETY: each is the address of a word in one of the slices, which are borrowed for as long.
    unsafe { transmute::<[*const W; GROUP], [&W; GROUP]>(words) }
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
pub fn compress<const GROUPS: usize, const COLUMNS: usize>(
    flags: &[Group; GROUPS],
    count: usize,
    columns: &mut [[Group; GROUPS]; COLUMNS],
) -> usize {
    let mut kept = 0;
    for (at, &flags) in flags.as_flattened().as_chunks().0.iter().take(count.div_ceil(8)).enumerate() {
        let in_use = (1 << (count - 8 * at).min(8)) - 1;
        let set = _mm256_movemask_ps(_mm256_castsi256_ps(vector(flags))) as u8 & in_use as u8;
        let members = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(MEMBERS[usize::from(set)])));
        for column in &mut *columns {
            let column = column.as_flattened_mut();
            let closed_up = _mm256_permutevar8x32_epi32(vector(column.as_chunks().0[at]), members);
            // SAFETY: no more lanes have been kept than have been read, so these eight are within the column.
            unsafe { _mm256_storeu_si256(column.as_mut_ptr().add(kept).cast(), closed_up) };
        }
        kept += set.count_ones() as usize;
    }
    kept
}
