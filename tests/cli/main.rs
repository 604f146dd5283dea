//! Tests that drive the `jfence` program as its users do.

mod support;

mod advice;
mod assembly;
mod check;
mod class_path;
mod compile;
mod damaged;
mod diff;
mod explain;
mod inputs;
mod jdk;
mod listing;
mod modern;
mod optimiser;
mod pages;
mod programs;
mod rejected;
mod run;
mod stress;
mod typing;
