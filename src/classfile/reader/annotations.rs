//! The annotation attributes (JVMS 4.7.16).

use super::bytes::{Bytes, Result, malformed};
use super::pool::Pool;
use crate::classfile::{Annotation, Basic, Constant, ElementValue, descriptor};
use crate::name::Name;

const MAX_DEPTH: u32 = 64;

/// Adds the attribute's annotations, if it is one that holds any.
pub fn attribute(pool: &Pool, annotations: &mut Vec<Annotation>, name: &[u8], body: &mut Bytes) -> Result<()> {
    let visible = match name {
        b"RuntimeVisibleAnnotations" => true,
        b"RuntimeInvisibleAnnotations" => false,
        _ => return Ok(()),
    };
    annotations.extend(body.list(|body| annotation(pool, body, visible, 0))?);
    Ok(())
}

pub fn of_parameters(pool: &Pool, body: &mut Bytes) -> Result<Vec<Vec<Annotation>>> {
    (0..body.u8()?).map(|_| body.list(|body| annotation(pool, body, true, 0))).collect()
}

pub fn default(pool: &Pool, body: &mut Bytes) -> Result<ElementValue> {
    element(pool, body, true, 0)
}

fn annotation(pool: &Pool, input: &mut Bytes, visible: bool, depth: u32) -> Result<Annotation> {
    let class = class(pool, input)?;
    let elements = input.list(|input| Ok((pool.name(input.u16()?)?, element(pool, input, visible, depth + 1)?)))?;
    Ok(Annotation { class, visible, elements })
}

fn class(pool: &Pool, input: &mut Bytes) -> Result<Name> {
    // The JVM does not check this descriptor, and some compilers write a bare name.
    let text = pool.name(input.u16()?)?;
    Ok(descriptor::class_of(&text).unwrap_or(text))
}

fn element(pool: &Pool, input: &mut Bytes, visible: bool, depth: u32) -> Result<ElementValue> {
    if depth > MAX_DEPTH {
        return malformed(format!("annotations nest more than {MAX_DEPTH} deep"));
    }
    let tag = input.u8()?;
    Ok(match tag {
        b's' => ElementValue::Constant(Basic::Reference, Constant::String(pool.string(input.u16()?)?)),
        b'e' => ElementValue::Enum { class: class(pool, input)?, constant: pool.name(input.u16()?)? },
        b'c' => ElementValue::Class(pool.name(input.u16()?)?),
        b'@' => ElementValue::Annotation(annotation(pool, input, visible, depth)?),
        b'[' => ElementValue::Array(input.list(|input| element(pool, input, visible, depth + 1))?),
        _ => match Basic::PRIMITIVES.into_iter().find(|basic| basic.descriptor().as_bytes() == [tag]) {
            Some(basic) => ElementValue::Constant(basic, pool.constant(input.u16()?)?),
            None => return malformed(format!("an annotation has the unknown tag {tag}")),
        },
    })
}
