//! Which objects can be used for one sample after another.

use crate::classfile::{FieldRef, Flags, Instruction, Invoke};
use crate::name::{Name, name};
use crate::program::Program;

/// The fields of a class, if clearing them and running its constructor again makes an object as good as new.
pub fn fields(program: &Program, class: Name) -> Option<Vec<FieldRef>> {
    let mut fields = Vec::new();
    for class in program.superclasses(class) {
        for field in class.fields.iter().filter(|field| !field.flags.has(Flags::STATIC)) {
            fields.push((!field.flags.has(Flags::FINAL)).then(|| field.reference(class.name))?);
        }
        let constructor = class.method(name!("<init>"), name!("()V"))?.code().ok()??;
        let only_sets_constants = constructor.instructions.iter().all(|instruction| match instruction {
            Instruction::Invoke { invoke, method, .. } => {
                *invoke == Invoke::Special && method.name == name!("<init>") && method.descriptor == name!("()V")
            }
            Instruction::Load(..) | Instruction::Const(_) | Instruction::PutField(_) | Instruction::Return(_) => true,
            _ => false,
        });
        only_sets_constants.then_some(())?;
    }
    Some(fields)
}
