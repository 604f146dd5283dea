//! The names that reports give to variables, threads and places in the source.

use super::Subject;
use super::action::{Action, Origin};
use super::machine::{Object, Role, Word, joins, simple_name};
use super::report::SourceLine;
use crate::check::ThreadId;
use crate::classfile::Flags;
use crate::ir::MethodRef;
use crate::name::Name;
use crate::program::Program;

/// The field or the sort of array that an action accesses: `Queue.head`, `int[]`.
pub fn variable_name(action: &Action) -> String {
    let Some(holder) = action.holder.as_deref() else { return String::new() };
    match holder.shape.fields.get(action.slot as usize) {
        Some(field) => format!("{}.{}", simple_name(&field.class.dotted()), field.name),
        None => format!("an element of {}", holder.shape.simple_name()),
    }
}

/// Whether a name such as `Queue.head` is of this field. It may leave out the package and the outer classes.
pub fn names_field(name: &str, class: Name, field: Name) -> bool {
    let whole = format!(".{}.{field}", class.dotted()).replace('$', ".");
    name.contains('.') && whole.ends_with(&format!(".{}", name.replace('$', ".")))
}

/// A slot of an object that is called `owner`, which is empty if the slot's own name is enough.
pub fn slot_name(holder: &Object, slot: u32, owner: &str) -> String {
    let class = holder.shape.simple_name();
    let whole = if owner.is_empty() { &class } else { owner };
    match (Word::of_slot(slot), holder.shape.fields.get(slot as usize)) {
        (Some(Word::Output), _) => "standard output".to_owned(),
        (Some(word), _) => format!("{} of {whole}", word.name()),
        (None, Some(field)) if owner.is_empty() || holder.role == Role::Statics => field.name.to_string(),
        (None, Some(field)) => format!("{owner}.{}", field.name),
        (None, None) => format!("{whole}[{}]", joins::parts(slot).map_or(slot, |(first, _)| first)),
    }
}

pub fn thread_name(subject: &Subject, number: ThreadId) -> String {
    let number = usize::from(number);
    let Subject::Test(test) = subject else {
        return if number == 0 { "main".to_owned() } else { format!("thread {number}") };
    };
    match test.actors.iter().chain(&test.signal).chain(&test.arbiter).nth(number) {
        None if test.calls.is_some() && number == test.racers() => "after".to_owned(),
        None if test.calls.is_some() => format!("thread {}", number + 1),
        Some(step) => step.method.name.to_string(),
        None if number == test.actors.len() => "result".to_owned(),
        None => format!("thread {}", number - test.actors.len()),
    }
}

pub fn source_line(program: &Program, origin: Origin) -> SourceLine {
    let class = origin.method.class;
    let file = program
        .class(class)
        .and_then(|found| found.source_file)
        .map_or_else(|| class.dotted(), |file| file.to_string());
    let within = origin.within.filter(|called| {
        !program.is_hidden(called.class) && called.name != "<initialise>" && program.host_of(called.class).is_none()
    });
    let within = within.map(|called| {
        let class = simple_name(&known_as(program, called.class, Some(called)).dotted());
        if called.name == "<init>" { format!("new {class}") } else { format!("{class}.{}", called.name) }
    });
    let method = format!("{}.{}", simple_name(&class.dotted()), origin.method.name);
    SourceLine { file, line: origin.line, class, method, within, is_trusted: origin.trusted }
}

/// The type that a program knows a class by, which has this method: not an anonymous class, nor the library's own.
pub fn known_as(program: &Program, class: Name, method: Option<MethodRef>) -> Name {
    let is_known = |&name: &Name| {
        let (simple, found) = (simple_name(&name.dotted()), program.class(name));
        let is_api =
            found.as_ref().is_some_and(|found| found.flags.has(Flags::PUBLIC)) && !simple.starts_with("Abstract");
        !simple.contains('$')
            && (is_api || !name.starts_with("java/"))
            && method.is_none_or(|it| {
                name == class || found.is_some_and(|found| found.method(it.name, it.descriptor).is_some())
            })
    };
    let supertypes = program.supertypes(class);
    let above = supertypes
        .iter()
        .copied()
        .filter(|name| !["java/lang/Object", "java/io/Serializable"].contains(&name.as_str()));
    [class].into_iter().chain(above).find(is_known).unwrap_or(class)
}
