//! Constants and call sites that only their bootstrap methods can resolve.
//!
//! Each is the static field `VALUE` of a class of its own, so it is resolved once, when first used.

use super::reflective::{boxed, fill, unbox};
use crate::classfile::{
    Class, ClassError, Constant, Dynamic, Field, FieldRef, Flags, Instruction, Invoke, MethodHandle, descriptor,
};
use crate::codegen::assembler::Assembler;
use crate::name::{Name, name};

const LINKER: &str = "jfence/internal/Linker";
const HANDLE: &str = "Ljava/lang/invoke/MethodHandle;";

/// Gives the field that holds one of the same caller's other constants.
pub type Nested<'a> = &'a dyn Fn(&Constant) -> Result<FieldRef, ClassError>;

pub fn field_of(class: Name, constant: &Constant) -> FieldRef {
    FieldRef { class, name: name!("VALUE"), descriptor: type_of(constant).into() }
}

fn type_of(constant: &Constant) -> &'static str {
    match constant {
        Constant::Int(_) => "I",
        Constant::Long(_) => "J",
        Constant::Float(_) => "F",
        Constant::Double(_) => "D",
        Constant::MethodType(_) => "Ljava/lang/invoke/MethodType;",
        Constant::MethodHandle(_) => HANDLE,
        Constant::Dynamic(dynamic) => dynamic.descriptor.as_str(),
        Constant::Null | Constant::String(_) | Constant::Class(_) => "Ljava/lang/Object;",
    }
}

pub fn constant(name: Name, caller: Name, constant: &Constant, nested: Nested) -> Result<Class, ClassError> {
    holding(field_of(name, constant), |code| {
        match constant {
            Constant::MethodType(signature) => {
                code.string(signature);
                code.call(Invoke::Static, LINKER, "type", "(Ljava/lang/String;)Ljava/lang/invoke/MethodType;");
            }
            Constant::MethodHandle(handle) => push_handle(code, handle),
            Constant::Dynamic(dynamic) => run_bootstrap(code, caller, dynamic, &dynamic.descriptor, nested)?,
            plain => code.emit(Instruction::Const(plain.clone())),
        }
        Ok(())
    })
}

/// As [`super::link`].
pub fn call_site(name: Name, caller: Name, site: &Dynamic, nested: Nested) -> Result<Class, ClassError> {
    let field = FieldRef { class: name, name: name!("VALUE"), descriptor: name!("Ljava/lang/invoke/CallSite;") };
    let mut class = holding(field, |code| run_bootstrap(code, caller, site, &field.descriptor, nested))?;
    let mut call = Assembler::new(name, name!("call"), site.descriptor, Flags::PUBLIC | Flags::STATIC);
    call.emit(Instruction::GetStatic(field));
    call.call(Invoke::Virtual, "java/lang/invoke/CallSite", "getTarget", &format!("(){HANDLE}"));
    call.load_parameters(0);
    call.call(Invoke::Virtual, "java/lang/invoke/MethodHandle", "invokeExact", &site.descriptor);
    call.return_result();
    class.methods.push(call.finish()?);
    Ok(class)
}

fn holding(field: FieldRef, push: impl FnOnce(&mut Assembler) -> Result<(), ClassError>) -> Result<Class, ClassError> {
    let mut class = Class::new(field.class, Flags::FINAL | Flags::SUPER | Flags::SYNTHETIC);
    class.fields.push(Field::new(field.name, field.descriptor, Flags::STATIC | Flags::FINAL));
    let mut code = Assembler::new(class.name, name!("<clinit>"), name!("()V"), Flags::STATIC);
    push(&mut code)?;
    code.emit(Instruction::PutStatic(field));
    code.return_result();
    class.methods.push(code.finish()?);
    Ok(class)
}

fn run_bootstrap(
    code: &mut Assembler,
    caller: Name,
    site: &Dynamic,
    result: &str,
    nested: Nested,
) -> Result<(), ClassError> {
    let load = |argument: &Constant| match argument {
        Constant::MethodType(_) | Constant::MethodHandle(_) | Constant::Dynamic(_) => {
            nested(argument).map(Instruction::GetStatic)
        }
        plain => Ok(Instruction::Const(plain.clone())),
    };
    let loads: Vec<Instruction> = site.arguments.iter().map(load).collect::<Result<_, _>>()?;
    push_handle(code, &site.bootstrap);
    code.emit(Instruction::Const(Constant::Class(caller)));
    code.string(&site.name);
    code.string(&site.descriptor);
    fill(code, loads.len(), |code, position| {
        code.emit(loads[position].clone());
        boxed(code, type_of(&site.arguments[position]));
    });
    let rest = "Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/Object;";
    code.call(Invoke::Static, LINKER, "bootstrap", &format!("({HANDLE}{rest}"));
    unbox(code, result);
    Ok(())
}

fn push_handle(code: &mut Assembler, handle: &MethodHandle) {
    let of_field = |kind, field: &FieldRef| (kind, field.class, field.name, field.descriptor);
    // The kinds of JVMS 5.4.3.5.
    let (kind, class, name, signature) = match handle {
        MethodHandle::GetField(field) => of_field(1, field),
        MethodHandle::GetStatic(field) => of_field(2, field),
        MethodHandle::PutField(field) => of_field(3, field),
        MethodHandle::PutStatic(field) => of_field(4, field),
        MethodHandle::New(method) => (8, method.class, method.name, method.descriptor),
        MethodHandle::Invoke { invoke, method, .. } => {
            let kind = match invoke {
                Invoke::Virtual => 5,
                Invoke::Static => 6,
                Invoke::Special => 7,
                Invoke::Interface => 9,
            };
            (kind, method.class, method.name, method.descriptor)
        }
    };
    code.int(kind);
    code.string(&descriptor::of_class(&class));
    code.string(&name);
    code.string(&signature);
    code.call(
        Invoke::Static,
        LINKER,
        "handle",
        &format!("(ILjava/lang/String;Ljava/lang/String;Ljava/lang/String;){HANDLE}"),
    );
}
