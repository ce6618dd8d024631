//! Seeded random numbers that are the same on every platform and in every release.

use game_math_lab::math::Vec2;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// PCG32, with the mapping to ranges done here: `rand` changes its own between versions.
#[derive(Clone, Debug, PartialEq)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// An unbiased integer from 0 to `bound - 1`. `bound` is at least 1.
    pub fn below(&mut self, bound: u32) -> u32 {
        // The outputs under 2³² mod bound are the surplus that would favour small results.
        let surplus = bound.wrapping_neg() % bound;
        loop {
            let output = self.next_u32();
            if output >= surplus {
                return output % bound;
            }
        }
    }

    /// A float in [0, 1), from 24 bits: with more, rounding could reach 1.
    pub fn unit(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A float from `-reach` to `reach`.
    pub fn within(&mut self, reach: f32) -> f32 {
        (2.0 * self.unit() - 1.0) * reach
    }

    /// A point whose components are each [`within`](Self::within) `reach`.
    pub fn point_within(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.within(reach), self.within(reach))
    }
}
