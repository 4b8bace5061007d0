//! Which files are taken for patterns where they are not read: in a listing, or in a file dialog.

use std::path::Path;

/// Each may have `.gz` after it.
pub const PATTERN_EXTENSIONS: [&str; 7] = ["rle", "cells", "lif", "life", "mc", "mcl", "l"];

/// In any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The name that a file would have unpacked.
pub fn without_gz(path: &Path) -> &Path {
    path.file_stem().filter(|_| has_extension(path, &["gz"])).map_or(path, Path::new)
}

pub fn is_pattern_name(path: &Path) -> bool {
    has_extension(without_gz(path), &PATTERN_EXTENSIONS)
}
