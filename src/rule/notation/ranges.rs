//! Larger than Life: `R5,C0,M1,S34..58,B34..45,NM`, `R5,C2,S33-57,B34-45` and `5,34,45,34,58`.

use std::ops::RangeInclusive;

use super::cursor::Cursor;
use super::{Problem, RuleError, stencil};
use crate::grid::States;
use crate::rule::{Larger, Outline, Spans, Stencil};

/// It ends a two-state rule with B0 that has no background, which is how Golly 3 ran them.
const LITERAL: &str = ",literal";

/// Stretches of counts, each with where it was written.
type List<'a> = Vec<(Cursor<'a>, RangeInclusive<u32>)>;

struct PartialRule<'a> {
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
        return Err(start.refuse(Problem::BadRange(Larger::MAX_RANGE)));
    }
    let (birth, survival) = Default::default();
    let mut draft = PartialRule { counts_itself: !has_letters, birth, survival };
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
    let stencil = match has_letters && cursor.eat(",N") {
        true => stencil::parse(&mut cursor, range, states)?,
        false => Stencil::new(range, Outline::Square),
    };
    let is_literal = cursor.eat(&LITERAL.to_ascii_uppercase());
    cursor.finish()?;
    let (birth, survival) = (draft.spans(&stencil, false)?, draft.spans(&stencil, true)?);
    let mut larger = Larger { stencil: stencil.into(), birth, survival, count_in_background: None };
    if may_have_background(&larger, states) && !is_literal {
        let shortfall = larger.stencil.surplus() * i32::from(draft.counts_itself);
        larger.count_in_background = Some(larger.stencil.count_amid(1) - shortfall);
    }
    Ok((larger, states))
}

fn may_have_background(larger: &Larger, states: States) -> bool {
    states == States::TWO && larger.has_b0() && larger.stencil.weight_of_state(0) == 0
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
    fn spans(&self, stencil: &Stencil, alive: bool) -> Result<Spans, RuleError> {
        let list = if alive { &self.survival } else { &self.birth };
        // As in Golly, M1 adds nothing to weights that are listed.
        let itself = u32::from(self.counts_itself && stencil.outline != Outline::Weighted);
        let most = stencil.largest_count() as u32;
        let mut spans = Vec::new();
        for (start, span) in list {
            let (first, last) = span.clone().into_inner();
            if last > most + u32::from(self.counts_itself) {
                return Err(start.refuse(Problem::TooManyNeighbours { count: last, most }));
            }
            let less = if alive { itself } else { 0 };
            let span = |last: u32| first.saturating_sub(less) as i32..=last.min(most) as i32;
            spans.extend(last.checked_sub(less).map(span));
        }
        let spans = Some(Spans::new(spans)).filter(|spans| spans.ends().len() <= Spans::MOST);
        spans.ok_or_else(|| list[list.len() - 1].0.refuse(Problem::TooManySpans))
    }
}

/// The long form, which every Golly reads. A rule that Golly 3 lacks gets the form with lists if it can.
pub fn spell(larger: &Larger, states: States) -> String {
    let Larger { stencil, birth, survival, count_in_background } = larger;
    let (range, outline, shape) = (stencil.range, stencil.outline, stencil::spell(stencil));
    let is_literal = may_have_background(larger, states) && count_in_background.is_none();
    let literal = if is_literal { LITERAL } else { "" };
    let is_old = matches!(outline, Outline::Square | Outline::Diamond | Outline::Circle);
    let has_lists = birth.ends().len() > 1 || survival.ends().len() > 1;
    // Only M1 gives a shortfall.
    let (middle, itself) = if larger.shortfall() > 0 { (",M1", 1) } else { ("", 0) };
    if has_lists || ((count_in_background.is_some() || !is_old) && itself == 0) {
        let shape = if outline == Outline::Square { String::new() } else { format!(",N{shape}") };
        let [survival, birth] = [spell_list(survival, itself), spell_list(birth, 0)];
        return format!("R{range},C{states}{middle},S{survival},B{birth}{shape}{literal}");
    }
    // With M1 a live cell never counts 0, and a dead one never the whole, so those stand for never.
    let [s_first, s_last] = survival.ends().first().map_or([0; 2], |ends| ends.map(|end| end + 1));
    let [b_first, b_last] = birth.ends().first().copied().unwrap_or([stencil.count_amid(1) + 1; 2]);
    let states = if states == States::TWO { 0 } else { states.count() };
    format!("R{range},C{states},M1,S{s_first}..{s_last},B{b_first}..{b_last},N{shape}{literal}")
}

fn spell_list(spans: &Spans, added: i32) -> String {
    let spell = |&[first, last]: &[i32; 2]| match first == last {
        true => first.to_string(),
        false => format!("{first}-{last}"),
    };
    spans
        .ends()
        .iter()
        .map(|ends| spell(&ends.map(|end| end + added)))
        .collect::<Vec<_>>()
        .join(",")
}
