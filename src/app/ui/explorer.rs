//! The rule explorer's batch.

use egui::{
    Align2, Button, Color32, ColorImage, FontId, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, vec2,
};

use super::{Commands, theme, widgets};
use crate::analysis::{Behaviour, Specimen};
use crate::app::state::{Explorer, RuleSample};
use crate::app::{App, Command, Shelf};
use crate::rule::Rule;

/// Of a picture, in cells.
const SIDE: usize = Specimen::GRID.size.width as usize;
/// The pictures share one texture, in rows of so many.
const ATLAS_COLUMNS: usize = 7;
const MIN_POINTS: f32 = 96.0;
const GAP: f32 = 12.0;
const CAPTION_HEIGHT: f32 = 38.0;
/// What the dialog takes of the window, beside its universes.
const SURROUND: Vec2 = vec2(72.0, 190.0);

/// The explorer's grid of small universes.
#[derive(Default)]
pub struct Batch {
    texture: Option<TextureHandle>,
}

impl Batch {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let Some(explorer) = app.modals.explorer.as_ref() else { return };
        let room = ui.ctx().content_rect().size() - SURROUND;
        let (side, most_columns) = layout(room, ui.pixels_per_point());
        let (count, pitch) = (explorer.samples.len(), side + GAP);
        let columns = count.div_ceil(count.div_ceil(most_columns));
        ui.set_width(most_columns as f32 * pitch - GAP + ui.spacing().scroll.allocated_width());
        let is_closed = widgets::title_bar(ui, "Rule explorer", "Close");
        commands.extend(is_closed.then_some(Command::CloseDialog));
        ui.horizontal(|ui| shelves(ui, explorer, commands));
        widgets::note(
            ui,
            &format!(
                "Each runs a patch of soup for {} generations, and is labelled by how that ends. Click one to use its rule.",
                Specimen::GENERATIONS
            ),
        );

        let texture = self.texture(ui, explorer, app);
        let scroll = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        scroll.auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, GAP / 2.0);
            for first in (0..count).step_by(columns) {
                ui.horizontal(|ui| {
                    ui.add_space((most_columns - columns) as f32 * pitch / 2.0);
                    for (index, sample) in
                        explorer.samples.iter().enumerate().skip(first).take(columns)
                    {
                        let size = vec2(
                            1.0 / ATLAS_COLUMNS as f32,
                            1.0 / count.div_ceil(ATLAS_COLUMNS) as f32,
                        );
                        let place =
                            vec2((index % ATLAS_COLUMNS) as f32, (index / ATLAS_COLUMNS) as f32);
                        let part = Rect::from_min_size((place * size).to_pos2(), size);
                        commands.extend(universe(ui, sample, app, side, (texture, part)));
                    }
                });
            }
        });
    }

    fn texture(&mut self, ui: &Ui, explorer: &Explorer, app: &App) -> egui::TextureId {
        let [empty, alive] = [app.palette().empty, app.palette().alive].map(theme::rgb);
        let size =
            [ATLAS_COLUMNS, explorer.samples.len().div_ceil(ATLAS_COLUMNS)].map(|it| it * SIDE);
        let mut pixels = vec![empty; size[0] * size[1]];
        for (index, sample) in explorer.samples.iter().enumerate() {
            let corner = (index / ATLAS_COLUMNS * size[0] + index % ATLAS_COLUMNS) * SIDE;
            for run in sample.cells.runs() {
                let start = run.start - Specimen::GRID.rect().top_left;
                let first = corner + start.y as usize * size[0] + start.x as usize;
                pixels[first..][..run.length as usize].fill(alive);
            }
        }
        let image = ColorImage::new(size, pixels);
        match &mut self.texture {
            Some(texture) => texture.set(image, TextureOptions::NEAREST),
            None => {
                self.texture = Some(ui.ctx().load_texture("batch", image, TextureOptions::NEAREST))
            }
        }
        self.texture.as_ref().map(TextureHandle::id).unwrap_or_default()
    }
}

/// A universe's side in points, and how many fit across. A cell is a whole number of pixels, and three
/// rows of seven are in view if that leaves room for the captions.
fn layout(room: Vec2, pixels_per_point: f32) -> (f32, usize) {
    let most = (room.x / 7.0 - GAP).min(room.y / 3.0 - CAPTION_HEIGHT - GAP);
    let unit = SIDE as f32 / pixels_per_point;
    let side = unit * (most / unit).floor().max((MIN_POINTS / unit).ceil());
    (side, (((room.x + GAP) / (side + GAP)) as usize).clamp(1, 7))
}

fn shelves(ui: &mut Ui, explorer: &Explorer, commands: &mut Commands) {
    let random = if explorer.shelf == Shelf::Random { "Draw again" } else { "At random" };
    for (shelf, label, hint) in [
        (Shelf::Named, "Named", "The Life-like rules that have names"),
        (
            Shelf::Neighbours,
            &format!("Next to {}", explorer.home.title()),
            "The 18 rules with one birth or survival count switched",
        ),
        (Shelf::Random, random, "Drawn evenly from all 262,144 Life-like rules"),
    ] {
        let button = ui.add(Button::new(label).selected(explorer.shelf == shelf));
        commands.extend(button.on_hover_text(hint).clicked().then_some(Command::Explore(shelf)));
    }
}

fn universe(
    ui: &mut Ui,
    sample: &RuleSample,
    app: &App,
    side: f32,
    (texture, part): (egui::TextureId, Rect),
) -> Option<Command> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), Sense::click());
    let (rule, colours) = (Rule::of_table(sample.table), theme::of(ui));
    let behaviour = sample.behaviour().map_or("measuring…", Behaviour::name);
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("{}: {behaviour}", sample.title))
    });
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let corner = (rect.min * ui.pixels_per_point()).round() / ui.pixels_per_point();
    let (picture, painter) = (Rect::from_min_size(corner, Vec2::splat(side)), ui.painter());
    painter.image(texture, picture, part, Color32::WHITE);
    let border = match response.hovered() || response.has_focus() {
        true => Stroke::new(2.0, colours.bright_text),
        false if rule == app.status().rule => Stroke::new(2.0, colours.accent),
        false => Stroke::new(1.0, colours.border),
    };
    painter.rect_stroke(picture, 0, border, StrokeKind::Inside);

    let behaviour_colour = match sample.behaviour() {
        None | Some(Behaviour::Dies) => colours.dim_text,
        Some(Behaviour::Settles) => colours.text,
        Some(Behaviour::Chaotic) => colours.accent,
        Some(Behaviour::Explodes) => colours.error,
    };
    let title_size = (1.7 * side / sample.title.len() as f32).floor().min(13.0);
    for (place, align, text, size, colour) in [
        (vec2(0.0, 4.0), Align2::LEFT_TOP, sample.title.as_str(), title_size, colours.bright_text),
        (vec2(0.0, 21.0), Align2::LEFT_TOP, behaviour, 12.0, behaviour_colour),
        (vec2(side, 21.0), Align2::RIGHT_TOP, &sample.change, 12.0, colours.text),
    ] {
        painter.text(
            picture.left_bottom() + place,
            align,
            text,
            FontId::proportional(size),
            colour,
        );
    }
    response.on_hover_text(rule.to_string()).clicked().then_some(Command::Adopt(rule))
}
