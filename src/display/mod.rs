//! What every report shares: tables, colours, and numbers and lists in words.

mod palette;
mod table;
mod words;

pub use self::palette::{Palette, cell};
pub use self::table::{Cell, Table, Tone, markdown};
pub use self::words::{count, grouped, list};
