//! What a pattern turned out to be.

use std::collections::BTreeMap;

use crate::analysis::objects::{Motion, name_of};
use crate::library::Category;
use crate::words::grouped;

/// A field is none where it does not apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub category: Category,
    pub motion: Option<Motion>,
    pub lifespan: Option<u64>,
    pub final_population: Option<u64>,
    pub apgcode: Option<String>,
    /// How many there are of each object, by its name or else its apgcode.
    pub census: Option<BTreeMap<String, u64>>,
    /// What the verdict rests on, or what was tried, as a sentence.
    pub evidence: String,
}

/// An [`Identity`] in the fields that programs and scripts get.
#[derive(serde::Serialize)]
pub struct IdentityReport<'a> {
    category: &'static str,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    speed: Option<String>,
    lifespan: Option<u64>,
    final_population: Option<u64>,
    apgcode: Option<&'a str>,
    census: Option<&'a BTreeMap<String, u64>>,
    evidence: &'a str,
}

impl Identity {
    pub fn report(&self) -> IdentityReport<'_> {
        let shift = self.motion.filter(|motion| motion.moves()).map(|motion| motion.shift);
        IdentityReport {
            category: self.category.id(),
            period: self.motion.map(|motion| motion.period),
            dx: shift.map(|shift| shift.x),
            dy: shift.map(|shift| shift.y),
            speed: self.motion.and_then(|motion| motion.speed()),
            lifespan: self.lifespan,
            final_population: self.final_population,
            apgcode: self.apgcode.as_deref(),
            census: self.census.as_ref(),
            evidence: &self.evidence,
        }
    }

    pub(super) fn new(category: Category, evidence: String) -> Self {
        Self {
            category,
            motion: None,
            lifespan: None,
            final_population: None,
            apgcode: None,
            census: None,
            evidence,
        }
    }

    /// For a pattern that changed until `lifespan`, and was left with `population`.
    pub(super) fn ending(start: u64, lifespan: u64, population: u64, evidence: String) -> Self {
        const MAX_CELLS: u64 = 50;
        const MIN_LIFESPAN: u64 = 100;
        let category = match population {
            0 => Category::Dies,
            _ if start <= MAX_CELLS && lifespan >= MIN_LIFESPAN => Category::Methuselah,
            _ => Category::Settles,
        };
        Self {
            lifespan: Some(lifespan),
            final_population: Some(population),
            ..Self::new(category, evidence)
        }
    }

    /// Such as `spaceship, period 4, c/4 diagonal`.
    pub fn headline(&self) -> String {
        let is_still = matches!(self.category, Category::StillLife | Category::PseudoStillLife);
        let parts = [
            Some(self.category.id().replace('-', " ")),
            self.motion
                .filter(|_| !is_still)
                .map(|motion| format!("period {}", grouped(motion.period))),
            self.motion.and_then(Motion::speed),
            self.lifespan.map(|lifespan| format!("lifespan {}", grouped(lifespan))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// Each with its caption. The commonest objects come first.
    pub fn details(&self) -> Vec<(&'static str, String)> {
        let census = self.census.as_ref().map(|census| {
            let mut counts: Vec<_> = census.iter().collect();
            counts.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
            counts
                .into_iter()
                .map(|(name, &count)| format!("{} × {name}", grouped(count)))
                .collect::<Vec<_>>()
                .join(", ")
        });
        let shift = self.motion.filter(|motion| motion.moves()).map(|motion| motion.shift);
        let details = [
            ("moves", shift.map(|shift| format!("({}, {}) each period", shift.x, shift.y))),
            (
                "ends with",
                self.final_population
                    .filter(|&it| it > 0)
                    .map(|it| format!("{} cells", grouped(it))),
            ),
            ("census", census),
            ("known as", self.apgcode.as_deref().and_then(name_of).map(str::to_owned)),
            ("apgcode", self.apgcode.clone()),
        ];
        details.into_iter().filter_map(|(caption, text)| Some((caption, text?))).collect()
    }
}
