//! The constant pool (JVMS 4.4), in which equal constants are one entry.

use rustc_hash::FxHashMap;

use super::Bytes;
use crate::classfile::{Constant, Dynamic, FieldRef, Invoke, JavaString, MethodHandle, MethodRef};
use crate::name::Name;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tag {
    Utf8 = 1,
    Integer = 3,
    Float = 4,
    Long = 5,
    Double = 6,
    Class = 7,
    String = 8,
    Field = 9,
    Method = 10,
    InterfaceMethod = 11,
    NameAndType = 12,
    MethodHandle = 15,
    MethodType = 16,
    Dynamic = 17,
    InvokeDynamic = 18,
}

/// Adding never fails: past a limit it gives a useless index, and [`Pool::fault`] says so.
#[derive(Default)]
pub struct Pool {
    bytes: Bytes,
    slots: usize,
    names: FxHashMap<Name, u16>,
    /// Text with half of a surrogate pair, which no [`Name`] can hold.
    broken_text: FxHashMap<JavaString, u16>,
    entries: FxHashMap<(Tag, u64), u16>,
    bootstrap_indices: FxHashMap<Vec<u16>, u16>,
    bootstrap_bytes: Bytes,
    has_long_text: bool,
}

impl Pool {
    pub fn utf8(&mut self, name: Name) -> u16 {
        if let Some(&index) = self.names.get(&name) {
            return index;
        }
        let index = self.add_text(name.encode_utf16());
        self.names.insert(name, index);
        index
    }

    pub fn text(&mut self, text: &JavaString) -> u16 {
        if let Ok(text) = String::from_utf16(&text.0) {
            return self.utf8(Name::new(&text));
        }
        if let Some(&index) = self.broken_text.get(text) {
            return index;
        }
        let index = self.add_text(text.0.iter().copied());
        self.broken_text.insert(text.clone(), index);
        index
    }

    pub fn class(&mut self, name: Name) -> u16 {
        let name = self.utf8(name);
        self.entry(Tag::Class, name.into(), 2)
    }

    pub fn name_and_type(&mut self, name: Name, descriptor: Name) -> u16 {
        let (name, descriptor) = (self.utf8(name), self.utf8(descriptor));
        self.pair(Tag::NameAndType, name, descriptor)
    }

    pub fn field(&mut self, field: FieldRef) -> u16 {
        let (class, member) = (self.class(field.class), self.name_and_type(field.name, field.descriptor));
        self.pair(Tag::Field, class, member)
    }

    pub fn method(&mut self, method: MethodRef, interface: bool) -> u16 {
        let (class, member) = (self.class(method.class), self.name_and_type(method.name, method.descriptor));
        self.pair(if interface { Tag::InterfaceMethod } else { Tag::Method }, class, member)
    }

    pub fn call_site(&mut self, site: &Dynamic) -> u16 {
        self.dynamic(Tag::InvokeDynamic, site)
    }

    /// Null has no entry, and gives 0.
    pub fn constant(&mut self, constant: &Constant) -> u16 {
        match constant {
            Constant::Null => 0,
            Constant::Int(value) => self.entry(Tag::Integer, (*value as u32).into(), 4),
            Constant::Float(bits) => self.entry(Tag::Float, (*bits).into(), 4),
            Constant::Long(value) => self.entry(Tag::Long, *value as u64, 8),
            Constant::Double(bits) => self.entry(Tag::Double, *bits, 8),
            Constant::String(text) => {
                let text = self.text(text);
                self.entry(Tag::String, text.into(), 2)
            }
            Constant::Class(name) => self.class(*name),
            Constant::MethodType(descriptor) => {
                let descriptor = self.utf8(*descriptor);
                self.entry(Tag::MethodType, descriptor.into(), 2)
            }
            Constant::MethodHandle(handle) => self.handle(**handle),
            Constant::Dynamic(constant) => self.dynamic(Tag::Dynamic, constant),
        }
    }

    /// The body of the `BootstrapMethods` attribute, if the class needs one.
    pub fn bootstrap_methods(&self) -> Option<Bytes> {
        let mut body = Bytes::default();
        body.count(self.bootstrap_indices.len());
        body.append(&self.bootstrap_bytes);
        (!self.bootstrap_indices.is_empty()).then_some(body)
    }

    /// The limit that has been passed, if any.
    pub fn fault(&self) -> Option<&'static str> {
        if self.has_long_text {
            Some("a string or name is too long: a class file allows 65,535 bytes")
        } else {
            (self.slots >= usize::from(u16::MAX)).then_some("too many constants: a class file allows 65,534")
        }
    }

    pub fn write(&self, out: &mut Bytes) {
        out.count(self.slots + 1);
        out.append(&self.bytes);
    }

    fn handle(&mut self, handle: MethodHandle) -> u16 {
        let (kind, member): (u64, u16) = match handle {
            MethodHandle::GetField(field) => (1, self.field(field)),
            MethodHandle::GetStatic(field) => (2, self.field(field)),
            MethodHandle::PutField(field) => (3, self.field(field)),
            MethodHandle::PutStatic(field) => (4, self.field(field)),
            MethodHandle::New(method) => (8, self.method(method, false)),
            MethodHandle::Invoke { invoke, method, interface } => {
                let kind = match invoke {
                    Invoke::Virtual => 5,
                    Invoke::Static => 6,
                    Invoke::Special => 7,
                    Invoke::Interface => 9,
                };
                (kind, self.method(method, interface))
            }
        };
        self.entry(Tag::MethodHandle, kind << 16 | u64::from(member), 3)
    }

    fn dynamic(&mut self, tag: Tag, site: &Dynamic) -> u16 {
        let mut words = vec![self.handle(site.bootstrap), site.arguments.len() as u16];
        words.extend(site.arguments.iter().map(|argument| self.constant(argument)));
        let next = self.bootstrap_indices.len() as u16;
        let bootstrap = *self.bootstrap_indices.entry(words).or_insert_with_key(|words| {
            words.iter().for_each(|&word| self.bootstrap_bytes.u16(word));
            next
        });
        let member = self.name_and_type(site.name, site.descriptor);
        self.pair(tag, bootstrap, member)
    }

    fn pair(&mut self, tag: Tag, first: u16, second: u16) -> u16 {
        self.entry(tag, u64::from(first) << 16 | u64::from(second), 4)
    }

    /// The entry whose content is the low `size` bytes of `payload`.
    fn entry(&mut self, tag: Tag, payload: u64, size: usize) -> u16 {
        *self.entries.entry((tag, payload)).or_insert_with(|| {
            let index = self.slots + 1;
            self.slots += if size == 8 { 2 } else { 1 };
            self.bytes.u8(tag as u8);
            self.bytes.0.extend_from_slice(&payload.to_be_bytes()[8 - size..]);
            index as u16
        })
    }

    /// Writes modified UTF-8 (JVMS 4.4.7).
    fn add_text(&mut self, units: impl Iterator<Item = u16>) -> u16 {
        self.bytes.u8(Tag::Utf8 as u8);
        self.bytes.u16(0);
        let bytes = &mut self.bytes.0;
        let start = bytes.len();
        for unit in units {
            let trailing = |shift: u16| 0x80 | (unit >> shift & 0x3f) as u8;
            match unit {
                1..0x80 => bytes.push(unit as u8),
                0 | 0x80..0x800 => bytes.extend([0xc0 | (unit >> 6) as u8, trailing(0)]),
                _ => bytes.extend([0xe0 | (unit >> 12) as u8, trailing(6), trailing(0)]),
            }
        }
        let length = bytes.len() - start;
        bytes[start - 2..start].copy_from_slice(&(length as u16).to_be_bytes());
        self.has_long_text |= length > usize::from(u16::MAX);
        self.slots += 1;
        self.slots as u16
    }
}
