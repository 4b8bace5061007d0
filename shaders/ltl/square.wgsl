// A square's counts follow from those of the row above. The margin puts both its edges in a texel's first word.

fn square_edge(place: vec2i, across: i32, down: i32) -> vec3u {
    let at = place + vec2(across, down);
    return wide_edge(texel_at(at), offset_in_texel(at));
}

fn include_wide(added: vec3u, taken: vec3u, also_added: vec3u, also_taken: vec3u) {
    include(added.xy, taken.xy, also_added.xy, also_taken.xy);
    include_cells(1u, vec4(added.z, taken.z, also_added.z, also_taken.z));
}

// All but the last row of the first square.
fn begin_strip(start: vec2i) {
    var down = -range;
    loop {
        include_wide(
            square_edge(start, range + 1, down),
            square_edge(start, -range, down),
            square_edge(start, range + 1, down + 1),
            square_edge(start, -range, down + 1),
        );
        down += 2;
        continuing {
            break if down == range;
        }
    }
}

fn verdicts_at(place: vec2i, is_first: bool) -> array<Verdicts, STRIP_WORDS> {
    let leaving = i32(is_first) - range - 1;
    let left = square_edge(place, -range, leaving);
    let right = select(square_edge(place, range + 1, leaving), left, is_first);
    include_wide(square_edge(place, range + 1, range), square_edge(place, -range, range), left, right);
    return verdicts_by_steps();
}
