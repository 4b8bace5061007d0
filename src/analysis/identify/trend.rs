//! What the populations of a run suggest, which says when to look at the cells themselves.

/// How many generations after each minimum of a sawtooth must have the same populations.
const ECHO: usize = 24;
/// A chaotic start can swell for a while, but not to this.
const MIN_POPULATION_TO_GROW: u64 = 20_000;

/// The population changes in the same way every `period` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rhythm {
    pub period: u64,
    pub gain: i64,
}

/// The shortest one that all these populations keep, at least three times over.
pub fn rhythm(populations: &[u64]) -> Option<Rhythm> {
    let changes: Vec<i64> = populations.windows(2).map(|it| it[1] as i64 - it[0] as i64).collect();
    // Knuth, Morris and Pratt's table: the longest start that is also an end gives the period.
    let mut borders = vec![0; changes.len()];
    for index in 1..changes.len() {
        let mut border = borders[index - 1];
        while border > 0 && changes[border] != changes[index] {
            border = borders[border - 1];
        }
        borders[index] = border + usize::from(changes[border] == changes[index]);
    }
    let period = changes.len() - borders.last()?;
    (3 * period <= changes.len())
        .then(|| Rhythm { period: period as u64, gain: changes[..period].iter().sum() })
}

/// Whether even the low points rise clearly faster than time does, three doublings in a row.
pub fn outgrows_time(populations: &[u64]) -> bool {
    let low = |halvings: u32| {
        let end = populations.len() >> halvings;
        populations[end / 2..end].iter().min().copied().unwrap_or(0)
    };
    let is_large = low(0) >= MIN_POPULATION_TO_GROW.max(8 * populations[0]);
    is_large && (0..2).all(|it| 2 * low(it) >= 5 * low(it + 1))
}

/// A sawtooth's minimum population, and three generations that have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Teeth {
    pub minimum: u64,
    pub at: [u64; 3],
}

/// Three equal minima, with gaps and peaks that grow, and the same populations after each.
pub fn teeth(populations: &[u64]) -> Option<Teeth> {
    let end = populations.len().checked_sub(ECHO)?;
    let minimum = *populations[end / 2..end].iter().min()?;
    let since = populations[..end].iter().rposition(|&it| it < minimum).map_or(0, |it| it + 1);
    let lows: Vec<usize> = (since..end).filter(|&it| populations[it] == minimum).collect();
    // One dip may touch the minimum several times.
    let dips: Vec<_> = lows.chunk_by(|one, next| next - one <= next / 8).collect();
    let dips: [&[usize]; 3] = *dips.last_chunk()?;
    let [first, second, third] = dips.map(|dip| dip[dip.len() - 1]);
    let peak = |from, to| populations[from..to].iter().max().copied();
    let echoes =
        [first, second].iter().all(|&it| populations[it..][..ECHO] == populations[third..][..ECHO]);
    let grows =
        2 * (third - second) >= 3 * (second - first) && peak(second, third) > peak(first, second);
    (echoes && grows && second - first > ECHO)
        .then(|| Teeth { minimum, at: dips.map(|dip| dip[0] as u64) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rhythm_needs_three_turns() {
        let populations: Vec<u64> =
            (0..13).map(|at| [5, 9, 7, 7][at % 4] + at as u64 / 4 * 3).collect();
        assert_eq!(rhythm(&populations), Some(Rhythm { period: 4, gain: 3 }));
        assert_eq!(rhythm(&populations[..12]), None);
    }
}
