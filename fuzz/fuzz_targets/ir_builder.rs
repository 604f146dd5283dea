//! Any class file, through the IR builder.
#![no_main]

use jfence_fuzz::targets;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| targets::translate(bytes));
