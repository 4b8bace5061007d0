//! What the console shows, and what has been typed in it.

use std::collections::VecDeque;

/// A script may print without end.
const MAX_LINES: usize = 2000;
const MAX_LINE_BYTES: usize = 4000;

/// Where a line of the console came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Typed,
    Output,
    Error,
}

/// The console's lines, and its history. The oldest of each is first.
#[derive(Default)]
pub struct Console {
    pub lines: VecDeque<(LineKind, String)>,
    pub history: Vec<String>,
    /// Whether the last line has yet to be ended.
    is_in_line: bool,
}

impl Console {
    pub(super) fn clear(&mut self) {
        (self.lines, self.is_in_line) = Default::default();
    }

    pub(super) fn enter(&mut self, line: &str) {
        self.history.retain(|old| old != line);
        self.history.push(line.to_owned());
        self.add_lines(LineKind::Typed, line);
    }

    pub(super) fn add_lines(&mut self, kind: LineKind, text: &str) {
        self.is_in_line = false;
        self.write(kind, &format!("{text}\n"));
    }

    pub(super) fn write(&mut self, kind: LineKind, text: &str) {
        for piece in text.split_inclusive('\n') {
            if !std::mem::replace(&mut self.is_in_line, !piece.ends_with('\n')) {
                self.lines.push_back((kind, String::new()));
            }
            if let Some((_, line)) = self.lines.back_mut().filter(|it| it.1.len() < MAX_LINE_BYTES)
            {
                line.push_str(piece.trim_end_matches('\n'));
                if line.len() >= MAX_LINE_BYTES {
                    line.replace_range(line.ceil_char_boundary(MAX_LINE_BYTES).., "…");
                }
            }
            if self.lines.len() > MAX_LINES {
                self.lines.pop_front();
            }
        }
    }
}
