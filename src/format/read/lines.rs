//! A file's lines, with the progress through them reported.

use crate::format::text::{self, Line};
use crate::format::{Cause, FormatError};
use crate::watch::Watch;

#[derive(Clone, Copy)]
pub struct Lines<'a> {
    text: &'a str,
    skipped: usize,
    watch: &'a Watch,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, watch: &'a Watch) -> Self {
        Self { text, skipped: 0, watch }
    }

    pub fn after(self, line: usize) -> Self {
        Self { skipped: line, ..self }
    }

    /// Puts the line's number on any error.
    pub fn each(
        self,
        mut read: impl FnMut(Line<'a>) -> Result<(), Cause>,
    ) -> Result<(), FormatError> {
        for line in text::lines(self.text).skip(self.skipped) {
            let done = line.text.as_ptr().addr() - self.text.as_ptr().addr();
            self.watch.report(done as u64, self.text.len() as u64)?;
            read(line).map_err(|cause| FormatError::AtLine { line: line.number, cause })?;
        }
        Ok(())
    }
}
