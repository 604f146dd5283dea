//! Java strings: making them, reading them, and interning them.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU64, AtomicUsize};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::classes::Class;
use super::memory::address;
use super::object::{Object, Outcome};
use super::thread::Thread;
use super::vm;
use crate::classfile::JavaString;
use crate::ir::FieldRef;
use crate::name::name;

#[derive(Default)]
pub struct Strings {
    interned: Mutex<FxHashMap<JavaString, Object>>,
    layout: OnceLock<Layout>,
}

struct Layout {
    string: &'static Class,
    chars: &'static Class,
    value: u32,
}

impl Strings {
    fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| {
            let string = vm().classes.get(name!("java/lang/String"));
            let value = FieldRef { class: string.name, name: name!("value"), descriptor: name!("[C") };
            Layout { string, chars: vm().classes.get(value.descriptor), value: string.shape.offsets[&value] }
        })
    }

    /// A new literal lies outside the heap, so compiling never has to wait for the collector.
    pub fn literal(&self, text: &JavaString) -> Object {
        let layout = self.layout();
        *self.interned.lock().entry(text.clone()).or_insert_with(|| {
            let permanent = |class: &Class| {
                let words: Vec<AtomicU64> = (0..class.size(text.0.len()) / 8).map(|_| AtomicU64::new(0)).collect();
                Object::create(address(words.leak()), class, text.0.len())
            };
            layout.join(permanent(layout.string), permanent(layout.chars), &text.0)
        })
    }

    pub fn intern(&self, string: Object) -> Object {
        let text = JavaString(self.units(string).collect());
        *self.interned.lock().entry(text).or_insert_with(|| {
            vm().heap.roots.take(1)[0].store(string.0, Relaxed);
            string
        })
    }

    pub fn create(&self, thread: &Thread, text: &str) -> Outcome<Object> {
        let (layout, units) = (self.layout(), text.encode_utf16().collect::<Vec<u16>>());
        let chars = thread.allocate(layout.chars, units.len())?;
        let string = thread.holding(chars, || thread.allocate(layout.string, 0))?;
        Ok(layout.join(string, chars, &units))
    }

    pub fn text(&self, string: Object) -> String {
        String::from_utf16_lossy(&self.units(string).collect::<Vec<u16>>())
    }

    fn units(&self, string: Object) -> impl Iterator<Item = u16> {
        string.reference(self.layout().value).elements::<AtomicU16>().iter().map(|unit| unit.load(Relaxed))
    }
}

impl Layout {
    fn join(&self, string: Object, chars: Object, units: &[u16]) -> Object {
        chars.elements::<AtomicU16>().iter().zip(units).for_each(|(element, &unit)| element.store(unit, Relaxed));
        string.at::<AtomicUsize>(self.value).store(chars.0, Relaxed);
        // As the end of a constructor that wrote a final field.
        std::sync::atomic::fence(Release);
        string
    }
}
