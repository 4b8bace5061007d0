// The colours and icons of a rule that has its own. Twin: src/view/swatches.rs.

const STATES = 256u;
// A state's icons, of 8, 16 and 32 pixels a side.
const ICON_WORDS = 64u + 256u + 1024u;

// One cell's worth of a pixel of the swatches. Light is the square of a colour, as in `mix_light`.
fn light_of(swatch: u32) -> Blend {
    let colour = unpack4x8unorm(swatches[swatch]);
    return colour.a * Blend(1.0, colour.rgb * colour.rgb);
}

// `cell` has one bit set.
fn state_in(states: States, cell: u32) -> u32 {
    var state = 0u;
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        state |= select(0u, 1u << plane, (states[plane] & cell) != 0u);
    }
    return state;
}

// Of the marked cells of a word, a state at a time.
fn light_in(states: States, cells: u32) -> Blend {
    var left = occupied(states) & cells;
    var light = Blend(0.0);
    while left != 0u {
        let first = left & (0u - left);
        var alike = left;
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            alike &= select(~states[plane], states[plane], (states[plane] & first) != 0u);
        }
        light += f32(countOneBits(alike)) * light_of(state_in(states, first));
        left ^= alike;
    }
    return light;
}

// Up close, the icon of the cell that the pixel starts in takes the place of its colour.
fn with_icon(crowd: Blend, at: Footprint, by_page_table: bool) -> Blend {
    if !HAS_LEGEND || view.icon_opacity == 0.0 {
        return crowd;
    }
    let cell = vec2i(clamp(at.cell, vec2(0.0), view.size - 1.0));
    let state = state_in(states_at(cell, by_page_table), 1u << (u32(cell.x) & 31u));
    let side = view.icon_side;
    let first = STATES + state * ICON_WORDS + (side * side - 64u) / 3u;
    let place = (at.fraction + 0.5 * view.stride) * f32(side) - 0.5;
    var icon = Blend(0.0);
    for (var corner = 0u; corner < 4u; corner++) { // Unrolled.
        let near = floor(place) + vec2f(vec2(corner % 2u, corner / 2u));
        let pixel = vec2u(clamp(near, vec2(0.0), vec2(f32(side - 1u))));
        let shares = 1.0 - abs(place - near);
        icon += shares.x * shares.y * light_of(first + pixel.y * side + pixel.x);
    }
    return mix(crowd, icon * view.area, view.icon_opacity);
}
