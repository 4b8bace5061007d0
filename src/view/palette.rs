//! The colours of the grid.

/// Red, green and blue, in sRGB.
pub type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub empty: Rgb,
    /// From far away, density runs from `empty` through this to `alive`.
    pub sparse: Rgb,
    pub alive: Rgb,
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
        grid_line: [36, 47, 63],
        seam: [128, 146, 190],
        outside: [30, 34, 43],
    };
}
