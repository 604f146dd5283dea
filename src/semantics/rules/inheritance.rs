//! What a class inherits must fit together, and a concrete class must implement all of it (JLS 8.1.5, 8.4.8.4, 9.4.1.3).

use rustc_hash::FxHashMap;

use super::Rules;
use crate::classfile::Flags;
use crate::semantics::{ClassId, MethodId, Type};
use crate::syntax::ClassKind;

impl Rules<'_> {
    pub(super) fn check_inheritance(&self) {
        let is_generic = !self.symbols.this_type(self.class).arguments().is_empty();
        if is_generic && self.symbols.is_subclass(self.class, ClassId::THROWABLE) {
            let span = self.declaration.superclass.as_ref().map_or(self.declaration.at, |written| written.span);
            self.error(span, "a generic class cannot extend `Throwable`");
        }
        self.check_implemented();
        // One supertype has been checked against itself already.
        if self.direct_supertypes(self.class).filter(|&ty| ty != Type::OBJECT).count() > 1 {
            self.check_type_arguments_agree();
            self.check_inherited_methods_agree();
        }
    }

    /// The class and those of its ancestors that no concrete superclass has answered for.
    fn open_ancestors(&self) -> impl Iterator<Item = ClassId> {
        let ancestors = self.symbols.ancestors(self.class);
        let is_concrete =
            |&&class: &&ClassId| !self.symbols.class(class).flags.has(Flags::ABSTRACT | Flags::INTERFACE | Flags::ENUM);
        let concrete = ancestors[1..].iter().find(is_concrete).copied();
        ancestors
            .iter()
            .copied()
            .filter(move |&class| !concrete.is_some_and(|concrete| self.symbols.is_subclass(concrete, class)))
    }

    fn is_abstract(&self, method: MethodId) -> bool {
        self.symbols.method(method).flags.has(Flags::ABSTRACT)
    }

    fn check_implemented(&self) {
        let is_enum = self.declaration.kind == ClassKind::Enum;
        if self.symbol.flags.has(Flags::ABSTRACT | Flags::INTERFACE) && !is_enum {
            return;
        }
        let mut methods = self.open_ancestors().flat_map(|class| self.symbols.methods(class)).copied();
        let lacks_body = |&method: &MethodId| {
            self.is_abstract(method) && {
                let found = self.symbols.implementation(method, self.class);
                let site = self.symbols.this_type(self.class);
                let signature = |method| self.symbols.member_signature(site, method);
                self.is_abstract(found) || !self.symbols.is_return_substitutable(&signature(found), &signature(method))
            }
        };
        let Some(missing) = methods.find(lacks_body) else { return };
        let member = self.show_member(missing);
        let constants = &self.declaration.constants;
        if constants.iter().any(|constant| constant.body.is_some()) {
            for constant in constants.iter().filter(|constant| constant.body.is_none()) {
                self.error(
                    constant.name.span,
                    format!("`{}` needs a body that implements {member}", constant.name.name),
                );
            }
        } else if self.symbol.simple_name.is_empty() {
            self.error(self.declaration.at, format!("this anonymous class does not implement {member}"));
        } else {
            let message = format!("`{}` is not abstract and does not implement {member}", self.symbol.simple_name);
            let can_be_abstract = self.declaration.kind == ClassKind::Class;
            let hint = if can_be_abstract {
                "give that method a body here, or declare the class abstract"
            } else {
                "give that method a body here"
            };
            self.error_with_hint(self.declaration.at, message, hint);
        }
    }

    fn check_type_arguments_agree(&self) {
        let mut inherited: FxHashMap<ClassId, Type> = FxHashMap::default();
        for direct in self.direct_supertypes(self.class) {
            let ancestors = direct.class().map_or(&[][..], |class| self.symbols.ancestors(class));
            for &ancestor in ancestors.iter().filter(|&&ancestor| !self.symbols.type_parameters(ancestor).is_empty()) {
                let Some(ty) = self.symbols.as_super(direct, ancestor) else { continue };
                let first = *inherited.entry(ancestor).or_insert(ty);
                if !self.symbols.is_same_type(first, ty) {
                    let (one, other) = (self.symbols.show(first), self.symbols.show(ty));
                    return self
                        .error(self.declaration.at, format!("a class cannot inherit both `{one}` and `{other}`"));
                }
            }
        }
    }

    /// Compares each method of an interface with those of the same name that come by another route.
    fn check_inherited_methods_agree(&self) {
        let interfaces =
            self.open_ancestors().filter(|&class| class != self.class && self.symbols.class(class).is_interface());
        for &method in interfaces.flat_map(|interface| self.symbols.methods(interface)) {
            let owner = self.symbols.method(method).owner;
            let is_unrelated = |&other: &MethodId| {
                let rival = self.symbols.method(other).owner;
                !self.symbols.is_subclass(owner, rival) && !self.symbols.is_subclass(rival, owner)
            };
            for other in self.inheritable_namesakes(method).filter(is_unrelated) {
                if self.is_inheritable(method) && !self.check_pair(method, other) {
                    return;
                }
            }
        }
    }

    /// Says whether the class may inherit both `method`, of an interface, and `other`.
    fn check_pair(&self, method: MethodId, other: MethodId) -> bool {
        let symbols = self.symbols;
        let site = symbols.this_type(self.class);
        let (one, two) = (symbols.member_signature(site, method), symbols.member_signature(site, other));
        let is_equivalent = symbols.is_subsignature(&one, &two) || symbols.is_subsignature(&two, &one);
        if !is_equivalent || self.is_overridden(method) || self.is_overridden(other) {
            return true;
        }
        let in_class = !symbols.class(symbols.method(other).owner).is_interface();
        if in_class && !self.is_abstract(other) {
            return self.check_override(other, method, self.declaration.at);
        }
        let both = format!("{} and {}", self.show_member(method), self.show_member(other));
        if !(in_class || self.is_abstract(method) && self.is_abstract(other)) {
            if self.inheritable_namesakes(method).any(|third| self.settles(third, method)) {
                return true;
            }
            let message = format!("`{}` inherits both {both}", self.show_class(self.class));
            self.error_with_hint(self.declaration.at, message, "override the method to say which one is meant");
        } else if !symbols.is_return_substitutable(&one, &two) && !symbols.is_return_substitutable(&two, &one) {
            self.error(self.declaration.at, format!("{both} have unrelated return types"));
        } else {
            return true;
        }
        false
    }

    /// Whether the class, or an ancestor below the method's owner, overrides it.
    fn is_overridden(&self, method: MethodId) -> bool {
        let symbol = self.symbols.method(method);
        let own = self.symbols.methods_named(self.class, symbol.name).iter().copied();
        own.chain(self.inheritable_namesakes(method)).any(|other| {
            let owner = self.symbols.method(other).owner;
            owner != symbol.owner
                && self.symbols.is_subclass(owner, symbol.owner)
                && self.symbols.overrides(other, method, self.class)
        })
    }

    /// Whether `rival` is a superclass's method that takes the place of the interface's `method`.
    fn settles(&self, rival: MethodId, method: MethodId) -> bool {
        !self.symbols.class(self.symbols.method(rival).owner).is_interface()
            && self.symbols.overrides(rival, method, self.class)
    }
}
