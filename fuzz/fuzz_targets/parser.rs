//! Java source, changed a word or a byte at a time.
#![no_main]

use jfence_fuzz::targets;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|text: &str| targets::parse(text));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { jfence_fuzz::mutate(data, size, most, seed) });
