//! The tour: the rules on a toad, each kind of pattern, and then soups.

use super::{App, Outcome};
use crate::app::{Action, Command, Tool};
use crate::grid::{Edge, Grid, Soup};
use crate::library::{self, KINDS, Kind};
use crate::rule::Rule;
use crate::world::{Scene, Speed, Start};

const CLASSIC_KINDS: usize = 10;
const POINTS_PER_CELL_OF_TOAD: f64 = 48.0;
const TEXTBOOK_GRID: Grid = Grid::new(100, 100, Edge::Dead);
const TEXTBOOK_SOUP: Soup = Soup { density: 0.25, seed: 1970 };
/// From a view of that grid to the whole torus.
const HALVINGS_TO_MILLIONS: f64 = 4.3;

#[derive(Clone, Copy)]
pub enum Stop {
    Rules,
    Kind(&'static Kind),
    Textbook,
    Millions,
}

impl Stop {
    pub const COUNT: usize = CLASSIC_KINDS + 3;

    pub fn at(index: usize) -> Self {
        match index {
            0 => Self::Rules,
            1..=CLASSIC_KINDS => Self::Kind(&KINDS[index - 1]),
            _ if index == CLASSIC_KINDS + 1 => Self::Textbook,
            _ => Self::Millions,
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Rules => "Four rules".to_owned(),
            Self::Kind(kind) => format!("{}: {}", kind.heading, kind.example),
            Self::Textbook => "The textbook program".to_owned(),
            Self::Millions => "Four million cells".to_owned(),
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Rules => {
                "Each number counts a cell's live neighbours. With fewer than two, a live cell dies. \
                 With two or three it survives, and with more it dies. An empty cell with exactly \
                 three is born. Press +1, under the cells, to see this toad obey."
            }
            Self::Kind(kind) => kind.explanation,
            Self::Textbook => {
                "A field of 100×100 with dead edges, and a quarter of its cells alive at random. This \
                 is how most people first program Life. Look for the kinds that you have just met."
            }
            Self::Millions => {
                "The same soup, on a torus of 2048×2048. Zoom with the wheel, try another rule in the \
                 panel, or draw something of your own and press Identify."
            }
        }
    }
}

impl App {
    /// The number of the stop on show, from 0.
    pub fn tour(&self) -> Option<usize> {
        self.showing.tour
    }

    /// Only once, and not to someone who came for a pattern.
    pub(super) fn offer_tour(&mut self) {
        if !self.settings.tour_offered && self.is_soup() && self.notice().is_none() {
            self.settings.tour_offered = true;
            let text = "new to Life? A short tour shows its rules and its creatures".to_owned();
            self.offer(text, "Take the tour".to_owned(), Command::Do(Action::Tour));
        }
    }

    pub(super) fn visit(&mut self, index: usize) -> Outcome {
        let (index, stop) = (index.min(Stop::COUNT - 1), Stop::at(index));
        self.desk.is_grid_chosen = false;
        self.live.set_running(index > 0);
        let example = |name| library::find(name).expect("a test takes the tour");
        match stop {
            Stop::Rules => {
                self.load(example("toad"))?;
                self.camera.set_points_per_cell(POINTS_PER_CELL_OF_TOAD);
            }
            Stop::Kind(kind) => self.load(example(kind.example))?,
            Stop::Textbook => self.sow_for_tour(TEXTBOOK_GRID, 15.0)?,
            Stop::Millions => {
                self.sow_for_tour(Grid::TORUS, 30.0)?;
                self.camera.pull_back(HALVINGS_TO_MILLIONS);
            }
        }
        self.live.set_step_size(1);
        (self.showing.tour, self.showing.why) = (Some(index), matches!(stop, Stop::Rules));
        (self.notice, self.dialog, self.ghost, self.rival) = (None, None, None, None);
        (self.hand.tool, self.showing.full_screen) = (Tool::Pan, false);
        Ok(())
    }

    fn sow_for_tour(&mut self, grid: Grid, speed: f64) -> Outcome {
        self.replace_world(Scene { grid, rule: Rule::LIFE, start: Start::of_soup(TEXTBOOK_SOUP) })?;
        self.lend_speed(Speed::Limited(speed));
        self.camera.frame_cells(Some(TEXTBOOK_GRID.rect()), 0);
        Ok(())
    }

    pub(super) fn end_tour(&mut self) {
        self.showing.why &= self.showing.tour.take() != Some(0);
    }
}
