//! Catagolue's codes, such as `xq4_153`: strips five rows high, with a character a column.

use super::draft::Draft;
use crate::format::Cause;
use crate::grid::Point;

const STRIP_ROWS: i64 = 5;

/// Also true of the codes that name no cells, so that they are refused by name.
pub fn is_apgcode(text: &str) -> bool {
    let Some((kind, _)) = text.split_once('_') else { return text == "PATHOLOGICAL" };
    let is_numbered = |prefix| {
        let number: &str = kind.strip_prefix(prefix).unwrap_or_default();
        !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
    };
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && (["ov", "zz"].contains(&kind) || ["xs", "xp", "xq", "yl"].into_iter().any(is_numbered))
}

pub fn read(code: &str, draft: &mut Draft) -> Result<(), Cause> {
    let refuse = |why| Err(Cause::BadApgcode(why));
    let (kind, strips) = code.split_once('_').unwrap_or((code, ""));
    match &kind[..2] {
        "yl" => {
            return refuse("names a growing pattern (yl) by its population, and holds no cells");
        }
        "ov" => return refuse("stands for an oversized pattern (ov_), and holds no cells"),
        "zz" | "PA" => {
            return refuse(
                "stands for an unclassified pattern (zz_ or PATHOLOGICAL), and holds no cells",
            );
        }
        _ if strips.contains('_') => return refuse("has more than two states"),
        _ if strips.is_empty() => return refuse("ends before its cells"),
        _ if strips.contains(char::is_uppercase) => return refuse("has a capital letter"),
        _ => {}
    }
    let (mut cursor, mut population) = (Point::ORIGIN, 0);
    let mut digits = strips.chars().filter_map(|symbol| symbol.to_digit(36));
    while let Some(digit) = digits.next() {
        match char::from_digit(digit, 36) {
            Some('w') => cursor.x += 2,
            Some('x') => cursor.x += 3,
            Some('y') => {
                cursor.x +=
                    4 + i64::from(digits.next().ok_or(Cause::BadApgcode("ends in a lone y"))?)
            }
            Some('z') => cursor = Point::new(0, cursor.y + STRIP_ROWS),
            _ => {
                for row in (0..STRIP_ROWS).filter(|row| digit >> row & 1 == 1) {
                    draft.add_cell(cursor + Point::new(0, row))?;
                    population += 1u64;
                }
                cursor.x += 1;
            }
        }
    }
    if kind.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(population)) {
        return refuse("has another number of cells than its xs says");
    }
    draft.pattern.notes.name = Some(code.to_owned());
    Ok(())
}
