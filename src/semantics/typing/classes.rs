//! The code of a class: its initialisers, methods and constructors, and the values of its constants.

use super::{Owner, Typer, erroneous};
use crate::classfile::{Constant, Flags};
use crate::semantics::dialect::Feature;
use crate::semantics::scope::{Entry, Scope};
use crate::semantics::tree::{Block, ClassBody, Expression, Initialiser, MethodBody};
use crate::semantics::{ClassId, FieldId, FieldOrigin, LocalKind, MethodId, MethodOrigin, Symbols, Type, rules};
use crate::syntax::{self, ExpressionKind, Member};

pub fn class_body(symbols: &Symbols, class: ClassId) -> ClassBody {
    if !symbols.is_trusted(class) && !symbols.has_enough_errors() {
        rules::check_class(symbols, class);
    }
    let body = ClassBody {
        class,
        initialisers: initialisers(symbols, class, |_| true),
        methods: symbols.methods(class).iter().filter_map(|&method| method_body(symbols, method)).collect(),
        members: symbols.member_classes(class).iter().map(|&(_, member)| class_body(symbols, member)).collect(),
    };
    symbols.check_bounds();
    body
}

/// `is_wanted` is told whether an initialiser is static.
pub fn initialisers(symbols: &Symbols, class: ClassId, is_wanted: impl Fn(bool) -> bool) -> Vec<Initialiser> {
    let Some(source) = symbols.class(class).source() else { return Vec::new() };
    let of_field = |field: FieldId| {
        let symbol = symbols.field(field);
        let typer = || {
            (is_wanted(symbol.flags.has(Flags::STATIC)) && !symbols.has_enough_errors())
                .then(|| Typer::of_field(symbols, field))
        };
        let value = match symbol.origin {
            FieldOrigin::Declared(ref variable) => {
                let written = variable.initializer.as_ref()?;
                typer()?.assigned(written, symbols.field_type(field))
            }
            FieldOrigin::EnumConstant(ref written) => typer()?.enum_constant(written),
            _ => return None,
        };
        Some(Initialiser::Field(field, value))
    };
    let (implied, declared) =
        symbols.fields(class).split_at(source.declaration.constants.len() + source.declaration.components.len());
    let mut declared = declared.iter();
    let mut all: Vec<Initialiser> = implied.iter().filter_map(|&field| of_field(field)).collect();
    all.extend(source.declaration.members.iter().filter_map(|member| match *member {
        Member::Field(_) => of_field(*declared.next()?),
        Member::Initializer { is_static, ref block } if is_wanted(is_static) => {
            let mut typer =
                Typer::new(symbols, symbols.member_scope(class, is_static), class, Owner::Block { is_static });
            Some(Initialiser::Block { is_static, block: typer.block(block) })
        }
        _ => None,
    }));
    all
}

pub fn method_body(symbols: &Symbols, method: MethodId) -> Option<MethodBody> {
    let symbol = symbols.method(method);
    let source = symbols.class(symbol.owner).source()?;
    let (mut written, call, end) = match symbol.origin {
        MethodOrigin::Declared(ref declaration) => {
            let block = declaration.body.as_ref()?.block(&source.file);
            let block = block.map_err(|errors| errors.into_iter().for_each(|error| symbols.report(error))).ok()?;
            (&block.statements[..], symbol.is_constructor().then(|| block.constructor_call()).flatten(), block.span)
        }
        MethodOrigin::DefaultConstructor | MethodOrigin::CanonicalConstructor => (&[][..], None, symbol.span),
        _ => return None,
    };
    let mut typer = Typer::new(symbols, symbols.method_scope(method).0, symbol.owner, Owner::Method(method));
    let parameters = symbols.written_parameters(method).iter().zip(&symbols.signature(method).parameters);
    let parameters = parameters
        .map(|(written, &ty)| typer.declare(written.name, ty, LocalKind::Parameter, &written.modifiers))
        .collect();
    let mut statements = Vec::new();
    if let Some((index, call, at)) = call {
        if index > 0 {
            typer.require(Feature::Prologue, at);
        }
        typer.scope = symbols.extend(typer.scope, Entry::Prologue);
        statements = typer.statements(&written[..index]);
        statements.push(typer.constructor_call(Some(call), at));
        typer.scope = symbols.extend(typer.scope, Entry::Epilogue);
        written = &written[index + 1..];
    } else if symbol.is_constructor() && symbol.owner != ClassId::OBJECT {
        statements.push(typer.constructor_call(None, end));
    }
    statements.extend(typer.statements(written));
    Some(MethodBody {
        method,
        parameters,
        block: Block { statements, end: if symbol.declaration().is_some() { end.last() } else { end } },
    })
}

impl<'s> Typer<'s> {
    fn of_field(symbols: &'s Symbols, field: FieldId) -> Typer<'s> {
        Typer::new(symbols, symbols.field_scope(field), symbols.field(field).owner, Owner::Field(field))
    }

    /// The body of a local or anonymous class that has just been entered.
    pub(super) fn local_class_body(&self, class: ClassId) -> ClassBody {
        self.symbols.complete_declarations(&self.symbols.with_member_classes([class]));
        class_body(self.symbols, class)
    }
}

impl Symbols {
    /// The value of a constant variable, static or not.
    pub fn field_constant(&self, field: FieldId) -> Option<&Constant> {
        let symbol = self.field(field);
        if symbol.constant.get().is_none() && symbol.flags.has(Flags::FINAL) && !symbol.evaluating.replace(true) {
            let value = match symbol.origin {
                FieldOrigin::Binary(index) => self.class_file(symbol.owner)?.fields[index].constant.clone(),
                FieldOrigin::Declared(ref variable)
                    if let Some(written) = &variable.initializer
                        && may_be_constant(written) =>
                {
                    let ty = self.field_type(field);
                    constant_value(&Typer::of_field(self, field).assigned(written, ty), ty)
                }
                _ => None,
            };
            symbol.constant.get_or_init(|| value);
        }
        symbol.constant.get()?.as_ref()
    }

    /// The value of an annotation's element.
    pub(in crate::semantics) fn constant_expression(
        &self,
        scope: Scope,
        written: &syntax::Expression,
        ty: Type,
    ) -> Expression {
        if !may_be_constant(written) && !matches!(written.kind, ExpressionKind::ClassLiteral(_)) {
            self.error(scope, written.at, "the value of an element must be a constant".into());
            return erroneous(written.at);
        }
        let innermost = self.enclosing_classes(scope).next().map(|(class, _)| class);
        let unit = self.unit(scope);
        let class = innermost.or_else(|| self.class_in_package(unit.package, unit.tree.classes.first()?.name.name));
        Typer::new(self, scope, class.unwrap_or(ClassId::OBJECT), Owner::Annotation).assigned(written, ty)
    }
}

/// What a final variable of type `ty` is the constant of, given its initialiser.
pub(super) fn constant_value(value: &Expression, ty: Type) -> Option<Constant> {
    value.constant().filter(|_| value.ty == ty && (ty.is_primitive() || ty == Type::STRING)).cloned()
}

/// Whether it has the form of a constant expression. Typing one declares nothing, so it can be done twice.
fn may_be_constant(written: &syntax::Expression) -> bool {
    match &written.kind {
        ExpressionKind::Literal(_) | ExpressionKind::Name(_) => true,
        ExpressionKind::Select { target: operand, .. }
        | ExpressionKind::Parenthesized(operand)
        | ExpressionKind::Unary { operand, .. }
        | ExpressionKind::Cast { operand, .. } => may_be_constant(operand),
        ExpressionKind::Binary { left, right, .. } => may_be_constant(right) && may_be_constant(left),
        ExpressionKind::Conditional { condition, then, otherwise } => {
            [condition, then, otherwise].iter().all(|part| may_be_constant(part))
        }
        _ => false,
    }
}
