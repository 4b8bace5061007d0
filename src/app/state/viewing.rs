//! When the view and the speed change by themselves: to show a pattern, to fit it or to follow it.

use super::App;
use crate::library::{Category, Entry};
use crate::view::Camera;
use crate::world::Speed;

impl App {
    /// Sets the view and the speed that show a library pattern, which has just been loaded.
    pub(super) fn stage(&mut self, entry: &Entry) {
        self.lend_speed(Speed::Limited(entry.speed.into()));
        match entry.view {
            0 => self.camera.frame_cells(None, 0),
            view => self.frame_start(view),
        }
        self.showing.is_following_lent = entry.roams() && !self.showing.following;
        self.showing.following |= entry.roams();
        self.showing.is_graph_lent = entry.category == Category::Sawtooth;
    }

    /// Sets a speed that lasts only as long as these cells.
    pub(super) fn lend_speed(&mut self, speed: Speed) {
        self.showing.own_speed.get_or_insert(self.live.playback().speed);
        self.live.set_speed(speed);
    }

    pub(super) fn end_lent_speed(&mut self) {
        self.showing.own_speed.take().into_iter().for_each(|speed| self.live.set_speed(speed));
    }

    /// Sets the user's own speed.
    pub(super) fn choose_speed(&mut self, speed: Speed) {
        self.showing.own_speed = None;
        self.live.set_speed(speed);
    }

    pub(super) fn end_lent_following(&mut self) {
        self.showing.following &= !std::mem::take(&mut self.showing.is_following_lent);
    }

    pub(super) fn frame_start(&mut self, view: u64) {
        self.camera.frame_cells(self.live.timeline().start().start.drawn.bounds(), view);
    }

    /// Following would undo a zoom that leaves cells out of view, so that ends it.
    pub(super) fn camera_for_zoom(&mut self, factor: f64) -> &mut Camera {
        let extent = self.live.count().and_then(|count| count.census.extent);
        let scale = self.camera.points_per_cell() * factor;
        self.showing.following &=
            factor <= 1.0 || extent.is_none_or(|it| scale <= self.camera.scale_that_fits(it.size));
        &mut self.camera
    }

    /// For a move by the user, which ends any following.
    pub(super) fn camera_by_hand(&mut self) -> &mut Camera {
        self.showing.following = false;
        &mut self.camera
    }

    pub(super) fn fit(&mut self) {
        self.fit_at = Some(self.live.revision());
        self.follow_census();
    }

    /// Moves the camera, if it was waiting to know where the cells are.
    pub(super) fn follow_census(&mut self) {
        let Some(count) = self.live.count() else { return };
        if self.fit_at.take_if(|revision| count.revision >= *revision).is_some() {
            self.camera.frame_cells(count.census.extent, 0);
        } else if let Some(extent) = count.census.extent.filter(|_| self.showing.following) {
            self.camera.follow(extent);
        }
    }
}
