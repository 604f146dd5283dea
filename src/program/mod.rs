//! A program's classes.

pub mod dynamic;
