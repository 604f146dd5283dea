//! Java source, through the whole compiler and then the verifier.
#![no_main]

use jfence_fuzz::targets;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|text: &str| {
    targets::compile(text);
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { jfence_fuzz::mutate(data, size, most, seed) });
