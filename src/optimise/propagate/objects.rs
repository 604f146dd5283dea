//! Folds instructions on objects and classes, and learns from those that complete.

use super::{Folded, Walk};
use crate::classfile::descriptor;
use crate::ir::{Basic, Check, Condition, Constant, Dispatch, Kind, MethodRef, Mode, Op, Place, Value};
use crate::name::{Name, name};
use crate::optimise::analysis::{Known, Range, boxed_by, is_written_once, native};
use crate::program::native::{Native, OnObject, Question};

impl Walk<'_, '_> {
    pub(super) fn fold_object(&mut self, op: &Op) -> Option<Folded> {
        let world = self.context.world;
        match *op {
            Op::Check(check) => self.passes_on_object(check).then_some(Folded::Nothing),
            Op::InitClass(class) | Op::AwaitClass(class) => {
                (world.is_initialised(class) || !world.program().needs_initialising(class)).then_some(Folded::Nothing)
            }
            Op::Compare(condition, left, right) if self.kind(left) == Kind::Reference => {
                self.fold_identity(condition, left, right)
            }
            Op::InstanceOf(object, _) if self.range(object) == Range::NULL => Some(truth(false)),
            Op::InstanceOf(object, class) => Some(match self.context.types.is_instance(self.known(object), class)? {
                true => Folded::Op(Op::Compare(Condition::Ne, object, self.constant(Constant::Null))),
                false => truth(false),
            }),
            Op::IsExactly(object, class) => match self.exact_class(object) {
                Some(exact) => Some(truth(exact == class)),
                None => (!self.context.types.admits(self.known(object), class)).then(|| truth(false)),
            },
            Op::ClassOf(object) => Some(Folded::Op(Op::Const(Constant::Class(self.exact_class(object)?)))),
            Op::ArrayLength(array) => self.fold_length(array),
            Op::Load(place, mode) if self.context.options.remove_accesses => self.fold_load(place, mode),
            Op::Call(Dispatch::Virtual | Dispatch::Interface, method, ref arguments) => {
                let target = self.context.types.only_target(self.known(arguments[0]), method)?;
                Some(Folded::Op(Op::Call(Dispatch::Direct, target, arguments.clone())))
            }
            Op::Call(dispatch, method, ref arguments) if native(op) == Some(Native::Object(OnObject::CopyElements)) => {
                let descriptor = self.copying_descriptor(arguments).filter(|&typed| typed != method.descriptor)?;
                Some(Folded::Op(Op::Call(dispatch, MethodRef { descriptor, ..method }, arguments.clone())))
            }
            Op::Call(_, _, ref arguments) => self.fold_native(native(op)?, arguments).map(Folded::Op),
            _ => None,
        }
    }

    fn exact_class(&mut self, object: Value) -> Option<Name> {
        self.context.types.exact_class(self.known(object))
    }

    fn is_null_or_instance(&mut self, object: Value, class: Name) -> bool {
        self.range(object) == Range::NULL || self.context.types.is_instance(self.known(object), class) == Some(true)
    }

    fn passes_on_object(&mut self, check: Check) -> bool {
        match check {
            Check::NotNull(object) => self.range(object) == Range::OBJECT,
            Check::Cast(object, class) => self.is_null_or_instance(object, class),
            Check::ArrayStore { array, value } => {
                let component =
                    self.exact_class(array).and_then(|class| descriptor::class_of(class.strip_prefix('[')?));
                self.range(value) == Range::NULL
                    || matches!(self.function[value].op, Op::Load(Place::Element { array: from, .. }, _) if from == array)
                    || component.is_some_and(|component| self.is_null_or_instance(value, component))
            }
            Check::Bounds { .. } | Check::NonZero(_) | Check::NotNegative(_) => false,
        }
    }

    fn fold_identity(&mut self, condition: Condition, left: Value, right: Value) -> Option<Folded> {
        let (first, second) = (self.known(left), self.known(right));
        let is_same = match (&self.function[left].op, &self.function[right].op) {
            _ if left == right => true,
            _ if first.range.high < second.range.low || second.range.high < first.range.low => false,
            (Op::Const(Constant::Object(first, _)), Op::Const(Constant::Object(second, _))) => first == second,
            (Op::Const(Constant::Class(first)), Op::Const(Constant::Class(second))) => first == second,
            (Op::Const(Constant::String(first)), Op::Const(Constant::String(second))) => first == second,
            (Op::New(_) | Op::NewArray(..), Op::New(_) | Op::NewArray(..) | Op::Const(_)) => false,
            (&Op::ClassOf(object), &Op::Const(Constant::Class(class))) => {
                let exactly = self.emit(Op::IsExactly(object, class), Kind::Int);
                return Some(Folded::Op(Op::Compare(condition.negated(), exactly, self.integer(Kind::Int, 0))));
            }
            _ if first.exact && first.range == Range::OBJECT && !self.context.types.admits(second, first.class?) => {
                false
            }
            _ => return None,
        };
        Some(truth(is_same == (condition == Condition::Eq)))
    }

    fn fold_length(&mut self, array: Value) -> Option<Folded> {
        let length = match self.function[array].op {
            Op::NewArray(_, length) => return Some(Folded::Value(length)),
            Op::Const(Constant::Object(address, _)) => self.context.world.array_length(address)?,
            _ => self.literal_text(array)?.len() as i32,
        };
        Some(Folded::Op(Op::Const(Constant::Int(length))))
    }

    /// The contents of an array that holds the text of a string literal.
    fn literal_text(&self, array: Value) -> Option<&[u16]> {
        let Op::Load(Place::Field(string, field), Mode::Final) = self.function[array].op else { return None };
        let Constant::String(text) = self.function.constant(string)? else { return None };
        (field.name == name!("value") && field.descriptor == name!("[C")).then_some(&text.0[..])
    }

    fn fold_load(&mut self, place: Place, mode: Mode) -> Option<Folded> {
        let world = self.context.world;
        let constant = match place {
            Place::Element { array, index, .. } if mode.is_plain() => {
                let index = usize::try_from(self.range(index).single()?).ok()?;
                Constant::Int((*self.literal_text(array)?.get(index)?).into())
            }
            _ if !is_written_once(place, mode) => return None,
            Place::Static(field) if world.is_initialised(field.class) => world.static_final(field)?,
            Place::Field(object, field)
                if let Some(&Constant::Object(address, class)) = self.function.constant(object) =>
            {
                // Dead code may name a field that the object lacks. A zero may mean that the
                // constructor has yet to assign the field.
                let has_field = world.program().is_subtype(class, field.class);
                has_field.then(|| world.final_field(address, field))?.filter(|held| held.bits() != Some(0))?
            }
            Place::Field(object, field) if Basic::boxed_by(&field.class) == Some(field.basic()) => {
                let primitive = boxed_by(&self.function[object].op)?;
                let is_that_box = field.name == name!("value") && self.known(object).class == Some(field.class);
                return is_that_box.then_some(Folded::Op(Op::Convert(field.basic(), primitive)));
            }
            _ => return None,
        };
        Some(Folded::Op(Op::Const(constant)))
    }

    /// Names the type of the elements, so that a short copy needs no call. Natives are linked by name alone.
    fn copying_descriptor(&mut self, arguments: &[Value]) -> Option<Name> {
        let class =
            [0, 2].into_iter().find_map(|at| self.known(arguments[at]).class.filter(|it| it.starts_with('[')))?;
        let element = if Basic::of(&class[1..]) == Basic::Reference { "Ljava/lang/Object;" } else { &class[1..] };
        Some(Name::new(&format!("([{element}I[{element}II)V")))
    }

    fn fold_native(&mut self, native: Native, arguments: &[Value]) -> Option<Op> {
        let class = |position: usize| match self.function.constant(*arguments.get(position)?)? {
            &Constant::Class(class) => Some(class),
            _ => None,
        };
        Some(match native {
            Native::Object(OnObject::ArrayLength) => Op::ArrayLength(arguments[0]),
            Native::Object(OnObject::IsExploring) => Op::Const(Constant::Int(0)),
            Native::Object(OnObject::NewArray) => {
                Op::NewArray(class(0).filter(|class| class.starts_with('['))?, arguments[1])
            }
            Native::Question(Question::TypeCode) => {
                Op::Const(Constant::Int(if class(0)?.starts_with('[') { b'[' } else { b'L' }.into()))
            }
            Native::Question(Question::ComponentType) => Op::Const(match class(0)?.strip_prefix('[') {
                Some(component) => Constant::Class(descriptor::class_of(component)?),
                None => Constant::Null,
            }),
            Native::Question(Question::IsSubtype) if let Op::ClassOf(object) = self.function[arguments[0]].op => {
                Op::InstanceOf(object, class(1).filter(|&class| self.context.world.program().class(class).is_some())?)
            }
            Native::Question(Question::IsSubtype) => {
                let (class, wanted) = (class(0)?, class(1)?);
                Op::Const(Constant::Int(self.context.types.is_instance(Known::exactly(class), wanted)?.into()))
            }
            _ => return None,
        })
    }

    /// Learns what follows from an instruction's having completed.
    pub(super) fn learn(&mut self, value: Value) {
        let op = self.function[value].op.clone();
        match op {
            Op::Check(Check::NotNull(object)) | Op::ArrayLength(object) | Op::Lock(object) => {
                self.refine(object, Known::within(Range::OBJECT));
            }
            Op::Check(Check::Cast(object, class)) => self.refine(object, Known::instance(class).or_null()),
            Op::Check(Check::Bounds { index, length }) => {
                self.refine(index, Known::within(Range::LENGTH));
                self.assume_below(index, length, true);
            }
            Op::Check(Check::NonZero(divisor)) => self.exclude(divisor, 0),
            Op::Check(Check::NotNegative(length)) => self.refine(length, Known::within(Range::LENGTH)),
            Op::InitClass(class) => self.facts.offer(Op::AwaitClass(class), value),
            _ if let Some((Place::Field(object, field), _)) = op.access() => {
                self.refine(object, Known::instance(field.class));
            }
            _ => {}
        }
        if matches!(op, Op::Check(_) | Op::InitClass(_) | Op::AwaitClass(_)) {
            self.facts.offer(op, value);
        }
    }
}

fn truth(holds: bool) -> Folded {
    Folded::Op(Op::Const(Constant::Int(holds.into())))
}
