//! The lines of the USI protocol as typed values.
