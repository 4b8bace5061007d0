// A square of one span for births and one for survivals, and of a range so small that one texel has all that a
// strip sees of a row. Its counts are bit-sliced: each of their bits has a word, for 32 cells.
//
// src/engine/gpu/ltl/method.rs supplies RANGE, SMALL_MARGIN, and
// ROW_BITS and SQUARE_BITS for a row's count and the square's.

alias Sliced = array<u32, SQUARE_BITS>;

var<private> sliced_counts: array<Sliced, STRIP_WORDS>;

// 32 cells of a texel, from so many into it.
fn cells_of(texel: vec4u, first: u32) -> u32 {
    let words = select(texel.xy, texel.yz, first >= CELLS_PER_WORD);
    return funnel(words.x, words.y, first % CELLS_PER_WORD);
}

fn majority(a: u32, b: u32, c: u32) -> u32 {
    return (a & b) | ((a ^ b) & c);
}

// The live cells within the range of each cell of a word, along its row.
fn row_count(texel: vec4u, word: u32) -> Sliced {
    let middle = SMALL_MARGIN + word * CELLS_PER_WORD;
    var count: Sliced;
    count[0] = cells_of(texel, middle);
    for (var nearer = 0u; nearer < RANGE; nearer++) { // Unrolled.
        let left = cells_of(texel, middle - nearer - 1u);
        let right = cells_of(texel, middle + nearer + 1u);
        var carry = majority(left, right, count[0]);
        count[0] ^= left ^ right;
        for (var bit = 1u; bit < ROW_BITS; bit++) { // Unrolled.
            // So many cells cannot have reached a higher bit yet.
            if (2u * nearer + 3u) >> bit != 0u {
                count[bit] ^= carry;
                carry &= ~count[bit];
            }
        }
    }
    return count;
}

fn exchange_rows(entering: vec4u, leaving: vec4u) {
    for (var word = 0u; word < STRIP_WORDS; word++) { // Unrolled.
        let added = row_count(entering, word);
        let taken = row_count(leaving, word);
        var borrow = 0u;
        var carry = 0u;
        for (var bit = 0u; bit < SQUARE_BITS; bit++) { // Unrolled.
            let change = added[bit] ^ taken[bit] ^ borrow;
            borrow = majority(~added[bit], taken[bit], borrow);
            let old = sliced_counts[word][bit];
            sliced_counts[word][bit] = old ^ change ^ carry;
            carry = majority(old, change, carry);
        }
    }
}

// The cells whose counts are below a bound: the first if they are empty, and the second if they are alive.
fn is_below(word: u32, bounds: vec2i, live: u32) -> u32 {
    // No square number past 1 is one less than a power of two, so every count is below the highest.
    let within = clamp(bounds, vec2(0), vec2(i32(1u << SQUARE_BITS) - 1));
    var borrow = 0u;
    for (var bit = 0u; bit < SQUARE_BITS; bit++) { // Unrolled.
        let bits = vec2u((within << vec2(31u - bit)) >> vec2(31u));
        borrow = majority(~sliced_counts[word][bit], bits.x ^ ((bits.x ^ bits.y) & live), borrow);
    }
    return borrow;
}

fn begin_strip(start: vec2i) {
    for (var down = -range; down < range; down++) {
        exchange_rows(texel_at(start + vec2(0, down)), vec4(0u));
    }
}

fn verdicts_at(place: vec2i, is_first: bool) -> array<Verdicts, STRIP_WORDS> {
    let leaving = texel_at(place + vec2(0, i32(is_first) - range - 1));
    exchange_rows(texel_at(place + vec2(0, range)), select(leaving, vec4(0u), is_first));
    let own = texel_at(place);
    var verdicts: array<Verdicts, STRIP_WORDS>;
    for (var word = 0u; word < STRIP_WORDS; word++) { // Unrolled.
        let live = cells_of(own, SMALL_MARGIN + word * CELLS_PER_WORD);
        verdicts[word] = Verdicts(is_below(word, first_span.xz, live) ^ is_below(word, first_span.yw, live));
    }
    return verdicts;
}
