//! `StringConcatFactory`: measures the pieces, and then writes them into one array of that size.

use crate::classfile::Arithmetic::Add;
use crate::classfile::{Basic, Constant, Dynamic, Instruction, Invoke, JavaString, Kind, descriptor};
use crate::codegen::assembler::{Assembler, Slot};

const HELPER: &str = "jfence/internal/Concat";
const STRING: &str = "Ljava/lang/String;";

/// In a recipe, these stand for the next argument and the next constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

pub enum Piece {
    Text(Vec<u16>),
    Value(Slot, Basic),
}

pub fn by_recipe(site: &Dynamic, code: &mut Assembler) -> Option<()> {
    let (Constant::String(recipe), constants) = site.arguments.split_first()? else { return None };
    let (mut arguments, mut constants) = (arguments(site, code).into_iter(), constants.iter());
    let mut pieces = Vec::new();
    for &unit in recipe.0.iter() {
        let text = match unit {
            ARGUMENT => {
                pieces.push(arguments.next()?);
                continue;
            }
            CONSTANT => text_of(constants.next()?)?,
            _ => vec![unit],
        };
        match pieces.last_mut() {
            Some(Piece::Text(earlier)) => earlier.extend(text),
            _ => pieces.push(Piece::Text(text)),
        }
    }
    return_joined(site, pieces, code)
}

pub fn of_arguments(site: &Dynamic, code: &mut Assembler) -> Option<()> {
    return_joined(site, arguments(site, code), code)
}

pub fn return_joined(site: &Dynamic, mut pieces: Vec<Piece>, code: &mut Assembler) -> Option<()> {
    descriptor::class_of(descriptor::result(&site.descriptor))?;
    pieces.iter_mut().for_each(|piece| stringify(piece, code));
    measure(&pieces, code);
    code.call(Invoke::Static, HELPER, "buffer", "(I)[C");
    let buffer = code.save();
    code.int(0);
    for piece in &pieces {
        code.load(buffer);
        code.emit(Instruction::Swap);
        let parameter = load(piece, code);
        code.call(Invoke::Static, HELPER, "put", &format!("([CI{parameter})I"));
    }
    code.pop();
    code.load(buffer);
    code.call(Invoke::Static, HELPER, "finish", "([C)Ljava/lang/String;");
    code.return_result();
    Some(())
}

fn arguments(site: &Dynamic, code: &Assembler) -> Vec<Piece> {
    let types = descriptor::parameters(&site.descriptor).map(Basic::of);
    code.parameters().iter().zip(types).map(|(&slot, basic)| Piece::Value(slot, basic)).collect()
}

fn text_of(constant: &Constant) -> Option<Vec<u16>> {
    match constant {
        Constant::String(text) => Some(text.0.to_vec()),
        Constant::Int(value) => Some(value.to_string().encode_utf16().collect()),
        Constant::Long(value) => Some(value.to_string().encode_utf16().collect()),
        _ => None,
    }
}

/// Turns a value into a string, unless it is an integer or a character, which are written directly.
fn stringify(piece: &mut Piece, code: &mut Assembler) {
    if let Piece::Value(slot, basic @ (Basic::Boolean | Basic::Float | Basic::Double | Basic::Reference)) = *piece {
        code.load(slot);
        code.call(Invoke::Static, HELPER, "of", &format!("({}){STRING}", basic.descriptor()));
        *piece = Piece::Value(code.save(), Basic::Reference);
    }
}

fn measure(pieces: &[Piece], code: &mut Assembler) {
    let known_length = |piece: &Piece| match piece {
        Piece::Text(text) => Some(text.len()),
        Piece::Value(_, basic) => (*basic == Basic::Char).then_some(1),
    };
    code.int(pieces.iter().filter_map(known_length).sum::<usize>().try_into().unwrap_or(-1));
    for piece in pieces.iter().filter(|piece| known_length(piece).is_none()) {
        let parameter = load(piece, code);
        code.call(Invoke::Static, HELPER, "length", &format!("({parameter})I"));
        code.emit(Instruction::Arithmetic(Add, Kind::Int));
    }
}

/// Gives the descriptor under which the helper takes the piece.
fn load(piece: &Piece, code: &mut Assembler) -> &'static str {
    match *piece {
        Piece::Text(ref text) if let [unit] = text[..] => {
            code.int(unit.into());
            "C"
        }
        Piece::Text(ref text) => {
            code.emit(Instruction::Const(Constant::String(JavaString(text[..].into()))));
            STRING
        }
        Piece::Value(slot, basic) => {
            code.load(slot);
            match basic {
                Basic::Reference => STRING,
                Basic::Byte | Basic::Short => "I",
                other => other.descriptor(),
            }
        }
    }
}
