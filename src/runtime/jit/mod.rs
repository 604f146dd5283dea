//! Compiles methods as the program reaches them.
//!
//! A method is first compiled quickly, with counters. If those show it to be hot, it is optimised.
//! Callers reach it through a gate or a table of selected methods, whose entries are then replaced.

mod code;
mod compile;
mod counts;
mod link;
mod method;
mod passes;
mod profile;
mod queue;
mod tiers;
mod world;

use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use self::code::CodeSpace;
pub use self::code::Compiled;
use self::compile::Compilers;
pub use self::method::{Method, Selector};
use super::Options;
use super::memory::leak;
use crate::barriers::Summaries;
use crate::ir::{MethodRef, Purpose, Translator};
use crate::native::Callee;
use crate::program::Program;

pub struct Jit {
    pub code: CodeSpace,
    pub barrier_counts: Option<counts::BarrierCounts>,
    translator: Translator,
    summaries: Summaries,
    compilers: Compilers,
    methods: RwLock<Methods>,
    selectors: Mutex<FxHashMap<MethodRef, &'static Selector>>,
    /// For helpers, natives and C functions.
    thunks: Mutex<FxHashMap<Callee, usize>>,
    queue: queue::Queue,
    passes: passes::Passes,
}

#[derive(Default)]
struct Methods {
    named: FxHashMap<MethodRef, &'static Method>,
    numbered: Vec<&'static Method>,
}

impl Jit {
    pub fn new(program: &Arc<Program>, options: &Options) -> Result<Jit, String> {
        Ok(Jit {
            code: CodeSpace::new().map_err(|cause| format!("cannot map memory for code: {cause}"))?,
            barrier_counts: options.count_barriers.map(counts::BarrierCounts::new),
            translator: Translator::new(program.clone(), Purpose::Execution),
            summaries: Summaries::default(),
            compilers: Compilers::new(options)?,
            methods: RwLock::default(),
            selectors: Mutex::default(),
            thunks: Mutex::default(),
            queue: queue::Queue::default(),
            passes: passes::Passes::default(),
        })
    }

    /// `reference` names the class that declares the method.
    pub fn method(&self, reference: MethodRef) -> &'static Method {
        if let Some(method) = self.methods.read().named.get(&reference) {
            return method;
        }
        let Methods { named, numbered } = &mut *self.methods.write();
        named.entry(reference).or_insert_with(|| {
            numbered.push(leak(Method::new(reference, numbered.len() as u32)));
            numbered[numbered.len() - 1]
        })
    }

    pub fn numbered(&self, number: u32) -> &'static Method {
        self.methods.read().numbered[number as usize]
    }

    pub fn selector(&self, resolved: MethodRef) -> &'static Selector {
        self.selectors.lock().entry(resolved).or_insert_with(|| Selector::new(resolved))
    }
}
