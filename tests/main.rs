//! End-to-end tests.

mod judge;
