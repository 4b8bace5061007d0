// One entry point for each `Sampling` in src/view/region.rs, so that none pays for another's branches.

@fragment
fn from_cells(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return shade(at, with_icon(count_cells(at, false), at, false));
}

@fragment
fn from_pyramid(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return shade(at, count_blocks(at, PYRAMID));
}

@fragment
fn from_cells_by_page_table(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return shade(at, with_icon(count_cells(at, true), at, true));
}

@fragment
fn from_pyramid_by_page_table(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return shade(at, count_blocks(at, PYRAMID_BY_PAGE_TABLE));
}

@fragment
fn from_page_table(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return shade(at, count_blocks(at, PAGE_TABLE));
}

@fragment
fn from_hexagons(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return shade_hexagons(pixel.xy, false);
}

@fragment
fn from_hexagons_by_page_table(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return shade_hexagons(pixel.xy, true);
}
