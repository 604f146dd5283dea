//! Java source text to a syntax tree.
