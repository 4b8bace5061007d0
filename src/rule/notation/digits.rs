//! Rules written as neighbour counts: `B3/S23`, `B2-a/S12`, `345/2/4` and `B2o/S34H`.

use super::cursor::Cursor;
use super::letters::Letters;
use super::{Problem, RuleError};
use crate::grid::States;
use crate::rule::table::CENTRE;
use crate::rule::{Neighbourhood, Table};

/// A count, perhaps with letters.
struct Term<'a> {
    start: Cursor<'a>,
    count: u32,
    is_negated: bool,
    /// Each with where it was written.
    letters: Vec<(Cursor<'a>, char)>,
}

impl Term<'_> {
    fn covers(&self, index: usize, neighbourhood: Neighbourhood) -> bool {
        let own = || Letters::of(neighbourhood)?.at(index);
        let is_listed = || self.letters.iter().any(|&(_, letter)| own() == Some(letter));
        (index & !CENTRE).count_ones() == self.count
            && (self.letters.is_empty() || is_listed() != self.is_negated)
    }

    fn may_repeat(&self, other: &Self) -> bool {
        !self.is_negated && !other.is_negated && self.letters.is_empty() == other.letters.is_empty()
    }
}

/// One side of the slash.
struct Half<'a> {
    start: Cursor<'a>,
    letter: Option<char>,
    terms: Vec<Term<'a>>,
}

pub fn parse(mut cursor: Cursor<'_>) -> Result<(Table, States), RuleError> {
    // Catagolue writes Star Wars as g4b2s345.
    let leading_states = cursor.eat("G").then(|| cursor.states(0)).transpose()?;
    let first = parse_half(&mut cursor)?;
    if cursor.peek().is_none() && first.letter.is_none() {
        return Err(Problem::DigitsAlone.into());
    }
    _ = cursor.eat("/") || cursor.eat("_");
    let second = parse_half(&mut cursor)?;
    let mut neighbourhood = parse_neighbourhood(&mut cursor);
    let mut states = leading_states.unwrap_or(States::TWO);
    if leading_states.is_none() && cursor.eat("/") {
        cursor.example = "B2/S345/C4";
        _ = cursor.eat("C") || cursor.eat("G");
        states = cursor.states(0)?;
        neighbourhood = neighbourhood.or_else(|| parse_neighbourhood(&mut cursor));
    }
    if let Some(letter @ ('B' | 'S')) = cursor.peek() {
        return Err(cursor.refuse(Problem::Repeated(letter)));
    }
    cursor.finish()?;
    let (birth, survival) = match (first.letter, second.letter) {
        (Some(one), Some(other)) if one == other => {
            return Err(second.start.refuse(Problem::Repeated(one)));
        }
        (Some('B'), _) | (_, Some('S')) => (&first, &second),
        // Without letters, survival comes first.
        _ => (&second, &first),
    };
    let neighbourhood = neighbourhood.unwrap_or(Neighbourhood::Moore);
    first.terms.iter().chain(&second.terms).try_for_each(|term| check(term, neighbourhood))?;
    let lives = |index| {
        let half = if index & CENTRE == 0 { birth } else { survival };
        half.terms.iter().any(|term| term.covers(index, neighbourhood))
    };
    Ok((Table::from_fn(neighbourhood, lives), states))
}

fn parse_neighbourhood(cursor: &mut Cursor<'_>) -> Option<Neighbourhood> {
    cursor.take(|symbol| Neighbourhood::ALL.into_iter().find(|&it| suffix(it).contains(symbol)))
}

fn parse_half<'a>(cursor: &mut Cursor<'a>) -> Result<Half<'a>, RuleError> {
    let start = *cursor;
    let letter = cursor.take(|symbol| "BS".contains(symbol).then_some(symbol));
    let mut terms: Vec<Term<'a>> = Vec::new();
    while let Some(term) = parse_term(cursor) {
        match terms.iter_mut().find(|earlier| earlier.count == term.count) {
            Some(earlier) if earlier.may_repeat(&term) => earlier.letters.extend(term.letters),
            Some(_) => return Err(term.start.refuse(Problem::RepeatedCount(term.count))),
            None => terms.push(term),
        }
    }
    Ok(Half { start, letter, terms })
}

fn parse_term<'a>(cursor: &mut Cursor<'a>) -> Option<Term<'a>> {
    let start = *cursor;
    let count = cursor.take(|symbol| symbol.to_digit(10))?;
    // As in Golly, a minus with no letters leaves nothing out, so `B2-3` is `B23`.
    let is_negated = cursor.eat("-");
    let letters = std::iter::from_fn(|| {
        let place = *cursor;
        let letter =
            cursor.take(|it| Some(it.to_ascii_lowercase()).filter(|&it| Letters::exists(it)));
        Some((place, letter?))
    });
    Some(Term { start, count, is_negated, letters: letters.collect() })
}

fn check(term: &Term<'_>, neighbourhood: Neighbourhood) -> Result<(), RuleError> {
    let (count, most) = (term.count, neighbourhood.size());
    if count > most {
        return Err(term.start.refuse(Problem::TooManyNeighbours { count, most }));
    }
    for &(place, letter) in &term.letters {
        let other_family = Problem::OtherFamily("von Neumann rules with letters");
        let letters = Letters::of(neighbourhood).ok_or(place.refuse(other_family))?.after(count);
        if !letters.contains(letter) {
            return Err(place.refuse(Problem::WrongLetter { count, letter, letters }));
        }
    }
    Ok(())
}

pub fn suffix(neighbourhood: Neighbourhood) -> &'static str {
    match neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => "H",
        Neighbourhood::VonNeumann => "V",
    }
}

/// Birth and survival, as Golly prints them. None for a table that is not the same whichever way up.
pub fn spell(table: &Table) -> Option<[String; 2]> {
    let [sure, possible] = table.sure_and_possible_counts();
    let half = |alive| {
        let counts = (0..=8).filter(|&count| possible.lives(alive, count));
        let term = |count| match sure.lives(alive, count) {
            true => Some(count.to_string()),
            false => Some(format!("{count}{}", spell_letters(table, alive, count)?)),
        };
        counts.map(term).collect::<Option<String>>()
    };
    Some([half(false)?, half(true)?])
}

/// The shorter of the letters that give life and, after a minus, those that do not.
fn spell_letters(table: &Table, alive: bool, count: u32) -> Option<String> {
    let [mut without, mut with] = ["-", ""].map(str::to_owned);
    let letters = Letters::of(table.neighbourhood())?;
    for letter in letters.after(count).chars() {
        let members = table.neighbourhood().indices().filter(|&index| {
            (index & CENTRE != 0, (index & !CENTRE).count_ones()) == (alive, count)
                && letters.at(index) == Some(letter)
        });
        let outcomes: Vec<bool> = members.map(|index| table.lives(index)).collect();
        if outcomes.contains(&!outcomes[0]) {
            return None;
        }
        if outcomes[0] { &mut with } else { &mut without }.push(letter);
    }
    Some(if without.len() < with.len() { without } else { with })
}
