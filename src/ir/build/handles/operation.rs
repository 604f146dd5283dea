//! What an access method does, from its name.

use crate::classfile::descriptor;
use crate::ir::{Arithmetic, Basic, Kind, Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operation {
    pub action: Action,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Load,
    Store,
    Exchange,
    CompareAndExchange,
    CompareAndSet {
        weak: bool,
    },
    /// With `And`, `Or` or `Xor`.
    Apply(Arithmetic),
    /// `step` is `None` if it is an argument.
    Add {
        step: Option<i32>,
        gives_new: bool,
    },
}

impl Operation {
    pub fn of_var_handle(name: &str) -> Option<Operation> {
        use Mode::{Acquire, Opaque, Plain, Release, Volatile};
        let (stem, mode) = split_mode(name);
        let (action, allowed): (Action, &[Mode]) = match stem {
            "get" => (Action::Load, &[Opaque, Acquire, Volatile]),
            "set" => (Action::Store, &[Opaque, Release, Volatile]),
            "compareAndSet" => (Action::CompareAndSet { weak: false }, &[]),
            "weakCompareAndSet" => (Action::CompareAndSet { weak: true }, &[Plain, Acquire, Release]),
            "compareAndExchange" => (Action::CompareAndExchange, &[Acquire, Release]),
            "getAndSet" => (Action::Exchange, &[Acquire, Release]),
            "getAndAdd" => (Action::Add { step: None, gives_new: false }, &[Acquire, Release]),
            "getAndBitwiseAnd" => (Action::Apply(Arithmetic::And), &[Acquire, Release]),
            "getAndBitwiseOr" => (Action::Apply(Arithmetic::Or), &[Acquire, Release]),
            "getAndBitwiseXor" => (Action::Apply(Arithmetic::Xor), &[Acquire, Release]),
            _ => return None,
        };
        let default = if matches!(action, Action::Load | Action::Store) { Plain } else { Volatile };
        mode.is_none_or(|mode| allowed.contains(&mode)).then_some(Operation { action, mode: mode.unwrap_or(default) })
    }

    /// Of an `Atomic*` class or a field updater.
    pub fn of_atomic(name: &str) -> Option<Operation> {
        let add = |step, gives_new| Some(Operation { action: Action::Add { step, gives_new }, mode: Mode::Volatile });
        Operation::of_var_handle(match name {
            "get" => "getVolatile",
            "set" => "setVolatile",
            "getPlain" => "get",
            "setPlain" => "set",
            "lazySet" => "setRelease",
            // Unlike `VarHandle`'s method of the same name, it orders nothing.
            "weakCompareAndSet" => "weakCompareAndSetPlain",
            "weakCompareAndSetVolatile" => "weakCompareAndSet",
            "getAndIncrement" => return add(Some(1), false),
            "getAndDecrement" => return add(Some(-1), false),
            "incrementAndGet" => return add(Some(1), true),
            "decrementAndGet" => return add(Some(-1), true),
            "addAndGet" => return add(None, true),
            name => name,
        })
    }

    /// Of either `Unsafe`, whose names hold the variable's type: `putIntRelease`.
    pub fn of_unsafe(name: &str) -> Option<(Operation, Basic)> {
        const TYPES: [&str; 10] =
            ["Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double", "Object", "Reference"];
        let (number, (verb, suffix)) =
            TYPES.iter().enumerate().find_map(|(n, word)| Some((n, name.split_once(word)?)))?;
        let verb = match verb {
            "put" => "set",
            "putOrdered" => "setRelease",
            "compareAndSwap" => "compareAndSet",
            verb => verb,
        };
        let operation = Operation::of_var_handle(&format!("{verb}{}", suffix.trim_start_matches("Unaligned")))?;
        Some((operation, Basic::PRIMITIVES.get(number).copied().unwrap_or(Basic::Reference)))
    }

    /// How many values of the variable's type it takes.
    pub fn values(self) -> usize {
        match self.action {
            Action::Load | Action::Add { step: Some(_), .. } => 0,
            Action::Store | Action::Exchange | Action::Apply(_) | Action::Add { step: None, .. } => 1,
            Action::CompareAndExchange | Action::CompareAndSet { .. } => 2,
        }
    }

    /// The descriptor of its result, given the variable's.
    pub fn result(self, variable: &str) -> &str {
        match self.action {
            Action::Store => "V",
            Action::CompareAndSet { .. } => "Z",
            _ => variable,
        }
    }

    pub fn applies_to(self, basic: Basic) -> bool {
        match self.action {
            Action::Add { .. } => !matches!(basic, Basic::Boolean | Basic::Reference),
            Action::Apply(_) => matches!(basic.kind(), Kind::Int | Kind::Long),
            _ => true,
        }
    }

    /// Whether a method takes `coordinates` and then exactly this operation's values.
    pub fn fits(self, method: &str, coordinates: &[Kind], basic: Basic) -> bool {
        let wanted = coordinates.iter().copied().chain(std::iter::repeat_n(basic.kind(), self.values()));
        let result = Some(self.result(basic.descriptor())).filter(|&result| result != "V");
        self.applies_to(basic)
            && descriptor::parameters(method).map(|field| Basic::of(field).kind()).eq(wanted)
            && descriptor::result_kind(method) == result.map(|result| Basic::of(result).kind())
    }
}

fn split_mode(name: &str) -> (&str, Option<Mode>) {
    use Mode::{Acquire, Opaque, Plain, Release, Volatile};
    [("Plain", Plain), ("Opaque", Opaque), ("Acquire", Acquire), ("Release", Release), ("Volatile", Volatile)]
        .into_iter()
        .find_map(|(word, mode)| Some((name.strip_suffix(word)?, Some(mode))))
        .unwrap_or((name, None))
}
