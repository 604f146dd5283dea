//! The IR's text form.

use std::fmt::{self, Display, Formatter};

use super::{Check, Constant, Edge, Function, Op, Place, Terminator, Update, Value};

impl Display for Function {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        writeln!(formatter, "{}{}:", self.method(), self.method().descriptor)?;
        for (block, data) in &self.blocks {
            let params = data.params.iter().map(|&param| typed(self, param)).collect::<Vec<String>>();
            writeln!(formatter, "{block}{}:", List(&params))?;
            for &value in &data.body {
                match self[value].kind {
                    Some(_) => writeln!(formatter, "  {} = {}", typed(self, value), self[value].op)?,
                    None => writeln!(formatter, "  {}", self[value].op)?,
                }
            }
            writeln!(formatter, "  {}", data.end)?;
        }
        Ok(())
    }
}

fn typed(function: &Function, value: Value) -> String {
    format!("{value}: {}", function[value].kind.map_or_else(String::new, word))
}

/// A variant's name, in lower case.
fn word(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

/// In parentheses, or nothing if it is empty.
struct List<'a, T>(&'a [T]);

impl<T: Display> Display for List<'_, T> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let items: Vec<String> = self.0.iter().map(T::to_string).collect();
        if items.is_empty() { Ok(()) } else { write!(formatter, "({})", items.join(", ")) }
    }
}

impl Display for Op {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Op::Param => write!(f, "param"),
            Op::Const(constant) => write!(f, "const {constant}"),
            Op::Unary(operator, value) => write!(f, "{} {value}", word(operator)),
            Op::Binary(operator, left, right) => write!(f, "{} {left}, {right}", word(operator)),
            Op::Convert(to, value) => write!(f, "convert {value} to {}", to.keyword()),
            Op::Compare(condition, left, right) => write!(f, "{} {left}, {right}", word(condition)),
            Op::Select { condition, then, otherwise } => write!(f, "select {condition}, {then}, {otherwise}"),
            Op::Pure(function, arguments) => write!(f, "pure {}{}", function.name(), List(arguments)),
            Op::Check(check) => write!(f, "check {check}"),
            Op::ArrayLength(array) => write!(f, "length {array}"),
            Op::ClassOf(object) => write!(f, "class_of {object}"),
            Op::InstanceOf(object, class) => write!(f, "instance_of {object}, {}", class.dotted()),
            Op::IsExactly(object, class) => write!(f, "is_exactly {object}, {}", class.dotted()),
            Op::New(class) => write!(f, "new {}", class.dotted()),
            Op::NewArray(class, length) => write!(f, "new {}, {length}", class.dotted()),
            Op::InitClass(class) => write!(f, "init_class {}", class.dotted()),
            Op::AwaitClass(class) => write!(f, "await_class {}", class.dotted()),
            Op::Load(place, mode) => write!(f, "load {} {place}", mode.name()),
            Op::Store(place, value, mode) => write!(f, "store {} {place}, {value}", mode.name()),
            Op::Update(place, update, mode) => write!(f, "update {} {place}, {update}", mode.name()),
            Op::Fence(fence) => write!(f, "{}", fence.name()),
            Op::Freeze(object) => write!(f, "freeze {object}"),
            Op::Lock(object) => write!(f, "lock {object}"),
            Op::Unlock(object) => write!(f, "unlock {object}"),
            Op::SpinWait => write!(f, "spin_wait"),
            Op::Barrier(barrier) => write!(f, "{barrier}"),
            Op::Call(dispatch, method, arguments) => write!(f, "call {} {method}{}", word(dispatch), List(arguments)),
            Op::Caught => write!(f, "caught"),
        }
    }
}

impl Display for Constant {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Constant::Null => write!(f, "null"),
            Constant::Int(value) => write!(f, "{value}"),
            Constant::Long(value) => write!(f, "{value}"),
            Constant::Float(bits) => write!(f, "{:?}", f32::from_bits(*bits)),
            Constant::Double(bits) => write!(f, "{:?}", f64::from_bits(*bits)),
            Constant::String(text) => write!(f, "{text:?}"),
            Constant::Class(class) => write!(f, "{}.class", class.dotted()),
            Constant::Object(address, class) => write!(f, "{}@{address:x}", class.dotted()),
        }
    }
}

impl Display for Check {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Check::NotNull(value) => write!(f, "{value} != null"),
            Check::Bounds { index, length } => write!(f, "0 <= {index} < {length}"),
            Check::NonZero(value) => write!(f, "{value} != 0"),
            Check::NotNegative(value) => write!(f, "{value} >= 0"),
            Check::Cast(value, class) => write!(f, "({}) {value}", class.dotted()),
            Check::ArrayStore { array, value } => write!(f, "{array} can hold {value}"),
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Place::Field(object, field) => write!(f, "{object}.{field}"),
            Place::Static(field) => write!(f, "{field}"),
            Place::Element { array, index, basic } => write!(f, "{} {array}[{index}]", basic.keyword()),
            Place::Offset { base, offset, basic } => write!(f, "{} [{base} + {offset}]", basic.keyword()),
        }
    }
}

impl Display for Update {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Update::Exchange(value) => write!(f, "exchange {value}"),
            Update::Apply(operator, value) => write!(f, "{} {value}", word(operator)),
            Update::CompareAndExchange { expected, new } => write!(f, "compare_and_exchange {expected}, {new}"),
            Update::CompareAndSet { expected, new, weak } => {
                write!(f, "{}compare_and_set {expected}, {new}", if *weak { "weak_" } else { "" })
            }
        }
    }
}

impl Display for Edge {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", self.target, List(&self.args))
    }
}

impl Display for Terminator {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Terminator::Jump(edge) => write!(f, "jump {edge}"),
            Terminator::Branch { condition, then, otherwise } => write!(f, "if {condition}, {then}, {otherwise}"),
            Terminator::Switch { value, cases, default } => {
                write!(f, "switch {value}")?;
                cases.iter().try_for_each(|(key, edge)| write!(f, ", {key}: {edge}"))?;
                write!(f, ", default: {default}")
            }
            Terminator::Try { normal, catch } => write!(f, "jump {normal}, catch {catch}"),
            Terminator::Return(Some(value)) => write!(f, "return {value}"),
            Terminator::Return(None) => write!(f, "return"),
            Terminator::Throw(value) => write!(f, "throw {value}"),
            Terminator::Unreachable => write!(f, "unreachable"),
        }
    }
}
