//! The seeded inputs of the operations on numbers, vectors, rotations and matrices.

use std::f64::consts::PI;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::draw::Draw;
use super::scenes::scene;
use crate::conform::operations::Operation;
use crate::conform::space::{axes, composed, length, moved, narrow, scaled};
use crate::sim::random::Random;

/// Depends on nothing else, so a longer search, or one of more operations, asks it too.
pub fn input(operation: &Operation, seed: u32, number: u32) -> Vec<f32> {
    let key = u64::from(seed) << 32 | u64::from(number);
    let mut draw = Draw::new(Random::new(xxh3_64_with_seed(operation.name.as_bytes(), key), 0));
    let size = operation.arguments[0].1.size();
    narrow(&match operation.name.split_once('.') {
        Some(("scalar" | "tile" | "angle", _)) => of_numbers(&mut draw, operation.name),
        Some(("vec2" | "vec3", name)) => of_vectors(&mut draw, name, size),
        Some(("quat", name)) => of_rotations(&mut draw, name),
        Some(("mat4", name)) if name != "look_at" => of_matrices(&mut draw, name),
        _ => scene(&mut draw, operation.name),
    })
}

fn of_numbers(draw: &mut Draw, name: &str) -> Vec<f64> {
    let scale = draw.scale();
    match name {
        "scalar.lerp" => [two_ends(draw, scale), vec![draw.share()]].concat(),
        "scalar.damp" => {
            let rate = draw.positive() * draw.magnitude(-6.0, 6.0);
            let frame = draw.positive() * draw.magnitude(-12.0, 2.0);
            [two_ends(draw, scale), vec![rate, draw.pick(&[frame, frame, 1.0 / 60.0])]].concat()
        }
        "scalar.modulo" | "tile.index" => {
            let size = if draw.one_in(4) { draw.whole(50) + 51.0 } else { draw.positive() * scale };
            let (size, reach) = (f64::from(size as f32), draw.pick(&[3, 3, 40, 200_000]));
            let border = draw.whole(reach) * size;
            let beyond = if draw.one_in(2) { draw.between(0.0, size) } else { 0.0 };
            let beside_zero = draw.one_in(10).then(|| draw.tiny() * draw.tiny() * size);
            vec![beside_zero.unwrap_or_else(|| draw.near(border + beyond, size)), size]
        }
        "angle.lerp" => {
            let (start, turn) = (draw.angle(), draw.angle());
            vec![start, draw.pick(&[turn, start + turn]), draw.share()]
        }
        "scalar.acos" => {
            let cosine = libm::cos(draw.angle());
            vec![draw.near(cosine, 1.0).clamp(-1.0, 1.0)]
        }
        "scalar.sqrt" => {
            let root = draw.positive() * scale * draw.scale();
            vec![draw.near(root * root, root * root)]
        }
        "scalar.exp" => {
            let (moderate, doubling) =
                (draw.number(), draw.whole(100) * std::f64::consts::LN_2 / 2.0);
            let choices =
                [moderate, draw.near(doubling, 1.0), draw.between(-85.0, 88.0), draw.tiny()];
            vec![draw.pick(&choices)]
        }
        "scalar.pow" => match draw.below(4) {
            0 => vec![draw.number(), draw.whole(12)],
            1 => vec![1.0 + draw.tiny(), draw.number() * draw.magnitude(0.0, 12.0)],
            _ => {
                let (base, exponent) = (draw.positive() * scale, draw.number());
                vec![base, draw.near(exponent, 1.0)]
            }
        },
        "scalar.atan2" => draw.vector(2),
        _ => vec![draw.angle()],
    }
}

fn two_ends(draw: &mut Draw, scale: f64) -> Vec<f64> {
    let start = draw.number() * scale;
    let ends =
        [draw.number() * scale, draw.number() * draw.scale(), draw.near(start, scale), -start];
    vec![start, draw.pick(&ends)]
}

fn of_vectors(draw: &mut Draw, name: &str, size: usize) -> Vec<f64> {
    let first = draw.vector(size);
    let second = match name {
        "length" | "normalize" => return scaled(&first, draw.near(1.0, 1.0)),
        "rotate" => vec![draw.angle()],
        "reflect" => draw.related(&first),
        _ if draw.one_in(4) => draw.vector(size),
        _ => {
            let lengths = [length(&first), length(&first) * draw.positive(), draw.scale()];
            scaled(&draw.related(&first), draw.pick(&lengths))
        }
    };
    [first, second].concat()
}

fn of_rotations(draw: &mut Draw, name: &str) -> Vec<f64> {
    let q = draw.rotation();
    match name {
        "from_axis_angle" => [draw.unit(3), vec![draw.angle()]].concat(),
        "from_to" => {
            let from = draw.unit(3);
            let to = if draw.one_in(6) { scaled(&from, -1.0) } else { draw.related(&from) };
            [from, to].concat()
        }
        "from_mat3" => axes(&q).concat(),
        "from_euler" => draw.euler_angles().to_vec(),
        "to_euler" => q,
        "rotate" if length(&q[..3]) > 0.0 && draw.one_in(2) => {
            let vector = scaled(&draw.related(&q[..3]), draw.scale());
            [q, vector].concat()
        }
        "rotate" => [q, draw.vector(3)].concat(),
        _ => {
            let choices =
                [draw.related(&q), draw.related(&q), draw.rotation(), scaled(&q, draw.sign())];
            let share = if name == "slerp" { vec![draw.share()] } else { Vec::new() };
            [q, draw.pick(&choices), share].concat()
        }
    }
}

fn of_matrices(draw: &mut Draw, name: &str) -> Vec<f64> {
    match name {
        "compose" => {
            let mut parts = parts(draw);
            if draw.one_in(8) {
                parts[7 + draw.below(3)] = 0.0;
            }
            parts
        }
        "decompose" => composed(&parts(draw)).to_vec(),
        "perspective" => {
            let narrow_or_wide = [draw.magnitude(-10.0, 0.0), PI - draw.magnitude(-6.0, 0.0)];
            let views = [draw.pick(&narrow_or_wide), PI / 2.0, draw.between(0.2, 2.8)];
            let near = draw.positive() * draw.scale();
            let far = near * (1.0 + draw.positive() * draw.magnitude(-6.0, 28.0));
            let aspects = [1.0, 16.0 / 9.0, draw.positive(), draw.magnitude(-8.0, 8.0)];
            vec![draw.pick(&views), draw.pick(&aspects), near, far]
        }
        "inverse" => matrix(draw),
        "mul" => [matrix(draw), matrix(draw)].concat(),
        _ => [affine(draw), draw.vector(3)].concat(),
    }
}

/// A translation, a rotation, and a scale that may be tiny, uneven or a mirror.
fn parts(draw: &mut Draw) -> Vec<f64> {
    let (overall, mut scale) = (draw.scale(), Vec::new());
    let kind = draw.below(4);
    for _ in 0..3 {
        let uneven = [1.0, draw.near(1.0, 1.0), draw.positive(), draw.magnitude(-10.0, 10.0)];
        scale.push(overall * uneven[kind] * draw.pick(&[1.0, 1.0, 1.0, -1.0]));
    }
    [scaled(&draw.point(3), draw.scale()), draw.rotation(), scale].concat()
}

fn affine(draw: &mut Draw) -> Vec<f64> {
    if draw.one_in(2) {
        return composed(&parts(draw)).to_vec();
    }
    let scale = draw.scale();
    let mut columns = [(); 3].map(|()| scaled(&draw.point(3), scale));
    if draw.one_in(5) {
        // Flat, or nearly so.
        let flat = moved(&columns[0], &columns[1], draw.whole(2));
        columns[2] = moved(&flat, &columns[2], draw.near(0.0, 1.0));
        columns.rotate_left(draw.below(3));
    }
    let [x, y, z] = columns;
    [x, vec![0.0], y, vec![0.0], z, vec![0.0], draw.point(3), vec![1.0]].concat()
}

fn matrix(draw: &mut Draw) -> Vec<f64> {
    match draw.below(6) {
        0 => draw.point(16),
        1 => {
            let mut nearly_affine = affine(draw);
            let entry = &mut nearly_affine[3 + 4 * draw.below(4)];
            *entry += draw.magnitude(-12.0, 1.0);
            nearly_affine
        }
        2 => {
            let mut projection = vec![0.0; 16];
            projection[11] = -1.0;
            for index in [0, 5, 10, 14] {
                projection[index] = draw.sign() * draw.positive();
            }
            projection[14] *= draw.scale();
            projection
        }
        _ => affine(draw),
    }
}
