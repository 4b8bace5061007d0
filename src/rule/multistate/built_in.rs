//! The multi-state rules that need no file.

use std::sync::{LazyLock, OnceLock};

use super::von_neumann::Variant;
use super::{Extension, RuleTable, Source};
use crate::grid::States;
use crate::rule::notation::Problem;
use crate::rule::{Neighbourhood, Rule, RuleError};

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, LazyLock::new(|| {
            let text = include_str!(concat!("../../../assets/rules/", $name, ".rule"));
            RuleTable::read(text, true).expect("a test reads every built-in rule").into()
        }))),*]
    };
}

static FILES: [(&str, LazyLock<Rule>); 3] = files!["WireWorld", "Langtons-Loops", "Langtons-Ant"];

impl Rule {
    /// The built-in rule table of this name, in any letter case.
    pub(in crate::rule) fn built_in_table(name: &str) -> Option<Self> {
        static VON_NEUMANN: [OnceLock<Rule>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let is_named = |other: &str| other.eq_ignore_ascii_case(name.trim());
        if let Some((_, rule)) = FILES.iter().find(|(name, _)| is_named(name)) {
            return Some(Self::clone(rule));
        }
        let (variant, rule) =
            Variant::ALL.into_iter().zip(&VON_NEUMANN).find(|(it, _)| is_named(it.name()))?;
        let table = || RuleTable {
            name: variant.name().to_owned(),
            states: variant.states(),
            neighbourhood: Neighbourhood::VonNeumann,
            legend: variant.legend(),
            source: Source::VonNeumann(variant),
            tree: OnceLock::new(),
        };
        Some(rule.get_or_init(|| table().into()).clone())
    }

    /// The two-state rule with states added for marks, such as LifeHistory.
    pub fn extended(&self, extension: Extension) -> Result<Self, RuleError> {
        let base = self.table().filter(|_| self.states == States::TWO);
        let base = base.ok_or(Problem::CannotBeExtended(extension.suffix()))?;
        // As in Golly, a background that is always alive is stored as empty space.
        let base = match base.stored(0) {
            [even, odd] if even == odd => even,
            _ => return Err(Problem::FlashingWithStates(extension.suffix()).into()),
        };
        Ok(Self::from(RuleTable {
            name: Self::spelling_as_base(base) + extension.suffix(),
            states: extension.states(),
            neighbourhood: base.neighbourhood(),
            legend: extension.legend(),
            source: Source::Extended(base, extension),
            tree: OnceLock::new(),
        }))
    }
}

impl Extension {
    /// The text before an extension's suffix, and that extension.
    pub(in crate::rule) fn split_off(text: &str) -> Option<(&str, Self)> {
        let text = text.trim();
        Self::ALL.into_iter().find_map(|extension| {
            let suffix = extension.suffix();
            let (base, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
            // Investigator began as a rule table for Life, called StateInvestigator.
            let is_first = extension == Self::Investigator && base.eq_ignore_ascii_case("State");
            end.eq_ignore_ascii_case(suffix)
                .then_some((if is_first { "Life" } else { base }, extension))
        })
    }
}
