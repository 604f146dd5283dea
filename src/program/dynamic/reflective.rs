//! The classes behind reflective calls, proxies and the calls of method handles. Each passes between
//! typed arguments and an array of boxed ones. The library has checked the types.

use crate::classfile::{Basic, Class, ClassError, Constant, Flags, Instruction, Invoke, Method, MethodRef, descriptor};
use crate::codegen::assembler::Assembler;
use crate::name::{Name, name};

const OBJECT: &str = "Ljava/lang/Object;";
const LINKER: &str = "jfence/internal/Linker";

fn synthetic(name: Name) -> Class {
    Class::new(name, Flags::PUBLIC | Flags::FINAL | Flags::SUPER | Flags::SYNTHETIC)
}

/// A `jfence.internal.Invoker` for the method. With `is_exact`, no override is selected.
pub fn invoker(name: Name, holder: &Class, method: &Method, is_exact: bool) -> Result<Class, ClassError> {
    let signature = name!("(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;");
    let mut code = Assembler::new(name, name!("invoke"), signature, Flags::PUBLIC);
    let (receiver, arguments) = (code.parameters()[1], code.parameters()[2]);
    let (constructs, own) = (method.name == name!("<init>"), descriptor::of_class(&holder.name));
    let invoke = match () {
        _ if method.flags.has(Flags::STATIC) => Invoke::Static,
        _ if constructs || is_exact => Invoke::Special,
        _ if holder.is_interface() => Invoke::Interface,
        _ => Invoke::Virtual,
    };
    if constructs {
        code.allocate(holder.name);
    } else if invoke != Invoke::Static {
        code.load(receiver);
        code.cast(OBJECT, &own);
    }
    for (position, parameter) in (0..).zip(descriptor::parameters(&method.descriptor)) {
        code.load(arguments);
        code.int(position);
        code.emit(Instruction::ArrayLoad(Basic::Reference));
        unbox(&mut code, parameter);
    }
    code.emit(Instruction::Invoke { invoke, method: method.reference(holder.name), interface: holder.is_interface() });
    match descriptor::result(&method.descriptor) {
        _ if constructs => {}
        "V" => code.emit(Instruction::Const(Constant::Null)),
        result => boxed(&mut code, result),
    }
    code.return_result();
    let interfaces = vec![name!("jfence/internal/Invoker")];
    Ok(Class { interfaces, methods: vec![code.finish()?], ..synthetic(name) })
}

/// A subclass of `java.lang.reflect.Proxy`. Each method is given with its place among its class's members.
pub fn proxy(name: Name, interfaces: Vec<Name>, methods: &[(MethodRef, usize)]) -> Result<Class, ClassError> {
    let (superclass, takes_handler) =
        (name!("java/lang/reflect/Proxy"), name!("(Ljava/lang/reflect/InvocationHandler;)V"));
    let mut constructor = Assembler::new(name, name!("<init>"), takes_handler, Flags::PUBLIC);
    constructor.load_parameters(0);
    constructor.construct(superclass, takes_handler);
    constructor.return_result();
    let mut class =
        Class { superclass: Some(superclass), interfaces, methods: vec![constructor.finish()?], ..synthetic(name) };
    for &(method, member) in methods {
        let mut code = Assembler::new(name, method.name, method.descriptor, Flags::PUBLIC | Flags::FINAL);
        code.load_this();
        code.emit(Instruction::Const(Constant::Class(method.class)));
        code.int(member as i32);
        gather(&mut code, &method.descriptor);
        let dispatch = "(Ljava/lang/reflect/Proxy;Ljava/lang/Class;I[Ljava/lang/Object;)Ljava/lang/Object;";
        code.call(Invoke::Static, "java/lang/reflect/ProxyPatch", "dispatch", dispatch);
        class.methods.push(give(code, &method.descriptor)?);
    }
    Ok(class)
}

/// Its static `call` takes a method handle and then the arguments of `signature`.
pub fn handle_call(name: Name, signature: Name, is_exact: bool) -> Result<Class, ClassError> {
    let mut code = Assembler::new(name, name!("call"), with_handle(signature), Flags::PUBLIC | Flags::STATIC);
    code.load(code.parameters()[0]);
    code.string(&signature);
    code.int(is_exact.into());
    gather(&mut code, &signature);
    let call = "(Ljava/lang/invoke/MethodHandle;Ljava/lang/String;Z[Ljava/lang/Object;)Ljava/lang/Object;";
    code.call(Invoke::Static, LINKER, "call", call);
    Ok(Class { methods: vec![give(code, &signature)?], ..synthetic(name) })
}

pub fn with_handle(signature: Name) -> Name {
    Name::new(&format!("(Ljava/lang/invoke/MethodHandle;{}", &signature[1..]))
}

/// Pushes an array of the parameters after the first.
fn gather(code: &mut Assembler, signature: &str) {
    let parameters: Vec<&str> = descriptor::parameters(signature).collect();
    fill(code, parameters.len(), |code, position| {
        code.load(code.parameters()[position + 1]);
        boxed(code, parameters[position]);
    });
}

/// Pushes an array of the objects that `push` pushes.
pub(super) fn fill(code: &mut Assembler, count: usize, mut push: impl FnMut(&mut Assembler, usize)) {
    code.int(count as i32);
    code.emit(Instruction::NewArray(name!("[Ljava/lang/Object;")));
    for position in 0..count {
        code.emit(Instruction::Dup);
        code.int(position as i32);
        push(code, position);
        code.emit(Instruction::ArrayStore(Basic::Reference));
    }
}

/// Returns the top operand, which is boxed.
fn give(mut code: Assembler, signature: &str) -> Result<Method, ClassError> {
    match descriptor::result(signature) {
        "V" => code.pop(),
        result => unbox(&mut code, result),
    }
    code.return_result();
    code.finish()
}

pub(super) fn boxed(code: &mut Assembler, held: &str) {
    if Basic::of(held) != Basic::Reference {
        code.box_value(Basic::of(held));
    }
}

pub(super) fn unbox(code: &mut Assembler, wanted: &str) {
    match Basic::of(wanted) {
        Basic::Reference => code.cast(OBJECT, wanted),
        primitive => {
            code.cast(OBJECT, &descriptor::of_class(primitive.wrapper()));
            code.unbox_value(primitive.wrapper(), primitive);
        }
    }
}
