//! The `InnerClasses` attribute (JVMS 4.7.6): every nested class that a class declares or mentions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Generated;
use crate::classfile::{Class, Constant, Flags, InnerClass, Instruction};
use crate::name::Name;
use crate::semantics::{ClassId, Nesting, Symbols};

/// `None` for a top-level class.
pub fn entry(symbols: &Symbols, class: ClassId) -> Option<InnerClass> {
    let symbol = symbols.class(class);
    let outer = symbols.class_name(symbol.outer?);
    Some(InnerClass {
        inner: symbol.name,
        outer: (symbol.nesting == Nesting::Member).then_some(outer),
        simple_name: (symbol.nesting != Nesting::Anonymous).then_some(symbol.simple_name),
        flags: symbol.flags.without(Flags::STRICT),
    })
}

/// Completes the attribute in each class of a nest. So far it has only the class's own entry.
pub fn complete(symbols: &Symbols, nest: &mut [Generated]) {
    let mut entries: FxHashMap<Name, Option<InnerClass>> = FxHashMap::default();
    let mut declared: FxHashMap<Name, Vec<Name>> = FxHashMap::default();
    for Generated { class, .. } in nest.iter_mut() {
        let own = class.inner_classes.pop();
        let enclosing = class.enclosing_method.as_ref().map(|method| method.class);
        if let Some(outer) = enclosing.or(own.as_ref().and_then(|entry| entry.outer)) {
            declared.entry(outer).or_default().push(class.name);
        }
        entries.insert(class.name, own);
    }
    for Generated { class, .. } in nest {
        let mut mentioned = Mentioned { names: declared.remove(&class.name).unwrap_or_default() };
        mentioned.class(class);
        let mut seen = FxHashSet::default();
        for name in mentioned.names {
            let first = class.inner_classes.len();
            let mut next = Some(name);
            while let Some(name) = next.filter(|&name| seen.insert(name)) {
                let found = entries.entry(name).or_insert_with(|| entry(symbols, symbols.find_class(name)?));
                next = found.as_ref().and_then(|entry| entry.outer);
                class.inner_classes.extend(found.clone());
            }
            // An enclosing class comes before those in it.
            class.inner_classes[first..].reverse();
        }
    }
}

/// The class names in a class that could be those of nested classes.
struct Mentioned {
    names: Vec<Name>,
}

impl Mentioned {
    fn class(&mut self, class: &Class) {
        let related = [&class.interfaces, &class.nest_members, &class.permitted_subclasses];
        let enclosing = class.enclosing_method.as_ref().map(|method| &method.class);
        let names = [&class.name].into_iter().chain(&class.superclass).chain(enclosing);
        names.chain(related.into_iter().flatten()).for_each(|&name| self.name(name));
        class.signature.into_iter().for_each(|signature| self.descriptor(signature));
        for field in &class.fields {
            self.descriptor(field.signature.unwrap_or(field.descriptor));
        }
        for method in &class.methods {
            self.descriptor(method.signature.unwrap_or(method.descriptor));
            method.exceptions.iter().for_each(|&name| self.name(name));
            if let Ok(Some(code)) = method.code() {
                code.instructions.iter().for_each(|instruction| self.instruction(instruction));
                code.handlers.iter().filter_map(|handler| handler.class).for_each(|name| self.name(name));
            }
        }
    }

    fn instruction(&mut self, instruction: &Instruction) {
        use Instruction::*;
        match *instruction {
            GetStatic(field) | PutStatic(field) | GetField(field) | PutField(field) => self.name(field.class),
            Invoke { method, .. } => self.name(method.class),
            Const(Constant::Class(class))
            | New(class)
            | NewArray(class)
            | MultiNewArray(class, _)
            | CheckCast(class)
            | InstanceOf(class) => self.name(class),
            _ => {}
        }
    }

    fn name(&mut self, name: Name) {
        if name.starts_with('[') {
            self.descriptor(name);
        } else if name.contains('$') {
            self.names.push(name);
        }
    }

    /// A generic signature too.
    fn descriptor(&mut self, descriptor: Name) {
        if descriptor.contains('$') {
            let classes = descriptor.split([';', '<', ':']).filter_map(|part| Some(part.split_once('L')?.1));
            self.names.extend(classes.filter(|class| class.contains('$')).map(Name::new));
        }
    }
}
