//! What `barriers` and `compare` show.
