//! What a rule's states are called, and what they look like.

use super::icon::{Icon, read_icons};
use crate::grid::States;

/// A colour, as red, green and blue in sRGB.
pub type Rgb = [u8; 3];

/// A part of a `.rule` file, from one `@` line to the next.
pub struct Section<'a> {
    /// Without its `@`.
    pub name: &'a str,
    /// Trimmed, and each with its number in the file, from 1.
    pub lines: Vec<(usize, &'a str)>,
}

/// What is wrong with a line of a `.rule` file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct LineError {
    pub line: usize,
    pub problem: String,
}

/// The names, colours and icons of a rule's states. Any of them may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    names: Vec<Option<String>>,
    colours: Vec<Option<Rgb>>,
    /// From state 1 on. The last serves for any further states.
    icons: Vec<Icon>,
}

impl Legend {
    /// From each state's name and its colour as `0xRRGGBB`, in order.
    pub(super) fn of(states: impl IntoIterator<Item = (impl Into<String>, u32)>) -> Self {
        let described = |(name, colour): (_, u32)| {
            let [_, rgb @ ..] = colour.to_be_bytes();
            (Some(Into::into(name)), Some(rgb))
        };
        let (names, colours) = states.into_iter().map(described).unzip();
        Self { names, colours, icons: Vec::new() }
    }

    pub(super) fn with_icons(self, icons: Vec<Icon>) -> Self {
        Self { icons, ..self }
    }

    /// From the `@NAMES`, `@COLORS` and `@ICONS` among these. As Golly does, it passes over a name or a
    /// colour that is not for one of the states.
    pub fn read(states: States, sections: &[Section]) -> Result<Self, LineError> {
        let count = states.count() as usize;
        let mut legend =
            Self { names: vec![None; count], colours: vec![None; count], icons: Vec::new() };
        for Section { name, lines } in sections {
            match *name {
                "NAMES" => lines.iter().for_each(|(_, line)| legend.read_name(line)),
                "COLORS" => lines.iter().for_each(|(_, line)| legend.read_colour(line)),
                "ICONS" => legend.icons = read_icons(lines)?,
                _ => {}
            }
        }
        legend.icons.truncate(count - 1);
        Ok(legend)
    }

    fn read_name(&mut self, line: &str) {
        if let Some((state, name)) = line.split_once(char::is_whitespace)
            && let Some(known) = state.parse().ok().and_then(|at: usize| self.names.get_mut(at))
        {
            *known = Some(name.trim().to_owned());
        }
    }

    fn read_colour(&mut self, line: &str) {
        let numbers = leading_numbers(line);
        let rgb = |first: usize| [0, 1, 2].map(|part| numbers[first + part].min(255) as u8);
        match numbers.len() {
            6.. => {
                let (from, to, steps) = (rgb(0), rgb(3), (self.colours.len() - 2).max(1));
                for (step, colour) in self.colours[1..].iter_mut().enumerate() {
                    *colour = Some(mixed(from, to, step as f32 / steps as f32));
                }
            }
            4.. if numbers[0] < self.colours.len() => self.colours[numbers[0]] = Some(rgb(1)),
            _ => {}
        }
    }

    /// What the rule calls a state, or else "state" and its number.
    pub fn name(&self, state: u8) -> String {
        self.given_name(state).map_or_else(|| format!("state {state}"), str::to_owned)
    }

    pub fn given_name(&self, state: u8) -> Option<&str> {
        self.names.get(usize::from(state))?.as_deref()
    }

    /// A state that was given none has a hue far from those of the states near it, or Golly's grey if it is 0.
    pub fn colour(&self, state: u8) -> Rgb {
        const GOLDEN_ANGLE: f32 = 0.381_966;
        let given = self.colours.get(usize::from(state)).copied().flatten();
        given.unwrap_or_else(|| {
            let hue = 0.12 + GOLDEN_ANGLE * (f32::from(state) - 1.0);
            let middle = [165.0, 135.0][usize::from(state / 8 % 2)];
            let wave = |third: f32| (std::f32::consts::TAU * (hue - third / 3.0)).cos();
            [0.0, 1.0, 2.0]
                .map(|third| if state == 0 { 48 } else { (middle + 90.0 * wave(third)) as u8 })
        })
    }

    pub fn icon(&self, state: u8) -> Option<&Icon> {
        self.icons.get(usize::from(state.checked_sub(1)?)).or(self.icons.last())
    }
}

/// `share` of the way from one colour to another.
pub fn mixed(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let [from, to] = [from, to].map(|colour| colour.map(f32::from));
    [0, 1, 2].map(|part| (from[part] + (to[part] - from[part]) * share).round() as u8)
}

/// Up to the first thing that is neither a number nor a space or comma between two.
fn leading_numbers(line: &str) -> Vec<usize> {
    let end = line.find(|it: char| !matches!(it, '0'..='9' | ' ' | '\t' | ','));
    let words = line[..end.unwrap_or(line.len())].split([' ', '\t', ',']);
    words.filter(|word| !word.is_empty()).map(|word| word.parse().unwrap_or(usize::MAX)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn read(name: &str, text: &str) -> Result<Legend, LineError> {
        let section = Section { name, lines: (1..).zip(text.lines().map(str::trim)).collect() };
        Legend::read(States::new(4).unwrap(), &[section])
    }

    fn xpm(colour: &str, rows: usize) -> String {
        format!("XPM\n/* size */\n\"7 7 2 1\",\n\". c #000000\"\n\"o c {colour}\"\n")
            + &"\"o......\"\n".repeat(rows)
    }

    #[test]
    fn names_and_colours_are_read_among_comments_and_strays() {
        let legend = read("NAMES", "# 1 no\n1\t electron head\n9 stray\nwords").unwrap();
        assert_eq!([1, 2].map(|state| legend.name(state)), ["electron head", "state 2"]);
        let text = "0 0 200  200 0 0 a gradient\n# 1 9 9 9\n3 1,2,3#tan 4 5\n7 1 1 1\n1 2";
        let legend = read("COLORS", text).unwrap();
        let colours = [0, 1, 2, 3].map(|state| legend.colour(state));
        assert_eq!(colours, [[48; 3], [0, 0, 200], [100, 0, 100], [1, 2, 3]]);
    }

    #[test]
    fn states_without_colours_all_differ() {
        let colours = (0..=u8::MAX).map(|state| Legend::default().colour(state));
        assert_eq!(std::collections::BTreeSet::from_iter(colours).len(), 256);
    }

    #[test]
    fn grey_icons_are_tinted_and_the_last_serves_for_the_rest() {
        let corners = |text: &str| {
            let pixels = Vec::from_iter(read("ICONS", text).unwrap().icon(3).unwrap().pixels());
            [pixels[0], pixels[Icon::SIDE - 1]]
        };
        assert_eq!(corners(&xpm("#808080", 7)), [(None, 128), (None, 0)]);
        assert_eq!(corners(&xpm("#FF8000", 7)), [(Some([255, 128, 0]), 255), (None, 0)]);
        assert_eq!(corners(&(xpm("#FF8000", 7) + "circles")), [(None, 0); 2]);
    }

    #[test]
    fn a_damaged_xpm_names_its_line() {
        assert_eq!(read("ICONS", &xpm("#808080", 6)).unwrap_err().line, 1);
        assert_eq!(read("ICONS", &xpm("#80", 7)).unwrap_err().line, 5);
    }

    proptest! {
        #![proptest_config(crate::seeded_cases())]
        #[test]
        fn no_text_panics(text in "(XPM\n\"7 [07] [012] [012]\"\n)?(\"?[ .é#c0-9]{0,12}\"?\n){0,10}") {
            for name in ["NAMES", "COLORS", "ICONS"] {
                let icon = read(name, &text).ok().and_then(|legend| legend.icon(1).cloned());
                prop_assert!(icon.is_none_or(|icon| icon.pixels().count() == Icon::SIDE.pow(2)));
            }
        }
    }
}
