//! What a call does to order memory, so that a method which leaves that to its helpers does not look free of it.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::library::Role;
use super::outline::{self, Effect};
use crate::classfile::Flags;
use crate::ir::{Function, MethodRef, Op, Translator};
use crate::program::{Origin, Program};

/// So many calls deep are followed. Beyond that, nearly everything leads to a lock.
const DEEPEST: usize = 3;
const MOST_METHODS: usize = 32;
/// An abstract method is followed into the input's implementations, if it has no more than this.
const MOST_IMPLEMENTATIONS: usize = 4;
/// Finding those reads every class of the input.
const MOST_CLASSES: usize = 2000;

/// The nearest first, and each once.
pub type Effects = Arc<[Effect]>;

#[derive(Default)]
pub struct Calls {
    /// The calls and orderings in each method's own code.
    own: Mutex<FxHashMap<MethodRef, Effects>>,
    reached: Mutex<FxHashMap<MethodRef, Effects>>,
}

impl Calls {
    /// Saves translating a method again when a later one calls it.
    pub fn learn(&self, program: &Program, function: &Function) -> Effects {
        let ops = function.instructions().map(|value| &function[value].op);
        let mut effects = Vec::new();
        for op in ops.filter(|op| op.access().is_none_or(|(_, mode)| !mode.is_plain())) {
            let effect = outline::effect(program, function, op).filter(|&effect| is_told(effect));
            effects.extend(effect.filter(|effect| !effects.contains(effect)));
        }
        let effects = Effects::from(effects);
        self.own.lock().insert(function.method(), effects.clone());
        effects
    }

    /// `None` unless the instruction is a call that may order memory.
    pub fn of(&self, translator: &Translator, function: &Function, op: &Op) -> Option<Effects> {
        let Op::Call(..) = op else { return None };
        let effects = match outline::effect(translator.program(), function, op).filter(|&effect| is_told(effect))? {
            Effect::Call(callee) => remembered(&self.reached, callee, || self.search(translator, callee)),
            documented => Effects::from([documented]),
        };
        (!effects.is_empty()).then_some(effects)
    }

    fn search(&self, translator: &Translator, callee: MethodRef) -> Effects {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::from_iter([callee]));
        let mut pending = VecDeque::from([(callee, 1)]);
        while let Some((method, depth)) = pending.pop_front() {
            for &effect in remembered(&self.own, method, || self.read(translator, method)).iter() {
                match effect {
                    Effect::Call(next) if depth < DEEPEST && seen.len() < MOST_METHODS && seen.insert(next) => {
                        pending.push_back((next, depth + 1));
                    }
                    _ if effect.orders() && !found.contains(&effect) => found.push(effect),
                    _ => {}
                }
            }
        }
        found.into()
    }

    fn read(&self, translator: &Translator, method: MethodRef) -> Effects {
        match translator.function(method) {
            Ok(Some(function)) => self.learn(translator.program(), &function),
            Ok(None) => implementations(translator.program(), method).into_iter().map(Effect::Call).collect(),
            Err(_) => Effects::default(),
        }
    }
}

fn is_told(effect: Effect) -> bool {
    !matches!(effect, Effect::Library(_, Role::MakesCollection))
}

/// The lock is not held while `compute` runs, since that may ask again.
fn remembered(
    known: &Mutex<FxHashMap<MethodRef, Effects>>,
    method: MethodRef,
    compute: impl FnOnce() -> Effects,
) -> Effects {
    let found = known.lock().get(&method).cloned();
    found.unwrap_or_else(|| {
        let effects = compute();
        known.lock().insert(method, effects.clone());
        effects
    })
}

fn implementations(program: &Program, method: MethodRef) -> Vec<MethodRef> {
    if program.inputs().len() > MOST_CLASSES || program.origin(method.class) != Some(Origin::Input) {
        return Vec::new();
    }
    let subtypes = program.inputs().iter().filter(|&&class| program.is_subtype(class, method.class));
    let selected = subtypes.filter_map(|&class| program.select(class, method));
    let mut methods: Vec<MethodRef> =
        selected.filter(|found| !found.flags.has(Flags::ABSTRACT | Flags::NATIVE)).map(|found| found.member).collect();
    methods.sort();
    methods.dedup();
    if methods.len() > MOST_IMPLEMENTATIONS { Vec::new() } else { methods }
}
