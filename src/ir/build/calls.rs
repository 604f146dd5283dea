//! The invoke instructions.

use super::builder::{Builder, Built};
use super::{Accesses, Purpose};
use crate::classfile::{Dynamic, Flags, Invoke, descriptor};
use crate::ir::{Check, Dispatch, MethodRef, Op, Value, Values};
use crate::name::{Name, name};
use crate::program::Resolved;

impl Builder<'_> {
    pub fn invoke(&mut self, invoke: Invoke, named: MethodRef) -> Built {
        let is_static = invoke == Invoke::Static;
        let arguments = self.pop_arguments(&named.descriptor, !is_static)?;
        let inlines = self.accesses == Accesses::Inline;
        if self.intrinsic(named, is_static, &arguments)?
            || (inlines && self.handle_access(invoke, named, &arguments)?)
        {
            return Ok(());
        }
        let found = self.resolve(invoke, named).filter(|found| found.flags.has(Flags::STATIC) == is_static);
        if inlines && !is_static && self.atomic_access(named, found, &arguments)? {
            return Ok(());
        }

        self.require_class(named.class)?;
        if self.purpose == Purpose::Execution {
            match found {
                None => self.raise_missing(named.class, &signature(named))?,
                Some(found) if invoke == Invoke::Special && found.flags.has(Flags::ABSTRACT) => {
                    self.raise("abstractMethod", &signature(found.member))?;
                }
                Some(_) => {}
            }
        }
        let is_clone = found.is_some_and(|found| found.member.name == name!("clone"));
        // The optimiser can see into this one, and knows more of an array than of any object.
        if self.purpose == Purpose::Execution && named.class.starts_with('[') && is_clone {
            let clone =
                MethodRef::new("jfence/internal/ArrayCopy", "cloneOf", "(Ljava/lang/Object;)Ljava/lang/Object;");
            self.check(Check::NotNull(arguments[0]))?;
            let copy = self.call(Dispatch::Static, clone, arguments)?;
            self.stack.extend(copy);
            return Ok(());
        }
        let method = found.map_or(named, |found| found.member);
        if is_static {
            self.initialise(method.class)?;
        } else {
            self.check(Check::NotNull(arguments[0]))?;
        }
        // The verifier lets any object pass for an interface.
        if invoke == Invoke::Interface && found.is_some_and(|found| found.flags.has(Flags::PRIVATE)) {
            self.cast(arguments[0], method.class)?;
        }
        let result = self.call(self.dispatch_of(invoke, found), method, arguments)?;
        self.stack.extend(result);
        Ok(())
    }

    pub fn call(&mut self, dispatch: Dispatch, method: MethodRef, arguments: Values) -> Built<Option<Value>> {
        let kind = descriptor::result_kind(&method.descriptor);
        let result = self.throwing(Op::Call(dispatch, method, arguments), kind)?;
        Ok(kind.map(|_| result))
    }

    pub fn invoke_dynamic(&mut self, site: &Dynamic) -> Built {
        if self.purpose == Purpose::Listing {
            return self.call_by_site(site.name, site.descriptor);
        }
        match self.program.link(self.method, self.site.bci, site) {
            Ok(target) => self.invoke(Invoke::Static, target),
            Err(cause) => {
                self.pop_arguments(&site.descriptor, false)?;
                self.raise_instead("missing", &cause.0, descriptor::result_kind(&site.descriptor))
            }
        }
    }

    /// A call whose target a bootstrap method chooses.
    pub fn call_by_site(&mut self, name: Name, descriptor: Name) -> Built {
        let arguments = self.pop_arguments(&descriptor, false)?;
        let result =
            self.call(Dispatch::Dynamic, MethodRef { class: self.method.class, name, descriptor }, arguments)?;
        self.stack.extend(result);
        Ok(())
    }

    /// A call through `super` starts its search at the direct superclass (JVMS 6.5, invokespecial).
    fn resolve(&self, invoke: Invoke, mut method: MethodRef) -> Option<Resolved<MethodRef>> {
        if invoke == Invoke::Special && method.name != name!("<init>") {
            let mut above =
                self.program.superclasses(self.method.class).filter_map(|class| class.superclass).peekable();
            let direct = above.peek().copied();
            method.class = direct.filter(|_| above.any(|class| class == method.class)).unwrap_or(method.class);
        }
        self.program.method(method)
    }

    fn dispatch_of(&self, invoke: Invoke, found: Option<Resolved<MethodRef>>) -> Dispatch {
        let holder = found.and_then(|found| self.program.class(found.member.class));
        let has = |flags| holder.as_ref().map(|class| class.flags.has(flags));
        match invoke {
            Invoke::Static => Dispatch::Static,
            Invoke::Special => Dispatch::Direct,
            _ if found.is_some_and(|found| found.flags.has(Flags::PRIVATE | Flags::FINAL)) => Dispatch::Direct,
            _ if has(Flags::FINAL) == Some(true) => Dispatch::Direct,
            _ if has(Flags::INTERFACE).unwrap_or(invoke == Invoke::Interface) => Dispatch::Interface,
            _ => Dispatch::Virtual,
        }
    }
}

fn signature(method: MethodRef) -> String {
    let parameters: Vec<String> = descriptor::parameters(&method.descriptor).map(descriptor::source_form).collect();
    format!("{method}({})", parameters.join(", "))
}
