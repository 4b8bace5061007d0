//! What becomes of a pattern in the end.

use std::collections::BTreeMap;
use std::sync::Arc;

/// The kinds of end.
#[derive(Debug, PartialEq, Eq)]
pub enum Fate {
    /// With an apgcode for each object.
    Ash(Vec<Arc<str>>),
    /// The population gains so many cells every period.
    Growth {
        period: u64,
        gain: i64,
    },
    Replication,
    Explosion,
    Unknown,
}

/// The end of a run.
pub struct Outcome {
    pub fate: Fate,
    /// For ash, a generation that is not before its lifespan.
    pub settled_by: u64,
}

impl Fate {
    /// What it is counted under: its objects, or else one code for the whole.
    pub fn into_codes(self) -> Vec<Arc<str>> {
        vec![match self {
            Self::Ash(apgcodes) => return apgcodes,
            Self::Growth { period, gain } => format!("yl{period}_{gain}").into(),
            Self::Replication => "zz_REPLICATOR".into(),
            Self::Explosion => "zz_EXPLOSIVE".into(),
            Self::Unknown => "PATHOLOGICAL".into(),
        }]
    }

    pub fn into_census(self) -> BTreeMap<String, u64> {
        let mut census = BTreeMap::new();
        self.into_codes().iter().for_each(|code| *census.entry(code.to_string()).or_default() += 1);
        census
    }
}
