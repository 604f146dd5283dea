//! Classes and fields: resolution, initialisation, and the mode of each access.

use super::Purpose;
use super::builder::{Builder, Built};
use crate::classfile::{Flags, Instruction, is_jdk_name};
use crate::ir::{Check, FieldRef, Kind, Mode, Op, Place, Value};
use crate::name::{Name, name};

impl Builder<'_> {
    pub fn load_field(&mut self, field: FieldRef, is_static: bool) -> Built {
        let (place, mode) = self.field(field, is_static)?;
        self.push(Op::Load(place, mode), field.basic().kind());
        Ok(())
    }

    pub fn store_field(&mut self, field: FieldRef, is_static: bool) -> Built {
        let value = self.pop(field.basic().kind())?;
        let (place, mode) = self.field(field, is_static)?;
        self.effect(Op::Store(place, value, mode));
        self.wrote_final |= mode == Mode::Final && !is_static && self.is_constructor();
        Ok(())
    }

    pub fn writes_final_anywhere(&self) -> bool {
        let is_final = |field| self.program.field(field).is_some_and(|found| self.declared_mode(found) == Mode::Final);
        self.is_constructor()
            && (self.code.instructions.iter())
                .any(|instruction| matches!(*instruction, Instruction::PutField(field) if is_final(field)))
    }

    fn is_constructor(&self) -> bool {
        self.method.name == name!("<init>")
    }

    /// Pops the field's object, if it has one, and does what must precede the access.
    fn field(&mut self, wanted: FieldRef, is_static: bool) -> Built<(Place, Mode)> {
        let object = (!is_static).then(|| self.pop(Kind::Reference)).transpose()?;
        let found = self.program.field(wanted).filter(|found| found.flags.has(Flags::STATIC) == is_static);
        let (field, mode) = match found {
            Some(found) => (found.member, self.revised_mode(self.declared_mode(found))),
            None => (wanted, Mode::Unknown),
        };
        self.require_class(wanted.class)?;
        if found.is_none() && self.purpose == Purpose::Execution {
            self.raise_missing(wanted.class, &format!("field {wanted}"))?;
        }
        match object {
            Some(object) => self.check(Check::NotNull(object))?,
            None => self.initialise(field.class)?,
        }
        Ok((object.map_or(Place::Static(field), |object| Place::Field(object, field)), mode))
    }

    /// A method runs only once its own class's initialisation has begun. A static one is called
    /// only when that has ended, or by the thread that runs it.
    pub fn initialise(&mut self, class: Name) -> Built {
        let is_own = class == self.method.class;
        if (is_own && self.this.is_none()) || !self.program.needs_initialising(class) {
            return Ok(());
        }
        if is_own {
            self.effect(Op::AwaitClass(class));
        } else {
            self.throwing(Op::InitClass(class), None)?;
        }
        Ok(())
    }

    pub fn new_object(&mut self, class: Name) -> Built {
        self.require_class(class)?;
        let is_abstract = |class| self.program.class(class).is_none_or(|class| class.flags.has(Flags::ABSTRACT));
        if self.purpose == Purpose::Execution && is_abstract(class) {
            self.raise("missing", &format!("{} cannot be instantiated", class.dotted()))?;
        }
        self.initialise(class)?;
        let object = self.throwing(Op::New(class), Some(Kind::Reference))?;
        self.stack.push(object);
        Ok(())
    }

    pub fn cast(&mut self, value: Value, class: Name) -> Built {
        if class == name!("java/lang/Object") {
            return Ok(());
        }
        self.require_class(class)?;
        self.check(Check::Cast(value, class))
    }

    pub fn require_class(&mut self, class: Name) -> Built {
        // A JVM would lack it too, unless it is only our own library that does.
        let maker = if self.program.uses_jdk() || !is_jdk_name(&class) { "absent" } else { "missing" };
        self.why_unloadable(class).map_or(Ok(()), |cause| self.raise(maker, &cause))
    }

    pub fn why_unloadable(&self, class: Name) -> Option<String> {
        // The library is tested to name only its own classes, and asking would compile them.
        let is_trusted = self.purpose == Purpose::Listing || self.in_library;
        if is_trusted { None } else { self.program.check_loadable(class).err() }
    }

    pub fn raise_missing(&mut self, class: Name, member: &str) -> Built {
        // A method that a user's class inherits is the library's to supply.
        let lacking = self
            .program
            .superclasses(class)
            .map(|class| class.name)
            .find(|&name| name != name!("java/lang/Object") && self.program.library_has(name));
        self.raise("missing", &self.program.explain_missing_member(lacking.unwrap_or(class), member))
    }
}
