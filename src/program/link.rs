//! The classes that are made as a program is linked.

use rustc_hash::FxHashSet;

use super::dynamic::{self, bootstrap, reflective};
use super::{Origin, Program};
use crate::classfile::{Class, ClassError, Constant, Dynamic, FieldRef, Flags, Instruction, MethodRef};
use crate::name::{Name, name};

/// What a generated class is for. There is one class for each.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Purpose {
    Constant(Name, Constant),
    HandleCall { signature: Name, is_exact: bool },
    Invoker { method: MethodRef, is_exact: bool },
    Proxy(Vec<Name>),
}

impl Program {
    /// The static method that does what the `invokedynamic` at `bci` does.
    pub fn link(&self, caller: MethodRef, bci: u32, site: &Dynamic) -> Result<MethodRef, ClassError> {
        let name = {
            let mut sites = self.call_sites.write();
            let number = sites.len() + 1;
            *sites.entry((caller, bci)).or_insert_with(|| Name::new(&format!("{}$$Lambda${number}", caller.class)))
        };
        if !self.generated.read().contains_key(&name) {
            let holder = self.class(caller.class).ok_or_else(|| ClassError(self.explain_missing(caller.class)))?;
            self.define(if self.uses_jdk() && !dynamic::is_built_in(site) {
                bootstrap::call_site(name, caller.class, site, &|nested| self.link_constant(caller.class, nested))?
            } else {
                dynamic::link(site, &holder, name)?
            });
        }
        Ok(MethodRef { class: name, name: name!("call"), descriptor: site.descriptor })
    }

    /// The method for whose `invokedynamic` this class was made.
    pub fn host_of(&self, class: Name) -> Option<MethodRef> {
        self.call_sites.read().iter().find(|(_, name)| **name == class).map(|(&(caller, _), _)| caller)
    }

    /// The static field that holds a method type, a method handle or a dynamic constant of `caller`.
    pub fn link_constant(&self, caller: Name, constant: &Constant) -> Result<FieldRef, ClassError> {
        let make = |name| bootstrap::constant(name, caller, constant, &|nested| self.link_constant(caller, nested));
        Ok(bootstrap::field_of(self.generate(Purpose::Constant(caller, constant.clone()), make)?, constant))
    }

    /// The static method that calls a method handle, which is its first argument.
    pub fn link_handle_call(&self, signature: Name, is_exact: bool) -> Result<MethodRef, ClassError> {
        let make = |name| reflective::handle_call(name, signature, is_exact);
        let class = self.generate(Purpose::HandleCall { signature, is_exact }, make)?;
        Ok(MethodRef { class, name: name!("call"), descriptor: reflective::with_handle(signature) })
    }

    pub(super) fn invoker(&self, holder: &Class, member: usize, is_exact: bool) -> Option<Name> {
        let method = holder.methods.get(member.checked_sub(holder.fields.len())?)?;
        let purpose = Purpose::Invoker { method: method.reference(holder.name), is_exact };
        self.generate(purpose, |name| reflective::invoker(name, holder, method, is_exact)).ok()
    }

    /// Whether a proxy class can ever implement the interface. [`Program::proxy`] holds to the answer.
    pub fn may_make_proxy(&self, interface: &Class) -> bool {
        let names_proxy = |instruction: &Instruction| matches!(instruction, Instruction::Invoke { method, .. } if method.class.ends_with("Proxy"));
        let is_asked_for = || {
            let mut classes = self.inputs.iter().filter_map(|&input| self.class(input));
            classes.any(|class| {
                let mut codes = class.methods.iter().filter_map(|method| method.code().ok()?);
                codes.any(|code| code.instructions.iter().any(names_proxy))
            })
        };
        self.uses_jdk()
            && (interface.flags.has(Flags::ANNOTATION)
                || !self.is_closed()
                || self.origin(interface.name) != Some(Origin::Input)
                || *self.asks_for_proxies.get_or_init(is_asked_for))
    }

    pub(super) fn proxy(&self, interfaces: Vec<Name>) -> Option<Name> {
        interfaces.iter().all(|&it| self.class(it).is_some_and(|it| self.may_make_proxy(&it))).then_some(())?;
        let make = |name| {
            let (mut seen, mut methods) = (FxHashSet::default(), Vec::new());
            let above = interfaces.iter().flat_map(|&interface| self.supertypes(interface).to_vec());
            for class in [name!("java/lang/Object")].into_iter().chain(above).filter_map(|name| self.class(name)) {
                for (member, method) in (class.fields.len()..).zip(&class.methods) {
                    let is_open = !method.flags.has(Flags::STATIC | Flags::FINAL) && !method.name.starts_with('<');
                    if is_open && method.flags.has(Flags::PUBLIC) && seen.insert((method.name, method.descriptor)) {
                        methods.push((method.reference(class.name), member));
                    }
                }
            }
            reflective::proxy(name, interfaces.clone(), &methods)
        };
        self.generate(Purpose::Proxy(interfaces.clone()), make).ok()
    }

    fn generate(
        &self,
        purpose: Purpose,
        make: impl FnOnce(Name) -> Result<Class, ClassError>,
    ) -> Result<Name, ClassError> {
        let stem = if let Purpose::Proxy(_) = purpose { "jdk/proxy1/$Proxy" } else { "jfence/internal/Linked$" };
        let name = {
            let mut names = self.purposes.write();
            let number = names.len();
            *names.entry(purpose).or_insert_with(|| Name::new(&format!("{stem}{number}")))
        };
        if !self.generated.read().contains_key(&name) {
            self.define(make(name)?);
        }
        Ok(name)
    }
}
