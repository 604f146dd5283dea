//! A reference to a Java object, as the runtime holds one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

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

    /// Makes zeroed memory an object.
    pub fn create(address: usize, class: &Class, length: usize) -> Object {
        let object = Object(address);
        let header = layout::header(class.number, class.element, cfg!(target_endian = "little"));
        object.at::<AtomicU64>(0).store(header, Relaxed);
        if class.element.is_some() {
            object.at::<AtomicU32>(layout::LENGTH).store(length as u32, Relaxed);
        }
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

    /// Copies as if through a buffer. The arrays have one element type, and the ranges are inside them.
    pub fn copy_elements(self, start: usize, to: Object, to_start: usize, count: usize) {
        let basic = self.element().expect("it is an array");
        if basic == Basic::Reference {
            // A racing thread must never see half a reference, which `memmove` does not promise.
            let from = &self.elements::<AtomicUsize>()[start..][..count];
            let pairs = from.iter().zip(&to.elements::<AtomicUsize>()[to_start..][..count]);
            let copy = |(from, to): (&AtomicUsize, &AtomicUsize)| to.store(from.load(Relaxed), Relaxed);
            if self == to && start < to_start { pairs.rev().for_each(copy) } else { pairs.for_each(copy) }
        } else {
            let size = basic.size() as usize;
            let place = |array: Object, index| (array.0 + layout::elements(basic) as usize + index * size) as *mut u8;
            // SAFETY: the library has checked the types and the bounds.
            unsafe { std::ptr::copy(place(self, start), place(to, to_start), count * size) };
        }
        // An address just past an array would not keep it alive.
        std::hint::black_box((self, to));
    }
}
