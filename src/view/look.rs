//! How the cells are drawn, as the user has chosen.

use serde::{Deserialize, Serialize};

use super::Palette;

/// Grid lines fade in between these sizes of a cell, in points.
const GRID_LINES_FROM: f64 = 5.0;
const GRID_LINES_FULL: f64 = 11.0;

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// Mint on black
    #[default]
    Night,
    /// Ink on white
    Paper,
    /// White on grey, as in Golly
    Classic,
    /// Blues and yellows, which people with colour blindness can tell apart
    ColourSafe,
}

impl Theme {
    pub fn is_light(self) -> bool {
        self == Self::Paper
    }

    pub fn palette(self) -> &'static Palette {
        match self {
            Self::Night => &Palette::NIGHT,
            Self::Paper => &Palette::PAPER,
            Self::Classic => &Palette::CLASSIC,
            Self::ColourSafe => &Palette::COLOUR_SAFE,
        }
    }
}

/// The user's choices for drawing cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    pub theme: Theme,
    pub grid_lines: bool,
    pub icons: bool,
    pub ages: bool,
    pub trails: bool,
    /// Off only where the picture is exactly the grid.
    #[serde(skip)]
    pub seam: bool,
    /// Whether every tenth grid line is bolder.
    #[serde(skip)]
    pub bold_lines: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            grid_lines: true,
            icons: true,
            ages: false,
            trails: false,
            seam: true,
            bold_lines: true,
        }
    }
}

impl Look {
    /// From 0 to 1.
    pub fn grid_line_opacity(self, points_per_cell: f64) -> f32 {
        let share = (points_per_cell - GRID_LINES_FROM) / (GRID_LINES_FULL - GRID_LINES_FROM);
        if self.grid_lines { share.clamp(0.0, 1.0) as f32 } else { 0.0 }
    }

    pub fn needs_traces(self) -> bool {
        self.ages || self.trails
    }
}
