//! The constant pool (JVMS 4.4), decoded an entry at a time.

use std::sync::{Arc, OnceLock};

use super::bytes::{Bytes, Result, malformed};
use crate::classfile::{
    ClassError, Constant, Dynamic, FieldRef, Invoke, JavaString, MethodHandle, MethodRef, descriptor,
};
use crate::name::Name;

mod tag {
    pub const UTF8: u8 = 1;
    pub const INTEGER: u8 = 3;
    pub const FLOAT: u8 = 4;
    pub const LONG: u8 = 5;
    pub const DOUBLE: u8 = 6;
    pub const CLASS: u8 = 7;
    pub const STRING: u8 = 8;
    pub const FIELD: u8 = 9;
    pub const METHOD: u8 = 10;
    pub const INTERFACE_METHOD: u8 = 11;
    pub const NAME_AND_TYPE: u8 = 12;
    pub const METHOD_HANDLE: u8 = 15;
    pub const METHOD_TYPE: u8 = 16;
    pub const DYNAMIC: u8 = 17;
    pub const INVOKE_DYNAMIC: u8 = 18;
    pub const MODULE: u8 = 19;
    pub const PACKAGE: u8 = 20;
}

/// How many constants one dynamic constant may be made of. It also stops one that contains itself.
const DYNAMIC_PARTS: u32 = 1024;

pub struct Pool {
    file: Vec<u8>,
    entries: Vec<Entry>,
    /// The offset of each entry of the `BootstrapMethods` attribute.
    bootstrap_methods: Vec<usize>,
    /// Names with spaces between. In a newer class file, another attribute might change what the class means.
    pub only_attributes: Option<&'static str>,
}

#[derive(Default)]
struct Entry {
    /// 0 for the slots that hold nothing.
    tag: u8,
    offset: u32,
    name: OnceLock<Name>,
}

impl Pool {
    /// Also gives the offset of the pool's end.
    pub fn scan(file: Vec<u8>, start: usize) -> Result<(Pool, usize)> {
        use tag::*;
        let mut input = Bytes::new(&file, start);
        let count = usize::from(input.u16()?);
        let mut entries = Vec::with_capacity(count);
        entries.push(Entry::default());
        while entries.len() < count {
            let tag = input.u8()?;
            entries.push(Entry { tag, offset: input.offset() as u32, name: OnceLock::new() });
            let size = match tag {
                UTF8 => input.u16()?.into(),
                CLASS | STRING | METHOD_TYPE | MODULE | PACKAGE => 2,
                METHOD_HANDLE => 3,
                INTEGER | FLOAT | FIELD | METHOD | INTERFACE_METHOD | NAME_AND_TYPE | DYNAMIC | INVOKE_DYNAMIC => 4,
                LONG | DOUBLE => {
                    entries.push(Entry::default());
                    8
                }
                _ => return malformed(format!("constant {} has the unknown tag {tag}", entries.len() - 1)),
            };
            input.take(size)?;
        }
        let end = input.offset();
        Ok((Pool { file, entries, bootstrap_methods: Vec::new(), only_attributes: None }, end))
    }

    /// Skips from the class's flags to its own attributes, where the bootstrap methods are.
    pub fn index_bootstrap_methods(&mut self, start: usize) -> Result<()> {
        if !self.entries.iter().any(|entry| matches!(entry.tag, tag::DYNAMIC | tag::INVOKE_DYNAMIC)) {
            return Ok(());
        }
        let mut input = self.at(start + 6);
        input.list(Bytes::u16)?;
        for _fields_then_methods in 0..2 {
            input.list(|input| input.take(6).and_then(|_| self.attributes(input, |_, _| Ok(()))))?;
        }
        let mut offsets = Vec::new();
        self.attributes(&mut input, |name, body| {
            if name == b"BootstrapMethods" {
                offsets = body.list(|body| {
                    let offset = body.offset();
                    body.u16().and_then(|_| body.list(Bytes::u16)).map(|_| offset)
                })?;
            }
            Ok(())
        })?;
        self.bootstrap_methods = offsets;
        Ok(())
    }

    pub fn at(&self, offset: usize) -> Bytes<'_> {
        Bytes::new(&self.file, offset)
    }

    /// Hands each attribute's name and body to `read`.
    pub fn attributes<'a>(
        &self,
        input: &mut Bytes<'a>,
        mut read: impl FnMut(&[u8], &mut Bytes<'a>) -> Result<()>,
    ) -> Result<()> {
        (0..input.u16()?).try_for_each(|_| {
            let (name, length) = (self.utf8(input.u16()?)?, input.u32()?);
            if self.only_attributes.is_some_and(|known| known.split(' ').all(|known| known.as_bytes() != name)) {
                return Err(ClassError(format!("the attribute {} is new", String::from_utf8_lossy(name))));
            }
            read(name, &mut input.part(length as usize)?)
        })
    }

    fn tag(&self, index: u16) -> u8 {
        self.entries.get(usize::from(index)).map_or(0, |entry| entry.tag)
    }

    fn entry(&self, index: u16, tag: u8) -> Result<Bytes<'_>> {
        if self.tag(index) != tag {
            return malformed(format!("constant {index} is missing or of the wrong kind"));
        }
        Ok(self.at(self.entries[usize::from(index)].offset as usize))
    }

    fn utf8(&self, index: u16) -> Result<&[u8]> {
        let mut entry = self.entry(index, tag::UTF8)?;
        let length = entry.u16()?;
        entry.take(length.into())
    }

    /// Decodes modified UTF-8 (JVMS 4.4.7).
    pub fn string(&self, index: u16) -> Result<JavaString> {
        let mut bytes = self.utf8(index)?.iter();
        let mut units = Vec::with_capacity(bytes.len());
        while let Some(&first) = bytes.next() {
            let more = match first.leading_ones() {
                0 => 0,
                ones @ (2 | 3) => ones - 1,
                _ => return malformed(format!("constant {index} is not text")),
            };
            let mut unit = u16::from(first & (0xFF >> first.leading_ones()));
            for _ in 0..more {
                match bytes.next() {
                    Some(byte @ 0x80..0xC0) => unit = unit << 6 | u16::from(byte & 0x3F),
                    _ => return malformed(format!("constant {index} is not text")),
                }
            }
            units.push(unit);
        }
        Ok(JavaString(units.into()))
    }

    pub fn name(&self, index: u16) -> Result<Name> {
        let bytes = self.utf8(index)?;
        let cache = &self.entries[usize::from(index)].name;
        if let Some(&name) = cache.get() {
            return Ok(name);
        }
        let name = match std::str::from_utf8(bytes) {
            Ok(text) => Name::new(text),
            Err(_) => Name::new(&self.string(index)?.to_string()),
        };
        Ok(*cache.get_or_init(|| name))
    }

    fn checked_name(&self, index: u16, what: &str, is_valid: fn(&str) -> bool) -> Result<Name> {
        let name = self.name(index)?;
        if is_valid(&name) { Ok(name) } else { malformed(format!("{name:?} is not {what}")) }
    }

    pub fn field_descriptor(&self, index: u16) -> Result<Name> {
        self.checked_name(index, "a field descriptor", descriptor::is_field_descriptor)
    }

    pub fn method_descriptor(&self, index: u16) -> Result<Name> {
        self.checked_name(index, "a method descriptor", descriptor::is_method_descriptor)
    }

    pub fn class(&self, index: u16) -> Result<Name> {
        self.checked_name(self.entry(index, tag::CLASS)?.u16()?, "a class name", descriptor::is_class_name)
    }

    pub fn module(&self, index: u16) -> Result<Name> {
        self.name(self.entry(index, tag::MODULE)?.u16()?)
    }

    pub fn package(&self, index: u16) -> Result<Name> {
        self.name(self.entry(index, tag::PACKAGE)?.u16()?)
    }

    pub fn name_and_type(&self, index: u16, descriptor: fn(&Pool, u16) -> Result<Name>) -> Result<(Name, Name)> {
        let mut entry = self.entry(index, tag::NAME_AND_TYPE)?;
        Ok((self.name(entry.u16()?)?, descriptor(self, entry.u16()?)?))
    }

    pub fn field(&self, index: u16) -> Result<FieldRef> {
        let mut entry = self.entry(index, tag::FIELD)?;
        let class = self.class(entry.u16()?)?;
        let (name, descriptor) = self.name_and_type(entry.u16()?, Pool::field_descriptor)?;
        Ok(FieldRef { class, name, descriptor })
    }

    /// Also says whether it is an `InterfaceMethodref`.
    pub fn method(&self, index: u16) -> Result<(MethodRef, bool)> {
        let interface = self.tag(index) == tag::INTERFACE_METHOD;
        let mut entry = self.entry(index, if interface { tag::INTERFACE_METHOD } else { tag::METHOD })?;
        let class = self.class(entry.u16()?)?;
        let (name, descriptor) = self.name_and_type(entry.u16()?, Pool::method_descriptor)?;
        Ok((MethodRef { class, name, descriptor }, interface))
    }

    pub fn constant(&self, index: u16) -> Result<Constant> {
        self.constant_within(index, &mut { DYNAMIC_PARTS })
    }

    pub fn call_site(&self, index: u16) -> Result<Arc<Dynamic>> {
        self.dynamic(self.entry(index, tag::INVOKE_DYNAMIC)?, Pool::method_descriptor, &mut { u32::from(u16::MAX) })
    }

    fn constant_within(&self, index: u16, parts: &mut u32) -> Result<Constant> {
        let tag = self.tag(index);
        let mut entry = self.entry(index, tag.max(tag::UTF8))?;
        Ok(match tag {
            tag::INTEGER => Constant::Int(entry.u32()? as i32),
            tag::FLOAT => Constant::Float(entry.u32()?),
            tag::LONG => Constant::Long(entry.u64()? as i64),
            tag::DOUBLE => Constant::Double(entry.u64()?),
            tag::CLASS => Constant::Class(self.class(index)?),
            tag::STRING => Constant::String(self.string(entry.u16()?)?),
            tag::METHOD_TYPE => Constant::MethodType(self.method_descriptor(entry.u16()?)?),
            tag::METHOD_HANDLE => Constant::MethodHandle(Box::new(self.method_handle(index)?)),
            tag::DYNAMIC => {
                *parts = (*parts).min(DYNAMIC_PARTS);
                Constant::Dynamic(self.dynamic(entry, Pool::field_descriptor, parts)?)
            }
            _ => return malformed(format!("constant {index} cannot be loaded")),
        })
    }

    fn dynamic(
        &self,
        mut entry: Bytes,
        descriptor: fn(&Pool, u16) -> Result<Name>,
        parts: &mut u32,
    ) -> Result<Arc<Dynamic>> {
        let Some(&offset) = self.bootstrap_methods.get(usize::from(entry.u16()?)) else {
            return malformed("a bootstrap method is missing");
        };
        let (name, descriptor) = self.name_and_type(entry.u16()?, descriptor)?;
        let mut input = self.at(offset);
        let bootstrap = self.method_handle(input.u16()?)?;
        let arguments = input.list(|input| {
            let Some(left) = parts.checked_sub(1) else {
                return malformed(format!("a dynamic constant contains itself, or over {DYNAMIC_PARTS} others"));
            };
            *parts = left;
            self.constant_within(input.u16()?, parts)
        })?;
        Ok(Arc::new(Dynamic { bootstrap, arguments, name, descriptor }))
    }

    fn method_handle(&self, index: u16) -> Result<MethodHandle> {
        let mut entry = self.entry(index, tag::METHOD_HANDLE)?;
        let (kind, member) = (entry.u8()?, entry.u16()?);
        let invoke = |invoke: Invoke| {
            self.method(member).map(|(method, interface)| MethodHandle::Invoke { invoke, method, interface })
        };
        match kind {
            1 => self.field(member).map(MethodHandle::GetField),
            2 => self.field(member).map(MethodHandle::GetStatic),
            3 => self.field(member).map(MethodHandle::PutField),
            4 => self.field(member).map(MethodHandle::PutStatic),
            5 => invoke(Invoke::Virtual),
            6 => invoke(Invoke::Static),
            7 => invoke(Invoke::Special),
            8 => self.method(member).map(|(method, _)| MethodHandle::New(method)),
            9 => invoke(Invoke::Interface),
            _ => malformed(format!("method handle {index} has the unknown kind {kind}")),
        }
    }
}
