//! The natives that tell of classes and their members.

use crate::check::LimitKind;
use crate::check::machine::interpreter::{Break, Interpreted, Interpreter};
use crate::check::machine::offsets;
use crate::check::machine::value::{Role, Value};
use crate::classfile::{Flags, descriptor};
use crate::ir::MethodRef;
use crate::name::{Name, name};
use crate::program::native::{OnClass, Question};
use crate::program::{Answer, Asker};

struct Asking<'i, 'a>(&'i mut Interpreter<'a>, &'i [Value]);

impl Asker for Asking<'_, '_> {
    type Break = Break;

    fn int(&mut self, position: usize) -> i32 {
        self.1[position].int()
    }

    fn text(&mut self, position: usize) -> Interpreted<String> {
        self.0.text(&self.1[position])
    }

    fn described(&mut self, position: usize) -> Interpreted<Name> {
        self.0.described(&self.1[position])
    }
}

impl Interpreter<'_> {
    pub(super) fn reflect(&mut self, question: Question, arguments: &[Value]) -> Interpreted<Value> {
        let world = self.machine.world;
        Ok(match world.classes.program().reflect(question, &mut Asking(self, arguments))? {
            Answer::Null => Value::default(),
            Answer::Int(value) => value.into(),
            Answer::Text(text) => world.literal(&text.as_str().into()).into(),
            Answer::Type(described) => world.mirror(described).into(),
        })
    }

    pub(super) fn on_class(&mut self, native: OnClass, arguments: &[Value]) -> Interpreted<Value> {
        let world = self.machine.world;
        let program = world.classes.program();
        let class = descriptor::class_of(&self.described(&arguments[0])?).filter(|class| !class.starts_with('['));
        Ok(match native {
            OnClass::Initialise => {
                if let Some(class) = class.filter(|&class| program.needs_initialising(class)) {
                    self.initialise(class)?;
                }
                Value::default()
            }
            OnClass::AssertionsEnabled => class.is_some_and(|class| world.classes.is_users(class)).into(),
            OnClass::Allocate => self.allocate(world.classes.shape(self.class_of(&arguments[0])?, false), 0)?.into(),
            OnClass::FieldOffset => match program.asked_field(&mut Asking(self, arguments))? {
                Some((class, field)) if field.flags.has(Flags::STATIC) => {
                    world.offset_of_static(field.reference(class)).into()
                }
                Some((class, field)) => offsets::of_field(world.classes.slot(field.reference(class), false)).into(),
                None => (-1).into(),
            },
        })
    }

    /// Whether the user's code would catch a `NoClassDefFoundError` here. If not, a jar has been forgotten.
    pub fn expects_absence(&self) -> bool {
        let program = self.machine.world.classes.program();
        let catches = |method: MethodRef, bci: u32| {
            let code = program.class(method.class)?.method(method.name, method.descriptor)?.code().ok()??;
            let index = code.offsets.binary_search(&bci).ok()?;
            let covering = code.handlers.iter().filter(|it| (it.start as usize..it.end as usize).contains(&index));
            let mut caught = covering.filter_map(|handler| handler.class);
            caught.find(|&class| program.is_subtype(name!("java/lang/NoClassDefFoundError"), class))
        };
        (self.thread.frames().filter(|frame| frame.code.is_users))
            .any(|frame| catches(frame.code.function.method(), frame.site().bci).is_some())
    }

    /// The descriptor of the type that a `Class` stands for.
    fn described(&self, mirror: &Value) -> Interpreted<Name> {
        match self.object(mirror)?.role {
            Role::Mirror(descriptor) => Ok(descriptor),
            _ => self.cut(LimitKind::Unsupported, "a class is missing"),
        }
    }

    pub fn class_of(&self, mirror: &Value) -> Interpreted<Name> {
        descriptor::class_of(&self.described(mirror)?)
            .map_or_else(|| self.cut(LimitKind::Unsupported, "a class is missing"), Ok)
    }
}
