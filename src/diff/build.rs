//! The outlines of one build's methods.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::classfile::{ClassError, Flags};
use crate::ir::{FieldRef, MethodRef};
use crate::listing::outline::{self, Action, Effect, Outline};
use crate::listing::{Lister, Totals};
use crate::name::Name;
use crate::program::Program;

pub struct Build<'a> {
    lister: &'a Lister,
    outlines: FxHashMap<MethodRef, Outline>,
    /// The methods that their author named, in order of class and then as declared.
    pub named: Vec<MethodRef>,
    /// Lambdas, accessors, bridges and the methods of anonymous classes. Each is a part of the methods that use it.
    unnamed: FxHashSet<MethodRef>,
    pub missing: BTreeSet<Name>,
}

/// One method as it was read.
struct Read {
    method: MethodRef,
    flags: Flags,
    outline: Outline,
    missing: Vec<Name>,
}

/// For each column, the totals of some of a build's methods.
pub struct Costs {
    methods: FxHashMap<MethodRef, Vec<Totals>>,
    columns: usize,
}

impl<'a> Build<'a> {
    pub fn read(lister: &'a Lister) -> Result<Build<'a>, ClassError> {
        let program: &Program = lister.translator().program();
        program.unreadable().first().map_or(Ok(()), |cause| Err(cause.clone()))?;
        let classes: Vec<Result<Vec<Read>, ClassError>> =
            program.inputs().par_iter().map(|&class| read_class(lister, class)).collect();
        let methods: Vec<Read> = classes.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        let used: FxHashSet<MethodRef> = (methods.iter().flat_map(|read| &read.outline))
            .filter_map(|action| if let Effect::Closure(method) = action.effect { Some(method) } else { None })
            .collect();
        let called: FxHashSet<MethodRef> = (methods.iter().flat_map(|read| &read.outline))
            .filter_map(|action| if let Effect::Call(method) = action.effect { Some(method) } else { None })
            .collect();
        let mut build = Build {
            lister,
            outlines: FxHashMap::default(),
            named: Vec::new(),
            unnamed: FxHashSet::default(),
            missing: BTreeSet::new(),
        };
        for Read { method, flags, outline, missing } in methods {
            // One that nothing here uses stands for itself, or a change in it would go unseen.
            let is_part = match flags.has(Flags::SYNTHETIC) {
                true => flags.has(Flags::BRIDGE) || used.contains(&method) || called.contains(&method),
                false => outline::is_anonymous(method.class) && used.contains(&method),
            };
            if is_part {
                build.unnamed.insert(method);
            } else {
                build.named.push(method);
            }
            build.outlines.insert(method, outline);
            build.missing.extend(missing);
        }
        Ok(build)
    }

    pub fn is_unnamed(&self, method: MethodRef) -> bool {
        self.unnamed.contains(&method)
    }

    pub fn has_field(&self, field: FieldRef) -> bool {
        let class = self.lister.translator().program().class(field.class);
        class.is_some_and(|class| class.fields.iter().any(|declared| declared.name == field.name))
    }

    /// A method on the class path is read when it is asked for. One with no code does nothing.
    pub fn outline(&self, method: MethodRef) -> Cow<'_, [Action]> {
        let translator = self.lister.translator();
        match self.outlines.get(&method) {
            Some(outline) => Cow::Borrowed(outline),
            None => match translator.function(method) {
                Ok(Some(function)) => Cow::Owned(outline::outline(translator.program(), &function)),
                _ => Cow::Borrowed(&[]),
            },
        }
    }

    pub fn costs(&self, methods: &BTreeSet<MethodRef>) -> Costs {
        let cost = |&method: &MethodRef| {
            let function = self.lister.translator().function(method).ok()??;
            Some((method, self.lister.totals(&function)))
        };
        Costs { methods: methods.par_iter().filter_map(cost).collect(), columns: self.lister.columns().len() }
    }
}

impl Costs {
    pub fn sum(&self, methods: &BTreeSet<MethodRef>) -> Vec<Totals> {
        let mut sums = vec![Totals::default(); self.columns];
        methods.iter().filter_map(|method| self.methods.get(method)).for_each(|more| Totals::add_all(&mut sums, more));
        sums
    }
}

fn read_class(lister: &Lister, name: Name) -> Result<Vec<Read>, ClassError> {
    let translator = lister.translator();
    let Some(class) = translator.program().read(name)? else { return Ok(Vec::new()) };
    let mut methods = Vec::new();
    for declared in &class.methods {
        let (method, flags) = (declared.reference(name), declared.flags);
        if let Some(function) = translator.function(method)? {
            let outline = outline::outline(translator.program(), &function);
            methods.push(Read { method, flags, outline, missing: lister.missing(&function) });
        }
    }
    Ok(methods)
}
