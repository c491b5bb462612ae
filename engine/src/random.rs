//! Random numbers.

/// Returns a number that differs in every run.
pub(crate) fn unpredictable() -> u64 {
    #[cfg(not(target_family = "wasm"))]
    return std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0);
    // In a browser, the standard library's hash keys are the same in every run.
    #[cfg(target_family = "wasm")]
    return (crate::web::page::random() * u64::MAX as f64) as u64;
}

/// Returns the next number from 0 up to 1. The sequence is the same on every machine. This is
/// SplitMix64, so any state is a good seed.
pub(crate) fn fraction(state: &mut u64) -> f32 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    (scrambled(*state) >> 40) as f32 / (1 << 24) as f32
}

/// Mixes a number's bits, so that numbers which are near each other give unrelated ones.
pub(crate) fn scrambled(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb)
}
