//! The tour: the rules on a toad, each kind of pattern, self-replication, and then soups.

use super::Tab;
use crate::grid::{BigRect, Edge, Grid, Soup};
use crate::library::{self, Entry, KINDS, Kind};
use crate::rule::Rule;
use crate::session::{Request, Speed};
use crate::world::{Scene, Start};

const CLASSIC_KINDS: usize = 10;
const POINTS_PER_CELL_OF_TOAD: f64 = 48.0;
const TEXTBOOK_GRID: Grid = Grid::new(100, 100, Edge::Dead);
const TEXTBOOK_SOUP: Soup = Soup { density: 0.25, seed: 1970 };
/// From a view of that grid to the whole torus.
const HALVINGS_TO_MILLIONS: f64 = 4.3;

/// One stop of the tour.
#[derive(Clone, Copy)]
pub enum Stop {
    Rules,
    Kind(&'static Kind),
    Replication,
    Textbook,
    Millions,
}

impl Stop {
    pub const COUNT: usize = CLASSIC_KINDS + 4;

    pub fn at(index: usize) -> Self {
        match index {
            0 => Self::Rules,
            1..=CLASSIC_KINDS => Self::Kind(&KINDS[index - 1]),
            _ if index == CLASSIC_KINDS + 1 => Self::Replication,
            _ if index == CLASSIC_KINDS + 2 => Self::Textbook,
            _ => Self::Millions,
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Rules => "Four rules".to_owned(),
            Self::Kind(kind) => format!("{}: {}", kind.heading, kind.example),
            Self::Replication => "Self-replication: Langton's loop".to_owned(),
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
            Self::Replication => {
                "Cellular automata began with von Neumann's question: can a machine build a copy of \
                 itself? In this rule of eight states, the signals in the loop are its plan. They \
                 build a new loop, and are copied into it."
            }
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

    fn example(self) -> Option<&'static Entry> {
        match self {
            Self::Rules => library::find("toad"),
            Self::Kind(kind) => library::find(kind.example),
            Self::Replication => library::find("Langton's loop"),
            Self::Textbook | Self::Millions => None,
        }
    }

    /// What loads its cells.
    pub(super) fn request(self) -> Request {
        let soup = |grid, speed| {
            let scene = Scene { grid, rule: Rule::LIFE, start: Start::of_soup(TEXTBOOK_SOUP) };
            Request::Demonstrate(scene.into(), Speed::Limited(speed))
        };
        let (run, load) = match (self, self.example()) {
            (Self::Rules, Some(entry)) => (Request::Stop, Request::LoadEntry(entry)),
            (_, Some(entry)) => (Request::Run, Request::LoadEntry(entry)),
            (Self::Textbook, None) => (Request::Run, soup(TEXTBOOK_GRID, 15.0)),
            (_, None) => (Request::Run, soup(Grid::TORUS, 30.0)),
        };
        Request::Batch(
            "Tour",
            vec![Request::ForgetGridChoice, Request::SetStepSize(1.into()), run, load],
        )
    }

    /// Sets the view, once its cells have been loaded in this box.
    pub(super) fn stage(self, tab: &mut Tab, bounds: Option<BigRect>) {
        match self.example() {
            Some(entry) => tab.stage(entry, bounds),
            None => tab.camera.frame_cells(Some(TEXTBOOK_GRID.rect().into()), 0),
        }
        match self {
            Self::Rules => tab.camera.set_points_per_cell(POINTS_PER_CELL_OF_TOAD),
            Self::Millions => tab.camera.pull_back(HALVINGS_TO_MILLIONS),
            Self::Kind(_) | Self::Replication | Self::Textbook => {}
        }
    }
}
