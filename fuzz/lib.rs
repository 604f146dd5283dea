//! What the fuzz targets share. `docs/language.md` says how to run them.

#[path = "../tests/cli/damaged/targets.rs"]
pub mod targets;

/// Mostly changes whole words, since a changed byte rarely gets past the parser.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let text = str::from_utf8(&data[..size]).ok().filter(|_| random.u8(..4) > 0);
    match text.map(|text| targets::mutate(text, &mut random)).filter(|text| text.len() <= most) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}
