//! Bytecodes as JVMS 6.5 names them.

use std::sync::Arc;

use crate::classfile::{Basic, Code, Constant, FieldRef, Instruction, Kind, MethodRef, descriptor};
use crate::name::Name;
use crate::program::Program;

pub struct Bytecodes {
    class: Name,
    code: Option<Arc<Code>>,
}

impl Bytecodes {
    pub fn of(program: &Program, method: MethodRef) -> Bytecodes {
        let class = program.class(method.class);
        let code = class.and_then(|class| class.method(method.name, method.descriptor)?.code().ok()?);
        Bytecodes { class: method.class, code }
    }

    pub fn at(&self, bci: u32) -> Option<String> {
        let code = self.code.as_ref()?;
        let index = if code.offsets.is_empty() { bci as usize } else { code.offsets.binary_search(&bci).ok()? };
        Some(self.spell(code, code.instructions.get(index)?))
    }

    fn member(&self, class: Name, name: Name) -> String {
        if class == self.class { name.to_string() } else { format!("{}.{name}", class.dotted()) }
    }

    fn spell(&self, code: &Code, instruction: &Instruction) -> String {
        use Instruction::*;
        let field = |opcode: &str, field: &FieldRef| format!("{opcode} {}", self.member(field.class, field.name));
        let lower = |word: &dyn std::fmt::Debug| format!("{word:?}").to_lowercase();
        match instruction {
            Const(constant) => self::constant(constant),
            Load(kind, slot) => format!("{}load {slot}", letter(*kind)),
            Store(kind, slot) => format!("{}store {slot}", letter(*kind)),
            Increment(slot, by) => format!("iinc {slot}, {by}"),
            ArrayLoad(basic) => format!("{}aload", element_letter(*basic)),
            ArrayStore(basic) => format!("{}astore", element_letter(*basic)),
            Arithmetic(operator, kind) => format!("{}{}", letter(*kind), lower(operator)),
            Negate(kind) => format!("{}neg", letter(*kind)),
            Convert(from, to) => format!("{}2{}", letter(*from), element_letter(*to)),
            Compare { kind: Kind::Long, .. } => "lcmp".to_owned(),
            Compare { kind, nan } => format!("{}cmp{}", letter(*kind), if *nan < 0 { 'l' } else { 'g' }),
            If(condition, Kind::Reference, target) => {
                format!("if{}null {}", if condition.holds(0, 0) { "" } else { "non" }, code.bci(*target))
            }
            If(condition, _, target) => format!("if{} {}", lower(condition), code.bci(*target)),
            IfCompare(condition, kind, target) => {
                format!("if_{}cmp{} {}", letter(*kind), lower(condition), code.bci(*target))
            }
            Goto(target) => format!("goto {}", code.bci(*target)),
            Jsr(target) => format!("jsr {}", code.bci(*target)),
            Ret(slot) => format!("ret {slot}"),
            Switch { .. } => "switch".to_owned(),
            Return(kind) => format!("{}return", kind.map_or("", letter)),
            GetStatic(named) => field("getstatic", named),
            PutStatic(named) => field("putstatic", named),
            GetField(named) => field("getfield", named),
            PutField(named) => field("putfield", named),
            Invoke { invoke, method, .. } => {
                format!("invoke{} {}", lower(invoke), self.member(method.class, method.name))
            }
            InvokeDynamic(site) => format!("invokedynamic {}", site.name),
            New(class) => format!("new {}", class.dotted()),
            NewArray(class) if class.len() == 2 => format!("newarray {}", descriptor::source_form(&class[1..])),
            NewArray(class) => format!("anewarray {}", descriptor::source_form(&class[1..])),
            MultiNewArray(class, _) => format!("multianewarray {}", descriptor::source_form(class)),
            Throw => "athrow".to_owned(),
            CheckCast(class) => format!("checkcast {}", class.dotted()),
            InstanceOf(class) => format!("instanceof {}", class.dotted()),
            DupX1 | DupX2 | Dup2X1 | Dup2X2 => lower(instruction).replace('x', "_x"),
            Nop | Pop | Pop2 | Dup | Dup2 | Swap | ArrayLength | MonitorEnter | MonitorExit => lower(instruction),
        }
    }
}

fn constant(constant: &Constant) -> String {
    match *constant {
        Constant::Null => "aconst_null".to_owned(),
        Constant::Int(-1) => "iconst_m1".to_owned(),
        Constant::Int(value @ 0..=5) => format!("iconst_{value}"),
        Constant::Int(value @ -128..=127) => format!("bipush {value}"),
        Constant::Int(value @ -32768..=32767) => format!("sipush {value}"),
        Constant::Int(value) => format!("ldc {value}"),
        Constant::Long(value @ 0..=1) => format!("lconst_{value}"),
        Constant::Long(value) => format!("ldc2_w {value}"),
        Constant::Float(bits) => format!("ldc {:?}", f32::from_bits(bits)),
        Constant::Double(bits) => format!("ldc2_w {:?}", f64::from_bits(bits)),
        Constant::String(ref text) => format!("ldc {text:?}"),
        Constant::Class(class) => format!("ldc {}.class", class.dotted()),
        Constant::MethodType(_) | Constant::MethodHandle(_) | Constant::Dynamic(_) => "ldc".to_owned(),
    }
}

fn letter(kind: Kind) -> &'static str {
    ["i", "l", "f", "d", "a"][kind as usize]
}

fn element_letter(basic: Basic) -> &'static str {
    ["b", "b", "c", "s", "i", "l", "f", "d", "a"][basic as usize]
}
