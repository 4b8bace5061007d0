//! One tab as the window holds it: its last frame, its camera, and when that moves by itself.

use std::collections::VecDeque;

use crate::app::worker::{Frame, TabId};
use crate::engine::EngineChoice;
use crate::grid::{BigPoint, BigRect, Grid};
use crate::library::{Category, Entry};
use crate::session::Status;
use crate::view::{Camera, Mark, Offset, Tracking};

/// So many views are kept for undo to come back to.
const MAX_KEPT_VIEWS: usize = 1000;
/// An empty grid zooms in to the second, from further out than the first.
const POINTS_TO_DRAW: [f64; 2] = [8.0, 16.0];
/// In points.
const MINIMAP_SIDES: [f64; 2] = [36.0, 150.0];

/// A longer history would leave its first million generations less than a point of a linear axis.
const MAX_LINEAR_GENERATIONS: u64 = 1_000_000_000;

/// Whether the view keeps the live cells in sight.
#[derive(Clone, Copy, PartialEq)]
enum Following {
    No,
    /// A library pattern turned it on, and only for itself.
    Lent,
    Chosen,
}

/// A tab. Its session is the worker's.
pub struct Tab {
    pub id: TabId,
    pub frame: Frame,
    /// Goes up with each frame.
    pub frame_number: u64,
    pub camera: Camera,
    pub engine: EngineChoice,
    /// Whether it only waits for the worker to let go of its session.
    pub is_closing: bool,
    pub shows_notes: bool,
    /// Whether a library pattern has opened the graph for itself.
    pub is_graph_lent: bool,
    /// Whether time is on a logarithmic axis, if the user has said.
    pub chosen_logarithmic_time: Option<bool>,
    /// Whether there are grid lines, if the document has said.
    pub lent_grid_lines: Option<bool>,
    following: Following,
    tracking: Option<Tracking>,
    /// Fitting waits for a count at least as new as this revision.
    fit_at: Option<u64>,
    /// The last view of each earlier start and grid, where the present one would be of nothing.
    kept_views: VecDeque<((u64, Grid), Camera)>,
}

impl Tab {
    /// Its view has the size of another's.
    pub(super) fn new(
        id: TabId,
        frame: Frame,
        engine: EngineChoice,
        like: Option<&Camera>,
    ) -> Self {
        let size = like.map_or(Offset::new(1.0, 1.0), Camera::view_size);
        let mut camera =
            Camera::new(frame.status.grid, size).with_lattice(frame.status.rule.lattice());
        like.into_iter().for_each(|like| camera.set_covered(like.covered(), false));
        let (following, kept_views) = (Following::No, VecDeque::new());
        let mut tab = Self {
            id,
            frame,
            frame_number: 0,
            camera,
            engine,
            is_closing: false,
            shows_notes: false,
            is_graph_lent: false,
            chosen_logarithmic_time: None,
            lent_grid_lines: None,
            following,
            tracking: None,
            fit_at: None,
            kept_views,
        };
        tab.leave_document();
        tab
    }

    pub fn status(&self) -> &Status {
        &self.frame.status
    }

    /// Its document's name, or what stands for one.
    pub fn name(&self) -> String {
        let fallback = if self.status().is_soup { "Soup" } else { "Untitled" };
        self.status().document_name().as_deref().unwrap_or(fallback).chars().take(80).collect()
    }

    pub fn is_modified(&self) -> bool {
        self.status().work.is_modified()
    }

    /// Whether it is empty and has never been anything else, so that a file may take its place.
    pub(super) fn is_blank(&self) -> bool {
        let status = self.status();
        let is_empty = status.count.as_ref().is_some_and(|count| count.stats.population == 0);
        is_empty
            && status.undo_name.or(status.redo_name).is_none()
            && status.document_name().is_none()
            && !self.is_modified()
    }

    /// `has_travelled` says that undo or redo made the frame. Returns whether it has another document.
    pub(super) fn take_frame(&mut self, frame: Frame, has_travelled: bool) -> bool {
        let old = std::mem::replace(&mut self.frame, frame).status;
        self.frame_number += 1;
        let status = &self.frame.status;
        let [left, entered] = [&old, status].map(|it| (it.start_id, it.grid));
        if left != entered {
            self.kept_views.retain(|kept| kept.0 != left);
            self.kept_views.truncate(MAX_KEPT_VIEWS);
            self.kept_views.push_front((left, self.camera.clone()));
            if let Some((_, kept)) =
                self.kept_views.iter().find(|it| has_travelled && it.0 == entered)
            {
                self.camera = self.suited(kept.clone());
            }
        }
        self.camera.set_grid(status.grid);
        self.camera.set_lattice(status.rule.lattice());
        let is_replaced = old.state.save_state != status.state.save_state;
        if is_replaced {
            self.leave_document();
        }
        self.keep_track();
        self.follow_count();
        is_replaced
    }

    /// Another camera, for a view of the size that this tab's has.
    fn suited(&self, mut camera: Camera) -> Camera {
        camera.set_covered(self.camera.covered(), false);
        camera.set_view_size(self.camera.view_size());
        camera
    }

    /// For a move by a script.
    pub(super) fn take_camera(&mut self, camera: Camera) {
        (self.camera, self.fit_at) = (self.suited(camera), None);
        self.end_lent_following();
    }

    /// Puts away what was only on show for the cells that have gone.
    fn leave_document(&mut self) {
        (self.fit_at, self.shows_notes, self.is_graph_lent) = (None, false, false);
        (self.chosen_logarithmic_time, self.lent_grid_lines, self.tracking) = (None, None, None);
        // An answer's card goes too, and the new cells are framed before the panels can say so.
        let mut covered = self.camera.covered();
        covered.corners[1] = Offset::ZERO;
        self.camera.set_covered(covered, false);
        self.end_lent_following();
    }

    /// Sets the view that shows a library pattern, whose cells have just been loaded in this box.
    pub(super) fn stage(&mut self, entry: &Entry, bounds: Option<BigRect>) {
        self.camera.frame_cells(bounds.filter(|_| entry.view > 0), entry.view);
        if entry.roams() && self.following == Following::No {
            self.following = Following::Lent;
        }
        self.is_graph_lent = entry.category == Category::Sawtooth;
    }

    /// Sets the view that the document's LifeViewer commands ask for.
    pub(super) fn stage_viewer(&mut self, bounds: Option<BigRect>) {
        let Status { state, span: [first, _], .. } = &self.frame.status;
        let viewer = state.viewer.clone();
        self.camera.stage(&viewer, state.view_origin, bounds);
        self.lent_grid_lines = viewer.grid_lines;
        let tracking =
            viewer.track.map(|velocity| Tracking { velocity, generation: first.clone() });
        if viewer.zoom.is_some() || viewer.centre != [None; 2] {
            self.following = Following::No;
        }
        self.set_tracking(tracking);
    }

    pub fn tracking(&self) -> Option<&Tracking> {
        self.tracking.as_ref()
    }

    /// It takes the place of following. Moving the view by hand does not end it.
    pub(super) fn set_tracking(&mut self, tracking: Option<Tracking>) {
        if tracking.is_some() {
            self.following = Following::No;
        }
        self.tracking = tracking;
        self.keep_track();
    }

    fn keep_track(&mut self) {
        let now = &self.frame.status.generation;
        if let Some(tracking) = self.tracking.as_mut().filter(|it| it.generation != *now) {
            self.camera.shift(tracking.distance_to(now));
            tracking.generation = now.clone();
        }
    }

    pub fn is_following(&self) -> bool {
        self.following != Following::No
    }

    pub(super) fn set_following(&mut self, follows: bool) {
        self.following = if follows { Following::Chosen } else { Following::No };
        self.tracking.take_if(|_| follows);
        self.follow_count();
    }

    pub(super) fn end_lent_following(&mut self) {
        if self.following == Following::Lent {
            self.following = Following::No;
        }
    }

    /// Following would undo a zoom that leaves cells out of view, so that ends it.
    pub(super) fn camera_for_zoom(&mut self, factor: f64) -> &mut Camera {
        let lengths = self.status().extent().map(BigRect::lengths);
        let scale = self.camera.points_per_cell() * factor;
        if factor > 1.0 && lengths.is_some_and(|it| scale > self.camera.scale_that_fits(it)) {
            self.following = Following::No;
        }
        &mut self.camera
    }

    /// For a move by the user, which ends any following.
    pub(super) fn camera_by_hand(&mut self) -> &mut Camera {
        self.following = Following::No;
        &mut self.camera
    }

    pub(super) fn zoom_to_draw(&mut self) {
        let ([least, usual], points) = (POINTS_TO_DRAW, self.camera.points_per_cell());
        self.camera_by_hand().set_points_per_cell(if points < least { usual } else { points });
    }

    /// Goes back to a stored view, in place of any fit that is waiting.
    pub(super) fn look_at(&mut self, centre: BigPoint, fractions: [f64; 2], points_per_cell: f64) {
        self.fit_at = None;
        self.camera_by_hand().look_at(centre, fractions, points_per_cell);
    }

    pub(super) fn fit(&mut self) {
        self.fit_at = Some(self.status().revision);
        self.follow_count();
    }

    /// Moves the camera, if it was waiting to know where the cells are.
    fn follow_count(&mut self) {
        let Some(count) = &self.frame.status.count else { return };
        count.stats.extent.iter().for_each(|extent| self.camera.allow_span(extent.lengths()));
        if self.fit_at.take_if(|revision| count.revision >= *revision).is_some() {
            self.camera.frame_cells(count.stats.extent.clone(), 0);
        } else if let Some(extent) = count.stats.extent.as_ref().filter(|_| self.is_following()) {
            self.camera.follow(extent);
        }
    }

    pub fn has_logarithmic_time(&self) -> bool {
        let [first, last] = &self.status().span;
        self.chosen_logarithmic_time.unwrap_or_else(|| last - first > MAX_LINEAR_GENERATIONS)
    }

    pub fn can_show_why(&self) -> bool {
        self.camera.points_per_cell() >= Mark::MIN_CELL_FOR_WHY
    }

    /// A camera on the whole grid, or on all the cells of an open one. None while the view has all that.
    pub fn minimap(&self) -> Option<Camera> {
        let (grid, view) = (self.status().grid, self.camera.all_cells_in_view());
        let mut whole =
            if grid.is_bounded() { grid.rect().into() } else { self.status().extent()?.clone() };
        let (near_view, near) = (view.clamped(), whole.clamped());
        let is_in_view = match grid.laps() {
            [0, 0] => view.encloses(&whole),
            _ => self
                .camera
                .laps_in_view(near)
                .iter()
                .any(|&it| near_view.encloses(near.translated(it))),
        };
        if is_in_view || (!grid.laps().contains(&0) && near_view.size.holds(near.size)) {
            return None;
        }
        if !grid.is_bounded() {
            let side = whole.lengths().into_iter().fold(view.lengths()[0], f64::max);
            whole = whole.widened(&BigPoint::from_f64(
                whole.lengths().map(|own| (1.125 * side - own) / 2.0),
            ));
        }
        let extent = self.camera.lattice().extent(whole.lengths());
        let [least, most] = MINIMAP_SIDES;
        let [width, height] =
            extent.map(|side| (side / extent[0].max(extent[1]) * most).max(least).round());
        let mut camera =
            Camera::new(grid, Offset::new(width, height)).with_lattice(self.camera.lattice());
        camera.frame_exactly(whole);
        Some(camera)
    }
}
