//! The list of tabs, and which of them are on show.

use num_bigint::BigInt;

use super::Tab;
use crate::app::worker::TabId;
use crate::view::Camera;

/// Two tabs side by side, of which one is the active one.
struct Split {
    /// The left and the right.
    sides: [TabId; 2],
    /// How many generations the right is ahead.
    lead: BigInt,
}

/// Every tab, in the order of the tab bar. Once the window is open there is always one.
#[derive(Default)]
pub struct Tabs {
    list: Vec<Tab>,
    active: usize,
    split: Option<Split>,
    last_id: u64,
}

impl Tabs {
    pub fn all(&self) -> &[Tab] {
        &self.list
    }

    /// Those that are not closing.
    pub fn open(&self) -> impl Iterator<Item = &Tab> {
        self.list.iter().filter(|tab| !tab.is_closing)
    }

    pub fn active(&self) -> &Tab {
        &self.list[self.active]
    }

    pub(super) fn active_mut(&mut self) -> &mut Tab {
        &mut self.list[self.active]
    }

    pub fn get(&self, id: TabId) -> Option<&Tab> {
        self.list.iter().find(|tab| tab.id == id)
    }

    pub(super) fn get_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.list.iter_mut().find(|tab| tab.id == id)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        self.list.iter_mut()
    }

    pub(super) fn new_id(&mut self) -> TabId {
        self.last_id += 1;
        TabId(self.last_id)
    }

    /// At the end, and not yet active.
    pub(super) fn add(&mut self, tab: Tab) {
        self.list.push(tab);
    }

    /// Puts these tabs first, in this order.
    pub(super) fn arrange(&mut self, order: &[TabId]) {
        let active = self.active().id;
        self.list
            .sort_by_key(|tab| order.iter().position(|&id| id == tab.id).unwrap_or(usize::MAX));
        self.active = self.list.iter().position(|tab| tab.id == active).unwrap_or(0);
    }

    /// The tab so many places to the right of the active one, going round.
    pub(super) fn neighbour(&self, places: isize) -> TabId {
        self.list[(self.active as isize + places).rem_euclid(self.list.len() as isize) as usize].id
    }

    /// The other side of a split takes over the view, and any other tab ends the split.
    pub(super) fn activate(&mut self, id: TabId) {
        let Some(index) = self.list.iter().position(|tab| tab.id == id) else { return };
        if self.partner().is_some_and(|partner| partner.id == id) {
            self.share_view();
        } else if index != self.active {
            self.unsplit();
        }
        self.active = index;
    }

    /// Another tab must be the active one.
    pub(super) fn remove(&mut self, id: TabId) {
        let active = self.active().id;
        if self.is_shown(id) {
            self.split = None;
        }
        self.list.retain(|tab| tab.id != id);
        self.active = self.list.iter().position(|tab| tab.id == active).unwrap_or(0);
    }

    /// The tab to show once this one is closed; none if it is the only one.
    pub(super) fn successor(&self, id: TabId) -> Option<TabId> {
        let others = self.list[self.active..].iter().chain(self.list[..self.active].iter().rev());
        self.shown().chain(others).find(|tab| tab.id != id && !tab.is_closing).map(|tab| tab.id)
    }

    /// Puts a tab beside the active one, and so many generations ahead of it.
    pub(super) fn split_with(&mut self, other: TabId, lead: BigInt) {
        let is_on_right = self.list[self.active..].iter().any(|tab| tab.id == other);
        self.split = Some(match is_on_right {
            true => Split { sides: [self.active().id, other], lead },
            false => Split { sides: [other, self.active().id], lead: -lead },
        });
    }

    pub(super) fn unsplit(&mut self) {
        self.share_view();
        self.split = None;
    }

    fn share_view(&mut self) {
        let (camera, partner) = (self.active().camera.clone(), self.partner().map(|it| it.id));
        if let Some(partner) = partner.and_then(|id| self.get_mut(id)) {
            let (grid, lattice) = (partner.status().grid, partner.status().rule.lattice());
            partner.camera = camera.with_lattice(lattice);
            partner.camera.set_grid(grid);
        }
    }

    /// The tab beside the active one.
    pub fn partner(&self) -> Option<&Tab> {
        self.get(self.split.as_ref()?.sides.into_iter().find(|&id| id != self.active().id)?)
    }

    /// How many generations that is ahead.
    pub(super) fn partner_lead(&self) -> BigInt {
        let lead =
            |it: &Split| if it.sides[0] == self.active().id { it.lead.clone() } else { -&it.lead };
        self.split.as_ref().map(lead).unwrap_or_default()
    }

    /// From left to right.
    pub fn shown(&self) -> impl Iterator<Item = &Tab> {
        let ids = self.split.as_ref().map_or(vec![self.active().id], |split| split.sides.into());
        ids.into_iter().filter_map(|id| self.get(id))
    }

    pub fn is_shown(&self, id: TabId) -> bool {
        self.shown().any(|tab| tab.id == id)
    }

    /// Both sides of a split have the active tab's.
    pub fn camera_of(&self, tab: &Tab) -> Camera {
        self.active().camera.with_lattice(tab.status().rule.lattice())
    }
}
