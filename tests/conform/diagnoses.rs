//! Mistakes of convention are named in words, and other faults are not given their names.

use std::f64::consts::PI;

use crate::engine::{Engine, operations, times};

#[track_caller]
fn diagnosed(words: &str, engine: &Engine) {
    let ran = engine.conform(&[]);
    ran.ends(1, &[&format!("  diagnosis: {words}")]);
    assert_eq!(ran.stdout.matches("diagnosis").count(), 1);
}

fn transpose(matrix: &mut [f64]) {
    let before = matrix.to_vec();
    (0..16).for_each(|index| matrix[index] = before[index % 4 * 4 + index / 4]);
}

#[test]
fn degrees_for_radians() {
    const WORDS: &str = "degrees for radians";
    for factor in [PI / 180.0, 180.0 / PI] {
        for (op, place) in [("vec2.rotate", 2), ("quat.from_axis_angle", 3), ("cone.sees", 4)] {
            diagnosed(WORDS, &Engine::misreading(op, |args| args[place] *= factor));
        }
        for op in ["vec2.angle", "vec2.signed_angle", "quat.angle_between", "angle.wrap"] {
            diagnosed(WORDS, &Engine::sound().miswriting(op, times(factor)));
        }
    }
    let engine = Engine::misreading("angle.lerp", |args| times(PI / 180.0)(&mut args[..2]));
    diagnosed(WORDS, &engine.miswriting("angle.lerp", times(180.0 / PI)));
}

#[test]
fn mirrored_sides() {
    const WORDS: &str = "mirrored sides";
    for op in ["vec2.cross", "vec3.cross", "vec2.signed_angle", "orientation"] {
        diagnosed(WORDS, &Engine::sound().miswriting(op, times(-1.0)));
    }
    for (op, place) in [("vec2.rotate", 2), ("quat.from_axis_angle", 3), ("quat.rotate", 3)] {
        diagnosed(WORDS, &Engine::misreading(op, |args| args[place] *= -1.0));
    }
    diagnosed(WORDS, &Engine::misreading("quat.from_to", |args| args.rotate_left(3)));
}

#[test]
fn a_transposed_matrix() {
    for op in ["mat4.inverse", "mat4.transform_point", "mat4.transform_direction"] {
        diagnosed("transposed matrix", &Engine::misreading(op, transpose));
    }
}

#[test]
fn reversed_product_order() {
    diagnosed(
        "reversed product order",
        &Engine::misreading("quat.mul", |args| args.rotate_left(4)),
    );
}

#[test]
fn w_first() {
    let read = |args: &mut [f64]| args.chunks_exact_mut(4).for_each(|q| q.rotate_left(1));
    let write = |result: &mut [f64]| result.rotate_right(1);
    for op in ["quat.from_axis_angle", "quat.from_to", "quat.mul", "quat.slerp"] {
        diagnosed("w first", &Engine::sound().miswriting(op, write));
    }
    for op in ["quat.rotate", "quat.mul", "quat.slerp"] {
        diagnosed("w first", &Engine::misreading(op, read));
    }
    diagnosed("w first", &Engine::misreading("quat.mul", read).miswriting("quat.mul", write));
}

#[test]
fn simpler_patterns() {
    diagnosed("flipped sign", &Engine::sound().miswriting("vec2.reflect", times(-1.0)));
    diagnosed("full angle", &Engine::misreading("cone.sees", |args| args[4] /= 2.0));
    for op in ["cone.sees", "aabb.overlaps"] {
        diagnosed(
            "inverted answer",
            &Engine::sound().miswriting(op, |flag| flag[0] = 1.0 - flag[0]),
        );
    }
}

#[test]
fn faults_without_a_pattern_get_no_name() {
    for factor in [1.0001, 1.001, 0.0, 2.0] {
        let engine = operations()
            .iter()
            .fold(Engine::sound(), |engine, op| engine.miswriting(op, times(factor)));
        let ran = engine.conform(&[]);
        assert_eq!(ran.with_status("FAIL").len(), operations().len());
        assert!(!ran.stdout.contains("diagnosis"), "{}", ran.stdout);
    }
}

#[test]
fn mistakes_of_3d_engines() {
    let swap_halves = |args: &mut [f64]| args.rotate_left(args.len() / 2);
    diagnosed("reversed product order", &Engine::misreading("mat4.mul", swap_halves));
    diagnosed("swapped arguments", &Engine::misreading("scalar.atan2", swap_halves));
    diagnosed("opposite sign of d", &Engine::misreading("ray.plane", |args| args[9] *= -1.0));
    diagnosed("degrees for", &Engine::misreading("quat.from_euler", times(PI / 180.0)));
    diagnosed("transposed matrix", &Engine::sound().miswriting("mat4.compose", transpose));
    diagnosed(
        "w first",
        &Engine::sound().miswriting("mat4.decompose", |it| it[3..7].rotate_right(1)),
    );
    let rows = |m: &mut [f64]| [(1, 3), (2, 6), (5, 7)].into_iter().for_each(|(a, b)| m.swap(a, b));
    diagnosed("transposed matrix", &Engine::misreading("quat.from_mat3", rows));

    // The inverse of the rotation by the opposite angles.
    let other_order = Engine::misreading("quat.from_euler", times(-1.0))
        .miswriting("quat.from_euler", |q| times(-1.0)(&mut q[..3]));
    diagnosed("reversed Euler order", &other_order);

    let looks_away =
        |args: &mut [f64]| (0..3).for_each(|i| args[3 + i] = 2.0 * args[i] - args[3 + i]);
    diagnosed("left-handed camera", &Engine::misreading("mat4.look_at", looks_away));
    let down_z = |matrix: &mut [f64]| times(-1.0)(&mut matrix[8..12]);
    diagnosed("left-handed camera", &Engine::sound().miswriting("mat4.perspective", down_z));
}
