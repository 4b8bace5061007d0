//! The bars that float over the bottom of the cells: the tools, and what suits a selection or a paste.

use egui::{
    Align, Align2, Area, Button, ComboBox, DragValue, Id, Layout, Rect, RichText, Sense, Ui, vec2,
};

use super::overlays::{INSET, card};
use super::states::{self, StatePalette};
use super::widgets::action_button;
use super::{Commands, theme};
use crate::app::files::Export;
use crate::app::state::{Run, ToolState};
use crate::app::{Action, App, Command, Query, ScriptCommand, Switch, Tool};
use crate::grid::{States, Symmetry, Turn};
use crate::session::OnSelection;
use crate::session::PasteMode;
use crate::words::grouped;

/// From one bar to the next above it.
const PITCH: f32 = 44.0;
/// On a narrower canvas, the bars keep only their first buttons.
const ROOMY_WIDTH: f32 = 690.0;
const INK_WIDTH: f32 = 80.0;

const SCRIPT_WIDTH: f32 = 640.0;

const TURNS: [(Action, &str); 3] = [
    (Action::Turn(Turn::Clockwise), "Rotate"),
    (Action::Turn(Turn::FlipX), "Flip X"),
    (Action::Turn(Turn::FlipY), "Flip Y"),
];

pub fn show(ui: &Ui, canvas: Rect, app: &App, palette: &mut StatePalette, commands: &mut Commands) {
    let ink_width = if app.status().rule.states > States::TWO { INK_WIDTH } else { 0.0 };
    let is_roomy = canvas.width() >= ROOMY_WIDTH + ink_width;
    let mut level = 0.0;
    // An area keeps its size, so each set of buttons gets its own.
    let mut bar = |id: Id, buttons: &mut dyn FnMut(&mut Ui)| {
        let area = Area::new(id.with(is_roomy)).pivot(Align2::CENTER_BOTTOM).fade_in(false);
        area.fixed_pos(canvas.center_bottom() - vec2(0.0, INSET + level)).show(ui.ctx(), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if !is_roomy {
                ui.spacing_mut().button_padding.x = 5.0;
            }
            card(ui).show(ui, |ui| ui.horizontal(buttons))
        });
        level += PITCH;
    };
    if !app.shows(Switch::FullScreen) {
        let id = Id::unique((
            "tools",
            app.tools.brush_width().is_some(),
            Tool::DRAWING.contains(&app.tools.tool),
            app.status().rule.states > States::TWO,
        ));
        bar(id, &mut |ui| tools(ui, app, palette, is_roomy, commands));
    }
    if let Some(run) = app.scripts.run.as_ref().filter(|run| run.is_worth_a_bar()) {
        let width = (canvas.width() - 4.0 * INSET).min(SCRIPT_WIDTH);
        bar(Id::unique("script"), &mut |ui| script(ui, run, width, commands));
    } else if app.tools.paste.is_some() {
        bar(Id::unique("paste"), &mut |ui| paste(ui, app, is_roomy, commands));
    } else if app.status().state.selection.is_some() && !app.shows(Switch::FullScreen) {
        bar(Id::unique("selection"), &mut |ui| selection(ui, app, is_roomy, commands));
    }
    if let Some(frames) = app.recording.as_ref().map(|recording| recording.encoder.frames) {
        bar(Id::unique("recording"), &mut |ui| recording(ui, app, frames, commands));
    }
    // It may be several rows high, so it goes on top.
    if StatePalette::is_shown(app) && !app.shows(Switch::FullScreen) {
        let id = Id::unique(("states", app.status().rule.states.last()));
        bar(id, &mut |ui| palette.show(ui, app, canvas.width() - 4.0 * INSET, commands));
    }
}

/// How much of the bottom of the canvas they take.
pub fn height(app: &App) -> f32 {
    let extras = [
        app.tools.paste.is_some() || app.status().state.selection.is_some(),
        app.recording.is_some(),
        StatePalette::is_shown(app),
    ];
    PITCH * (1.0 + extras.map(f32::from).iter().sum::<f32>())
}

/// A button that is lit while its action is on.
fn flat(
    ui: &mut Ui,
    app: &App,
    (action, face): (Action, &str),
    commands: &mut Commands,
) -> egui::Response {
    let button = match app.is_on(action) {
        Some(is_on) => Button::selectable(is_on, face),
        None => Button::new(face).frame_when_inactive(false),
    };
    action_button(ui, app, action, button, commands)
}

fn flats(ui: &mut Ui, app: &App, buttons: &[(Action, &str)], commands: &mut Commands) {
    buttons.iter().for_each(|&button| _ = flat(ui, app, button, commands));
}

fn tools(
    ui: &mut Ui,
    app: &App,
    palette: &mut StatePalette,
    is_roomy: bool,
    commands: &mut Commands,
) {
    let is_drawing = Tool::DRAWING.contains(&app.tools.tool);
    for tool in Tool::ON_TOOLBAR {
        let action =
            Action::Use(if tool == Tool::Draw && is_drawing { app.tools.tool } else { tool });
        flat(ui, app, (action, Action::Use(tool).binding().label), commands);
    }
    if is_drawing && is_roomy {
        shape(ui, app, commands);
    }
    match app.tools.brush_width() {
        Some(width) => brush(ui, width, commands),
        None => ink(ui, app, palette, commands),
    }
    if is_roomy {
        ui.separator();
        for (action, face) in [(Action::ZoomOut, "−"), (Action::ZoomIn, "+"), (Action::Fit, "Fit")]
        {
            flat(ui, app, (action, face), commands).accessible_name(action.binding().label);
        }
        ui.separator();
        flat(ui, app, (Action::Toggle(Switch::Why), "Why?"), commands);
        flat(ui, app, (Action::Ask(Query::Identity), "Identify"), commands);
    }
}

/// What drawing makes.
fn shape(ui: &mut Ui, app: &App, commands: &mut Commands) {
    let name =
        |tool| if tool == Tool::Draw { "Freehand" } else { Action::Use(tool).binding().label };
    ui.separator();
    let choices = ComboBox::from_id_salt("shape").width(96.0).selected_text(name(app.tools.tool));
    let shown = choices.show_ui(ui, |ui| {
        flats(ui, app, &Tool::DRAWING.map(|tool| (Action::Use(tool), name(tool))), commands)
    });
    shown.response.accessible_name("Shape to draw");
}

fn brush(ui: &mut Ui, mut width: u32, commands: &mut Commands) {
    ui.separator();
    let speed = 0.1 + f64::from(width) / 100.0;
    let value =
        DragValue::new(&mut width).range(1..=ToolState::WIDEST_BRUSH).speed(speed).prefix("Width ");
    let response = ui.add_sized([88.0, 26.0], value).accessible_name("Brush width");
    if response.on_hover_text("The brush's width in cells. Drag or type.").changed() {
        commands.push(Command::SetBrush(width));
    }
}

/// The state to draw in, if there is a choice.
fn ink(ui: &mut Ui, app: &App, palette: &mut StatePalette, commands: &mut Commands) {
    let states = app.status().rule.states;
    let mut state = app.tools.ink(states);
    if states == States::TWO {
        return;
    }
    ui.separator();
    let (swatch, _) = ui.allocate_exact_size(vec2(24.0, 26.0), Sense::hover());
    palette.paint(ui, swatch.center(), 16.0, app, state);
    let value = DragValue::new(&mut state).range(1..=states.last()).speed(0.1).prefix("State ");
    let response = ui.add_sized([78.0, 26.0], value).accessible_name("State to draw");
    let hint =
        format!("The state to draw in: {}. Drag or type.", states::name(state, &app.status().rule));
    if response.on_hover_text(hint).changed() {
        commands.push(Command::SetInk(state));
    }
}

fn selection(ui: &mut Ui, app: &App, is_roomy: bool, commands: &mut Commands) {
    let on = |(what, face)| (Action::Selection(what), face);
    let first = [
        (OnSelection::Cut, "Cut"),
        (OnSelection::Copy, "Copy"),
        (OnSelection::ClearInside, "Delete"),
    ];
    flats(ui, app, &first.map(on), commands);
    if is_roomy {
        ui.separator();
        flats(ui, app, &TURNS, commands);
        ui.separator();
        let fills = [(OnSelection::Fill(Symmetry::None), "Fill"), (OnSelection::Invert, "Invert")];
        flats(ui, app, &fills.map(on), commands);
    }
    ui.separator();
    flat(ui, app, on((OnSelection::Deselect, "Deselect")), commands);
}

fn paste(ui: &mut Ui, app: &App, is_roomy: bool, commands: &mut Commands) {
    ui.add_space(8.0);
    ui.label(RichText::new("Click to stamp").weak());
    ui.add_space(6.0);
    if is_roomy {
        ui.separator();
        flats(ui, app, &TURNS, commands);
        ui.separator();
        flat(ui, app, (Action::PreviousPhase, "−"), commands).accessible_name("Previous phase");
        let phase = app.tools.phase.as_ref().map_or(0, |phase| phase.shown);
        ui.add_sized([64.0, 26.0], egui::Label::new(format!("Phase {phase}")));
        flat(ui, app, (Action::NextPhase, "+"), commands).accessible_name("Next phase");
        ui.separator();
        let mode = Action::SetPasteMode(app.settings.paste_mode).binding().label;
        let shown =
            ComboBox::from_id_salt("mode").width(96.0).selected_text(mode).show_ui(ui, |ui| {
                flats(
                    ui,
                    app,
                    &PasteMode::ALL.map(Action::SetPasteMode).map(|it| (it, it.binding().label)),
                    commands,
                )
            });
        shown.response.accessible_name("Paste mode");
    }
    ui.separator();
    flat(ui, app, (Action::Pause, "Cancel"), commands);
}

fn recording(ui: &mut Ui, app: &App, frames: u64, commands: &mut Commands) {
    let (light, _) = ui.allocate_exact_size(vec2(24.0, 26.0), Sense::hover());
    ui.painter().circle_filled(light.center(), 5.0, theme::of(ui).error);
    ui.add_sized([150.0, 26.0], egui::Label::new(format!("Recording frame {}", grouped(frames))));
    action_button(ui, app, Action::Export(Export::Animation), Button::new("Finish"), commands);
}

fn script(ui: &mut Ui, run: &Run, width: f32, commands: &mut Commands) {
    ui.set_width(width);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let stop = ui.button("Stop").accessible_name("Stop the script");
        commands.extend(
            stop.on_hover_text("Esc stops it too").clicked().then_some(ScriptCommand::Stop.into()),
        );
        ui.add_space(8.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(8.0);
            let text = match run.message.trim() {
                "" => RichText::new(format!("Running {}", run.name)).weak(),
                message => RichText::new(message).color(theme::of(ui).bright_text),
            };
            ui.add(egui::Label::new(text).wrap());
        });
    });
}
