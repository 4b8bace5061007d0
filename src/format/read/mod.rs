//! Reading: the bytes are fetched, their format is told by their content, and its reader fills in a
//! [`Draft`].

mod apgcode;
mod detect;
mod draft;
mod fetch;
mod header;
mod life;
mod lines;
mod macrocell;
mod mcell;
mod options;
mod plaintext;
mod png;
mod quadtree;
mod rle;
mod runs;

use std::io::Read;

pub use apgcode::is_apgcode;
pub use options::{Alive, ReadOptions};

use super::{Format, FormatError, Pattern, Summary, text};
use draft::Draft;
use lines::Lines;
use quadtree::MacrocellTree;

pub fn read(source: impl Read) -> Result<Pattern, FormatError> {
    ReadOptions::default().read(source)
}

impl ReadOptions {
    pub fn read(&self, source: impl Read) -> Result<Pattern, FormatError> {
        let (mut draft, tree) = self.parse(source)?;
        if let Some(tree) = tree {
            tree.expand(&mut draft)?;
        }
        Ok(draft.finish()?)
    }

    /// Never expands a macrocell.
    pub fn summarise(&self, source: impl Read) -> Result<Summary, FormatError> {
        let (draft, tree) = self.parse(source)?;
        let pattern = draft.finish()?;
        Ok(match tree {
            Some(tree) => tree.summarise(pattern),
            None => pattern.into_summary(),
        })
    }

    fn parse(&self, source: impl Read) -> Result<(Draft, Option<MacrocellTree>), FormatError> {
        let bytes = fetch::fetch(source, &self.progress)?;
        let is_image = bytes.starts_with(png::SIGNATURE);
        let text = text::decode(if is_image { &[] } else { &bytes });
        let found =
            if is_image { detect::Found::at(Format::Png, 0) } else { detect::format_of(&text)? };
        let (mut draft, mut tree) = (Draft::new(found.format, self), None);
        let lines = Lines::new(&text, &self.progress);
        match found.format {
            Format::Rle => rle::read(lines, found.header_line, &mut draft)?,
            Format::Plaintext => plaintext::read(lines, &mut draft)?,
            Format::Life105 | Format::Life106 => {
                life::read(lines.under_header(found.header_line, &mut draft), &mut draft)?
            }
            Format::Macrocell => {
                tree = Some(macrocell::read(
                    lines.under_header(found.header_line, &mut draft),
                    &mut draft,
                )?)
            }
            Format::MCell => {
                mcell::read(lines.under_header(found.header_line, &mut draft), &mut draft)?
            }
            Format::Apgcode => apgcode::read(text.trim(), &mut draft)?,
            Format::Png => png::read(&bytes, self.alive, &mut draft)?,
        }
        Ok((draft, tree))
    }
}
