//! What each bytecode instruction becomes.

use std::ops::Range;

use super::Purpose;
use super::builder::{Builder, Built, fault};
use crate::classfile::{self, Index, Instruction};
use crate::ir::{
    Arithmetic, Basic, Check, Condition, Constant, Kind, MethodRef, Mode, Op, Place, Terminator, Unary, Value,
};
use crate::name::{Name, name};

impl Builder<'_> {
    /// Builds straight-line bytecode, and ends its last block.
    pub fn instructions(&mut self, range: Range<Index>) -> Built {
        let code = self.code;
        let instructions = &code.instructions[range.start as usize..range.end as usize];
        for (index, instruction) in range.clone().zip(instructions) {
            self.move_to(index);
            if let [Instruction::Compare { kind, nan }, Instruction::If(condition, Kind::Int, target)] =
                instructions[(index - range.start) as usize..]
            {
                return self.compare_and_branch(condition, kind, nan, [target, range.end]);
            }
            self.add_revised_fence();
            self.instruction(instruction, index + 1)?;
        }
        match instructions.last() {
            Some(last) if last.falls_through() && last.targets().next().is_none() => {
                self.jump(self.graph.node_at(range.end))
            }
            _ => Ok(()),
        }
    }

    fn instruction(&mut self, instruction: &Instruction, next: Index) -> Built {
        use Kind::{Int, Reference};
        match *instruction {
            Instruction::Nop => {}
            Instruction::Const(ref constant) => self.load_constant(constant)?,
            Instruction::Load(kind, local) => {
                let value = self.local(local, kind)?;
                self.stack.push(value);
            }
            Instruction::Store(kind, local) => self.locals[usize::from(local)] = Some(self.pop(kind)?),
            Instruction::Increment(local, step) => {
                let (value, step) = (self.local(local, Int)?, self.constant(Constant::Int(step.into())));
                self.locals[usize::from(local)] = Some(self.value(Op::Binary(Arithmetic::Add, value, step), Int));
            }
            Instruction::ArrayLoad(basic) => {
                let (index, array) = (self.pop(Int)?, self.pop(Reference)?);
                self.check_element(array, index)?;
                self.push(Op::Load(Place::Element { array, index, basic }, Mode::Plain), basic.kind());
            }
            Instruction::ArrayStore(basic) => {
                let (value, index, array) = (self.pop(basic.kind())?, self.pop(Int)?, self.pop(Reference)?);
                self.check_element(array, index)?;
                if basic == Basic::Reference {
                    self.check(Check::ArrayStore { array, value })?;
                }
                self.effect(Op::Store(Place::Element { array, index, basic }, value, Mode::Plain));
            }
            Instruction::Pop => self.stack.truncate(self.below(1)?),
            Instruction::Pop2 => self.stack.truncate(self.below(2)?),
            Instruction::Dup => self.duplicate(1, 0)?,
            Instruction::DupX1 => self.duplicate(1, 1)?,
            Instruction::DupX2 => self.duplicate(1, 2)?,
            Instruction::Dup2 => self.duplicate(2, 0)?,
            Instruction::Dup2X1 => self.duplicate(2, 1)?,
            Instruction::Dup2X2 => self.duplicate(2, 2)?,
            Instruction::Swap => {
                self.duplicate(1, 1)?;
                self.stack.pop();
            }
            Instruction::Arithmetic(operator, kind) => self.arithmetic(operator, kind)?,
            Instruction::Negate(kind) => {
                let value = self.pop(kind)?;
                self.push(Op::Unary(Unary::Negate, value), kind);
            }
            Instruction::Convert(from, to) => {
                let value = self.pop(from)?;
                self.push(Op::Convert(to, value), to.kind());
            }
            Instruction::Compare { kind, nan } => self.three_way(kind, nan.into())?,
            Instruction::If(condition, kind, target) => {
                let value = self.pop(kind)?;
                match (kind, condition) {
                    (Int, Condition::Ne) => self.branch(value, [target, next])?,
                    (Int, Condition::Eq) => self.branch(value, [next, target])?,
                    _ => {
                        let zero = self.constant(Constant::zero(kind));
                        self.stack.extend([value, zero]);
                        self.compare_and_branch(condition, kind, 0, [target, next])?;
                    }
                }
            }
            Instruction::IfCompare(condition, kind, target) => {
                self.compare_and_branch(condition, kind, 0, [target, next])?;
            }
            Instruction::Goto(target) => self.jump(self.graph.node_at(target))?,
            Instruction::Jsr(_) | Instruction::Ret(_) => unreachable!("subroutines are copied in beforehand"),
            Instruction::Switch { ref cases, default } => self.switch(cases, default)?,
            Instruction::Return(kind) => {
                if kind != self.function.result {
                    return Err(fault("the return instruction does not match the descriptor"));
                }
                let value = kind.map(|kind| self.pop(kind)).transpose()?;
                self.exit(Terminator::Return(value));
            }
            Instruction::GetStatic(field) => self.load_field(field, true)?,
            Instruction::PutStatic(field) => self.store_field(field, true)?,
            Instruction::GetField(field) => self.load_field(field, false)?,
            Instruction::PutField(field) => self.store_field(field, false)?,
            Instruction::Invoke { invoke, method, .. } => self.invoke_as_revised(invoke, method)?,
            Instruction::InvokeDynamic(ref site) => self.invoke_dynamic(site)?,
            Instruction::New(class) => self.new_object(class)?,
            Instruction::NewArray(class) => {
                let length = self.pop(Int)?;
                self.require_class(class)?;
                let array = self.new_array(class, length)?;
                self.stack.push(array);
            }
            Instruction::MultiNewArray(class, dimensions) => self.new_multi_array(class, dimensions.into())?,
            Instruction::ArrayLength => {
                let array = self.pop_object()?;
                self.push(Op::ArrayLength(array), Int);
            }
            Instruction::Throw => {
                let exception = self.pop_object()?;
                self.throw(exception)?;
            }
            Instruction::CheckCast(class) => {
                let value = self.pop(Reference)?;
                self.cast(value, class)?;
                self.stack.push(value);
            }
            Instruction::InstanceOf(class) => {
                let value = self.pop(Reference)?;
                // A class that is not there has no instances.
                let is_there = self.why_unloadable(class).is_none();
                self.push(if is_there { Op::InstanceOf(value, class) } else { Op::Const(Constant::Int(0)) }, Int);
            }
            Instruction::MonitorEnter => {
                let object = self.pop_object()?;
                self.effect(Op::Lock(object));
            }
            Instruction::MonitorExit => {
                let object = self.pop_object()?;
                self.effect(Op::Unlock(object));
            }
        }
        Ok(())
    }

    fn local(&self, local: u16, kind: Kind) -> Built<Value> {
        let value = self.locals[usize::from(local)].ok_or_else(|| fault("a local variable has no value"))?;
        self.expect(value, kind)
    }

    fn pop_object(&mut self) -> Built<Value> {
        let object = self.pop(Kind::Reference)?;
        self.check(Check::NotNull(object))?;
        Ok(object)
    }

    /// The height of the stack below its top `slots` slots.
    fn below(&self, slots: u16) -> Built<usize> {
        let (mut height, mut taken) = (self.stack.len(), 0);
        while taken < slots && height > 0 {
            height -= 1;
            taken += self.kind(self.stack[height]).slots();
        }
        if taken == slots { Ok(height) } else { Err(fault("the operand stack does not suit this instruction")) }
    }

    /// Copies the top `slots` slots to below the `over` slots under them.
    fn duplicate(&mut self, slots: u16, over: u16) -> Built {
        let (copied, to) = (self.stack[self.below(slots)?..].to_vec(), self.below(slots + over)?);
        self.stack.splice(to..to, copied);
        Ok(())
    }

    fn load_constant(&mut self, constant: &classfile::Constant) -> Built {
        use classfile::Constant as Pool;
        let mut linked = |what: &str, descriptor: &str| match self.purpose {
            Purpose::Listing => self.call_by_site(name!("ldc"), Name::new(&format!("(){descriptor}"))),
            Purpose::Execution if self.program.uses_jdk() => {
                self.load_field(self.program.link_constant(self.method.class, constant)?, true)
            }
            Purpose::Execution => {
                let text = self.program.explain_missing_member(name!("java/lang/invoke/"), what);
                self.raise_instead("missing", &text, Some(Basic::of(descriptor).kind()))
            }
        };
        let constant = match constant {
            Pool::Null => Constant::Null,
            Pool::Int(value) => Constant::Int(*value),
            Pool::Long(value) => Constant::Long(*value),
            Pool::Float(bits) => Constant::Float(*bits),
            Pool::Double(bits) => Constant::Double(*bits),
            Pool::String(text) => Constant::String(text.clone()),
            Pool::Class(class) => {
                self.require_class(*class)?;
                Constant::Class(*class)
            }
            Pool::MethodType(_) | Pool::MethodHandle(_) => return linked("method handles", "Ljava/lang/Object;"),
            Pool::Dynamic(dynamic) => return linked("dynamic constants", &dynamic.descriptor),
        };
        let value = self.constant(constant);
        self.stack.push(value);
        Ok(())
    }

    fn arithmetic(&mut self, operator: Arithmetic, kind: Kind) -> Built {
        let (right, left) = (self.pop(if operator.is_shift() { Kind::Int } else { kind })?, self.pop(kind)?);
        if matches!(operator, Arithmetic::Div | Arithmetic::Rem) && !kind.is_float() {
            self.check(Check::NonZero(right))?;
        }
        self.push(Op::Binary(operator, left, right), kind);
        Ok(())
    }

    fn three_way(&mut self, kind: Kind, nan: i32) -> Built {
        let (right, left) = (self.pop(kind)?, self.pop(kind)?);
        let (last, test) = if nan > 0 { (1, Condition::Lt) } else { (-1, Condition::Gt) };
        let mut result = self.constant(Constant::Int(last));
        for (test, outcome) in [(Condition::Eq, 0), (test, -last)] {
            let condition = self.value(Op::Compare(test, left, right), Kind::Int);
            let then = self.constant(Constant::Int(outcome));
            result = self.value(Op::Select { condition, then, otherwise: result }, Kind::Int);
        }
        self.stack.push(result);
        Ok(())
    }

    /// `nan` is what a three-way comparison gives for unordered operands.
    fn compare_and_branch(&mut self, mut condition: Condition, kind: Kind, nan: i8, mut targets: [Index; 2]) -> Built {
        let (right, left) = (self.pop(kind)?, self.pop(kind)?);
        if kind.is_float() && condition != Condition::Ne && condition.holds(nan, 0) {
            condition = condition.negated();
            targets.reverse();
        }
        let condition = self.value(Op::Compare(condition, left, right), Kind::Int);
        self.branch(condition, targets)
    }

    fn branch(&mut self, condition: Value, [then, otherwise]: [Index; 2]) -> Built {
        let (then, otherwise) = (self.edge(0, self.graph.node_at(then))?, self.edge(1, self.graph.node_at(otherwise))?);
        self.end(Terminator::Branch { condition, then, otherwise });
        Ok(())
    }

    fn switch(&mut self, targets: &[(i32, Index)], default: Index) -> Built {
        let value = self.pop(Kind::Int)?;
        let mut cases = Vec::with_capacity(targets.len());
        for &(key, target) in targets.iter().filter(|&&(_, target)| target != default) {
            cases.push((key, self.edge(cases.len(), self.graph.node_at(target))?));
        }
        let default = self.edge(cases.len(), self.graph.node_at(default))?;
        self.end(Terminator::Switch { value, cases, default });
        Ok(())
    }

    fn new_array(&mut self, class: Name, length: Value) -> Built<Value> {
        self.check(Check::NotNegative(length))?;
        self.throwing(Op::NewArray(class, length), Some(Kind::Reference))
    }

    fn new_multi_array(&mut self, class: Name, dimensions: i32) -> Built {
        self.require_class(class)?;
        let count = self.constant(Constant::Int(dimensions));
        let array = self.new_array(name!("[I"), count)?;
        for dimension in (0..dimensions).rev() {
            let (length, index) = (self.pop(Kind::Int)?, self.constant(Constant::Int(dimension)));
            self.effect(Op::Store(Place::Element { array, index, basic: Basic::Int }, length, Mode::Plain));
        }
        let class = self.constant(Constant::Class(class));
        self.stack.extend([class, array]);
        let helper =
            MethodRef::new("jfence/internal/Support", "newMultiArray", "(Ljava/lang/Class;[I)Ljava/lang/Object;");
        self.invoke(classfile::Invoke::Static, helper)
    }
}
