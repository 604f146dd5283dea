//! Finds tests in jcstress's annotation style, and grades their outcomes.
