//! A checked exception must be caught or declared, and a `catch` must be able to catch something (JLS 11.2).

use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;
use super::walk::{self, Visitor};
use crate::semantics::tree::*;
use crate::semantics::{ClassId, LocalId, MethodOrigin, Nesting, Symbols, Type};
use crate::source::Span;

pub fn check(
    context: Context,
    body: &ClassBody,
    abrupt_finally_blocks: &FxHashSet<Span>,
    reassigned: &FxHashSet<LocalId>,
) {
    Pass { context, abrupt_finally_blocks, reassigned, thrown: Vec::new(), rethrown: FxHashMap::default() }.class(body);
}

/// The checked exceptions that some code can throw.
pub fn thrown_by(symbols: &Symbols, statements: &[Statement], expressions: &[&Expression]) -> Vec<Type> {
    let (context, (abrupt_finally_blocks, reassigned)) = (Context { symbols, reports_in: None }, &Default::default());
    let mut pass =
        Pass { context, abrupt_finally_blocks, reassigned, thrown: Vec::new(), rethrown: FxHashMap::default() };
    pass.statements(statements);
    pass.expressions(expressions.iter().copied());
    pass.thrown.into_iter().map(|(ty, _)| ty).collect()
}

struct Pass<'a> {
    context: Context<'a>,
    abrupt_finally_blocks: &'a FxHashSet<Span>,
    reassigned: &'a FxHashSet<LocalId>,
    /// The checked exceptions that nothing has handled yet, and where each is thrown.
    thrown: Vec<(Type, Span)>,
    /// What `throw e` throws, for each effectively final parameter of a `catch`.
    rethrown: FxHashMap<LocalId, Vec<Type>>,
}

/// What an exception escapes from, which decides the advice.
#[derive(Clone, Copy)]
enum Boundary {
    Method,
    DefaultConstructor,
    Initialiser,
    Lambda(ClassId),
}

impl Visitor for Pass<'_> {
    fn class(&mut self, body: &ClassBody) {
        let symbols = self.context.symbols;
        let is_anonymous = symbols.class(body.class).nesting == Nesting::Anonymous;
        let constructors = || body.methods.iter().filter(|body| symbols.method(body.method).is_constructor());
        for initialiser in &body.initialisers {
            let mark = self.thrown.len();
            match initialiser {
                Initialiser::Field(_, value) => self.expression(value),
                Initialiser::Block { block, .. } => self.statements(&block.statements),
            }
            if self.context.is_static(initialiser) {
                self.require_declared(mark, &[], Boundary::Initialiser);
            } else if !is_anonymous {
                // An anonymous class's go on to the code that creates it.
                let mut initial = constructors().filter(|body| self.context.delegation(body).is_none());
                let allowed = initial.next().map_or(&[][..], |body| &symbols.signature(body.method).throws).to_vec();
                let allowed = initial
                    .fold(allowed, |allowed, body| self.intersection(&allowed, &symbols.signature(body.method).throws));
                self.require_declared(mark, &allowed, Boundary::Initialiser);
            }
        }
        body.members.iter().for_each(|member| self.class(member));
        for method in &body.methods {
            let boundary = match symbols.method(method.method).origin {
                MethodOrigin::AnonymousConstructor => continue,
                MethodOrigin::DefaultConstructor => Boundary::DefaultConstructor,
                _ => Boundary::Method,
            };
            let mark = self.thrown.len();
            self.statements(&method.block.statements);
            self.require_declared(mark, &symbols.signature(method.method).throws, boundary);
        }
    }

    fn expression(&mut self, expression: &Expression) {
        let mark = self.thrown.len();
        walk::expression_parts(self, expression);
        match &expression.kind {
            ExpressionKind::Call(call) => self.throw(&call.throws, expression.span),
            ExpressionKind::New(new) => self.throw(&new.construction.throws, expression.span),
            ExpressionKind::Lambda(lambda) => self.require_function_type(mark, &lambda.functional),
            ExpressionKind::MethodReference(reference) => {
                let mark = self.thrown.len();
                self.throw(&reference.throws, expression.span);
                self.require_function_type(mark, &reference.functional);
            }
            _ => {}
        }
    }

    fn statement(&mut self, statement: &Statement) {
        if let StatementKind::Try(statement) = &statement.kind {
            return self.try_statement(statement);
        }
        walk::statement_parts(self, statement);
        match &statement.kind {
            StatementKind::ConstructorCall(call) => self.throw(&call.throws, statement.span),
            StatementKind::Throw(value) => {
                let mut named = value;
                while let ExpressionKind::Convert(_, operand) = &named.kind
                    && operand.ty == value.ty
                {
                    named = operand;
                }
                let precise =
                    if let ExpressionKind::Local(local) = named.kind { self.rethrown.get(&local) } else { None };
                self.throw(&precise.cloned().unwrap_or_else(|| vec![value.ty]), statement.span);
            }
            _ => {}
        }
    }
}

impl Pass<'_> {
    fn try_statement(&mut self, statement: &Try) {
        let mark = self.thrown.len();
        self.expressions(statement.resources.iter().flat_map(|resource| [&resource.value, &resource.close]));
        self.statements(&statement.block.statements);
        let escaping = self.thrown.split_off(mark);
        let mut seen = FxHashSet::default();
        let possible: Vec<Type> = escaping.iter().map(|&(ty, _)| ty).filter(|&ty| seen.insert(ty)).collect();
        let all_caught: Vec<Type> =
            statement.catches.iter().flat_map(|catch| &catch.types).map(|&(ty, _)| ty).collect();
        let uncaught: Vec<_> = escaping.into_iter().filter(|&(ty, _)| !self.is_among(ty, &all_caught)).collect();
        self.thrown.extend(uncaught);
        let mut earlier = 0;
        for catch in &statement.catches {
            let (caught, types) = all_caught[..earlier + catch.types.len()].split_at(earlier);
            earlier += types.len();
            for &(ty, span) in &catch.types {
                self.check_catch(ty, if types.len() > 1 { span } else { catch.span }, caught, &possible);
            }
            if !self.reassigned.contains(&catch.parameter) {
                let left: Vec<Type> = possible.iter().copied().filter(|&ty| !self.is_among(ty, caught)).collect();
                self.rethrown.insert(catch.parameter, self.intersection(&left, types));
            }
            self.statements(&catch.block.statements);
        }
        if let Some(finally) = &statement.finally {
            if self.abrupt_finally_blocks.contains(&finally.end) {
                self.thrown.truncate(mark);
            }
            self.statements(&finally.statements);
        }
    }

    fn check_catch(&self, ty: Type, span: Span, caught: &[Type], possible: &[Type]) {
        let symbols = self.context.symbols;
        if self.is_among(ty, caught) {
            let message = format!("exception `{}` has already been caught", symbols.show(ty));
            self.context.error(span, message, Some("put the `catch` of a subclass before that of its superclass"));
        } else if self.context.symbols.is_checked_exception(ty)
            && !matches!(ty.class(), Some(ClassId::EXCEPTION | ClassId::THROWABLE))
            && self.intersection(possible, &[ty]).is_empty()
        {
            let message = format!("exception `{}` is never thrown in the body of this `try`", symbols.show(ty));
            self.context.error(span, message, Some("remove it from the `catch`"));
        }
    }

    fn throw(&mut self, types: &[Type], span: Span) {
        for &ty in types {
            if self.context.symbols.is_checked_exception(ty) {
                self.thrown.push((ty, span));
            }
        }
    }

    fn require_function_type(&mut self, mark: usize, functional: &Functional) {
        self.require_declared(mark, &functional.throws, Boundary::Lambda(functional.interface));
    }

    /// Reports what has been thrown since `mark` and is not `declared`.
    fn require_declared(&mut self, mark: usize, declared: &[Type], boundary: Boundary) {
        let symbols = self.context.symbols;
        let mut escaping = self.thrown.split_off(mark);
        escaping.retain(|&(ty, _)| !self.is_among(ty, declared));
        escaping.dedup_by_key(|&mut (_, span)| span);
        for (ty, span) in escaping {
            let name = symbols.show(ty);
            let hint = match boundary {
                Boundary::Method => format!("wrap it in `try` and `catch`, or add `throws {name}` to the method"),
                Boundary::DefaultConstructor => format!("declare a constructor with `throws {name}`"),
                Boundary::Initialiser => "catch it in an initializer block".to_string(),
                Boundary::Lambda(interface) => {
                    format!("`{}` cannot throw it, so catch it inside a lambda", symbols.show(Type::of(interface)))
                }
            };
            self.context.error(
                span,
                format!("unreported exception `{name}`: it must be caught or declared"),
                Some(&hint),
            );
        }
    }

    fn is_among(&self, ty: Type, types: &[Type]) -> bool {
        types.iter().any(|&other| self.context.symbols.is_subtype(ty, other))
    }

    /// The exceptions that both lists cover.
    fn intersection(&self, one: &[Type], other: &[Type]) -> Vec<Type> {
        let from_one = one.iter().filter(|&&ty| self.is_among(ty, other));
        from_one.chain(other.iter().filter(|&&ty| !one.contains(&ty) && self.is_among(ty, one))).copied().collect()
    }
}
