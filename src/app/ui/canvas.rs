//! The pointer on the grid: panning, zooming and drawing.

use egui::{CursorIcon, Event, PointerButton, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo};

use super::Commands;
use crate::app::{App, Command, Tool};
use crate::view::Offset;

/// Scrolling this many points doubles the zoom: about three notches of a wheel.
const POINTS_PER_DOUBLING: f32 = 120.0;

#[derive(Clone, Copy)]
struct Drag {
    button: PointerButton,
    pans: bool,
    last: Pos2,
}

#[derive(Default)]
pub struct Canvas {
    size: Vec2,
    drag: Option<Drag>,
}

impl Canvas {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) -> Rect {
        let rect = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Cells"));
        if self.size != rect.size() {
            self.size = rect.size();
            commands.insert(0, Command::SetViewSize(offset(self.size)));
        }
        // Every event counts, not just each frame's last: a quick stroke may fit inside one frame.
        for event in ui.input(|input| input.events.clone()) {
            self.follow(ui, rect, app.tool(), &event, commands);
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| {
                input.zoom_delta() * (input.smooth_scroll_delta().y / POINTS_PER_DOUBLING).exp2()
            });
            if factor != 1.0 {
                commands.push(Command::Zoom {
                    factor: factor.into(),
                    anchor: offset(pointer - rect.center()),
                });
            }
        }
        if response.hovered() || self.drag.is_some() {
            ui.ctx().set_cursor_icon(match (self.drag, app.tool()) {
                (Some(Drag { pans: true, .. }), _) => CursorIcon::Grabbing,
                (None, Tool::Pan) => CursorIcon::Grab,
                _ => CursorIcon::Crosshair,
            });
        }
        rect
    }

    fn follow(&mut self, ui: &Ui, rect: Rect, tool: Tool, event: &Event, commands: &mut Commands) {
        let is_on_canvas = |pos| {
            rect.contains(pos)
                && ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id())
        };
        let pos = match (event, self.drag) {
            (&Event::PointerButton { pos, button, pressed: true, .. }, None)
                if matches!(button, PointerButton::Primary | PointerButton::Middle)
                    && is_on_canvas(pos) =>
            {
                let pans = button == PointerButton::Middle || tool == Tool::Pan;
                self.drag = Some(Drag { button, pans, last: pos });
                pos
            }
            (&Event::PointerMoved(pos), Some(_)) => pos,
            (&Event::PointerButton { button, pressed: false, .. }, Some(drag))
                if button == drag.button =>
            {
                self.drag = None;
                return;
            }
            (Event::WindowFocused(false), _) => {
                self.drag = None;
                return;
            }
            _ => return,
        };
        let Some(drag) = &mut self.drag else { return };
        // A stroke that strays over the panel must not draw on cells that nobody can see.
        let place = |pos| offset(rect.clamp(pos) - rect.center());
        if drag.pans {
            commands.push(Command::Pan(offset(drag.last - pos)));
        } else if rect.contains(drag.last) || rect.contains(pos) {
            commands.push(Command::Stroke(place(drag.last), place(pos)));
        }
        drag.last = pos;
    }
}

fn offset(vector: Vec2) -> Offset {
    Offset::new(vector.x.into(), vector.y.into())
}
