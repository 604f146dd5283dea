//! Methods through which an inner class uses what only its enclosing class may: a protected member
//! of another package, or `Outer.super.method()`. Nestmates need none for private members.

use super::Generator;
use crate::classfile::{Flags, Instruction, Invoke, descriptor};
use crate::codegen::assembler::Assembler;
use crate::name::Name;
use crate::semantics::ClassId;

impl Generator<'_> {
    /// The nearest open class that may use a protected member of `owner` on a `receiver` (JLS 6.6.2).
    pub fn class_with_access(&self, owner: ClassId, receiver: Option<ClassId>) -> Option<ClassId> {
        let symbols = self.symbols;
        let classes = self.open.iter().rev().map(|open| open.id);
        let mut foreign = classes.filter(|&class| symbols.class(class).package != symbols.class(owner).package);
        foreign.find(|&class| {
            symbols.is_subclass(class, owner) && receiver.is_none_or(|receiver| symbols.is_subclass(receiver, class))
        })
    }

    /// An instruction for the current class that has the effect which `access` has in `host`.
    pub fn on_behalf_of(&mut self, host: Option<ClassId>, access: Instruction) -> Instruction {
        let enclosing = if self.is_library() { 0 } else { self.open.len() - 1 };
        let Some(position) = self.open[..enclosing].iter().position(|open| Some(open.id) == host) else {
            return access;
        };
        let known = self.open[position].accessors.iter().position(|(wrapped, _)| *wrapped == access);
        let number = known.unwrap_or_else(|| self.add_accessor(position, access));
        let host = &self.open[position];
        let (method, interface) = (host.reference(&host.accessors[number].1), host.holder().is_interface());
        Instruction::Invoke { invoke: Invoke::Static, method, interface }
    }

    fn add_accessor(&mut self, position: usize, access: Instruction) -> usize {
        let host = &self.open[position];
        let (class, number, span) = (host.holder().name, host.accessors.len(), host.output.span);
        let receiver = descriptor::of_class(&class);
        let (purpose, descriptor) = match access {
            Instruction::GetStatic(field) => (0, format!("(){}", field.descriptor)),
            Instruction::GetField(field) => (0, format!("({receiver}){}", field.descriptor)),
            Instruction::PutStatic(field) => (2, format!("({})V", field.descriptor)),
            Instruction::PutField(field) => (2, format!("({receiver}{})V", field.descriptor)),
            Instruction::Invoke { invoke: Invoke::Static, method, .. } => (0, method.descriptor.to_string()),
            Instruction::Invoke { invoke, method, .. } => {
                (u8::from(invoke == Invoke::Special), format!("({receiver}{}", &method.descriptor[1..]))
            }
            _ => unreachable!("only fields and methods have access rules"),
        };
        let visibility = if host.holder().is_interface() { Flags::PUBLIC } else { Flags::NONE };
        let name = Name::new(&format!("access${number}0{purpose}"));
        let mut code =
            Assembler::new(class, name, Name::new(&descriptor), visibility | Flags::STATIC | Flags::SYNTHETIC);
        code.line(host.output.file.line(span));
        code.load_parameters(0);
        code.emit(access.clone());
        code.return_result();
        let accessor = self.assemble(code, span);
        self.open[position].accessors.push((access, accessor));
        number
    }
}
