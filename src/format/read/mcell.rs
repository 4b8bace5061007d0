//! MCell: runs on `#L` lines, and a keyword on each of the others.

use super::draft::Draft;
use super::lines::Lines;
use super::mcell_games;
use super::runs::{Dialect, Runs};
use crate::format::{Cause, FormatError};
use crate::grid::MAX_COORDINATE;
use crate::grid::{Edge, Grid, Size};

pub fn read(lines: Lines<'_>, draft: &mut Draft) -> Result<(), FormatError> {
    // The keywords come in any order, and the rule says what the states mean.
    let (mut game, mut rule_lines, mut golly_rule, mut board, mut edge) =
        ("Life".to_owned(), Vec::new(), None, None, Edge::Dead);
    let (mut has_diversities, mut colours) = (false, 0);
    lines.each(|line| {
        let (keyword, value) = split_keyword(line.text);
        match keyword.as_str() {
            "#GAME" => game = value.replace(char::is_whitespace, " "),
            "#RULE" => rule_lines.push(value),
            "#GOLLY" => golly_rule = Some(value),
            "#BOARD" => board = Some(parse_board(value)?),
            "#WRAP" if value == "1" => edge = Edge::Torus,
            "#CCOLORS" => colours = value.parse().unwrap_or(0),
            "#D" => draft.pattern.notes.add_labelled(value),
            "#DIV" => has_diversities |= value.contains("act=1"),
            _ if keyword.is_empty() || keyword.starts_with('#') => {}
            _ => return Err(Cause::BadLine("#L .A$..A$3A")),
        }
        Ok(())
    })?;
    if has_diversities {
        draft.leave_out("MCell's diversities, such as noise and inputs, were left out");
    }
    let notation = match golly_rule {
        Some(rule) => Some(rule.to_owned()),
        None if game.eq_ignore_ascii_case("Rules table") => {
            draft.carry_rule(&mcell_games::rules_table(&rule_lines, colours)?)?;
            Some(mcell_games::TABLE_NAME.to_owned())
        }
        None => match mcell_games::notation(&game, &rule_lines) {
            // Another rule has been forced on the file.
            Err(_) if draft.pattern.rule.is_some() => None,
            notation => notation?,
        },
    };
    notation.map_or(Ok(()), |text| draft.set_rule(&text))?;

    let mut runs = Runs::new(Dialect::MCell);
    lines.each(|line| match split_keyword(line.text) {
        (keyword, cells) if keyword == "#L" => runs.read_line(cells, draft),
        _ => Ok(()),
    })?;
    runs.finish(draft)?;
    if let Some(size) = board {
        let (grid, live) = (Grid::new(size.width, size.height, edge), draft.live_size()?);
        let margin =
            |axis: usize| ((size.sides()[axis] + 1).saturating_sub(live.sides()[axis]) / 2) as i64;
        draft.pattern.position = Some(grid.rect().top_left + [0, 1].map(margin).into());
        draft.pattern.grid = Some(grid);
    }
    Ok(())
}

fn split_keyword(line: &str) -> (String, &str) {
    let (keyword, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (keyword.to_ascii_uppercase(), value.trim_start())
}

fn parse_board(text: &str) -> Result<Size, Cause> {
    let most = Size::from([MAX_COORDINATE as u64; 2]);
    text.parse().ok().filter(|&size| most.holds(size)).ok_or(Cause::BadLine("#BOARD 300x200"))
}
