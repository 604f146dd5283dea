//! Puts a function's steps in bytecode order, with every column's barriers between them.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;

use super::{Column, Content, Row, Totals};
use crate::barriers::Form;
use crate::ir::{Barrier, Block, Function, Op, Party, Site, Terminator, Value};

/// A bytecode index, then an order among what that instruction became.
type Point = (u32, u32);

/// The barriers of all columns that share a row have the same number of steps before them, the same
/// bytecode index, and the same number of their own column's barriers before them there.
type Slot = (usize, u32, usize);

pub fn rows(function: &Function, columns: &[Column], place: impl Fn(Column) -> Function) -> (Vec<Row>, Vec<Totals>) {
    let is_normal = reached_normally(function);
    let mut steps: Vec<(Point, Value, bool)> = Vec::new();
    for (block, data) in &function.blocks {
        let shown = data.body.iter().filter(|&&value| is_shown(&function[value].op));
        steps.extend(shown.map(|&value| (point(function, value), value, !is_normal[block])));
    }
    steps.sort_unstable();

    let mut slots = BTreeMap::<Slot, Row>::new();
    let mut all_totals = Vec::with_capacity(columns.len());
    for (index, &column) in columns.iter().enumerate() {
        let is_ordered = |step: &&(Point, Value, bool)| column.target.form(&function[step.1].op) != Form::Plain;
        let mut totals = Totals { ordered_accesses: steps.iter().filter(is_ordered).count(), ..Totals::default() };
        let mut last: Option<Slot> = None;
        for (point, site, is_exceptional, barrier) in barriers(place(column)) {
            totals.barriers += 1;
            totals.instructions += usize::from(column.target.instruction(&barrier).is_some());
            let before = steps.partition_point(|step| step.0 < point);
            let repeats = last.filter(|last| (last.0, last.1) == (before, point.0)).map_or(0, |last| last.2 + 1);
            let row = slots.entry(*last.insert((before, point.0, repeats))).or_insert_with(|| Row {
                site,
                is_exceptional,
                content: Content::Barriers(vec![None; columns.len()]),
            });
            if let Content::Barriers(cells) = &mut row.content {
                cells[index] = Some(barrier);
            }
        }
        all_totals.push(totals);
    }

    let mut rows = Vec::with_capacity(steps.len() + slots.len());
    let mut slots = slots.into_iter().peekable();
    for (index, &(_, value, is_exceptional)) in steps.iter().enumerate() {
        rows.extend(std::iter::from_fn(|| slots.next_if(|(slot, _)| slot.0 == index)).map(|(_, row)| row));
        rows.push(Row { site: function[value].site, is_exceptional, content: Content::Step(value) });
    }
    rows.extend(slots.map(|(_, row)| row));
    (rows, all_totals)
}

fn is_shown(op: &Op) -> bool {
    op.access().is_some()
        || matches!(
            op,
            Op::Lock(_) | Op::Unlock(_) | Op::Call(..) | Op::New(_) | Op::NewArray(..) | Op::Fence(_) | Op::Freeze(_)
        )
}

/// Values are numbered as they are built. Doubling leaves room for barriers on both sides.
fn point(function: &Function, value: Value) -> Point {
    (function[value].site.bci, value.as_u32() * 2 + 2)
}

/// In order, each with whether only an exception leads to it.
fn barriers(mut placed: Function) -> Vec<(Point, Site, bool, Barrier)> {
    let is_normal = reached_normally(&placed);
    let mut found = Vec::new();
    for (block, data) in &placed.blocks {
        for (index, &value) in data.body.iter().enumerate() {
            if let Op::Barrier(barrier) = &placed[value].op {
                let (before, after) = data.body.split_at(index);
                found.push((barrier_point(&placed, barrier, placed[value].site, before, after), value, block));
            }
        }
    }
    found.sort_unstable();
    let take = |(point, value, block): (Point, Value, Block)| match &mut placed.values[value] {
        crate::ir::Inst { op: Op::Barrier(barrier), site, .. } => {
            Some((point, *site, !is_normal[block], std::mem::take(barrier)))
        }
        _ => None,
    };
    found.into_iter().filter_map(take).collect()
}

/// A barrier has the site of the instruction that it follows or precedes.
fn barrier_point(placed: &Function, barrier: &Barrier, site: Site, before: &[Value], after: &[Value]) -> Point {
    let is_instruction = |value: &&Value| !matches!(placed[**value].op, Op::Barrier(_));
    let is_here = |value: &Value| placed[*value].site == site;
    let previous = before.iter().rfind(is_instruction).copied().filter(is_here);
    let next = after.iter().find(is_instruction).copied().filter(is_here);
    // After an instruction whose exception is caught, it opens the next block.
    let first = barrier.duties.iter().find_map(|duty| match duty.first {
        Party::Instruction(value) if is_here(&value) => Some(value),
        _ => None,
    });
    match (previous, next, first) {
        (Some(value), ..) | (None, None, Some(value)) => (site.bci, point(placed, value).1 + 1),
        (None, Some(value), _) => (site.bci, point(placed, value).1 - 1),
        (None, None, None) => (site.bci, 0),
    }
}

fn reached_normally(function: &Function) -> SecondaryMap<Block, bool> {
    let mut reached = SecondaryMap::with_capacity(function.blocks.len());
    let mut pending = vec![Block::ENTRY];
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut reached[block], true) {
            match &function[block].end {
                Terminator::Try { normal, .. } => pending.push(normal.target),
                end => pending.extend(end.successors()),
            }
        }
    }
    reached
}
