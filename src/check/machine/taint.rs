//! Follows the values that could have been others: the time, the environment, and how often a loop has spun.
//!
//! A thread that never branches on such a value does the same whatever it is, so one value stands for all. A
//! branch in code that only computes, such as that which formats a number, taints what that code returns. Any
//! other *steers* the program, and the search must then try more. So does an argument that the library may reject.

use std::ops::BitOr;

use super::interpreter::Interpreter;
use super::lessons::Lesson;
use super::thread::Frame;
use super::value::{Datum, Object, Value};
use crate::ir::{self, Arithmetic, Block, Edge, Function, MethodRef, Op, Terminator};
use crate::name::Name;
use crate::program::Trust;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Taint(pub u16);

impl Taint {
    pub const NONE: Taint = Taint(0);
    /// A time in nanoseconds, or one in milliseconds.
    pub const NANOS: Taint = Taint(1);
    pub const MILLIS: Taint = Taint(1 << 1);
    pub const TIME: Taint = Taint(0b11);
    /// A deadline, or what is left until one, that was set a second or more ahead.
    pub const DISTANT: Taint = Taint(1 << 2);
    /// A time that is more than the library's means to end one wait.
    pub const KEPT: Taint = Taint(1 << 3);
    pub const PROCESSORS: Taint = Taint(1 << 4);
    pub const HASH: Taint = Taint(1 << 5);
    pub const RANDOM: Taint = Taint(1 << 6);
    /// The order of `Set.of` and `Map.of`.
    pub const ORDER: Taint = Taint(1 << 7);
    /// It would differ if a loop had spun more often.
    pub const COUNT: Taint = Taint(1 << 8);
    /// Such a value that could only be larger, or only smaller.
    pub const RISING: Taint = Taint(1 << 9);
    pub const FALLING: Taint = Taint(1 << 10);
    /// The user's code has subtracted it or from it, so it could be below zero.
    const LOWERED: Taint = Taint(1 << 11);
    const TRENDS: Taint = Taint(0b11 << 9);
    const ALL_OF_TIME: Taint = Taint(0b1111);

    pub fn has_any(self, wanted: Taint) -> bool {
        self.0 & wanted.0 != 0
    }

    fn without(self, unwanted: Taint) -> Taint {
        Taint(self.0 & !unwanted.0)
    }
}

impl BitOr for Taint {
    type Output = Taint;

    fn bitor(self, other: Taint) -> Taint {
        Taint(self.0 | other.0)
    }
}

/// A taint, and a number: the loop that a count is of, or the latest look at the clock that a time comes from. In an
/// event, it is the time on the thread's clock.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stamp(u64);

impl Stamp {
    pub const NONE: Stamp = Stamp(0);
    pub const LARGEST_NUMBER: u64 = (1 << 48) - 1;

    pub fn new(taint: Taint, number: u64) -> Stamp {
        Stamp(number << 16 | u64::from(taint.0))
    }

    pub fn taint(self) -> Taint {
        Taint(self.0 as u16)
    }

    pub fn number(self) -> u64 {
        self.0 >> 16
    }

    pub fn has_any(self, wanted: Taint) -> bool {
        self.taint().has_any(wanted)
    }

    pub fn adding(self, taint: Taint) -> Stamp {
        Stamp(self.0 | u64::from(taint.0))
    }

    /// Of a value that is computed from two others in no particular way.
    pub fn join(self, other: Stamp) -> Stamp {
        let rank = |stamp: Stamp| (stamp.has_any(Taint::COUNT), stamp.number());
        Stamp::new((self.taint() | other.taint()).without(Taint::TRENDS), rank(self).max(rank(other)).1)
    }
}

impl Datum {
    pub fn tainted(bits: u64, taint: Taint) -> Datum {
        Datum { stamp: Stamp::new(taint, 0), ..Datum::of(bits) }
    }

    /// Whether the two are the same, or differ only as the passing of time or more spins could make them.
    pub fn is_like(&self, other: &Datum) -> bool {
        let are_both = |taint: Taint| self.stamp.has_any(taint) && other.stamp.has_any(taint) && self.object.is_none();
        self == other
            || are_both(Taint::COUNT)
            || (are_both(Taint::TIME) && self.stamp.number() != other.stamp.number())
    }

    pub fn is_count(&self) -> bool {
        self.stamp.has_any(Taint::COUNT)
    }

    pub fn drifts(&self) -> bool {
        self.object.is_none() && self.stamp.has_any(Taint::TIME | Taint::COUNT)
    }
}

impl Value {
    pub fn stamp(&self) -> Stamp {
        self.datum.stamp
    }

    pub fn tainted_by(mut self, stamp: Stamp) -> Value {
        if stamp != Stamp::NONE {
            self.datum.stamp = self.datum.stamp.join(stamp);
        }
        self
    }
}

const GENERATORS: [&str; 4] = [
    "java/util/Random",
    "java/util/SplittableRandom",
    "java/util/concurrent/ThreadLocalRandom",
    "jdk/internal/util/random/RandomSupport",
];

pub fn is_generator(class: Name) -> bool {
    GENERATORS.contains(&class.as_str())
}

/// Whether all that a branch in this method of the library decides is a result, a text or the length of a pause.
fn only_computes(method: MethodRef) -> bool {
    const PREFIXES: [&str; 21] = [
        "java/io/",
        "java/lang/",
        "java/math/",
        "java/text/",
        "java/time/",
        "java/util/Calendar",
        "java/util/Date",
        "java/util/GregorianCalendar",
        "java/util/TimeZone",
        "java/util/Formatter",
        "java/util/UUID",
        "java/util/concurrent/TimeUnit",
        "java/util/concurrent/locks/LockSupport",
        "java/util/random/",
        "jdk/internal/",
        "jfence/internal/Concat",
        "jfence/internal/D",
        "jfence/internal/Format",
        "jfence/internal/Pure",
        "jfence/internal/Utf8",
        "sun/",
    ];
    // To these, a limit of 0 is no limit.
    let waits = method.name == "wait" || method.name == "join" || method.class == DEADLINE;
    !waits && (is_generator(method.class) || PREFIXES.iter().any(|prefix| method.class.starts_with(prefix)))
}

const DEADLINE: &str = "jfence/internal/Deadline";

/// Whether a branch chooses only between ways of letting other threads run.
fn only_paces(function: &Function, block: Block) -> bool {
    let Terminator::Branch { then, otherwise, .. } = &function[block].end else { return false };
    let is_pause = |&id: &ir::Value| match function[id].op {
        Op::InitClass(class) => class == "java/lang/Thread",
        Op::Call(_, callee, _) => callee.class == "java/lang/Thread" && callee.name == "yield",
        ref op => *op == Op::SpinWait,
    };
    let onward = |edge: &&'_ Edge| {
        let data = &function[edge.target];
        match &data.end {
            Terminator::Jump(next) | Terminator::Try { normal: next, .. } => {
                (data.params.is_empty() && data.body.iter().all(is_pause)).then_some(next)
            }
            _ => None,
        }
    };
    let path = |first| std::iter::successors(Some(first), onward).take(8);
    path(then).any(|edge| path(otherwise).any(|other| other == edge))
}

impl Interpreter<'_> {
    /// The stamp of what a computation gives. `joined` is that of its operands, and is not empty.
    #[cold]
    pub fn stamp_of(&mut self, function: &Function, op: &Op, joined: Stamp) -> Stamp {
        let (Op::Binary(_, left, right) | Op::Compare(_, left, right)) = *op else { return joined };
        let number = |id: ir::Value| match function[id].kind {
            Some(ir::Kind::Long) => Some(self.get(id).bits() as i64),
            Some(ir::Kind::Int) => Some(i64::from(self.get(id).int())),
            _ => None,
        };
        let (numbers, stamps) = (number(left).zip(number(right)), (self.get(left).stamp(), self.get(right).stamp()));
        let is_constant = |stamp: Stamp| !stamp.has_any(Taint::TIME | Taint::COUNT);
        let retainted = |taint: Taint| Stamp::new(taint, joined.number());
        let (taint, trend) = (joined.taint(), |stamp: Stamp| Taint(stamp.taint().0 & Taint::TRENDS.0));
        let Some((first, second)) = numbers else {
            // Which object it is does not depend on what is in it.
            return if function[left].kind == Some(ir::Kind::Reference) { Stamp::NONE } else { joined };
        };
        let unit = if taint.has_any(Taint::NANOS) { 1 } else { 1_000_000 };
        match *op {
            Op::Compare(..) => {
                let recedes = |own: Stamp, other: Stamp, is_above: bool| {
                    own.has_any(if is_above { Taint::RISING } else { Taint::FALLING }) && other == Stamp::NONE
                };
                if first != second
                    && (recedes(stamps.0, stamps.1, first > second) || recedes(stamps.1, stamps.0, second > first))
                {
                    return Stamp::NONE;
                }
                if taint.has_any(Taint::TIME) && !self.only_computes() {
                    let gap = first.wrapping_sub(second).saturating_abs().saturating_mul(unit);
                    self.note_deadline(gap, unit, taint.has_any(Taint::DISTANT));
                }
                joined
            }
            Op::Binary(operator @ (Arithmetic::Add | Arithmetic::Sub), ..) => {
                let subtracts = if operator == Arithmetic::Sub { second > 0 } else { second < 0 };
                let lowers = (subtracts && !stamps.0.has_any(Taint::RISING))
                    || (operator == Arithmetic::Sub && stamps.1 != Stamp::NONE);
                let joined =
                    joined.adding(if lowers && self.thread.top.code.is_users { Taint::LOWERED } else { Taint::NONE });
                let (constant, varying) = match (is_constant(stamps.0), is_constant(stamps.1)) {
                    (false, true) => (second, trend(stamps.0)),
                    (true, false) => (first, if operator == Arithmetic::Add { trend(stamps.1) } else { Taint::NONE }),
                    _ => return joined,
                };
                let is_distant = taint.has_any(Taint::TIME) && constant.saturating_mul(unit) >= super::time::SECOND;
                joined.adding(varying).adding(if is_distant { Taint::DISTANT } else { Taint::NONE })
            }
            Op::Binary(Arithmetic::Div, ..) if taint.has_any(Taint::NANOS) && second == 1_000_000 => {
                retainted(taint.without(Taint::NANOS) | Taint::MILLIS)
            }
            Op::Binary(Arithmetic::Mul, ..) if taint.has_any(Taint::MILLIS) && [first, second].contains(&1_000_000) => {
                retainted(taint.without(Taint::MILLIS) | Taint::NANOS)
            }
            // A time that is scrambled is a seed.
            Op::Binary(Arithmetic::Xor, ..) if taint.has_any(Taint::TIME) && self.is_in_generator() => {
                retainted(taint.without(Taint::ALL_OF_TIME) | Taint::RANDOM)
            }
            _ => joined,
        }
    }

    fn only_computes(&self) -> bool {
        let code = &self.thread.top.code;
        !code.is_users && only_computes(code.function.method())
    }

    pub fn is_in_generator(&self) -> bool {
        self.thread.frames().take(3).any(|frame| is_generator(frame.code.function.method().class))
    }

    /// The thread branches on a value with this stamp.
    #[cold]
    pub fn branch_on_taint(&mut self, stamp: Stamp) {
        let top = &self.thread.top;
        if self.only_computes() {
            self.thread.top.taint = top.taint.join(stamp);
        } else if top.instruction().is_some() || !only_paces(&top.code.function, top.block) {
            self.steer_by(stamp);
        }
    }

    /// The user's code calls a method of the library. If that throws for a number out of range, it does more than compute.
    pub fn note_arguments(&self, method: MethodRef, arguments: &[Value]) {
        let numbers = arguments.iter().filter(|it| it.stamp() != Stamp::NONE && it.datum.object.is_none());
        for stamp in numbers.map(Value::stamp) {
            let takes_index = method.class.starts_with("java/lang/String")
                && method.descriptor.starts_with("(I")
                && !["append", "valueOf"].contains(&method.name.as_str());
            let takes_bound = is_generator(method.class) && method.name.starts_with("next");
            let matters = match method.name.as_str() {
                "sleep" => stamp.has_any(Taint::LOWERED),
                _ if takes_bound => stamp.has_any(Taint::LOWERED | Taint::PROCESSORS),
                name => takes_index || name.ends_with("Exact"),
            };
            if matters {
                self.steer_by(stamp);
            }
        }
    }

    /// What the program does depends on a value with this stamp.
    pub fn steer_by(&self, stamp: Stamp) {
        let (machine, taint) = (self.machine, stamp.taint());
        if taint == Taint::NONE {
            return;
        }
        // The user can tell the order of a set only by way of the library.
        let trust = |frame: &Frame| frame.code.trust;
        let is_users = trust(&self.thread.top) == Trust::Input
            || (taint.has_any(Taint::ORDER)
                && self.thread.frames().take(4).map(trust).any(|trust| trust == Trust::Input));
        machine.world.lessons.note_steering(taint, is_users);
        if taint.has_any(Taint::KEPT) {
            machine.learn(Lesson::Clock);
        }
        if taint.has_any(Taint::RANDOM) {
            machine.learn(Lesson::Draws);
        }
        if taint.has_any(Taint::COUNT) {
            self.count_further(stamp.number());
        }
    }

    /// A generator that stands still would never get past a number that it rejects.
    pub fn note_repeat_on_taint(&self) {
        let top = &self.thread.top;
        if top.taint.has_any(Taint::RANDOM) && is_generator(top.code.function.method().class) {
            self.machine.learn(Lesson::Draws);
        }
    }

    /// Whether a store would only move an unseeded generator on, which nothing can tell.
    pub fn only_draws(&self, old: &Value) -> bool {
        old.stamp().has_any(Taint::RANDOM) && !self.machine.learnt.knows(Lesson::Draws) && self.is_in_generator()
    }

    /// Whether the thread is drawing a number from the seed that its own object holds.
    pub fn is_drawing_for(&self, holder: &Object) -> bool {
        self.thread.object.as_ref().is_some_and(|own| own.id == holder.id)
            && self.thread.frames().take(3).any(|frame| frame.code.function.method().name.starts_with("next"))
    }

    /// A time that is stored may outlast the wait that it was read for.
    pub fn as_stored(&self, holder: &Object, mut value: Value) -> Value {
        if value.stamp().has_any(Taint::TIME) && holder.shape.name != DEADLINE {
            value.datum.stamp = value.stamp().adding(Taint::KEPT);
        }
        value
    }
}
