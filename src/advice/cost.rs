//! What a method's barriers cost. The weights are a rough guide, which need only rank one choice against another.

use std::sync::Arc;

use serde::Serialize;

use super::sites::{Settings, Sites};
use crate::analysis::Loops;
use crate::barriers::{Form, Strategy, Target};
use crate::ir::{Flow, Function, MethodRef, Op, Orderings, Revision, Translator};
use crate::listing::{Column, Lister, Selection};
use crate::program::Program;
use crate::remedy::Cost;

/// Of a barrier that makes a load wait for a store, of any other, and of an access that orders by itself.
const FULL_BARRIER: Cost = 10;
const BARRIER: Cost = 3;
const ORDERED_ACCESS: Cost = 2;
/// Each loop around it multiplies a cost by this, up to some depth.
const ROUNDS: Cost = 8;
const DEEPEST: usize = 4;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Price {
    /// Barrier instructions, as `barriers` counts them.
    pub instructions: usize,
    pub cost: Cost,
}

pub struct Costs(Lister);

impl Costs {
    pub fn new(program: Arc<Program>, targets: &[&'static Target], strategy: Strategy) -> Costs {
        let columns = targets.iter().map(|&target| Column { target, strategy }).collect();
        Costs(Lister::new(program, Selection::default(), columns))
    }

    pub fn targets(&self) -> impl Iterator<Item = &'static str> {
        self.0.columns().iter().map(|column| column.target.name)
    }

    /// On all the targets together.
    pub fn of_method(&self, revision: Revision, method: MethodRef) -> Cost {
        self.of_methods(revision, [method]).iter().map(|price| price.cost).sum()
    }

    /// Of all the inputs, for each target.
    pub fn in_all(&self, sites: &Sites, settings: &Settings) -> Vec<Price> {
        let program = self.0.translator().program();
        let classes: Vec<_> = program.inputs().iter().filter_map(|&name| program.class(name)).collect();
        let methods = classes.iter().flat_map(|class| class.methods.iter().map(|method| method.reference(class.name)));
        self.of_methods(sites.revision(settings.iter().copied()), methods)
    }

    /// Whether the instruction at a bytecode index may run again before its method returns.
    pub fn is_in_loop(&self, method: MethodRef, bci: u32) -> bool {
        function(self.0.translator(), method).is_some_and(|function| {
            let loops = Loops::new(&function, &Flow::new(&function));
            let mut blocks = function.blocks.iter().filter(|(block, _)| loops.innermost(*block).is_some());
            blocks.any(|(_, data)| data.body.iter().any(|&value| function[value].site.bci == bci))
        })
    }

    fn of_methods(&self, revision: Revision, methods: impl IntoIterator<Item = MethodRef>) -> Vec<Price> {
        let translator = self.0.translator().revised(Arc::new(revision));
        let mut prices = vec![Price::default(); self.0.columns().len()];
        for function in methods.into_iter().filter_map(|method| function(&translator, method)) {
            for (price, &column) in prices.iter_mut().zip(self.0.columns()) {
                price.add(&self.0.placed(&function, column), column.target);
            }
        }
        prices
    }
}

fn function(translator: &Translator, method: MethodRef) -> Option<Function> {
    translator.function(method).ok().flatten()
}

impl Price {
    fn add(&mut self, placed: &Function, target: &Target) {
        let loops = Loops::new(placed, &Flow::new(placed));
        for (block, data) in &placed.blocks {
            let rounds = ROUNDS.pow(loops.around(block).take(DEEPEST).count() as u32);
            for op in data.body.iter().map(|&value| &placed[value].op) {
                let instruction = if let Op::Barrier(barrier) = op { target.instruction(barrier) } else { None };
                self.instructions += usize::from(instruction.is_some());
                self.cost += rounds
                    * match (instruction, target.form(op)) {
                        (Some(instruction), _) if instruction.orders.contains(Orderings::STORE_LOAD) => FULL_BARRIER,
                        (Some(_), _) => BARRIER,
                        // An update on x86-64 is the same instruction in every mode.
                        (None, Form::Plain | Form::Full) => 0,
                        (None, Form::WeakAcquire) => ORDERED_ACCESS / 2,
                        (None, Form::AcquireRelease) => ORDERED_ACCESS * 2,
                        (None, Form::Acquire | Form::Release) => ORDERED_ACCESS,
                    };
            }
        }
    }
}
