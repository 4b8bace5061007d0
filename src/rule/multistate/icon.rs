//! The small pictures that stand for states up close, and the `@ICONS` section that gives them.

use rustc_hash::FxHashMap;

use super::legend::{LineError, Rgb};

/// The sides that an icon may have in a file.
const SIDES: [usize; 3] = [7, 15, 31];

/// A square picture, in which black is clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Icon {
    side: usize,
    /// In reading order.
    pixels: Vec<Rgb>,
    /// It is in shades of grey, which say how much of its state's colour shows.
    is_tinted: bool,
}

impl Icon {
    pub const SIDE: usize = SIDES[2];

    /// Of a shape given by how far outside it each point is. The icon reaches from -1 to 1, with y down.
    pub(super) fn of_shape(distance: impl Fn(f32, f32) -> f32) -> Self {
        let pixel = 2.0 / Self::SIDE as f32;
        let shade = |at: usize| {
            let [x, y] =
                [at % Self::SIDE, at / Self::SIDE].map(|it| (it as f32 + 0.5) * pixel - 1.0);
            [(255.0 * (0.5 - distance(x, y) / pixel)) as u8; 3]
        };
        Self {
            side: Self::SIDE,
            pixels: (0..Self::SIDE.pow(2)).map(shade).collect(),
            is_tinted: true,
        }
    }

    /// Its pixels at [`Self::SIDE`], in reading order: each one's colour, which is none where that is the
    /// state's, and its opacity.
    pub fn pixels(&self) -> impl Iterator<Item = (Option<Rgb>, u8)> {
        (0..Self::SIDE.pow(2)).map(|at| {
            let [x, y] = [at % Self::SIDE, at / Self::SIDE];
            let [x, y] = [x, y].map(|it| (2 * it + 1) * self.side / (2 * Self::SIDE));
            match self.pixels[y * self.side + x] {
                [shade, ..] if self.is_tinted => (None, shade),
                [0, 0, 0] => (None, 0),
                colour => (Some(colour), u8::MAX),
            }
        })
    }
}

/// The largest set in an `@ICONS` section, from state 1 on.
pub(super) fn read_icons(lines: &[(usize, &str)]) -> Result<Vec<Icon>, LineError> {
    let mut sets = Vec::new();
    for part in lines.chunk_by(|_, (_, line)| !line.starts_with("XPM")) {
        sets.extend(part.iter().filter_map(|(_, line)| named_set(line)));
        if part[0].1.starts_with("XPM") {
            sets.push(read_xpm(part)?);
        }
    }
    let side = |set: &Vec<Icon>| set.first().map(|icon| icon.side);
    Ok(sets.into_iter().max_by_key(side).unwrap_or_default())
}

fn named_set(word: &str) -> Option<Vec<Icon>> {
    const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;
    let square = |x: f32, y: f32| x.abs().max(y.abs()) - 0.94;
    let half =
        |side: f32| Icon::of_shape(|x, y| square(x, y).max(side * (x - y) * DIAGONAL + 0.04));
    Some(match word {
        "circles" => vec![Icon::of_shape(|x, y| x.hypot(y) - 0.9)],
        "diamonds" => vec![Icon::of_shape(|x, y| (x.abs() + y.abs() - 0.98) * DIAGONAL)],
        // Leaning, as the hexagonal neighbourhood does on a square grid.
        "hexagons" => {
            vec![Icon::of_shape(|x, y| square(x, y).max(((x - y).abs() - 1.0) * DIAGONAL))]
        }
        // A cell stands for two triangles, with a bit for each.
        "triangles" => vec![half(1.0), half(-1.0), Icon::of_shape(square)],
        _ => return None,
    })
}

/// `lines` start with the word `XPM`. A set of another size than [`SIDES`] gives no icons.
fn read_xpm(lines: &[(usize, &str)]) -> Result<Vec<Icon>, LineError> {
    let error = |line, problem: &str| LineError { line, problem: problem.to_owned() };
    let mut strings = lines
        .iter()
        .filter_map(|&(line, text)| Some((line, text.strip_prefix('"')?.split('"').next()?)));
    let cut_short = || error(lines[0].0, "this XPM has fewer lines than its header says");
    let (line, header) = strings.next().ok_or_else(cut_short)?;
    let numbers = Vec::from_iter(header.split_whitespace().map_while(|word| word.parse().ok()));
    let [side, height, colours, width @ 1..=2, ..]: [usize] = *numbers else {
        let problem =
            "expected an XPM's width, height, number of colours, and 1 or 2 characters a pixel";
        return Err(error(line, problem));
    };
    if !SIDES.contains(&side) {
        return Ok(Vec::new());
    }
    let mut palette = FxHashMap::default();
    for _ in 0..colours {
        let (line, text) = strings.next().ok_or_else(cut_short)?;
        let entry =
            text.split_at_checked(width).and_then(|(key, rest)| Some((key, colour_in(rest)?)));
        let (key, colour) =
            entry.ok_or_else(|| error(line, "expected a colour such as \"A c #FF8000\""))?;
        palette.insert(key.as_bytes(), colour);
    }
    let mut pixels = Vec::new();
    for _ in 0..height {
        let (_, row) = strings.next().ok_or_else(cut_short)?;
        let colours = row.as_bytes().chunks(width).map(|key| palette.get(key).copied());
        pixels.extend(
            colours.chain(std::iter::repeat(None)).take(side).map(Option::unwrap_or_default),
        );
    }
    let is_tinted = pixels.iter().all(|[red, green, blue]| red == green && green == blue);
    let icon = |pixels: &[Rgb]| Icon { side, pixels: pixels.to_vec(), is_tinted };
    Ok(pixels.chunks_exact(side * side).map(icon).collect())
}

/// From the words after an XPM colour's characters, such as `c #FF8000`.
fn colour_in(words: &str) -> Option<Rgb> {
    let word = words.split_whitespace().nth(1)?;
    let Some(digits) = word.strip_prefix('#') else {
        return word.eq_ignore_ascii_case("none").then_some([0; 3]);
    };
    // Some programs write four digits for each part.
    let length = if digits.len() == 12 { 4 } else { 2 };
    let part = |at: usize| u8::from_str_radix(digits.get(at * length..at * length + 2)?, 16).ok();
    Some([part(0)?, part(1)?, part(2)?])
}
