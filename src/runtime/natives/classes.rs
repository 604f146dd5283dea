//! The natives that tell of classes and their members.

use std::convert::Infallible;

use super::Implementation::{self, Leaf, Reflect, Service};
use super::leaves;
use crate::name::Name;
use crate::program::native::{OnClass, Question};
use crate::program::{Answer, Asker, Origin};
use crate::runtime::calls::Arguments;
use crate::runtime::helpers::nothing;
use crate::runtime::memory::address;
use crate::runtime::object::{Object, Outcome};
use crate::runtime::vm;

impl Asker for &Arguments {
    type Break = Infallible;

    fn int(&mut self, position: usize) -> i32 {
        Arguments::int(self, position)
    }

    fn text(&mut self, position: usize) -> Result<String, Infallible> {
        Ok(vm().strings.text(self.object(position)))
    }

    fn described(&mut self, position: usize) -> Result<Name, Infallible> {
        Ok(self.mirrored(position).descriptor())
    }
}

/// Every copy of an array asks the first three, so the machine's tables answer them.
pub fn asking(question: Question) -> Implementation {
    match question {
        Question::ComponentType => Leaf(leaves::component_type as _),
        Question::TypeCode => Leaf(leaves::type_code as _),
        Question::IsSubtype => Leaf(leaves::is_subtype as _),
        _ => Reflect(question),
    }
}

pub fn reflect(question: Question, mut arguments: &Arguments) -> Outcome {
    let Ok(answer) = vm().program.reflect(question, &mut arguments);
    Ok(match answer {
        Answer::Null => 0,
        Answer::Int(value) => value as u64,
        Answer::Text(text) => vm().strings.literal(&text.as_str().into()).word(),
        Answer::Type(described) => vm().classes.described(&described).mirror.word(),
    })
}

pub fn on_class(native: OnClass) -> Implementation {
    Service(match native {
        OnClass::Initialise => |thread, arguments| arguments.mirrored(0).initialise(thread).map(nothing),
        OnClass::AssertionsEnabled => |_, arguments| {
            let name = arguments.mirrored(0).name;
            let is_library =
                matches!(vm().program.origin(name), Some(Origin::Library | Origin::Jdk)) || name.starts_with("java/");
            Ok((vm().options.assertions && !is_library).into())
        },
        OnClass::Allocate => |thread, arguments| thread.allocate(arguments.mirrored(0), 0).map(Object::word),
        OnClass::FieldOffset => |_, mut arguments| {
            let Ok(found) = vm().program.asked_field(&mut arguments);
            let (class, (holder, field)) = (arguments.mirrored(0), found.expect("the library has found the field"));
            let reference = field.reference(holder);
            Ok(match class.shape.offsets.get(&reference) {
                Some(&offset) => offset.into(),
                None => address(class.static_field(reference)) as u64,
            })
        },
    })
}
