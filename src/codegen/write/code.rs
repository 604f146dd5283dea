//! The `Code` attribute (JVMS 4.7.3), with its line numbers and stack map.

use super::pool::Pool;
use super::{Attributes, Bytes, instructions};
use crate::classfile::{Basic, Code, Method, StackMapFrame, VerificationType, descriptor};
use crate::name::{Name, name};

pub fn write(pool: &mut Pool, class: Name, method: &Method, code: &Code) -> Result<Bytes, String> {
    let (bytes, offsets) = instructions::encode(pool, &code.instructions)?;
    if code.handlers.len() > usize::from(u16::MAX) {
        return Err("too many exception handlers: a method may have 65,535".to_owned());
    }
    let mut out = Bytes::default();
    out.u16(code.max_stack);
    out.u16(code.max_locals);
    out.u32(bytes.0.len() as u32);
    out.append(&bytes);
    out.list(&code.handlers, |out, handler| {
        for index in [handler.start, handler.end, handler.target] {
            out.u16(offsets[index as usize] as u16);
        }
        out.u16(handler.class.map_or(0, |class| pool.class(class)));
    });

    let mut attributes = Attributes::default();
    let starts = line_starts(&code.lines, &offsets);
    if !starts.is_empty() {
        attributes.add(pool, name!("LineNumberTable"), |body, _| {
            body.list(&starts, |body, entry| entry.iter().for_each(|&number| body.u16(number)));
        });
    }
    if code.frames.iter().any(|frame| frame.is_needed) {
        let entry = VerificationType::on_entry(class, method.name, method.descriptor, method.flags);
        attributes.add(pool, name!("StackMapTable"), |out, pool| {
            StackMap { out, pool, offsets: &offsets }.write(&entry, &code.frames);
        });
    }
    attributes.finish(&mut out);
    Ok(out)
}

pub fn parameter_slots(descriptor: Name) -> usize {
    descriptor::parameters(&descriptor).map(|parameter| usize::from(Basic::of(parameter).kind().slots())).sum()
}

/// The offset and number of each new line. The format has no room for lines past 65,535.
fn line_starts(lines: &[u32], offsets: &[u32]) -> Vec<[u16; 2]> {
    let mut starts: Vec<[u16; 2]> = Vec::new();
    for (&line, &offset) in lines.iter().zip(offsets) {
        if let Ok(line @ 1..) = u16::try_from(line)
            && starts.last().is_none_or(|last| last[1] != line)
        {
            starts.push([offset as u16, line]);
        }
    }
    starts
}

/// Writes each frame as its difference from the one before (JVMS 4.7.4).
struct StackMap<'a> {
    out: &'a mut Bytes,
    pool: &'a mut Pool,
    offsets: &'a [u32],
}

impl StackMap<'_> {
    fn write(&mut self, entry: &[VerificationType], frames: &[StackMapFrame]) {
        self.out.count(frames.iter().filter(|frame| frame.is_needed).count());
        let (mut previous, mut locals, mut next_offset) = (entry.to_vec(), Vec::new(), 0);
        for frame in frames {
            locals.truncate(frame.kept);
            locals.extend(&frame.added);
            if frame.is_needed {
                let offset = self.offsets[frame.index as usize];
                self.frame((offset - next_offset) as u16, &previous, &locals, &frame.stack);
                previous.clone_from(&locals);
                next_offset = offset + 1;
            }
        }
    }

    fn frame(
        &mut self,
        delta: u16,
        previous: &[VerificationType],
        locals: &[VerificationType],
        stack: &[VerificationType],
    ) {
        const SAME_EXTENDED: isize = 251;
        let growth = locals.len() as isize - previous.len() as isize;
        let shares_start = locals.iter().zip(previous).all(|(new, old)| new == old);
        match (shares_start, growth, stack.len()) {
            (true, 0, 0 | 1) if delta < 64 => {
                self.out.u8(stack.len() as u8 * 64 + delta as u8);
                self.types(stack);
            }
            (true, 0, 1) => {
                self.header(247, delta);
                self.types(stack);
            }
            (true, -3..=3, 0) => {
                self.header((SAME_EXTENDED + growth) as u8, delta);
                self.types(locals.get(previous.len()..).unwrap_or_default());
            }
            _ => {
                self.header(255, delta);
                for types in [locals, stack] {
                    self.out.count(types.len());
                    self.types(types);
                }
            }
        }
    }

    fn header(&mut self, frame_type: u8, delta: u16) {
        self.out.u8(frame_type);
        self.out.u16(delta);
    }

    fn types(&mut self, types: &[VerificationType]) {
        for &item in types {
            let (tag, operand) = match item {
                VerificationType::Top | VerificationType::ReturnAddress(_) => (0, None),
                VerificationType::Int => (1, None),
                VerificationType::Float => (2, None),
                VerificationType::Double => (3, None),
                VerificationType::Long => (4, None),
                VerificationType::Null => (5, None),
                VerificationType::UninitialisedThis => (6, None),
                VerificationType::Object(class) => (7, Some(self.pool.class(class))),
                VerificationType::Uninitialised(index) => (8, Some(self.offsets[index as usize] as u16)),
            };
            self.out.u8(tag);
            if let Some(operand) = operand {
                self.out.u16(operand);
            }
        }
    }
}
