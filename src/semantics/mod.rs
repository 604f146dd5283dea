//! Names, types and flow: a syntax tree to a typed tree.
