//! The natives that tell of classes and their fields.

use crate::classfile::{Field, Flags, InnerClass, descriptor};
use crate::name::{Name, name};
use crate::program::Origin;
use crate::runtime::calls::{Arguments, Service};
use crate::runtime::classes::Class;
use crate::runtime::helpers::nothing;
use crate::runtime::memory::address;
use crate::runtime::object::Outcome;
use crate::runtime::vm;

pub fn service(name: &str) -> Option<Service> {
    Some(match name {
        "className" => |_, arguments| literal(&full_name(arguments.mirrored(0))),
        "simpleName" => |_, arguments| literal(&simple_name(arguments.mirrored(0))),
        "classFlags" => |_, arguments| Ok(flags(arguments.mirrored(0)).0.into()),
        "superclass" => {
            |_, arguments| Ok(superclass(arguments.mirrored(0)).map_or(0, |name| vm().classes.get(name).mirror.word()))
        }
        "declaresInterface" => |_, arguments| {
            let class = vm().program.class(arguments.mirrored(0).name);
            Ok(class.is_some_and(|class| class.interfaces.contains(&arguments.mirrored(1).name)).into())
        },
        "arrayType" => |_, arguments| {
            let class = arguments.mirrored(0);
            mirror(&format!("[{}", class.primitive().map_or_else(|| descriptor::of_class(&class.name), str::to_owned)))
        },
        "primitiveClass" => |_, arguments| mirror(&char::from(arguments.int(0) as u8).to_string()),
        "initialise" => |thread, arguments| arguments.mirrored(0).initialise(thread).map(nothing),
        "assertionsEnabled" => |_, arguments| {
            let name = arguments.mirrored(0).name;
            let is_library = vm().program.origin(name) == Some(Origin::Library) || name.starts_with("java/");
            Ok((vm().options.assertions && !is_library).into())
        },
        "fieldFlags" => |_, arguments| Ok(field(arguments).map_or(u64::MAX, |field| field.flags.0.into())),
        "fieldType" => |_, arguments| field(arguments).map_or(Ok(0), |field| mirror(&field.descriptor)),
        "fieldOffset" => |_, arguments| {
            let (class, field) = (arguments.mirrored(0), field(arguments).expect("the library has found the field"));
            let reference = field.reference(class.name);
            Ok(match class.shape.offsets.get(&reference) {
                Some(&offset) => offset.into(),
                None => address(class.static_field(reference)) as u64,
            })
        },
        _ => return None,
    })
}

fn mirror(descriptor: &str) -> Outcome {
    Ok(vm().classes.described(descriptor).mirror.word())
}

fn literal(text: &str) -> Outcome {
    Ok(vm().strings.literal(&text.into()).word())
}

fn full_name(class: &Class) -> String {
    class.primitive().map_or_else(|| class.name.dotted(), descriptor::source_form)
}

fn simple_name(class: &Class) -> String {
    match inner_entry(class) {
        Some(inner) => inner.simple_name.map_or(String::new(), |name| name.to_string()),
        None => full_name(class).rsplit('.').next().unwrap_or_default().to_owned(),
    }
}

fn inner_entry(class: &Class) -> Option<InnerClass> {
    vm().program.class(class.name)?.inner_classes.iter().find(|inner| inner.inner == class.name).cloned()
}

fn flags(class: &Class) -> Flags {
    let declared = || vm().program.class(class.name).map(|class| class.flags);
    (inner_entry(class).map(|inner| inner.flags).or_else(declared))
        .unwrap_or(Flags::PUBLIC | Flags::FINAL | Flags::ABSTRACT)
}

fn superclass(class: &Class) -> Option<Name> {
    if class.element.is_some() {
        return Some(name!("java/lang/Object"));
    }
    vm().program.class(class.name).filter(|class| !class.is_interface())?.superclass
}

/// The arguments are a class and a name.
fn field(arguments: &Arguments) -> Option<Field> {
    let name = vm().strings.text(arguments.object(1));
    vm().program.class(arguments.mirrored(0).name)?.fields.iter().find(|field| field.name == name.as_str()).cloned()
}
