//! The panel at the left of a search: its controls, its figures and its longest-lived soups.

use egui::{Align2, Button, ComboBox, Label, RichText, Ui, vec2};

use super::{Commands, theme, widgets};
use crate::app::files::Export;
use crate::app::{Action, Command, SearchCommand, SearchTab};
use crate::grid::SoupSymmetry;
use crate::words::{grouped, rounded, sentence};

pub fn show(ui: &mut Ui, search: &SearchTab, commands: &mut Commands) {
    let haul = &search.haul;
    ui.horizontal(|ui| {
        let size = vec2(widgets::share_of_row(ui, 2), 32.0);
        let run = widgets::main_button(ui, if search.is_running() { "Pause" } else { "Resume" });
        commands.extend(
            ui.add(run.min_size(size))
                .clicked()
                .then_some(Command::Search(SearchCommand::RunOrPause)),
        );
        let save = ui.add(Button::new("Save…").min_size(size));
        commands.extend(save.clicked().then_some(Command::Do(Action::Export(Export::Search))));
    });
    search.trouble.iter().for_each(|why| widgets::complaint(ui, &sentence(why)));
    ui.add_space(4.0);
    widgets::captioned(ui, "Symmetry", |ui| {
        let choice =
            ComboBox::from_id_salt("symmetry").height(520.0).selected_text(haul.symmetry.name());
        let choice = choice.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for symmetry in SoupSymmetry::all() {
                if ui.selectable_label(symmetry == haul.symmetry, symmetry.name()).clicked()
                    && symmetry != haul.symmetry
                {
                    commands.push(Command::Search(SearchCommand::SetSymmetry(symmetry)));
                }
            }
        });
        choice
            .response
            .accessible_name("Symmetry")
            .on_hover_text("Each symmetry has a census of its own");
    });
    let rate =
        search.rate().map_or("–".to_owned(), |rate| format!("{} soups a second", rounded(rate)));
    let facts = [
        ("Rule", haul.rule().title()),
        ("Seed", search.root.clone()),
        ("Soups", grouped(haul.soups())),
        ("Rate", rate),
        (
            "Objects",
            format!("{}, of {} kinds", grouped(haul.objects()), grouped(haul.census.len())),
        ),
    ];
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (20.0, 2.0);
        for (caption, fact) in facts {
            let text = RichText::new(fact).size(13.5).color(theme::of(ui).bright_text);
            widgets::captioned(ui, caption, |ui| {
                ui.add(Label::new(text).truncate().selectable(true))
            });
        }
    });
    widgets::note(
        ui,
        "Each soup is a small random square, run until it settles. Click an object to open it.",
    );
    if haul.longest_lived.is_empty() {
        return;
    }
    ui.add_space(8.0);
    widgets::heading(ui, "Longest-lived soups");
    ui.spacing_mut().item_spacing.y = 0.0;
    for soup in &haul.longest_lived {
        let (row, colours) = (widgets::table_row(ui, &soup.seed, 26.0, false), theme::of(ui));
        let (place, lifespan) =
            (row.rect.shrink2(vec2(6.0, 0.0)), format!("{} generations", grouped(soup.lifespan)));
        widgets::cell_text(ui, place, Align2::LEFT_CENTER, &lifespan, 13.0, colours.text);
        let number = soup
            .seed
            .strip_prefix(&search.root)
            .map_or(soup.seed.clone(), |it| format!("soup {it}"));
        widgets::cell_text(
            ui,
            place.with_min_x(place.center().x),
            Align2::RIGHT_CENTER,
            &number,
            12.0,
            colours.dim_text,
        );
        commands.extend(
            row.clicked()
                .then(|| Command::Search(SearchCommand::OpenSoup(soup.seed.clone(), None))),
        );
    }
}
