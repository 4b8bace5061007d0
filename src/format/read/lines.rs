//! A file's lines, with the progress through them reported.

use super::draft::Draft;
use super::header::format_headed_by;
use crate::format::text::{self, Line};
use crate::format::{Cause, FormatError};
use crate::progress::Progress;

/// An iterator over a file's lines, which reports its progress.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    text: &'a str,
    skipped: usize,
    /// The number of the first line that is not read.
    end: usize,
    progress: &'a Progress,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, progress: &'a Progress) -> Self {
        Self { text, skipped: 0, end: usize::MAX, progress }
    }

    /// The lines after a header, up to the header of any further pattern.
    pub fn under_header(self, header_line: usize, draft: &mut Draft) -> Self {
        let is_header = |line: &Line<'_>| format_headed_by(line.text).is_some();
        let is_repeat = |line: &Line<'_>| line.text.is_empty() || is_header(line);
        let next = text::lines(self.text).skip(header_line).skip_while(is_repeat).find(is_header);
        if next.is_some() {
            draft.leave_out_second_pattern();
        }
        Self { skipped: header_line, end: next.map_or(usize::MAX, |line| line.number), ..self }
    }

    /// Puts the line's number on any error.
    pub fn each(
        self,
        mut read: impl FnMut(Line<'a>) -> Result<(), Cause>,
    ) -> Result<(), FormatError> {
        for line in text::lines(self.text).take(self.end - 1).skip(self.skipped) {
            let done = line.text.as_ptr().addr() - self.text.as_ptr().addr();
            self.progress.report(done as u64, self.text.len() as u64)?;
            read(line).map_err(|cause| FormatError::AtLine { line: line.number, cause })?;
        }
        Ok(())
    }
}
