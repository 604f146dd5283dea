//! The synthetic class that holds a top-level class's switch maps, and its interfaces' assertion flag.
//!
//! A switch map takes an enum constant's ordinal to a case number. It is filled in by name when the
//! program runs, so a switch stays right if the enum's constants are reordered (JLS 13.4.26).

use rustc_hash::FxHashSet;

use super::{Generator, assertions_field};
use crate::classfile::Arithmetic::Xor;
use crate::classfile::{
    Basic, Class, Constant, EnclosingMethod, Field, FieldRef, Flags, InnerClass, Instruction, Invoke, Kind, descriptor,
};
use crate::codegen::assembler::Assembler;
use crate::codegen::walk::Node;
use crate::name::{Name, name};
use crate::semantics::ClassId;

#[derive(Default)]
pub struct Helper {
    /// Chosen at first use.
    name: Option<Name>,
    maps: Vec<SwitchMap>,
    has_assertion: bool,
}

struct SwitchMap {
    enumeration: Name,
    field: FieldRef,
    /// Numbered from 1.
    constants: Vec<Name>,
    line: u32,
}

impl Generator<'_> {
    /// The map for an enum, and the case number of each of `constants`.
    pub fn switch_map(&mut self, enumeration: ClassId, constants: &[Name], line: u32) -> (FieldRef, Vec<i32>) {
        let (class, enumeration) = (self.helper_name(), self.symbols.class_name(enumeration));
        let maps = &mut self.helper.maps;
        let position = maps.iter().position(|map| map.enumeration == enumeration).unwrap_or_else(|| {
            let mut name = format!("$SwitchMap${}", enumeration.replace('/', "$"));
            while maps.iter().any(|map| map.field.name == name.as_str()) {
                name.push('$');
            }
            let field = FieldRef { class, name: Name::new(&name), descriptor: name!("[I") };
            maps.push(SwitchMap { enumeration, field, constants: Vec::new(), line });
            maps.len() - 1
        });
        let SwitchMap { field, constants: known, .. } = &mut maps[position];
        let mut number = |constant: Name| {
            known.iter().position(|&other| other == constant).unwrap_or_else(|| {
                known.push(constant);
                known.len() - 1
            })
        };
        (*field, constants.iter().map(|&constant| number(constant) as i32 + 1).collect())
    }

    /// The flag that disables the current class's assertions. An interface can hold no such field.
    pub fn assertion_flag(&mut self) -> FieldRef {
        let class = self.current().holder();
        if !class.is_interface() {
            return assertions_field(class.name);
        }
        self.helper.has_assertion = true;
        assertions_field(self.helper_name())
    }

    /// Assertions are enabled for a top-level class and all that is in it.
    pub fn initialise_assertion_flag(&self, code: &mut Assembler, class: Name) {
        let Some(top_level) = self.top_level else { return };
        code.emit(Instruction::Const(Constant::Class(self.symbols.class_name(top_level.class))));
        code.call(Invoke::Virtual, "java/lang/Class", "desiredAssertionStatus", "()Z");
        code.int(1);
        code.emit(Instruction::Arithmetic(Xor, Kind::Int));
        code.emit(Instruction::PutStatic(assertions_field(class)));
    }

    pub(super) fn finish_helper(&mut self) {
        let (Some(name), Some(top_level)) = (self.helper.name, self.top_level) else { return };
        let host = self.symbols.class_name(top_level.class);
        let mut class = Class::new(name, Flags::SUPER | Flags::SYNTHETIC);
        class.nest_host = Some(host);
        class.enclosing_method = Some(EnclosingMethod { class: host, method: None });
        let flags = Flags::STATIC | Flags::SYNTHETIC;
        class.inner_classes.push(InnerClass { inner: name, outer: None, simple_name: None, flags });
        let mut add_field =
            |field: FieldRef| class.fields.push(Field::new(field.name, field.descriptor, flags | Flags::FINAL));

        let mut code = Assembler::new(name, name!("<clinit>"), name!("()V"), Flags::STATIC);
        if self.helper.has_assertion {
            add_field(assertions_field(name));
            self.initialise_assertion_flag(&mut code, name);
        }
        for map in self.helper.maps.iter().rev() {
            add_field(map.field);
            map.fill(&mut code);
        }
        code.return_result();
        self.open(top_level.class, class, Default::default());
        let span = self.current().output.span;
        let initialiser = self.assemble(code, span);
        self.close(Some(initialiser));
    }

    /// It is numbered after the anonymous classes.
    fn helper_name(&mut self) -> Name {
        *self.helper.name.get_or_insert_with(|| {
            let top_level = self.top_level.expect("library code has no helper class");
            let mut taken = FxHashSet::default();
            Node::Class(top_level).descend(&mut |node| {
                if let Node::Class(body) = node {
                    taken.insert(self.symbols.class_name(body.class));
                }
            });
            let host = self.symbols.class_name(top_level.class);
            let mut names = (1..).map(|number: u32| Name::new(&format!("{host}${number}")));
            names.find(|name| !taken.contains(name)).expect("there are more numbers than classes")
        })
    }
}

impl SwitchMap {
    fn fill(&self, code: &mut Assembler) {
        let (class, missing) = (self.enumeration, name!("java/lang/NoSuchFieldError"));
        let descriptor = Name::new(&descriptor::of_class(&class));
        code.line(self.line);
        code.call(Invoke::Static, &class, "values", &format!("()[{descriptor}"));
        code.emit(Instruction::ArrayLength);
        code.emit(Instruction::NewArray(name!("[I")));
        code.emit(Instruction::PutStatic(self.field));
        for (number, &name) in (1..).zip(&self.constants) {
            let (handler, next, guard, start) = (code.label(), code.label(), code.guard(), code.position());
            code.emit(Instruction::GetStatic(self.field));
            code.emit(Instruction::GetStatic(FieldRef { class, name, descriptor }));
            code.call(Invoke::Virtual, &class, "ordinal", "()I");
            code.int(number);
            code.emit(Instruction::ArrayStore(Basic::Int));
            let end = code.position();
            code.goto(next);
            code.cover(&guard, (start, end), Some(missing), handler, missing);
            code.bind(handler);
            code.pop();
            code.bind(next);
        }
    }
}
