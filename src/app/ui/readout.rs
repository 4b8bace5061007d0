//! The figures: generation, population and speed.

use egui::{Frame, Label, RichText, Ui};

use super::theme;
use crate::app::App;
use crate::words::{grouped, rounded};

pub fn figures(ui: &mut Ui, app: &App) {
    let status = app.status();
    let rate = status.generations_per_second;
    let grid = app.status().grid;
    // An unbounded grid has no number of cells, but it does have a limit to run into.
    let cost = if grid.is_bounded() {
        ("Cell updates a second", rate.map(|rate| rounded(rate * grid.size.area() as f64)))
    } else {
        let mebibytes = status.cell_bytes.div_ceil(1 << 20);
        ("Memory for cells", Some(format!("{} MiB", grouped(mebibytes))))
    };
    // The count would be taken for that of the file.
    let count = status.count.filter(|_| !app.is_opening());
    let rows = [
        [
            ("Generation", Some(grouped(status.generation))),
            ("Population", count.map(|count| grouped(count.stats.population))),
        ],
        [("Generations a second", rate.map(rounded)), cost],
    ];
    let card = Frame::NONE
        .fill(theme::of(ui).well)
        .corner_radius(theme::RADIUS)
        .inner_margin(10)
        .show(ui, |ui| {
            for row in rows {
                ui.columns(2, |columns| {
                    for (ui, (caption, value)) in columns.iter_mut().zip(row) {
                        figure(ui, caption, value.as_deref().unwrap_or("–"));
                    }
                });
            }
        });
    if let Some(count) = count.filter(|count| count.generation != status.generation) {
        let generation = grouped(count.generation);
        card.response
            .on_hover_text(format!("The population was counted at generation {generation}"));
    }
}

fn figure(ui: &mut Ui, caption: &str, value: &str) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(RichText::new(caption).small().weak());
    ui.add(Label::new(RichText::new(value).size(18.0).color(theme::of(ui).bright_text)).truncate());
}
