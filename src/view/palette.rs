//! The colours of the grid.

use crate::grid::States;

/// Red, green and blue, in sRGB.
pub type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub empty: Rgb,
    /// From far away, density runs from `empty` through this to `alive`.
    pub sparse: Rgb,
    pub alive: Rgb,
    /// The ramp along which cells go in their further states.
    pub fading: [Rgb; 4],
    pub grid_line: Rgb,
    /// The grid's border, which on a torus is the seam.
    pub seam: Rgb,
    /// What lies past a dead edge.
    pub outside: Rgb,
}

impl Palette {
    pub const NIGHT: Self = Self {
        empty: [9, 13, 20],
        sparse: [32, 148, 158],
        alive: [190, 250, 222],
        fading: [[52, 186, 214], [70, 116, 224], [122, 66, 190], [72, 28, 84]],
        grid_line: [36, 47, 63],
        seam: [128, 146, 190],
        outside: [30, 34, 43],
    };

    /// Twin: `hue` in `shaders/draw/colour.wgsl`.
    pub fn of_state(&self, state: u8, states: States) -> Rgb {
        if state < 2 {
            return if state == 0 { self.empty } else { self.alive };
        }
        let along = 3.0 * (f32::from(state) - 1.5) / (f32::from(states.last()) - 0.5);
        let stop = (along as usize).min(2);
        let [from, to] = [stop, stop + 1].map(|stop| self.fading[stop].map(f32::from));
        [0, 1, 2].map(|part| {
            (from[part] + (to[part] - from[part]) * (along - stop as f32)).round() as u8
        })
    }
}
