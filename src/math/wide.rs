//! Vectors of `f64`, for the steps between an `f32` input and an `f32` result.

#[inline]
pub(super) fn norm<const N: usize>(components: [f64; N]) -> f64 {
    components.iter().map(|component| component * component).sum::<f64>().sqrt()
}

#[inline]
pub(super) fn unit<const N: usize>(components: [f64; N]) -> [f64; N] {
    let length = norm(components);
    components.map(|component| component / length)
}

#[inline]
pub(super) fn cross([ax, ay, az]: [f64; 3], [bx, by, bz]: [f64; 3]) -> [f64; 3] {
    [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx]
}

#[inline]
pub(super) fn dot([ax, ay, az]: [f64; 3], [bx, by, bz]: [f64; 3]) -> f64 {
    ax * bx + ay * by + az * bz
}
