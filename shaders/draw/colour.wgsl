// From cells to colours.

// Mixes as light does, taking sRGB's curve to be a square.
fn mix_light(a: vec3f, b: vec3f, share: f32) -> vec3f {
    return sqrt(mix(a * a, b * b, share));
}

// `live` for live cells, and a place on the fading ramp for older ones. Twin: `Palette::of_state`.
fn hue(crowd: Blend, live: vec3f) -> vec3f {
    if PLANES == 1u {
        return live;
    }
    let age = max(crowd.y, 0.0) / max(crowd.x, 1e-4);
    let along = 3.0 * saturate((age - 0.5) / (view.last_state - 1.0 + 0.5));
    var faded = view.fading[0].rgb;
    for (var stop = 1u; stop < 4u; stop++) { // Unrolled.
        faded = mix(faded, view.fading[stop].rgb, saturate(along + 1.0 - f32(stop)));
    }
    return mix(live, faded, saturate(age));
}

// The colours of a pixel that has only these cells: a few of them, and as many as it can.
fn sparse_and_full(crowd: Blend, tints: Tints) -> array<vec3f, 2> {
    if HAS_LEGEND {
        let own = sqrt(saturate(crowd.yzw / max(crowd.x, 1e-9)));
        let full = mix(own, view.difference.rgb, tints.difference);
        return array(mix(tints.empty, full, 0.8), full);
    }
    return array(hue(crowd, tints.sparse), hue(crowd, tints.alive));
}

fn cell_colour(crowd: Blend, tints: Tints) -> vec3f {
    let count = crowd.x;
    let hues = sparse_and_full(crowd, tints);
    let full = hues[1];
    let scale = view.cells_per_pixel;
    let density = saturate(count / view.area);
    let near = mix_light(tints.empty, full, density);

    // Having any cells at all lifts a pixel well off black, so a lone glider shows at any distance.
    let presence = max(count, 0.0) / (max(count, 0.0) + 0.8);
    // From far away it is a single pixel, and needs more.
    let lift = mix(0.34, 0.5, saturate(scale / 32.0 - 0.25));
    let tone = mix(presence, 1.0, density) * mix(lift, 1.0, mix(sqrt(density), density, 0.4));
    let dim = mix(tints.empty, hues[0], min(2.0 * tone, 1.0));
    let far = mix(dim, full, max(2.0 * tone - 1.0, 0.0));
    return mix(near, far, saturate(scale - 1.0));
}

fn with_lines(colour: vec3f, at: Footprint) -> vec3f {
    // A line is the pixel that a boundary falls in. Boundaries often fall exactly between two, where
    // rounding would double some lines and drop others, so each pixel looks from a hair earlier.
    let start = at.fraction - 0.013 * view.stride;
    let boundary = at.cell + ceil(start);
    let on_line = ceil(start) - start < view.stride;
    // Every tenth line from the origin is bolder, for counting.
    let is_tenth = modulo(boundary + view.tenths, vec2(10.0)) == vec2(0.0);
    let weights = select(vec2(0.0), select(vec2(0.55), vec2(1.0), is_tenth), on_line);
    let lined = mix(colour, view.grid_line.rgb, max(weights.x, weights.y) * view.grid_line.a);

    let edge = select(view.size, vec2(0.0), boundary <= vec2(0.0));
    let to_edge = edge - at.cell - start;
    let on_edge = (to_edge >= vec2(0.0)) & (to_edge < view.stride);
    let is_outside = (to_edge < vec2(0.0)) | ((at.cell < vec2(0.0)) & !on_edge);
    let seams = select(vec2(0.0), view.seam_opacity, on_edge);
    let seamed = mix(lined, view.seam.rgb, max(seams.x, seams.y));
    return select(seamed, view.outside.rgb, any(is_outside));
}

fn shade(at: Footprint, crowd: Blend) -> vec4f {
    var trace = trace_at(trace_place(at.pixel));
    if TRACES == SHOWN && trace.b == 0.0 && crowd.x > 0.0 {
        trace.r = age_at_corners(at.pixel);
    }
    if TRACES == KEPT {
        return vec4(next_trace(trace.rgb, crowd.x), fract(round(crowd.y) / BYTE));
    }
    return vec4(with_lines(cell_colour(crowd, tints_for(trace)), at), 1.0);
}
