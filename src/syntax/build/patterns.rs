//! Actions that make patterns.

use super::{Builder, unboxed};
use crate::source::Span;
use crate::syntax::lexer::Token;
use crate::syntax::tree::*;

impl Builder<'_> {
    pub fn type_pattern(&mut self, head: Box<(Modifiers, Type)>, name: Identifier) -> Box<Pattern> {
        let (modifiers, ty) = *head;
        self.allow_unnamed(name);
        let span = ty.span.to(name.span);
        let variable = Variable { modifiers, ty: self.local_type(ty, name, 0), name, initializer: None };
        Box::new(Pattern { kind: PatternKind::Type(Box::new(variable)), span, height: 1 })
    }

    pub fn record_pattern(
        &mut self,
        head: Box<(Modifiers, Type)>,
        components: Vec<Box<Pattern>>,
        close: Token,
    ) -> Box<Pattern> {
        let (modifiers, ty) = *head;
        if modifiers.keywords != 0 || !modifiers.annotations.is_empty() {
            self.error(ty.span, "a record pattern takes no modifiers or annotations");
        }
        self.refuse_var(&ty);
        let height = 1 + components.iter().map(|component| component.height).max().unwrap_or(0);
        Box::new(Pattern { span: ty.span.to(close.span), kind: PatternKind::Record(ty, unboxed(components)), height })
    }

    /// The grammar takes `_` for a type.
    pub fn match_all_pattern(&mut self, head: Box<(Modifiers, Type)>) -> Box<Pattern> {
        let (modifiers, ty) = *head;
        match &ty.kind {
            TypeKind::Named(path)
                if let [TypeSegment { name, arguments: None }] = path[..]
                    && name.is_unnamed()
                    && modifiers.keywords == 0 =>
            {
                self.allow_unnamed(name)
            }
            _ => {
                let hint = "a component is a type and a name, `var` and a name, a record pattern or `_`";
                self.report(Span::point(ty.span.end), "identifier expected", Some(hint));
            }
        }
        Box::new(Pattern { kind: PatternKind::MatchAll, span: ty.span, height: 1 })
    }

    /// A pattern that is not a component of another.
    pub fn outermost(&mut self, pattern: Pattern) -> Pattern {
        if matches!(&pattern.kind, PatternKind::Type(variable) if matches!(variable.ty.kind, TypeKind::Var)) {
            self.report(pattern.span, "'var' is not allowed here", Some("only a component's type is inferred"));
        }
        pattern
    }
}
