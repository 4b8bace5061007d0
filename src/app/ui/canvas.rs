//! The place for the cells, and the pointer on it.

use std::sync::Arc;

use egui::{
    CursorIcon, Event, MouseWheelSource, PointerButton, Pos2, Rect, Role, Sense, Ui, Vec2,
    WidgetInfo,
};

use super::Commands;
use super::labels::Labels;
use crate::app::{App, Command, Pointer, ScriptCommand, TabId, Tool, ViewId, script_events};
use crate::view::Offset;

/// Scrolling this many points doubles the zoom: about three notches of a wheel.
const POINTS_PER_DOUBLING: f32 = 120.0;
/// Between two tabs that are side by side.
const GAP: f32 = 4.0;
/// Scrolling starts this far inside the edge, since the pointer cannot leave a window that fills the screen.
const EDGE_WIDTH: f32 = 10.0;
/// In points a second: for each point past that, and at most.
const SCROLL_RATE: f32 = 20.0;
const MAX_SCROLL: f32 = 1500.0;

/// Where one world is drawn.
#[derive(Clone, Copy)]
pub struct CellView {
    pub id: ViewId,
    pub rect: Rect,
}

impl CellView {
    pub fn place_of(&self, pos: Pos2) -> Offset {
        offset(pos - self.rect.center())
    }

    pub fn pos_of(&self, place: Offset) -> Pos2 {
        self.rect.center() + Vec2::new(place.x as f32, place.y as f32)
    }

    pub fn paint_cells(&self, ui: &Ui) {
        let callback = egui::PaintCallback { rect: self.rect, callback: Arc::new(self.id) };
        ui.painter().add(callback);
    }
}

#[derive(Clone, Copy)]
struct Drag {
    button: PointerButton,
    pans: bool,
    view: CellView,
    last: Pos2,
    has_moved: bool,
}

/// The widget for the cells, with any drag under way.
#[derive(Default)]
pub struct Canvas {
    pub labels: Labels,
    /// The size of a view and the pixels per point, as the app last heard them.
    told: Option<(Vec2, f32)>,
    hovered: Option<Offset>,
    drag: Option<Drag>,
    /// Whether the last scrolling was by two fingers, which pans. Only macOS tells, and there a pinch zooms.
    is_on_trackpad: bool,
}

impl Canvas {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) -> Vec<CellView> {
        let rect = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Cells"));
        let views = split(rect, &Vec::from_iter(app.tabs.shown().map(|tab| tab.id)));
        let (size, scale) = (views[0].rect.size(), ui.pixels_per_point());
        if self.told.replace((size, scale)) != Some((size, scale)) {
            commands.insert(
                0,
                Command::SetViewSize { size: offset(size), pixels_per_point: scale.into() },
            );
        }
        // Every event counts, not just each frame's last: a quick stroke may fit inside one frame.
        for event in ui.input(|input| input.events.clone()) {
            if let Some(click) = click_for_script(ui, &views[0], app, &event) {
                commands.push(ScriptCommand::Event(click).into());
            } else if !self.labels.follow(ui, &event, app, commands) {
                self.follow(ui, &views, app, &event, commands);
                continue;
            }
            // The script may have begun to take clicks in the middle of a drag.
            self.drag.take_if(|_| matches!(event, Event::PointerButton { .. }));
        }
        self.scroll_at_edge(ui, commands);
        let place_of = |pos| Some(views.iter().find(|view| view.rect.contains(pos))?.place_of(pos));
        let hovered = response.hover_pos().and_then(place_of);
        if std::mem::replace(&mut self.hovered, hovered) != hovered {
            commands.push(Command::Pointer(Pointer::Hover(hovered)));
        }
        let (mut factor, scroll) =
            ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
        if !self.is_on_trackpad {
            factor *= (scroll.y / POINTS_PER_DOUBLING).exp2();
        } else if hovered.is_some() && scroll != Vec2::ZERO {
            commands.push(Command::Pan(offset(-scroll)));
        }
        if let Some(anchor) = hovered.filter(|_| factor != 1.0) {
            commands.push(Command::Zoom { factor: factor.into(), anchor });
        }
        if response.hovered() || self.drag.is_some() {
            ui.ctx()
                .set_cursor_icon(self.labels.cursor(&response, app).unwrap_or(self.cursor(app)));
        }
        views
    }

    /// The further out a drag is, the faster the view goes.
    fn scroll_at_edge(&self, ui: &Ui, commands: &mut Commands) {
        let Some(Drag { pans: false, has_moved: true, view, last, .. }) = self.drag else { return };
        let past = last - view.rect.shrink(EDGE_WIDTH).clamp(last);
        if past != Vec2::ZERO {
            let rate =
                (past * SCROLL_RATE).clamp(Vec2::splat(-MAX_SCROLL), Vec2::splat(MAX_SCROLL));
            let by = offset(rate * ui.input(|input| input.stable_dt.min(0.1)));
            let place = view.place_of(view.rect.clamp(last));
            commands.extend([Pointer::Scroll(by), Pointer::Drag(place)].map(Command::Pointer));
        }
    }

    fn cursor(&self, app: &App) -> CursorIcon {
        let is_on_selection = app.tools.is_on_selection(app.tabs.active());
        match (self.drag, app.tools.tool) {
            (Some(Drag { pans: true, .. }), _) => CursorIcon::Grabbing,
            _ if app.tools.paste.is_some() => CursorIcon::Crosshair,
            (None, Tool::Pan) => CursorIcon::Grab,
            (None, Tool::Select) if is_on_selection => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        }
    }

    fn follow(
        &mut self,
        ui: &Ui,
        views: &[CellView],
        app: &App,
        event: &Event,
        commands: &mut Commands,
    ) {
        match (event, &mut self.drag) {
            (&Event::PointerButton { pos, button, pressed: true, modifiers }, None) => {
                let view = views.iter().find(|view| view.rect.contains(pos));
                let Some(&view) = view.filter(|_| is_uncovered(ui, pos)) else { return };
                let pans = button != PointerButton::Primary
                    || (app.tools.tool == Tool::Pan && app.tools.paste.is_none());
                self.drag = Some(Drag { button, pans, view, last: pos, has_moved: false });
                if let (ViewId::Tab(tab), PointerButton::Primary) = (view.id, button) {
                    commands.push(Command::ShowTab(tab));
                }
                if !pans {
                    commands.push(Command::Pointer(Pointer::Press {
                        place: view.place_of(pos),
                        shift: modifiers.shift,
                    }));
                }
            }
            (&Event::PointerMoved(pos), Some(Drag { pans, view, last, has_moved, .. })) => {
                let last = std::mem::replace(last, pos);
                *has_moved |= pos != last;
                // A stroke that strays over the panel must not draw on cells that nobody can see.
                let is_seen = view.rect.contains(last) || view.rect.contains(pos);
                if *pans {
                    commands.push(Command::Pan(offset(last - pos)));
                } else if is_seen || app.tools.tool == Tool::Select {
                    commands
                        .push(Command::Pointer(Pointer::Drag(view.place_of(view.rect.clamp(pos)))));
                }
            }
            (&Event::PointerButton { button, pressed: false, .. }, Some(drag))
                if button == drag.button =>
            {
                self.drag = None;
                commands.push(Command::Pointer(Pointer::Release));
            }
            (Event::MouseWheel { source, .. }, _) => {
                self.is_on_trackpad =
                    matches!(source, MouseWheelSource::Trackpad | MouseWheelSource::Momentum);
            }
            (Event::WindowFocused(false), Some(_)) => {
                self.drag = None;
                commands.push(Command::Pointer(Pointer::Release));
            }
            _ => {}
        }
    }
}

/// A press or a release that the running script takes.
fn click_for_script(ui: &Ui, view: &CellView, app: &App, event: &Event) -> Option<String> {
    let &Event::PointerButton { pos, button, pressed, modifiers } = event else { return None };
    app.scripts.run.as_ref().filter(|run| run.takes_events)?;
    if !pressed {
        return Some(script_events::of_click(button, None, modifiers));
    }
    let cell = app.status().grid.cell_at(app.camera().cell_at(view.place_of(pos)))?;
    (view.rect.contains(pos) && is_uncovered(ui, pos))
        .then(|| script_events::of_click(button, Some(cell), modifiers))
}

/// A click that closes a menu or a dialog is not for the cells either.
pub fn is_uncovered(ui: &Ui, pos: Pos2) -> bool {
    ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id())
        && !ui.ctx().any_popup_open()
}

fn split(rect: Rect, tabs: &[TabId]) -> Vec<CellView> {
    let count = tabs.len() as f32;
    let size = Vec2::new(((rect.width() - (count - 1.0) * GAP) / count).floor(), rect.height());
    let view = |(index, &tab): (usize, _)| {
        let corner = rect.min + Vec2::new(index as f32 * (rect.width() - size.x), 0.0);
        CellView { id: ViewId::Tab(tab), rect: Rect::from_min_size(corner, size) }
    };
    tabs.iter().enumerate().map(view).collect()
}

fn offset(vector: Vec2) -> Offset {
    Offset::new(vector.x.into(), vector.y.into())
}
