//! What becomes of the cells of a `History`, `Super` or `Investigator` rule under another rule.

use super::{Extension, Rule, RuleTable};
use crate::grid::{Cells, States};

/// A change of extension, or to none.
#[derive(Clone, Copy)]
pub struct Conversion {
    from: Extension,
    to: Option<Extension>,
}

impl Conversion {
    pub fn state(self, state: u8) -> u8 {
        self.from.converted(state, self.to)
    }

    pub fn cells(self, cells: &Cells) -> Cells {
        cells.map_states(|state| self.state(state))
    }
}

impl Rule {
    pub fn extension(&self) -> Option<Extension> {
        Some(self.rule_table()?.extends()?.1)
    }

    /// The same two-state rule with this extension, or with none. None if it can have none.
    pub fn with_extension(&self, extension: Option<Extension>) -> Option<Self> {
        let base = self.rule_table().and_then(RuleTable::extends).map(|it| Self::of_table(it.0));
        let base = base.unwrap_or_else(|| self.clone());
        extension.map_or(Some(base.clone()), |extension| base.extended(extension).ok())
    }

    /// None if the states keep their numbers, as they do under any other rule table.
    pub fn conversion_to(&self, other: &Self) -> Option<Conversion> {
        let conversion = Conversion { from: self.extension()?, to: other.extension() };
        let changes = (1..=self.states.last()).any(|state| conversion.state(state) != state);
        (changes && other.soup_states() == States::TWO).then_some(conversion)
    }

    /// The states that its soups have. Dying cells and marks are not among them.
    pub fn soup_states(&self) -> States {
        let has_own_states = self.rule_table().is_some() && self.extension().is_none();
        if has_own_states { self.states } else { States::TWO }
    }
}
