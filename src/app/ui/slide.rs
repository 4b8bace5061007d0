//! The dialog that makes a picture for a slide, with its preview.

use std::time::Duration;

use egui::{
    Align2, Button, ColorImage, DragValue, FontId, Image, Rect, Sense, TextEdit, TextureHandle, Ui,
    vec2,
};

use super::{Commands, theme, widgets};
use crate::app::files::{Export, Purpose};
use crate::app::state::Slide;
use crate::app::{App, Command, FileCommand};
use crate::export::{Crop, Format, Frames, Options};
use crate::view::{Mark, Theme};
use crate::words::{counted, sentence};

const WIDTH: f32 = 512.0;
const PREVIEW_HEIGHTS: [f32; 2] = [100.0, 320.0];
const MAX_FRAMES: u64 = 3600;

/// What the frames make.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Still,
    Strip,
    Period,
    Animation,
}

impl Kind {
    const ALL: [(Self, &str); 4] = [
        (Self::Still, "Still"),
        (Self::Strip, "Strip"),
        (Self::Period, "One period"),
        (Self::Animation, "Animation"),
    ];

    fn of(options: &Options, format: Format) -> Self {
        match (format.is_animated(), options.frames) {
            (true, Some(Frames::Period)) => Self::Period,
            (true, _) => Self::Animation,
            _ if options.is_strip => Self::Strip,
            _ => Self::Still,
        }
    }

    fn formats(self) -> &'static [Format] {
        if matches!(self, Self::Still | Self::Strip) {
            &Format::STILLS
        } else {
            &Format::ANIMATIONS
        }
    }
}

/// The dialog, with the frame of the preview that is on show.
#[derive(Default)]
pub struct SlideDialog {
    /// With the revision and the number of its frame.
    texture: Option<(TextureHandle, (u64, usize))>,
}

impl SlideDialog {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let Some(slide) = &app.modals.slide else { return };
        let (mut options, mut format) = (slide.options().clone(), slide.format);
        ui.set_width(WIDTH);
        let subject = if options.crop == Some(Crop::Pattern) { "pattern" } else { "selection" };
        widgets::title(ui, &format!("Picture of the {subject}"));
        let mut kind = Kind::of(&options, format);
        widgets::tabs(ui, &mut kind, &Kind::ALL);
        if kind != Kind::of(&options, format) {
            (options.is_strip, options.every) = (kind == Kind::Strip, 1.into());
            options.frames = (kind == Kind::Period).then_some(Frames::Period);
            format =
                Some(format).filter(|it| kind.formats().contains(it)).unwrap_or(kind.formats()[0]);
        }
        self.preview(ui, slide);
        numbers(ui, kind, slide, &mut options, format);
        widgets::captioned(ui, "Show", |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            switch(ui, &mut options.shows_why, "Why?");
            switch(ui, &mut options.shows_generation, "Generation");
            if slide.has_labels() {
                switch(ui, &mut options.shows_labels, "Labels");
            }
            switch(ui, &mut options.look.grid_lines, "Grid lines");
            let mut is_light = options.look.theme.is_light();
            if switch(ui, &mut is_light, "On white") {
                let dark =
                    Some(app.settings.look.theme).filter(|it| !it.is_light()).unwrap_or_default();
                options.look.theme = if is_light { Theme::Paper } else { dark };
            }
        });
        if options.shows_why {
            options.cell_size =
                options.cell_size.map(|size| size.max(Mark::MIN_CELL_FOR_WHY as u32));
        }
        widgets::captioned(ui, "Caption", |ui| {
            let edit = TextEdit::singleline(&mut options.caption)
                .char_limit(Options::MAX_CAPTION_CHARACTERS);
            widgets::text_field(ui, "Caption", edit)
        });
        ui.add_space(2.0);
        widgets::captioned(ui, "Format", |ui| {
            for &choice in kind.formats() {
                if ui.add(Button::selectable(choice == format, choice.name())).clicked() {
                    format = choice;
                }
            }
            let buttons = widgets::dialog_buttons(ui, &["Save…", "Cancel"], slide.error.is_none());
            let purpose = Purpose::Export(Export::Slide(format));
            let ask = || {
                FileCommand::Ask(purpose, app.files.paths.suggestion(purpose, app.status())).into()
            };
            commands.extend(buttons[0].clicked().then(ask));
            commands.extend(buttons[1].clicked().then_some(Command::CloseDialog));
        });
        if (&options, format) != (slide.options(), slide.format) {
            commands.insert(0, Command::SetSlide(options.into(), format));
        }
    }

    fn preview(&mut self, ui: &mut Ui, slide: &Slide) {
        let height = (ui.ctx().content_rect().height() - 340.0)
            .clamp(PREVIEW_HEIGHTS[0], PREVIEW_HEIGHTS[1]);
        let ((place, _), colours) =
            (ui.allocate_exact_size(vec2(WIDTH, height), Sense::hover()), theme::of(ui));
        ui.painter().rect_filled(place, theme::RADIUS, colours.control);
        if let Some(error) = &slide.error {
            let text = egui::RichText::new(sentence(error)).color(colours.bright_text);
            ui.place(place.shrink(24.0), egui::Label::new(text).wrap());
            return widgets::note(ui, " ");
        }
        let rate = slide.summary.map_or(0.0, |summary| summary.frame_rate);
        let index = (ui.input(|input| input.time) * rate) as usize % slide.frames.len().max(1);
        if let Some(frame) = slide.frames.get(index) {
            self.texture.take_if(|(_, shown)| *shown != (slide.revision, index));
            let (texture, _) = self.texture.get_or_insert_with(|| {
                let image = ColorImage::from_rgb(
                    frame.size.map(|it| it as usize),
                    frame.pixels.as_flattened(),
                );
                (
                    ui.ctx().load_texture("preview", image, Default::default()),
                    (slide.revision, index),
                )
            });
            let size = vec2(frame.size[0] as f32, frame.size[1] as f32) / ui.pixels_per_point();
            let size = size * (place.shrink(8.0).size() / size).min_elem().min(1.0);
            let corner = (place.center() - size / 2.0).round();
            ui.place(
                Rect::from_min_size(corner, size),
                Image::new((texture.id(), size)).alt_text("Preview"),
            );
        } else {
            ui.painter().text(
                place.center(),
                Align2::CENTER_CENTER,
                "Drawing…",
                FontId::proportional(14.0),
                colours.dim_text,
            );
        }
        let Some(summary) = slide.summary else {
            let is_looking = slide.options().frames == Some(Frames::Period);
            return widgets::note(ui, if is_looking { "Finding the period…" } else { "Drawing…" });
        };
        if slide.frames.len() > 1 {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(1.0 / rate));
        }
        let facts = [
            Some(format!("{}×{} pixels", summary.size[0], summary.size[1])),
            summary.period.map(|period| format!("period {period}")),
            (summary.frames > 1).then(|| counted(summary.frames, "frame")),
        ];
        widgets::note(ui, &Vec::from_iter(facts.into_iter().flatten()).join(", "));
    }
}

/// The size of a cell, and the timing.
fn numbers(ui: &mut Ui, kind: Kind, slide: &Slide, options: &mut Options, format: Format) {
    let number = |ui: &mut Ui, name: &str, suffix: &str, mut value: u64, most: u64| {
        let field = DragValue::new(&mut value)
            .range(1..=most)
            .speed(0.1)
            .suffix(suffix)
            .update_while_editing(false);
        let is_changed = ui
            .add(field)
            .accessible_name(name)
            .on_hover_text(format!("{name}. Drag or type."))
            .changed();
        is_changed.then_some(value)
    };
    widgets::captioned(ui, "Size", |ui| {
        let size =
            options.cell_size.or(slide.summary.map(|it| it.cell_size as u32)).unwrap_or(1).max(1);
        let size =
            number(ui, "Pixels a cell", " px a cell", size.into(), Options::MAX_CELL_SIZE.into());
        options.cell_size = size.map(|size| size as u32).or(options.cell_size);
        if let (Frames::Count(count), false) = (options.frames_for(format), kind == Kind::Still) {
            let most = if kind == Kind::Strip { Options::MAX_STRIP_FRAMES } else { MAX_FRAMES };
            options.frames =
                number(ui, "Frames", " frames", count, most).map(Frames::Count).or(options.frames);
        }
        if kind != Kind::Still {
            let every = number(
                ui,
                "Generations a frame",
                " gen. a frame",
                options.every.saturating_u64(),
                1 << 40,
            );
            options.every = every.map_or(options.every.clone(), Into::into);
        }
        if format.is_animated() {
            let rate = options
                .frame_rate
                .or(slide.summary.map(|it| it.frame_rate as u8))
                .unwrap_or(Options::USUAL_FRAME_RATE);
            let rate = number(
                ui,
                "Frames a second",
                " a second",
                rate.into(),
                Options::MAX_FRAME_RATE.into(),
            );
            options.frame_rate = rate.map(|rate| rate as u8).or(options.frame_rate);
        }
    });
}

/// Returns whether it has changed.
fn switch(ui: &mut Ui, is_on: &mut bool, name: &str) -> bool {
    let is_clicked = ui.add(Button::new(name).selected(*is_on)).clicked();
    *is_on ^= is_clicked;
    is_clicked
}
