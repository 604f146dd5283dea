//! What a test's code allows the harness to do for speed.

use crate::classfile::{Flags, Instruction, Invoke};
use crate::harness::{Argument, Step, Test};
use crate::ir::{Basic, Block, Check, FieldRef, Op, Place, Translator};
use crate::name::name;
use crate::program::{Origin, Program};

/// The fields of the state, if clearing them and running its constructor again makes it as good as new.
pub fn reusable_fields(program: &Program, test: &Test) -> Option<Vec<FieldRef>> {
    let mut fields = Vec::new();
    for class in program.superclasses(test.state) {
        for field in class.fields.iter().filter(|field| !field.flags.has(Flags::STATIC)) {
            let is_simple = !field.flags.has(Flags::FINAL) && Basic::of(&field.descriptor) != Basic::Reference;
            fields.push(is_simple.then(|| field.reference(class.name))?);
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

/// For each actor, the fields of the result that it uses, if no two actors share one.
///
/// Each can then have a result object of its own, which the optimiser turns into registers. The
/// CPUs are spared a fight over that object's cache line, which is no part of the test.
pub fn private_result_fields(translator: &Translator, test: &Test) -> Option<Vec<Vec<FieldRef>>> {
    (translator.program().origin(test.result?) == Some(Origin::Library)).then_some(())?;
    let used: Vec<Vec<FieldRef>> =
        test.actors.iter().map(|actor| fields_used(translator, actor)).collect::<Option<_>>()?;
    let users = |field: &FieldRef| used.iter().filter(|fields| fields.contains(field)).count();
    test.result_fields.iter().all(|field| users(field) <= 1).then_some(used)
}

/// `None` if the actor does anything with the result but use its fields.
fn fields_used(translator: &Translator, actor: &Step) -> Option<Vec<FieldRef>> {
    let function = translator.function(actor.method).ok()??;
    let parameters = function[Block::ENTRY].params[usize::from(!actor.is_static)..].iter().zip(&actor.arguments);
    let results: Vec<_> =
        parameters.filter(|&(_, &argument)| argument == Argument::Result).map(|(&value, _)| value).collect();
    let is_result = |value| results.contains(&value);
    let mut fields = Vec::new();
    for value in function.instructions() {
        match function[value].op {
            Op::Check(Check::NotNull(_)) => {}
            Op::Store(_, stored, _) if is_result(stored) => return None,
            Op::Load(Place::Field(object, field), _) | Op::Store(Place::Field(object, field), ..)
                if is_result(object) =>
            {
                fields.push(field);
            }
            ref op if op.operands().into_iter().any(is_result) => return None,
            _ => {}
        }
    }
    fields.sort();
    fields.dedup();
    (!function.blocks.values().any(|block| block.end.operands().any(is_result))).then_some(fields)
}
