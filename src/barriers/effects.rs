//! What an instruction or a call may do to memory.

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{World, targets};
use crate::ir::{Dispatch, MethodRef, Op};
use crate::program::native::{Native, Touches};

/// For a call, this counts all that it calls, but nothing that follows the raising of an exception.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub loads: bool,
    pub stores: bool,
    pub volatile_loads: bool,
    pub volatile_stores: bool,
    pub locks: bool,
}

impl Effects {
    pub const ANYTHING: Effects =
        Effects { loads: true, stores: true, volatile_loads: true, volatile_stores: true, locks: true };

    /// Of the instruction itself, leaving out any code that it runs.
    pub(super) fn of(op: &Op) -> Effects {
        let (loads, stores) = match op {
            Op::Load(..) | Op::Lock(_) => (true, false),
            Op::Store(..) | Op::Unlock(_) | Op::New(_) | Op::NewArray(..) => (false, true),
            Op::Update(..) => (true, true),
            _ => (false, false),
        };
        let is_volatile = op.access().is_some_and(|(_, mode)| mode.is_volatile());
        Effects {
            loads,
            stores,
            volatile_loads: loads && is_volatile,
            volatile_stores: stores && is_volatile,
            locks: matches!(op, Op::Lock(_)),
        }
    }

    pub(super) fn as_plain(self) -> Effects {
        Effects { loads: self.loads, stores: self.stores, ..Effects::default() }
    }

    fn union(self, other: Effects) -> Effects {
        Effects {
            loads: self.loads || other.loads,
            stores: self.stores || other.stores,
            volatile_loads: self.volatile_loads || other.volatile_loads,
            volatile_stores: self.volatile_stores || other.volatile_stores,
            locks: self.locks || other.locks,
        }
    }
}

/// What `optimal` knows of the methods that a function calls.
pub trait Callees {
    fn effects(&self, dispatch: Dispatch, method: MethodRef) -> Effects;
}

/// Knows nothing: any call may do anything.
pub struct UnknownCallees;

impl Callees for UnknownCallees {
    fn effects(&self, _: Dispatch, _: MethodRef) -> Effects {
        Effects::ANYTHING
    }
}

/// The effects of one program's calls, worked out from their IR when first asked for.
#[derive(Default)]
pub struct Summaries(Mutex<FxHashMap<Call, Effects>>);

type Call = (Dispatch, MethodRef);

/// A call that reaches more methods than this is taken to do anything.
const MOST_METHODS: usize = 48;

impl Summaries {
    pub fn callees<'a>(&'a self, world: &'a dyn World) -> impl Callees + 'a {
        Summariser { summaries: self, world }
    }
}

struct Summariser<'a> {
    summaries: &'a Summaries,
    world: &'a dyn World,
}

impl Callees for Summariser<'_> {
    fn effects(&self, dispatch: Dispatch, method: MethodRef) -> Effects {
        let known = self.summaries.0.lock().get(&(dispatch, method)).copied();
        known.unwrap_or_else(|| {
            let effects = self.summarise((dispatch, method)).unwrap_or(Effects::ANYTHING);
            self.summaries.0.lock().insert((dispatch, method), effects);
            effects
        })
    }
}

impl Summariser<'_> {
    /// Adds up every method that the call can reach. `None` if one of them is out of sight.
    fn summarise(&self, call: Call) -> Option<Effects> {
        let plain = Effects::ANYTHING.as_plain();
        let mut effects = Effects::default();
        let mut seen = FxHashSet::default();
        let mut calls = vec![call];
        while let Some(call) = calls.pop() {
            for method in self.targets(call)? {
                if matches!(Native::of(method).map(Native::touches), Some(Touches::Plain | Touches::Elements)) {
                    effects = effects.union(plain);
                } else if seen.insert(method) {
                    let function = (seen.len() <= MOST_METHODS).then(|| self.world.function(method))??;
                    for value in function.instructions() {
                        match &function[value].op {
                            Op::Call(dispatch, method, _) => calls.push((*dispatch, *method)),
                            Op::InitClass(class) | Op::AwaitClass(class) if !self.world.is_initialised(*class) => {
                                return None;
                            }
                            Op::Caught => effects = effects.union(plain),
                            op => effects = effects.union(Effects::of(op)),
                        }
                    }
                }
            }
        }
        Some(effects)
    }

    fn targets(&self, (dispatch, method): Call) -> Option<Vec<MethodRef>> {
        match dispatch {
            Dispatch::Static | Dispatch::Direct => Some(vec![method]),
            Dispatch::Virtual | Dispatch::Interface => targets(self.world.program(), method),
            Dispatch::Dynamic => None,
        }
    }
}
