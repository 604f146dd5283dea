//! A program's classes.
