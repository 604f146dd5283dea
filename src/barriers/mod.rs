//! Places memory barriers, and says what each costs on a target.
