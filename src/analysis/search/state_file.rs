//! A haul as a file, from which a search carries on.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Haul, MergeError, Methuselah};
use crate::format::{PendingFile, is_apgcode};
use crate::grid::{HashSoup, SoupError};
use crate::rule::{Rule, RuleError};
use crate::text;

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 30;

/// Why a file is no search's state.
#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not the state of a search")]
    Malformed(#[from] serde_json::Error),
    #[error("it is from a later release")]
    Later,
    #[error("it is larger than the limit of 1 GiB")]
    TooLarge,
    #[error("it has {0}")]
    Damaged(&'static str),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Soup(#[from] SoupError),
    #[error(transparent)]
    Merge(#[from] MergeError),
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    rule: String,
    symmetry: String,
    seeds: BTreeMap<String, Vec<Range<u64>>>,
    census: BTreeMap<String, u64>,
    samples: BTreeMap<String, Vec<String>>,
    longest_lived: Vec<Methuselah>,
}

impl Haul {
    pub fn read(source: impl Read) -> Result<Self, StateError> {
        let mut bytes = Vec::new();
        if source.take(MAX_BYTES).read_to_end(&mut bytes)? as u64 == MAX_BYTES {
            return Err(StateError::TooLarge);
        }
        let text = text::decode(&bytes);
        if serde_json::from_str::<Version>(&text)?.version > VERSION {
            return Err(StateError::Later);
        }
        let Stored { rule, symmetry, seeds, census, samples, longest_lived, .. } =
            serde_json::from_str(&text)?;
        let rule: Rule = rule.parse()?;
        let table = rule.table().filter(|&table| rule == Rule::of_table(table));
        let table = table.ok_or(StateError::Damaged("a rule that cannot be searched"))?;
        let all_seeds = seeds.keys().chain(samples.values().flatten());
        all_seeds
            .chain(longest_lived.iter().map(|it| &it.seed))
            .try_for_each(|it| HashSoup::check_seed(it))?;
        if !census.keys().all(|code| is_apgcode(code)) || !census.keys().eq(samples.keys()) {
            return Err(StateError::Damaged("a count without an apgcode or without samples"));
        } else if seeds.values().flatten().any(|range| range.start > range.end) {
            return Err(StateError::Damaged("soups that end before they start"));
        }
        // Merging puts everything in order.
        let mut haul = Self::new(table, symmetry.parse()?);
        haul.merge(Self { seeds, census, samples, longest_lived, ..haul.clone() })?;
        Ok(haul)
    }

    pub fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let (rule, symmetry) = (self.rule().to_string(), self.symmetry.name().to_owned());
        let Self { seeds, census, samples, longest_lived, .. } = self;
        let stored =
            Stored { version: VERSION, rule, symmetry, seeds, census, samples, longest_lived };
        serde_json::to_writer_pretty(&mut *out, &stored)?;
        writeln!(out)
    }

    pub fn load(path: &Path) -> Result<Self, StateError> {
        Self::read(std::fs::File::open(path)?)
    }

    /// The file is replaced whole or not at all.
    pub fn save(self, path: &Path) -> io::Result<()> {
        let mut file = PendingFile::create(path)?;
        self.write(&mut file)?;
        file.commit()
    }
}
