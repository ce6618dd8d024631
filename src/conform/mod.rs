//! Grading an engine's math through an adapter.
