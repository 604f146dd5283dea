//! Compiles a test's loops for one [`Build`].
//!
//! For [`Layout::Columns`], field `f` of `batch[i]` becomes element `i` of an array for `f`. Sound
//! because each variable is still a variable of its own, accessed in the same modes, and because it is
//! done only if every loop uses the batch's objects for nothing but their fields.

use rustc_hash::FxHashMap;

use super::glue::{Batch, COLUMN_MARGIN, Glue};
use super::hinder;
use super::variation::{Build, Layout};
use crate::ir::{Arithmetic, Basic, Block, Check, Constant, FieldRef, Function, Kind, Mode, Op, Place, Site, Value};
use crate::native::layout;
use crate::optimise::Options;
use crate::runtime::{Entry, Runner};

pub struct Code {
    pub make: Entry,
    pub touch: Entry,
    pub count_known: Entry,
    pub count_any: Entry,
    pub arbiter: Option<Entry>,
    pub reset: Entry,
    pub actors: Vec<Entry>,
}

impl Code {
    pub fn compile(runner: &Runner, glue: &Glue, build: Build) -> Result<Code, String> {
        let (layout, options) = (build.layout, Options::varied(build.compiler));
        let [known, any] = glue.count.expect("a test in continuous mode has a result");
        let reset = if layout == Layout::NewObjects { glue.renew } else { glue.clear };
        let harness =
            [reset, glue.touch, known, any].into_iter().chain(glue.arbiter).map(|method| (method, Options::RUN));
        let methods = harness.chain(glue.actors.iter().map(|&actor| (actor, options)));
        let mut functions: Vec<Function> =
            methods.map(|(method, options)| runner.optimise(method, options)).collect::<Result<_, _>>()?;
        functions.iter_mut().for_each(|function| drop_needless_caller(function, glue.caller));
        if layout != Layout::NewObjects {
            make_plain(&mut functions[0]);
            make_plain(&mut functions[1]);
        }
        for batch in glue.reusable.iter().filter(|_| layout == Layout::Columns) {
            if let Some(rewritten) = functions.iter().map(|function| in_columns(function, batch)).collect() {
                functions = rewritten;
            }
        }
        if build.is_hindered {
            runner.initialise(hinder::method().class)?;
        }
        let actors = functions.split_off(functions.len() - glue.actors.len()).into_iter().enumerate();
        let actors = actors.map(|(number, function)| {
            runner.compile_function(function, |placed| {
                if build.is_hindered {
                    hinder::hinder(placed, number)
                }
            })
        });
        let actors = actors.collect();
        let entries: Vec<Entry> =
            functions.into_iter().map(|function| runner.compile_function(function, |_| ())).collect();
        let make = runner.compile(glue.make, Options::LISTING)?;
        let [reset, touch, count_known, count_any] = std::array::from_fn(|index| entries[index]);
        Ok(Code { make, reset, touch, count_known, count_any, arbiter: entries.get(4).copied(), actors })
    }
}

/// The read of `caller` only keeps the StoreLoad of a volatile store in its place.
fn drop_needless_caller(function: &mut Function, caller: FieldRef) {
    let Function { blocks, values, .. } = function;
    let mut instructions = blocks.values().flat_map(|block| &block.body);
    if !instructions.any(|&value| matches!(values[value].op, Op::Store(_, _, Mode::Volatile))) {
        let is_caller = |value: Value| values[value].op == Op::Load(Place::Static(caller), Mode::Volatile);
        blocks.values_mut().for_each(|block| block.body.retain(|&value| !is_caller(value)));
    }
}

/// Clearing and touching need no barriers: the threads meet between them and the actors.
fn make_plain(function: &mut Function) {
    for instruction in function.values.values_mut() {
        if let Op::Load(Place::Field(..), mode @ Mode::Volatile)
        | Op::Store(Place::Field(..), _, mode @ Mode::Volatile) = &mut instruction.op
        {
            *mode = Mode::Plain;
        }
    }
}

/// `None` if the function needs the objects themselves.
fn in_columns(function: &Function, batch: &Batch) -> Option<Function> {
    let op = |value: Value| function.values.get(value).map(|instruction| &instruction.op);
    let is_batch = |array: Value| matches!(op(array), Some(Op::Load(Place::Static(field), _)) if *field == batch.array);
    let index_of = |object: Value| match *op(object)? {
        Op::Load(Place::Element { array, index, .. }, _) if is_batch(array) => Some(index),
        _ => None,
    };
    let is_needed = |value: Value| index_of(value).is_some() || is_batch(value);
    if function.blocks.values().any(|block| block.end.operands().any(is_needed)) {
        return None;
    }

    let mut rewritten = function.clone();
    let mut columns = FxHashMap::<FieldRef, (Value, Value)>::default();
    for (number, &(field, column)) in batch.columns.as_ref()?.iter().enumerate() {
        let load = rewritten.make(Op::Load(Place::Static(column), Mode::Plain), Some(Kind::Reference), Site::START);
        let first = Op::Const(Constant::Int(first_element(number, field.basic())));
        let first = rewritten.make(first, Some(Kind::Int), Site::START);
        rewritten[Block::ENTRY].body.splice(..0, [load, first]);
        columns.insert(field, (load, first));
    }
    let mut indices = FxHashMap::<Value, Value>::default();
    for value in function.instructions() {
        if let Some((Place::Field(object, field), _)) = function[value].op.access()
            && let Some(index) = index_of(object)
        {
            let sum = Op::Binary(Arithmetic::Add, index, columns.get(&field)?.1);
            indices.insert(value, rewritten.make(sum, Some(Kind::Int), function[value].site));
        }
        match &mut rewritten[value].op {
            // The object stays in its array, so a check of it still passes.
            Op::Check(Check::NotNull(_) | Check::Cast(..)) | Op::ArrayLength(_) => continue,
            Op::Compare(_, array, _) if is_batch(*array) => continue,
            _ if index_of(value).is_some() => continue,
            Op::Load(place, _) | Op::Store(place, ..) | Op::Update(place, ..) => {
                if let Some((field, &index)) = place.field().zip(indices.get(&value)) {
                    *place = Place::Element { array: columns[&field].0, index, basic: field.basic() };
                }
            }
            _ => {}
        }
        if rewritten[value].op.operands().into_iter().any(is_needed) {
            return None;
        }
    }
    for block in rewritten.blocks.values_mut() {
        block.body =
            block.body.iter().flat_map(|value| indices.get(value).into_iter().chain([value])).copied().collect();
    }
    drop_unused_objects(&mut rewritten, |value| index_of(value).is_some());
    Some(rewritten)
}

/// Where sample 0 is in a column. A large array starts a page, so this starts a cache line: a stride
/// that shared a line with the last would find it already taken. Columns start at different places in
/// their pages, or the CPU would take a load from one for a load of what it has just stored in another.
fn first_element(column: usize, basic: Basic) -> i32 {
    ((COLUMN_MARGIN / 8 * (column as u32 % 8 + 1) - layout::elements(basic)) / basic.size()) as i32
}

/// No object of a batch is null. One that a cast still needs is loaded as before.
fn drop_unused_objects(function: &mut Function, is_object: impl Fn(Value) -> bool) {
    let is_null_check = |op: &Op| matches!(*op, Op::Check(Check::NotNull(object)) if is_object(object));
    let tried: Vec<Value> = function.blocks.keys().filter_map(|block| function.tried(block)).collect();
    let Function { blocks, values, .. } = function;
    let mut is_used = vec![false; values.len()];
    for block in blocks.values_mut() {
        block.body.retain(|value| !is_null_check(&values[*value].op) || tried.contains(value));
        block
            .body
            .iter()
            .flat_map(|&value| values[value].op.operands())
            .for_each(|used| is_used[used.as_u32() as usize] = true);
    }
    for block in blocks.values_mut() {
        block.body.retain(|&value| is_used[value.as_u32() as usize] || !is_object(value));
    }
}
