//! `try` statements (JLS 14.20).

use super::{Typer, erroneous, node};
use crate::name::name;
use crate::semantics::annotations::ON_PARAMETER;
use crate::semantics::tree::{Catch, ExpressionKind, Resource, StatementKind, Try};
use crate::semantics::{ClassId, LocalKind, Type};
use crate::syntax::{self, Identifier};

impl<'s> Typer<'s> {
    pub(super) fn try_statement(&mut self, written: &'s syntax::Try) -> StatementKind {
        let (resources, block) = self.scoped(|this| {
            (written.resources.iter().map(|resource| this.resource(resource)).collect(), this.block(&written.body))
        });
        let catches = written.catches.iter().map(|catch| self.scoped(|this| this.catch(catch))).collect();
        let finally = written.finally.as_ref().map(|block| self.block(block));
        StatementKind::Try(Box::new(Try { resources, block, catches, finally }))
    }

    fn resource(&mut self, written: &'s syntax::Resource) -> Resource {
        let (variable, value) = match written {
            syntax::Resource::Declared(declared) => self.local_variable(declared, LocalKind::Resource),
            syntax::Resource::Existing(named) => {
                let value = self.value(named);
                (self.synthetic_local(value.ty, value.span), Some(value))
            }
        };
        let (ty, span) = (self.symbols.local(variable).ty, self.symbols.local(variable).span);
        let close = if self.symbols.is_subtype(ty, Type::of(ClassId::AUTO_CLOSEABLE)) {
            self.call_on(node(ExpressionKind::Local(variable), ty, span), Identifier { name: name!("close"), span })
        } else if self.symbols.site_classes(ty).iter().flat_map(|&class| self.symbols.ancestors(class)).any(|&class| {
            self.symbols.report_if_newer(self.scope, span, &self.symbols.class_name(class), name!("close"))
        }) {
            erroneous(span)
        } else {
            self.error(span, format!("a resource must be an `AutoCloseable`, and `{}` is not", self.show(ty)))
        };
        Resource { variable, value: value.unwrap_or(erroneous(span)), close }
    }

    fn catch(&mut self, written: &'s syntax::Catch) -> Catch {
        let symbols = self.symbols;
        let mut types: Vec<(Type, _)> = Vec::new();
        for written in &written.types {
            let ty = symbols.resolve_variable_type(self.scope, written);
            let related =
                types.iter().find(|&&(other, _)| symbols.is_subtype(ty, other) || symbols.is_subtype(other, ty));
            let fault = match related {
                _ if ty.is_error() => continue,
                _ if ty.class().is_none() || !symbols.is_subtype(ty, Type::of(ClassId::THROWABLE)) => {
                    "it is not a class that extends `Throwable`".into()
                }
                Some(&(other, _)) => {
                    format!("it and the alternative `{}` are related by subclassing", self.show(other))
                }
                None => {
                    types.push((ty, written.span));
                    continue;
                }
            };
            self.error(written.span, format!("`{}` cannot be caught here: {fault}", self.show(ty)));
        }
        let alternatives: Vec<Type> = types.iter().map(|&(ty, _)| ty).collect();
        let ty = if types.is_empty() { Type::Error } else { symbols.least_upper_bound(&alternatives) };
        let kind = if written.types.len() > 1 { LocalKind::MultiCatchParameter } else { LocalKind::CatchParameter };
        self.check_annotations(&written.modifiers, ON_PARAMETER);
        let parameter = self.declare(written.name, ty, kind, &written.modifiers);
        Catch { parameter, types, block: self.block(&written.body), span: written.at }
    }
}
