//! The `@TABLE` section of a rule file: descriptors, variables and transitions.

use rustc_hash::FxHashMap;

use super::LineError;
use super::file::{refusal, statements};
use super::legend::Section;
use super::symmetry::TableShape;
use super::transitions::{Case, SetId, StateSet, TransitionList};
use crate::grid::States;

/// Of a whole table, once each repeated variable has had each of its states put in.
pub const MAX_CASES: usize = 1 << 20;

/// What a table has said so far.
#[derive(Default)]
struct TableReader<'a> {
    states: Option<States>,
    shape: Option<TableShape>,
    /// With its line. It may come before the neighbourhood that gives it its meaning.
    symmetry: Option<(usize, &'a str)>,
    variables: FxHashMap<&'a str, StateSet>,
    sets: Vec<StateSet>,
    set_ids: FxHashMap<StateSet, SetId>,
    cases: Vec<Case>,
}

/// `start` is the line of `@TABLE`.
pub fn read(section: &Section<'_>, start: usize) -> Result<TransitionList, LineError> {
    let mut reader = TableReader::default();
    for (line, text) in statements(section) {
        reader.statement(line, text).map_err(|problem| refusal(line, problem))?;
    }
    let (states, shape, (line, name)) =
        reader.descriptors().map_err(|problem| refusal(start, problem))?;
    let symmetry = choice(name, &shape.symmetries(), "symmetries of this neighborhood");
    let symmetry = symmetry.map_err(|problem| refusal(line, problem))?;
    Ok(TransitionList { states, shape, symmetry, sets: reader.sets, cases: reader.cases })
}

fn choice<T: Copy>(name: &str, named: &[(&str, T)], kind: &str) -> Result<T, String> {
    let found = named.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names = Vec::from_iter(named.iter().map(|&(name, _)| name)).join(", ");
        format!("{} is not among the {kind}, which are {names}", quoted(name))
    })
}

fn quoted(word: &str) -> String {
    format!("{:?}", String::from_iter(word.chars().take(40)))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
}

impl<'a> TableReader<'a> {
    fn statement(&mut self, line: usize, text: &'a str) -> Result<(), String> {
        if words(text).next().is_some_and(|word| word.eq_ignore_ascii_case("var"))
            && text.contains(['=', '{'])
        {
            return self.variable(text);
        }
        let Some((key, value)) = text.split_once(':') else { return self.transition(line, text) };
        let value = value.split_whitespace().next().unwrap_or_default();
        match key.trim().to_ascii_lowercase().as_str() {
            "n_states" => {
                let states = value.parse().ok().and_then(States::new);
                let states = states.ok_or("n_states must be from 2 to 256")?;
                set_once(&mut self.states, states, "n_states")
            }
            "neighborhood" | "neighbourhood" => {
                let shape = choice(value, &TableShape::NAMED, "neighborhoods")?;
                set_once(&mut self.shape, shape, "neighborhood")
            }
            // As in Golly, the last one holds for the whole table.
            "symmetries" => {
                self.symmetry = Some((line, value));
                Ok(())
            }
            _ => self.transition(line, text),
        }
    }

    fn descriptors(&self) -> Result<(States, TableShape, (usize, &'a str)), String> {
        let missing = |example| {
            format!("a line such as {example} must come before the variables and transitions")
        };
        Ok((
            self.states.ok_or_else(|| missing("n_states:4"))?,
            self.shape.ok_or_else(|| missing("neighborhood:Moore"))?,
            self.symmetry.ok_or_else(|| missing("symmetries:none"))?,
        ))
    }

    fn variable(&mut self, text: &'a str) -> Result<(), String> {
        let (states, ..) = self.descriptors()?;
        let [_, name, values @ ..] = &Vec::from_iter(words(text))[..] else {
            return Err("a variable reads like var a={0,1,2}".to_owned());
        };
        let sets: Vec<_> =
            values.iter().map(|word| self.states_in(word, states)).collect::<Result<_, _>>()?;
        if sets.is_empty() {
            return Err(format!("the variable {} has no states", quoted(name)));
        }
        self.variables.insert(name, sets.into_iter().flat_map(StateSet::iter).collect());
        Ok(())
    }

    /// Those of a variable, or the one that a number is.
    fn states_in(&self, word: &str, states: States) -> Result<StateSet, String> {
        if let Some(&set) = self.variables.get(word) {
            return Ok(set);
        }
        // Golly reads a number up to any stray mark, and real tables have some.
        match word.trim_end_matches(|c: char| c.is_ascii_punctuation()).parse::<u32>() {
            Ok(state) if state < states.count() => Ok(StateSet::from_iter([state as u8])),
            Ok(state) => Err(format!("there is no state {state}, since n_states is {states}")),
            Err(_) => Err(format!(
                "{} is neither a state nor a variable from an earlier line",
                quoted(word)
            )),
        }
    }

    fn transition(&mut self, line: usize, text: &str) -> Result<(), String> {
        let (states, shape, _) = self.descriptors()?;
        let (inputs, mut terms) = (shape.order().len(), Vec::from_iter(words(text)));
        if terms.len() <= inputs
            && states.count() <= 10
            && terms[..].first().is_some_and(|it| it.len() > inputs && it.is_ascii())
        {
            terms = (0..terms[0].len()).map(|at| &terms[0][at..=at]).collect();
        }
        // Golly lets a remark follow without a #, but a further state shows a miscount.
        let has_more =
            terms.get(inputs + 1).is_some_and(|word| self.states_in(word, states).is_ok());
        if terms.len() <= inputs || has_more {
            let (wanted, found) = (inputs + 1, terms.len());
            return Err(format!(
                "a transition has {wanted} entries in this neighborhood, and this has {found}"
            ));
        }
        terms.truncate(inputs + 1);
        let sets: Vec<_> =
            terms.iter().map(|word| self.states_in(word, states)).collect::<Result<_, _>>()?;
        let first_of = |at: usize| terms.iter().position(|&it| it == terms[at]).unwrap_or(at);
        if first_of(inputs) == inputs && sets[inputs].iter().nth(1).is_some() {
            return Err(format!(
                "the result {} is a variable that no input gives a state to",
                quoted(terms[inputs])
            ));
        }

        // A variable that stands twice is bound: it is the same state in each place.
        let is_bound =
            |at: usize| at == inputs || terms.iter().filter(|&&it| it == terms[at]).count() > 1;
        let bound = Vec::from_iter((0..=inputs).filter(|&at| is_bound(at) && first_of(at) == at));
        let values = Vec::from_iter(bound.iter().map(|&at| Vec::from_iter(sets[at].iter())));
        let ways = values.iter().map(Vec::len).fold(1, usize::saturating_mul);
        if ways > MAX_CASES - self.cases.len() {
            return Err(format!(
                "with a state put in for each repeated variable, the table passes the limit of 2^{} transitions",
                MAX_CASES.ilog2()
            ));
        }
        let (firsts, mut chosen) =
            (Vec::from_iter((0..=inputs).map(first_of)), vec![None; inputs + 1]);
        for mut way in 0..ways {
            // The variable that is first in the alphabet changes fastest, which decides between
            // matches that a symmetry makes possible.
            let mut turns = Vec::from_iter(bound.iter().zip(&values));
            turns.sort_by_key(|&(&at, _)| terms[at]);
            for (&at, values) in turns {
                (chosen[at], way) = (Some(values[way % values.len()]), way / values.len());
            }
            let set_at =
                |at: usize| chosen[firsts[at]].map_or(sets[at], |it| StateSet::from_iter([it]));
            let output = chosen[firsts[inputs]].expect("the result counts as bound");
            let inputs = (0..inputs).map(|at| self.id_of(set_at(at))).collect();
            self.cases.push(Case { line, inputs, output });
        }
        Ok(())
    }

    fn id_of(&mut self, set: StateSet) -> SetId {
        *self.set_ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }
}

fn set_once<T: PartialEq + Copy>(place: &mut Option<T>, value: T, key: &str) -> Result<(), String> {
    match place.replace(value) {
        Some(old) if old != value => Err(format!("{key} has already been given another value")),
        _ => Ok(()),
    }
}
