//! The figures: generation, population and speed.

use egui::{Frame, Label, RichText, Ui};

use super::theme;
use crate::app::App;
use crate::number::BigCount;
use crate::words::{grouped, rounded};

/// Of a figure, in half the panel.
const MAX_CHARACTERS: usize = 14;

pub fn figures(ui: &mut Ui, app: &App) {
    let status = app.status();
    let rate = status.generations_per_second;
    let grid = app.status().grid;
    // An unbounded grid has no number of cells, but it does have a limit to run into.
    let cost = if grid.is_bounded() {
        (
            "Cell updates a second",
            rate.map(|rate| rounded((rate * grid.size.area() as f64).min(f64::MAX))),
        )
    } else {
        let mebibytes = status.cell_bytes.div_ceil(1 << 20);
        ("Memory for cells", Some(format!("{} MiB", grouped(mebibytes))))
    };
    // The count would be taken for that of the file.
    let count = status.count.as_ref().filter(|_| !app.is_opening());
    let counted = |number: &BigCount| (number.within(MAX_CHARACTERS), Some(number.grouped()));
    let rough = |text: String| (text, None);
    let rows = [
        [
            ("Generation", Some(counted(&status.generation))),
            ("Population", count.map(|count| counted(&count.stats.population))),
        ],
        [("Generations a second", rate.map(rounded).map(rough)), (cost.0, cost.1.map(rough))],
    ];
    let card = Frame::NONE
        .fill(theme::of(ui).well)
        .corner_radius(theme::RADIUS)
        .inner_margin(10)
        .show(ui, |ui| {
            for row in rows {
                ui.columns(2, |columns| {
                    for (ui, (caption, value)) in columns.iter_mut().zip(row) {
                        figure(ui, caption, value.unwrap_or(rough("–".to_owned())));
                    }
                });
            }
        });
    if let Some(count) = count.filter(|count| count.generation != status.generation) {
        let generation = count.generation.in_brief();
        card.response
            .on_hover_text(format!("The population was counted at generation {generation}"));
    }
}

/// The value comes with its every digit, which show on hovering if they are not all on show.
fn figure(ui: &mut Ui, caption: &str, (value, exact): (String, Option<String>)) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(RichText::new(caption).small().weak());
    let response = ui.add(
        Label::new(RichText::new(&value).size(18.0).color(theme::of(ui).bright_text)).truncate(),
    );
    exact.filter(|exact| *exact != value).map(|exact| response.on_hover_text(exact));
}
