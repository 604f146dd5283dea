//! The fields in which an inner class keeps its enclosing instance and the variables that it captures.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Generator;
use crate::classfile::FieldRef;
use crate::codegen::walk::Node;
use crate::name::Name;
use crate::semantics::tree::{ClassBody, ExpressionKind};
use crate::semantics::{ClassId, LocalId, Type};

/// Something that code can name, and that an inner class or a lambda must carry with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Local(LocalId),
    /// `this`, or an enclosing instance.
    Instance(ClassId),
}

#[derive(Clone, Copy)]
pub struct Capture {
    pub variable: Variable,
    pub field: FieldRef,
}

impl<'a> Generator<'a> {
    /// Without the enclosing instance.
    pub fn captures(&self, class: ClassId) -> Rc<[Capture]> {
        self.captures.get(&class).cloned().unwrap_or_default()
    }

    pub fn outer_instance(&self, class: ClassId) -> Option<Capture> {
        let outer = self.outer_class(class)?;
        let depth = std::iter::successors(self.outer_class(outer), |&class| self.outer_class(class)).count();
        Some(self.capture(class, Variable::Instance(outer), format!("this${depth}"), &[]))
    }

    pub fn is_generated(&self, local_class: ClassId) -> bool {
        self.captures.contains_key(&local_class)
    }

    pub fn local_class(&mut self, body: &'a ClassBody, variables: &[Variable]) {
        let mut captures = Vec::new();
        for &variable in variables {
            let name = match variable {
                Variable::Local(local) => format!("val${}", self.symbols.local(local).name),
                Variable::Instance(_) => "val$this".to_owned(),
            };
            captures.push(self.capture(body.class, variable, name, &captures));
        }
        self.captures.insert(body.class, captures.into());
        self.class(body);
    }

    /// Every variable that `code` uses, or passes to a local class's constructor, in order of first use.
    pub fn variables_used(&self, code: Node) -> Vec<Variable> {
        let mut used = Vec::new();
        code.descend(&mut |node| match node {
            Node::Expression(expression) => match expression.kind {
                ExpressionKind::Local(local) => used.push(Variable::Local(local)),
                ExpressionKind::This(class) => used.push(Variable::Instance(class)),
                _ => {}
            },
            Node::Construction(call) => {
                let captures = self.captures(self.symbols.method(call.constructor).owner);
                used.extend(captures.iter().map(|capture| capture.variable));
            }
            _ => {}
        });
        let mut seen = FxHashSet::default();
        used.retain(|&variable| seen.insert(variable));
        used
    }

    pub fn variable_type(&self, variable: Variable) -> Type {
        match variable {
            Variable::Local(local) => self.symbols.local(local).ty,
            Variable::Instance(class) => Type::of(class),
        }
    }

    /// The class of the enclosing instance, if there is one.
    fn outer_class(&self, class: ClassId) -> Option<ClassId> {
        let symbol = self.symbols.class(class);
        symbol.outer.filter(|_| symbol.has_outer_instance)
    }

    fn capture(&self, class: ClassId, variable: Variable, mut name: String, earlier: &[Capture]) -> Capture {
        let declared = self.symbols.fields(class).iter().map(|&field| self.symbols.field(field).name);
        let taken = declared.chain(earlier.iter().map(|capture| capture.field.name));
        while taken.clone().any(|taken| taken == name.as_str()) {
            name.push('$');
        }
        let descriptor = self.symbols.descriptor(self.variable_type(variable));
        Capture {
            variable,
            field: FieldRef { class: self.symbols.class_name(class), name: Name::new(&name), descriptor },
        }
    }
}
