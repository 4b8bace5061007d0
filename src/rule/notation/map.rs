//! `MAP` and a whole table in base64, entry 0 first.
//!
//! An entry's number has a bit for each cell, in reading order. But on hexagons, Golly's two-state
//! algorithms take the row below first and the row above last. Its Generations algorithm does not, and
//! is the one to read a rule that ends in a number of states, even if that is 2. Nor does the algorithm that
//! runs History, Super and Investigator rules.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::cursor::Cursor;
use super::{Problem, RuleError};
use crate::grid::States;
use crate::rule::table::ENTRIES;
use crate::rule::{Neighbourhood, Table};

/// The last character has bits to spare, which Golly ignores.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// `cursor` is past the `MAP`.
pub fn parse(mut cursor: Cursor<'_>) -> Result<(Table, States), RuleError> {
    cursor.example = "MAPAAD//w";
    let is_base64 = |symbol: &char| symbol.is_ascii_alphanumeric() || "+/".contains(*symbol);
    let run: String = cursor.rest().take_while(is_base64).collect();
    // A slash is a base64 character too, so only the length tells where the states begin.
    let fits = |neighbourhood: &Neighbourhood| {
        let states = run.get(characters(*neighbourhood)..);
        states.is_some_and(|states| {
            states.is_empty() || (states.starts_with('/') && states.len() <= 5)
        })
    };
    let Some(neighbourhood) = Neighbourhood::ALL.into_iter().find(fits) else {
        cursor.skip(run.len());
        if !cursor.eat("=") {
            cursor.finish()?;
        }
        return Err(cursor.refuse(Problem::MapLength(run.len())));
    };
    let text = &run[..characters(neighbourhood)];
    let bytes = BASE64.decode(text).expect("its length and its characters were checked");
    cursor.skip(text.len());
    cursor.eat("==");
    let mut states = None;
    if cursor.eat("/") {
        cursor.eat("C");
        states = Some(cursor.states(0)?);
    }
    cursor.finish()?;
    let mut lives = [false; ENTRIES];
    for (entry, index) in indices(neighbourhood, states.is_some()).into_iter().enumerate() {
        lives[index] = bytes[entry / 8] << (entry % 8) & 0x80 != 0;
    }
    Ok((Table::from_fn(neighbourhood, |index| lives[index]), states.unwrap_or(States::TWO)))
}

/// The index of each entry.
fn indices(neighbourhood: Neighbourhood, has_states: bool) -> Vec<usize> {
    let is_reordered = neighbourhood == Neighbourhood::Hexagonal && !has_states;
    // NW and N change places with S and SE.
    let reordered = |index: usize| (index & 0b11) << 7 | index & 0b111_000 | index >> 7;
    neighbourhood.indices().map(|it| if is_reordered { reordered(it) } else { it }).collect()
}

fn characters(neighbourhood: Neighbourhood) -> usize {
    (2usize << neighbourhood.size()).div_ceil(6)
}

pub fn spell(table: &Table, states: States) -> String {
    match states {
        States::TWO => spell_entries(table, false),
        _ => format!("{}/{states}", spell_entries(table, true)),
    }
}

pub fn spell_entries(table: &Table, has_states: bool) -> String {
    let byte = |eight: &[usize]| {
        eight.iter().fold(0, |byte, &index| byte << 1 | u8::from(table.lives(index)))
    };
    let bytes = Vec::from_iter(indices(table.neighbourhood(), has_states).chunks(8).map(byte));
    format!("MAP{}", BASE64.encode(bytes))
}
