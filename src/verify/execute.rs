//! What each instruction requires of a frame, and does to it (JVMS 6.5).

use super::frame::{Frame, reference};
use super::types::mismatch;
use super::{Result, Verifier, require};
use crate::classfile::VerificationType::{self as Type, Int, Null, Object};
use crate::classfile::{self, Basic, FieldRef, Index, Instruction, Invoke, Kind, MethodRef, descriptor};
use crate::name::{Name, name};

impl Verifier<'_> {
    /// Says whether the locals may have changed.
    pub(super) fn execute(&self, index: Index, frame: &mut Frame) -> Result<bool> {
        use Instruction::*;
        self.spend(1)?;
        match self.code.instructions[index as usize] {
            Store(kind, slot) => self.store(frame, kind, slot)?,
            New(class) => {
                self.check_new(class)?;
                // An earlier object from this instruction must not pass for constructed along with this one.
                frame.forget(self, Type::Uninitialised(index))?;
                frame.push(Type::Uninitialised(index));
            }
            Invoke { invoke, method, .. } if method.name.starts_with('<') => self.construct(frame, invoke, method)?,
            ref instruction => return self.operate(instruction, index, frame).map(|()| false),
        }
        Ok(true)
    }

    /// The instructions that change only the stack.
    fn operate(&self, instruction: &Instruction, index: Index, frame: &mut Frame) -> Result {
        use Instruction::*;
        let (of, any_object) = (Type::of_kind, Object(name!("java/lang/Object")));
        match *instruction {
            Nop | Goto(_) | Ret(_) | Store(..) | New(_) => Ok(()),
            Const(ref constant) => self.apply(frame, &[], Type::of_constant(constant)),
            Load(Kind::Reference, slot) => self.apply(frame, &[], reference(frame.local(slot))?),
            Load(kind, slot) => self.hierarchy.assign(frame.local(slot), of(kind)).map(|()| frame.push(of(kind))),
            Increment(slot, _) => self.hierarchy.assign(frame.local(slot), Int),
            ArrayLoad(element) => self.element(frame, element).map(|element| frame.push(element)),
            ArrayStore(element) => {
                self.take(frame, Type::of(element.descriptor()))?;
                self.element(frame, element).map(drop)
            }
            Pop => frame.top(1).map(|start| frame.stack.truncate(start)),
            Pop2 => frame.top(2).map(|start| frame.stack.truncate(start)),
            Dup => frame.duplicate(1, 0),
            DupX1 => frame.duplicate(1, 1),
            DupX2 => frame.duplicate(1, 2),
            Dup2 => frame.duplicate(2, 0),
            Dup2X1 => frame.duplicate(2, 1),
            Dup2X2 => frame.duplicate(2, 2),
            Swap => frame.top(1).and(frame.top(2)).map(|start| frame.stack[start..].reverse()),
            Arithmetic(operator, kind) => {
                use classfile::Arithmetic::{Shl, Shr, Ushr};
                let right = if matches!(operator, Shl | Shr | Ushr) { Int } else { of(kind) };
                self.apply(frame, &[of(kind), right], of(kind))
            }
            Negate(kind) => self.apply(frame, &[of(kind)], of(kind)),
            Convert(from, to) => self.apply(frame, &[of(from)], of(to.kind())),
            Compare { kind, .. } => self.apply(frame, &[of(kind), of(kind)], Int),
            If(_, Kind::Reference, _) | MonitorEnter | MonitorExit => frame.pop_reference().map(drop),
            IfCompare(_, Kind::Reference, _) => frame.pop_reference().and(frame.pop_reference()).map(drop),
            If(..) | Switch { .. } => self.take(frame, Int),
            IfCompare(..) => self.take(frame, Int).and(self.take(frame, Int)),
            Jsr(_) => {
                let address = Type::ReturnAddress(index + 1);
                frame.forget(self, address).map(|()| frame.push(address))
            }
            Return(kind) => self.leave(frame, kind),
            GetStatic(field) => self.check_field(field, true, false).map(|()| frame.push(Type::of(&field.descriptor))),
            PutStatic(field) => self.check_field(field, true, true).and(self.take(frame, Type::of(&field.descriptor))),
            GetField(field) => {
                self.check_field(field, false, false)?;
                self.apply(frame, &[Object(field.class)], Type::of(&field.descriptor))
            }
            PutField(field) => self.put_field(frame, field),
            Invoke { invoke, method, .. } => {
                self.check_call(invoke, method)?;
                let receiver = match invoke {
                    self::Invoke::Static => None,
                    self::Invoke::Special => Some(self.special_receiver(method)?),
                    self::Invoke::Virtual => Some(method.class),
                    // The call itself checks the receiver's class.
                    self::Invoke::Interface => Some(name!("java/lang/Object")),
                };
                self.call(frame, receiver, method.descriptor)
            }
            InvokeDynamic(ref site) => self.call(frame, None, site.descriptor),
            NewArray(class) => {
                require(descriptor::is_class_name(&class), || "an array has more than 255 dimensions".to_owned())?;
                self.apply(frame, &[Int], Object(class))
            }
            MultiNewArray(class, dimensions) => self.apply(frame, &vec![Int; dimensions.into()], Object(class)),
            ArrayLength => pop_array(frame).map(|_| frame.push(Int)),
            Throw => self.take(frame, Object(name!("java/lang/Throwable"))),
            CheckCast(class) => self.apply(frame, &[any_object], Object(class)),
            InstanceOf(_) => self.apply(frame, &[any_object], Int),
        }
    }

    fn take(&self, frame: &mut Frame, wanted: Type) -> Result {
        self.hierarchy.assign(frame.pop()?, wanted)
    }

    fn apply(&self, frame: &mut Frame, operands: &[Type], result: Type) -> Result {
        operands.iter().rev().try_for_each(|&operand| self.take(frame, operand))?;
        frame.push(result);
        Ok(())
    }

    fn store(&self, frame: &mut Frame, kind: Kind, slot: u16) -> Result {
        let value = frame.pop()?;
        match (kind, value) {
            (Kind::Reference, Type::ReturnAddress(_)) => {}
            (Kind::Reference, _) => drop(reference(value)?),
            _ => self.hierarchy.assign(value, Type::of_kind(kind))?,
        }
        frame.store(self, slot.into(), value)
    }

    /// Pops an index and an array of `wanted`, and gives the type of its components.
    fn element(&self, frame: &mut Frame, wanted: Basic) -> Result<Type> {
        self.take(frame, Int)?;
        let Some(array) = pop_array(frame)? else { return Ok(Type::of_kind(wanted.kind())) };
        let found = Basic::of(&array[1..]);
        require(found == wanted || (found, wanted) == (Basic::Boolean, Basic::Byte), || {
            mismatch(&format!("{}[]", wanted.keyword()), Object(array))
        })?;
        Ok(Type::of(&array[1..]))
    }

    fn leave(&self, frame: &mut Frame, kind: Option<Kind>) -> Result {
        let result = descriptor::result(&self.method.descriptor);
        require(kind == descriptor::result_kind(&self.method.descriptor), || {
            format!("this is the wrong instruction to return {}", descriptor::source_form(result))
        })?;
        require(!frame.this_is_uninitialised, || "the constructor returns without calling another".to_owned())?;
        kind.map_or(Ok(()), |_| self.take(frame, Type::of(result)))
    }

    fn put_field(&self, frame: &mut Frame, field: FieldRef) -> Result {
        self.check_field(field, false, true)?;
        self.take(frame, Type::of(&field.descriptor))?;
        let is_own = || field.class == self.class.name && self.class.field(field.name, field.descriptor).is_some();
        match frame.pop()? {
            Type::UninitialisedThis if is_own() => Ok(()),
            object => self.hierarchy.assign(object, Object(field.class)),
        }
    }

    fn call(&self, frame: &mut Frame, receiver: Option<Name>, descriptor: Name) -> Result {
        self.spend(descriptor.len() / 8)?;
        let operands: smallvec::SmallVec<[Type; 8]> =
            receiver.map(Object).into_iter().chain(descriptor::parameters(&descriptor).map(Type::of)).collect();
        operands.iter().rev().try_for_each(|&operand| self.take(frame, operand))?;
        match descriptor::result(&descriptor) {
            "V" => {}
            result => frame.push(Type::of(result)),
        }
        Ok(())
    }

    fn construct(&self, frame: &mut Frame, invoke: Invoke, method: MethodRef) -> Result {
        let is_constructor = method.name == name!("<init>") && descriptor::result(&method.descriptor) == "V";
        require(is_constructor && invoke == Invoke::Special, || format!("{method} cannot be called in this way"))?;
        self.check_call(invoke, method)?;
        self.call(frame, None, method.descriptor)?;
        let receiver = frame.pop()?;
        let (class, superclass) = match receiver {
            Type::UninitialisedThis => {
                frame.this_is_uninitialised = false;
                (self.class.name, self.class.superclass)
            }
            Type::Uninitialised(index) if let Instruction::New(class) = self.code.instructions[index as usize] => {
                (class, None)
            }
            _ => return Err(mismatch("an object before its constructor", receiver)),
        };
        require(method.class == class || Some(method.class) == superclass, || {
            format!("{method} cannot construct {}", class.dotted())
        })?;
        frame.replace(self, receiver, Object(class))
    }
}

/// `None` for null.
fn pop_array(frame: &mut Frame) -> Result<Option<Name>> {
    match frame.pop()? {
        Null => Ok(None),
        Object(array) if array.starts_with('[') => Ok(Some(array)),
        other => Err(mismatch("an array", other)),
    }
}
