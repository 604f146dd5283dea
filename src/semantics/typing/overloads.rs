//! Chooses among the methods or constructors of one name (JLS 15.12.2).

use smallvec::SmallVec;

use super::inference::{Context, Fault, Inference, Mismatch};
use super::{Poly, Typer};
use crate::classfile::Flags;
use crate::name::{Name, name};
use crate::semantics::{ClassId, MethodId, Signature, Type};
use crate::source::Span;

/// What is looked for, and where.
pub(super) struct Search<'a> {
    pub name: Name,
    /// Each with the class of which it is a member.
    pub candidates: SmallVec<[(MethodId, ClassId); 8]>,
    /// For a constructor, the type that is created.
    pub site: Type,
    /// The type of the object, unless it is `this` or `super`.
    pub through: Option<Type>,
    pub type_arguments: &'a [Type],
    /// The site's own type arguments are to be inferred.
    pub is_diamond: bool,
    /// For an anonymous class, which may call any protected constructor of its superclass.
    pub is_anonymous: bool,
    /// Where a failure is reported.
    pub span: Span,
}

/// An applicable method.
pub(super) struct Choice<'s> {
    pub method: MethodId,
    /// The class of which it is a member.
    pub class: ClassId,
    /// In terms of `variables`.
    pub signature: Signature,
    pub variables: Vec<Type>,
    pub inference: Inference<'s>,
    /// Applicable by variable arity.
    pub is_variadic: bool,
    /// An argument needed an unchecked conversion, so the result is erased.
    pub is_unchecked: bool,
}

pub(super) enum Rejection {
    /// Why each candidate that takes this many arguments is not applicable.
    Inapplicable(Vec<(MethodId, Mismatch)>),
    Inaccessible(MethodId),
    Ambiguous(MethodId, MethodId),
}

/// The type of the parameter that takes argument number `index`.
pub(super) fn parameter_type(signature: &Signature, is_variadic: bool, index: usize) -> Type {
    match signature.parameters.split_last() {
        Some((&last, fixed)) if is_variadic && index >= fixed.len() => last.component().unwrap_or(Type::Error),
        _ => signature.parameters[index],
    }
}

impl<'s> Typer<'s> {
    /// A search among the members of `site`.
    pub(super) fn search<'a>(&self, site: Type, name: Name, type_arguments: &'a [Type], span: Span) -> Search<'a> {
        let (symbols, mut candidates) = (self.symbols, SmallVec::<[(MethodId, ClassId); 8]>::new());
        for class in symbols.site_classes(site) {
            let methods = match name == name!("<init>") {
                true if symbols.class(class).is_interface() => symbols.methods_named(ClassId::OBJECT, name).into(),
                true => symbols.methods_named(class, name).into(),
                false => symbols.visible_methods(class, name),
            };
            let earlier = candidates.len();
            for method in methods {
                if !candidates[..earlier].iter().any(|&(other, _)| other == method) {
                    candidates.push((method, class));
                }
            }
        }
        Search {
            name,
            candidates,
            site,
            through: Some(site),
            type_arguments,
            is_diamond: false,
            is_anonymous: false,
            span,
        }
    }

    pub(super) fn choose(&mut self, search: &Search, arguments: &[Poly<'s>]) -> Result<Choice<'s>, Rejection> {
        let (mut mismatches, mut inaccessible) = (Vec::new(), None);
        for (context, is_variadic) in [(Context::Strict, false), (Context::Loose, false), (Context::Loose, true)] {
            let mut applicable = Vec::new();
            for &(method, class) in &search.candidates {
                let Some(signature) =
                    self.takes(method, arguments.len(), is_variadic).then(|| self.candidate_signature(search, method))
                else {
                    continue;
                };
                match self.try_candidate(search, (method, class), signature, arguments, context, is_variadic) {
                    Ok(choice) if self.is_accessible_method(search, method, class) => applicable.push(choice),
                    Ok(_) => inaccessible = Some(method),
                    Err(_) if context == Context::Strict => {}
                    Err(mismatch) => {
                        mismatches.retain(|&(earlier, _)| earlier != method);
                        mismatches.push((method, mismatch));
                    }
                }
            }
            if !applicable.is_empty() {
                return self.most_specific(search, applicable, arguments);
            }
        }
        Err(inaccessible.map_or(Rejection::Inapplicable(mismatches), Rejection::Inaccessible))
    }

    fn takes(&self, method: MethodId, count: usize, is_variadic: bool) -> bool {
        let symbol = self.symbols.method(method);
        // Counting as written spares the signatures of the library's other overloads from being resolved.
        let written = symbol.declaration().map(|_| self.symbols.written_parameters(method).len());
        let declared = written.unwrap_or_else(|| self.symbols.signature(method).parameters.len());
        if is_variadic {
            symbol.flags.has(Flags::VARARGS) && (1..=count + 1).contains(&declared)
        } else {
            declared == count
        }
    }

    pub(super) fn is_accessible_method(&self, search: &Search, method: MethodId, class: ClassId) -> bool {
        let symbol = self.symbols.method(method);
        (search.is_anonymous && symbol.flags.has(Flags::PROTECTED))
            || (search.site.component().is_some() && symbol.name == name!("clone"))
            || self.is_accessible_member(class, symbol.owner, symbol.flags, search.through)
    }

    /// As a member of the site, with any explicit type arguments still to be put in.
    pub(super) fn candidate_signature(&self, search: &Search, method: MethodId) -> Signature {
        let (symbols, symbol) = (self.symbols, self.symbols.method(method));
        if search.is_diamond && !search.site.arguments().is_empty() {
            return symbols.diamond_signature(search.site, method);
        }
        let mut signature = symbols.member_signature(search.site, method);
        if symbol.is_constructor() {
            signature.result = search.site;
        } else if symbol.owner == ClassId::OBJECT && symbol.name == name!("getClass") {
            signature.result = Type::generic(ClassId::CLASS, &[Type::extends(symbols.erasure(search.site))]);
        } else if search.site.component().is_some() && symbol.name == name!("clone") {
            signature = Signature::plain(Vec::new(), search.site);
        }
        signature
    }

    /// JLS 18.5.1.
    fn try_candidate(
        &mut self,
        search: &Search,
        (method, class): (MethodId, ClassId),
        mut signature: Signature,
        arguments: &[Poly<'s>],
        context: Context,
        is_variadic: bool,
    ) -> Result<Choice<'s>, Mismatch> {
        let (symbols, mut inference, mut variables) = (self.symbols, Inference::new(self.symbols), Vec::new());
        let parameters = &signature.type_parameters;
        if !parameters.is_empty() {
            let values = if search.type_arguments.is_empty() {
                variables = symbols.fresh_variables(parameters);
                let declared = inference.bounds.declare(parameters, &variables);
                declared.map_err(|conflict| Mismatch { span: search.span, fault: Fault::NoSolution(conflict) })?;
                &variables
            } else {
                self.check_type_arguments(search, &signature)?;
                search.type_arguments
            };
            signature = signature.map(Vec::new(), |ty| symbols.substitute(ty, parameters, values));
            signature.throws.iter().for_each(|&thrown| inference.bounds.mark_thrown(thrown));
        }
        let mut is_unchecked = false;
        for (index, argument) in arguments.iter().enumerate() {
            is_unchecked |=
                self.constrain(argument, parameter_type(&signature, is_variadic, index), context, &mut inference)?;
        }
        Ok(Choice { method, class, signature, variables, inference, is_variadic, is_unchecked })
    }

    fn check_type_arguments(&self, search: &Search, signature: &Signature) -> Result<(), Mismatch> {
        let (symbols, parameters, given) = (self.symbols, &signature.type_parameters, search.type_arguments);
        let fault = |text| Err(Mismatch { span: search.span, fault: Fault::Text(text) });
        if parameters.len() != given.len() {
            return fault(format!(
                "{} are declared, not {}",
                crate::semantics::show::count(parameters.len(), "type parameter"),
                given.len()
            ));
        }
        for (&parameter, &argument) in parameters.iter().zip(given) {
            let bound = symbols.substitute(symbols.upper_bound(parameter), parameters, given);
            if !symbols.is_subtype_unchecked(argument, bound) {
                return fault(format!(
                    "type argument `{}` is not within its bound `{}`",
                    self.show(argument),
                    self.show(bound)
                ));
            }
        }
        Ok(())
    }
}
