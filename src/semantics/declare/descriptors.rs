//! Writes types as class files have them: descriptors (JVMS 4.3) and generic signatures (JVMS 4.7.9.1).

use crate::name::{Name, name};
use crate::semantics::{ClassId, FieldId, MethodId, Symbols, Type, VariableId};

impl Symbols {
    /// Of the erasure: `I`, `Ljava/lang/String;`, `V`. The null type's is `Object`'s.
    pub fn descriptor(&self, ty: Type) -> Name {
        let mut text = String::new();
        self.write_type(&mut text, self.erasure(ty));
        Name::new(&text)
    }

    /// Of a reference type's erasure, as `checkcast` names it: `java/lang/String`, `[I`.
    pub fn internal_name(&self, ty: Type) -> Name {
        match self.erasure(ty) {
            Type::Class(class, _) => self.class_name(class),
            array @ Type::Array(_) => self.descriptor(array),
            _ => name!("java/lang/Object"),
        }
    }

    /// Of the erased signature: the code generator adds a constructor's synthetic parameters.
    pub fn method_descriptor(&self, method: MethodId) -> Name {
        *self.method(method).descriptor.get_or_init(|| {
            let signature = self.signature(method);
            self.descriptor_of(&signature.parameters, signature.result)
        })
    }

    pub fn descriptor_of(&self, parameters: &[Type], result: Type) -> Name {
        let mut text = String::with_capacity(64);
        text.push('(');
        for &parameter in parameters {
            self.write_type(&mut text, self.erasure(parameter));
        }
        text.push(')');
        self.write_type(&mut text, self.erasure(result));
        Name::new(&text)
    }

    /// The `Signature` attribute, if one is needed.
    pub fn class_signature(&self, class: ClassId) -> Option<Name> {
        let (parameters, supertypes) = (self.type_parameters(class), self.supertypes(class));
        (!parameters.is_empty() || self.any_generic(supertypes)).then(|| {
            let mut text = self.type_parameter_signature(parameters);
            supertypes.iter().for_each(|&ty| self.write_type(&mut text, ty));
            Name::new(&text)
        })
    }

    pub fn field_signature(&self, field: FieldId) -> Option<Name> {
        let ty = self.field_type(field);
        self.any_generic(&[ty]).then(|| {
            let mut text = String::new();
            self.write_type(&mut text, ty);
            Name::new(&text)
        })
    }

    pub fn method_signature(&self, method: MethodId) -> Option<Name> {
        let signature = self.signature(method);
        let throws = if self.any_generic(&signature.throws) { &signature.throws[..] } else { &[] };
        let is_generic = self.any_generic(&signature.parameters) || self.any_generic(&[signature.result]);
        (is_generic || !signature.type_parameters.is_empty() || !throws.is_empty()).then(|| {
            let mut text = self.type_parameter_signature(&signature.type_parameters) + "(";
            signature.parameters.iter().for_each(|&ty| self.write_type(&mut text, ty));
            text.push(')');
            self.write_type(&mut text, signature.result);
            for &thrown in throws {
                text.push('^');
                self.write_type(&mut text, thrown);
            }
            Name::new(&text)
        })
    }

    fn any_generic(&self, types: &[Type]) -> bool {
        types.iter().any(|&ty| self.erasure(ty) != ty)
    }

    fn type_parameter_signature(&self, parameters: &[VariableId]) -> String {
        let mut text = String::new();
        for &parameter in parameters {
            text.push_str(&self.variable(parameter).name);
            let bounds = self.upper_bound(parameter).conjuncts();
            if bounds[0].class().is_some_and(|class| self.class(class).is_interface()) {
                text.push(':');
            }
            for bound in bounds {
                text.push(':');
                self.write_type(&mut text, bound);
            }
        }
        if text.is_empty() { text } else { format!("<{text}>") }
    }

    fn write_type(&self, text: &mut String, ty: Type) {
        let mut prefixed = |prefix: char, inner: Type| {
            text.push(prefix);
            self.write_type(text, inner);
        };
        match ty {
            Type::Array(component) => prefixed('[', *component),
            Type::Extends(bound) => prefixed('+', *bound),
            Type::Super(bound) => prefixed('-', *bound),
            Type::Unbounded => text.push('*'),
            Type::Void => text.push('V'),
            Type::Primitive(basic) => text.push_str(basic.descriptor()),
            Type::Class(class, arguments) => {
                text.push('L');
                self.write_class_type(text, class, &arguments);
                text.push(';');
            }
            Type::Variable(variable) if self.variable(variable).captured.is_none() => {
                text.extend(["T", &self.variable(variable).name, ";"]);
            }
            Type::Variable(_) | Type::Intersection(_) => self.write_type(text, self.erasure(ty)),
            Type::Null | Type::Error | Type::Inference(_) => self.write_type(text, Type::OBJECT),
        }
    }

    fn write_class_type(&self, text: &mut String, class: ClassId, arguments: &[Type]) {
        let name = self.class_name(class);
        // Only a nested class has to be loaded to tell whose arguments these are.
        let (outer, own) = if name.contains('$') { self.split_arguments(class, arguments) } else { (None, arguments) };
        match outer {
            Some(Type::Class(outer, outer_arguments)) => {
                self.write_class_type(text, outer, &outer_arguments);
                text.extend([".", &self.class(class).simple_name]);
            }
            _ => text.push_str(&name),
        }
        if !own.is_empty() {
            text.push('<');
            own.iter().for_each(|&argument| self.write_type(text, argument));
            text.push('>');
        }
    }

    /// The enclosing type if it has type arguments, and the class's own arguments.
    pub(in crate::semantics) fn split_arguments<'a>(
        &self,
        class: ClassId,
        arguments: &'a [Type],
    ) -> (Option<Type>, &'a [Type]) {
        if arguments.is_empty() {
            return (None, arguments);
        }
        let (outer, own) = arguments.split_at(arguments.len().saturating_sub(self.type_parameters(class).len()));
        (self.class(class).outer.filter(|_| !outer.is_empty()).map(|class| Type::generic(class, outer)), own)
    }
}
