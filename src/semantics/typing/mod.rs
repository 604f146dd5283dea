//! Types statements and expressions (JLS 14 and 15), and writes out what they leave implicit.
//!
//! Every piece of code is typed once. An expression first becomes a [`Poly`], which holds all that does not depend
//! on its target. Overload resolution and inference only ask questions of that, and `complete` then makes the tree.

mod calls;
mod classes;
mod conditions;
mod conversions;
mod creation;
mod expressions;
mod fields;
mod inference;
mod labels;
mod lambdas;
mod names;
mod operators;
mod overloads;
mod patterns;
mod poly;
mod references;
mod rejection;
mod shape;
mod specificity;
mod statements;
mod switches;
mod tries;

pub(super) use self::classes::{class_body, initialisers, method_body};
use self::poly::Poly;
use super::dialect::Feature;
use super::scope::{Entry, Reach, Scope};
use super::tree::{Expression, ExpressionKind, Label};
use super::{ClassId, FieldId, Local, LocalId, LocalKind, MethodId, Symbols, Type};
use crate::name::Name;
use crate::source::Span;
use crate::syntax::{self, Identifier, Modifier};

/// A name is found by searching the scope. No method has room to assign as many variables as this.
const MAX_IN_SCOPE: u32 = 14_000;

/// Types the code of one method or initialiser, with its lambdas.
struct Typer<'s> {
    symbols: &'s Symbols,
    scope: Scope,
    class: ClassId,
    owner: Owner,
    /// What a jump from here could leave, innermost last.
    frames: Vec<Frame<'s>>,
}

/// The member that code belongs to.
#[derive(Clone, Copy)]
enum Owner {
    Method(MethodId),
    Field(FieldId),
    Block { is_static: bool },
    Annotation,
}

enum Frame<'s> {
    Loop {
        label: Label,
        is_left: bool,
    },
    Switch(Label),
    /// `repeats` is the loop that it labels.
    Labelled {
        name: Name,
        label: Label,
        repeats: Option<Label>,
    },
    /// The operands of its `yield` statements so far.
    SwitchExpression(Vec<Poly<'s>>),
    /// The operands of its `return` statements so far.
    Lambda(Vec<Poly<'s>>),
}

fn node(kind: ExpressionKind, ty: Type, span: Span) -> Expression {
    Expression { kind, ty, span }
}

/// Stands for an expression whose error has been reported.
fn erroneous(span: Span) -> Expression {
    node(ExpressionKind::Error, Type::Error, span)
}

impl<'s> Typer<'s> {
    fn new(symbols: &'s Symbols, scope: Scope, class: ClassId, owner: Owner) -> Typer<'s> {
        Typer { symbols, scope, class, owner, frames: Vec::new() }
    }

    fn error(&self, span: Span, message: impl Into<String>) -> Expression {
        self.symbols.error(self.scope, span, message.into());
        erroneous(span)
    }

    fn error_with_hint(&self, span: Span, message: impl Into<String>, hint: &str) -> Expression {
        self.symbols.error_with_hint(self.scope, span, message.into(), hint);
        erroneous(span)
    }

    fn require(&self, feature: Feature, span: Span) {
        self.symbols.require(feature, self.scope, span);
    }

    fn show(&self, ty: Type) -> String {
        self.symbols.show(ty)
    }

    /// Whether the code is before the end of a constructor's `this(...)` or `super(...)`.
    fn is_in_prologue(&self) -> bool {
        matches!(self.symbols.enclosing_classes(self.scope).next(), Some((_, Reach::Prologue)))
    }

    fn method(&self) -> Option<MethodId> {
        if let Owner::Method(method) = self.owner { Some(method) } else { None }
    }

    /// Forgets whatever `work` declares.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_scope(self.scope, work)
    }

    fn in_scope<T>(&mut self, scope: Scope, work: impl FnOnce(&mut Self) -> T) -> T {
        let outside = std::mem::replace(&mut self.scope, scope);
        let result = work(self);
        self.scope = outside;
        result
    }

    fn in_frame<T>(&mut self, frame: Frame<'s>, work: impl FnOnce(&mut Self) -> T) -> (T, Frame<'s>) {
        self.frames.push(frame);
        let result = work(self);
        (result, self.frames.pop().expect("frames pair up"))
    }

    fn new_label(&self) -> Label {
        Label(self.symbols.labels.replace(self.symbols.labels.get() + 1))
    }

    /// A variable that is not in scope yet.
    fn new_local(&self, name: Identifier, ty: Type, kind: LocalKind, is_final: bool) -> LocalId {
        let mut entries = self
            .symbols
            .entries(self.scope, Some(name.name))
            .take_while(|(entry, _)| !matches!(entry, Entry::Members(_)));
        if self.symbols.depth(self.scope) > MAX_IN_SCOPE {
            self.error(name.span, format!("more than the limit of {MAX_IN_SCOPE} variables are in scope here"));
        } else if name.is_unnamed() {
            self.require(Feature::Unnamed, name.span);
        } else if kind != LocalKind::Synthetic
            && entries.any(|(entry, _)| matches!(entry, Entry::Variable(other, _) if other == name.name))
        {
            self.error_with_hint(
                name.span,
                format!("variable `{}` is already defined", name.name),
                "choose another name",
            );
        }
        LocalId(self.symbols.locals.push(Local {
            name: name.name,
            ty,
            kind,
            is_final,
            span: name.span,
            constant: Default::default(),
        }))
    }

    fn synthetic_local(&self, ty: Type, span: Span) -> LocalId {
        self.new_local(Identifier { name: crate::name::name!("x"), span }, ty, LocalKind::Synthetic, true)
    }

    fn introduce(&mut self, locals: &[LocalId]) {
        for &local in locals {
            self.scope = self.symbols.extend(self.scope, Entry::Variable(self.symbols.local(local).name, local));
        }
    }

    fn declare(&mut self, name: Identifier, ty: Type, kind: LocalKind, modifiers: &syntax::Modifiers) -> LocalId {
        let is_final =
            modifiers.has(Modifier::Final) || matches!(kind, LocalKind::Resource | LocalKind::MultiCatchParameter);
        if modifiers.keywords & !Modifier::Final.bit() != 0 && kind != LocalKind::Parameter {
            self.error(name.span, "a local variable takes no modifier but `final`");
        }
        let local = self.new_local(name, ty, kind, is_final);
        self.introduce(&[local]);
        local
    }

    fn check_annotations(&self, modifiers: &'s syntax::Modifiers, targets: super::annotations::Targets) {
        if !self.symbols.unit(self.scope).is_trusted {
            self.symbols.check_annotations(self.scope, &modifiers.annotations, targets);
        }
    }
}
