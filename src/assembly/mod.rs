//! Disassembles a method's machine code, with its source lines and barriers marked.
