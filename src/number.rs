//! Counts of any size, for generations and populations.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Rem, Sub, SubAssign};
use std::str::FromStr;

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use crate::words::{grouped, without_commas};

/// A whole number of any size, from 0 up. It takes no memory of its own below 2^64.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BigCount(pub BigUint);

impl BigCount {
    pub const ZERO: Self = Self(BigUint::ZERO);
    /// The last generation is 2 to this power. By then a pattern may be as wide as a macrocell file
    /// can hold, and as a view can take in with its scale in floating point.
    pub const MAX_EXPONENT: u64 = 1000;

    pub fn power_of_two(exponent: u64) -> Self {
        Self(BigUint::ONE << exponent)
    }

    pub fn last_generation() -> Self {
        Self::power_of_two(Self::MAX_EXPONENT)
    }

    pub fn is_past_last_generation(&self) -> bool {
        self.0.bits() > Self::MAX_EXPONENT && *self > Self::last_generation()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// 1 if it is odd, and else 0. That is all that a rule needs to know of a generation.
    pub fn parity(&self) -> u64 {
        self.0.bit(0).into()
    }

    pub fn saturating_u64(&self) -> u64 {
        self.0.to_u64().unwrap_or(u64::MAX)
    }

    /// The nearest that is finite.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
    }

    /// The whole part, or 0 if there is none.
    pub fn from_f64(number: f64) -> Self {
        Self(num_traits::FromPrimitive::from_f64(number.min(f64::MAX)).unwrap_or_default())
    }

    /// It is finite even where [`Self::to_f64`] is not exact. That of 0 is taken to be 0.
    pub fn log10(&self) -> f64 {
        let dropped = self.0.bits().saturating_sub(64);
        Self(&self.0 >> dropped).to_f64().max(1.0).log10() + dropped as f64 * 2f64.log10()
    }

    pub fn saturating_sub(&self, other: &Self) -> Self {
        if self > other { self - other } else { Self::ZERO }
    }

    pub fn abs_diff(&self, other: &Self) -> Self {
        if self > other { self - other } else { other - self }
    }

    /// It stops at 0 and at the last generation.
    pub fn plus(&self, generations: &BigInt) -> Self {
        Self((self.signed() + generations).try_into().unwrap_or_default())
            .min(Self::last_generation())
    }

    pub fn signed(&self) -> BigInt {
        self.0.clone().into()
    }

    /// With every digit, as `1,234,567`.
    pub fn grouped(&self) -> String {
        grouped(self)
    }

    /// The same up to 19 digits, and then as `2^70`, `10^30` or roughly, as `1.268×10^30`.
    pub fn in_brief(&self) -> String {
        self.within("1,000,000,000,000,000,000".len())
    }

    /// The same where there is room for only so many characters.
    pub fn within(&self, characters: usize) -> String {
        Some(self.grouped())
            .filter(|text| text.len() <= characters)
            .unwrap_or_else(|| self.as_power().unwrap_or_else(|| self.roughly()))
    }

    fn roughly(&self) -> String {
        let digits = format!("{self}000");
        format!("{}.{}×10^{}", &digits[..1], &digits[1..4], digits.len() - 4)
    }

    /// As it would be typed: a large power as one, and anything else with every digit.
    pub fn as_typed(&self) -> String {
        self.as_power().filter(|_| *self >= 100_000).unwrap_or_else(|| self.grouped())
    }

    fn as_power(&self) -> Option<String> {
        let digits = self.to_string();
        let of_ten =
            (digits.trim_end_matches('0') == "1").then(|| format!("10^{}", digits.len() - 1));
        of_ten.or_else(|| (self.0.count_ones() == 1).then(|| format!("2^{}", self.0.bits() - 1)))
    }
}

impl From<u64> for BigCount {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl PartialEq<u64> for BigCount {
    fn eq(&self, other: &u64) -> bool {
        self.0.to_u64() == Some(*other)
    }
}

impl PartialOrd<u64> for BigCount {
    fn partial_cmp(&self, other: &u64) -> Option<Ordering> {
        Some(self.0.to_u64().map_or(Ordering::Greater, |own| own.cmp(other)))
    }
}

macro_rules! arithmetic {
    ($($trait:ident $method:ident),*) => {$(
        arithmetic!($trait $method on BigCount);
        arithmetic!($trait $method on &BigCount);
    )*};
    ($trait:ident $method:ident on $left:ty) => {
        impl $trait<&BigCount> for $left {
            type Output = BigCount;

            fn $method(self, other: &BigCount) -> BigCount {
                BigCount((&self.0).$method(&other.0))
            }
        }

        impl $trait<u64> for $left {
            type Output = BigCount;

            fn $method(self, other: u64) -> BigCount {
                BigCount((&self.0).$method(other))
            }
        }
    };
}
arithmetic!(Add add, Sub sub, Mul mul, Div div, Rem rem);

impl AddAssign<&Self> for BigCount {
    fn add_assign(&mut self, other: &Self) {
        self.0 += &other.0;
    }
}

impl SubAssign<&Self> for BigCount {
    fn sub_assign(&mut self, other: &Self) {
        self.0 -= &other.0;
    }
}

impl fmt::Display for BigCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why some text is no count of generations.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    #[error("a count of generations is a whole number, such as 5000, 5,000, 2^60, 10^9 or 1e9")]
    Malformed,
    #[error("generations cannot be counted past 2^{}", BigCount::MAX_EXPONENT)]
    TooLarge,
}

/// For a count of generations.
impl FromStr for BigCount {
    type Err = CountError;

    fn from_str(text: &str) -> Result<Self, CountError> {
        let text = text.trim();
        let count = if let Some((base, exponent)) = text.split_once('^') {
            power(&whole(base)?, &whole(exponent)?)?
        } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
            let (units, decimals) = factor.split_once('.').unwrap_or((factor, ""));
            let (decimals, exponent) = (decimals.trim_end_matches('0'), whole(exponent)?);
            if exponent < decimals.len() as u64 {
                return Err(CountError::Malformed);
            }
            let scale = power(&10.into(), &(exponent - decimals.len() as u64))?;
            whole(&format!("{units}{decimals}"))? * &scale
        } else {
            whole(text)?
        };
        if count.is_past_last_generation() { Err(CountError::TooLarge) } else { Ok(count) }
    }
}

fn whole(text: &str) -> Result<BigCount, CountError> {
    let text = text.trim();
    let digits = without_commas(text.strip_prefix('+').unwrap_or(text));
    let digits = digits.ok_or(CountError::Malformed)?;
    // Parsing takes time by the square of the length.
    if digits.trim_start_matches('0').len() as u64 > BigCount::MAX_EXPONENT {
        return Err(CountError::TooLarge);
    }
    digits.parse().map(BigCount).map_err(|_| CountError::Malformed)
}

fn power(base: &BigCount, exponent: &BigCount) -> Result<BigCount, CountError> {
    let exponent = exponent.saturating_u64().min(BigCount::MAX_EXPONENT + 1);
    if base.0.bits().saturating_sub(1) * exponent > BigCount::MAX_EXPONENT {
        return Err(CountError::TooLarge);
    }
    Ok(BigCount(base.0.pow(exponent as u32)))
}

/// In Zivot's own files it is a number if 64 bits hold it, and else its digits as text.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
enum StoredCount {
    Small(u64),
    Digits(String),
}

impl serde::Serialize for BigCount {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = || StoredCount::Digits(self.to_string());
        self.0.to_u64().map_or_else(digits, StoredCount::Small).serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for BigCount {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match StoredCount::deserialize(deserializer)? {
            StoredCount::Small(number) => Ok(number.into()),
            StoredCount::Digits(digits) => digits.parse().map_err(serde::de::Error::custom),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn powers_and_exponents_are_read_exactly() {
        let read = |text: &str| text.parse::<BigCount>().map(|count| count.to_string());
        for (text, digits) in [
            ("2^60", "1152921504606846976"),
            (" 10 ^ 9 ", "1000000000"),
            ("1e9", "1000000000"),
            ("1.50E+1", "15"),
            ("1,000", "1000"),
            ("+007", "7"),
            ("2^100", "1267650600228229401496703205376"),
            ("1^99999999999999999999", "1"),
            ("0^0", "1"),
        ] {
            assert_eq!(read(text).as_deref(), Ok(digits), "{text}");
        }
        for text in ["", "-1", "1,5", "1.5", "1.25e1", "2^", "e9", "2^2^2", "1_000", "1e-3", "٣"] {
            assert_eq!(read(text), Err(CountError::Malformed), "{text}");
        }
        assert!(read("2^1000").is_ok());
        for text in ["2^1001", "3^700", "1e302", "9^99999999999999999999", &"9".repeat(100_000)] {
            assert_eq!(read(text), Err(CountError::TooLarge));
        }
    }

    #[test]
    fn long_numbers_are_cut_short_for_people() {
        let brief = |text: &str| text.parse::<BigCount>().unwrap().in_brief();
        assert_eq!(
            ["1e18", "2^70", "1e30", "3^100"].map(brief),
            ["1,000,000,000,000,000,000", "2^70", "10^30", "5.153×10^47"]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded_cases())]
        #[test]
        fn what_is_shown_can_be_typed(factor in prop_oneof![Just(1), any::<u64>()], exponent in 0u64..900) {
            let count = BigCount::power_of_two(exponent) * factor;
            prop_assert_eq!(count.as_typed().parse(), Ok(count.clone()));
            prop_assert_eq!(count.grouped().parse(), Ok(count));
        }
    }
}
