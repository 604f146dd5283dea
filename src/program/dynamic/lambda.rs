//! `LambdaMetafactory`: a class that implements the interface by calling the lambda's body.

use crate::classfile::{
    Basic, Class, Constant, Dynamic, Field, FieldRef, Flags, Instruction, Invoke, Method, MethodHandle, descriptor,
};
use crate::codegen::assembler::Assembler;
use crate::name::{Name, name};

/// The flags of `altMetafactory`.
const SERIALIZABLE: i32 = 1;
const MARKERS: i32 = 2;
const BRIDGES: i32 = 4;

pub fn link(site: &Dynamic, class: &mut Class, call: &mut Assembler) -> Option<()> {
    let [Constant::MethodType(erased), Constant::MethodHandle(body), Constant::MethodType(instantiated), extras @ ..] =
        &site.arguments[..]
    else {
        return None;
    };
    class.interfaces.push(descriptor::class_of(descriptor::result(&site.descriptor))?);
    let mut descriptors = vec![*erased];
    read_extras(extras, &mut class.interfaces, &mut descriptors)?;

    for (position, captured) in descriptor::parameters(&site.descriptor).enumerate() {
        let name = Name::new(&format!("arg${}", position + 1));
        class.fields.push(Field::new(name, captured.into(), Flags::PRIVATE | Flags::FINAL));
    }
    let captures: Vec<FieldRef> = class.fields.iter().map(|field| field.reference(class.name)).collect();
    for descriptor in descriptors {
        let code = Assembler::new(class.name, site.name, descriptor, Flags::PUBLIC);
        class.methods.push(forward(code, &captures, descriptor, *instantiated, **body)?);
    }
    let constructor = constructor(class.name, &captures)?;
    let constructor_descriptor = constructor.descriptor;
    class.methods.push(constructor);

    let class_name = class.name;
    let create = |code: &mut Assembler| {
        code.allocate(class_name);
        code.load_parameters(0);
        code.construct(class_name, constructor_descriptor);
    };
    if captures.is_empty() {
        let shared = share_instance(class, create)?;
        call.emit(Instruction::GetStatic(shared));
    } else {
        create(call);
    }
    call.return_result();
    Some(())
}

/// Adds the further interfaces and method descriptors that `altMetafactory` takes.
fn read_extras(extras: &[Constant], interfaces: &mut Vec<Name>, descriptors: &mut Vec<Name>) -> Option<()> {
    let [Constant::Int(flags), rest @ ..] = extras else { return extras.is_empty().then_some(()) };
    let mut rest = rest;
    let mut counted = |flag: i32| match rest {
        _ if flags & flag == 0 => Some(&[][..]),
        [Constant::Int(count), tail @ ..] => {
            let (items, after) = tail.split_at_checked(usize::try_from(*count).ok()?)?;
            rest = after;
            Some(items)
        }
        _ => None,
    };
    let serializable = (flags & SERIALIZABLE != 0).then(|| Constant::Class(name!("java/io/Serializable")));
    for extra in counted(MARKERS)?.iter().chain(counted(BRIDGES)?).chain(&serializable) {
        match *extra {
            Constant::Class(marker) if !interfaces.contains(&marker) => interfaces.push(marker),
            Constant::MethodType(bridge) if !descriptors.contains(&bridge) => descriptors.push(bridge),
            _ => {}
        }
    }
    Some(())
}

fn constructor(class: Name, captures: &[FieldRef]) -> Option<Method> {
    let parameters: String = captures.iter().map(|field| field.descriptor.as_str()).collect();
    let mut code = Assembler::new(class, name!("<init>"), Name::new(&format!("({parameters})V")), Flags::PRIVATE);
    code.load_this();
    code.construct(name!("java/lang/Object"), name!("()V"));
    for (position, &field) in captures.iter().enumerate() {
        code.load_this();
        code.load(code.parameters()[position + 1]);
        code.emit(Instruction::PutField(field));
    }
    code.return_result();
    code.finish().ok()
}

/// A lambda that captures nothing is one object, made when the class is initialised.
fn share_instance(class: &mut Class, create: impl Fn(&mut Assembler)) -> Option<FieldRef> {
    let descriptor = Name::new(&descriptor::of_class(&class.name));
    let field = Field::new(name!("INSTANCE"), descriptor, Flags::PRIVATE | Flags::STATIC | Flags::FINAL);
    let shared = field.reference(class.name);
    class.fields.push(field);
    let mut code = Assembler::new(class.name, name!("<clinit>"), name!("()V"), Flags::STATIC);
    create(&mut code);
    code.emit(Instruction::PutStatic(shared));
    code.return_result();
    class.methods.push(code.finish().ok()?);
    Some(shared)
}

/// The interface's method: passes the captured values and its own arguments to `body`.
fn forward(
    mut code: Assembler,
    captures: &[FieldRef],
    erased: Name,
    instantiated: Name,
    body: MethodHandle,
) -> Option<Method> {
    let (invoke, method, interface) = match body {
        MethodHandle::Invoke { invoke, method, interface } => (invoke, method, interface),
        MethodHandle::New(method) => (Invoke::Special, method, false),
        _ => return None,
    };
    let class = descriptor::of_class(&method.class);
    let constructs = matches!(body, MethodHandle::New(_));
    if constructs {
        code.allocate(method.class);
    }
    let receiver = (invoke != Invoke::Static && !constructs).then_some(class.as_str());
    let mut wanted = receiver.into_iter().chain(descriptor::parameters(&method.descriptor));
    for &field in captures {
        code.load_this();
        code.emit(Instruction::GetField(field));
        adapt(&mut code, &field.descriptor, wanted.next()?);
    }
    let mut exact = descriptor::parameters(&instantiated);
    for (position, given) in descriptor::parameters(&erased).enumerate() {
        let exact = exact.next()?;
        code.load(code.parameters()[position + 1]);
        adapt(&mut code, given, exact);
        adapt(&mut code, exact, wanted.next()?);
    }
    if wanted.next().is_some() {
        return None;
    }
    code.emit(Instruction::Invoke { invoke, method, interface });
    match (if constructs { &class } else { descriptor::result(&method.descriptor) }, descriptor::result(&erased)) {
        ("V", "V") => {}
        ("V", _) => return None,
        (_, "V") => code.pop(),
        (result, wanted) => adapt(&mut code, result, wanted),
    }
    code.return_result();
    code.finish().ok()
}

/// Converts the top operand between two descriptors: by widening, boxing, unboxing or a cast.
fn adapt(code: &mut Assembler, from: &str, to: &str) {
    let unboxed = |descriptor: &str| descriptor::class_of(descriptor).and_then(|class| Basic::boxed_by(&class));
    match (Basic::of(from), Basic::of(to)) {
        (Basic::Reference, Basic::Reference) => code.cast(from, to),
        (primitive, Basic::Reference) => {
            let boxed = unboxed(to).unwrap_or(primitive);
            code.convert(primitive, boxed);
            code.box_value(boxed);
        }
        (Basic::Reference, primitive) if let Some(boxed) = unboxed(from) => {
            code.unbox_value(boxed.wrapper(), boxed);
            code.convert(boxed, primitive);
        }
        (Basic::Reference, primitive) => {
            let is_number = !matches!(primitive, Basic::Boolean | Basic::Char);
            let class = if is_number { "java/lang/Number" } else { primitive.wrapper() };
            code.cast(from, &descriptor::of_class(class));
            code.unbox_value(class, primitive);
        }
        (from, to) => code.convert(from, to),
    }
}
