//! The memory that holds machine code, and what the unwinder knows of each function in it.

use std::io;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use cranelift_entity::PrimaryMap;
use parking_lot::Mutex;

use super::Method;
use crate::ir::{Frame, Function, Site};
use crate::native::{Code, Trap};
use crate::runtime::calls::Gate;
use crate::runtime::memory::{Slot, address, leak, table};
use crate::runtime::process::fail;
use crate::runtime::{host, vm};

/// As far as a direct call reaches on AArch64.
const SIZE: usize = 128 << 20;

/// Each function starts a cache line. No line that a processor has fetched is written again.
const LINE: usize = 64;

/// Each write costs two system calls, so thunks are made this many at a time, before their gates are known.
const THUNKS: usize = 32;

/// The bytes for each.
const THUNK: usize = 32;

/// A thunk, and the room for its gate.
type Spare = (usize, &'static mut MaybeUninit<Gate>);

pub struct CodeSpace {
    base: usize,
    used: AtomicUsize,
    /// The function in each line.
    lines: &'static [Slot<Compiled>],
    /// By whether they keep every register.
    spare: Mutex<[Vec<Spare>; 2]>,
}

pub struct Compiled {
    pub method: &'static Method,
    start: usize,
    /// By return address: where an exception resumes, and the depth of the frame. All are offsets.
    handlers: Box<[(u32, (u32, u32))]>,
    traps: Box<[(u32, Trap)]>,
    /// For the last byte of each call, and the first of each trap.
    sites: Box<[(u32, Site)]>,
    /// Each method that is part of it, and the call that was inlined.
    frames: PrimaryMap<Frame, (&'static Method, Option<Site>)>,
}

impl CodeSpace {
    pub fn new() -> io::Result<CodeSpace> {
        let (base, lines) = (host::map_code(SIZE)?, table(SIZE / LINE));
        Ok(CodeSpace { base, used: AtomicUsize::new(0), lines, spare: Mutex::default() })
    }

    /// `None` for an address that is not in a compiled function.
    pub fn containing(&self, pc: usize) -> Option<&'static Compiled> {
        self.lines.get(pc.wrapping_sub(self.base) / LINE)?.get()
    }

    /// Gives code that jumps through the gate, and the gate where it stays.
    pub fn thunk(&self, gate: Gate, keeps_registers: bool) -> (usize, &'static Gate) {
        let spare = &mut self.spare.lock()[usize::from(keeps_registers)];
        if spare.is_empty() {
            let (start, mut bytes) = (self.reserve(THUNKS * THUNK), [0; THUNKS * THUNK]);
            for (room, offset) in Box::leak(Box::new_uninit_slice(THUNKS)).iter_mut().zip((0..).step_by(THUNK)) {
                let code = host::thunk(address(room), keeps_registers);
                bytes[offset..][..THUNK][..code.len()].copy_from_slice(&code);
                spare.push((start + offset, room));
            }
            write(start, &bytes);
        }
        let (start, room) = spare.pop().expect("thunks have been made");
        (start, room.write(gate))
    }

    pub fn reserve(&self, size: usize) -> usize {
        let offset = self.used.fetch_add(size.next_multiple_of(LINE), Relaxed);
        if offset + size > SIZE {
            fail(format_args!("the program needs over {} MB of machine code", SIZE >> 20));
        }
        self.base + offset
    }

    /// Puts bound code in the room that was reserved for it.
    pub fn install(&self, start: usize, code: &Code, function: &Function, method: &'static Method) {
        write(start, &code.bytes);
        let places = code.exits.iter().map(|exit| exit.offset - 1).chain(code.traps.iter().map(|trap| trap.0));
        let mut sites: Box<[(u32, Site)]> =
            places.filter_map(|offset| Some((offset, code.origin(offset)?.site(function)))).collect();
        sites.sort_unstable();
        let compiled = leak(Compiled {
            method,
            start,
            handlers: code.exits.iter().filter_map(|exit| Some((exit.offset, exit.handler?))).collect(),
            traps: code.traps.as_slice().into(),
            sites,
            frames: function.frames.values().map(|frame| (vm().jit.method(frame.method), frame.caller)).collect(),
        });
        let lines = &self.lines[(start - self.base) / LINE..][..code.bytes.len().div_ceil(LINE)];
        lines.iter().for_each(|line| line.set(compiled));
    }
}

fn write(start: usize, bytes: &[u8]) {
    // SAFETY: the room was reserved for these bytes, and nothing leads to it yet.
    let written = unsafe { host::write_code(start, bytes) };
    written.unwrap_or_else(|cause| fail(format_args!("cannot write machine code: {cause}")));
}

impl Compiled {
    /// Where an exception from the call that returns to `pc` resumes, and the depth of the frame.
    pub fn handler(&self, pc: usize) -> Option<(usize, usize)> {
        self.find(&self.handlers, pc).map(|(offset, depth)| (self.start + offset as usize, depth as usize))
    }

    pub fn trap(&self, pc: usize) -> Option<Trap> {
        self.find(&self.traps, pc)
    }

    /// The methods that are active at a call or a trap, innermost first, each with its place.
    pub fn activations(&self, pc: usize) -> impl Iterator<Item = (&'static Method, Site)> {
        let innermost = self.find(&self.sites, pc).unwrap_or(Site::START);
        std::iter::successors(Some(innermost), |site| self.frames[site.frame].1)
            .map(|site| (self.frames[site.frame].0, site))
    }

    fn find<T: Copy>(&self, table: &[(u32, T)], pc: usize) -> Option<T> {
        table.binary_search_by_key(&((pc - self.start) as u32), |entry| entry.0).ok().map(|index| table[index].1)
    }
}
