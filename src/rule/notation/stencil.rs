//! The part of a Larger than Life rule after `,N`: a letter, and perhaps weights in hexadecimal.

use super::cursor::Cursor;
use super::{Problem, RuleError};
use crate::grid::States;
use crate::rule::{CellShape, Larger, Outline, Stencil};

const OUTLINES: [(char, Outline); 17] = [
    ('M', Outline::Square),
    ('N', Outline::Diamond),
    ('C', Outline::Circle),
    ('2', Outline::Euclidean),
    ('B', Outline::Checkerboard),
    ('D', Outline::AlignedCheckerboard),
    ('+', Outline::Cross),
    ('X', Outline::Saltire),
    ('*', Outline::Star),
    ('#', Outline::Hash),
    ('H', Outline::Hexagon),
    ('A', Outline::Asterisk),
    ('3', Outline::Tripod),
    ('L', Outline::Triangle),
    ('G', Outline::Gaussian),
    ('@', Outline::Custom),
    ('W', Outline::Weighted),
];
const MAX_GAUSSIAN_RANGE: u32 = 50;

pub fn parse(cursor: &mut Cursor<'_>, range: u32, states: States) -> Result<Stencil, RuleError> {
    let start = *cursor;
    let known = cursor.take(|symbol| OUTLINES.into_iter().find(|&(letter, _)| letter == symbol));
    let letters = || String::from_iter(OUTLINES.map(|(letter, _)| letter));
    let outline = known.ok_or_else(|| start.refuse(Problem::BadOutline(letters())))?.1;
    let most = match outline {
        Outline::Custom | Outline::Weighted => return parse_listed(cursor, range, outline, states),
        Outline::Triangle => Larger::MAX_RANGE / 2,
        Outline::Gaussian => MAX_GAUSSIAN_RANGE,
        _ => Larger::MAX_RANGE,
    };
    if range > most {
        Err(start.refuse(Problem::BadRange(most)))
    } else {
        Ok(Stencil::new(range, outline))
    }
}

fn hexadecimal(cursor: &mut Cursor<'_>) -> Vec<u8> {
    std::iter::from_fn(|| cursor.take(|symbol| Some(symbol.to_digit(16)? as u8))).collect()
}

/// A weight's highest bit is its sign.
fn signed(bits: u8, sign: u8) -> i8 {
    if bits < sign { bits as i8 } else { -((bits - sign) as i8) }
}

fn parse_listed(
    cursor: &mut Cursor<'_>,
    range: u32,
    outline: Outline,
    states: States,
) -> Result<Stencil, RuleError> {
    let (start, digits, cells) = (*cursor, hexadecimal(cursor), (2 * range as usize + 1).pow(2));
    let miscounted = |wanted| start.refuse(Problem::DigitCount { wanted, found: digits.len() });
    let listed = match outline {
        Outline::Custom if digits.len() == cells / 4 => {
            let bits = digits.iter().flat_map(|it| [3, 2, 1, 0].map(|bit| (it >> bit & 1) as i8));
            let mut listed = Vec::from_iter(bits);
            listed.insert(cells / 2, 0);
            listed
        }
        Outline::Custom => return Err(miscounted((cells / 4).to_string())),
        _ if digits.len() == cells => digits.iter().map(|&it| signed(it, 0x8)).collect(),
        _ if digits.len() == 2 * cells => {
            digits.chunks(2).map(|pair| signed(16 * pair[0] + pair[1], 0x80)).collect()
        }
        _ => return Err(miscounted(format!("{cells} or {}", 2 * cells))),
    };
    let (mut ahead, mut state_weights) = (*cursor, Vec::new());
    if outline == Outline::Weighted && ahead.eat(",") && ahead.peek() != Some('L') {
        cursor.skip(1);
        state_weights = hexadecimal(cursor);
        if state_weights.len() != states.count() as usize {
            let (wanted, found) = (states.to_string(), state_weights.len());
            return Err(ahead.refuse(Problem::DigitCount { wanted, found }));
        }
    }
    let cell_shape = cursor.take(|symbol| match symbol {
        'H' => Some(CellShape::Hexagon),
        'L' => Some(CellShape::Triangle),
        _ => None,
    });
    let stencil =
        Stencil::listing(range, outline, cell_shape.unwrap_or_default(), listed, state_weights);
    match stencil.largest_count() > Larger::MAX_COUNT.into() {
        true => Err(start.refuse(Problem::TooHeavy)),
        false => Ok(stencil),
    }
}

pub fn spell(stencil: &Stencil) -> String {
    let Stencil { outline, listed, state_weights, .. } = stencil;
    let mut text = String::from_iter(OUTLINES.iter().filter(|it| it.1 == *outline).map(|it| it.0));
    let bits = |weight: i8, sign: u8| weight.unsigned_abs() + if weight < 0 { sign } else { 0 };
    match outline {
        Outline::Custom => {
            let mut cells = listed.clone();
            cells.remove(listed.len() / 2);
            let digit = |four: &[i8]| four.iter().fold(0, |digit, bit| 2 * digit + bit);
            text.extend(cells.chunks(4).map(|four| format!("{:X}", digit(four))));
        }
        Outline::Weighted if listed.iter().all(|weight| weight.abs() < 8) => {
            text.extend(listed.iter().map(|&weight| format!("{:X}", bits(weight, 0x8))));
        }
        Outline::Weighted => {
            text.extend(listed.iter().map(|&weight| format!("{:02X}", bits(weight, 0x80))));
        }
        _ => return text,
    }
    if !state_weights.is_empty() {
        text.push(',');
        text.extend(state_weights.iter().map(|weight| format!("{weight:X}")));
    }
    text + match stencil.cell_shape {
        CellShape::Square => "",
        CellShape::Hexagon => "H",
        CellShape::Triangle => "L",
    }
}
