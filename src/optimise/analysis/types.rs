//! Reasons about the classes of objects, and remembers the answers that cost a look-up.

use rustc_hash::FxHashMap;

use super::{Known, Range, boxed_by};
use crate::analysis;
use crate::classfile::{Flags, descriptor};
use crate::ir::{Basic, Block, Constant, Function, MethodRef, Op, Place, Update};
use crate::name::{Name, name};
use crate::program::Program;

pub struct Types<'a> {
    program: &'a Program,
    described: FxHashMap<&'static str, Known>,
    leaves: FxHashMap<Name, bool>,
    targets: FxHashMap<MethodRef, Option<Vec<MethodRef>>>,
}

impl<'a> Types<'a> {
    pub fn new(program: &'a Program) -> Types<'a> {
        Types { program, described: FxHashMap::default(), leaves: FxHashMap::default(), targets: FxHashMap::default() }
    }

    /// What the parameters of a method as built are declared to be.
    pub fn parameters(&mut self, function: &Function) -> Vec<Known> {
        let method = function.method();
        let declared: Vec<Known> =
            descriptor::parameters(method.descriptor.as_str()).map(|field| self.passed(field)).collect();
        let has_receiver = function[Block::ENTRY].params.len() > declared.len();
        has_receiver.then(|| Known::instance(method.class)).into_iter().chain(declared).collect()
    }

    /// What an instruction gives, whatever its operands are.
    pub fn result(&mut self, op: &Op) -> Option<Known> {
        Some(match *op {
            Op::Const(ref constant) => match *constant {
                Constant::Null => Known::within(Range::NULL),
                Constant::Int(value) => Known::within(Range::only(value.into())),
                Constant::Long(value) => Known::within(Range::only(value)),
                Constant::Float(_) | Constant::Double(_) => return None,
                Constant::String(_) => Known::exactly(name!("java/lang/String")),
                Constant::Class(_) => Known::exactly(name!("java/lang/Class")),
                Constant::Object(_, class) => Known::exactly(class),
            },
            Op::New(class) | Op::NewArray(class, _) => Known::exactly(class),
            Op::ClassOf(_) => Known::exactly(name!("java/lang/Class")),
            Op::Caught => Known::instance(name!("java/lang/Throwable")),
            Op::ArrayLength(_) => Known::within(Range::LENGTH),
            Op::Compare(..) | Op::InstanceOf(..) | Op::IsExactly(..) => Known::within(Range::BOOLEAN),
            Op::Update(_, Update::CompareAndSet { .. }, _) => Known::within(Range::BOOLEAN),
            Op::Load(Place::Field(_, field) | Place::Static(field), _) => self.held(field.descriptor.as_str()),
            Op::Load(place, _) => Known::within(Range::held(place.basic())),
            Op::Call(_, method, _) if boxed_by(op).is_some() => Known::exactly(method.class),
            Op::Call(_, method, _) => self.passed(descriptor::result(method.descriptor.as_str())),
            _ => return None,
        })
    }

    /// What a variable with this descriptor holds.
    pub fn held(&mut self, field: &'static str) -> Known {
        *self.described.entry(field).or_insert_with(|| Known {
            class: descriptor::class_of(field).filter(|&class| class != name!("java/lang/Object")),
            ..Known::within(Range::held(Basic::of(field)))
        })
    }

    /// Bytecode may pass any int for a narrower type.
    fn passed(&mut self, field: &'static str) -> Known {
        Known { range: Range::all(Basic::of(field).kind()), ..self.held(field) }
    }

    /// The very class of a reference that is not null.
    pub fn exact_class(&mut self, known: Known) -> Option<Name> {
        let program = self.program;
        known.class.filter(|&class| {
            known.exact || *self.leaves.entry(class).or_insert_with(|| analysis::is_leaf(program, class))
        })
    }

    /// Whether a reference that is not null is an instance of a class.
    pub fn is_instance(&mut self, known: Known, wanted: Name) -> Option<bool> {
        if wanted == name!("java/lang/Object") {
            return Some(true);
        }
        let class = known.class.filter(|&class| known.exact || !self.is_interface(class))?;
        if self.program.is_subtype(class, wanted) {
            return Some(true);
        }
        let is_plain = |class: Name| !class.starts_with('[') && !self.is_interface(class);
        let is_apart = is_plain(class) && is_plain(wanted) && !self.program.is_subtype(wanted, class);
        let is_whole = |class: Name| self.program.check_loadable(class).is_ok();
        (is_whole(class) && is_whole(wanted) && (is_apart || self.exact_class(known).is_some())).then_some(false)
    }

    /// Whether an object may be of exactly this class.
    pub fn admits(&mut self, known: Known, class: Name) -> bool {
        known.class.is_none_or(|upper| match known.exact {
            true => upper == class,
            false => self.is_instance(Known::exactly(class), upper) != Some(false) || self.is_interface(upper),
        })
    }

    /// What is known of a value of which both are true.
    pub fn intersection(&self, old: Known, new: Known) -> Known {
        let is_better = |class: Name| match old.class {
            None => true,
            Some(_) if old.exact => false,
            Some(_) if new.exact => true,
            Some(old) => old != class && !self.is_interface(class) && !self.program.is_subtype(old, class),
        };
        let typed = if new.class.is_some_and(is_better) { new } else { old };
        Known { range: old.range.intersection(new.range), ..typed }
    }

    /// The method that a virtual call must run.
    pub fn only_target(&mut self, receiver: Known, method: MethodRef) -> Option<MethodRef> {
        if let Some(class) = self.exact_class(receiver) {
            return self.selected(class, method);
        }
        let narrower = receiver.class.filter(|&class| class != method.class && !self.is_interface(class));
        let nearest = narrower.and_then(|class| self.selected(class, method));
        [Some(method), nearest.filter(|nearest| !self.is_interface(nearest.class))].into_iter().flatten().find_map(
            |method| match self.targets(method)? {
                &[only] => Some(only),
                _ => None,
            },
        )
    }

    pub fn targets(&mut self, method: MethodRef) -> Option<&[MethodRef]> {
        self.targets.entry(method).or_insert_with(|| analysis::targets(self.program, method)).as_deref()
    }

    /// What a virtual call runs on an object of exactly this class, unless that is an error.
    pub fn selected(&self, class: Name, method: MethodRef) -> Option<MethodRef> {
        let selected = self.program.select(class, method).filter(|_| self.program.is_subtype(class, method.class))?;
        (!selected.flags.has(Flags::ABSTRACT)).then_some(selected.member)
    }

    /// A missing class may be one.
    fn is_interface(&self, class: Name) -> bool {
        !class.starts_with('[') && self.program.class(class).is_none_or(|class| class.is_interface())
    }
}
