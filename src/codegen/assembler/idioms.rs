//! Short sequences of instructions that every generator of code needs.

use super::{Assembler, Slot};
use crate::classfile::{
    Basic, Constant, Instruction, Invoke, Kind, MethodHandle, MethodRef, VerificationType, descriptor,
};
use crate::name::{Name, name};

/// A bootstrap method, with the `rest` of its descriptor after the two parameters that all share.
pub fn bootstrap(class: &str, name: &str, rest: &str) -> MethodHandle {
    let descriptor = format!("(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;{rest}");
    MethodHandle::Invoke { invoke: Invoke::Static, method: MethodRef::new(class, name, &descriptor), interface: false }
}

impl Assembler {
    pub fn int(&mut self, value: i32) {
        self.emit(Instruction::Const(Constant::Int(value)));
    }

    pub fn string(&mut self, text: &str) {
        self.emit(Instruction::Const(Constant::String(text.into())));
    }

    /// Calls a method of a class, or with [`Invoke::Interface`] one of an interface.
    pub fn call(&mut self, invoke: Invoke, class: &str, name: &str, descriptor: &str) {
        let method = MethodRef::new(class, name, descriptor);
        self.emit(Instruction::Invoke { invoke, method, interface: invoke == Invoke::Interface });
    }

    /// Starts a `new` expression. Its arguments follow, and then [`Assembler::construct`].
    pub fn allocate(&mut self, class: Name) {
        self.emit(Instruction::New(class));
        self.emit(Instruction::Dup);
    }

    pub fn construct(&mut self, class: Name, descriptor: Name) {
        let method = MethodRef { class, name: name!("<init>"), descriptor };
        self.emit(Instruction::Invoke { invoke: Invoke::Special, method, interface: false });
    }

    /// Loads the parameters from the one at `first`, where `this` counts as one.
    pub fn load_parameters(&mut self, first: usize) {
        for position in first..self.parameters.len() {
            self.load(self.parameters[position]);
        }
    }

    pub fn load_this(&mut self) {
        self.emit(Instruction::Load(Kind::Reference, 0));
    }

    /// Returns the top operand, or nothing from a `void` method.
    pub fn return_result(&mut self) {
        self.emit(Instruction::Return(descriptor::result_kind(&self.method.descriptor)));
    }

    /// Moves the top operand to a new local.
    pub fn save(&mut self) -> Slot {
        let slot = self.declare(self.stack().last().copied().unwrap_or(VerificationType::Top));
        self.store(slot);
        slot
    }

    /// Drops the top operand.
    pub fn pop(&mut self) {
        self.emit(if self.top_is_wide() { Instruction::Pop2 } else { Instruction::Pop });
    }

    /// Copies the top operand to below the `under` slots beneath it.
    pub fn duplicate(&mut self, under: usize) {
        use Instruction::{Dup, Dup2, Dup2X1, Dup2X2, DupX1, DupX2};
        let forms = if self.top_is_wide() { [Dup2, Dup2X1, Dup2X2] } else { [Dup, DupX1, DupX2] };
        self.emit(forms[under].clone());
    }

    /// A widening or narrowing primitive conversion (JLS 5.1.2 to 5.1.4).
    pub fn convert(&mut self, from: Basic, to: Basic) {
        let is_small = matches!(to, Basic::Byte | Basic::Char | Basic::Short);
        if from.kind() != to.kind() {
            self.emit(Instruction::Convert(from.kind(), if is_small { Basic::Int } else { to }));
        }
        if is_small && !from.widens_to(to) {
            self.emit(Instruction::Convert(Kind::Int, to));
        }
    }

    pub fn box_value(&mut self, primitive: Basic) {
        let wrapper = primitive.wrapper();
        self.call(Invoke::Static, wrapper, "valueOf", &format!("({})L{wrapper};", primitive.descriptor()));
    }

    /// Calls `intValue` or its like on an instance of `class`.
    pub fn unbox_value(&mut self, class: &str, primitive: Basic) {
        let name = format!("{}Value", primitive.keyword());
        self.call(Invoke::Virtual, class, &name, &format!("(){}", primitive.descriptor()));
    }

    /// Casts a reference from one descriptor to another, unless the cast plainly cannot fail.
    pub fn cast(&mut self, from: &str, to: &str) {
        if from != to
            && to != "Ljava/lang/Object;"
            && let Some(class) = descriptor::class_of(to)
        {
            self.emit(Instruction::CheckCast(class));
        }
    }

    fn top_is_wide(&self) -> bool {
        self.stack().last().is_some_and(|&top| top.slots() == 2)
    }
}
