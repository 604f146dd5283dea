//! Writes a [`Class`] as a class file (JVMS 4.1).

mod code;
mod instructions;
mod pool;

use self::pool::Pool;
use crate::classfile::{Annotation, Basic, Class, Constant, ElementValue, Field, Flags, Method, descriptor};
use crate::name::{Name, name};

/// The class passes a limit of the class-file format (JVMS 4.11).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WriteError {
    /// The position in [`Class::methods`] of the method at fault, if it is one method.
    pub method: Option<usize>,
    pub message: String,
}

pub fn write(class: &Class) -> Result<Vec<u8>, WriteError> {
    let refuse = |method: Option<usize>, message: &str| WriteError { method, message: message.to_owned() };
    if class.fields.len().max(class.methods.len()) > usize::from(u16::MAX) {
        return Err(refuse(None, "too many members: a class file allows 65,535 fields and as many methods"));
    }
    let pool = &mut Pool::default();
    let mut body = Bytes::default();
    body.u16(class.flags.0);
    body.u16(pool.class(class.name));
    body.u16(class.superclass.map_or(0, |superclass| pool.class(superclass)));
    body.classes(pool, &class.interfaces);
    body.list(&class.fields, |body, field| write_field(body, pool, field));
    body.count(class.methods.len());
    for (position, method) in class.methods.iter().enumerate() {
        write_method(&mut body, pool, class.name, method).map_err(|message| refuse(Some(position), &message))?;
    }
    class_attributes(pool, class).finish(&mut body);
    if let Some(fault) = pool.fault() {
        return Err(refuse(None, fault));
    }

    let mut file = Bytes::default();
    file.u32(0xcafe_babe);
    file.u16(0);
    file.u16(class.version);
    pool.write(&mut file);
    file.append(&body);
    Ok(file.0)
}

fn write_field(out: &mut Bytes, pool: &mut Pool, field: &Field) {
    out.u16(field.flags.0);
    out.u16(pool.utf8(field.name));
    out.u16(pool.utf8(field.descriptor));
    let mut attributes = Attributes::default();
    if let Some(constant) = &field.constant {
        attributes.add(pool, name!("ConstantValue"), |body, pool| body.u16(pool.constant(constant)));
    }
    attributes.signature(pool, field.signature);
    attributes.annotations(pool, &field.annotations);
    attributes.finish(out);
}

fn write_method(out: &mut Bytes, pool: &mut Pool, class: Name, method: &Method) -> Result<(), String> {
    if code::parameter_slots(method.descriptor) + usize::from(!method.flags.has(Flags::STATIC)) > 255 {
        return Err("too many parameters: a class file allows 255, and a long or double counts as two".to_owned());
    }
    out.u16(method.flags.0);
    out.u16(pool.utf8(method.name));
    out.u16(pool.utf8(method.descriptor));
    let mut attributes = Attributes::default();
    if let Some(code) = method.code().map_err(|error| error.0)? {
        let bytes = code::write(pool, class, method, &code)?;
        attributes.add(pool, name!("Code"), |body, _| body.append(&bytes));
    }
    attributes.classes(pool, name!("Exceptions"), &method.exceptions);
    if let Some(value) = &method.annotation_default {
        attributes.add(pool, name!("AnnotationDefault"), |body, pool| write_element(body, pool, value));
    }
    attributes.signature(pool, method.signature);
    attributes.annotations(pool, &method.annotations);
    if !method.parameter_annotations.is_empty() {
        attributes.add(pool, name!("RuntimeVisibleParameterAnnotations"), |body, pool| {
            body.u8(method.parameter_annotations.len() as u8);
            for own in &method.parameter_annotations {
                body.list(own, |body, one| write_annotation(body, pool, one));
            }
        });
    }
    attributes.finish(out);
    Ok(())
}

fn class_attributes(pool: &mut Pool, class: &Class) -> Attributes {
    let mut attributes = Attributes::default();
    attributes.signature(pool, class.signature);
    if let Some(file) = class.source_file {
        attributes.add(pool, name!("SourceFile"), |body, pool| body.u16(pool.utf8(file)));
    }
    attributes.annotations(pool, &class.annotations);
    if let Some(enclosing) = &class.enclosing_method {
        attributes.add(pool, name!("EnclosingMethod"), |body, pool| {
            body.u16(pool.class(enclosing.class));
            body.u16(enclosing.method.map_or(0, |(name, descriptor)| pool.name_and_type(name, descriptor)));
        });
    }
    if let Some(host) = class.nest_host {
        attributes.add(pool, name!("NestHost"), |body, pool| body.u16(pool.class(host)));
    }
    attributes.classes(pool, name!("NestMembers"), &class.nest_members);
    attributes.classes(pool, name!("PermittedSubclasses"), &class.permitted_subclasses);
    if let Some(components) = &class.record_components {
        attributes.add(pool, name!("Record"), |body, pool| {
            body.list(components, |body, component| {
                body.u16(pool.utf8(component.name));
                body.u16(pool.utf8(component.descriptor));
                let mut attributes = Attributes::default();
                attributes.signature(pool, component.signature);
                attributes.finish(body);
            });
        });
    }
    if let Some(methods) = pool.bootstrap_methods() {
        attributes.add(pool, name!("BootstrapMethods"), |body, _| body.append(&methods));
    }
    if !class.inner_classes.is_empty() {
        attributes.add(pool, name!("InnerClasses"), |body, pool| {
            body.list(&class.inner_classes, |body, entry| {
                body.u16(pool.class(entry.inner));
                body.u16(entry.outer.map_or(0, |outer| pool.class(outer)));
                body.u16(entry.simple_name.map_or(0, |name| pool.utf8(name)));
                body.u16(entry.flags.0);
            });
        });
    }
    attributes
}

fn write_annotation(out: &mut Bytes, pool: &mut Pool, annotation: &Annotation) {
    out.u16(pool.utf8(Name::new(&descriptor::of_class(&annotation.class))));
    out.list(&annotation.elements, |out, (name, value)| {
        out.u16(pool.utf8(*name));
        write_element(out, pool, value);
    });
}

fn write_element(out: &mut Bytes, pool: &mut Pool, value: &ElementValue) {
    match value {
        ElementValue::Constant(_, Constant::String(text)) => {
            out.u8(b's');
            out.u16(pool.text(text));
        }
        ElementValue::Constant(basic, constant) => {
            out.u8(Basic::descriptor(*basic).as_bytes()[0]);
            out.u16(pool.constant(constant));
        }
        ElementValue::Enum { class, constant } => {
            out.u8(b'e');
            out.u16(pool.utf8(Name::new(&descriptor::of_class(class))));
            out.u16(pool.utf8(*constant));
        }
        ElementValue::Class(descriptor) => {
            out.u8(b'c');
            out.u16(pool.utf8(*descriptor));
        }
        ElementValue::Annotation(annotation) => {
            out.u8(b'@');
            write_annotation(out, pool, annotation);
        }
        ElementValue::Array(values) => {
            out.u8(b'[');
            out.list(values, |out, value| write_element(out, pool, value));
        }
    }
}

/// A table of attributes, whose count is known only at the end.
#[derive(Default)]
struct Attributes {
    count: usize,
    bytes: Bytes,
}

impl Attributes {
    fn add(&mut self, pool: &mut Pool, name: Name, write_body: impl FnOnce(&mut Bytes, &mut Pool)) {
        self.count += 1;
        self.bytes.u16(pool.utf8(name));
        self.bytes.u32(0);
        let start = self.bytes.0.len();
        write_body(&mut self.bytes, pool);
        let length = (self.bytes.0.len() - start) as u32;
        self.bytes.0[start - 4..start].copy_from_slice(&length.to_be_bytes());
    }

    fn classes(&mut self, pool: &mut Pool, name: Name, classes: &[Name]) {
        if !classes.is_empty() {
            self.add(pool, name, |body, pool| body.classes(pool, classes));
        }
    }

    fn signature(&mut self, pool: &mut Pool, signature: Option<Name>) {
        if let Some(signature) = signature {
            self.add(pool, name!("Signature"), |body, pool| body.u16(pool.utf8(signature)));
        }
    }

    fn annotations(&mut self, pool: &mut Pool, annotations: &[Annotation]) {
        let names = [(true, name!("RuntimeVisibleAnnotations")), (false, name!("RuntimeInvisibleAnnotations"))];
        for (visible, name) in names {
            let chosen: Vec<_> = annotations.iter().filter(|annotation| annotation.visible == visible).collect();
            if !chosen.is_empty() {
                self.add(pool, name, |body, pool| body.list(&chosen, |body, one| write_annotation(body, pool, one)));
            }
        }
    }

    fn finish(self, out: &mut Bytes) {
        out.count(self.count);
        out.append(&self.bytes);
    }
}

/// Big-endian output.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn u8(&mut self, value: u8) {
        self.0.push(value);
    }

    fn u16(&mut self, value: u16) {
        self.0.extend(value.to_be_bytes());
    }

    fn u32(&mut self, value: u32) {
        self.0.extend(value.to_be_bytes());
    }

    fn count(&mut self, count: usize) {
        self.u16(count as u16);
    }

    fn append(&mut self, other: &Bytes) {
        self.0.extend_from_slice(&other.0);
    }

    fn list<T>(&mut self, items: &[T], mut write_item: impl FnMut(&mut Bytes, &T)) {
        self.count(items.len());
        items.iter().for_each(|item| write_item(self, item));
    }

    fn classes(&mut self, pool: &mut Pool, classes: &[Name]) {
        self.list(classes, |out, &class| out.u16(pool.class(class)));
    }
}
