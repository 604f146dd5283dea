//! What the compiler makes is well typed: the bundled library, and code of every kind and size.

use std::sync::Arc;

use jfence::internals::{Body, Class, Program, compile, library_class_names, library_source, verify_method};

use crate::support::{java_files, repository};

fn verify(program: &Program, class: &Class) {
    for method in &class.methods {
        verify_method(program, class, method).unwrap_or_else(|error| panic!("{error}"));
    }
}

fn compile_and_verify(source: String) {
    assert!(crate::damaged::targets::compile(&source), "{}", &source[..source.len().min(300)]);
}

/// A method at a time, it is compiled on trust. Here it gets all the checks that users' code does.
#[test]
fn the_library_compiles_as_a_whole() {
    let files: Vec<_> = library_class_names().filter_map(library_source).collect();
    if let Err(errors) = compile(&files, &Arc::default()) {
        panic!("{}", errors.iter().map(|error| format!("{error}\n")).collect::<String>());
    }
}

#[test]
fn every_method_of_the_library_compiles_on_demand_and_verifies() {
    let program = Program::of_source("A.java", "class A { }").unwrap();
    let mut waiting: Vec<String> = library_class_names().map(String::from).collect();
    let mut methods = 0;
    while let Some(name) = waiting.pop() {
        let class = program.class(name.as_str().into()).unwrap_or_else(|| panic!("{name} is not found"));
        verify(&program, &class);
        methods += class.methods.iter().filter(|method| !matches!(method.body, Body::None)).count();
        // These exist now that the methods have been compiled.
        let members = class
            .inner_classes
            .iter()
            .filter(|entry| entry.outer == Some(class.name))
            .map(|entry| entry.inner.to_string());
        let lambdas = (0..class.methods.len()).map(|key| format!("{name}$$Lambdas{key}"));
        let anonymous = (1..20).map(|number| format!("{name}${number}"));
        waiting
            .extend(members.chain(lambdas.chain(anonymous).filter(|name| program.library_has(name.as_str().into()))));
    }
    assert!(methods > 2000, "only {methods} methods");
}

#[test]
fn unusual_code_verifies() {
    let accepted = std::fs::read_to_string(repository("tests/rejected/accepted.txt")).unwrap();
    accepted.lines().for_each(|source| compile_and_verify(source.to_owned()));
    java_files("tests/typing").iter().for_each(|file| compile_and_verify(std::fs::read_to_string(file).unwrap()));
}

#[test]
fn long_and_deep_code_compiles() {
    let nested =
        |open: &str, core: &str, close: &str, depth| [open.repeat(depth), core.into(), close.repeat(depth)].concat();
    for body in [
        format!("return {}x;", "x + ".repeat(5000)),
        format!("return {}x;", "s + ".repeat(5000)),
        format!("return {}true;", "x > 0 && ".repeat(5000)),
        format!("return new StringBuilder(){};", ".append(x)".repeat(5000)),
        format!("{}return x;", "x = x * 31 + 7;".repeat(8000)),
        format!("{}x--; return x;", "if (x == 1) x++; else ".repeat(3000)),
        format!("return {};", nested("java.util.List.of(", "x", ")", 100)),
        (1..40).fold("var a0 = x;".to_owned(), |code, n| {
            format!("{code} var a{n} = java.util.Map.entry(a{0}, a{0});", n - 1)
        }) + "return a39;",
        format!("return {};", nested("g(() -> ", "x", ")", 60)),
        format!(
            "return java.util.Map.ofEntries({}java.util.Map.entry(s, x));",
            "java.util.Map.entry(s, x), ".repeat(500)
        ),
    ] {
        compile_and_verify(format!(
            "class A {{ Object f(int x, String s) {{ {body} }} <T> T g(java.util.function.Supplier<T> s) {{ return s.get(); }} void g(Runnable r) {{ }} }}"
        ));
    }
}
