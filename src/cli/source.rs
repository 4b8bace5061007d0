//! What a `PATTERN` argument names.

use std::io;
use std::path::Path;

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{self, is_standard_stream};
use crate::format::{Alive, FormatError, Pattern, is_apgcode, split_at_bundle};
use crate::grid::HashSoup;
use crate::library::{self, Entry};
use crate::rule::RuleFinder;
use crate::world::{Document, Overrides};

/// The option of every command that reads a pattern.
#[derive(clap::Args)]
pub struct PictureArgs {
    /// Which colour of a PNG is alive [default: the one that is plainly not its background]
    #[arg(long, value_name = "COLOUR", value_parser = alive_parser())]
    alive: Option<Alive>,
}

fn alive_parser() -> impl TypedValueParser<Value = Alive> {
    PossibleValuesParser::new(["dark", "light"])
        .map(|name| if name == "dark" { Alive::Dark } else { Alive::Light })
}

impl PictureArgs {
    pub fn overrides(&self) -> Overrides {
        Overrides { alive: self.alive, ..Overrides::default() }
    }
}

/// A `PATTERN` argument.
pub struct Source<'a>(pub &'a Path);

impl Source<'_> {
    /// For messages.
    pub fn label(&self) -> String {
        match is_standard_stream(self.0) {
            true => "standard input".to_owned(),
            false => self.0.display().to_string(),
        }
    }

    /// The argument, unless a file has that name.
    fn word(&self) -> Option<&str> {
        self.0.to_str().filter(|_| !self.0.exists() || self.0.is_dir())
    }

    pub fn entry(&self) -> Option<&'static Entry> {
        self.word().and_then(library::find)
    }

    /// Where the names of its rules are looked up.
    pub fn rules(&self) -> RuleFinder {
        if self.0.is_file() { RuleFinder::default().beside(self.0) } else { RuleFinder::default() }
    }

    /// Its warnings go to standard error.
    pub fn open(&self, overrides: &Overrides) -> anyhow::Result<Document> {
        let open = || -> anyhow::Result<_> {
            let pattern = self.read(overrides)?;
            let is_file = |path: &Path| path.is_file() || split_at_bundle(path).is_some();
            let path = Some(self.0).filter(|path| is_file(path) && !is_standard_stream(path));
            Ok(Document::of_pattern(pattern, path, overrides)?)
        };
        let document = open().context(self.label())?;
        self.warn(&document.warnings);
        Ok(document)
    }

    /// As the file has it, whatever its grid.
    pub fn pattern(&self, overrides: &Overrides) -> anyhow::Result<Pattern> {
        let pattern = self.read(overrides)?;
        self.warn(&pattern.warnings);
        Ok(pattern)
    }

    fn read(&self, overrides: &Overrides) -> anyhow::Result<Pattern> {
        let options = overrides.reading();
        let read = match (
            self.entry(),
            self.word().filter(|word| is_apgcode(word) || HashSoup::is_name(word)),
        ) {
            (Some(entry), _) => Ok(entry.pattern.clone()),
            _ if is_standard_stream(self.0) => options.read(io::stdin().lock()),
            (_, Some(code)) => options.read(code.as_bytes()),
            _ => options.read_file(self.0),
        };
        if matches!(&read, Err(FormatError::Io(error)) if error.kind() == io::ErrorKind::NotFound) {
            bail!("there is no such file, and no such name in `zivot list patterns`");
        }
        Ok(read?)
    }

    fn warn(&self, warnings: &[String]) {
        for warning in warnings {
            output::tell("warning", &format!("{}: {warning}", self.label()));
        }
    }
}
