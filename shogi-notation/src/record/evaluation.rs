//! Engines' scores in a record's comments.
