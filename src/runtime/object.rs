//! A reference to a Java object, as the runtime holds one.

use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, fence};

use super::classes::Class;
use super::vm;
use crate::ir::Basic;
use crate::native::layout::{self, Header};

/// The address of a live object. Each comes from the allocator or from verified code, and has the
/// class that the native or helper which takes it declares. Every `unsafe` here rests on that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Object(pub usize);

/// What Java code gives: a value, or the exception that it threw.
pub type Outcome<T = u64> = Result<T, Object>;

impl Object {
    pub fn word(self) -> u64 {
        self.0 as u64
    }

    /// `T` is made of atomics, and the object has one at this offset.
    pub fn at<T: Sync>(self, offset: u32) -> &'static T {
        // SAFETY: see `Object`.
        unsafe { &*((self.0 + offset as usize) as *const T) }
    }

    pub fn header(self) -> &'static Header {
        self.at(0)
    }

    /// Makes zeroed memory an object, and executes the allocation barrier.
    pub fn create(address: usize, class: &Class, length: usize) -> Object {
        let object = Object(address);
        let header = layout::header(class.number, class.element, cfg!(target_endian = "little"));
        object.at::<AtomicU64>(0).store(header, Relaxed);
        if class.element.is_some() {
            object.at::<AtomicU32>(layout::LENGTH).store(length as u32, Relaxed);
        }
        fence(Release);
        object
    }

    pub fn class(self) -> &'static Class {
        vm().classes.numbered(self.header().class.load(Relaxed))
    }

    pub fn reference(self, offset: u32) -> Object {
        Object(self.at::<AtomicUsize>(offset).load(Relaxed))
    }

    pub fn length(self) -> usize {
        self.at::<AtomicU32>(layout::LENGTH).load(Relaxed) as usize
    }

    /// `None` if it is not an array.
    pub fn element(self) -> Option<Basic> {
        let index = usize::from(self.header().element.load(Relaxed)).checked_sub(1)?;
        Some(Basic::PRIMITIVES.get(index).copied().unwrap_or(Basic::Reference))
    }

    /// `T` is the atomic type as wide as the array's elements.
    pub fn elements<T: Sync>(self) -> &'static [T] {
        let first = self.0 + (layout::LENGTH as usize + 4).next_multiple_of(size_of::<T>());
        // SAFETY: see `Object`.
        unsafe { std::slice::from_raw_parts(first as *const T, self.length()) }
    }

    /// Objects never move, so the address serves.
    pub fn identity_hash(self) -> u32 {
        ((self.word() >> 3).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33) as u32
    }

    /// The length is 0 if it is not an array.
    pub fn class_and_length(self) -> (&'static Class, usize) {
        let class = self.class();
        (class, class.element.map_or(0, |_| self.length()))
    }

    /// Makes a new object of the same class and size a copy of this one, ready to be published.
    #[inline(always)]
    pub fn copy_into(self, copy: Object, size: usize) -> Object {
        let start = layout::FIELDS as usize;
        self.copy_words(start, copy, start, (size - start) / 8);
        fence(Release);
        copy
    }

    /// Copies as if through a buffer. The arrays have one element type, and the ranges are inside them.
    #[inline(always)]
    pub fn copy_elements(self, start: usize, to: Object, to_start: usize, count: usize) {
        // By the header's byte for the element type.
        const SHIFTS: [u8; 16] = [0, 0, 0, 1, 1, 2, 3, 2, 3, 3, 0, 0, 0, 0, 0, 0];
        let shift = SHIFTS[usize::from(self.header().element.load(Relaxed)) % SHIFTS.len()];
        let first = layout::LENGTH as usize + if shift == 3 { 8 } else { 4 };
        let (offset, to_offset) = (first + (start << shift), first + (to_start << shift));
        if shift == 3 {
            return self.copy_words(offset, to, to_offset, count);
        }
        // SAFETY: the library has checked the types and the bounds.
        unsafe { std::ptr::copy((self.0 + offset) as *const u8, (to.0 + to_offset) as *mut u8, count << shift) };
        // An address just past an array would not keep it alive.
        std::hint::black_box((self, to));
    }

    /// A racing thread must never see half a reference, which `memmove` does not promise.
    #[inline(always)]
    fn copy_words(self, offset: usize, to: Object, to_offset: usize, count: usize) {
        let (source, target) = ((self.0 + offset) as *const u64, (to.0 + to_offset) as *mut u64);
        // SAFETY: the callers keep both ranges inside their objects.
        let one = |index: usize| unsafe { target.add(index).write_volatile(source.add(index).read_volatile()) };
        // SAFETY: as above. The CPU moves each aligned word of the four whole.
        let four = |index: usize| unsafe {
            target.add(4 * index).cast::<[u64; 4]>().write(source.add(4 * index).cast::<[u64; 4]>().read())
        };
        let (chunks, rest) = (0..count / 4, count / 4 * 4..count);
        if self == to && offset < to_offset {
            rest.rev().for_each(one);
            chunks.rev().for_each(four);
        } else {
            chunks.for_each(four);
            rest.for_each(one);
        }
        std::hint::black_box((self, to));
    }
}
