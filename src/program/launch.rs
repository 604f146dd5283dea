//! Finds the method that starts a program, as `java` does (JLS 12.1.4).

use std::sync::Arc;

use super::Program;
use crate::classfile::{Class, Flags, Instruction, Invoke, MethodRef};
use crate::codegen::assembler::Assembler;
use crate::name::{Name, name};

/// Ends the name of a class that calls a `main` which is not static, or takes no arguments.
pub const LAUNCHER: &str = "$$Launcher";

#[derive(Clone, Copy)]
struct Candidate {
    /// It may inherit the method.
    class: Name,
    method: MethodRef,
    flags: Flags,
}

impl Candidate {
    fn is_static(self) -> bool {
        self.flags.has(Flags::STATIC)
    }

    fn takes_arguments(self) -> bool {
        self.method.descriptor != "()V"
    }

    /// The only form before Java 25.
    fn is_classic(self) -> bool {
        self.is_static() && self.takes_arguments() && self.flags.has(Flags::PUBLIC)
    }
}

impl Program {
    /// A static method that takes a `String[]` and starts the program of `class` (`a.b.X`), or the inputs' only one.
    pub fn main_method(&self, class: Option<&str>) -> Result<MethodRef, String> {
        const WANTED: &str = "`void main()` or `void main(String[] args)` that is not private";
        if let Some(class) = class {
            let nested = self.inputs.iter().copied().find(|input| input.dotted().replace('$', ".") == class);
            let name = nested.unwrap_or_else(|| Name::new(&class.replace('.', "/")));
            self.read(name)
                .map_err(|cause| cause.0)?
                .ok_or_else(|| format!("there is no class {class} in the input"))?;
            return self.entry(self.candidate(name).ok_or_else(|| format!("class {class} has no method {WANTED}"))?);
        }
        self.inputs.iter().try_for_each(|&name| self.read(name).map(drop)).map_err(|cause| cause.0)?;
        match (&self.candidates()[..], self.launched_by_java()) {
            (_, Some(main)) | (&[main], _) => self.entry(main),
            ([], _) => Err(format!("no class in the input has a method {WANTED}")),
            (found, _) => {
                let names: Vec<String> = found.iter().take(8).map(|main| main.class.dotted()).collect();
                Err(format!("several classes have a main method ({}): choose one with --main", names.join(", ")))
            }
        }
    }

    /// As [`Program::main_method`], for each of the inputs' programs.
    pub fn main_methods(&self) -> impl Iterator<Item = (Name, Result<MethodRef, String>)> {
        self.candidates().into_iter().map(|main| (main.class, self.entry(main)))
    }

    /// Beside a classic `main`, another method of that name is taken for a helper, unless its file is a compact one.
    fn candidates(&self) -> Vec<Candidate> {
        let declared = |&class: &Name| self.candidate(class).filter(|main| main.method.class == class);
        let mut found: Vec<Candidate> = self.inputs.iter().filter_map(declared).collect();
        if found.iter().any(|main| main.is_classic()) {
            found.retain(|main| main.is_classic() || self.class(main.class).is_some_and(|class| class.version >= 69));
        }
        found
    }

    fn candidate(&self, class: Name) -> Option<Candidate> {
        [name!("([Ljava/lang/String;)V"), name!("()V")].into_iter().find_map(|descriptor| {
            let main = self.method(MethodRef { class, name: name!("main"), descriptor })?;
            (!main.flags.has(Flags::PRIVATE)).then_some(Candidate { class, method: main.member, flags: main.flags })
        })
    }

    /// The `main` that a jar's manifest names. With one source file, that of the class that is named after it.
    fn launched_by_java(&self) -> Option<Candidate> {
        if self.compiled.is_empty() {
            return self.path.main_classes().find_map(|class| self.candidate(class));
        }
        let source = &self.compiled().next()?.source;
        let stem = std::path::Path::new(&source.name).file_stem()?.to_str()?;
        let named = self.compiled().find(|compiled| compiled.class.name.rsplit('/').next() == Some(stem))?;
        self.compiled().all(|other| Arc::ptr_eq(&other.source, source)).then(|| self.candidate(named.class.name))?
    }

    fn entry(&self, main: Candidate) -> Result<MethodRef, String> {
        if main.is_static() && main.takes_arguments() {
            return Ok(main.method);
        }
        self.check_loadable(main.class)?;
        let class = self.class(main.class).ok_or_else(|| self.explain_missing(main.class))?;
        let name = Name::new(&format!("{}{LAUNCHER}", main.class));
        let mut code =
            Assembler::new(name, name!("main"), name!("([Ljava/lang/String;)V"), Flags::PUBLIC | Flags::STATIC);
        if !main.is_static() {
            let constructor = class.method(name!("<init>"), name!("()V"));
            if class.flags.has(Flags::ABSTRACT) || constructor.is_none_or(|it| it.flags.has(Flags::PRIVATE)) {
                let needs =
                    "must not be abstract or inner, and needs a constructor with no parameters that is not private";
                return Err(format!("the main method of {} is not static, so its class {needs}", main.class.dotted()));
            }
            code.allocate(main.class);
            code.construct(main.class, name!("()V"));
        }
        if main.takes_arguments() {
            code.load_parameters(0);
        }
        let invoke = if main.is_static() { Invoke::Static } else { Invoke::Virtual };
        let method = MethodRef { class: main.class, ..main.method };
        code.emit(Instruction::Invoke { invoke, method, interface: class.is_interface() });
        code.return_result();
        let method = code.finish().map_err(|cause| cause.0)?;
        let entry = method.reference(name);
        self.define(Class { methods: vec![method], ..Class::new(name, Flags::SYNTHETIC) });
        Ok(entry)
    }
}
