//! Generates the class whose loops call a test's methods, so that the optimiser can inline them.
//!
//! Its static fields hold a batch: the states, and either the results or a column for each result field.

mod count;

use super::shape;
use crate::classfile::{
    Arithmetic, Basic, Class, Condition, Constant, Field, FieldRef, Flags, Instruction, Invoke, Kind, MethodRef,
    descriptor,
};
use crate::codegen::assembler::{Assembler, Slot};
use crate::harness::{Argument, Step, Test};
use crate::ir::Translator;
use crate::name::{Name, name};

pub const TALLY: &str = "jfence/internal/Tally";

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
    /// Takes a range and the thread's number. Runs the arbiter, counts the outcomes, and makes new states.
    pub finish: Option<MethodRef>,
    /// The same, but clears the states to use them again.
    pub finish_reusing: Option<MethodRef>,
}

struct Generator<'a> {
    test: &'a Test,
    class: Class,
    /// See [`shape::private_result_fields`].
    private: Option<Vec<Vec<FieldRef>>>,
}

/// The locals that a step's arguments come from.
#[derive(Clone, Copy)]
struct Sample {
    index: Slot,
    state: Slot,
    result: Option<Slot>,
}

pub fn define(translator: &Translator, test: &Test) -> Result<Glue, String> {
    let class = Class::new(Name::new(&format!("{}$$Stress", test.class)), Flags::FINAL | Flags::SYNTHETIC);
    let mut generator = Generator { test, class, private: shape::private_result_fields(translator, test) };
    let reusable = shape::reusable_fields(translator.program(), test);
    let actors = test.actors.iter().enumerate().map(|(number, actor)| generator.step(actor, Some(number)));
    let glue = Glue {
        actors: actors.collect::<Result<_, _>>()?,
        signal: test.signal.as_ref().map(|signal| generator.step(signal, None)).transpose()?,
        make: generator.make()?,
        touch: generator.touch()?,
        finish: test.result.map(|_| generator.finish(None)).transpose()?,
        finish_reusing: test.result.and(reusable).map(|fields| generator.finish(Some(&fields))).transpose()?,
    };
    let fields = [generator.holder()].into_iter().chain(generator.arrays());
    let fields: Vec<Field> = fields.map(|field| Field::new(field.name, field.descriptor, Flags::STATIC)).collect();
    translator.program().define(Class { fields, ..generator.class });
    Ok(glue)
}

impl Generator<'_> {
    fn field(&self, name: &str, descriptor: &str) -> FieldRef {
        FieldRef::new(&self.class.name, name, descriptor)
    }

    /// The one object of the test's class, where that is not the state's.
    fn holder(&self) -> FieldRef {
        self.field("holder", &descriptor::of_class(&self.test.class))
    }

    fn states(&self) -> FieldRef {
        self.field("states", &descriptor::array_of(&self.test.state))
    }

    /// `None` where the actors' results are private.
    fn results(&self) -> Option<FieldRef> {
        let result = self.test.result.filter(|_| self.private.is_none())?;
        Some(self.field("results", &descriptor::array_of(&result)))
    }

    fn column(&self, field: FieldRef) -> FieldRef {
        self.field(&field.name, &format!("[{}", field.descriptor))
    }

    fn columns(&self) -> Vec<FieldRef> {
        self.private.iter().flatten().flatten().copied().collect()
    }

    fn arrays(&self) -> Vec<FieldRef> {
        let columns = self.columns().into_iter().map(|field| self.column(field));
        [self.states()].into_iter().chain(self.results()).chain(columns).collect()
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
        for array in self.arrays() {
            code.load(size);
            code.emit(Instruction::NewArray(array.descriptor));
            code.emit(Instruction::PutStatic(array));
        }
        let states = fetch(&mut code, self.states());
        let results = self.results().map(|results| fetch(&mut code, results));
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
            repeat(code, zero, gap, |code, _| renew(code, states, index, self.test.state));
            renew(code, states, index, self.test.state);
            results.into_iter().zip(self.test.result).for_each(|(results, class)| renew(code, results, index, class));
        });
        self.end(code)
    }

    /// The loop of an actor, which has a number, or of the signal.
    fn step(&mut self, step: &Step, number: Option<usize>) -> Result<MethodRef, String> {
        let mut code = self.begin("(II)V");
        let own = self.private.as_ref().zip(number).map_or(&[][..], |(private, number)| &private[number]);
        let columns: Vec<Slot> = own.iter().map(|&field| fetch(&mut code, self.column(field))).collect();
        self.each_sample(&mut code, |code, sample| {
            self.call(code, step, sample);
            for (&field, &column) in own.iter().zip(&columns) {
                code.load(column);
                code.load(sample.index);
                code.load(sample.result.expect("a test with columns has a result"));
                code.emit(Instruction::GetField(field));
                code.emit(Instruction::ArrayStore(field.basic()));
            }
        });
        self.end(code)
    }

    fn touch(&mut self) -> Result<MethodRef, String> {
        let mut code = self.begin("(II)I");
        code.int(0);
        let sum = code.save();
        self.each_sample(&mut code, |code, sample| {
            // The class is in the object's header. That of an object that might be anything must be read.
            code.load(sample.state);
            code.emit(Instruction::InstanceOf(name!("java/lang/Cloneable")));
            code.load(sum);
            code.emit(Instruction::Arithmetic(Arithmetic::Add, Kind::Int));
            code.store(sum);
        });
        code.load(sum);
        self.end(code)
    }

    fn finish(&mut self, reused_fields: Option<&[FieldRef]>) -> Result<MethodRef, String> {
        let mut code = self.begin("(III)V");
        code.load(code.parameters()[2]);
        code.call(Invoke::Static, TALLY, "of", &format!("(I)L{TALLY};"));
        let tally = code.save();
        let states = fetch(&mut code, self.states());
        let results = self.results().map(|results| fetch(&mut code, results));
        let columns: Vec<_> =
            self.columns().into_iter().map(|field| (field, fetch(&mut code, self.column(field)))).collect();
        self.each_sample(&mut code, |code, sample| {
            let result = sample.result.expect("a test that is counted has a result");
            for &(field, column) in &columns {
                code.load(result);
                element(code, column, sample.index, field.basic());
                code.emit(Instruction::PutField(field));
            }
            self.test.arbiter.iter().for_each(|arbiter| self.call(code, arbiter, sample));
            count::count(code, tally, result, &self.test.result_fields);
            results.into_iter().zip(self.test.result).for_each(|(all, class)| renew(code, all, sample.index, class));
            let Some(fields) = reused_fields else { return renew(code, states, sample.index, self.test.state) };
            for &field in fields {
                code.load(sample.state);
                code.emit(Instruction::Const(Constant::Int(0)));
                code.convert(Basic::Int, field.basic());
                code.emit(Instruction::PutField(field));
            }
            code.load(sample.state);
            code.construct(self.test.state, name!("()V"));
        });
        self.end(code)
    }

    /// Loops over the range that the first two parameters give.
    fn each_sample(&self, code: &mut Assembler, body: impl Fn(&mut Assembler, Sample)) {
        let states = fetch(code, self.states());
        let results = self.results().map(|results| fetch(code, results));
        repeat(code, code.parameters()[0], code.parameters()[1], |code, index| {
            element(code, states, index, Basic::Reference);
            let state = code.save();
            let result = self.test.result.map(|class| {
                match results {
                    Some(results) => element(code, results, index, Basic::Reference),
                    None => construct(code, class),
                }
                code.save()
            });
            body(code, Sample { index, state, result });
        });
    }

    fn call(&self, code: &mut Assembler, step: &Step, sample: Sample) {
        match step.is_static {
            true => {}
            false if self.test.class == self.test.state => code.load(sample.state),
            false => code.emit(Instruction::GetStatic(self.holder())),
        }
        for argument in &step.arguments {
            code.load(sample.result.filter(|_| *argument == Argument::Result).unwrap_or(sample.state));
        }
        let invoke = if step.is_static { Invoke::Static } else { Invoke::Special };
        code.emit(Instruction::Invoke { invoke, method: step.method, interface: false });
        if descriptor::result_kind(&step.method.descriptor).is_some() {
            code.pop();
        }
    }
}

fn fetch(code: &mut Assembler, field: FieldRef) -> Slot {
    code.emit(Instruction::GetStatic(field));
    code.save()
}

fn element(code: &mut Assembler, array: Slot, index: Slot, basic: Basic) {
    code.load(array);
    code.load(index);
    code.emit(Instruction::ArrayLoad(basic));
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
