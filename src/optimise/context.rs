//! What the passes share while they work on one function.

use std::cell::RefCell;

use cranelift_entity::SecondaryMap;

use super::analysis::{Finals, Known, Types};
use super::{Options, RunTime};
use crate::ir::{Block, Function, Mode, Place, Value};

pub struct Context<'a> {
    pub world: &'a dyn RunTime,
    pub options: Options,
    pub types: Types<'a>,
    finals: RefCell<Finals>,
    /// What has been proved of the parameters of the entry and of loop headers.
    pub proved: SecondaryMap<Value, Option<Known>>,
    /// Whether to prefer forms that are cheaper to run, but that the passes see less in.
    pub is_finishing: bool,
}

impl<'a> Context<'a> {
    pub fn new(world: &'a dyn RunTime, options: Options) -> Context<'a> {
        Context {
            world,
            options,
            types: Types::new(world.program()),
            finals: RefCell::default(),
            proved: SecondaryMap::new(),
            is_finishing: false,
        }
    }

    /// Whether a read of the variable may move across any synchronisation.
    pub fn is_fixed(&self, place: Place, mode: Mode) -> bool {
        self.finals.borrow_mut().is_fixed(self.world, place, mode)
    }

    /// Trusts the declared types of the parameters of a method as built.
    pub fn declare_parameters(&mut self, function: &Function) {
        for (&parameter, known) in function[Block::ENTRY].params.iter().zip(self.types.parameters(function)) {
            self.proved[parameter] = Some(known);
        }
    }
}
