// Draws cells as hexagons, up close. Twin: `Lattice` in src/grid/lattice.rs.

struct Hexagon {
    colour: vec3f,
    // From its middle to the pixel, squared, in cell widths.
    distance: f32,
    // Which copy of the region it is in.
    lap: vec2f,
}

// `step` and `place` are counted from the middle of `base`.
fn hexagon_at(pixel: vec2f, base: vec2f, step: vec2f, place: vec2f, by_page_table: bool) -> Hexagon {
    let lap = floor((base + step + 0.5) / view.size);
    let cell = vec2i(clamp(base + step - lap * view.size, vec2(0.0), view.size - 1.0));
    let crowd = cell_in(states_at(cell, by_page_table), 1u << (u32(cell.x) & 31u));
    let is_outside = any((lap != vec2(0.0)) & (view.wraps == vec2(0u)));
    let away = place - step;
    let tints = tints_for(trace_at(trace_place(pixel) - away));
    let colour = select(mix(tints.empty, sparse_and_full(crowd, tints)[1], crowd.x), view.outside.rgb, is_outside);
    return Hexagon(colour, dot(away, away) - away.x * away.y, lap);
}

fn shade_hexagons(pixel: vec2f, by_page_table: bool) -> vec4f {
    let at = footprint_of(pixel);
    let middle = at.fraction + 0.5 * (view.stride + vec2(view.lean, 0.0)) - 0.5;
    let base = at.cell + floor(middle);
    let place = fract(middle);

    // The nearest two are corners of the triangle that the pixel is in.
    let first = hexagon_at(pixel, base, vec2(0.0), place, by_page_table);
    let second = hexagon_at(pixel, base, vec2(1.0), place, by_page_table);
    let third = hexagon_at(pixel, base, select(vec2(0.0, 1.0), vec2(1.0, 0.0), place.x > place.y), place, by_page_table);
    let distances = vec3(first.distance, second.distance, third.distance);
    let least = min(min(distances.x, distances.y), distances.z);
    // In pixels, from the pixel to the nearest hexagon's side that faces each.
    let gaps = (distances - least) / (2.0 * view.cells_per_pixel);
    let weights = saturate(1.0 - gaps * 1.5);
    let colours = mat3x3(first.colour * first.colour, second.colour * second.colour, third.colour * third.colour);
    let colour = sqrt(colours * weights / dot(weights, vec3(1.0)));

    let closeness = saturate(1.0 - gaps);
    let on_sides = min(closeness, closeness.yzx);
    let line = max(max(on_sides.x, on_sides.y), on_sides.z);
    let seams = on_sides * vec3(seam_between(first, second), seam_between(second, third), seam_between(third, first));
    let is_outside = any((vec4(first.lap, second.lap) != vec4(0.0)) & (view.wraps.xyxy == vec4(0u)));
    let lined = mix(colour, view.grid_line.rgb, select(0.8 * line * view.grid_line.a, 0.0, is_outside));
    return vec4(mix(lined, view.seam.rgb, max(max(seams.x, seams.y), seams.z)), 1.0);
}

fn seam_between(one: Hexagon, other: Hexagon) -> f32 {
    let opacities = select(vec2(0.0), view.seam_opacity, one.lap != other.lap);
    let is_outside = (one.lap != vec2(0.0)) & (other.lap != vec2(0.0)) & (view.wraps == vec2(0u));
    return select(max(opacities.x, opacities.y), 0.0, any(is_outside));
}
