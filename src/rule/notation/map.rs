//! `MAP` and a whole table in base64, entry 0 first.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::cursor::Cursor;
use super::{Problem, RuleError};
use crate::grid::States;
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
    let mut states = States::TWO;
    if cursor.eat("/") {
        cursor.eat("C");
        states = cursor.states(0)?;
    }
    cursor.finish()?;
    let indices: Vec<usize> = neighbourhood.indices().collect();
    let lives = |index| {
        let entry = indices.partition_point(|&other| other < index);
        bytes[entry / 8] << (entry % 8) & 0x80 != 0
    };
    Ok((Table::from_fn(neighbourhood, lives), states))
}

fn characters(neighbourhood: Neighbourhood) -> usize {
    (2usize << neighbourhood.size()).div_ceil(6)
}

pub fn spell(table: &Table) -> String {
    let indices: Vec<usize> = table.neighbourhood().indices().collect();
    let byte = |eight: &[usize]| {
        eight.iter().fold(0, |byte, &index| byte << 1 | u8::from(table.lives(index)))
    };
    format!("MAP{}", BASE64.encode(indices.chunks(8).map(byte).collect::<Vec<_>>()))
}
