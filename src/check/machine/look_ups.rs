//! Fills the JDK's tables of locales, time zones, character sets and loggers before the threads start.
//!
//! The first look-up in one of them runs tens of thousands of instructions on concurrent maps, which would
//! dwarf the program. So when a racing thread is seen to change something in such a call, the set-up makes
//! the same call first. Sound because these methods are documented to give the same answer however often
//! they are called. The JDK's own races in filling the tables are not explored.

use super::access::Variable;
use super::interpreter::Interpreter;
use super::thread::Frame;
use super::value::{Datum, Object};
use crate::ir::{Block, MethodRef};

/// So that a program that asks for ever new keys still settles.
const MOST_LOOK_UPS: usize = 256;

/// Packages and classes whose static methods only look things up, unless their names say otherwise.
const TABLES: [&str; 12] = [
    "java/nio/charset/",
    "java/text/",
    "java/time/",
    "java/util/Calendar",
    "java/util/Currency",
    "java/util/Formatter",
    "java/util/Locale",
    "java/util/ResourceBundle",
    "java/util/TimeZone",
    "java/util/logging/Logger",
    "sun/text/",
    "sun/util/",
];
const CHANGES: [&str; 5] = ["set", "clear", "register", "refresh", "<"];

#[derive(Clone, PartialEq)]
pub struct LookUp {
    pub method: MethodRef,
    pub arguments: Vec<Datum>,
}

/// Of a method of the platform.
pub fn is_look_up(method: MethodRef, is_static: impl FnOnce() -> bool) -> bool {
    let is_in_table = TABLES.iter().any(|table| method.class.starts_with(table));
    (is_in_table && !CHANGES.iter().any(|verb| method.name.starts_with(verb)) && is_static())
        || (method.class == "java/util/logging/LogManager" && method.name == "initializeGlobalHandlers")
}

impl Interpreter<'_> {
    /// Outermost last.
    pub fn look_ups(&self) -> impl Iterator<Item = &Frame> {
        self.thread.frames().take_while(|frame| !frame.code.is_users).filter(|frame| frame.code.is_look_up)
    }

    /// A racing thread writes a variable.
    pub fn note_filling(&self, variable: &Variable) {
        let world = self.machine.world;
        if self.thread.top.code.is_users || !self.is_set_up(&variable.holder) {
            return;
        }
        let repeatable = |frame: &Frame| {
            let (function, mut arguments) = (&frame.code.function, Vec::new());
            for parameter in &function[Block::ENTRY].params {
                let datum = &frame.values[parameter.as_u32() as usize].datum;
                datum.object.as_ref().is_none_or(|object| self.is_set_up(object)).then_some(())?;
                arguments.push(datum.clone());
            }
            Some(LookUp { method: function.method(), arguments }).filter(|it| !world.is_late(it.method.class))
        };
        let Some(look_up) = self.look_ups().filter_map(repeatable).last() else { return };
        let mut wanted = world.look_ups.lock();
        if wanted.len() < MOST_LOOK_UPS && !wanted.contains(&look_up) {
            wanted.push(look_up);
            self.machine.outdate();
        }
    }

    /// Whether it was there before the threads started.
    fn is_set_up(&self, object: &Object) -> bool {
        let maker = object.id >> 32;
        maker > super::MAX_THREADS as u64 || (maker == 1 && (object.id as u32) < self.machine.made_alone)
    }
}
