//! Reading: the bytes are fetched, their format is told by their content, and its reader fills in a
//! [`Draft`].

mod apgcode;
mod bundle;
mod carried_rule;
mod dblife;
mod detect;
mod draft;
mod fetch;
mod header;
mod life;
mod lines;
mod macrocell;
mod macrocell_nodes;
mod mcell;
mod mcell_games;
mod options;
mod plaintext;
mod png;
mod rle;
mod runs;
mod soup;

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

pub use apgcode::is_apgcode;
pub use bundle::{Bundle, split_at_bundle};
pub use carried_rule::is_only_a_rule;
pub use options::{Alive, ReadOptions};

use super::{Cause, Format, FormatError, Pattern, text};
use crate::rule::{Rule, RuleError, RuleFinder};
use draft::Draft;
use lines::Lines;

pub fn read(source: impl Read) -> Result<Pattern, FormatError> {
    ReadOptions::default().read(source)
}

impl ReadOptions {
    /// The path may lead into a zip bundle, or to a rule file. Rules are also looked up beside it.
    pub fn read_file(self, path: &Path) -> Result<Pattern, FormatError> {
        let (file, member) = split_at_bundle(path).unzip();
        let options = Self { rules: self.rules.beside(file.unwrap_or(path)), ..self };
        match file.zip(member) {
            Some((bundle, member)) => Bundle::open(bundle)?.read(member, &options),
            None if RuleFinder::is_rule_path(path) && path.is_file() => {
                options.only_a_rule(|| RuleFinder::read(path))
            }
            None => options.read(File::open(path)?),
        }
    }

    pub fn read(&self, source: impl Read) -> Result<Pattern, FormatError> {
        let bytes = fetch::fetch(source, &self.progress)?;
        match bundle::is_bundle(&bytes) {
            true => Bundle::new(Cursor::new(bytes))?.read_only_pattern(self),
            false => self.parse(&bytes),
        }
    }

    /// A pattern with no cells, under the rule that is forced on it or else its own.
    fn only_a_rule(
        &self,
        own: impl FnOnce() -> Result<Rule, RuleError>,
    ) -> Result<Pattern, FormatError> {
        let rule = self.rule.clone().map_or_else(own, Ok).map_err(Cause::BadRuleFile)?;
        Ok(Pattern { format: Format::Rule, rule: Some(rule), ..Pattern::default() })
    }

    fn parse(&self, bytes: &[u8]) -> Result<Pattern, FormatError> {
        let is_image = bytes.starts_with(png::SIGNATURE);
        let text = text::decode(if is_image { &[] } else { bytes });
        let (text, carried) = match carried_rule::split(&text) {
            Some(parts) => (parts.pattern.map(Into::into), Some(parts.rule)),
            None => (Some(text), None),
        };
        let found = match &text {
            _ if is_image => detect::Found::at(Format::Png, 0),
            Some(text) => detect::format_of(text)?,
            None => detect::Found::at(Format::Rule, 0),
        };
        let (text, mut draft) = (text.unwrap_or_default(), Draft::new(found.format, self));
        carried.map_or(Ok(()), |rule| draft.carry_rule(&rule))?;
        let lines = Lines::new(&text, &self.progress);
        match found.format {
            Format::Rle => rle::read(lines, found.header_line, &mut draft)?,
            Format::Plaintext => plaintext::read(lines, &mut draft)?,
            Format::Life105 | Format::Life106 => {
                life::read(lines.under_header(found.header_line, &mut draft), &mut draft)?
            }
            Format::Xlife => life::read(lines, &mut draft)?,
            Format::Dblife => dblife::read(lines, &mut draft)?,
            Format::Macrocell => {
                macrocell::read(lines.under_header(found.header_line, &mut draft), &mut draft)?
            }
            Format::MCell => {
                mcell::read(lines.under_header(found.header_line, &mut draft), &mut draft)?
            }
            Format::Apgcode => apgcode::read(text.trim(), &mut draft)?,
            Format::Soup => soup::read(text.trim(), &mut draft)?,
            Format::Png => png::read(bytes, self.alive, &mut draft)?,
            Format::Rule => draft.use_carried_rule(),
        }
        Ok(draft.finish()?)
    }
}
