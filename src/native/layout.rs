//! How objects and each thread's context lie in memory.

use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, AtomicUsize};

use crate::ir::Basic;

/// The start of every object.
#[repr(C)]
pub struct Header {
    /// [`ClassLayout::number`](super::ClassLayout::number). It is 0 in memory that holds no object.
    pub class: AtomicU16,
    /// [`CONTENDED`], and whatever else the machine records of threads that wait on the monitor.
    pub waiters: AtomicU8,
    /// For an array, one more than its [`Basic`]. Otherwise 0.
    pub element: AtomicU8,
    /// 0 until the monitor is first entered, then [`UNLOCKED`] or a token of some thread's.
    pub monitor: AtomicU32,
}

/// A monitor that nobody holds, and that is biased to nobody.
pub const UNLOCKED: u32 = 1;

/// Whoever exits the monitor must wake a thread.
pub const CONTENDED: u8 = 1;

/// The offset of an object's first field.
pub const FIELDS: u32 = size_of::<Header>() as u32;

/// The bytes at the start of a `java.lang.Thread` that belong to the machine.
pub const THREAD_STATE: u32 = 16;

/// The offset of an array's length.
pub const LENGTH: u32 = FIELDS;

/// The offset of an array's first element.
pub fn elements(basic: Basic) -> u32 {
    LENGTH + basic.size().max(4)
}

/// A new object's header, in the byte order of the machine that stores it.
pub fn header(class: u16, element: Option<Basic>, is_little_endian: bool) -> u64 {
    let (class, element) = (u64::from(class), element.map_or(0, |basic| basic as u64 + 1));
    if is_little_endian { class | element << 24 } else { class << 48 | element << 32 }
}

/// Compiled code allocates objects up to this size by itself.
pub const MAX_INLINE_SIZE: u32 = 256;

/// An object's size is a multiple of this. Up to [`MAX_INLINE_SIZE`], each multiple is a size class.
pub const OBJECT_STEP: u32 = 8;

/// Arrays use every other size class, so that fewer blocks are in use at once.
pub const ARRAY_STEP: u32 = 16;

pub const MIN_SIZE: u32 = 16;

/// How far ahead of a new object memory is fetched into the cache.
pub const PREFETCH: i32 = 512;

pub const SIZE_CLASSES: usize = 53;

/// Memory that one thread cuts objects of one size from. It is zeroed only above [`MAX_INLINE_SIZE`].
#[repr(C)]
#[derive(Default)]
pub struct Buffer {
    pub next: AtomicUsize,
    pub end: AtomicUsize,
}

/// The part of a thread that compiled code reads and writes.
#[repr(C)]
pub struct Context {
    /// A method whose frame lies below this throws `StackOverflowError`.
    pub stack_limit: AtomicUsize,
    /// What the last helper gave.
    pub result: AtomicU64,
    /// What the last [relay](super::Relay) that catches has caught, or 0.
    pub caught: AtomicUsize,
    /// The `java.lang.Thread`.
    pub object: AtomicUsize,
    /// Just past the innermost object on the thread's stack of entered monitors.
    pub monitors: AtomicUsize,
    /// What a monitor holds while it is biased to this thread.
    pub bias: AtomicU32,
    /// What a monitor with no bias holds while this thread has entered it once.
    pub owner: AtomicU32,
    pub buffers: [Buffer; SIZE_CLASSES],
}

impl Default for Context {
    fn default() -> Context {
        Context {
            stack_limit: AtomicUsize::new(0),
            result: AtomicU64::new(0),
            caught: AtomicUsize::new(0),
            object: AtomicUsize::new(0),
            monitors: AtomicUsize::new(0),
            bias: AtomicU32::new(0),
            owner: AtomicU32::new(0),
            buffers: std::array::from_fn(|_| Buffer::default()),
        }
    }
}
