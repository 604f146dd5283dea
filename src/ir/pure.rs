//! The native methods of `jfence.internal.Pure`, which compiled and interpreted code share.

use unicode_general_category::{GeneralCategory, get_general_category};

/// Every argument and the result are bits, as [`evaluate`](super::evaluate) holds them.
/// Arguments that the method does not have are ignored.
pub type Code = extern "C" fn(u64, u64, u64, u64) -> u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pure(u8);

impl Pure {
    /// These two are single instructions.
    pub const REVERSE_BYTES: Pure = Pure(0);
    pub const MULTIPLY_HIGH: Pure = Pure(1);

    pub fn named(name: &str) -> Option<Pure> {
        METHODS.iter().position(|&(known, _)| known == name).map(|index| Pure(index as u8))
    }

    pub fn name(self) -> &'static str {
        METHODS[self.0 as usize].0
    }

    pub fn code(self) -> Code {
        METHODS[self.0 as usize].1
    }
}

macro_rules! method {
    ($name:literal, |$($argument:pat_param),*| $body:expr) => {{
        extern "C" fn code(a: u64, b: u64, c: u64, d: u64) -> u64 {
            let [$($argument,)* ..] = [a, b, c, d];
            $body
        }
        ($name, code)
    }};
}

/// Java defines most of these by fdlibm's results, which `libm` comes closer to than the system's library does.
const METHODS: &[(&str, Code)] = &[
    method!("reverseBytes", |x| x.swap_bytes()),
    method!("multiplyHigh", |x, y| ((i128::from(x as i64) * i128::from(y as i64)) >> 64) as u64),
    method!("sin", |x| real(x).sin().to_bits()),
    method!("cos", |x| real(x).cos().to_bits()),
    method!("tan", |x| real(x).tan().to_bits()),
    method!("asin", |x| libm::asin(real(x)).to_bits()),
    method!("acos", |x| libm::acos(real(x)).to_bits()),
    method!("atan", |x| libm::atan(real(x)).to_bits()),
    method!("atan2", |y, x| libm::atan2(real(y), real(x)).to_bits()),
    method!("sinh", |x| real(x).sinh().to_bits()),
    method!("cosh", |x| libm::cosh(real(x)).to_bits()),
    method!("tanh", |x| real(x).tanh().to_bits()),
    method!("exp", |x| real(x).exp().to_bits()),
    method!("expm1", |x| real(x).exp_m1().to_bits()),
    method!("log", |x| real(x).ln().to_bits()),
    method!("strictLog", |x| libm::log(real(x)).to_bits()),
    method!("strictSin", |x| libm::sin(real(x)).to_bits()),
    method!("strictCos", |x| libm::cos(real(x)).to_bits()),
    method!("strictTan", |x| libm::tan(real(x)).to_bits()),
    method!("remainder", |x, y| libm::remainder(real(x), real(y)).to_bits()),
    method!("log10", |x| libm::log10(real(x)).to_bits()),
    method!("log1p", |x| real(x).ln_1p().to_bits()),
    method!("cbrt", |x| real(x).cbrt().to_bits()),
    method!("fma", |a, b, c, single| match single {
        0 => real(a).mul_add(real(b), real(c)).to_bits(),
        _ => f64::from((real(a) as f32).mul_add(real(b) as f32, real(c) as f32)).to_bits(),
    }),
    method!("hypot", |x, y| libm::hypot(real(x), real(y)).to_bits()),
    method!("pow", |base, exponent| real(base).powf(real(exponent)).to_bits()),
    method!("shortestDecimal", |value, single| shortest(real(value), single != 0)),
    method!("fromDecimal", |high, low, exponent, single| from_decimal(high, low, exponent as i32, single != 0)
        .to_bits()),
    method!("characterType", |point| character_type(point as u32)),
    method!("upperCase", |point| char::from_u32(point as u32).map_or(point, |c| pack(c.to_uppercase()))),
    method!("lowerCase", |point| char::from_u32(point as u32).map_or(point, |c| pack(c.to_lowercase()))),
];

fn real(bits: u64) -> f64 {
    f64::from_bits(bits)
}

/// The digits, above the seven low bits of the power of ten.
fn shortest(value: f64, single: bool) -> u64 {
    // It breaks ties to even, as Java does and `format!` does not.
    let mut buffer = zmij::Buffer::new();
    let text = if single { buffer.format(value as f32) } else { buffer.format(value) };
    let (mut digits, mut power, mut after_point) = (0, 0, false);
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'.' => after_point = true,
            b'0'..=b'9' => (digits, power) = (digits * 10 + u64::from(byte - b'0'), power - i64::from(after_point)),
            _ => {
                power += text[index + 1..].parse().unwrap_or(0);
                break;
            }
        }
    }
    digits << 7 | power as u64 & 127
}

fn from_decimal(high: u64, low: u64, exponent: i32, single: bool) -> f64 {
    let text = format!("{high}{low:018}e{exponent}");
    if single { text.parse::<f32>().map(f64::from) } else { text.parse() }.unwrap_or(f64::NAN)
}

fn pack(mapping: impl Iterator<Item = char>) -> u64 {
    mapping.enumerate().map(|(index, mapped)| u64::from(mapped) << (21 * index)).sum()
}

fn character_type(point: u32) -> u64 {
    use GeneralCategory::*;
    // In the order of `Character`'s constants, which skip 17.
    #[rustfmt::skip]
    const NUMBERED: [GeneralCategory; 31] = [
        Unassigned, UppercaseLetter, LowercaseLetter, TitlecaseLetter, ModifierLetter, OtherLetter, NonspacingMark,
        EnclosingMark, SpacingMark, DecimalNumber, LetterNumber, OtherNumber, SpaceSeparator, LineSeparator,
        ParagraphSeparator, Control, Format, Unassigned, PrivateUse, Surrogate, DashPunctuation, OpenPunctuation,
        ClosePunctuation, ConnectorPunctuation, OtherPunctuation, MathSymbol, CurrencySymbol, ModifierSymbol,
        OtherSymbol, InitialPunctuation, FinalPunctuation,
    ];
    let category = match char::from_u32(point) {
        Some(character) => get_general_category(character),
        None if point <= 0xFFFF => Surrogate,
        None => Unassigned,
    };
    NUMBERED.iter().position(|&known| known == category).unwrap_or(0) as u64
}
