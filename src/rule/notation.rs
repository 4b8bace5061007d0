//! Rules as text: every spelling in, one spelling out.

use std::fmt;
use std::str::FromStr;

use super::{MAX_NEIGHBOURS, Rule, suffix};
use crate::grid::Grid;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("the rule is empty; write one such as B3/S23, or a name such as HighLife")]
    Empty,
    #[error("a cell has only 8 neighbours, so 9 cannot be in a rule")]
    NineNeighbours,
    #[error("{0:?} has no place there; a rule is B, digits, /S and digits, as in B3/S23")]
    Unexpected(char),
    #[error("{0} stands twice; a rule has one B part and one S part, as in B3/S23")]
    Repeated(char),
    #[error("digits alone do not say birth or survival; write B3/S23 or 23/3")]
    DigitsAlone,
    #[error(
        "no rule has that name, and Golly's rule tables are not supported; pick a named rule, or write one such as B3/S23"
    )]
    UnknownName,
    #[error("{0} are not supported; only Life-like rules such as B3/S23 are")]
    OtherFamily(&'static str),
    #[error("{0} are not supported; use a torus (:T100,80) or dead edges (:P100,80)")]
    OtherTopology(&'static str),
    #[error("a grid is written :T100,80 for a torus or :P100,80 for dead edges")]
    BadSuffix,
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if let Some(rule) = Self::from_name(text) {
            return Ok(rule);
        }
        let compact: String = text.split_whitespace().collect();
        let compact = compact.to_ascii_uppercase();
        parse_counts(&compact).map_err(|error| {
            let is_word = compact.chars().take_while(|c| c.is_alphabetic()).count() >= 3
                || compact.starts_with(|c: char| c.is_alphabetic() && !"BS".contains(c));
            match other_family(&compact) {
                Some(family) => RuleError::OtherFamily(family),
                None if is_word && !compact.contains('/') => RuleError::UnknownName,
                None => error,
            }
        })
    }
}

/// One side of the slash.
#[derive(Default)]
struct Half {
    letter: Option<char>,
    counts: u16,
}

fn parse_counts(text: &str) -> Result<Rule, RuleError> {
    if text.is_empty() {
        return Err(RuleError::Empty);
    }
    let (first, rest) = parse_half(text)?;
    if rest.is_empty() && first.letter.is_none() {
        return Err(RuleError::DigitsAlone);
    }
    let (second, rest) = parse_half(rest.strip_prefix(['/', '_']).unwrap_or(rest))?;
    if let Some(extra) = rest.chars().next() {
        return Err(match extra {
            'B' | 'S' => RuleError::Repeated(extra),
            _ => RuleError::Unexpected(extra),
        });
    }
    let (birth, survival) = match (first.letter, second.letter) {
        (Some(one), Some(other)) if one == other => return Err(RuleError::Repeated(one)),
        (Some('B'), _) | (_, Some('S')) => (first.counts, second.counts),
        // Without letters, survival comes first.
        _ => (second.counts, first.counts),
    };
    Ok(Rule { birth, survival })
}

fn parse_half(text: &str) -> Result<(Half, &str), RuleError> {
    let mut half = Half::default();
    let mut rest = text;
    if let Some(digits) = text.strip_prefix(['B', 'S']) {
        (half.letter, rest) = (text.chars().next(), digits);
    }
    while let Some(count) = rest.chars().next().and_then(|c| c.to_digit(10)) {
        if count > MAX_NEIGHBOURS {
            return Err(RuleError::NineNeighbours);
        }
        half.counts |= 1 << count;
        rest = &rest[1..];
    }
    Ok((half, rest))
}

/// Names the family of a rule that is not Life-like, so that its refusal does not read as a typo.
fn other_family(text: &str) -> Option<&'static str> {
    let numbered = |prefix| {
        let rest = text.strip_prefix(prefix);
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let life_like_before = |letter| {
        let rest = text.strip_suffix(letter);
        rest.is_some_and(|rest| parse_counts(rest).is_ok())
    };
    let is_hensel = text.starts_with(['B', 'S'])
        && text
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_digit() && b"-ACEIJKNQRTWYZ".contains(&pair[1]));
    let has_states = text.matches('/').count() == 2 && text.ends_with(|c: char| c.is_ascii_digit());
    Some(match text {
        _ if text.starts_with("MAP") && text.len() >= 9 => "MAP rules",
        _ if numbered('R') || text.matches(',').count() == 4 => "Larger than Life rules",
        _ if numbered('W') => "one-dimensional rules",
        _ if text.ends_with("HISTORY") || text.ends_with("SUPER") => "History and Super rules",
        _ if has_states => "Generations rules",
        _ if life_like_before('H') => "hexagonal rules",
        _ if life_like_before('V') => "von Neumann rules",
        _ if is_hensel => "non-totalistic rules",
        _ => return None,
    })
}

/// The canonical spelling, such as `B3/S23`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, alive) in [("B", false), ("/S", true)] {
            f.write_str(prefix)?;
            for count in (0..=MAX_NEIGHBOURS).filter(|&count| self.next_state(alive, count)) {
                write!(f, "{count}")?;
            }
        }
        Ok(())
    }
}

/// A rule with the grid that Golly's suffix gives it, as in `B3/S23:T100,80`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleAndGrid {
    pub rule: Rule,
    pub grid: Option<Grid>,
}

impl FromStr for RuleAndGrid {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, grid) = suffix::split_suffix(text)?;
        let rule = rule.parse()?;
        Ok(Self { rule, grid })
    }
}

impl fmt::Display for RuleAndGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        self.grid.map_or(Ok(()), |grid| suffix::write_suffix(f, grid))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Edge;
    use crate::rule::all_rules;
    use proptest::prelude::*;

    #[test]
    fn every_spelling_prints_back_in_one() {
        let spellings = [
            (
                "B3/S23",
                "B3/S23|23/3|S23/B3|b3s23|s23b3|B3/23|23/B3|3/S23|B33/S32| B3 / S23 |life|Conway's Life",
            ),
            ("B23/S3", "3/23"),
            ("B2/S", "/2|B2|b2s|Seeds"),
            ("B/S23", "23/|S23"),
            ("B/S", "/|B/S"),
            ("B3678/S34678", "day & night|DayAndNight"),
            ("B34/S34", "34 life|34/34"),
            ("B36/S125", "2X2"),
        ];
        for (canonical, others) in spellings {
            for text in others.split('|') {
                assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
            }
        }
    }

    #[test]
    fn all_rules_read_back_from_their_spelling() {
        for rule in all_rules() {
            assert_eq!(parse_counts(&rule.to_string()), Ok(rule));
        }
    }

    #[test]
    fn suffixes_give_grids() {
        let grid = |text: &str| text.parse::<RuleAndGrid>().unwrap().grid;
        assert_eq!(grid("B3/S23:T100,80"), Some(Grid::new(100, 80, Edge::Torus)));
        assert_eq!(grid("HighLife : p 30"), Some(Grid::new(30, 30, Edge::Dead)));
        assert_eq!(grid("23/3:T0,0"), Some(Grid::OPEN));
        let tube = grid("B3/S23:T0,68").unwrap();
        assert_eq!((tube.sides(), tube.edges), ([None, Some(68)], [Edge::Open, Edge::Torus]));
        let full: RuleAndGrid = "life:p7,9".parse().unwrap();
        assert_eq!(full.to_string(), "B3/S23:P7,9");
    }

    #[test]
    fn refusals_name_the_cause() {
        for (text, cause) in [
            ("", "empty"),
            ("B39/S23", "only 8 neighbours"),
            ("B3/S2x", "'X' has no place"),
            ("B3/B2", "B stands twice"),
            ("B3S2S3", "S stands twice"),
            ("23", "digits alone"),
            ("WireWorld", "no rule has that name"),
            ("Seedz", "no rule has that name"),
            ("/2/3", "Generations"),
            ("B2/S/C3", "Generations"),
            ("B2/S34H", "hexagonal"),
            ("B13/S012V", "von Neumann"),
            ("B2-a/S12", "non-totalistic"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("W110", "one-dimensional"),
            ("LifeHistory", "History"),
            ("B3/S23:K10*,10", "Klein"),
            ("B3/S23:T10+1,10", "shifted"),
            ("B3/S23:T", "a grid is written"),
            ("B3/S23:T1,2,3", "a grid is written"),
        ] {
            let message = text.parse::<RuleAndGrid>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases())]
        #[test]
        fn any_text_is_refused_or_means_one_rule(text in "[BSbs0-9/ é]{0,8}(:[TPK][0-9,]{0,5})?") {
            if let Ok(parsed) = text.parse::<RuleAndGrid>() {
                let grid = parsed.grid.filter(|&grid| grid != Grid::OPEN);
                prop_assert_eq!(parsed.to_string().parse(), Ok(RuleAndGrid { grid, ..parsed }));
            }
        }
    }
}
