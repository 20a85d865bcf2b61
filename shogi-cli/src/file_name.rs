//! The file name `-`, and how messages name a file.

use std::path::Path;

/// Whether `path` is `-`, which stands for standard input, or after `-o` for standard output.
pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The name of `path` in messages.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}
