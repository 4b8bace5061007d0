//! Encodings, lines and words, dealt with once for every kind of file.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Guessing an encoding is slow, and a pattern's notes come first.
const BYTES_TO_GUESS_FROM: usize = 1 << 16;

/// The text, in the encoding that Firefox's detector takes the bytes to be in.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(BYTES_TO_GUESS_FROM)], false);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// One line of a file.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub indent: &'a str,
    /// Trimmed.
    pub text: &'a str,
}

/// Lines that end in LF, CRLF or CR. A file that was converted twice has CR CR LF, which is one end.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    // DOS ended a file with Ctrl+Z.
    let lines = text.trim_end_matches('\u{1a}').lines();
    (1..).zip(lines.flat_map(|line| line.trim_end_matches('\r').split('\r'))).map(
        |(number, line)| {
            let text = line.trim_start();
            Line { number, indent: &line[..line.len() - text.len()], text: text.trim_end() }
        },
    )
}

/// What follows `prefix`, in any letter case.
pub fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether a line has a word that no row of cells could be taken for, even a damaged one.
pub fn is_prose(line: &str) -> bool {
    let is_telling = |c: char| c.is_alphabetic() && !"OoXxb".contains(c);
    line.chars().filter(|&c| is_telling(c)).nth(1).is_some()
}

/// The text with a space for whatever could break a line or steer a terminal.
pub fn printable(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_unsafe, " ")
}
