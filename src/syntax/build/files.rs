//! Actions that make files (JLS 7.3).

use std::path::Path;
use std::sync::Arc;

use super::{Builder, Parsed};
use crate::name::{Name, name};
use crate::source::{SourceFile, Span};
use crate::syntax::Bodies;
use crate::syntax::lexer::{self, Kind, Token};
use crate::syntax::tree::*;

pub enum TopLevel {
    Package(Vec<Identifier>, Span),
    Import(Box<Import>),
    ModuleImport(Identifier),
    Class(Box<ClassDeclaration>),
    /// Fields or a method, which make the file a compact one.
    Members(Vec<Member>),
    /// Nothing of it is kept.
    Module,
}

impl Builder<'_> {
    pub fn file(&mut self, parts: Vec<TopLevel>) -> Parsed {
        const LATE: &str = "imports must come before the first declaration";
        let file = Arc::clone(self.file);
        let mut unit = CompilationUnit { file, package: vec![], imports: vec![], modules: vec![], classes: vec![] };
        let is_compact = parts.iter().any(|part| matches!(part, TopLevel::Members(_)));
        let mut members = Vec::new();
        for (index, part) in parts.into_iter().enumerate() {
            let is_late = !unit.classes.is_empty() || !members.is_empty();
            match part {
                TopLevel::Package(_, span) if is_compact => {
                    let message = "a file with methods or fields outside a class cannot have a package";
                    self.report(span, message, Some("put them in a class, or remove this line"));
                }
                TopLevel::Package(path, _) if index == 0 => unit.package = path,
                TopLevel::Package(_, span) => self.error(span, "the package must be declared first in its file"),
                TopLevel::Import(import) if is_late => self.error(import.span, LATE),
                TopLevel::ModuleImport(module) if is_late => self.error(module.span, LATE),
                TopLevel::Import(import) => unit.imports.push(*import),
                TopLevel::ModuleImport(module) => unit.modules.push(module),
                TopLevel::Class(class) if is_compact => members.push(Member::Class(class.into())),
                TopLevel::Class(class) => unit.classes.push(class.into()),
                TopLevel::Members(more) => members.extend(more),
                TopLevel::Module => {}
            }
        }
        if is_compact {
            let class = self.implicit_class(members);
            unit.modules.push(Identifier { name: name!("java.base"), span: class.at });
            unit.classes.push(class.into());
        }
        Parsed::File(Box::new(unit))
    }

    fn implicit_class(&mut self, members: Vec<Member>) -> ClassDeclaration {
        let at = match &members[0] {
            Member::Field(field) => field.name.span,
            Member::Method(method) => method.name.span,
            Member::Initializer { block, .. } => block.span,
            Member::Class(class) => class.at,
        };
        // Like an anonymous class, it can declare no constructor.
        let class = self.anonymous_class((members, at.to(Span::point(self.file.text.len() as u32))));
        let name = Identifier { name: class_name_of(self.file).unwrap_or(name!("Snippet")), span: at };
        let modifiers = Modifiers { keywords: Modifier::Final.bit(), annotations: Vec::new() };
        ClassDeclaration { modifiers, is_implicit: true, name, at, ..*class }
    }

    pub fn package(&mut self, keyword: Token, name: Box<Expression>) -> TopLevel {
        TopLevel::Package(self.path(*name), keyword.span)
    }

    pub fn import(&mut self, keyword: Token, is_static: bool, name: Box<Expression>, on_demand: bool) -> TopLevel {
        let span = keyword.span.to(name.span);
        let path = self.path(*name);
        if path.len() == 1 && !on_demand {
            self.error(Span::point(span.end), "'.' expected");
        }
        TopLevel::Import(Box::new(Import { is_static, path, on_demand, span }))
    }

    pub fn module_import(&mut self, keyword: Token, name: Box<Expression>) -> TopLevel {
        let span = keyword.span.to(name.span);
        let parts: Vec<&str> = self.path(*name).iter().map(|part| part.name.as_str()).collect();
        TopLevel::ModuleImport(Identifier { name: Name::new(&parts.join(".")), span })
    }
}

/// The name of a file without its extension, if a class can bear it.
pub fn class_name_of(file: &SourceFile) -> Option<Name> {
    let stem = Path::new(&file.name).file_stem()?.to_str()?;
    let whole = Span::new(0, stem.len());
    match lexer::tokenize(&SourceFile::new("", stem.to_owned()), whole, Bodies::Now)[..] {
        [Token { kind: Kind::Identifier, span }] if span == whole && !stem.contains('\\') => Some(Name::new(stem)),
        _ => None,
    }
}
