//! Optimisations on the IR, before barriers are placed.
