//! A small map of the whole, with a frame around what is in view.

use egui::{Align2, Area, Color32, Id, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::canvas::CellView;
use super::marks::CellPainter;
use super::overlays::{INSET, card, top_inset};
use super::theme;
use crate::app::{App, Command, ViewId};
use crate::grid::BigPoint;

/// The frame stays large enough to see.
const MIN_FRAME_POINTS: f64 = 5.0;

pub fn show(ui: &Ui, canvas: Rect, app: &App) -> Option<Command> {
    let camera = app.minimap()?;
    let size = vec2(camera.view_size().x as f32, camera.view_size().y as f32);
    if size.x > canvas.width() / 3.0 || size.y > canvas.height() / 2.0 {
        return None;
    }
    let contents = |ui: &mut Ui| {
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
        let view = CellView { id: ViewId::Minimap, rect };
        view.paint_cells(ui);
        let seen = app.camera().all_cells_in_view();
        let lacking = seen
            .lengths()
            .map(|side| (MIN_FRAME_POINTS / camera.points_per_cell() - side).max(0.0));
        let seen = seen.widened(&BigPoint::from_f64(lacking.map(|cells| cells / 2.0)));
        let stroke = Stroke::new(1.5, theme::rgb(app.palette().ghost));
        CellPainter::new(ui, &view, camera.clone(), app).frame(seen, Color32::TRANSPARENT, stroke);
        let pos = response.interact_pointer_pos()?;
        Some(Command::CentreOn(camera.position_at(view.place_of(rect.clamp(pos))).0))
    };
    let area =
        Area::new(Id::unique(("minimap", size.x as u32, size.y as u32))).pivot(Align2::RIGHT_TOP);
    let area = area.fixed_pos(canvas.right_top() + vec2(-INSET, top_inset(app))).fade_in(false);
    area.show(ui.ctx(), |ui| card(ui).corner_radius(6).inner_margin(3).show(ui, contents).inner)
        .inner
}
