//! Reading the commands that Zivot knows out of the blocks, and passing over the rest.

use super::Label;
use super::blocks::{Word, blocks, is_in_string};
use crate::grid::{MAX_COORDINATE, Ratio, Velocity};

/// The word after each of these is a name, which may be spelt like a command, as in `COLOR GRID`.
const NAMING: [&str; 9] =
    ["COLOR", "COLOUR", "LINEAR", "BEZIER", "PASTEMODE", "PASTE", "RLE", "RECIPE", "THEME"];
/// `TRACKLOOP` goes round after this many periods, when the bold grid lines are back in place too.
const PERIODS_PER_LOOP: u64 = 10;

/// What a command says.
pub(super) enum Meaning {
    Zoom(f64),
    /// `X` or `Y`, by its axis.
    Centre(usize, f64),
    Gps(u64),
    Step(u64),
    Autostart(bool),
    Stop(Option<u64>),
    Loop(Option<u64>),
    /// With the loop of a `TRACKLOOP`.
    Track(Velocity, Option<u64>),
    Grid(bool),
    Label(Label),
    /// Its arguments make no sense.
    Faulty,
}

/// A command, with its keyword and its arguments as they were written.
pub(super) struct Command<'a> {
    pub meaning: Meaning,
    pub words: Vec<Word<'a>>,
}

/// Which moment the commands are about. Zivot obeys only those about the start.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Section {
    Start,
    Waypoint,
    PointOfInterest,
}

struct Reader<'a> {
    words: Vec<Word<'a>>,
    at: usize,
    section: Section,
    /// What the next label is like, but for its place and its text.
    style: Label,
}

pub(super) fn commands(comments: &[String]) -> Vec<Command<'_>> {
    let (section, style) = (Section::Start, Label::default());
    let (mut reader, mut found) = (Reader { words: Vec::new(), at: 0, section, style }, Vec::new());
    for block in blocks(comments) {
        (reader.words, reader.at) = (block[1..block.len() - 1].to_vec(), 0);
        while let Some(&Word { text: keyword, .. }) = reader.words.get(reader.at) {
            let first = reader.at;
            if reader.string().is_none() {
                reader.at += 1;
                let meaning = reader.command(keyword);
                let words = reader.words[first..reader.at].to_vec();
                found.extend(meaning.map(|meaning| Command { meaning, words }));
            }
        }
    }
    found
}

impl Reader<'_> {
    /// None for a command that is not obeyed, or that only bears on later ones.
    fn command(&mut self, keyword: &str) -> Option<Meaning> {
        let (meaning, last_section) = match keyword {
            "ZOOM" | "Z" => (self.zoom().map(Meaning::Zoom), Section::Start),
            "X" => (self.coordinate().map(|x| Meaning::Centre(0, x)), Section::Start),
            "Y" => (self.coordinate().map(|y| Meaning::Centre(1, y)), Section::Start),
            "GPS" => (self.count().map(Meaning::Gps), Section::Start),
            "STEP" => (self.count().map(Meaning::Step), Section::Start),
            "GRID" => (Some(Meaning::Grid(!self.takes("OFF"))), Section::Start),
            "AUTOSTART" => (Some(Meaning::Autostart(!self.takes("OFF"))), Section::Waypoint),
            "STOP" => (self.count_or_off().map(Meaning::Stop), Section::Waypoint),
            "LOOP" => (self.count_or_off().map(Meaning::Loop), Section::Waypoint),
            "TRACK" => (self.velocity().map(|it| Meaning::Track(it, None)), Section::Waypoint),
            "TRACKLOOP" => (self.track_loop(), Section::Waypoint),
            "LABEL" => (self.label().map(Meaning::Label), Section::PointOfInterest),
            _ => {
                self.note(keyword);
                return None;
            }
        };
        (self.section <= last_section).then(|| meaning.unwrap_or(Meaning::Faulty))
    }

    /// Follows a command that bears on later ones.
    fn note(&mut self, keyword: &str) -> Option<()> {
        match keyword {
            "T" | "PAUSE" if self.section == Section::Start && self.number()? > 0.0 => {
                self.section = Section::Waypoint
            }
            "POI" => self.section = Section::PointOfInterest,
            "LABELSIZE" => {
                self.style.size = self.number().filter(|size| (4.0..=128.0).contains(size))?;
                self.style.has_fixed_size = self.takes("FIXED");
            }
            "LABELT" if self.takes("ALL") => self.style.generations = None,
            "LABELT" => {
                self.style.generations = Some([self.number()?, self.number()?].map(|it| it as u64))
            }
            "LABELTRACK" if self.takes("FIXED") => self.style.velocity = Velocity::default(),
            "LABELTRACK" => self.style.velocity = self.velocity()?,
            "LABELZOOMRANGE" if self.takes("OFF") => self.style.zooms = None,
            "LABELZOOMRANGE" => {
                self.style.zooms = Some([self.zoom()?, self.zoom()?]).filter(|it| it[0] < it[1])
            }
            _ if NAMING.contains(&keyword) => {
                self.take(|word| (!word.starts_with('"')).then_some(()))?
            }
            _ => {}
        }
        Some(())
    }

    /// Goes past the next word if it can be read.
    fn take<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        read(self.words.get(self.at)?.text).inspect(|_| self.at += 1)
    }

    fn takes(&mut self, keyword: &str) -> bool {
        self.take(|word| (word == keyword).then_some(())).is_some()
    }

    /// A decimal, or a fraction such as `-1/4`.
    fn number(&mut self) -> Option<f64> {
        self.take(|word| {
            let (above, below) = word.split_once('/').unwrap_or((word, "1"));
            Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
                .filter(|it| it.is_finite())
        })
    }

    fn coordinate(&mut self) -> Option<f64> {
        self.number().filter(|it| it.abs() <= MAX_COORDINATE as f64)
    }

    fn count(&mut self) -> Option<u64> {
        self.number().filter(|&it| it >= 1.0).map(|it| it as u64)
    }

    fn count_or_off(&mut self) -> Option<Option<u64>> {
        if self.takes("OFF") { Some(None) } else { self.count().map(Some) }
    }

    /// In pixels a cell. A negative one is written in cells a pixel.
    fn zoom(&mut self) -> Option<f64> {
        let zoom = self.number().map(|it| if it <= -1.0 { -it.recip() } else { it });
        zoom.filter(|it| (1e-15..=1e4).contains(it))
    }

    fn velocity(&mut self) -> Option<Velocity> {
        let mut speed = || self.take(Ratio::parse);
        Some(Velocity([speed()?, speed()?]))
    }

    fn track_loop(&mut self) -> Option<Meaning> {
        let generations = self.count()?.saturating_mul(PERIODS_PER_LOOP);
        Some(Meaning::Track(self.velocity()?, Some(generations)))
    }

    fn label(&mut self) -> Option<Label> {
        let (cell, zoom) = ([self.coordinate()?, self.coordinate()?], self.zoom()?);
        let is_fixed = self.takes("FIXED");
        let text = Label::unquoted(&self.string()?);
        Some(Label { cell, zoom, is_fixed, text, ..self.style.clone() })
    }

    /// With its quotes.
    fn string(&mut self) -> Option<String> {
        let rest = &self.words[self.at..];
        rest.first().filter(|word| word.text.starts_with('"'))?;
        let last = (0..rest.len()).find(|&at| !is_in_string(at > 0, rest[at].text))?;
        self.at += last + 1;
        Some(Vec::from_iter(rest[..=last].iter().map(|word| word.text)).join(" "))
    }
}
