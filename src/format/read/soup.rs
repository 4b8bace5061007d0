//! The name of a soup, such as `soup:D8_1/abc7`.

use super::draft::Draft;
use crate::format::Cause;
use crate::grid::HashSoup;

pub fn read(name: &str, draft: &mut Draft) -> Result<(), Cause> {
    let soup: HashSoup = name.parse()?;
    for (start, bits) in soup.words() {
        draft.add_bits(start - HashSoup::CORNER, bits.into(), 1)?;
    }
    draft.pattern.position = Some(HashSoup::CORNER);
    draft.pattern.notes.name = Some(soup.to_string());
    Ok(())
}
