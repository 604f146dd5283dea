//! Removes the `jsr` and `ret` of old class files, by giving each call its own copy of the subroutine.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{ClassError, Code, Constant, Handler, Index, Instruction};

/// Nested subroutines multiply. No compiler's output comes near this many instructions.
const MAX_COPIED: usize = 200_000;

impl Code {
    /// The same method, in which a return address is a null that nothing reads.
    pub fn without_subroutines(&self) -> Result<Cow<'_, Code>, ClassError> {
        if !self.instructions.iter().any(|instruction| matches!(instruction, Instruction::Jsr(_) | Instruction::Ret(_)))
        {
            return Ok(Cow::Borrowed(self));
        }
        let mut copies = Copies { code: self, calls: vec![Vec::new()], numbers: FxHashMap::default() };
        copies.numbers.insert(Vec::new(), 0);
        let reached = copies.reach()?;
        copies.write(&reached).map(Cow::Owned)
    }
}

/// The number of a copy, and an instruction in it.
type Position = (usize, Index);

struct Copies<'a> {
    code: &'a Code,
    /// For each copy, the `jsr` instructions that have not returned, outermost first.
    calls: Vec<Vec<Index>>,
    numbers: FxHashMap<Vec<Index>, usize>,
}

impl Copies<'_> {
    fn reach(&mut self) -> Result<Vec<Position>, ClassError> {
        let code = self.code;
        let (mut reached, mut pending, mut work) = (BTreeSet::new(), vec![(0, 0)], 0);
        while let Some(at @ (copy, index)) = pending.pop() {
            if !reached.insert(at) {
                continue;
            }
            let instruction = (code.instructions.get(index as usize))
                .ok_or_else(|| ClassError("control runs off the end of the code".into()))?;
            match instruction {
                Instruction::Jsr(_) | Instruction::Ret(_) => pending.push(self.transfer(at)?),
                _ => pending.extend(instruction.targets().map(|target| (copy, target))),
            }
            pending.extend(instruction.falls_through().then_some((copy, index + 1)));
            for handler in code.handlers.iter().filter(|handler| (handler.start..handler.end).contains(&index)) {
                pending.push(self.catch(copy, handler));
            }
            work += 1 + self.calls[copy].len() + code.handlers.len() / 16;
            if work > MAX_COPIED {
                return Err(ClassError(format!("its subroutines expand to over {MAX_COPIED} instructions")));
            }
        }
        Ok(reached.into_iter().collect())
    }

    /// Where a `jsr` or a `ret` goes.
    fn transfer(&mut self, (copy, index): Position) -> Result<Position, ClassError> {
        let instructions = &self.code.instructions;
        let entry = |call: Index| instructions[call as usize].targets().next().unwrap_or(0);
        let mut calls = self.calls[copy].clone();
        let target = if let Instruction::Ret(local) = instructions[index as usize] {
            let saves_there =
                |&call: &Index| matches!(instructions[entry(call) as usize], Instruction::Store(_, to) if to == local);
            let depth = (calls.iter().rposition(saves_there).or(calls.len().checked_sub(1)))
                .ok_or_else(|| ClassError("`ret` outside a subroutine".into()))?;
            calls.split_off(depth)[0] + 1
        } else {
            // Subroutines do not recurse, so one that is called again was left by a jump.
            calls.truncate(calls.iter().take_while(|&&call| entry(call) != entry(index)).count());
            calls.push(index);
            entry(index)
        };
        Ok((self.number(calls), target))
    }

    /// A handler that covers a subroutine's call too belongs to the caller.
    fn catch(&mut self, copy: usize, handler: &Handler) -> Position {
        let mut calls = self.calls[copy].clone();
        while calls.pop_if(|call| (handler.start..handler.end).contains(call)).is_some() {}
        (self.number(calls), handler.target)
    }

    fn number(&mut self, calls: Vec<Index>) -> usize {
        *self.numbers.entry(calls).or_insert_with_key(|calls| {
            self.calls.push(calls.clone());
            self.calls.len() - 1
        })
    }

    fn write(&mut self, reached: &[Position]) -> Result<Code, ClassError> {
        let code = self.code;
        let mut starts = vec![0];
        for (count, &(_, index)) in reached.iter().enumerate() {
            let is_call = matches!(code.instructions[index as usize], Instruction::Jsr(_));
            starts.push(starts[count] + 1 + Index::from(is_call));
        }
        let place = |position: Position| starts[reached.partition_point(|&other| other < position)];

        let mut result = Code { max_stack: code.max_stack, max_locals: code.max_locals, ..Code::default() };
        for &at @ (copy, index) in reached {
            let mut instruction = code.instructions[index as usize].clone();
            if let Instruction::Jsr(_) = instruction {
                result.instructions.push(Instruction::Const(Constant::Null));
            }
            match instruction {
                Instruction::Jsr(_) | Instruction::Ret(_) => instruction = Instruction::Goto(place(self.transfer(at)?)),
                _ => instruction.targets_mut().for_each(|target| *target = place((copy, *target))),
            }
            result.instructions.push(instruction);
            result.offsets.resize(result.instructions.len(), code.bci(index));
            result.lines.resize(result.instructions.len(), code.line(index));
        }
        for copy in 0..self.calls.len() {
            for handler in &code.handlers {
                let (start, end) = (place((copy, handler.start)), place((copy, handler.end)));
                if start < end {
                    result.handlers.push(Handler { start, end, target: place(self.catch(copy, handler)), ..*handler });
                }
            }
        }
        Ok(result)
    }
}
