//! Where on a target a view is drawn.

/// The part of the target to draw in, in pixels. It must lie within the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub pixels_per_point: f64,
}

impl Viewport {
    /// All of a target, at a pixel a point.
    pub fn whole(size: [u32; 2]) -> Self {
        Self { corner: [0; 2], size, pixels_per_point: 1.0 }
    }

    pub fn middle(self) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(self.corner[axis]) + f64::from(self.size[axis]) / 2.0)
    }
}
