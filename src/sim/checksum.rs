//! A running hash of game states that is the same on every platform.

use std::fmt;

use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::character::Character;

/// Each addition is hashed with xxh3, seeded by all that came before. Written as 16 hex digits,
/// since many JSON readers round a 64-bit number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum(pub u64);

impl Checksum {
    pub fn add_bytes(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }

    pub fn add(&mut self, character: &Character) {
        let Character { x, vx, remainder_x, y, vy, remainder_y } = *character;
        let pair = |low, high| canonical_bits(low) | canonical_bits(high) << 32;
        let words = [x as u64, pair(vx, remainder_x), y as u64, pair(vy, remainder_y)];
        self.add_bytes(words.map(u64::to_le_bytes).as_flattened());
    }
}

/// The sign of a NaN or of a zero can differ by CPU.
fn canonical_bits(value: f32) -> u64 {
    if value.is_nan() { 0x7fc0_0000 } else { (value + 0.0).to_bits().into() }
}

impl fmt::Display for Checksum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl Serialize for Checksum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(characters: &[Character]) -> u64 {
        let mut checksum = Checksum::default();
        characters.iter().for_each(|character| checksum.add(character));
        checksum.0
    }

    #[test]
    fn the_last_bit_of_every_field_counts_and_so_does_order() {
        let (rest, bit) = (Character::default(), f32::from_bits(1));
        let changed = [
            Character { x: 1, ..rest },
            Character { vx: bit, ..rest },
            Character { remainder_x: bit, ..rest },
            Character { y: 1, ..rest },
            Character { vy: bit, ..rest },
            Character { remainder_y: bit, ..rest },
        ];
        let mut seen = std::collections::BTreeSet::from([of(&[rest, rest])]);
        for one in changed {
            assert!(seen.insert(of(&[one, rest])) && seen.insert(of(&[rest, one])), "{one:?}");
        }
    }

    #[test]
    fn the_signs_of_zero_and_nan_do_not_count() {
        let with = |vx, vy| of(&[Character { vx, vy, ..Character::default() }]);
        assert_eq!(with(0.0, f32::NAN), with(-0.0, -f32::NAN));
    }
}
