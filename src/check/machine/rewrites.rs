//! Finds where a method stores what it has computed from the old value of the same field, or of the same key.
//!
//! If another thread's write comes between the two, that write is lost. For a field the graph shows that. For a map,
//! whose insides are its own, the thread sees it: `put` returns something other than what `get` did.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::interpreter::Interpreter;
use super::value::Value;
use crate::check::action::Origin;
use crate::ir::{self, Function, Op};
use crate::name::name;
use crate::program::Trust;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    None,
    /// A store to a field.
    Rewrite,
    Get,
    Put,
    /// Another call that may change the map.
    Change,
}

/// A `get` from a map that a `put` may follow.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lookup {
    pub seen: u64,
    pub origin: Origin,
}

pub fn parts(function: &Function) -> SecondaryMap<ir::Value, Part> {
    let mut parts = SecondaryMap::new();
    let call = |id: ir::Value, names: &[&str]| match &function[id].op {
        Op::Call(ir::Dispatch::Virtual | ir::Dispatch::Interface, callee, arguments) => {
            Some(&arguments[..]).filter(|_| names.contains(&callee.name.as_str()))
        }
        _ => None,
    };
    let inputs = std::cell::LazyCell::new(|| inputs_of_values(function));
    for id in function.instructions() {
        if let Op::Store(place, value, _) = function[id].op
            && let Some(field) = place.field()
        {
            let loads_it = |from: ir::Value| matches!(function[from].op, Op::Load(it, _) if it.field() == Some(field));
            parts[id] = if sources(&inputs, value).any(loads_it) { Part::Rewrite } else { Part::None };
        } else if let Some(&[map, key, value]) = call(id, &["put"]) {
            let gets_it = |&from: &ir::Value| {
                let arguments = call(from, &["get", "getOrDefault"]);
                matches!(arguments, Some(&[other, its, ..]) if is_same(function, map, other) && is_same(function, key, its))
            };
            for get in sources(&inputs, value).filter(gets_it) {
                (parts[get], parts[id]) = (Part::Get, Part::Put);
            }
        }
    }
    let changes =
        ["put", "putIfAbsent", "putAll", "replace", "merge", "compute", "computeIfAbsent", "computeIfPresent"];
    for id in function.instructions().filter(|&id| call(id, &changes).is_some()) {
        parts[id] = if parts[id] == Part::Put { Part::Put } else { Part::Change };
    }
    parts
}

/// What each value is made of. An object is made of what its constructor is given, and `!on` of the test that chooses it.
fn inputs_of_values(function: &Function) -> SecondaryMap<ir::Value, Vec<ir::Value>> {
    let mut inputs = SecondaryMap::<ir::Value, Vec<ir::Value>>::new();
    for edge in function.blocks.values().flat_map(|block| block.end.edges()) {
        function[edge.target].params.iter().zip(&edge.args).for_each(|(&param, &given)| inputs[param].push(given));
    }
    for block in function.blocks.values() {
        let ir::Terminator::Branch { condition, then, otherwise } = &block.end else { continue };
        if let [ir::Terminator::Jump(one), ir::Terminator::Jump(other)] =
            [then, otherwise].map(|arm| &function[arm.target].end)
            && one.target == other.target
        {
            let passed = function[one.target].params.iter().zip(one.args.iter().zip(&other.args));
            passed
                .filter(|(_, (first, second))| first != second)
                .for_each(|(&param, _)| inputs[param].push(*condition));
        }
    }
    for id in function.instructions() {
        match &function[id].op {
            Op::Call(_, callee, arguments) if callee.name == "<init>" => inputs[arguments[0]].extend(&arguments[1..]),
            op => inputs[id].extend(op.operands()),
        }
    }
    inputs
}

fn sources(inputs: &SecondaryMap<ir::Value, Vec<ir::Value>>, value: ir::Value) -> impl Iterator<Item = ir::Value> {
    let (mut seen, mut pending) = (EntitySet::new(), vec![value]);
    std::iter::from_fn(move || {
        let next = std::iter::from_fn(|| pending.pop()).find(|&next| seen.insert(next))?;
        pending.extend(&inputs[next]);
        Some(next)
    })
}

/// Whether two values are written alike in the source, as two loads of a field are, or two boxings of a number.
fn is_same(function: &Function, first: ir::Value, second: ir::Value) -> bool {
    let shape = |id: ir::Value| {
        let mut op = function[id].op.clone();
        op.map_operands(&mut |_| first);
        op
    };
    let is_repeatable = match &function[first].op {
        Op::Call(_, callee, _) => callee.name == "valueOf",
        op => *op != Op::Param && (op.is_pure() || matches!(op, Op::Load(..))),
    };
    let mut operands = function[first].op.operands().into_iter().zip(function[second].op.operands());
    first == second
        || (is_repeatable && shape(first) == shape(second) && operands.all(|(own, its)| is_same(function, own, its)))
}

impl Interpreter<'_> {
    /// The part that the current instruction plays. Only the inputs are held to this.
    pub fn part(&self) -> Part {
        let top = &self.thread.top;
        let instruction = top.instruction().filter(|_| top.code.trust == Trust::Input);
        instruction.map_or(Part::None, |id| top.code.parts.get_or_init(|| parts(&top.code.function))[id])
    }

    /// The current instruction is a call of a method of this class, which has given this result.
    pub fn note_result(&mut self, class: crate::name::Name, result: &Value) {
        let part = self.part();
        if part == Part::None || self.machine.is_alone {
            return;
        }
        // On a map that does not synchronise, this is a data race.
        let is_subtype = |above| self.machine.world.classes.program().is_subtype(class, above);
        let synchronises = is_subtype(name!("java/util/concurrent/ConcurrentMap"))
            || is_subtype(name!("java/util/Hashtable"))
            || (class.contains("Synchronized") && is_subtype(name!("java/util/Map")));
        let (lookup, origin) = (self.thread.lookup.take(), self.thread.origin());
        match (part, lookup) {
            (Part::Get, _) if synchronises => self.thread.lookup = Some(Lookup { seen: result.bits(), origin }),
            (Part::Put, Some(lookup)) if ![0, lookup.seen].contains(&result.bits()) => {
                self.thread.record_mut().lost_entry.get_or_insert((lookup.origin, origin));
            }
            _ => {}
        }
    }
}
