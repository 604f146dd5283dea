//! Generates the class whose loops call a test's methods, so that the optimiser can inline them.
//!
//! Its static fields hold a batch: the states, the results, and a column for each of their fields.

mod count;
mod reuse;

use crate::classfile::{
    Arithmetic, Basic, Class, Condition, Constant, Field, FieldRef, Flags, Instruction, Invoke, Kind, MethodRef,
    descriptor,
};
use crate::codegen::assembler::{Assembler, Slot};
use crate::harness::{Argument, Test, TestMethod};
use crate::name::{Name, name};
use crate::program::Program;

pub const TALLY: &str = "jfence/internal/Tally";

/// A column has so many elements more than the batch has samples.
pub const COLUMN_MARGIN: u32 = 2048;

/// The generated methods. A range of samples is passed as its start and its end.
#[derive(Clone)]
pub struct Glue {
    /// Takes the batch's size, a power of two; the number of unused states after each; and an odd
    /// number that shuffles them.
    pub make: MethodRef,
    /// Each takes a range.
    pub actors: Vec<MethodRef>,
    pub signal: Option<MethodRef>,
    /// Reads a range of states into this CPU's cache.
    pub touch: MethodRef,
    pub arbiter: Option<MethodRef>,
    /// Both take a range and the thread's number, count outcomes, and give the sample at which they
    /// stopped. The first stops at an outcome that is new, so that its loop can be small.
    pub count: Option<[MethodRef; 2]>,
    /// Takes a range, and gives it new states and results.
    pub renew: MethodRef,
    /// The same, but clears those that can be used again.
    pub clear: MethodRef,
    /// A volatile field that is read after each step.
    pub caller: FieldRef,
    /// The batches whose objects `clear` uses again.
    pub reusable: Vec<Batch>,
}

/// An array of states or of results.
#[derive(Clone)]
pub struct Batch {
    pub array: FieldRef,
    class: Name,
    /// Each field of the objects, with an array that may hold it instead. `None` if they cannot be used again.
    pub columns: Option<Vec<(FieldRef, FieldRef)>>,
}

struct Generator<'a> {
    test: &'a Test,
    class: Class,
    /// The states, then the results if there are any.
    batches: Vec<Batch>,
}

/// The locals that a step's arguments come from.
#[derive(Clone, Copy)]
struct Sample {
    index: Slot,
    state: Slot,
    result: Option<Slot>,
}

pub fn define(program: &Program, test: &Test) -> Result<Glue, String> {
    let name = Name::new(&format!("{}$$Stress", test.class));
    let batch = |(role, class): (&str, Name)| {
        let column = |(number, field): (usize, FieldRef)| {
            (field, FieldRef::new(&name, &format!("{role}{number}"), &format!("[{}", field.descriptor)))
        };
        let columns = reuse::fields(program, class).map(|fields| fields.into_iter().enumerate().map(column).collect());
        Batch { array: FieldRef::new(&name, role, &descriptor::array_of(&class)), class, columns }
    };
    let batches =
        ["states", "results"].into_iter().zip([test.state].into_iter().chain(test.result)).map(batch).collect();
    let mut generator = Generator { test, class: Class::new(name, Flags::FINAL | Flags::SYNTHETIC), batches };
    let glue = Glue {
        actors: test.actors.iter().map(|actor| generator.step(actor)).collect::<Result<_, _>>()?,
        signal: test.signal.as_ref().map(|signal| generator.step(signal)).transpose()?,
        caller: generator.caller(),
        make: generator.make()?,
        touch: generator.touch()?,
        arbiter: test.arbiter.as_ref().map(|arbiter| generator.step(arbiter)).transpose()?,
        count: if test.result.is_some() { Some([generator.count(true)?, generator.count(false)?]) } else { None },
        renew: generator.reset(false)?,
        clear: generator.reset(true)?,
        reusable: generator.batches.iter().filter(|batch| batch.columns.is_some()).cloned().collect(),
    };
    let fields = [generator.holder(), generator.thread()].into_iter().chain(generator.arrays());
    let mut fields: Vec<Field> = fields.map(|field| Field::new(field.name, field.descriptor, Flags::STATIC)).collect();
    fields.push(Field::new(glue.caller.name, glue.caller.descriptor, Flags::STATIC | Flags::VOLATILE));
    program.define(Class { fields, ..generator.class });
    Ok(glue)
}

impl Generator<'_> {
    /// The one object of the test's class, where that is not the state's.
    fn holder(&self) -> FieldRef {
        FieldRef::new(&self.class.name, "holder", &descriptor::of_class(&self.test.class))
    }

    /// In termination mode, the actor's thread is the one that makes the state.
    fn thread(&self) -> FieldRef {
        FieldRef::new(&self.class.name, "thread", "Ljava/lang/Thread;")
    }

    fn caller(&self) -> FieldRef {
        FieldRef::new(&self.class.name, "caller", "I")
    }

    fn arrays(&self) -> Vec<FieldRef> {
        let columns = self.batches.iter().flat_map(|batch| batch.columns.iter().flatten()).map(|&(_, column)| column);
        self.batches.iter().map(|batch| batch.array).chain(columns).collect()
    }

    fn fetch_batches(&self, code: &mut Assembler) -> Vec<Slot> {
        let fetch = |batch: &Batch| {
            code.emit(Instruction::GetStatic(batch.array));
            code.save()
        };
        self.batches.iter().map(fetch).collect()
    }

    fn begin(&self, descriptor: &str) -> Assembler {
        let name = Name::new(&format!("loop{}", self.class.methods.len()));
        Assembler::new(self.class.name, name, Name::new(descriptor), Flags::STATIC)
    }

    fn end(&mut self, mut code: Assembler) -> Result<MethodRef, String> {
        code.return_result();
        let method = code.finish().map_err(|cause| cause.0)?;
        Ok(self.class.methods.push_mut(method).reference(self.class.name))
    }

    fn make(&mut self) -> Result<MethodRef, String> {
        let mut code = self.begin("(III)V");
        let &[size, gap, shuffle] = code.parameters() else { unreachable!("it has three parameters") };
        if self.test.class != self.test.state {
            construct(&mut code, self.test.class);
            code.emit(Instruction::PutStatic(self.holder()));
        }
        if self.test.needs_thread() {
            code.call(Invoke::Static, "java/lang/Thread", "currentThread", "()Ljava/lang/Thread;");
            code.emit(Instruction::PutStatic(self.thread()));
        }
        for array in self.arrays() {
            code.load(size);
            if self.batches.iter().all(|batch| batch.array != array) {
                code.int(COLUMN_MARGIN as i32);
                code.emit(Instruction::Arithmetic(Arithmetic::Add, Kind::Int));
            }
            code.emit(Instruction::NewArray(array.descriptor));
            code.emit(Instruction::PutStatic(array));
        }
        let arrays = self.fetch_batches(&mut code);
        code.int(0);
        let zero = code.save();
        repeat(&mut code, zero, size, |code, count| {
            code.load(count);
            code.load(shuffle);
            code.emit(Instruction::Arithmetic(Arithmetic::Mul, Kind::Int));
            code.load(size);
            code.emit(Instruction::Arithmetic(Arithmetic::Rem, Kind::Int));
            let index = code.save();
            // Stored, or the optimiser would not make the unused ones.
            repeat(code, zero, gap, |code, _| renew(code, arrays[0], index, self.test.state));
            self.batches.iter().zip(&arrays).for_each(|(batch, &array)| renew(code, array, index, batch.class));
        });
        self.end(code)
    }

    fn step(&mut self, step: &TestMethod) -> Result<MethodRef, String> {
        let mut code = self.begin("(II)V");
        self.each_sample(&mut code, |code, sample| {
            self.call(code, step, sample);
            // As a caller might. Otherwise `optimal` would move a StoreLoad out of the actor and out of this
            // loop, and the barriers that run would not be those that are listed and checked.
            code.emit(Instruction::GetStatic(self.caller()));
            code.pop();
        });
        self.end(code)
    }

    fn touch(&mut self) -> Result<MethodRef, String> {
        let mut code = self.begin("(II)I");
        code.int(0);
        let sum = code.save();
        let fields = self.batches[0].columns.iter().flatten().filter(|(field, _)| field.basic().widens_to(Basic::Long));
        self.each_sample(&mut code, |code, sample| {
            for &(field, _) in fields {
                code.load(sample.state);
                code.emit(Instruction::GetField(field));
                code.convert(field.basic(), Basic::Int);
                code.load(sum);
                code.emit(Instruction::Arithmetic(Arithmetic::Add, Kind::Int));
                code.store(sum);
            }
        });
        code.load(sum);
        self.end(code)
    }

    fn count(&mut self, only_known: bool) -> Result<MethodRef, String> {
        let mut code = self.begin("(III)I");
        code.load(code.parameters()[2]);
        code.call(Invoke::Static, TALLY, "of", &format!("(I)L{TALLY};"));
        let tally = code.save();
        code.load(tally);
        code.emit(Instruction::GetField(FieldRef::new(TALLY, "table", "[J")));
        let table = code.save();
        self.each_sample(&mut code, |code, sample| {
            let result = sample.result.expect("only a result is counted");
            let own_fields = self.test.result_fields.iter().copied().map(Some);
            let fields: &[count::Part] = &if self.test.has_own_text { vec![None] } else { own_fields.collect() };
            if !only_known {
                return count::count_any(code, tally, result, fields);
            }
            let counted = code.label();
            count::count_known(code, [tally, table], result, fields);
            code.branch(Condition::Ne, Kind::Int, counted);
            code.load(sample.index);
            code.return_result();
            code.bind(counted);
        });
        code.load(code.parameters()[1]);
        self.end(code)
    }

    fn reset(&mut self, reuses: bool) -> Result<MethodRef, String> {
        let mut code = self.begin("(II)V");
        let (arrays, from, to) = (self.fetch_batches(&mut code), code.parameters()[0], code.parameters()[1]);
        repeat(&mut code, from, to, |code, index| {
            for (batch, &array) in self.batches.iter().zip(&arrays) {
                let Some(columns) = batch.columns.as_ref().filter(|_| reuses) else {
                    renew(code, array, index, batch.class);
                    continue;
                };
                let object = element(code, array, index);
                for &(field, _) in columns {
                    code.load(object);
                    zero(code, field.basic());
                    code.emit(Instruction::PutField(field));
                }
                code.load(object);
                code.construct(batch.class, name!("()V"));
            }
        });
        self.end(code)
    }

    /// Loops over the range that the first two parameters give.
    fn each_sample(&self, code: &mut Assembler, body: impl FnOnce(&mut Assembler, Sample)) {
        let arrays = self.fetch_batches(code);
        repeat(code, code.parameters()[0], code.parameters()[1], |code, index| {
            let objects: Vec<Slot> = arrays.iter().map(|&array| element(code, array, index)).collect();
            body(code, Sample { index, state: objects[0], result: objects.get(1).copied() });
        });
    }

    fn call(&self, code: &mut Assembler, step: &TestMethod, sample: Sample) {
        match step.is_static {
            true => {}
            false if self.test.class == self.test.state => code.load(sample.state),
            false => code.emit(Instruction::GetStatic(self.holder())),
        }
        for argument in &step.arguments {
            match (argument, sample.result) {
                (Argument::Thread, _) => code.emit(Instruction::GetStatic(self.thread())),
                (Argument::Result, Some(result)) => code.load(result),
                _ => code.load(sample.state),
            }
        }
        let invoke = if step.is_static { Invoke::Static } else { Invoke::Special };
        code.emit(Instruction::Invoke { invoke, method: step.method, interface: false });
        if descriptor::result_kind(&step.method.descriptor).is_some() {
            code.pop();
        }
    }
}

fn element(code: &mut Assembler, array: Slot, index: Slot) -> Slot {
    code.load(array);
    code.load(index);
    code.emit(Instruction::ArrayLoad(Basic::Reference));
    code.save()
}

fn zero(code: &mut Assembler, basic: Basic) {
    code.emit(Instruction::Const(match basic.kind() {
        Kind::Int => Constant::Int(0),
        Kind::Long => Constant::Long(0),
        Kind::Float => Constant::Float(0),
        Kind::Double => Constant::Double(0),
        Kind::Reference => Constant::Null,
    }));
}

fn construct(code: &mut Assembler, class: Name) {
    code.allocate(class);
    code.construct(class, name!("()V"));
}

fn renew(code: &mut Assembler, array: Slot, index: Slot, class: Name) {
    code.load(array);
    code.load(index);
    construct(code, class);
    code.emit(Instruction::ArrayStore(Basic::Reference));
}

fn repeat(code: &mut Assembler, from: Slot, to: Slot, body: impl FnOnce(&mut Assembler, Slot)) {
    let scope = code.scope();
    code.load(from);
    let (index, end) = (code.save(), code.label());
    let (head, inner) = (code.loop_head(), code.scope());
    code.load(index);
    code.load(to);
    code.branch_comparing(Condition::Ge, Kind::Int, end);
    body(code, index);
    code.leave(inner);
    code.increment(index, 1);
    code.goto(head);
    code.bind(end);
    code.leave(scope);
}
