//! Any bytes, through the class reader and the verifier.
#![no_main]

use jfence_fuzz::targets;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    targets::verify(bytes);
});
