//! Generates classes: all of a top-level class, or one method of a library class.

mod accessors;
mod captures;
mod helper;
mod implicit;
mod inner_classes;
mod outline;
mod survey;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::captures::{Capture, Variable};
use self::helper::Helper;
pub use self::outline::{Outline, Recipe};
pub(super) use self::outline::{assertions_field, values_array, values_field};
use self::survey::Survey;
use super::assembler::Assembler;
use super::body::BodyGenerator;
use super::walk::Node;
use crate::classfile::{Body, Class, Flags, Instruction, Method, MethodRef, RELEASES};
use crate::name::Name;
use crate::semantics::tree::{ClassBody, Initialiser, MethodBody};
use crate::semantics::{ClassId, FieldOrigin, SourceClass, Symbols};
use crate::source::{Diagnostic, SourceFile, Span};

/// A class, and where in the source its parts came from.
pub struct Generated {
    pub class: Class,
    pub file: Arc<SourceFile>,
    /// The fields that it declares, each from its type to its name.
    pub fields: Vec<(Name, Span)>,
    span: Span,
    method_spans: Vec<Span>,
}

impl Generated {
    pub fn write(&self) -> Result<Vec<u8>, Diagnostic> {
        super::write(&self.class).map_err(|error| self.error(error.method, error.message))
    }

    /// An error at the class, or at its method in this position.
    pub fn error(&self, method: Option<usize>, message: String) -> Diagnostic {
        Diagnostic::new(&self.file, method.map_or(self.span, |method| self.method_spans[method]), message)
    }

    fn add(&mut self, method: Method, span: Span) {
        self.class.methods.push(method);
        self.method_spans.push(span);
    }
}

/// The typed code that a method may be made from.
#[derive(Clone, Copy)]
pub struct Typed<'a> {
    pub body: Option<&'a MethodBody>,
    /// Only a constructor and the class initialiser use them.
    pub initialisers: &'a [Initialiser],
}

/// A top-level class, first, and every class in it.
pub fn generate(symbols: &Symbols, body: &ClassBody) -> Result<Vec<Generated>, Vec<Diagnostic>> {
    let mut generator = Generator::new(symbols, Some(body));
    generator.class(body);
    generator.finish_helper();
    let needed = if symbols.is_implicit(body.class) { 25 } else { generator.release };
    let mut classes = generator.result()?;
    classes.iter_mut().for_each(|generated| generated.class.version = 44 + symbols.release().unwrap_or(needed));
    let host = symbols.class_name(body.class);
    classes.sort_by_key(|generated| generated.class.name != host);
    classes[0].class.nest_members = classes[1..].iter().map(|member| member.class.name).collect();
    inner_classes::complete(symbols, &mut classes);
    Ok(classes)
}

/// A library class without its code, and without what only compilers and reflection read.
pub fn outline(symbols: &Symbols, class: ClassId) -> Outline {
    Generator::new(symbols, None).outline(class, false)
}

/// The code of one method of a library class, and the classes that it brings with it.
///
/// The class is already in use and can take no more methods, so lambdas go to a new class, `holder`.
pub fn generate_one_method(
    symbols: &Symbols,
    class: ClassId,
    (header, recipe): (&Method, Recipe),
    typed: Typed,
    holder: Name,
) -> Result<(Body, Vec<Class>), Vec<Diagnostic>> {
    let mut generator = Generator::new(symbols, None);
    let code = typed.body.map(|body| Node::Block(&body.block));
    let survey = Survey::of(typed.initialisers.iter().map(Node::of_initialiser).chain(code));
    let nest_host = Some(symbols.class_name(symbols.outermost(class)));
    generator.open(class, Class { nest_host, ..Class::new(holder, Flags::FINAL | Flags::SUPER) }, survey);
    let body = generator.method(header, recipe, typed);
    generator.close(None);
    let classes = generator.result()?.into_iter().map(|generated| generated.class);
    Ok((body, classes.filter(|class| class.name != holder || !class.methods.is_empty()).collect()))
}

pub(super) struct Generator<'a> {
    pub symbols: &'a Symbols,
    /// `None` for library code, which only jfence runs: it checks no access and enables no assertion there.
    top_level: Option<&'a ClassBody>,
    /// Of each local or anonymous class that has been reached.
    captures: FxHashMap<ClassId, Rc<[Capture]>>,
    /// The class being generated, last, and those that enclose it.
    open: Vec<OpenClass>,
    finished: Vec<Generated>,
    helper: Helper,
    /// The oldest Java that can run the code so far.
    release: u16,
    errors: Vec<Diagnostic>,
}

pub(super) struct OpenClass {
    pub id: ClassId,
    output: Generated,
    pub survey: Survey,
    /// By number. A lambda in a `finally` block or an initialiser is reached more than once.
    pub lambdas: Vec<Option<LambdaBody>>,
    accessors: Vec<(Instruction, Method)>,
}

pub(super) struct LambdaBody {
    pub method: Method,
    pub span: Span,
    pub captured: Vec<Variable>,
}

impl OpenClass {
    /// The class that takes the lambdas' bodies.
    pub fn holder(&self) -> &Class {
        &self.output.class
    }

    pub fn reference(&self, method: &Method) -> MethodRef {
        method.reference(self.output.class.name)
    }
}

impl<'a> Generator<'a> {
    fn new(symbols: &'a Symbols, top_level: Option<&'a ClassBody>) -> Generator<'a> {
        Generator {
            symbols,
            top_level,
            captures: FxHashMap::default(),
            open: Vec::new(),
            finished: Vec::new(),
            helper: Helper::default(),
            release: *RELEASES.start(),
            errors: Vec::new(),
        }
    }

    pub fn is_library(&self) -> bool {
        self.top_level.is_none()
    }

    pub fn require_release(&mut self, release: u16) {
        self.release = self.release.max(release);
    }

    pub fn current(&mut self) -> &mut OpenClass {
        self.open.last_mut().expect("code is generated only within a class")
    }

    pub fn source(&self, class: ClassId) -> &'a SourceClass {
        self.symbols.class(class).source().expect("only a class with source is generated")
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        let error = Diagnostic::new(&self.current().output.file, span, message);
        if !self.errors.iter().any(|earlier| earlier.span == span) {
            self.errors.push(error);
        }
    }

    /// The finished method, or an empty one after reporting why there is none.
    pub fn assemble(&mut self, code: Assembler, span: Span) -> Method {
        let header = code.header().clone();
        code.finish().unwrap_or_else(|error| {
            self.error(span, error.0);
            header
        })
    }

    pub fn class(&mut self, body: &'a ClassBody) {
        let survey = Survey::of_class(self.symbols, body);
        let Outline { mut class, recipes } = self.outline(body.class, survey.has_assertion && !self.is_library());
        let headers = std::mem::take(&mut class.methods);
        self.open(body.class, class, survey);
        let bodies: FxHashMap<_, _> = body.methods.iter().map(|method| (method.method, method)).collect();
        let mut initialiser = None;
        for (mut method, recipe) in headers.into_iter().zip(recipes) {
            let own = if let Recipe::Method(method) = recipe { bodies.get(&method).copied() } else { None };
            method.body = self.method(&method, recipe, Typed { body: own, initialisers: &body.initialisers });
            match recipe {
                Recipe::ClassInitialiser => initialiser = Some(method),
                _ => {
                    let span = self.span(recipe);
                    self.current().output.add(method, span);
                }
            }
        }
        body.members.iter().for_each(|member| self.class(member));
        self.close(initialiser);
    }

    fn method(&mut self, header: &Method, recipe: Recipe, typed: Typed<'a>) -> Body {
        if header.flags.has(Flags::ABSTRACT | Flags::NATIVE) {
            return Body::None;
        }
        let (class, span) = (self.current().id, self.span(recipe));
        let mut code = Assembler::new(self.symbols.class_name(class), header.name, header.descriptor, header.flags);
        code.line(self.source(class).file.line(span));
        let code = match (recipe, typed.body) {
            (Recipe::ClassInitialiser, _) => BodyGenerator::new(self, code).class_initialiser(typed.initialisers),
            (_, Some(body)) => BodyGenerator::new(self, code).method(body, typed.initialisers),
            (_, None) => implicit::generate(self.symbols, class, recipe, code),
        };
        self.assemble(code, span).body
    }

    fn span(&mut self, recipe: Recipe) -> Span {
        match recipe {
            Recipe::Method(method) => self.symbols.method(method).span,
            _ => self.current().output.span,
        }
    }

    fn open(&mut self, id: ClassId, class: Class, survey: Survey) {
        let fields = self.symbols.fields(id).iter().map(|&field| self.symbols.field(field));
        let declared = fields.filter_map(|field| match &field.origin {
            FieldOrigin::Declared(variable) => Some((field.name, variable.ty.span.to(field.span))),
            _ => None,
        });
        let output = Generated { fields: declared.collect(), ..self.output(id, class) };
        let lambdas = std::iter::repeat_with(|| None).take(survey.lambda_count()).collect();
        self.open.push(OpenClass { id, output, survey, lambdas, accessors: Vec::new() });
    }

    fn output(&self, id: ClassId, mut class: Class) -> Generated {
        let source = self.source(id);
        class.source_file = Some(outline::file_name(&source.file));
        let (fields, method_spans) = Default::default();
        Generated { class, file: Arc::clone(&source.file), fields, span: source.declaration.at, method_spans }
    }

    fn close(&mut self, initialiser: Option<Method>) {
        let Some(OpenClass { mut output, lambdas, accessors, .. }) = self.open.pop() else { return };
        let span = output.span;
        accessors.into_iter().for_each(|(_, accessor)| output.add(accessor, span));
        lambdas.into_iter().rev().flatten().for_each(|lambda| output.add(lambda.method, lambda.span));
        initialiser.into_iter().for_each(|initialiser| output.add(initialiser, span));
        self.finished.push(output);
    }

    fn result(self) -> Result<Vec<Generated>, Vec<Diagnostic>> {
        if self.errors.is_empty() { Ok(self.finished) } else { Err(self.errors) }
    }
}
