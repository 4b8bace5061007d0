//! Numbers and sentences as people read them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// 1234567 as `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

/// The digits of a whole number, typed with or without the commas that [`grouped`] writes.
pub fn without_commas(text: &str) -> Option<String> {
    let digits = text.replace(',', "");
    let is_number = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
    (is_number && (digits == text || grouped(&digits) == text)).then_some(digits)
}

pub fn parse_grouped(text: &str) -> Option<u64> {
    without_commas(text.trim())?.parse().ok()
}

/// Three digits and a word, such as `12.6 billion`, or past the trillions a power of ten.
pub fn rounded(number: f64) -> String {
    if number >= 0.9995e15 {
        return format!("{number:.2e}").replace('e', "×10^");
    }
    let scales = [(1e12, " trillion"), (1e9, " billion"), (1e6, " million")];
    let Some((scale, word)) = scales.into_iter().find(|&(scale, _)| number >= 0.9995 * scale)
    else {
        return if number < 9.95 { format!("{number:.1}") } else { grouped(number.round() as u64) };
    };
    let scaled = number / scale;
    let decimals = usize::from(scaled < 99.95) + usize::from(scaled < 9.995);
    format!("{scaled:.decimals$}{word}")
}

/// Such as `5 minutes ago`.
pub fn ago(age: std::time::Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units
        .map(|(seconds, unit)| (age.as_secs() / seconds, unit))
        .into_iter()
        .find(|it| it.0 > 0)
    {
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
        None => "a moment ago".to_owned(),
    }
}

/// Such as `3 s left` or `5 min left`, rounded up.
pub fn time_left(left: std::time::Duration) -> String {
    let seconds = left.as_secs() + 1;
    let units = [(86_400, "days"), (3600, "h"), (60, "min")];
    let (length, unit) = units.into_iter().find(|unit| seconds >= 2 * unit.0).unwrap_or((1, "s"));
    format!("{} {unit} left", grouped(seconds.div_ceil(length)))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

/// An error's text, which starts in lower case, as a sentence.
pub fn sentence(text: &str) -> String {
    capitalised(text) + "."
}

/// In lower case, and without accents.
pub fn plain(text: &str) -> String {
    text.to_lowercase().replace('&', "and").nfd().filter(|&it| !is_combining_mark(it)).collect()
}

/// The same whatever the letter case, accents, spacing and punctuation.
pub fn essence(text: &str) -> String {
    plain(text).replace(|c: char| c.is_whitespace() || "-_'’".contains(c), "")
}

/// Such as `1 soup` or `1,000 soups`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!([0, 999, 1_002_003].map(grouped), ["0", "999", "1,002,003"]);
        assert_eq!(
            [1.0, 29.7, 4321.0, 999_999.0, 125.83e6, 12.64e9].map(rounded),
            ["1.0", "30", "4,321", "1.00 million", "126 million", "12.6 billion"]
        );
    }

    #[test]
    fn a_decimal_comma_is_not_taken_for_a_separator() {
        assert_eq!(
            ["1,000", " 1000 ", "1,5", "x"].map(parse_grouped),
            [Some(1000), Some(1000), None, None]
        );
    }
}
