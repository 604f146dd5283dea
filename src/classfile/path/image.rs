//! Reads a JDK's `lib/modules`, a jimage file, through its perfect hash table.
//!
//! After the header come a table of redirections, a table of offsets, the locations that those point
//! to, strings, and the files' contents. Only the few bytes that a look-up needs are read.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use flate2::read::ZlibDecoder;
use parking_lot::Mutex;

use super::MAX_FILE_BYTES;

const MAGIC: u32 = 0xCAFE_DADA;
const MAJOR_VERSION: u32 = 1;
const HEADER_BYTES: u64 = 28;
/// The multiplier of the names' hash, and its first seed.
const PRIME: u32 = 0x0100_0193;

/// Before a compressed file: a magic number, two sizes, its method's name, its settings, and a flag.
const COMPRESSION_HEADER_BYTES: usize = 29;
const COMPRESSION_METHOD_AT: usize = 20;

pub struct Image {
    file: Mutex<File>,
    slots: u32,
    locations: u64,
    strings: u64,
    contents: u64,
}

pub struct Location {
    offset: u64,
    /// 0 unless it is compressed.
    packed_size: u64,
    size: u64,
}

impl Image {
    pub fn open(path: &Path) -> io::Result<Image> {
        let mut file = File::open(path)?;
        let mut header = [0; HEADER_BYTES as usize];
        file.read_exact(&mut header)?;
        let [magic, version, _flags, _files, slots, location_bytes, string_bytes] =
            std::array::from_fn(|index| word(&header[4 * index..]));
        if magic != MAGIC || version >> 16 != MAJOR_VERSION || slots == 0 {
            return Err(io::Error::other("it is not a jimage file of version 1 in this CPU's byte order"));
        }
        let locations = HEADER_BYTES + 8 * u64::from(slots);
        let strings = locations + u64::from(location_bytes);
        Ok(Image { file: Mutex::new(file), slots, locations, strings, contents: strings + u64::from(string_bytes) })
    }

    /// The modules that have this package (`a/b`) or one below it, and whether each has classes in it.
    pub fn modules(&self, package: &str) -> io::Result<Vec<(String, bool)>> {
        let Some(location) = self.locate(&format!("/packages/{}", package.replace('/', ".")))? else {
            return Ok(Vec::new());
        };
        let pairs = self.read(&location)?;
        pairs.chunks_exact(8).map(|pair| Ok((self.string(word(&pair[4..]).into())?, word(pair) == 0))).collect()
    }

    /// `name` is as in `/java.base/java/lang/Object.class`.
    pub fn locate(&self, name: &str) -> io::Result<Option<Location>> {
        let slot_by = |seed: u32| {
            let hash = name.bytes().fold(seed, |hash, byte| hash.wrapping_mul(PRIME) ^ u32::from(byte));
            (hash & 0x7FFF_FFFF) % self.slots
        };
        let entry = |index: u64| self.bytes(HEADER_BYTES + 4 * index, 4).map(|bytes| word(&bytes));
        let slot = match entry(slot_by(PRIME).into())? {
            0 => return Ok(None),
            slot if slot.cast_signed() < 0 => !slot,
            seed => slot_by(seed),
        };
        let start = entry(u64::from(self.slots) + u64::from(slot))?;
        let [_, module, folder, base, ending, offset, packed_size, size] = self.attributes(start)?;
        // Every name has some slot, so the one that is there must be compared.
        let mut found = String::new();
        for (before, part, after) in [("/", module, "/"), ("", folder, "/"), ("", base, ""), (".", ending, "")] {
            if part != 0 {
                found.extend([before, &self.string(part)?, after]);
            }
        }
        Ok((found == name).then_some(Location { offset, packed_size, size }))
    }

    /// Each is a byte with its kind and length, and then its value, high byte first. Kind 0 ends them.
    fn attributes(&self, start: u32) -> io::Result<[u64; 8]> {
        let mut values = [0; 8];
        let bytes = self.bytes(self.locations + u64::from(start), 64)?;
        let mut bytes = bytes.into_iter();
        while let Some(tag) = bytes.next().filter(|tag| tag >> 3 != 0) {
            let digits = bytes.by_ref().take(usize::from(tag & 7) + 1);
            *values.get_mut(usize::from(tag >> 3)).ok_or_else(damaged)? =
                digits.fold(0, |value, byte| value << 8 | u64::from(byte));
        }
        Ok(values)
    }

    pub fn read(&self, location: &Location) -> io::Result<Vec<u8>> {
        let start = self.contents.saturating_add(location.offset);
        if location.packed_size == 0 {
            return self.bytes(start, location.size);
        }
        let packed = self.bytes(start, location.packed_size)?;
        let (header, packed) = packed.split_at_checked(COMPRESSION_HEADER_BYTES).ok_or_else(damaged)?;
        let method = self.string(word(&header[COMPRESSION_METHOD_AT..]).into())?;
        if method != "zip" {
            return Err(io::Error::other(format!("it is compressed with {method}, and jfence reads only zip")));
        }
        let mut bytes = Vec::new();
        ZlibDecoder::new(packed).take(location.size.min(MAX_FILE_BYTES)).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn string(&self, offset: u64) -> io::Result<String> {
        // A part of a file's name is shorter than this.
        let bytes = self.bytes(self.strings.saturating_add(offset), 256)?;
        Ok(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned())
    }

    fn bytes(&self, start: u64, length: u64) -> io::Result<Vec<u8>> {
        if length > MAX_FILE_BYTES {
            return Err(damaged());
        }
        let mut bytes = vec![0; length as usize];
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

/// An image is in the byte order of the CPU that its JDK is for.
fn word(bytes: &[u8]) -> u32 {
    u32::from_ne_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
}

fn damaged() -> io::Error {
    io::Error::other("it is damaged")
}
