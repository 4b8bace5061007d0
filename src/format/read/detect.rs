//! Tells a file's format by its content, and names what is not a pattern.

use super::header::format_headed_by;
use super::{apgcode, bundle, dblife, life, plaintext, png, rle};
use crate::format::text;
use crate::format::{Format, FormatError};
use crate::grid::HashSoup;

/// A file's format, and the line that tells it.
pub struct Found {
    pub format: Format,
    /// 0 if there is no header.
    pub header_line: usize,
}

impl Found {
    pub fn at(format: Format, header_line: usize) -> Self {
        Self { format, header_line }
    }
}

/// Goes by the first bytes.
pub fn refuse_binary(head: &[u8]) -> Result<(), FormatError> {
    Err(FormatError::OtherFormat(match head {
        _ if bundle::is_bundle(head) => return Ok(()),
        [0xff, 0xd8, 0xff, ..] => "a JPEG image",
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "a GIF image",
        [b'%', b'P', b'D', b'F', ..] => "a PDF document",
        [b'{', b'\\', b'r', b't', b'f', ..] => "rich text (save it as plain text)",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => return Ok(()),
        _ if head.starts_with(png::SIGNATURE) || !head.contains(&0) => return Ok(()),
        _ => "a binary file, or UTF-16 with no byte-order mark",
    }))
}

pub fn format_of(text: &str) -> Result<Found, FormatError> {
    let lines = || text::lines(text).filter(|line| !line.text.is_empty());
    let mut life_header = None;
    for line in lines() {
        let found = |format| Found::at(format, line.number);
        match format_headed_by(line.text) {
            Some(format @ (Format::Macrocell | Format::MCell)) if life_header.is_none() => {
                return Ok(found(format));
            }
            // Some RLE files keep the first line of the file that they were made from.
            _ if rle::is_header(line.text) => return Ok(found(Format::Rle)),
            format => {
                refuse_code(line.text)?;
                life_header = life_header.or(format.map(found));
            }
        }
    }
    if let Some(found) = life_header {
        return Ok(found);
    }
    if lines().next().is_some_and(|line| line.text.starts_with('<')) {
        return Err(FormatError::OtherFormat("a web page"));
    }
    let content = || lines().map(|line| line.text).filter(|text| !text.starts_with('#'));
    // With its line breaks, RLE has lost the ends of its comments.
    let is_one_piece = content().next().is_none() || lines().nth(1).is_none();
    let run_together =
        lines().take_while(|_| is_one_piece).find(|it| rle::header_within(it.text).is_some());
    if let Some(line) = run_together {
        return Ok(Found::at(Format::Rle, line.number));
    }
    if lines().any(|line| line.text.starts_with("#B "))
        && lines().any(|line| line.text.starts_with("#I "))
    {
        return Err(FormatError::OtherFormat("an Xlife file of nested parts"));
    }
    let rows = || content().filter(|text| !text.starts_with('!') && !text::is_prose(text));
    let has_comment = content().take_while(|text| text.starts_with('!')).any(|text| text.len() > 1);
    let looks_like_runs = |row: &str| row.contains(['$', 'b']) || row.ends_with('!');
    let is_picture = !rows().any(looks_like_runs) && rows().any(plaintext::is_row)
        || has_comment && rows().next().is_none();
    let has_counts = || rows().any(|row| row.contains(|symbol: char| symbol.is_ascii_digit()));
    let is_dblife = content().find(|text| !text.starts_with('!')).is_some_and(dblife::is_move)
        || has_comment && rows().all(dblife::is_row) && has_counts();
    let is_list =
        rows().next().and_then(life::parse_point).is_some() && !rows().any(looks_like_runs);
    let format = match is_picture {
        _ if apgcode::is_apgcode(text.trim()) => Format::Apgcode,
        _ if HashSoup::is_name(text.trim()) => Format::Soup,
        _ if is_dblife => Format::Dblife,
        _ if is_list => Format::Xlife,
        true if lines().any(|line| line.text.starts_with("#P ")) => Format::Life105,
        true => Format::Plaintext,
        // As RLE, the comment's `!` would end it.
        false if has_comment => Format::Plaintext,
        false => Format::Rle,
    };
    Ok(Found::at(format, 0))
}

/// Scripts and rule tables often have a pattern inside, which is not what they mean.
fn refuse_code(line: &str) -> Result<(), FormatError> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
    if starts(&["@TABLE", "@TREE", "n_states:", "num_states="]) {
        return Err(FormatError::OtherFormat("a rule table without its @RULE line"));
    }
    let is_lua = line.starts_with("local ") && line.contains("golly()");
    if is_lua || starts(&["import golly", "from golly ", "from glife"]) {
        return Err(FormatError::OtherFormat("a Golly script"));
    }
    Ok(())
}
