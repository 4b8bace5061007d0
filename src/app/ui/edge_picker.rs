//! The controls for what lies past a grid's edges.

use egui::{Button, RichText, Ui, vec2};

use super::field::Field;
use super::widgets::{self, captioned};
use crate::grid::{Edge, Grid, Join};

const PLAIN: [(Edge, &str, &str); 3] = [
    (Edge::Torus, "Torus", "What leaves one side comes back on the other"),
    (Edge::Dead, "Dead", "Cells outside the grid stay dead"),
    (Edge::Open, "Open", "A plane without edges, which grows with the pattern"),
];
const JOINED: [(Join, &str, &str); 4] = [
    (Join::KLEIN_BOTTLE, "Klein", "A Klein bottle: one pair of edges is joined with a twist"),
    (Join::CrossSurface, "Cross", "A cross-surface: both pairs of edges are joined with a twist"),
    (Join::Sphere, "Sphere", "The top is joined to the left, and the bottom to the right"),
    (Join::SHIFTED_TORUS, "Shifted", "A torus with one pair of edges joined out of line"),
];

/// The rows of the grid's page that choose its edges.
#[derive(Default)]
pub struct EdgePicker {
    shift: Field,
}

impl EdgePicker {
    /// Returns the grid that was chosen.
    pub fn show(&mut self, ui: &mut Ui, grid: Grid) -> Option<Grid> {
        let plain = captioned(ui, "Edge", |ui| choose(ui, &PLAIN, |edge| edge == grid.edge()));
        let is_current = |join: Join| join.name() == grid.edge().name();
        let kind = captioned(ui, "", |ui| choose(ui, &JOINED, is_current));
        let adjusted = grid.edge().join().and_then(|join| self.adjust(ui, join, grid));
        let join = kind.filter(|&join| !is_current(join)).or(adjusted);
        Some(grid.with_edge(plain.or(join.map(Edge::Joined))?).squared_if_sphere())
    }

    fn adjust(&mut self, ui: &mut Ui, join: Join, grid: Grid) -> Option<Join> {
        match join {
            Join::KleinBottle { axis, is_shifted } => {
                let turned = choose_axis(ui, "Twist", axis);
                let is_even = grid.size.sides()[usize::from(axis)].is_multiple_of(2);
                let mut shifts = is_shifted && is_even;
                let checkbox = egui::Checkbox::new(&mut shifts, "Shift by one cell");
                let response = captioned(ui, "", |ui| ui.add_enabled(is_even, checkbox))
                    .on_disabled_hover_text("Only edges of even length can be shifted");
                let shifted =
                    response.changed().then_some(Join::KleinBottle { axis, is_shifted: shifts });
                turned.map(|axis| Join::KleinBottle { axis, is_shifted }).or(shifted)
            }
            Join::ShiftedTorus { axis, shift } => {
                let turned = choose_axis(ui, "Shift", axis);
                let parse = |text: &str| text.trim().replace('−', "-").parse().ok();
                let typed = captioned(ui, "Cells", |ui| {
                    self.shift.show(ui, "Shift", shift.to_string(), ui.available_width(), parse).1
                });
                if self.shift.draft().is_some_and(|draft| parse(draft).is_none()) {
                    widgets::complaint(ui, "A shift is a whole number of cells, such as 5 or -2.");
                }
                let (axis, shift) = (turned.unwrap_or(axis), typed.unwrap_or(shift));
                Some(Join::ShiftedTorus { axis, shift }).filter(|&new| new != join)
            }
            Join::CrossSurface | Join::Sphere => None,
        }
    }
}

fn choose_axis(ui: &mut Ui, caption: &str, current: u8) -> Option<u8> {
    let axes = [
        (0, "Top, bottom", "The top and the bottom edge"),
        (1, "Left, right", "The left and the right edge"),
    ];
    captioned(ui, caption, |ui| choose(ui, &axes, |axis| axis == current))
}

/// A row of buttons, each with its face and its hint. Returns the one that was clicked.
fn choose<T: Copy>(
    ui: &mut Ui,
    choices: &[(T, &str, &str)],
    is_current: impl Fn(T) -> bool,
) -> Option<T> {
    ui.spacing_mut().button_padding.x = 0.0;
    let (size, mut clicked) = (vec2(widgets::share_of_row(ui, choices.len()), 26.0), None);
    for &(choice, face, hint) in choices {
        let face = RichText::new(face);
        let button = Button::new(if choices.len() > 3 { face.size(12.0) } else { face });
        if ui.add_sized(size, button.selected(is_current(choice))).on_hover_text(hint).clicked() {
            clicked = Some(choice);
        }
    }
    clicked
}
