//! Runs annotated tests on this CPU and counts their outcomes.
