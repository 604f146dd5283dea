//! The access methods of `VarHandle`, whose call sites each have a descriptor of their own.

use super::super::Purpose;
use super::super::builder::{Builder, Built};
use super::convert::is_convertible;
use super::{Action, Meaning, Operation};
use crate::classfile::{Flags, descriptor};
use crate::ir::{Basic, Check, Condition, Constant, Dispatch, Kind, MethodRef, Op, Place, Value, Values};

const OBJECT: &str = "Ljava/lang/Object;";
const HANDLE: &str = "Ljava/lang/invoke/VarHandle;";

/// A value, and the descriptor that the call site gives it.
type Typed = (Value, &'static str);

struct CallSite<'a> {
    method: MethodRef,
    operation: Operation,
    handle: Value,
    coordinates: &'a [Typed],
    values: &'a [Typed],
    result: &'static str,
}

impl CallSite<'_> {
    /// Whether it could be a call on a handle for a variable of this type.
    fn suits(&self, variable: &str) -> bool {
        self.values.iter().all(|&(_, from)| is_convertible(from, variable))
            && is_convertible(self.operation.result(variable), self.result)
    }

    fn has_coordinates(&self, wanted: &[&str]) -> bool {
        self.coordinates.len() == wanted.len()
            && self.coordinates.iter().zip(wanted).all(|(&(_, from), to)| is_convertible(from, to))
    }

    /// Whether its coordinates could be a `byte[]` or a buffer, and an index.
    fn may_be_on_view(&self) -> bool {
        matches!(self.coordinates, [(_, held), _] if *held == "[B" || !held.starts_with('['))
    }

    fn is_plain(&self) -> bool {
        self.operation.mode.is_plain() && matches!(self.operation.action, Action::Load | Action::Store)
    }

    fn writes(&self) -> bool {
        self.operation.action != Action::Load
    }

    fn result_kind(&self) -> Option<Kind> {
        descriptor::result_kind(&self.method.descriptor)
    }
}

impl Builder<'_> {
    pub(super) fn var_handle_access(&mut self, method: MethodRef, arguments: &[Value]) -> Built<bool> {
        let Some(operation) = Operation::of_var_handle(&method.name) else { return Ok(false) };
        let signature = method.descriptor.as_str();
        let typed: Vec<Typed> = arguments[1..].iter().copied().zip(descriptor::parameters(signature)).collect();
        let (coordinates, values) = typed.split_at(typed.len().saturating_sub(operation.values()));
        let result = descriptor::result(signature);
        let site = CallSite { method, operation, handle: arguments[0], coordinates, values, result };
        let result = match self.meaning(site.handle) {
            _ if values.len() < operation.values() => self.wrong_type(&site)?,
            Some(meaning @ (Meaning::Field { .. } | Meaning::Elements(_))) => self.named(&site, &meaning)?,
            _ if self.purpose == Purpose::Listing => self.unnamed_in_listing(&site)?,
            _ => self.found_at_run_time(&site)?,
        };
        self.stack.extend(result);
        Ok(true)
    }

    fn named(&mut self, site: &CallSite, meaning: &Meaning) -> Built<Option<Value>> {
        let (variable, holder, count, is_final) = match *meaning {
            Meaning::Field { field, flags, holder } => {
                (field.descriptor.as_str(), holder, usize::from(!flags.has(Flags::STATIC)), flags.has(Flags::FINAL))
            }
            Meaning::Elements(array) => (&array.as_str()[1..], array, 2, false),
            _ => unreachable!("the caller has matched it"),
        };
        let (holder, basic) = (descriptor::of_class(&holder), Basic::of(variable));
        let wanted = &[holder.as_str(), "I"][..count];
        if !site.operation.applies_to(basic) || (is_final && site.writes()) {
            return self.unsupported(site);
        }
        if !site.has_coordinates(wanted) || !site.suits(variable) {
            return self.wrong_type(site);
        }
        let coordinates = self.convert_all(site.coordinates, wanted.iter().copied())?;
        let values = self.convert_all(site.values, std::iter::repeat(variable))?;
        let place = match (meaning, &coordinates[..]) {
            (&Meaning::Field { field, .. }, &[object]) => {
                self.check(Check::NotNull(object))?;
                Place::Field(object, field)
            }
            (&Meaning::Field { field, .. }, _) => {
                // Loading the handle has seen to the class that holds it.
                let loaded_from = self.function[site.handle].op.access().and_then(|(place, _)| place.field());
                if loaded_from.is_none_or(|handle| handle.class != field.class) {
                    self.initialise(field.class)?;
                }
                Place::Static(field)
            }
            _ => {
                let (array, index) = (coordinates[0], coordinates[1]);
                self.check_element(array, index)?;
                if let Some(&value) = values.last().filter(|_| basic == Basic::Reference) {
                    self.check(Check::ArrayStore { array, value })?;
                }
                Place::Element { array, index, basic }
            }
        };
        self.finish(site, place, &values, variable)
    }

    fn unnamed_in_listing(&mut self, site: &CallSite) -> Built<Option<Value>> {
        let candidates = site.values.iter().map(|&(_, from)| from).chain([site.result, "I", OBJECT]);
        let mut candidates = candidates.filter(|&variable| variable != "V" && site.suits(variable));
        let Some(variable) = candidates.find(|&variable| site.operation.applies_to(Basic::of(variable))) else {
            return self.wrong_type(site);
        };
        let basic = Basic::of(variable);
        let place = match *site.coordinates {
            [(array, held), (index, "I")] if held.starts_with('[') => Place::Element { array, index, basic },
            [(object, _), ..] if self.kind(object) == Kind::Reference => self.unnamed(Some(object), basic),
            _ => self.unnamed(None, basic),
        };
        let values = self.convert_all(site.values, std::iter::repeat(variable))?;
        self.finish(site, place, &values, variable)
    }

    /// Asks the handle where its variable is, and has an access ready for each type that it may hold.
    fn found_at_run_time(&mut self, site: &CallSite) -> Built<Option<Value>> {
        self.check(Check::NotNull(site.handle))?;
        let count = site.coordinates.len().min(2);
        let wanted = &[OBJECT, "I"][..count];
        if !site.has_coordinates(wanted) {
            return self.wrong_type(site);
        }
        let mut arguments = self.convert_all(site.coordinates, wanted.iter().copied())?;
        let rest = [Constant::Null, Constant::Int(0), Constant::Int(count as i32), Constant::Int(site.writes().into())];
        arguments.extend(rest.into_iter().skip(count).map(|constant| self.constant(constant)));
        let receiver = arguments[0];
        let may_be_view = self.program.uses_jdk() && site.may_be_on_view();
        let (offset, base) = if may_be_view {
            let is_plain = self.constant(Constant::Int(site.is_plain().into()));
            let place = [site.handle, receiver, arguments[1], arguments[3], is_plain];
            let offset = self.ask_of_views("offsetOf", &format!("({HANDLE}{OBJECT}IZZ)J"), &place)?;
            (offset, self.ask_of_views("baseOf", &format!("({HANDLE}{OBJECT}){OBJECT}"), &place[..2])?)
        } else {
            let offset = self.ask(site, "offset", "(Ljava/lang/Object;IIZ)J", &arguments)?;
            (offset, self.ask(site, "base", "(Ljava/lang/Object;)Ljava/lang/Object;", &[receiver])?)
        };
        let code = self.ask(site, "typeCode", "()C", &[])?;

        let mut arms = Vec::new();
        let basics = Basic::PRIMITIVES.into_iter().chain([Basic::Reference]);
        for basic in basics.filter(|basic| site.suits(basic.descriptor())) {
            let variable = basic.descriptor();
            let is_reference = basic == Basic::Reference;
            let matches = if is_reference { self.is_reference_code(code) } else { self.equals(code, variable) };
            self.when(matches, |builder| {
                let result = if site.operation.applies_to(basic) {
                    let values = builder.convert_all(site.values, std::iter::repeat(variable))?;
                    for &value in values.iter().filter(|_| is_reference) {
                        builder.ask(
                            site,
                            "checkValue",
                            "(Ljava/lang/Object;Ljava/lang/Object;)V",
                            &[receiver, value],
                        )?;
                    }
                    if may_be_view && !is_reference && basic.size() > 1 {
                        builder.access_in_order(site, (base, offset), basic, &values)?
                    } else {
                        builder.finish(site, Place::Offset { base, offset, basic }, &values, variable)?
                    }
                } else {
                    builder.unsupported(site)?
                };
                arms.push((builder.block, result));
                Ok(())
            })?;
        }
        let unreached = self.wrong_type(site)?;
        arms.push((self.block, unreached));
        Ok(self.join_arms(arms, site.result_kind()))
    }

    /// As [`Builder::finish`], for a handle that may be a view in the other byte order.
    fn access_in_order(
        &mut self,
        site: &CallSite,
        (base, offset): (Value, Value),
        basic: Basic,
        values: &[Value],
    ) -> Built<Option<Value>> {
        let (variable, mut arms) = (basic.descriptor(), Vec::new());
        if matches!((site.operation.action, basic), (Action::Add { .. }, Basic::Int | Basic::Long)) {
            let is_swapped = self.ask_of_views("isSwapped", &format!("({HANDLE})Z"), &[site.handle])?;
            self.when(is_swapped, |builder| {
                let signature = format!("({OBJECT}J{variable}){variable}");
                let old = builder.ask_of_views("addSwapped", &signature, &[base, offset, values[0]])?;
                let result = builder.give(site, Some(old), variable)?;
                arms.push((builder.block, result));
                Ok(())
            })?;
        }
        let signature = format!("({HANDLE}{variable}){variable}");
        let ordered =
            |builder: &mut Self, value: Value| builder.ask_of_views("ordered", &signature, &[site.handle, value]);
        let values: Values = values.iter().map(|&value| ordered(self, value)).collect::<Built<_>>()?;
        let result = match self.access(site.operation, Place::Offset { base, offset, basic }, &values) {
            Some(old) if site.operation.result(variable) == variable => Some(ordered(self, old)?),
            other => other,
        };
        let result = self.give(site, result, variable)?;
        arms.push((self.block, result));
        Ok(self.join_arms(arms, site.result_kind()))
    }

    fn ask_of_views(&mut self, name: &str, signature: &str, arguments: &[Value]) -> Built<Value> {
        let method = MethodRef::new("java/lang/invoke/VarHandlePatch", name, signature);
        self.throwing(Op::Call(Dispatch::Static, method, arguments.into()), descriptor::result_kind(signature))
    }

    fn ask(&mut self, site: &CallSite, name: &str, signature: &str, arguments: &[Value]) -> Built<Value> {
        let arguments = [site.handle].iter().chain(arguments).copied().collect();
        let call = Op::Call(Dispatch::Direct, MethodRef::new(&site.method.class, name, signature), arguments);
        self.throwing(call, descriptor::result_kind(signature))
    }

    /// Whether a type code is the first character of a descriptor.
    fn equals(&mut self, code: Value, descriptor: &str) -> Value {
        let wanted = self.constant(Constant::Int(descriptor.as_bytes()[0].into()));
        self.value(Op::Compare(Condition::Eq, code, wanted), Kind::Int)
    }

    fn is_reference_code(&mut self, code: Value) -> Value {
        let (class, array) = (self.equals(code, "L"), self.equals(code, "["));
        self.value(Op::Binary(crate::ir::Arithmetic::Or, class, array), Kind::Int)
    }

    fn convert_all<'t>(&mut self, values: &[Typed], types: impl Iterator<Item = &'t str>) -> Built<Values> {
        values.iter().zip(types).map(|(&(value, from), to)| self.convert(value, from, to)).collect()
    }

    fn finish(&mut self, site: &CallSite, place: Place, values: &[Value], variable: &str) -> Built<Option<Value>> {
        let result = self.access(site.operation, place, values);
        self.give(site, result, variable)
    }

    /// Converts an access's result to what the call site wants.
    fn give(&mut self, site: &CallSite, result: Option<Value>, variable: &str) -> Built<Option<Value>> {
        let result = result.filter(|_| site.result != "V");
        result.map(|result| self.convert(result, site.operation.result(variable), site.result)).transpose()
    }

    fn wrong_type(&mut self, site: &CallSite) -> Built<Option<Value>> {
        let types: Vec<String> = descriptor::parameters(&site.method.descriptor).map(descriptor::source_form).collect();
        let (name, result) = (site.method.name, descriptor::source_form(site.result));
        self.refuse(site, "wrongMethodType", &format!("this handle has no {name}({}){result}", types.join(",")))
    }

    fn unsupported(&mut self, site: &CallSite) -> Built<Option<Value>> {
        self.refuse(site, "unsupportedAccess", &site.method.name)
    }

    fn refuse(&mut self, site: &CallSite, maker: &str, text: &str) -> Built<Option<Value>> {
        self.raise(maker, text)?;
        Ok(site.result_kind().map(|kind| self.constant(Constant::zero(kind))))
    }
}
