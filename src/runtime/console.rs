//! The standard streams.
//!
//! Output is gathered, and written at the latest a few milliseconds later. It is always written
//! before anything goes to standard error or is read, so the order on a terminal is the program's.

use std::fmt::Display;
use std::io::{self, Read, Write};

use parking_lot::Mutex;

use super::{host, process};

/// What a pipe holds.
const CAPACITY: usize = 64 << 10;

struct Output {
    bytes: Vec<u8>,
    /// For each stream, the first half of a surrogate pair whose second half is yet to come.
    halves: [Option<u16>; 2],
}

static OUTPUT: Mutex<Output> = Mutex::new(Output { bytes: Vec::new(), halves: [None; 2] });

pub fn write(is_error: bool, text: impl Iterator<Item = u16>) {
    let mut output = OUTPUT.lock();
    if is_error {
        output.flush();
    }
    let was_empty = output.bytes.is_empty();
    output.encode(usize::from(is_error), text);
    if is_error {
        // If standard error is closed, there is nobody left to tell.
        _ = io::stderr().write_all(&output.bytes);
        output.bytes.clear();
    } else if output.bytes.len() >= CAPACITY || (was_empty && !process::request_flush()) {
        output.flush();
    }
}

pub fn flush() {
    OUTPUT.lock().flush();
}

/// Writes a line of the machine's own to standard error.
pub fn report(line: impl Display) {
    write(true, format!("{line}\n").encode_utf16());
}

/// Writes what is left, and lets no thread write more.
pub fn close() {
    let mut output = OUTPUT.lock();
    output.flush();
    std::mem::forget(output);
}

pub fn read() -> Option<u8> {
    flush();
    let mut byte = [0];
    io::stdin().read_exact(&mut byte).ok().map(|()| byte[0])
}

impl Output {
    /// Half a surrogate pair becomes `?`, as in Java.
    fn encode(&mut self, stream: usize, text: impl Iterator<Item = u16>) {
        let mut half = self.halves[stream];
        for unit in text {
            if unit < 0x80 && half.is_none() {
                self.bytes.push(unit as u8);
                continue;
            }
            let first = std::mem::replace(&mut half, (0xd800..0xdc00).contains(&unit).then_some(unit));
            for decoded in char::decode_utf16(first.into_iter().chain(half.is_none().then_some(unit))) {
                self.bytes.extend(decoded.unwrap_or('?').encode_utf8(&mut [0; 4]).bytes());
            }
        }
        self.halves[stream] = half;
    }

    fn flush(&mut self) {
        if self.bytes.is_empty() {
            return;
        }
        let mut stdout = io::stdout().lock();
        match stdout.write_all(&self.bytes).and_then(|()| stdout.flush()) {
            Ok(()) => self.bytes.clear(),
            // As a shell reports a program that SIGPIPE ended.
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => host::exit(141),
            Err(cause) => {
                _ = writeln!(io::stderr(), "error: cannot write the output: {cause}");
                host::exit(1)
            }
        }
    }
}
