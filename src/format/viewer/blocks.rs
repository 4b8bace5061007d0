//! Finding the blocks of commands among the comments, and replacing their words.

use std::ops::Range;

const OPENING: &str = "[[";
const CLOSING: &str = "]]";

/// A word of a comment, and where it is.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub line: usize,
    start: usize,
    pub text: &'a str,
}

impl Word<'_> {
    fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

fn words(comments: &[String]) -> impl Iterator<Item = Word<'_>> {
    comments.iter().enumerate().flat_map(|(line, comment)| {
        let start = |text: &str| text.as_ptr().addr() - comment.as_ptr().addr();
        comment.split_whitespace().map(move |text| Word { line, start: start(text), text })
    })
}

/// Whether a string is open after a word. Only a quote at the start or the end of a word counts.
pub(super) fn is_in_string(was_in_string: bool, word: &str) -> bool {
    let rest = if was_in_string { Some(word) } else { word.strip_prefix('"') };
    rest.is_some_and(|rest| !rest.ends_with('"'))
}

/// The words of each block, from its opening to its closing. One that is never closed is only text.
pub(super) fn blocks(comments: &[String]) -> Vec<Vec<Word<'_>>> {
    let (mut blocks, mut open, mut in_string) = (Vec::new(), Vec::new(), false);
    for word in words(comments) {
        if word.text == OPENING && !in_string {
            open = vec![word];
        } else if !open.is_empty() {
            open.push(word);
            if word.text == CLOSING && !in_string {
                blocks.push(std::mem::take(&mut open));
            }
            in_string = is_in_string(in_string, word.text);
        }
    }
    blocks
}

/// Whether a line's last bracket opens a block. None if it has no bracket.
pub(in crate::format) fn opens_block(line: &str) -> Option<bool> {
    let last = line.split_whitespace().rfind(|word| [OPENING, CLOSING].contains(word));
    last.map(|bracket| bracket == OPENING)
}

/// The comments that are meant for people, and the lines of the blocks.
pub fn split_off_blocks(comments: &[String]) -> [Vec<String>; 2] {
    let blocks = blocks(comments);
    let lines = blocks.iter().flat_map(|block| block.chunk_by(|one, next| one.line == next.line));
    let commands = lines.map(|line| Vec::from_iter(line.iter().map(|it| it.text)).join(" "));
    let removals = blocks.iter().flatten().map(|&word| (word, String::new()));
    [replaced(comments, removals.collect()), commands.collect()]
}

/// The comments with other text in the place of some words. A line that is emptied by that goes.
pub(super) fn replaced(comments: &[String], mut changes: Vec<(Word<'_>, String)>) -> Vec<String> {
    changes.sort_by_key(|(word, _)| (word.line, word.start));
    let mut changes = changes.into_iter().peekable();
    let rewrite = |(line, comment): (usize, &String)| {
        let (mut text, mut done) = (String::new(), 0);
        while let Some((word, new)) = changes.next_if(|(word, _)| word.line == line) {
            let before = &comment[done..word.start];
            text += if new.is_empty() { before.trim_end() } else { before };
            text += &new;
            done = word.bytes().end;
        }
        text += &comment[done..];
        match text.trim() {
            _ if done == 0 => Some(text),
            "" => None,
            rest => Some(rest.to_owned()),
        }
    };
    comments.iter().enumerate().filter_map(rewrite).collect()
}

/// They stay if some block is never closed, since that one could then reach past them.
pub(super) fn without_empty_blocks(comments: &[String]) -> Vec<String> {
    let blocks = blocks(comments);
    if words(comments).filter(|word| word.text == OPENING).count() > blocks.len() {
        return comments.to_vec();
    }
    let empty = blocks.into_iter().filter(|block| block.len() == 2).flatten();
    replaced(comments, empty.map(|word| (word, String::new())).collect())
}

/// Adds a block before the others, where no waypoint, style or stray quote of theirs can reach it.
pub(super) fn with_block(mut comments: Vec<String>, commands: &str) -> Vec<String> {
    let first = words(&comments).find(|word| word.text == OPENING).map(|word| word.line);
    comments.insert(first.unwrap_or(comments.len()), format!("{OPENING} {commands} {CLOSING}"));
    comments
}
