//! The ordering rules, each in one form: a step that *owes* must be followed by a barrier, on every
//! path, before a step that *demands* it.
//!
//! A return, and a call of unknown code, demand whatever an earlier access could owe them. The entry
//! and a call owe what plain loads and stores would. So each function can be placed alone.

use super::access::Synchronisation;
use super::graph::Event;
use super::{Callees, Effects, Form, Target};
use crate::analysis::PrivateAccesses;
use crate::ir::{Cause, Function, Kind, Mode, Op, Orderings, Place, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// A volatile store or monitor exit, then a volatile load or monitor enter.
    StoreLoad,
    /// What is left of `StoreLoad` where atomic instructions are full barriers. An update pays it. A
    /// monitor orders itself but pays nothing for others, since a biased lock has no such instruction.
    BufferedStore,
    /// Two volatile accesses, where stores do not reach all processors at once.
    TotalOrder,
    /// An acquiring access, then any load.
    AcquireLoad,
    /// An acquiring access, then any store.
    AcquireStore,
    /// Any load, then a releasing access.
    LoadRelease,
    /// Any store, then a releasing access.
    StoreRelease,
    /// An object is allocated, frozen or released while private, then published.
    StorePublish,
    /// An object is released while private, then published.
    LoadPublish,
    /// A reference is loaded, then a final field through it.
    DependentLoad,
}

impl Rule {
    /// What the CPU must order to keep the rule.
    pub fn kinds(self) -> Orderings {
        match self {
            Rule::StoreLoad | Rule::BufferedStore | Rule::TotalOrder => Orderings::STORE_LOAD,
            Rule::AcquireLoad | Rule::DependentLoad => Orderings::LOAD_LOAD,
            Rule::AcquireStore | Rule::LoadRelease | Rule::LoadPublish => Orderings::LOAD_STORE,
            Rule::StoreRelease | Rule::StorePublish => Orderings::STORE_STORE,
        }
    }

    /// Whether the recipe puts its barrier before the second access, and not after the first.
    pub fn is_leading(self) -> bool {
        matches!(self, Rule::LoadRelease | Rule::StoreRelease | Rule::DependentLoad)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Rules(u16);

impl Rules {
    pub fn has(self, rule: Rule) -> bool {
        self.0 & (1 << rule as u16) != 0
    }

    pub fn add(&mut self, rule: Rule, wanted: bool) {
        self.0 |= u16::from(wanted) << rule as u16;
    }

    pub fn remove(&mut self, rule: Rule) {
        self.0 &= !(1 << rule as u16);
    }

    pub fn union(self, other: Rules) -> Rules {
        Rules(self.0 | other.0)
    }
}

/// The part that one step plays in every rule.
#[derive(Clone, Copy, Default)]
pub struct Role {
    pub owes: Rules,
    pub demands: Rules,
    /// It orders the pair by itself, wherever it lies between them.
    pub settles: Rules,
    /// What a barrier that is there for this step is put down to.
    pub cause: Option<Cause>,
}

impl Role {
    /// Once control reaches the step, any of this may happen.
    fn may_do(&mut self, effects: Effects) {
        self.demands.add(Rule::AcquireLoad, effects.loads);
        self.demands.add(Rule::AcquireStore, effects.stores);
        self.demands.add(Rule::StoreLoad, effects.volatile_loads || effects.locks);
        self.demands.add(Rule::BufferedStore, effects.volatile_loads);
        self.demands.add(Rule::TotalOrder, effects.volatile_loads || effects.volatile_stores);
    }

    /// When control leaves the step, any of this may have happened.
    fn may_have_done(&mut self, effects: Effects) {
        self.owes.add(Rule::LoadRelease, effects.loads);
        self.owes.add(Rule::StoreRelease, effects.stores);
    }

    fn publishes(&mut self, publishes: bool) {
        self.demands.add(Rule::StorePublish, publishes);
        self.demands.add(Rule::LoadPublish, publishes);
    }
}

/// What decides the roles.
pub struct Casting<'a> {
    pub function: &'a Function,
    pub target: &'a Target,
    pub callees: &'a dyn Callees,
    pub private: &'a PrivateAccesses,
    /// Whether throwing is itself a full barrier.
    pub fenced_exceptions: bool,
}

impl Casting<'_> {
    pub fn role(&self, event: Event) -> Role {
        let mut role = Role::default();
        match event {
            Event::Junction => {}
            Event::Entry => {
                role.may_have_done(Effects::ANYTHING);
                role.owes.add(Rule::DependentLoad, true);
            }
            Event::Return(value) => {
                role.may_do(Effects::ANYTHING);
                role.publishes(value.is_some_and(|value| self.may_be_object(value)));
            }
            Event::Throw => {
                role.may_do(Effects::ANYTHING);
                role.publishes(true);
            }
            Event::Instruction(value) => self.instruction(value, &mut role),
        }
        role
    }

    fn instruction(&self, value: Value, role: &mut Role) {
        let op = &self.function[value].op;
        let effects = match op {
            Op::Call(dispatch, method, arguments) => {
                role.publishes(arguments.iter().any(|&argument| self.may_be_object(argument)));
                self.callees.effects(*dispatch, *method)
            }
            // The runtime made the exception, or runs the initialiser.
            Op::Caught | Op::InitClass(_) | Op::AwaitClass(_) => Effects::ANYTHING,
            _ => Effects::of(op),
        };
        let is_private = self.private.contains(value);
        let effects = if is_private { effects.as_plain() } else { effects };
        role.may_do(effects);
        role.may_have_done(effects);
        if op.can_throw() && !self.fenced_exceptions {
            role.may_do(Effects::ANYTHING);
        }

        let is_reference = self.function[value].kind == Some(Kind::Reference);
        role.owes.add(Rule::DependentLoad, is_reference && effects.loads);
        match *op {
            Op::New(_) | Op::NewArray(..) => owe_publication(role, Cause::Allocation),
            Op::Freeze(_) if is_private => owe_publication(role, Cause::Final),
            Op::Load(Place::Field(..), Mode::Final) => {
                role.demands.add(Rule::DependentLoad, !is_private);
                role.cause = Some(Cause::Final);
            }
            Op::Store(_, stored, _) => role.publishes(!is_private && self.may_be_object(stored)),
            Op::Update(_, update, _) => {
                role.publishes(!is_private && self.may_be_object(update.operand()));
                if self.target.form(op) == Form::Full {
                    role.settles.add(Rule::BufferedStore, true);
                    role.demands.remove(Rule::BufferedStore);
                }
            }
            _ => {}
        }
        match Synchronisation::of(op) {
            Some(access) if !is_private => synchronise(role, op, access),
            // Another thread may yet synchronise with this write, or wait for this lock.
            Some(_) if !matches!(op, Op::Load(..)) => owe_publication(role, Cause::Publication),
            _ => {}
        }
    }

    /// Whether a value may be, or lead to, an object that this function made.
    fn may_be_object(&self, value: Value) -> bool {
        self.function[value].kind == Some(Kind::Reference) && self.function.constant(value).is_none()
    }
}

fn owe_publication(role: &mut Role, cause: Cause) {
    role.owes.add(Rule::StorePublish, true);
    role.owes.add(Rule::LoadPublish, cause == Cause::Publication);
    role.cause = Some(cause);
}

fn synchronise(role: &mut Role, op: &Op, access: Synchronisation) {
    let is_volatile = access.cause == Cause::Volatile;
    role.owes.add(Rule::AcquireLoad, access.acquires);
    role.owes.add(Rule::AcquireStore, access.acquires);
    role.demands.add(Rule::LoadRelease, access.releases);
    role.demands.add(Rule::StoreRelease, access.releases);
    role.owes.add(Rule::StoreLoad, access.releases && access.is_sequential());
    role.owes.add(Rule::BufferedStore, is_volatile && matches!(op, Op::Store(..)));
    role.owes.add(Rule::TotalOrder, is_volatile);
    role.cause = Some(access.cause);
}
