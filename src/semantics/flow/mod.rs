//! The checks that follow control through typed code: reachability (JLS 14.22), definite assignment (JLS 16) and
//! checked exceptions (JLS 11.2). They run in that order, as javac's do, so that the same error comes first.

mod assignment;
mod exceptions;
mod exhaustiveness;
mod reachability;
mod state;
mod walk;

pub use self::exceptions::thrown_by;
pub use self::reachability::completes_normally;
use super::tree::{ClassBody, Construction, Expression, Initialiser, Label, MethodBody};
use super::{ClassId, Symbols, Type};
use crate::classfile::{Constant, Flags};
use crate::source::Span;

/// Checks a top-level class and all that it contains.
pub fn check_class(symbols: &Symbols, body: &ClassBody) {
    let context = Context { symbols, reports_in: Some(body.class) };
    let abrupt_finally_blocks = reachability::check(context, body);
    let reassigned = assignment::check(context, body);
    exceptions::check(context, body, &abrupt_finally_blocks, &reassigned);
}

#[derive(Clone, Copy)]
struct Context<'a> {
    symbols: &'a Symbols,
    /// The class whose file has the code. `None` when typing only asks a question about unfinished code.
    reports_in: Option<ClassId>,
}

impl Context<'_> {
    fn error(self, span: Span, message: impl Into<String>, hint: Option<&str>) {
        if let Some(class) = self.reports_in {
            self.symbols.error_in(class, span, message.into(), hint);
        }
    }

    fn is_static(self, initialiser: &Initialiser) -> bool {
        match *initialiser {
            Initialiser::Field(field, _) => self.symbols.field(field).flags.has(Flags::STATIC),
            Initialiser::Block { is_static, .. } => is_static,
        }
    }

    /// A constructor's `this(...)`.
    fn delegation(self, constructor: &MethodBody) -> Option<&Construction> {
        let (_, call) = constructor.constructor_call()?;
        let owner = |method| self.symbols.method(method).owner;
        (owner(call.constructor) == owner(constructor.method)).then_some(call)
    }
}

/// Where a statement that completes abruptly sends control.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Break(Label),
    Continue(Label),
    /// A `boolean` is yielded twice, once for each value. Any other type counts as true.
    Yield(bool),
    Return(Span),
}

/// The value of a constant condition.
fn truth(condition: &Expression) -> Option<bool> {
    match condition.constant() {
        Some(&Constant::Int(value)) if condition.ty == Type::BOOLEAN => Some(value != 0),
        _ => None,
    }
}
