//! A method reduced to its accesses, monitors, fences and calls, with no control flow.
//!
//! Listings read outlines to say what a callee does, and `diff` compares them.

use std::fmt;

use super::{library, words};
use crate::classfile::{Class, Constant, Instruction, MethodHandle};
use crate::ir::{Basic, Dispatch, Fence, FieldRef, Function, MethodRef, Mode, Op, Place, Value};
use crate::name::{Name, name};
use crate::program::{Origin, Program};

/// In bytecode order, which puts the bodies of lambdas last.
pub type Outline = Vec<Action>;

#[derive(Clone, Copy, Debug)]
pub struct Action {
    pub effect: Effect,
    /// 0 if unknown.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// Only a store to an instance field is [`Mode::Final`].
    Access(Verb, Mode, Variable),
    Fence(Fence),
    Lock,
    Unlock,
    /// A call that the Java SE API documents as ordering memory. Its code is not read.
    Library(MethodRef, library::Role),
    /// A call of a method in the input or on the class path.
    Call(MethodRef),
    /// A lambda, a method reference or an anonymous class makes this method callable later.
    Closure(MethodRef),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    Load,
    Store,
    /// As [`words::update_name`] has it.
    Update(&'static str),
}

/// A variable as its user thinks of it. That of an `AtomicInteger` is the field that holds the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Field(FieldRef),
    /// Of the array in this field.
    Element(FieldRef),
    Unknown(Basic),
}

impl Effect {
    /// Whether it orders memory on purpose. What a callee does is not counted.
    pub fn orders(self) -> bool {
        match self {
            Effect::Access(_, mode, _) => !mode.is_plain() && mode != Mode::Unknown,
            Effect::Fence(_) | Effect::Lock | Effect::Unlock | Effect::Library(..) => true,
            Effect::Call(_) | Effect::Closure(_) => false,
        }
    }
}

impl Variable {
    pub fn field(self) -> Option<FieldRef> {
        match self {
            Variable::Field(field) | Variable::Element(field) => Some(field),
            Variable::Unknown(_) => None,
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Effect::Access(verb, mode, variable) => {
                let verb = match verb {
                    Verb::Load => "load",
                    Verb::Store => "store",
                    Verb::Update(name) => name,
                };
                write!(formatter, "{} {verb} ", mode.name())?;
                match variable {
                    Variable::Field(field) => write!(formatter, "{}", field.name),
                    Variable::Element(field) => write!(formatter, "{}[]", field.name),
                    Variable::Unknown(basic) => write!(formatter, "some {}", basic.keyword()),
                }
            }
            Effect::Fence(fence) => formatter.write_str(fence.name()),
            Effect::Lock => formatter.write_str("lock"),
            Effect::Unlock => formatter.write_str("unlock"),
            Effect::Library(method, _) if method.name == name!("<init>") => {
                write!(formatter, "new {}", words::simple(&method.class))
            }
            Effect::Library(method, _) | Effect::Call(method) | Effect::Closure(method) => {
                write!(formatter, "call {}", words::short_name(method))
            }
        }
    }
}

pub fn outline(program: &Program, function: &Function) -> Outline {
    let mut values: Vec<Value> = function.instructions().collect();
    values.sort_by_key(|&value| function[value].site.bci);
    let (mut actions, mut has_call_sites) = (Outline::new(), false);
    for value in values {
        let (op, line) = (&function[value].op, function[value].site.line);
        actions.extend(effect(program, function, op).map(|effect| Action { effect, line }));
        match *op {
            Op::Call(Dispatch::Dynamic, ..) => has_call_sites = true,
            Op::New(class) if is_anonymous(class) && class != function.method().class => {
                let methods = program.class(class).map_or_else(Vec::new, |class| methods_with_code(&class).collect());
                actions.extend(methods.into_iter().map(|method| Action { effect: Effect::Closure(method), line }));
            }
            _ => {}
        }
    }
    if has_call_sites {
        actions.extend(lambdas(program, function.method()).into_iter().flatten());
    }
    actions.shrink_to_fit();
    actions
}

pub fn methods_with_code(class: &Class) -> impl Iterator<Item = MethodRef> {
    let has_code = |method: &&crate::classfile::Method| !matches!(method.body, crate::classfile::Body::None);
    class.methods.iter().filter(has_code).map(|method| method.reference(class.name))
}

/// Compilers number such classes, so their names mean nothing from one build to the next.
pub fn is_anonymous(class: Name) -> bool {
    class.rsplit_once('$').is_some_and(|(_, last)| last.starts_with(|first: char| first.is_ascii_digit()))
}

pub fn effect(program: &Program, function: &Function, op: &Op) -> Option<Effect> {
    let access = |verb: Verb, place: Place, mode: Mode| {
        let freezes = verb == Verb::Store && matches!(place, Place::Field(..));
        let mode = if mode == Mode::Final && !freezes { Mode::Plain } else { mode };
        Some(Effect::Access(verb, mode, variable(function, place)))
    };
    match *op {
        Op::Load(place, mode) => access(Verb::Load, place, mode),
        Op::Store(place, _, mode) => access(Verb::Store, place, mode),
        Op::Update(place, update, mode) => access(Verb::Update(words::update_name(update)), place, mode),
        Op::Fence(fence) => Some(Effect::Fence(fence)),
        Op::Lock(_) => Some(Effect::Lock),
        Op::Unlock(_) => Some(Effect::Unlock),
        Op::Call(Dispatch::Dynamic, ..) => None,
        Op::Call(_, callee, _) => call(program, function.method(), callee, Effect::Call),
        _ => None,
    }
}

fn call(program: &Program, caller: MethodRef, callee: MethodRef, sort: fn(MethodRef) -> Effect) -> Option<Effect> {
    // Within the concurrency library itself, the code says more than its documentation.
    let is_inside = library::is_concurrent(caller.class) && library::is_concurrent(callee.class);
    if let Some(role) = library::role(callee).filter(|_| !is_inside) {
        return Some(Effect::Library(callee, role));
    }
    let is_read = is_inside || matches!(program.origin(callee.class), Some(Origin::Input | Origin::ClassPath));
    // Every exception locks itself to fill in its stack trace, which nobody relies on.
    let makes_exception =
        || callee.name == name!("<init>") && program.is_subtype(callee.class, name!("java/lang/Throwable"));
    (is_read && !makes_exception()).then(|| sort(callee))
}

fn lambdas(program: &Program, method: MethodRef) -> Option<Vec<Action>> {
    let code = program.class(method.class)?.method(method.name, method.descriptor)?.code().ok()??;
    let mut actions = Vec::new();
    for (index, instruction) in code.instructions.iter().enumerate() {
        let Instruction::InvokeDynamic(site) = instruction else { continue };
        for argument in &site.arguments {
            if let Constant::MethodHandle(handle) = argument
                && let MethodHandle::Invoke { method: body, .. } | MethodHandle::New(body) = **handle
            {
                let body = program.method(body).map_or(body, |found| found.member);
                let line = code.lines.get(index).copied().unwrap_or(0);
                actions.extend(call(program, method, body, Effect::Closure).map(|effect| Action { effect, line }));
            }
        }
    }
    Some(actions)
}

fn variable(function: &Function, place: Place) -> Variable {
    let holder = |object: Value| match function[object].op {
        Op::Load(place, _) => variable(function, place),
        _ => Variable::Unknown(place.basic()),
    };
    match place {
        Place::Field(object, field) if library::is_atomic(field.class) && field.class != function.method().class => {
            match holder(object) {
                Variable::Unknown(_) => Variable::Unknown(place.basic()),
                known => known,
            }
        }
        Place::Field(_, field) | Place::Static(field) => Variable::Field(field),
        Place::Element { array: object, basic, .. } | Place::Offset { base: object, basic, .. } => {
            let is_array =
                |field: &FieldRef| matches!(place, Place::Element { .. }) || field.descriptor.starts_with('[');
            holder(object).field().filter(is_array).map_or(Variable::Unknown(basic), Variable::Element)
        }
    }
}
