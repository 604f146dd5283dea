//! Memory outside the heap, which is never freed.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize};

use super::host::{self, Access};
use super::process::fail;

/// A type of which all zero bytes are a value.
///
/// # Safety
/// They must be.
pub unsafe trait Zeroable: Sync {}

// SAFETY: any bytes are an integer.
unsafe impl Zeroable for AtomicU8 {}
// SAFETY: as above.
unsafe impl Zeroable for AtomicU32 {}
// SAFETY: as above.
unsafe impl Zeroable for AtomicUsize {}
// SAFETY: zero is the null pointer.
unsafe impl<T: Sync> Zeroable for Slot<T> {}

/// Only the pages that are touched cost anything.
pub fn table<T: Zeroable>(length: usize) -> &'static [T] {
    let start = host::map(length * size_of::<T>(), Access::Data);
    let start = start.unwrap_or_else(|cause| fail(format_args!("the system has no more memory: {cause}")));
    // SAFETY: the mapping is zeroed, aligned to a page, and never unmapped.
    unsafe { std::slice::from_raw_parts(start as *const T, length) }
}

pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub fn address<T: ?Sized>(value: &T) -> usize {
    std::ptr::from_ref(value).addr()
}

/// An `Option<&'static T>` that threads share without a lock.
#[repr(transparent)]
pub struct Slot<T>(std::sync::atomic::AtomicPtr<T>);

impl<T: Sync> Slot<T> {
    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: only `set` stores here.
        unsafe { self.0.load(std::sync::atomic::Ordering::Acquire).as_ref() }
    }

    pub fn set(&self, value: &'static T) {
        self.0.store(std::ptr::from_ref(value).cast_mut(), std::sync::atomic::Ordering::Release);
    }
}

/// Words that the collector takes for roots: static fields, `Class` objects and interned strings.
pub struct Roots {
    words: &'static [AtomicUsize],
    used: AtomicUsize,
}

impl Roots {
    const CAPACITY: usize = 1 << 24;

    pub fn new() -> Roots {
        Roots { words: table(Roots::CAPACITY), used: AtomicUsize::new(0) }
    }

    pub fn take(&self, count: usize) -> &'static [AtomicUsize] {
        let first = self.used.fetch_add(count, Relaxed);
        (self.words.get(first..first + count))
            .unwrap_or_else(|| fail(format_args!("over {} static fields and interned strings", Roots::CAPACITY)))
    }

    pub fn all(&self) -> &[AtomicUsize] {
        &self.words[..self.used.load(Relaxed).min(Roots::CAPACITY)]
    }
}
