//! Fits the kernel and a JDK's classes together.
//!
//! A kernel class *borrows* the methods that only the JDK's class of its name has. It borrows no
//! state, so one that needs the JDK's fields fails with a message that names the field.
//!
//! A *patch* is a class `XPatch` whose static methods replace those of `X` that have the same name and
//! parameters, the receiver being the first. One that matches nothing is for another release, or is a
//! helper. `construct` stands for a constructor, and `initialiseClass` for the class's initialiser.
//! A protected one replaces only a native method. The patch's instance fields are added to `X`.

use std::sync::Arc;

use crate::classfile::{Class, ClassError, Constant, Field, Flags, Instruction, Invoke, Method, descriptor};
use crate::codegen::assembler::Assembler;
use crate::name::{Name, name};

/// As a patch's parameter, it matches any reference type, such as one that only some releases have.
const ANY: &str = "Ljfence/internal/Any;";

/// That of `A$B` is nested in that of `A`.
pub fn patch_of(class: &str) -> String {
    class.replace('$', "Patch$") + "Patch"
}

/// `ours` is the kernel's class and its superclasses below `Object`, and `theirs` is the JDK's. There is at least one.
pub fn merge(ours: &[Arc<Class>], theirs: Option<&Class>, patch: Option<&Class>) -> Result<Class, ClassError> {
    let mut class = ours.first().map(Arc::as_ref).or(theirs).expect("there is a class to merge").clone();
    if let Some(theirs) = theirs.filter(|_| !ours.is_empty()) {
        borrow(&mut class, ours, theirs, patch);
    }
    if let Some(patch) = patch {
        class.fields.extend(patch.fields.iter().filter(|field| !field.flags.has(Flags::STATIC)).cloned());
        for method in &mut class.methods {
            if let Some(replacement) = replacement(patch, class.name, method) {
                *method = forwarder(class.name, method, patch.name, replacement)?;
            }
        }
    }
    Ok(class)
}

fn borrow(class: &mut Class, lineage: &[Arc<Class>], theirs: &Class, patch: Option<&Class>) {
    let ours = &*lineage[0];
    class.interfaces.extend(theirs.interfaces.iter().filter(|interface| !ours.interfaces.contains(interface)));
    class.annotations.clone_from(&theirs.annotations);
    if ours.superclass == theirs.superclass {
        class.signature = theirs.signature;
    }
    // Their methods may call those of a superclass that ours does not have.
    let can_run = |method: &Method| {
        ours.superclass == theirs.superclass || patch.is_some_and(|it| replacement(it, ours.name, method).is_some())
    };
    let is_lacking = |method: &&Method| {
        // What ours inherits works, and an override of it would want the JDK's state.
        let holders = if method.name == name!("<init>") { &lineage[..1] } else { lineage };
        let has_it = holders.iter().any(|holder| holder.method(method.name, method.descriptor).is_some());
        method.name != name!("<clinit>") && !has_it && can_run(method)
    };
    class.methods.extend(theirs.methods.iter().filter(is_lacking).cloned());
    for field in theirs.fields.iter().filter(|field| ours.fields.iter().all(|own| own.name != field.name)) {
        let constant = field.constant.clone().or((field.name == "$assertionsDisabled").then_some(Constant::Int(1)));
        if constant.is_some() && field.flags.has(Flags::STATIC) {
            class.fields.push(Field { constant, ..field.clone() });
        }
    }
}

fn replacement<'a>(patch: &'a Class, class: Name, method: &Method) -> Option<&'a Method> {
    let name = match method.name.as_str() {
        "<init>" => name!("construct"),
        "<clinit>" => name!("initialiseClass"),
        _ => method.name,
    };
    let matches = |candidate: &&Method| {
        let receiver = (!method.flags.has(Flags::STATIC)).then(|| descriptor::of_class(&class));
        let wanted: Vec<&str> =
            receiver.as_deref().into_iter().chain(descriptor::parameters(&method.descriptor)).collect();
        let given: Vec<&str> = descriptor::parameters(&candidate.descriptor).collect();
        let suits = |(given, wanted): (&&str, &&str)| given == wanted || (*given == ANY && wanted.len() > 1);
        given.len() == wanted.len()
            && given.iter().zip(&wanted).all(suits)
            && descriptor::result_kind(&candidate.descriptor) == descriptor::result_kind(&method.descriptor)
    };
    let is_offered = |candidate: &&Method| {
        let withheld = if method.flags.has(Flags::NATIVE) { Flags::PRIVATE } else { Flags::PRIVATE | Flags::PROTECTED };
        candidate.flags.has(Flags::STATIC) && !candidate.flags.has(withheld)
    };
    patch.methods.iter().filter(|candidate| candidate.name == name).filter(is_offered).find(matches)
}

/// A replacement takes what monitor it needs by itself.
fn forwarder(class: Name, method: &Method, patch: Name, replacement: &Method) -> Result<Method, ClassError> {
    let flags = method.flags.without(Flags::NATIVE | Flags::ABSTRACT | Flags::SYNCHRONIZED);
    let mut code = Assembler::new(class, method.name, method.descriptor, flags);
    code.load_parameters(0);
    code.emit(Instruction::Invoke { invoke: Invoke::Static, method: replacement.reference(patch), interface: false });
    code.return_result();
    Ok(Method { flags, body: code.finish()?.body, ..method.clone() })
}
