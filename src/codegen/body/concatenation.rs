//! String concatenation (JLS 15.18.1), as `invokedynamic` sites for `StringConcatFactory`.

use std::sync::Arc;

use super::BodyGenerator;
use super::expression::basic;
use crate::classfile::{Basic, Constant, Dynamic, Instruction, Invoke, JavaString};
use crate::codegen::assembler::bootstrap;
use crate::name::{Name, name};
use crate::semantics::Type;
use crate::semantics::tree::Expression;

const STRING: &str = "Ljava/lang/String;";

/// In a recipe, these stand for the next argument and the next constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

/// A site takes 200 slots of arguments. This leaves room for one more `long`.
const MOST_SLOTS: u16 = 198;
/// A recipe of this many characters is well within a class file's limit.
const LONGEST_RECIPE: usize = 10_000;

/// One call site, whose arguments so far are on the stack.
#[derive(Default)]
struct Site {
    recipe: Vec<u16>,
    constants: Vec<Constant>,
    parameters: String,
    slots: u16,
}

impl Site {
    fn argument(&mut self, descriptor: &str) {
        self.recipe.push(ARGUMENT);
        self.parameters += descriptor;
        self.slots += Basic::of(descriptor).kind().slots();
    }

    fn text(&mut self, text: JavaString) {
        if text.0.len() > LONGEST_RECIPE || text.0.contains(&ARGUMENT) || text.0.contains(&CONSTANT) {
            self.recipe.push(CONSTANT);
            self.constants.push(Constant::String(text));
        } else {
            self.recipe.extend(text.0.iter());
        }
    }

    fn is_full(&self) -> bool {
        self.slots > MOST_SLOTS || self.recipe.len() > LONGEST_RECIPE || self.constants.len() > MOST_SLOTS.into()
    }

    fn instruction(self) -> Instruction {
        let rest = "Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;";
        let name = name!("makeConcatWithConstants");
        Instruction::InvokeDynamic(Arc::new(Dynamic {
            bootstrap: bootstrap("java/lang/invoke/StringConcatFactory", &name, rest),
            arguments: [Constant::String(JavaString(self.recipe.into()))].into_iter().chain(self.constants).collect(),
            name,
            descriptor: Name::new(&format!("({})Ljava/lang/String;", self.parameters)),
        }))
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn concatenate(&mut self, operands: &'a [Expression]) {
        let mut site = Site::default();
        let last_evaluated = operands.iter().rposition(|operand| operand.constant().is_none());
        for (index, operand) in operands.iter().enumerate() {
            if site.is_full() {
                self.code.emit(std::mem::take(&mut site).instruction());
                site.argument(STRING);
            }
            if let Some((constant, text)) = operand.constant().zip(constant_text(operand)) {
                self.check_length(constant, operand.span);
                site.text(text);
            } else {
                self.expression(operand);
                // A generic value may not have been cast to its static type.
                let mut is_string = self.code.stack().last() == Some(&self.verification_type(Type::STRING));
                if !is_string && basic(operand.ty) == Basic::Reference && Some(index) != last_evaluated {
                    // A later operand may change the object.
                    self.code.call(
                        Invoke::Static,
                        "java/lang/String",
                        "valueOf",
                        "(Ljava/lang/Object;)Ljava/lang/String;",
                    );
                    is_string = true;
                }
                site.argument(if is_string { STRING } else { basic(operand.ty).descriptor() });
            }
        }
        self.code.emit(site.instruction());
    }
}

/// Floating-point constants are left for the library to format.
fn constant_text(operand: &Expression) -> Option<JavaString> {
    let text = match (operand.constant()?, basic(operand.ty)) {
        (Constant::String(text), _) => return Some(text.clone()),
        (&Constant::Int(unit), Basic::Char) => return Some(JavaString([unit as u16].into())),
        (&Constant::Int(value), Basic::Boolean) => (value != 0).to_string(),
        (Constant::Int(value), _) => value.to_string(),
        (Constant::Long(value), _) => value.to_string(),
        (Constant::Null, _) => "null".to_owned(),
        _ => return None,
    };
    Some(text.as_str().into())
}
