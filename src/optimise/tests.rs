//! Each removal, beside a neighbour in which the same thing must stay.

use std::sync::Arc;

use super::{Options, RunTime, optimise};
use crate::analysis::{Shape, World};
use crate::ir::{Block, Function, MethodRef, Op, Purpose, Translator};
use crate::name::Name;
use crate::program::{Inputs, Program};
use crate::source::SourceFile;

const MEMBERS: &str = "
    int plain, other; volatile int flag; final int fixed = table.length; T next;
    static T shared; static int[] table;
    static final java.lang.invoke.VarHandle PLAIN;
    static {
        try { PLAIN = java.lang.invoke.MethodHandles.lookup().findVarHandle(T.class, \"plain\", int.class); }
        catch (ReflectiveOperationException e) { throw new Error(e); }
    }
    static native void unknown();
    static native void keep(Object object);
    static class Lazy { static final int VALUE = shared.plain; }
    static class Box { int value; volatile int state; synchronized void add() { value++; } }
    static class Leaky { Leaky() { keep(this); } }
    static class Late extends Leaky { final int late = table.length; static Late one; }
    static class Base { int size() { return 1; } }
    static class Derived extends Base { int size() { return 2; } }
    interface Source { int get(); }";

struct Unrun(Translator);

impl RunTime for Unrun {}

impl World for Unrun {
    fn program(&self) -> &Program {
        self.0.program()
    }

    fn function(&self, method: MethodRef) -> Option<Arc<Function>> {
        self.0.function(method).unwrap().map(Arc::new)
    }

    fn is_initialised(&self, class: Name) -> bool {
        class != "T$Lazy"
    }
}

fn optimised(body: &str, options: Options) -> Function {
    let parameters = "T t, T u, int[] a, int n, Object o, Base base, Source source";
    let text = format!("class T {{ {MEMBERS} static int f({parameters}) {{ int r = 0; {body} return r; }} }}");
    let inputs = Inputs { sources: vec![SourceFile::new("T.java", text)], ..Inputs::default() };
    let program = Program::load(&inputs).unwrap_or_else(|error| panic!("{error}"));
    let world = Unrun(Translator::new(Arc::new(program), Purpose::Execution));
    let method = MethodRef::new("T", "f", "(LT;LT;[IILjava/lang/Object;LT$Base;LT$Source;)I");
    optimise(world.0.function(method).unwrap().unwrap(), &world, options)
}

/// Whether an instruction's text starts with the first word of a pattern, and holds the others.
fn matches(op: &Op, pattern: &str) -> bool {
    let text = op.to_string();
    text.starts_with(pattern.split(' ').next().unwrap()) && pattern.split(' ').all(|word| text.contains(word))
}

/// How often such instructions run in a call, by the guess that a loop runs 16 times.
fn runs(function: &Function, pattern: &str) -> f64 {
    let shape = Shape::new(function);
    let count =
        |block: Block| function[block].body.iter().filter(|&&value| matches(&function[value].op, pattern)).count();
    shape.flow.order.iter().map(|&block| shape.frequencies.block(block) * count(block) as f64).sum()
}

#[track_caller]
fn assert_runs(pattern: &str, expected: f64, bodies: &[&str]) {
    for body in bodies {
        let function = optimised(body, Options::RUN);
        let found = runs(&function, pattern);
        assert!(
            (found - expected).abs() <= 0.1 + expected / 10.0,
            "`{pattern}` runs {found} times in {body}\n{function}"
        );
    }
}

#[test]
fn a_plain_load_is_reused_until_an_acquire_or_a_store_that_may_alias() {
    let between = |middle: &str| format!("r = t.plain; {middle} r += t.plain;");
    for middle in ["", "u.other = 1;", "u.flag = 1;", "a[0] = 1;", "java.lang.invoke.VarHandle.releaseFence();"] {
        assert_runs("load T.plain", 1.0, &[&between(middle)]);
    }
    for middle in [
        "u.plain = 1;",
        "r += u.flag;",
        "unknown();",
        "synchronized (u) {}",
        "r += Lazy.VALUE; if (t == null) return 0;",
        "java.lang.invoke.VarHandle.acquireFence();",
    ] {
        assert_runs("load T.plain", 2.0, &[&between(middle)]);
    }
    assert_runs("load T.fixed", 1.0, &["r = t.fixed + u.flag + t.fixed;"]);
}

#[test]
fn a_final_field_is_read_again_after_an_acquire_if_its_constructor_lets_this_escape() {
    assert_runs("load Late.late", 2.0, &["Late l = Late.one; r = l.late + u.flag + l.late;"]);
    assert_runs("load Late.late", 15.0, &["Late l = Late.one; for (int i = 0; i < n; i++) r += u.flag + l.late;"]);
    assert_runs("load T.fixed", 1.0, &["for (int i = 0; i < n; i++) r += u.flag + t.fixed;"]);
}

#[test]
fn every_volatile_or_opaque_access_to_a_shared_object_happens() {
    assert_runs("load T.flag", 2.0, &["r = t.flag + t.flag;", "t.flag = 1; r = t.flag; int unused = t.flag;"]);
    assert_runs("store T.flag", 2.0, &["t.flag = 1; t.flag = 1;"]);
    assert_runs("load opaque", 2.0, &["r = (int) PLAIN.getOpaque(t) + (int) PLAIN.getOpaque(t);"]);
    assert_runs("store T.flag", 15.0, &["for (int i = 0; i < n; i++) t.flag = 1;"]);
}

#[test]
fn an_exception_is_made_unless_its_handler_ignores_it() {
    let catches = |handler: &str| {
        let function = optimised(&format!("try {{ r = 9 / n; }} {handler}"), Options::RUN);
        function.instructions().any(|value| function[value].op == Op::Caught)
    };
    assert!(!catches("catch (ArithmeticException e) { r = -1; }"));
    assert!(!catches("catch (NullPointerException e) { keep(e); } catch (RuntimeException e) { unknown(); }"));
    assert!(catches("catch (ArithmeticException e) { keep(e); }"));
    assert!(catches("catch (NullPointerException e) { r = -1; }"));
    assert!(catches("finally { unknown(); }"));
}

#[test]
fn a_spin_loop_reads_its_flag_every_time() {
    assert_runs("load T.flag", 16.0, &["while (t.flag == 0) {}"]);
    assert_runs(
        "load T.plain",
        16.0,
        &[
            "while ((int) PLAIN.getOpaque(t) == 0) {}",
            "while ((int) PLAIN.getAcquire(t) == 0) {}",
            "while (t.plain == 0) Thread.onSpinWait();",
            "while (t.plain == 0) r += u.flag;",
            "while (t.plain == 0) unknown();",
        ],
    );
}

#[test]
fn an_invariant_load_leaves_a_loop_that_cannot_change_it() {
    let with = |rest: &str| format!("for (int i = 0; i < n; i++) {{ r += t.plain; {rest} }}");
    assert_runs("load T.plain", 1.0, &[&with(""), &with("u.flag = i;"), &with("a[i] = r;")]);
    assert_runs("load T.plain", 15.0, &[&with("u.plain = i;"), &with("r += u.flag;"), &with("unknown();")]);
}

#[test]
fn a_static_final_field_is_not_read_before_its_class_is_initialised() {
    assert_runs("load VALUE", 15.0, &["for (int i = 0; i < n; i++) r += Lazy.VALUE;"]);
}

#[test]
fn a_rare_call_does_not_keep_loads_in_a_loop() {
    let body =
        "for (int i = 0; i < n; i++) { r += t.plain; try { r += 9 / a[i]; } catch (Exception e) { unknown(); } }";
    assert_runs("load T.plain", 1.0, &[body]);
}

#[test]
fn bounds_checks_go_only_where_they_must_pass() {
    assert_runs(
        "check <=",
        0.0,
        &[
            "for (int i = 0; i < a.length; i++) r += a[i];",
            "for (int i = a.length - 1; i >= 0; i--) r += a[i];",
            "for (int i = 0; i < n; i++) r += a[i + 1];",
            "if (n >= 0 && n < a.length) r = a[n];",
        ],
    );
    assert_runs("check <=", 1.0, &["r = a[n % a.length];", "r = a[n] + a[n];"]);
    assert_runs("check <=", 0.5, &["if (n < a.length) r = a[n];"]);
    assert_runs("check <=", 15.0, &["for (int i = 0; i < n; i++) r += a[i * i];"]);
}

#[test]
fn an_object_that_never_escapes_goes_with_its_locks_and_volatile_accesses() {
    let private = "Box box = new Box(); box.add(); box.state = n; r = box.value + box.state;";
    for pattern in ["new", "lock", "store volatile", "load volatile"] {
        assert_runs(pattern, 0.0, &[private]);
        assert_runs(pattern, 1.0, &["Box box = new Box(); keep(box); box.add(); box.state = n; r = box.state;"]);
    }
}

#[test]
fn only_a_monitor_that_is_already_held_is_not_entered() {
    assert_runs("lock", 1.0, &["synchronized (t) { unknown(); synchronized (t) { unknown(); } }"]);
    assert_runs("lock", 2.0, &["synchronized (t) { unknown(); synchronized (u) { unknown(); } }"]);
}

#[test]
fn adjacent_critical_sections_join_only_across_plain_code() {
    let around = |gap: &str| format!("synchronized (t) {{ t.plain++; }} {gap} synchronized (t) {{ t.other++; }}");
    assert_runs("lock", 1.0, &[&around(""), &around("r += u.plain;")]);
    assert_runs("lock", 2.0, &[&around("r += u.flag;"), &around("u.flag = 1;"), &around("unknown();")]);
}

#[test]
fn a_loop_that_keeps_a_monitor_still_lets_it_go() {
    let function = optimised("while (n != 0) synchronized (t) { t.plain++; }", Options::RUN);
    let iterations = runs(&function, "store T.plain");
    assert!(runs(&function, "lock") < iterations / 4.0, "{function}");
    // The loop has no way out, so only the bound can lead to these.
    let function = optimised("while (true) { synchronized (t) { t.plain++; } if (false) break; }", Options::RUN);
    assert!(runs(&function, "unlock") > runs(&function, "store T.plain") / 200.0, "{function}");
}

#[test]
fn a_virtual_call_is_bound_only_if_its_receiver_is_sure() {
    assert_runs("call", 0.0, &["r = new Derived().size();", "Source seven = () -> 7; r = seven.get();"]);
    assert_runs("call interface", 1.0, &["r = source.get();"]);
    assert!(runs(&optimised("r = base.size();", Options::RUN), "is_exactly") >= 1.0);
}

#[test]
fn a_listing_keeps_every_access() {
    let function = optimised("Box box = new Box(); box.add(); r = t.plain + t.plain;", Options::LISTING);
    assert_eq!(["load T.plain", "new", "lock"].map(|pattern| runs(&function, pattern).round()), [2.0, 1.0, 1.0]);
}
