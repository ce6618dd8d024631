//! Products of the offsets between points in space: exact in sign, and good to 8 digits.
//!
//! Each first subtracts the points in `f64`, which rounds, and multiplies the differences out
//! only if the result cancelled so far that this rounding could show.

use std::array::from_fn;

use super::Vec3;
use super::exact::{is_reliable, product, sum_of_products};
use super::wide::{cross, dot};

/// The offset from the first point to the second, not yet rounded.
#[derive(Clone, Copy)]
pub(super) struct Offset(pub Vec3, pub Vec3);

impl Offset {
    #[inline]
    pub(super) const fn of(vector: Vec3) -> Self {
        Self(Vec3::ZERO, vector)
    }

    #[inline]
    pub(super) fn rounded(self) -> [f64; 3] {
        let ([ax, ay, az], [bx, by, bz]) = (self.0.wide(), self.1.wide());
        [bx - ax, by - ay, bz - az]
    }

    /// The two numbers whose sum is the component along `axis`.
    fn terms(self, axis: usize) -> [f32; 2] {
        [self.1.to_array()[axis % 3], -self.0.to_array()[axis % 3]]
    }
}

/// What `cross(a, b)` would be if nothing in it cancelled. This bounds its rounding error.
#[inline]
pub(super) fn cross_magnitude([ax, ay, az]: [f64; 3], [bx, by, bz]: [f64; 3]) -> [f64; 3] {
    let both = |p: f64, q: f64| p.abs() + q.abs();
    [both(ay * bz, az * by), both(az * bx, ax * bz), both(ax * by, ay * bx)]
}

/// For each component of `vector × offset`, the four exact products whose sum it is.
pub(super) fn cross_terms(vector: Vec3, offset: Offset) -> [[f64; 4]; 3] {
    let vector = vector.to_array();
    from_fn(|axis| {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        let ([a, b], [c, d]) = (offset.terms(last), offset.terms(next));
        let (p, q) = (vector[next], -vector[last]);
        [product(p, a), product(p, b), product(q, c), product(q, d)]
    })
}

/// `vector · offset`.
#[inline]
pub(super) fn dot_with_offset(vector: Vec3, Offset(from, to): Offset) -> f64 {
    let ([x, y, z], [ax, ay, az], [bx, by, bz]) = (vector.wide(), from.wide(), to.wide());
    sum_of_products([(x, bx), (-x, ax), (y, by), (-y, ay), (z, bz), (-z, az)])
}

/// `vector × offset`.
#[inline]
pub(super) fn cross_with_offset(vector: Vec3, offset: Offset) -> [f64; 3] {
    let (a, b) = (vector.wide(), offset.rounded());
    let (estimate, magnitude) = (cross(a, b), cross_magnitude(a, b));
    if (0..3).all(|axis| is_reliable(estimate[axis], magnitude[axis])) {
        return estimate;
    }
    cross_terms(vector, offset).map(|terms| sum_of_products(terms.map(|term| (term, 1.0))))
}

/// `a · (b × c)`: the signed volume of the box that the three span.
#[inline(always)]
pub(super) fn volume(a: Offset, b: Offset, c: Offset) -> f64 {
    let (u @ [x, y, z], v, w) = (a.rounded(), b.rounded(), c.rounded());
    let estimate = dot(u, cross(v, w));
    let magnitude = dot([x.abs(), y.abs(), z.abs()], cross_magnitude(v, w));
    if is_reliable(estimate, magnitude) { estimate } else { volume_multiplied_out(a, b, c) }
}

#[cold]
fn volume_multiplied_out(a: Offset, b: Offset, c: Offset) -> f64 {
    let crosses = [cross_terms(b.1, c), cross_terms(-b.0, c)];
    sum_of_products::<48>(from_fn(|term| {
        let axis = term / 16;
        (a.terms(axis)[term / 8 % 2].into(), crosses[term / 4 % 2][axis][term % 4])
    }))
}

/// `|offset|² - radius²`: negative when the offset is shorter than that.
#[inline]
pub(super) fn clearance(offset: Offset, radius: f32) -> f64 {
    let (squared, reach) = (dot(offset.rounded(), offset.rounded()), product(radius, radius));
    if is_reliable(squared - reach, squared + reach) {
        return squared - reach;
    }
    sum_of_products::<13>(from_fn(|term| match term {
        0..12 => {
            let ends = offset.terms(term / 4);
            (ends[term / 2 % 2].into(), ends[term % 2].into())
        }
        _ => (reach, -1.0),
    }))
}
