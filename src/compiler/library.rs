//! The bundled library, compiled one method at a time, so that a program pays only for what it uses.

use std::sync::{Arc, LazyLock, OnceLock};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::finder::Finder;
use super::{bundle, explain};
use crate::classfile::{Body, Class, ClassError, Code, CodeSource, Flags, Method};
use crate::codegen::{self, Outline, Recipe, Typed};
use crate::name::{Name, name};
use crate::semantics::tree::Initialiser;
use crate::semantics::{ClassId, Symbols};
use crate::source::Diagnostic;

static LIBRARY: LazyLock<Mutex<Library>> = LazyLock::new(|| {
    let symbols = Symbols::new(Box::new(Finder::default()));
    Mutex::new(Library { symbols, classes: FxHashMap::default(), initialisers: FxHashMap::default() })
});

/// A class of the library, whose methods are compiled when their code is first asked for.
///
/// The code of a method may name local classes, and a class that holds its lambdas. From then on
/// they are found too.
pub fn library_class(name: Name) -> Option<Arc<Class>> {
    bundle::has_top_level(bundle::top_level(&name)).then(|| LIBRARY.lock().class(name))?
}

struct Library {
    symbols: Symbols,
    classes: FxHashMap<Name, Arc<Class>>,
    /// By class, and whether they are static. Every constructor runs the same ones.
    initialisers: FxHashMap<(ClassId, bool), Vec<Initialiser>>,
}

impl Library {
    fn class(&mut self, name: Name) -> Option<Arc<Class>> {
        if let Some(class) = self.classes.get(&name) {
            return Some(Arc::clone(class));
        }
        let id = self.symbols.find_class(name)?;
        let Outline { mut class, recipes } = codegen::outline(&self.symbols, id);
        let methods =
            class.methods.iter().zip(recipes).map(|(header, recipe)| (header.clone(), recipe, OnceLock::new()));
        let source: Arc<dyn CodeSource> = Arc::new(Methods { class: id, methods: methods.collect() });
        for (key, method) in (0..).zip(&mut class.methods) {
            if !method.flags.has(Flags::ABSTRACT | Flags::NATIVE) {
                method.body = Body::Deferred(Arc::clone(&source), key);
            }
        }
        Some(Arc::clone(self.classes.entry(name).or_insert(Arc::new(class))))
    }

    fn compile(&mut self, class: ClassId, header: &Method, recipe: Recipe, key: u32) -> Result<Body, Vec<Diagnostic>> {
        let body = if let Recipe::Method(method) = recipe { self.symbols.method_body(method)? } else { None };
        let group = (class, recipe == Recipe::ClassInitialiser);
        let initialises = group.1 || header.name == name!("<init>");
        if initialises && !self.initialisers.contains_key(&group) {
            self.initialisers.insert(group, self.symbols.initialisers(class, group.1)?);
        }
        let initialisers = if initialises { &self.initialisers[&group][..] } else { &[] };
        let holder = Name::new(&format!("{}$$Lambdas{key}", self.symbols.class_name(class)));
        let typed = Typed { body: body.as_ref(), initialisers };
        let (body, classes) = codegen::generate_one_method(&self.symbols, class, (header, recipe), typed, holder)?;
        for class in classes {
            self.classes.entry(class.name).or_insert_with(|| Arc::new(class));
        }
        Ok(body)
    }
}

type Compiled = Result<Arc<Code>, ClassError>;

struct Methods {
    class: ClassId,
    methods: Vec<(Method, Recipe, OnceLock<Compiled>)>,
}

impl CodeSource for Methods {
    fn code(&self, key: u32) -> Compiled {
        let (header, recipe, code) = &self.methods[key as usize];
        let compile = || match LIBRARY.lock().compile(self.class, header, *recipe, key).map_err(explain)? {
            Body::Ready(code) => Ok(code),
            Body::None | Body::Deferred(..) => unreachable!("a method that is deferred has code"),
        };
        code.get_or_init(compile).clone()
    }
}
