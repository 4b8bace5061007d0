//! Which pages are present, the slot that stores each, and which lie next to which.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{PagePlace, Tiling};

/// In [`Links`], where there is only empty space. Twin: `shaders/shared/board.wgsl`.
pub const NO_PAGE: u32 = u32::MAX;

/// The slots of the 3×3 pages around one, in reading order. A torus is its own neighbour.
pub type Links = [u32; 9];

/// The pages that are present, with their slots and neighbours.
#[derive(Clone)]
pub struct Pages {
    tiling: Tiling,
    slots: FxHashMap<PagePlace, u32>,
    /// By slot. Those of a free slot mean nothing.
    places: Vec<PagePlace>,
    links: Vec<Links>,
    free: BTreeSet<u32>,
    revision: u64,
}

impl Pages {
    pub(super) fn new(tiling: Tiling) -> Self {
        Self {
            tiling,
            slots: FxHashMap::default(),
            places: Vec::new(),
            links: Vec::new(),
            free: BTreeSet::new(),
            revision: 0,
        }
    }

    pub fn slot_of(&self, place: PagePlace) -> Option<u32> {
        self.slots.get(&place).copied()
    }

    pub fn place_of(&self, slot: u32) -> PagePlace {
        self.places[slot as usize]
    }

    /// For every slot that has ever been used.
    pub fn links(&self) -> &[Links] {
        &self.links
    }

    /// Goes up whenever the links change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The page on these sides of one, each −1, 0 or 1.
    pub fn beside(&self, slot: u32, [x, y]: [i32; 2]) -> Option<u32> {
        Some(self.links[slot as usize][(3 * y + x + 4) as usize]).filter(|&slot| slot != NO_PAGE)
    }

    /// The page itself and its neighbours.
    pub(super) fn around(&self, slot: u32) -> impl Iterator<Item = u32> + use<> {
        self.links[slot as usize].into_iter().filter(|&slot| slot != NO_PAGE)
    }

    pub(super) fn absent_around(&self, slot: u32) -> impl Iterator<Item = PagePlace> {
        let places = self.places_around(self.place_of(slot));
        places
            .into_iter()
            .zip(self.links[slot as usize])
            .filter(|&(_, link)| link == NO_PAGE)
            .filter_map(|(place, _)| place)
    }

    /// How many slots will have been used once this many pages are added.
    pub(super) fn slots_after_adding(&self, pages: usize) -> usize {
        self.places.len() + pages.saturating_sub(self.free.len())
    }

    pub(super) fn add(&mut self, place: PagePlace) -> u32 {
        let slot = self.free.pop_first().unwrap_or_else(|| {
            self.places.push(place);
            self.links.push([NO_PAGE; 9]);
            self.places.len() as u32 - 1
        });
        self.places[slot as usize] = place;
        self.slots.insert(place, slot);
        self.links[slot as usize] = self
            .places_around(place)
            .map(|place| place.and_then(|place| self.slot_of(place)).unwrap_or(NO_PAGE));
        self.point_back(slot, slot);
        slot
    }

    pub(super) fn remove(&mut self, slot: u32) {
        self.slots.remove(&self.place_of(slot));
        self.point_back(slot, NO_PAGE);
        self.free.insert(slot);
    }

    /// Sets the links that lead from a page's neighbours to it.
    fn point_back(&mut self, slot: u32, link: u32) {
        for (direction, neighbour) in self.links[slot as usize].into_iter().enumerate() {
            if neighbour != NO_PAGE {
                self.links[neighbour as usize][8 - direction] = link;
            }
        }
        self.revision += 1;
    }

    fn places_around(&self, [x, y]: PagePlace) -> [Option<PagePlace>; 9] {
        let [across, down] = self.tiling.axes;
        std::array::from_fn(|direction| {
            let x = across.page_beside(x, direction as i32 % 3 - 1)?;
            Some([x, down.page_beside(y, direction as i32 / 3 - 1)?])
        })
    }
}
