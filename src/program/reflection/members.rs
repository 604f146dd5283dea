//! What reflection reads from a class file. A class's members are numbered, its fields first.

use super::{Answer, annotations};
use crate::classfile::{Class, descriptor};
use crate::name::Name;

/// In the order of the constants in `jfence.internal.Vm`.
#[derive(Clone, Copy)]
pub enum Aspect {
    Name,
    Descriptor,
    Signature,
    Annotations,
    Exceptions,
    DefaultValue,
    Interfaces,
    MemberClasses,
    NestHost,
    NestMembers,
    Permitted,
    DeclaringClass,
    EnclosingClass,
    EnclosingName,
    EnclosingDescriptor,
    Components,
}

impl Aspect {
    pub const ALL: [Aspect; 16] = {
        use Aspect::*;
        [
            Name,
            Descriptor,
            Signature,
            Annotations,
            Exceptions,
            DefaultValue,
            Interfaces,
            MemberClasses,
            NestHost,
            NestMembers,
            Permitted,
            DeclaringClass,
            EnclosingClass,
            EnclosingName,
            EnclosingDescriptor,
            Components,
        ]
    };
}

/// A negative number stands for the class itself.
pub fn describe(class: &Class, member: i32, aspect: Aspect) -> Answer {
    let text = match usize::try_from(member) {
        Ok(member) => of_member(class, member, aspect),
        Err(_) => of_class(class, aspect),
    };
    text.map_or(Answer::Null, Answer::Text)
}

fn of_member(class: &Class, member: usize, aspect: Aspect) -> Option<String> {
    let method = || class.methods.get(member.checked_sub(class.fields.len())?);
    let (name, described, signature, annotated) = match class.fields.get(member) {
        Some(field) => (field.name, field.descriptor, field.signature, &field.annotations),
        None => method().map(|method| (method.name, method.descriptor, method.signature, &method.annotations))?,
    };
    match aspect {
        Aspect::Name => Some(name.to_string()),
        Aspect::Descriptor => Some(described.to_string()),
        Aspect::Signature => Some(signature?.to_string()),
        Aspect::Annotations => Some(annotations::all(annotated)),
        Aspect::Exceptions => Some(list(&method()?.exceptions)),
        Aspect::DefaultValue => method()?.annotation_default.as_ref().map(annotations::value),
        _ => None,
    }
}

fn of_class(class: &Class, aspect: Aspect) -> Option<String> {
    let (entries, enclosing) = (class.inner_classes.iter(), class.enclosing_method.as_ref());
    Some(match aspect {
        Aspect::Signature => class.signature?.to_string(),
        Aspect::Annotations => annotations::all(&class.annotations),
        Aspect::Interfaces => list(&class.interfaces),
        Aspect::MemberClasses => list(entries.filter(|it| it.outer == Some(class.name)).map(|it| &it.inner)),
        Aspect::NestHost => list(&class.nest_host),
        Aspect::NestMembers => list(&class.nest_members),
        Aspect::Permitted => list(&class.permitted_subclasses),
        Aspect::DeclaringClass => list(entries.filter(|it| it.inner == class.name).flat_map(|it| &it.outer).take(1)),
        Aspect::EnclosingClass => list(enclosing.map(|it| &it.class)),
        Aspect::EnclosingName => enclosing?.method?.0.to_string(),
        Aspect::EnclosingDescriptor => enclosing?.method?.1.to_string(),
        Aspect::Components => class.record_components.as_ref()?.iter().map(|it| format!("{};", it.name)).collect(),
        Aspect::Name | Aspect::Descriptor | Aspect::Exceptions | Aspect::DefaultValue => return None,
    })
}

fn list<'a>(classes: impl IntoIterator<Item = &'a Name>) -> String {
    classes.into_iter().map(|class| descriptor::of_class(class)).collect()
}

/// -1 past the last member.
pub fn flags(class: &Class, member: usize) -> i32 {
    let mut all = class.fields.iter().map(|field| field.flags).chain(class.methods.iter().map(|method| method.flags));
    all.nth(member).map_or(-1, |flags| flags.0.into())
}

/// The first from `start` on that has this name, or -1.
pub fn find(class: &Class, name: &str, start: usize) -> i32 {
    let all = class.fields.iter().map(|field| field.name).chain(class.methods.iter().map(|method| method.name));
    (0..).zip(all).skip(start).find(|(_, own)| *own == name).map_or(-1, |(member, _)| member)
}
