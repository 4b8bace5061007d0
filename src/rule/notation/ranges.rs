//! Larger than Life: `R5,C0,M1,S34..58,B34..45,NM`, `R5,C2,S33-57,B34-45` and `5,34,45,34,58`.

use std::ops::RangeInclusive;

use super::cursor::Cursor;
use super::{Problem, RuleError};
use crate::grid::States;
use crate::rule::{Larger, Outline, Spans};

const OUTLINES: [(char, Outline); 3] =
    [('M', Outline::Square), ('N', Outline::Diamond), ('C', Outline::Circle)];

/// Stretches of counts, each with where it was written.
type List<'a> = Vec<(Cursor<'a>, RangeInclusive<u32>)>;

struct PartialRule<'a> {
    range: u32,
    outline: Outline,
    counts_itself: bool,
    birth: List<'a>,
    survival: List<'a>,
}

pub fn parse(mut cursor: Cursor<'_>) -> Result<(Larger, States), RuleError> {
    cursor.example = "R5,C0,M1,S34..58,B34..45,NM";
    let has_letters = cursor.eat("R");
    let start = cursor;
    let range = cursor.number()?;
    if !(1..=Larger::MAX_RANGE).contains(&range) {
        return Err(start.refuse(Problem::BadRange));
    }
    let (outline, birth, survival) = (Outline::Square, Vec::new(), Vec::new());
    let mut draft = PartialRule { range, outline, counts_itself: !has_letters, birth, survival };
    let mut states = States::TWO;
    if has_letters {
        cursor.expect(",C")?;
        states = cursor.states(2)?;
        parse_lettered(&mut cursor, &mut draft)?;
    } else {
        cursor.example = "5,34,45,34,58";
        for list in [&mut draft.birth, &mut draft.survival] {
            cursor.eat(",");
            list.push(parse_span(&mut cursor, |cursor| {
                cursor.eat(",") || cursor.peek().is_none()
            })?);
        }
    }
    cursor.finish()?;
    let (birth, survival) = (draft.spans(false)?, draft.spans(true)?);
    Ok((Larger { range, outline: draft.outline, birth, survival }, states))
}

fn parse_lettered<'a>(
    cursor: &mut Cursor<'a>,
    draft: &mut PartialRule<'a>,
) -> Result<(), RuleError> {
    if cursor.eat(",M") {
        let digit = cursor.take(|symbol| symbol.to_digit(2));
        draft.counts_itself = digit.ok_or(cursor.refuse(Problem::BadMiddle))? == 1;
    }
    cursor.expect(",S")?;
    draft.survival = parse_list(cursor)?;
    cursor.expect(",B")?;
    draft.birth = parse_list(cursor)?;
    if cursor.eat(",N") {
        let known =
            cursor.take(|symbol| OUTLINES.into_iter().find(|&(letter, _)| letter == symbol));
        let others = Problem::OtherFamily("neighbourhoods other than NM, NN and NC");
        draft.outline = known.ok_or(cursor.refuse(others))?.1;
    }
    Ok(())
}

fn parse_list<'a>(cursor: &mut Cursor<'a>) -> Result<List<'a>, RuleError> {
    let (mut list, mut next) = (Vec::new(), *cursor);
    while next.is_at_digit() {
        list.push(parse_span(&mut next, |cursor| cursor.eat("..") || cursor.eat("-"))?);
        *cursor = next;
        next.eat(",");
    }
    Ok(list)
}

fn parse_span<'a>(
    cursor: &mut Cursor<'a>,
    goes_on: impl Fn(&mut Cursor<'a>) -> bool,
) -> Result<(Cursor<'a>, RangeInclusive<u32>), RuleError> {
    let (start, first) = (*cursor, cursor.number()?);
    let last = if goes_on(cursor) { cursor.number()? } else { first };
    if last < first {
        return Err(start.refuse(Problem::Backwards(first, last)));
    }
    Ok((start, first..=last))
}

impl PartialRule<'_> {
    /// As counts of neighbours alone.
    fn spans(&self, alive: bool) -> Result<Spans, RuleError> {
        let list = if alive { &self.survival } else { &self.birth };
        let (most, itself) = (self.outline.size(self.range), u32::from(self.counts_itself));
        let mut spans = Vec::new();
        for (start, span) in list {
            let (first, last) = span.clone().into_inner();
            if last > most + itself {
                return Err(start.refuse(Problem::TooManyNeighbours { count: last, most }));
            }
            let less = if alive { itself } else { 0 };
            spans.extend(
                last.checked_sub(less).map(|last| first.saturating_sub(less)..=last.min(most)),
            );
        }
        Spans::new(spans).ok_or_else(|| list[list.len() - 1].0.refuse(Problem::TooManySpans))
    }
}

/// The long form, which every Golly reads, unless there is a list.
pub fn spell(larger: &Larger, states: States) -> String {
    let Larger { range, outline, birth, survival } = larger;
    let letter: String = OUTLINES.iter().filter(|(_, it)| it == outline).map(|it| it.0).collect();
    if birth.ends().len() > 1 || survival.ends().len() > 1 {
        let ending =
            if *outline == Outline::Square { String::new() } else { format!(",N{letter}") };
        return format!(
            "R{range},C{states},S{},B{}{ending}",
            spell_list(survival),
            spell_list(birth)
        );
    }
    // With M1 a live cell never counts 0, and a dead one never the whole, so those stand for never.
    let [s_first, s_last] = survival.ends().first().map_or([0; 2], |ends| ends.map(|end| end + 1));
    let [b_first, b_last] = birth.ends().first().copied().unwrap_or([outline.size(*range) + 1; 2]);
    let states = if states == States::TWO { 0 } else { states.count() };
    format!("R{range},C{states},M1,S{s_first}..{s_last},B{b_first}..{b_last},N{letter}")
}

fn spell_list(spans: &Spans) -> String {
    let spell = |&[first, last]: &[u32; 2]| match first == last {
        true => first.to_string(),
        false => format!("{first}-{last}"),
    };
    spans.ends().iter().map(spell).collect::<Vec<_>>().join(",")
}
