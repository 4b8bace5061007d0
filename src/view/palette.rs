//! The colours of the grid.

use crate::rule::Rule;
pub use crate::rule::multistate::legend::Rgb;
use crate::rule::multistate::legend::mixed;

/// Of 255. No state needs to differ in brightness from empty space by more than this.
const AMPLE_CONTRAST: f32 = 125.0;

/// The colours of the cells in one theme.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub empty: Rgb,
    /// From far away, density runs from `empty` through this to `alive`.
    pub sparse: Rgb,
    pub alive: Rgb,
    /// The ramp along which cells go in their further states.
    pub fading: [Rgb; 4],
    /// From newly born to old, when cells are coloured by age.
    pub ages: [Rgb; 3],
    /// Where a cell has just died.
    pub trail: Rgb,
    /// The marks on cells that are about to be born, and about to die.
    pub birth: Rgb,
    pub death: Rgb,
    pub selection: Rgb,
    /// A pattern that has yet to be stamped, and cells that differ between two tabs.
    pub ghost: Rgb,
    pub label: Rgb,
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
        ages: [[255, 240, 170], [244, 122, 96], [84, 104, 214]],
        trail: [28, 92, 128],
        birth: [96, 226, 132],
        death: [226, 62, 84],
        selection: [120, 180, 255],
        ghost: [255, 196, 92],
        label: [255, 214, 140],
    };

    pub const PAPER: Self = Self {
        empty: [252, 251, 247],
        sparse: [96, 150, 168],
        alive: [22, 44, 66],
        fading: [[36, 112, 176], [98, 150, 214], [176, 164, 226], [232, 212, 232]],
        grid_line: [214, 212, 204],
        seam: [110, 118, 140],
        outside: [226, 224, 217],
        ages: [[232, 106, 20], [168, 46, 110], [30, 48, 104]],
        trail: [164, 208, 228],
        birth: [16, 140, 72],
        death: [255, 126, 116],
        selection: [24, 110, 224],
        ghost: [222, 116, 0],
        label: [150, 62, 0],
    };

    pub const CLASSIC: Self = Self {
        empty: [48, 48, 48],
        sparse: [150, 150, 150],
        alive: [255, 255, 255],
        fading: [[255, 214, 40], [255, 140, 20], [226, 56, 24], [120, 40, 36]],
        grid_line: [84, 84, 84],
        seam: [170, 170, 170],
        outside: [96, 96, 96],
        ages: [[255, 255, 255], [255, 190, 50], [206, 62, 40]],
        trail: [44, 72, 170],
        selection: [96, 200, 96],
        ..Self::NIGHT
    };

    /// Every ramp also runs from light to dark, so none relies on hue alone.
    pub const COLOUR_SAFE: Self = Self {
        empty: [10, 14, 26],
        sparse: [74, 132, 204],
        alive: [255, 238, 170],
        fading: [[150, 204, 250], [86, 150, 226], [46, 96, 176], [26, 48, 104]],
        ages: [[255, 250, 214], [226, 168, 48], [58, 108, 196]],
        trail: [30, 62, 122],
        birth: [110, 196, 255],
        death: [178, 78, 0],
        selection: [235, 240, 250],
        ghost: [110, 196, 255],
        label: [170, 218, 255],
        ..Self::NIGHT
    };

    /// Twin: `hue` in `shaders/draw/colour.wgsl`.
    pub fn of_state(&self, state: u8, rule: &Rule) -> Rgb {
        if let Some(table) = rule.rule_table() {
            return self.adapted(table.legend.colour(state), table.legend.colour(0));
        } else if state < 2 {
            return if state == 0 { self.empty } else { self.alive };
        }
        let along = 3.0 * (f32::from(state) - 1.5) / (f32::from(rule.states.last()) - 0.5);
        let stop = (along as usize).min(2);
        mixed(self.fading[stop], self.fading[stop + 1], along - stop as f32)
    }

    /// A colour that was chosen to go on `ground`, with its hue kept and made to stand out as well here.
    pub(super) fn adapted(&self, mut colour: Rgb, ground: Rgb) -> Rgb {
        if colour == ground {
            return self.empty;
        }
        let is_light = |colour| brightness(colour) > 127.0;
        // Bright hues are harder to see on white than dark ones are on black.
        let (share, ink) = if is_light(self.empty) { (0.9, [0; 3]) } else { (0.5, [255; 3]) };
        let wanted = (share * (brightness(colour) - brightness(ground)).abs()).min(AMPLE_CONTRAST);
        if is_light(ground) != is_light(self.empty) {
            let (most, least) =
                (colour.into_iter().fold(0, u8::max), colour.into_iter().fold(255, u8::min));
            colour = colour.map(|part| part - least + (255 - most));
        }
        let [own, empty, inked] = [colour, self.empty, ink].map(brightness);
        if (own - empty).abs() >= wanted {
            return colour;
        }
        mixed(colour, ink, (empty + wanted.copysign(inked - empty) - own) / (inked - own))
    }
}

pub(super) fn brightness(colour: Rgb) -> f32 {
    colour.into_iter().zip([0.299, 0.587, 0.114]).map(|(part, share)| f32::from(part) * share).sum()
}
