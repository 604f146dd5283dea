//! The bundled library, compiled one method at a time, so that a program pays only for what it uses.

use std::sync::{Arc, LazyLock, OnceLock, Weak};

use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use super::bundle::Layer;
use super::finder::ForLibrary;
use super::merge::{merge, patch_of};
use super::{Platform, explain};
use crate::classfile::{Body, Class, ClassError, Code, CodeSource, Flags, Method};
use crate::codegen::{self, Outline, Recipe, Typed};
use crate::name::{Name, name};
use crate::semantics::tree::Initialiser;
use crate::semantics::{ClassId, Symbols};
use crate::source::{Diagnostic, SourceFile};

/// The classes of one configuration of the platform.
pub struct Library {
    platform: Platform,
    compiler: Arc<Mutex<Compiler>>,
    found: RwLock<FxHashMap<Name, Arc<Class>>>,
}

impl Library {
    pub fn new(platform: Platform) -> Arc<Library> {
        fn make(platform: Platform) -> Arc<Library> {
            let symbols = Symbols::new(Box::new(ForLibrary(platform.clone())));
            let compiler = Compiler { symbols, classes: FxHashMap::default(), initialisers: FxHashMap::default() };
            Arc::new(Library { platform, compiler: Arc::new(Mutex::new(compiler)), found: RwLock::default() })
        }
        // A process may load many programs, and these two are the same for all.
        static OWN: LazyLock<Arc<Library>> = LazyLock::new(|| make(Platform::default()));
        static CONTRACTS: LazyLock<Arc<Library>> = LazyLock::new(|| make(Platform::default().with_contracts(&[])));
        match (platform.jdk(), platform.inside()) {
            (None, None) => OWN.clone(),
            (None, Some([])) => CONTRACTS.clone(),
            _ => make(platform),
        }
    }

    pub fn platform(&self) -> &Platform {
        &self.platform
    }

    /// Our own methods are compiled when their code is first asked for.
    ///
    /// The code of a method may name local classes, and a class that holds its lambdas. From then on
    /// they are found too.
    pub fn class(&self, name: Name) -> Result<Option<Arc<Class>>, ClassError> {
        if let Some(class) = self.found.read().get(&name) {
            return Ok(Some(class.clone()));
        }
        Ok(self.assemble(name)?.map(|class| self.found.write().entry(name).or_insert(class).clone()))
    }

    fn assemble(&self, name: Name) -> Result<Option<Arc<Class>>, ClassError> {
        let ours = self.ours(name);
        let Some(jdk) = self.platform.jdk().filter(|_| self.platform.is_merged(&name)) else { return Ok(ours) };
        // Two anonymous classes have nothing in common but their number.
        let is_anonymous = name.split('$').skip(1).any(|part| !part.starts_with(char::is_alphabetic));
        let theirs = if ours.is_some() && is_anonymous { None } else { jdk.find(name)? };
        let patch = patch_of(&name);
        let patch = self.is_patch(&patch).then(|| self.ours(Name::new(&patch))).flatten();
        Ok(match (ours, theirs, patch) {
            (None, None, _) => None,
            (only, None, None) | (None, only, None) => only,
            (ours, theirs, patch) => {
                let above =
                    |class: &Arc<Class>| self.ours(class.superclass.filter(|&it| it != name!("java/lang/Object"))?);
                let ours: Vec<Arc<Class>> = std::iter::successors(ours, above).collect();
                Some(Arc::new(merge(&ours, theirs.as_deref(), patch.as_deref())?))
            }
        })
    }

    fn ours(&self, name: Name) -> Option<Arc<Class>> {
        self.platform.layer(&name)?;
        self.compiler.lock().class(name, &self.compiler)
    }

    pub fn is_patch(&self, class: &str) -> bool {
        super::bundle::top_level(class).ends_with("Patch") && self.platform.layer(class) == Some(Layer::WithJdk)
    }

    pub fn source(&self, class: &str) -> Option<Arc<SourceFile>> {
        self.platform.layer(class)?.source(class)
    }
}

struct Compiler {
    symbols: Symbols,
    classes: FxHashMap<Name, Arc<Class>>,
    /// By class, and whether they are static. Every constructor runs the same ones.
    initialisers: FxHashMap<(ClassId, bool), Vec<Initialiser>>,
}

impl Compiler {
    fn class(&mut self, name: Name, shared: &Arc<Mutex<Compiler>>) -> Option<Arc<Class>> {
        if let Some(class) = self.classes.get(&name) {
            return Some(Arc::clone(class));
        }
        let id = self.symbols.find_class(name)?;
        let Outline { mut class, recipes } = codegen::outline(&self.symbols, id);
        let methods =
            class.methods.iter().zip(recipes).map(|(header, recipe)| (header.clone(), recipe, OnceLock::new()));
        let source: Arc<dyn CodeSource> =
            Arc::new(Methods { compiler: Arc::downgrade(shared), class: id, methods: methods.collect() });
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
    compiler: Weak<Mutex<Compiler>>,
    class: ClassId,
    methods: Vec<(Method, Recipe, OnceLock<Compiled>)>,
}

impl CodeSource for Methods {
    fn code(&self, key: u32) -> Compiled {
        let (header, recipe, code) = &self.methods[key as usize];
        let compiler = || self.compiler.upgrade().expect("a class does not outlive its program");
        let compile = || match compiler().lock().compile(self.class, header, *recipe, key).map_err(explain)? {
            Body::Ready(code) => Ok(code),
            Body::None | Body::Deferred(..) => unreachable!("a method that is deferred has code"),
        };
        code.get_or_init(compile).clone()
    }
}
