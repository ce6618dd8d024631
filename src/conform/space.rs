//! Vectors, rotations and transforms in f64, for making questions and comparing answers.

use std::array::from_fn;

pub type Vector = [f64; 3];

pub fn wide(numbers: &[f32]) -> Vec<f64> {
    numbers.iter().map(|&number| number.into()).collect()
}

pub fn narrow(numbers: &[f64]) -> Vec<f32> {
    numbers.iter().map(|&number| number as f32).collect()
}

/// The largest absolute value. NaN counts as infinite, whereas `f64::max` would ignore it.
pub fn largest(numbers: impl IntoIterator<Item = f64>) -> f64 {
    numbers
        .into_iter()
        .map(|x| if x.is_nan() { f64::INFINITY } else { x.abs() })
        .fold(0.0, f64::max)
}

pub fn scaled(vector: &[f64], factor: f64) -> Vec<f64> {
    vector.iter().map(|part| part * factor).collect()
}

/// `start + step × count`
pub fn moved(start: &[f64], step: &[f64], count: f64) -> Vec<f64> {
    start.iter().zip(step).map(|(start, step)| start + step * count).collect()
}

pub fn offset(from: &[f64], to: &[f64]) -> Vec<f64> {
    moved(to, from, -1.0)
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

pub fn unit(vector: &[f64]) -> Vec<f64> {
    let length = length(vector);
    vector.iter().map(|part| part / length).collect()
}

pub fn cross(a: &[f64], b: &[f64]) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

/// `vector` turned by the unit quaternion `q`.
pub fn rotated(q: &[f64], vector: &[f64]) -> Vector {
    let once = cross(q, vector);
    let twice = cross(q, &once);
    from_fn(|i| vector[i] + 2.0 * (q[3] * once[i] + twice[i]))
}

/// The columns of the matrix of a quaternion of any length.
pub fn axes(q: &[f64]) -> [Vector; 3] {
    let q = unit(q);
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| rotated(&q, &axis))
}

/// The quaternion of Rz·Ry·Rx.
pub fn from_euler(angles: &[f64]) -> [f64; 4] {
    let [(sx, cx), (sy, cy), (sz, cz)] = from_fn(|i| libm::sincos(angles[i] / 2.0));
    [
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    ]
}

/// The matrix of a translation, a quaternion and a scale.
pub fn composed(parts: &[f64]) -> [f64; 16] {
    let axes = axes(&parts[3..7]);
    from_fn(|index| match (index / 4, index % 4) {
        (3, 3) => 1.0,
        (_, 3) => 0.0,
        (3, row) => parts[row],
        (column, row) => axes[column][row] * parts[7 + column],
    })
}

/// A perspective matrix whose depth runs from 0 to 1, and the same for -1 to 1 and for 1 to 0.
pub fn depth_ranges(matrix: &[f64]) -> [Vec<f64>; 3] {
    [(1.0, 0.0), (2.0, -1.0), (-1.0, 1.0)].map(|(span, near)| {
        let mut matrix = matrix.to_vec();
        matrix.chunks_mut(4).for_each(|column| column[2] = span * column[2] + near * column[3]);
        matrix
    })
}
