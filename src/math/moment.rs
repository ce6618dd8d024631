use super::exact::sum_of_products;

/// When a moving face reaches a still one. It stays a fraction, so that two compare exactly.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub start: f64,
    pub face: f64,
    /// Positive.
    pub speed: f64,
}

impl Moment {
    pub(super) const START: Self = Self { start: 0.0, face: 0.0, speed: 1.0 };
    pub(super) const END: Self = Self { start: 0.0, face: 1.0, speed: 1.0 };

    #[inline]
    pub(super) fn time(self) -> f64 {
        (self.face - self.start) / self.speed
    }

    #[inline]
    pub(super) fn is_before(self, other: Self) -> bool {
        let lead = sum_of_products([
            (other.face, self.speed),
            (-other.start, self.speed),
            (-self.face, other.speed),
            (self.start, other.speed),
        ]);
        lead > 0.0
    }
}
