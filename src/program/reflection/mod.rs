//! Answers what a running program asks of its classes, for the runtime and the model checker alike.
//!
//! A type is given by its descriptor, so that `I`, `[I` and `V` need no case of their own.

mod annotations;
mod members;
mod surroundings;

use std::sync::Arc;

use self::members::Aspect;
use super::native::Question;
use super::{Origin, Program};
use crate::classfile::{Class, Field, Flags, InnerClass, descriptor};
use crate::name::{Name, name};

/// The arguments of a native, as a machine holds them.
pub trait Asker {
    /// Why the machine could not read one.
    type Break;

    fn int(&mut self, position: usize) -> i32;
    fn text(&mut self, position: usize) -> Result<String, Self::Break>;
    /// The type that a `Class` object stands for.
    fn described(&mut self, position: usize) -> Result<Name, Self::Break>;
}

pub enum Answer {
    Null,
    /// Or a narrower primitive.
    Int(i32),
    /// An interned string.
    Text(String),
    /// The `Class` object of the type with this descriptor.
    Type(Name),
}

impl Answer {
    fn class(class: Option<Name>) -> Answer {
        class.map_or(Answer::Null, |class| Answer::Type(Name::new(&descriptor::of_class(&class))))
    }

    fn truth(holds: bool) -> Answer {
        Answer::Int(holds.into())
    }
}

impl Program {
    pub fn reflect<A: Asker>(&self, question: Question, asker: &mut A) -> Result<Answer, A::Break> {
        Ok(match question {
            Question::ClassName => Answer::Text(full_name(asker.described(0)?)),
            Question::SimpleName => Answer::Text(self.simple_name(asker.described(0)?)),
            Question::ClassFlags => Answer::Int(self.modifiers(asker.described(0)?).0.into()),
            Question::Superclass => Answer::class(self.direct_superclass(asker.described(0)?)),
            Question::ComponentType => {
                asker.described(0)?.strip_prefix('[').map_or(Answer::Null, |component| Answer::Type(component.into()))
            }
            Question::ArrayType => Answer::Type(Name::new(&format!("[{}", asker.described(0)?))),
            Question::PrimitiveClass => Answer::Type(Name::new(&char::from(asker.int(0) as u8).to_string())),
            Question::TypeCode => Answer::Int(asker.described(0)?.as_bytes()[0].into()),
            Question::IsSubtype => {
                let (below, above) = (asker.described(0)?, asker.described(1)?);
                let classes = descriptor::class_of(&below).zip(descriptor::class_of(&above));
                Answer::truth(below == above || classes.is_some_and(|(below, above)| self.is_subtype(below, above)))
            }
            Question::DeclaresInterface => {
                let both = self.declaration(asker.described(0)?).zip(descriptor::class_of(&asker.described(1)?));
                Answer::truth(both.is_some_and(|(class, named)| class.interfaces.contains(&named)))
            }
            Question::FieldFlags => Answer::Int(self.asked_field(asker)?.map_or(-1, |(_, field)| field.flags.0.into())),
            Question::FieldType => {
                self.asked_field(asker)?.map_or(Answer::Null, |(_, field)| Answer::Type(field.descriptor))
            }
            Question::FindType => self.find_type(&asker.text(0)?),
            Question::Describe => match self.declaration(asker.described(0)?) {
                Some(class) => members::describe(&class, asker.int(1), Aspect::ALL[asker.int(2) as usize]),
                None => Answer::Null,
            },
            Question::MemberFlags => {
                let class = self.declaration(asker.described(0)?);
                Answer::Int(class.map_or(-1, |class| members::flags(&class, asker.int(1) as usize)))
            }
            Question::FindMember => {
                let (class, name) = (self.declaration(asker.described(0)?), asker.text(1)?);
                Answer::Int(class.map_or(-1, |class| members::find(&class, &name, asker.int(2) as usize)))
            }
            Question::IsPlatform => {
                let class = descriptor::class_of(asker.described(0)?.trim_start_matches('['));
                let origin = class.and_then(|class| self.origin(self.host_of(class).map_or(class, |host| host.class)));
                Answer::truth(matches!(origin, None | Some(Origin::Library | Origin::Jdk)))
            }
            Question::Invoker => {
                let holder = self.declaration(asker.described(0)?);
                Answer::class(holder.and_then(|it| self.invoker(&it, asker.int(1) as usize, asker.int(2) != 0)))
            }
            Question::ProxyClass => {
                let list = format!("({})V", asker.text(0)?);
                Answer::class(self.proxy(descriptor::parameters(&list).filter_map(descriptor::class_of).collect()))
            }
            Question::Resource => self.resource(&asker.text(0)?, asker.int(1) as usize),
            Question::JdkFile => self.jdk_file(&asker.text(0)?),
            Question::Property => self.property(&asker.text(0)?),
        })
    }

    /// The field, with its class, that the first two arguments name.
    pub fn asked_field<A: Asker>(&self, asker: &mut A) -> Result<Option<(Name, Field)>, A::Break> {
        let (class, name) = (self.declaration(asker.described(0)?), asker.text(1)?);
        let find = |class: Arc<Class>| {
            Some((class.name, class.fields.iter().find(|field| field.name == name.as_str())?.clone()))
        };
        Ok(class.and_then(find))
    }

    /// `None` for an array or a primitive type.
    fn declaration(&self, described: Name) -> Option<Arc<Class>> {
        self.class(descriptor::class_of(&described).filter(|class| !class.starts_with('['))?)
    }

    fn nesting(&self, described: Name) -> Option<InnerClass> {
        let class = self.declaration(described)?;
        class.inner_classes.iter().find(|entry| entry.inner == class.name).cloned()
    }

    fn simple_name(&self, described: Name) -> String {
        match self.nesting(described) {
            Some(entry) => entry.simple_name.map_or("", Name::as_str).to_owned(),
            None => full_name(described).rsplit('.').next().unwrap_or_default().to_owned(),
        }
    }

    fn modifiers(&self, described: Name) -> Flags {
        let declared = || self.declaration(described).map(|class| class.flags.without(Flags::SUPER));
        (self.nesting(described).map(|entry| entry.flags).or_else(declared))
            .unwrap_or(Flags::PUBLIC | Flags::FINAL | Flags::ABSTRACT)
    }

    fn direct_superclass(&self, described: Name) -> Option<Name> {
        if described.starts_with('[') {
            return Some(name!("java/lang/Object"));
        }
        self.declaration(described).filter(|class| !class.is_interface())?.superclass
    }
}

/// As `Class.getName` gives it.
fn full_name(described: Name) -> String {
    descriptor::class_of(&described).map_or_else(|| descriptor::source_form(&described), Name::dotted)
}
