//! Puts a function's steps in bytecode order, with every column's barriers between them.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::{Column, Content, Row, Totals};
use crate::barriers::Form;
use crate::ir::{Barrier, Block, Cause, Duty, Function, Inst, Op, Orderings, Party, Site, Terminator, Value};

/// A bytecode index, then an order among what that instruction became.
type Point = (u32, u32);

/// The barriers of all columns that share a row have the same number of steps before them, the same
/// home and kinds, and the same number of such barriers before them in their own column.
type Slot = (usize, Home, Orderings, usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Home {
    Block(Block),
    /// A block that placement made, which has another number in each column. It has this bytecode index.
    Edge(u32),
}

struct Found {
    point: Point,
    site: Site,
    block: Block,
    is_exceptional: bool,
    barrier: Barrier,
}

pub fn rows(function: &Function, columns: &[Column], place: impl Fn(Column) -> Function) -> (Vec<Row>, Vec<Totals>) {
    let is_normal = reached_normally(function);
    let mut steps: Vec<(Point, Value, bool)> = Vec::new();
    for (block, data) in &function.blocks {
        let shown = data.body.iter().filter(|&&value| is_shown(&function[value].op));
        steps.extend(shown.map(|&value| (point(function, value), value, !is_normal[block])));
    }
    steps.sort_unstable();

    let step_row = |&(point, value, is_exceptional): &(Point, Value, bool)| {
        (point, Row { site: function[value].site, is_exceptional, content: Content::Step(value) })
    };
    let mut rows: Vec<(Point, Row)> = steps.iter().map(step_row).collect();
    let mut slots = FxHashMap::<Slot, usize>::default();
    let mut all_totals = Vec::with_capacity(columns.len());
    for (index, &column) in columns.iter().enumerate() {
        let is_ordered = |step: &&(Point, Value, bool)| column.target.form(&function[step.1].op) != Form::Plain;
        let mut totals = Totals { ordered_accesses: steps.iter().filter(is_ordered).count(), ..Totals::default() };
        let mut repeats = FxHashMap::<(usize, Home, Orderings), usize>::default();
        for Found { point, site, block, is_exceptional, mut barrier } in barriers(place(column)) {
            // POWER's `sync` between two volatile accesses may stand where the table needs nothing.
            if barrier.kinds.is_empty() {
                barrier.kinds = barrier.fenced;
            }
            let kinds = barrier.kinds.iter().count();
            totals.barriers += kinds;
            match column.target.instruction(&barrier) {
                Some(_) => {
                    let allocates = |duty: &Duty| matches!(duty.cause, Cause::Allocation | Cause::Final);
                    // Where accesses carry their own order, a duty beside these may need no instruction.
                    let mut paid = barrier
                        .duties
                        .iter()
                        .filter(|duty| duty.kinds.is_empty() || !(duty.kinds & barrier.fenced).is_empty());
                    totals.instructions += 1;
                    totals.allocation_instructions += usize::from(paid.all(allocates));
                }
                None => totals.elided += kinds,
            }
            let before = steps.partition_point(|step| step.0 < point);
            let home = if function.blocks.is_valid(block) { Home::Block(block) } else { Home::Edge(site.bci) };
            let repeat = *repeats.entry((before, home, barrier.kinds)).and_modify(|count| *count += 1).or_default();
            let row = *slots.entry((before, home, barrier.kinds, repeat)).or_insert_with(|| {
                rows.push((point, Row { site, is_exceptional, content: Content::Barriers(vec![None; columns.len()]) }));
                rows.len() - 1
            });
            if let Content::Barriers(cells) = &mut rows[row].1.content {
                cells[index] = Some(barrier);
            }
        }
        all_totals.push(totals);
    }
    rows.sort_by_key(|&(point, _)| point);
    (rows.into_iter().map(|(_, row)| row).collect(), all_totals)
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

/// In order.
fn barriers(mut placed: Function) -> Vec<Found> {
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
        Inst { op: Op::Barrier(barrier), site, .. } => Some(Found {
            point,
            site: *site,
            block,
            is_exceptional: !is_normal[block],
            barrier: std::mem::take(barrier),
        }),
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
