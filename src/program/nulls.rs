//! The message of a `NullPointerException` that an instruction throws, in HotSpot's words (JEP 358).
//!
//! It says what the instruction could not do, and then follows the null back through the operand stack.

use super::{Origin, Program};
use crate::classfile::{Basic, Body, Code, Constant, Flags, Instruction, Invoke, Kind, Method, MethodRef, descriptor};

/// How many steps of an expression such as `a.b[i].c` are given.
const MAX_DEPTH: u32 = 5;

impl Program {
    /// `None` in our own library, whose code is not the JDK's, and if the null may be an argument.
    pub fn describe_null(&self, reference: MethodRef, bci: u32) -> Option<String> {
        self.origin(reference.class).filter(|origin| !matches!(origin, Origin::Library | Origin::Generated))?;
        let class = self.class(reference.class)?;
        let method = class.method(reference.name, reference.descriptor)?;
        let code = method.code().ok()??;
        let index = code.offsets.binary_search(&bci).ok()?;
        let (action, depth) = action(&code.instructions[index])?;
        let trace = Trace { method, code: &code, states: states(&code, index)? };
        let cause = trace.source(index, depth).and_then(|source| {
            let is_call = matches!(code.instructions[source], Instruction::Invoke { .. });
            let prefix = if is_call { "the return value of " } else { "" };
            Some(format!(" because {prefix}\"{}\" is null", trace.expression(index, depth, MAX_DEPTH)?))
        });
        Some(format!("Cannot {action}{}", cause.unwrap_or_default()))
    }
}

/// What the instruction does, and how many slots lie above the operand that must not be null.
fn action(instruction: &Instruction) -> Option<(String, usize)> {
    use Instruction::*;
    let array = |element: Basic| match element {
        Basic::Byte | Basic::Boolean => "byte/boolean",
        Basic::Reference => "object",
        _ => element.keyword(),
    };
    let text = match *instruction {
        ArrayLoad(element) => format!("load from {} array", array(element)),
        ArrayStore(element) => format!("store to {} array", array(element)),
        ArrayLength => "read the array length".to_owned(),
        Throw => "throw exception".to_owned(),
        MonitorEnter => "enter synchronized block".to_owned(),
        MonitorExit => "exit synchronized block".to_owned(),
        GetField(field) => format!("read field \"{}\"", field.name),
        PutField(field) => format!("assign field \"{}\"", field.name),
        Invoke { invoke, method, .. } if invoke != self::Invoke::Static && !is_access(method) => {
            format!("invoke \"{}\"", method_text(method))
        }
        _ => return None,
    };
    Some((text, effect(instruction).0 - 1))
}

/// Such a call becomes an access, which checks its arguments too.
fn is_access(method: MethodRef) -> bool {
    method.class == "java/lang/invoke/VarHandle"
        || (method.class.starts_with("java/util/concurrent/atomic/") && method.class.ends_with("FieldUpdater"))
}

fn class_text(class: &str) -> String {
    match class {
        "java/lang/Object" | "java/lang/String" => class["java/lang/".len()..].to_owned(),
        _ => class.replace('/', "."),
    }
}

fn method_text(method: MethodRef) -> String {
    let parameter = |descriptor: &str| {
        let element = descriptor.trim_start_matches('[');
        let name =
            descriptor::class_of(element).map_or(Basic::of(element).keyword().to_owned(), |class| class.dotted());
        // HotSpot goes by the start of the name, and so shortens `StringBuilder` too.
        let short =
            name.strip_prefix("java.lang.").filter(|rest| rest.starts_with("Object") || rest.starts_with("String"));
        short.unwrap_or(&name).to_owned() + &"[]".repeat(descriptor.len() - element.len())
    };
    let parameters: Vec<String> = descriptor::parameters(&method.descriptor).map(parameter).collect();
    format!("{}.{}({})", class_text(&method.class), method.name, parameters.join(", "))
}

#[derive(Clone, Default)]
struct State {
    /// For each slot, the instruction that pushed it, unless that depends on the path.
    stack: Vec<Option<u32>>,
    /// A bit for each of the first 64 locals that has been assigned.
    written: u64,
}

struct Trace<'a> {
    method: &'a Method,
    code: &'a Code,
    states: Vec<Option<State>>,
}

impl Trace<'_> {
    fn source(&self, user: usize, depth: usize) -> Option<usize> {
        self.states[user].as_ref()?.stack.iter().rev().nth(depth)?.map(|source| source as usize)
    }

    /// The operand at `depth` before the instruction `user`, as source code.
    fn expression(&self, user: usize, depth: usize, steps: u32) -> Option<String> {
        let (source, steps) = (self.source(user, depth)?, steps.checked_sub(1)?);
        Some(match self.code.instructions[source] {
            Instruction::Load(Kind::Int | Kind::Reference, slot) => self.local(slot, source, user),
            Instruction::Const(Constant::Null) => "null".to_owned(),
            Instruction::Const(Constant::Int(value)) => i16::try_from(value).ok()?.to_string(),
            Instruction::ArrayLoad(Basic::Int | Basic::Reference) => {
                let part =
                    |depth, unknown: &str| self.expression(source, depth, steps).unwrap_or_else(|| unknown.to_owned());
                format!("{}[{}]", part(1, "<array>"), part(0, "..."))
            }
            Instruction::GetStatic(field) => format!("{}.{}", class_text(&field.class), field.name),
            Instruction::GetField(field) => match self.expression(source, 0, steps) {
                Some(object) => format!("{object}.{}", field.name),
                None => field.name.to_string(),
            },
            Instruction::Invoke { method, .. } => method_text(method),
            _ => return None,
        })
    }

    fn local(&self, slot: u16, load: usize, user: usize) -> String {
        if let Body::Deferred(source, key) = &self.method.body
            && let Some(name) = source.variable_name(*key, slot, self.code.offsets[load])
        {
            return name.to_string();
        }
        let is_intact = slot < 64 && self.states[user].as_ref().is_some_and(|state| state.written >> slot & 1 == 0);
        let first = u16::from(!self.method.flags.has(Flags::STATIC));
        let mut starts = descriptor::parameters(&self.method.descriptor)
            .scan(first, |next, parameter| Some(std::mem::replace(next, *next + Basic::of(parameter).kind().slots())));
        match starts.position(|start| start == slot) {
            _ if is_intact && slot < first => "this".to_owned(),
            Some(position) if is_intact => format!("<parameter{}>", position + 1),
            _ => format!("<local{slot}>"),
        }
    }
}

/// The states on the way to `goal`. `None` if it is not reached, or the stacks would take too much memory.
fn states(code: &Code, goal: usize) -> Option<Vec<Option<State>>> {
    const MAX_SLOTS: usize = 1_000_000;
    let mut states: Vec<Option<State>> = vec![None; code.instructions.len() + 1];
    states[0] = Some(State::default());
    for handler in &code.handlers {
        states[handler.target as usize] = Some(State { stack: vec![None], written: 0 });
    }
    let mut slots = 0;
    while slots < MAX_SLOTS {
        for (index, instruction) in code.instructions.iter().enumerate() {
            slots += 1;
            let Some(mut state) = states[index].clone() else { continue };
            if index == goal {
                return Some(states);
            }
            step(&mut state, index as u32, instruction)?;
            let next = instruction.falls_through().then_some(index as u32 + 1);
            for target in instruction.targets().chain(next) {
                slots = Some(slots + state.stack.len()).filter(|&slots| slots < MAX_SLOTS)?;
                let known = states[target as usize].get_or_insert_with(|| state.clone());
                known
                    .stack
                    .iter_mut()
                    .zip(&state.stack)
                    .filter(|(ours, theirs)| **ours != **theirs)
                    .for_each(|(ours, _)| *ours = None);
                known.written = state.written;
            }
        }
    }
    None
}

fn step(state: &mut State, index: u32, instruction: &Instruction) -> Option<()> {
    use Instruction::*;
    let (popped, pushed) = effect(instruction);
    let taken = state.stack.split_off(state.stack.len().checked_sub(popped)?);
    match *instruction {
        Dup | DupX1 | DupX2 | Dup2 | Dup2X1 | Dup2X2 => {
            state.stack.extend(taken[2 * popped - pushed..].iter().chain(&taken))
        }
        Swap | CheckCast(_) => state.stack.extend(taken.iter().rev()),
        Store(_, slot) => state.written |= 1_u64.checked_shl(slot.into()).unwrap_or(0),
        _ => state.stack.extend(std::iter::repeat_n(Some(index), pushed)),
    }
    Some(())
}

/// How many slots an instruction pops, and how many it pushes.
fn effect(instruction: &Instruction) -> (usize, usize) {
    use Instruction::*;
    let size = |kind: Kind| usize::from(kind.slots());
    let call = |text: &str| {
        let parameters = descriptor::parameters(text).map(|parameter| size(Basic::of(parameter).kind()));
        (parameters.sum::<usize>(), descriptor::result_kind(text).map_or(0, size))
    };
    match *instruction {
        Nop | Increment(..) | Goto(_) | Ret(_) | Return(_) => (0, 0),
        Const(Constant::Long(_) | Constant::Double(_)) => (0, 2),
        Const(Constant::Dynamic(ref constant)) => (0, size(Basic::of(&constant.descriptor).kind())),
        Const(_) | New(_) | Jsr(_) => (0, 1),
        Load(kind, _) => (0, size(kind)),
        Store(kind, _) => (size(kind), 0),
        ArrayLoad(element) => (2, size(element.kind())),
        ArrayStore(element) => (2 + size(element.kind()), 0),
        Pop | If(..) | Switch { .. } | Throw | MonitorEnter | MonitorExit => (1, 0),
        Pop2 | IfCompare(..) => (2, 0),
        Dup => (1, 2),
        DupX1 => (2, 3),
        DupX2 => (3, 4),
        Dup2 => (2, 4),
        Dup2X1 => (3, 5),
        Dup2X2 => (4, 6),
        Swap => (2, 2),
        Arithmetic(operator, kind) => (size(kind) + if operator.is_shift() { 1 } else { size(kind) }, size(kind)),
        Negate(kind) => (size(kind), size(kind)),
        Convert(from, to) => (size(from), size(to.kind())),
        Compare { kind, .. } => (2 * size(kind), 1),
        GetStatic(field) => (0, size(field.basic().kind())),
        PutStatic(field) => (size(field.basic().kind()), 0),
        GetField(field) => (1, size(field.basic().kind())),
        PutField(field) => (1 + size(field.basic().kind()), 0),
        Invoke { invoke, method, .. } => {
            let (arguments, result) = call(&method.descriptor);
            (arguments + usize::from(invoke != self::Invoke::Static), result)
        }
        InvokeDynamic(ref site) => call(&site.descriptor),
        NewArray(_) | ArrayLength | CheckCast(_) | InstanceOf(_) => (1, 1),
        MultiNewArray(_, dimensions) => (dimensions.into(), 1),
    }
}
