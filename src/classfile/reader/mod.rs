//! Reads a class file. It trusts no byte: whatever is malformed is an error, never a panic.
//!
//! Bytecode is decoded when a method is first asked for, as most of a jar's never are.

mod annotations;
mod bytes;
mod instructions;
mod module;
mod pool;

use std::sync::Arc;

use self::bytes::{Bytes, Result, malformed};
pub use self::module::read_module;
use self::pool::Pool;
use super::*;
use crate::name::Name;

/// From Java 1.0 to Java 25.
const VERSIONS: std::ops::RangeInclusive<u16> = 45..=69;

/// The attributes of JVMS 4.7 that a class, a member or code may have, and those that scalac adds.
const ATTRIBUTES: &str = "ConstantValue Code StackMapTable Exceptions InnerClasses EnclosingMethod Synthetic Signature \
    SourceFile SourceDebugExtension LineNumberTable LocalVariableTable LocalVariableTypeTable Deprecated \
    RuntimeVisibleAnnotations RuntimeInvisibleAnnotations RuntimeVisibleParameterAnnotations \
    RuntimeInvisibleParameterAnnotations RuntimeVisibleTypeAnnotations RuntimeInvisibleTypeAnnotations \
    AnnotationDefault BootstrapMethods MethodParameters NestHost NestMembers Record PermittedSubclasses \
    Scala ScalaSig ScalaInlineInfo TASTY";

/// A class file that is newer than we know is read if it has no constant, attribute or instruction that is new.
pub fn read(bytes: Vec<u8>) -> Result<Class> {
    let (version, pool, start) = open(bytes)?;
    members(version, pool, start).map_err(|cause| dated(version, cause))
}

fn dated(version: u16, cause: ClassError) -> ClassError {
    match version > *VERSIONS.end() {
        true => ClassError(format!("it is for Java {}, and jfence knows up to 25: {cause}", version - 44)),
        false => cause,
    }
}

fn members(version: u16, mut pool: Pool, start: usize) -> Result<Class> {
    pool.index_bootstrap_methods(start)?;
    let pool = Arc::new(pool);
    let mut input = pool.at(start);

    let flags = Flags(input.u16()?);
    let mut class = Class::new(pool.class(input.u16()?)?, flags);
    class.version = version;
    class.superclass = optional(input.u16()?, |index| pool.class(index))?;
    class.interfaces = class_list(&pool, &mut input)?;
    class.fields = input.list(|input| field(&pool, input))?;
    class.methods = input.list(|input| method(&pool, input))?;
    pool.attributes(&mut input, |name, body| class_attribute(&pool, &mut class, name, body))?;
    if !input.is_empty() {
        return malformed("there are bytes after its end");
    }
    if class.superclass.is_none() && class.name != "java/lang/Object" && !flags.has(Flags::MODULE) {
        return malformed("it has no superclass");
    }
    if class.superclass.iter().chain(&class.interfaces).chain([&class.name]).any(|name| name.starts_with('[')) {
        return malformed("it is, or extends, an array");
    }
    Ok(class)
}

/// The name of the class in a class file, without reading its members.
pub fn read_name(bytes: Vec<u8>) -> Result<Name> {
    let (_, pool, start) = open(bytes)?;
    pool.class(pool.at(start + 2).u16()?)
}

/// The version, the constant pool, and the offset of what follows it.
fn open(bytes: Vec<u8>) -> Result<(u16, Pool, usize)> {
    let mut input = Bytes::new(&bytes, 0);
    if input.u32()? != 0xCAFE_BABE {
        return Err(ClassError("this is not a class file: it does not start with 0xCAFEBABE".into()));
    }
    let version = input.u32()? as u16;
    if version < *VERSIONS.start() {
        return Err(ClassError(format!("class file version {version} is older than {} (Java 1.1)", VERSIONS.start())));
    }
    let (mut pool, end) = Pool::scan(bytes, 8).map_err(|cause| dated(version, cause))?;
    pool.only_attributes = (version > *VERSIONS.end()).then_some(ATTRIBUTES);
    Ok((version, pool, end))
}

fn optional<T>(index: u16, read: impl FnOnce(u16) -> Result<T>) -> Result<Option<T>> {
    (index != 0).then(|| read(index)).transpose()
}

fn class_list(pool: &Pool, input: &mut Bytes) -> Result<Vec<Name>> {
    input.list(|input| pool.class(input.u16()?))
}

fn field(pool: &Pool, input: &mut Bytes) -> Result<Field> {
    let flags = Flags(input.u16()?);
    let mut field = Field::new(pool.name(input.u16()?)?, pool.field_descriptor(input.u16()?)?, flags);
    pool.attributes(input, |name, body| {
        match name {
            b"ConstantValue" => field.constant = Some(pool.constant(body.u16()?)?),
            b"Signature" => field.signature = Some(pool.name(body.u16()?)?),
            _ => annotations::attribute(pool, &mut field.annotations, name, body)?,
        }
        Ok(())
    })?;
    let fits = match (&field.constant, Basic::of(&field.descriptor).kind()) {
        (None, _) | (Some(Constant::Int(_)), Kind::Int) | (Some(Constant::Long(_)), Kind::Long) => true,
        (Some(Constant::Float(_)), Kind::Float) | (Some(Constant::Double(_)), Kind::Double) => true,
        (Some(constant), _) => matches!(constant, Constant::String(_)) && field.descriptor == "Ljava/lang/String;",
    };
    if fits { Ok(field) } else { malformed(format!("the constant of field {} has the wrong type", field.name)) }
}

fn method(pool: &Arc<Pool>, input: &mut Bytes) -> Result<Method> {
    let flags = Flags(input.u16()?);
    let mut method = Method::new(pool.name(input.u16()?)?, pool.method_descriptor(input.u16()?)?, flags, Body::None);
    if method.name == "<clinit>" {
        // Before Java 7 its flags were ignored (JVMS 2.9.2).
        method.flags = Flags::STATIC;
    }
    pool.attributes(input, |name, body| {
        match name {
            b"Code" => method.body = Body::Deferred(pool.clone(), body.offset() as u32),
            b"Exceptions" => method.exceptions = class_list(pool, body)?,
            b"Signature" => method.signature = Some(pool.name(body.u16()?)?),
            b"RuntimeVisibleParameterAnnotations" => {
                method.parameter_annotations = annotations::of_parameters(pool, body)?
            }
            b"AnnotationDefault" => method.annotation_default = Some(annotations::default(pool, body)?),
            _ => annotations::attribute(pool, &mut method.annotations, name, body)?,
        }
        Ok(())
    })?;
    if matches!(method.body, Body::None) != method.flags.has(Flags::ABSTRACT | Flags::NATIVE) {
        return malformed(format!(
            "method {} must have code unless it is abstract or native, and only then",
            method.name
        ));
    }
    Ok(method)
}

fn class_attribute(pool: &Pool, class: &mut Class, name: &[u8], body: &mut Bytes) -> Result<()> {
    match name {
        b"SourceFile" => class.source_file = Some(pool.name(body.u16()?)?),
        b"Signature" => class.signature = Some(pool.name(body.u16()?)?),
        b"NestHost" => class.nest_host = Some(pool.class(body.u16()?)?),
        b"NestMembers" => class.nest_members = class_list(pool, body)?,
        b"PermittedSubclasses" => class.permitted_subclasses = class_list(pool, body)?,
        b"InnerClasses" => class.inner_classes = body.list(|body| inner_class(pool, body))?,
        b"Record" => class.record_components = Some(body.list(|body| record_component(pool, body))?),
        b"EnclosingMethod" => {
            let holder = pool.class(body.u16()?)?;
            let method = optional(body.u16()?, |index| pool.name_and_type(index, Pool::method_descriptor))?;
            class.enclosing_method = Some(EnclosingMethod { class: holder, method });
        }
        _ => annotations::attribute(pool, &mut class.annotations, name, body)?,
    }
    Ok(())
}

fn inner_class(pool: &Pool, input: &mut Bytes) -> Result<InnerClass> {
    Ok(InnerClass {
        inner: pool.class(input.u16()?)?,
        outer: optional(input.u16()?, |index| pool.class(index))?,
        simple_name: optional(input.u16()?, |index| pool.name(index))?,
        flags: Flags(input.u16()?),
    })
}

fn record_component(pool: &Pool, input: &mut Bytes) -> Result<RecordComponent> {
    let (name, descriptor) = (pool.name(input.u16()?)?, pool.field_descriptor(input.u16()?)?);
    let mut signature = None;
    pool.attributes(input, |attribute, body| {
        if attribute == b"Signature" {
            signature = Some(pool.name(body.u16()?)?);
        }
        Ok(())
    })?;
    Ok(RecordComponent { name, descriptor, signature })
}

impl CodeSource for Pool {
    fn code(&self, offset: u32) -> Result<Arc<Code>> {
        instructions::code(self, &mut self.at(offset as usize)).map(Arc::new)
    }

    fn variable_name(&self, offset: u32, slot: u16, bci: u32) -> Option<Name> {
        instructions::variable_name(self, &mut self.at(offset as usize), slot, bci).ok()?
    }
}
