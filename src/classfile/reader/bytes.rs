//! A cursor over big-endian bytes.

use std::fmt::Display;

use crate::classfile::ClassError;

pub type Result<T> = std::result::Result<T, ClassError>;

pub fn malformed<T>(cause: impl Display) -> Result<T> {
    Err(ClassError(format!("the class file is corrupt: {cause}")))
}

#[derive(Clone)]
pub struct Bytes<'a> {
    /// From the start of the file to the end of what may be read.
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Bytes<'a> {
    pub fn new(bytes: &'a [u8], offset: usize) -> Bytes<'a> {
        Bytes { bytes, offset }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn is_empty(&self) -> bool {
        self.offset >= self.bytes.len()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.bytes.get(self.offset..).and_then(|rest| rest.get(..count));
        self.offset = self.offset.saturating_add(count);
        taken
            .ok_or_else(|| ClassError(format!("the class file is truncated: data runs past byte {}", self.bytes.len())))
    }

    /// A cursor over the next `count` bytes alone.
    pub fn part(&mut self, count: usize) -> Result<Bytes<'a>> {
        let start = self.offset;
        self.take(count)?;
        Ok(Bytes::new(&self.bytes[..self.offset], start))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    pub fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_be_bytes)
    }

    /// A two-byte count, then that many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }
}
