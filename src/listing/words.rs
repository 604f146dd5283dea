//! What a listing calls each step, and the reason that it gives for each barrier.

use std::fmt::Write;

use super::library::Role;
use super::outline::Effect;
use crate::barriers::Target;
use crate::classfile::descriptor;
use crate::ir::{
    Arithmetic, Barrier, Cause, Check, Constant, Dispatch, Duty, Function, MethodRef, Mode, Op, Orderings, Party,
    Place, Position, Update, Value,
};
use crate::name::Name;

/// `a.b.X.f(int, String)`.
pub fn signature(method: MethodRef) -> String {
    let parameters: Vec<String> = descriptor::parameters(&method.descriptor).map(simple_type).collect();
    format!("{method}({})", parameters.join(", "))
}

/// `X.f(int, String)`.
pub fn unqualified_signature(method: MethodRef) -> String {
    signature(method)[descriptor::package(method.class).len()..].trim_start_matches('.').to_owned()
}

/// Without its package and outer classes, unless it is anonymous.
pub fn simple(class: &str) -> &str {
    let name = class.rsplit(['/', '.']).next().unwrap_or_default();
    name.rsplit('$').next().filter(|inner| inner.starts_with(char::is_alphabetic)).unwrap_or(name)
}

/// `Queue.offer`.
pub fn short_name(method: MethodRef) -> String {
    format!("{}.{}", simple(&method.class), method.name)
}

/// What a call does to order memory.
pub fn callee(call: &Op, effects: &[Effect]) -> String {
    match (call, effects) {
        (Op::Call(_, callee, _), &[Effect::Library(method, role)]) if *callee == method => match role {
            Role::Locks => "lock",
            Role::Unlocks => "unlock",
            Role::Updates => "volatile update",
            Role::MakesCollection | Role::Synchronises => "synchronises",
        }
        .to_owned(),
        _ => first_few(effects.iter().map(Effect::to_string)),
    }
}

/// As in "a, b and 3 more", with no repeats.
pub fn first_few(items: impl Iterator<Item = String>) -> String {
    const MOST_NAMED: usize = 2;
    let mut distinct = Vec::new();
    items.for_each(|item| push_new(&mut distinct, item));
    let rest = distinct.split_off(distinct.len().min(MOST_NAMED)).len();
    distinct.join(", ") + &if rest == 0 { String::new() } else { format!(" and {rest} more") }
}

fn simple_type(descriptor: &str) -> String {
    simple(&descriptor::source_form(descriptor)).to_owned()
}

/// Whether an instruction orders memory on purpose.
pub fn synchronises(op: &Op) -> bool {
    matches!(op, Op::Lock(_) | Op::Unlock(_) | Op::Fence(_)) || op.access().is_some_and(|(_, mode)| !mode.is_plain())
}

/// `volatile load u`. A member of the function's own class goes without the class.
pub fn step(function: &Function, value: Value) -> String {
    let member = |class: Name, name: Name| match class == function.method().class {
        true => name.to_string(),
        false => format!("{}.{name}", simple(&class)),
    };
    let access = |mode: Mode, verb: &str, place: Place| {
        let place = place.field().map_or_else(|| unnamed(function, place), |field| member(field.class, field.name));
        match mode {
            Mode::Plain => format!("{verb} {place}"),
            Mode::Unknown => format!("{verb} {place} (volatility unknown)"),
            _ => format!("{} {verb} {place}", mode.name()),
        }
    };
    match function[value].op {
        Op::Load(place, mode) => access(mode, "load", place),
        Op::Store(place, _, mode) => access(mode, "store", place),
        Op::Update(place, update, mode) => access(mode, update_name(update), place),
        Op::Lock(object) => format!("lock {}", self::object(function, object).as_deref().unwrap_or("a monitor")),
        Op::Unlock(object) => format!("unlock {}", self::object(function, object).as_deref().unwrap_or("a monitor")),
        Op::Call(Dispatch::Dynamic, method, _) => format!("call {} (invokedynamic)", method.name),
        Op::Call(_, method, _) => format!("call {}", member(method.class, method.name)),
        Op::New(class) => format!("new {}", simple(&class)),
        Op::NewArray(class, _) => format!("new {}", simple_type(&class)),
        Op::Fence(fence) => fence.name().to_owned(),
        Op::Freeze(_) => "end of constructor".to_owned(),
        Op::InitClass(class) | Op::AwaitClass(class) => format!("initialising {}", simple(&class)),
        Op::Check(check) => format!("whatever catches a failed {}", check_name(check)),
        Op::Caught => "catch".to_owned(),
        _ => "what follows".to_owned(),
    }
}

fn check_name(check: Check) -> &'static str {
    match check {
        Check::NotNull(_) => "null check",
        Check::Bounds { .. } | Check::NotNegative(_) => "bounds check",
        Check::NonZero(_) => "division",
        Check::Cast(..) | Check::ArrayStore { .. } => "cast",
    }
}

pub fn update_name(update: Update) -> &'static str {
    match update {
        Update::Exchange(_) => "get-and-set",
        Update::Apply(Arithmetic::Add, _) => "get-and-add",
        Update::Apply(Arithmetic::And, _) => "get-and-bitwise-and",
        Update::Apply(Arithmetic::Or, _) => "get-and-bitwise-or",
        Update::Apply(..) => "get-and-bitwise-xor",
        Update::CompareAndExchange { .. } => "compare-and-exchange",
        Update::CompareAndSet { weak: false, .. } => "compare-and-set",
        Update::CompareAndSet { weak: true, .. } => "weak compare-and-set",
    }
}

/// A variable that is not a known field.
pub fn unnamed(function: &Function, place: Place) -> String {
    match place {
        Place::Element { array, .. } => {
            object(function, array).map_or_else(|| "array element".to_owned(), |array| array + "[]")
        }
        _ => format!("some {}", place.basic().keyword()),
    }
}

/// What the source would call an object, where the IR shows it.
pub fn object(function: &Function, value: Value) -> Option<String> {
    match &function[value].op {
        Op::Load(place, _) => place.field().map(|field| field.name.to_string()),
        Op::Const(Constant::Class(class)) => Some(format!("{}.class", simple(class))),
        Op::Param => {
            let parameters = &function[crate::ir::Block::ENTRY].params;
            let has_this = parameters.len() > descriptor::parameters(&function.method().descriptor).count();
            (has_this && parameters[0] == value).then(|| "this".to_owned())
        }
        _ => None,
    }
}

/// The pairs that a barrier keeps in order and, if it costs nothing, why.
pub fn reason(function: &Function, barrier: &Barrier, target: &Target) -> String {
    let mut text = pairs(function, barrier);
    if target.instruction(barrier).is_none() {
        let _ = write!(text, "; {}", elision(barrier, target));
    }
    text
}

/// `volatile load u → load b, store a`.
pub fn pairs(function: &Function, barrier: &Barrier) -> String {
    let mut sides: Vec<(Vec<String>, Vec<String>)> = Vec::new();
    let mut notes = Vec::new();
    for duty in &barrier.duties {
        let (first, second) = pair(function, duty);
        match sides.iter_mut().find(|(firsts, seconds)| firsts == &[&*first] || seconds == &[&*second]) {
            Some((firsts, seconds)) => {
                push_new(firsts, first);
                push_new(seconds, second);
            }
            None => sides.push((vec![first], vec![second])),
        }
        [cause_note(duty.cause), position_note(duty)].into_iter().flatten().for_each(|note| push_new(&mut notes, note));
    }
    let pairs = sides.iter().map(|(firsts, seconds)| format!("{} → {}", join(firsts), join(seconds)));
    pairs.chain(notes.into_iter().map(str::to_owned)).collect::<Vec<String>>().join("; ")
}

fn join(parties: &[String]) -> String {
    let both = |when: &str| parties.len() > 1 && parties.iter().all(|party| party.starts_with(when));
    match ["earlier ", "later "].into_iter().find(|when| both(when)) {
        Some(when) => format!("{when}accesses"),
        None => parties.join(", "),
    }
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

fn pair(function: &Function, duty: &Duty) -> (String, String) {
    let party = |party: Party, anything: &str| match party {
        Party::Instruction(value) => step(function, value),
        Party::Anything => anything.to_owned(),
        Party::Entry => "the caller's earlier accesses".to_owned(),
        Party::Return => "the caller's next accesses".to_owned(),
        Party::Throw => "whatever catches the exception".to_owned(),
    };
    let sort = |loads: Orderings, stores: Orderings| match (duty.kinds & loads, duty.kinds & stores) {
        (_, Orderings::NONE) if !duty.kinds.is_empty() => "loads",
        (Orderings::NONE, _) if !duty.kinds.is_empty() => "stores",
        _ => "accesses",
    };
    let earlier = format!("earlier {}", sort(Orderings::ACQUIRE, Orderings::STORE_STORE | Orderings::STORE_LOAD));
    let later = format!("later {}", sort(Orderings::LOAD_LOAD | Orderings::STORE_LOAD, Orderings::RELEASE));
    match (duty.cause, duty.first, duty.second) {
        (Cause::Fence, fence, _) => (format!("{}: {earlier}", party(fence, "")), later),
        (Cause::Final, Party::Instruction(_), Party::Anything) => {
            ("stores of final fields".to_owned(), "publishing the object".to_owned())
        }
        (Cause::Allocation, new, _) => (party(new, ""), "publishing the object".to_owned()),
        (_, first, second) => {
            let (first, second) = (shown(function, first, duty), shown(function, second, duty));
            (party(first, &earlier), party(past_check(function, second, duty.kinds), &later))
        }
    }
}

/// Class initialisation has no row, so it is named only where it alone needs the barrier.
fn shown(function: &Function, party: Party, duty: &Duty) -> Party {
    let initialises = |value: Value| matches!(function[value].op, Op::InitClass(_) | Op::AwaitClass(_));
    match party {
        Party::Instruction(value) if initialises(value) && duty.kinds != Orderings::STORE_LOAD => Party::Anything,
        _ => party,
    }
}

/// A check is the nearest thing that a barrier must precede, since a handler may do anything. But
/// where any load or store needs the barrier, the one that the check guards says more.
fn past_check(function: &Function, party: Party, kinds: Orderings) -> Party {
    let Party::Instruction(check) = party else { return party };
    if !matches!(function[check].op, Op::Check(_)) || !Orderings::ACQUIRE.contains(kinds) || kinds.is_empty() {
        return party;
    }
    let rest = (check.as_u32()..function.values.len() as u32).map(Value::from_u32);
    let mut same_bytecode = rest.take_while(|&value| function[value].site == function[check].site);
    let guarded = same_bytecode.find(|&value| match function[value].op {
        Op::Load(..) => kinds == Orderings::LOAD_LOAD,
        Op::Store(..) => kinds == Orderings::LOAD_STORE,
        ref op => matches!(op, Op::Update(..) | Op::Call(..) | Op::Lock(_)),
    });
    guarded.map_or(Party::Anything, Party::Instruction)
}

fn cause_note(cause: Cause) -> Option<&'static str> {
    match cause {
        Cause::TotalOrder => Some("all processors must see volatile accesses in one order"),
        Cause::Publication => Some("paid on publication: until now the object was private"),
        _ => None,
    }
}

fn position_note(duty: &Duty) -> Option<&'static str> {
    match duty.position {
        Position::Recipe => None,
        Position::Moved => Some("moved to where one barrier serves"),
        Position::ColdPath => Some("moved to a path that is taken less often"),
        Position::OutOfLoop if duty.kinds == Orderings::STORE_LOAD => {
            Some("moved out of the loop: no volatile load inside")
        }
        Position::OutOfLoop => Some("moved out of the loop: no pair inside needs it"),
    }
}

fn elision(barrier: &Barrier, target: &Target) -> String {
    let name = target.name;
    match barrier.kinds {
        kinds if target.ordered_accesses && !target.implicit.contains(kinds) => {
            "the acquiring and releasing accesses keep this order".to_owned()
        }
        kinds if !target.implicit.contains(kinds) => "the atomic instruction keeps this order".to_owned(),
        Orderings::LOAD_LOAD => format!("{name} keeps loads in order"),
        Orderings::STORE_STORE => format!("{name} keeps stores in order"),
        Orderings::LOAD_STORE | Orderings::ACQUIRE => format!("{name} lets nothing pass a load"),
        Orderings::RELEASE => format!("{name} lets a store pass nothing"),
        _ => format!("{name} lets only a load pass a store"),
    }
}

/// What to do about a class that leaves a field's volatility unknown.
pub fn missing(class: Name) -> String {
    format!(
        "the volatility of a field is unknown, so it is fenced as volatile: supply {} with --class-path",
        class.dotted()
    )
}
