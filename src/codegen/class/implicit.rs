//! The code of methods that have no source: bridges, and the members of enums and records.

use std::sync::Arc;

use super::outline::components;
use super::{Recipe, values_field};
use crate::classfile::{
    Basic, Constant, Dynamic, FieldRef, Flags, Instruction, Invoke, MethodHandle, MethodRef, descriptor,
};
use crate::codegen::assembler::{Assembler, bootstrap};
use crate::name::Name;
use crate::semantics::{ClassId, FieldId, MethodId, MethodOrigin, Symbols};

pub fn generate(symbols: &Symbols, class: ClassId, recipe: Recipe, mut code: Assembler) -> Assembler {
    let name = symbols.class_name(class);
    match recipe {
        Recipe::Bridge(target) => bridge(symbols, class, target, &mut code),
        Recipe::ValuesArray => values_array(symbols, class, &mut code),
        Recipe::Method(method) => match symbols.method(method).origin {
            MethodOrigin::EnumValues => {
                let values = values_field(name);
                code.emit(Instruction::GetStatic(values));
                code.call(Invoke::Virtual, &values.descriptor, "clone", "()Ljava/lang/Object;");
                code.emit(Instruction::CheckCast(values.descriptor));
            }
            MethodOrigin::EnumValueOf => {
                code.emit(Instruction::Const(Constant::Class(name)));
                code.load_parameters(0);
                let descriptor = "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;";
                code.call(Invoke::Static, "java/lang/Enum", "valueOf", descriptor);
                code.emit(Instruction::CheckCast(name));
            }
            MethodOrigin::Accessor(field) => {
                code.load_this();
                code.emit(Instruction::GetField(reference(symbols, field)));
            }
            MethodOrigin::RecordToString | MethodOrigin::RecordHashCode | MethodOrigin::RecordEquals => {
                object_method(symbols, class, &mut code);
            }
            _ => unreachable!("any other method has a typed body"),
        },
        Recipe::ClassInitialiser => unreachable!("it is made from the typed initialisers"),
    }
    code.return_result();
    code
}

fn bridge(symbols: &Symbols, class: ClassId, target: MethodId, code: &mut Assembler) {
    let (own, wanted) = (code.header().descriptor, symbols.method_descriptor(target));
    code.load_this();
    for (position, (from, to)) in descriptor::parameters(&own).zip(descriptor::parameters(&wanted)).enumerate() {
        code.load(code.parameters()[position + 1]);
        code.cast(from, to);
    }
    let (symbol, interface) = (symbols.method(target), symbols.class(class).is_interface());
    let inherited_from = symbols.superclass(class).filter(|_| {
        symbol.owner != class && !symbols.class(symbol.owner).is_interface() && !symbol.flags.has(Flags::ABSTRACT)
    });
    let (invoke, holder) = match inherited_from {
        Some(superclass) => (Invoke::Special, symbols.internal_name(superclass)),
        None => (if interface { Invoke::Interface } else { Invoke::Virtual }, symbols.class_name(class)),
    };
    let method = MethodRef { class: holder, name: symbol.name, descriptor: wanted };
    code.emit(Instruction::Invoke { invoke, method, interface: invoke == Invoke::Interface });
    // An inherited generic method may be declared to return less than the bridge does.
    if symbol.owner != class {
        code.cast(descriptor::result(&wanted), descriptor::result(&own));
    }
}

fn values_array(symbols: &Symbols, class: ClassId, code: &mut Assembler) {
    let constants = symbols.fields(class).iter().filter(|&&field| symbols.field(field).flags.has(Flags::ENUM));
    code.int(constants.clone().count() as i32);
    code.emit(Instruction::NewArray(descriptor::array_of(&symbols.class_name(class))));
    for (ordinal, &constant) in (0..).zip(constants) {
        code.emit(Instruction::Dup);
        code.int(ordinal);
        code.emit(Instruction::GetStatic(reference(symbols, constant)));
        code.emit(Instruction::ArrayStore(Basic::Reference));
    }
}

fn object_method(symbols: &Symbols, record: ClassId, code: &mut Assembler) {
    let class = symbols.class_name(record);
    let fields: Vec<FieldRef> = components(symbols, record).map(|field| reference(symbols, field)).collect();
    let names = fields.iter().map(|field| field.name.as_str()).collect::<Vec<_>>().join(";");
    let mut arguments = vec![Constant::Class(class), Constant::String(names.as_str().into())];
    arguments.extend(fields.iter().map(|&field| Constant::MethodHandle(Box::new(MethodHandle::GetField(field)))));
    let rest = "Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;)\
                Ljava/lang/Object;";
    let bootstrap = bootstrap("java/lang/runtime/ObjectMethods", "bootstrap", rest);
    let (name, descriptor) = (code.header().name, Name::new(&format!("(L{class};{}", &code.header().descriptor[1..])));
    code.load_parameters(0);
    code.emit(Instruction::InvokeDynamic(Arc::new(Dynamic { bootstrap, arguments, name, descriptor })));
}

fn reference(symbols: &Symbols, field: FieldId) -> FieldRef {
    let symbol = symbols.field(field);
    let descriptor = symbols.descriptor(symbols.field_type(field));
    FieldRef { class: symbols.class_name(symbol.owner), name: symbol.name, descriptor }
}
