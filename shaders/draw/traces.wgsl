// Ages and trails, kept in a texture with a texel for each cell or block in view. See
// src/view/traces.rs.
//
// Red is the number of frames for which the texel's count has stood, green is its trail, and blue
// tells one count from another and is 0 only for none. Alpha tells one sum of states from another.

// Values of TRACES.
const UNUSED = 0u;
const SHOWN = 1u;
// The shader makes the next texture of traces, and no picture.
const KEPT = 2u;

const BYTE = 255.0;
// A cell has the last colour of the ramp after this many frames.
const OLD_AGE = 64.0;

fn trace_place(pixel: vec2f) -> vec2f {
    return view.trace_corner + pixel * view.trace_stride + vec2(pixel.y * view.trace_lean, 0.0);
}

// Its alpha is 1 where the other world differs, and else 0.
fn trace_at(place: vec2f) -> vec4f {
    if TRACES == UNUSED {
        return vec4(0.0);
    }
    let known = clamp(place, vec2(0.0), view.trace_size - 0.5);
    let own = textureLoad(traces, vec2i(known), 0);
    let differs = any(own.ba != textureLoad(other_traces, vec2i(known), 0).ba);
    return select(vec4(0.0), vec4(own.rgb, f32(differs)), all(known == place));
}

// For a pixel whose middle is just off a cell, which would otherwise give old cells a newborn rim.
fn age_at_corners(pixel: vec2f) -> f32 {
    var age = 0.0;
    for (var corner = 0u; corner < 4u; corner++) { // Unrolled.
        let away = vec2f(vec2(corner % 2u, corner / 2u)) - 0.5;
        age = max(age, trace_at(trace_place(pixel + away)).r);
    }
    return age;
}

fn next_trace(old: vec3f, count: f32) -> vec3f {
    if count < 0.01 {
        let has_died = old.b > 0.0 && view.ageing > 0.0;
        return vec3(0.0, select(old.g * view.trail_kept - view.ageing / BYTE, 1.0, has_died), 0.0);
    }
    let whole = round(count);
    let mark = whole - BYTE * floor(whole / BYTE) + 1.0;
    let has_stood = round(old.b * BYTE) == mark || view.ageing == 0.0;
    return vec3(select(0.0, old.r + view.ageing / BYTE, has_stood), 0.0, mark / BYTE);
}

// The colours of a pixel with no cells, with some, and with all.
struct Tints {
    empty: vec3f,
    sparse: vec3f,
    alive: vec3f,
    // 1 where the other world differs.
    difference: f32,
}

fn tints_for(trace: vec4f) -> Tints {
    if TRACES == UNUSED {
        return Tints(view.empty.rgb, view.sparse.rgb, view.alive.rgb, 0.0);
    }
    let along = 2.0 * log2(1.0 + trace.r * BYTE) / log2(1.0 + OLD_AGE);
    let aged = mix(mix(view.ages[0], view.ages[1], saturate(along)), view.ages[2], saturate(along - 1.0));
    let empty = mix(view.empty.rgb, view.trail.rgb, trace.g * view.trail.a);
    let sparse = mix(view.sparse.rgb, mix(view.empty.rgb, aged.rgb, 0.7), aged.a);
    let marked = view.difference.rgb;
    return Tints(
        mix(empty, marked, 0.22 * trace.a),
        mix(sparse, mix(view.empty.rgb, marked, 0.7), trace.a),
        mix(mix(view.alive.rgb, aged.rgb, aged.a), marked, trace.a),
        trace.a,
    );
}
