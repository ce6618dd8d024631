//! An engine of careful f32 formulas that shares no code with the lab, with faults to switch on.

use std::f32::consts::{PI, TAU};

use glam::{EulerRot, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};
use libm::{acosf, asinf, atan2f, cosf, expf, logf, powf, sinf, tanf};

type Answer = Option<Vec<f32>>;

/// The fault is one of the names below, or empty for none.
pub fn answer(op: &str, a: &[f32], fault: &str) -> Answer {
    match op.split_once('.').unwrap_or((op, op)) {
        ("scalar" | "tile" | "angle", name) => Some(vec![number(op, name, a, fault)]),
        ("vec2" | "vec3", name) => {
            vector(name, a, if op.starts_with("vec2") { 2 } else { 3 }, fault)
        }
        ("quat", name) => rotation(name, a, fault),
        ("mat4", name) => matrix(name, a, fault),
        ("ray", name) => Some(vec![ray(name, a, fault)?]),
        (_, name) => flat(name, a, fault),
    }
}

fn wrap(angle: f32) -> f32 {
    atan2f(sinf(angle), cosf(angle))
}

fn number(op: &str, name: &str, a: &[f32], fault: &str) -> f32 {
    match (name, fault) {
        ("lerp", _) if op == "angle.lerp" => wrap(a[0] + wrap(a[1] - a[0]) * a[2]),
        ("lerp", "snaps near the end") if a[2] > 0.999 => a[1],
        ("lerp", _) => a[0] * (1.0 - a[2]) + a[1] * a[2],
        ("damp", _) => a[1] + (a[0] - a[1]) * expf(-a[2] * a[3]),
        ("modulo", "subtracts a rounded multiple") => a[0] - a[1] * (a[0] / a[1]).floor(),
        ("modulo", _) => a[0].rem_euclid(a[1]) % a[1],
        ("index", "multiplies by the reciprocal") => (a[0] * (1.0 / a[1])).floor(),
        ("index", "keeps 17 bits") => (a[0] / a[1]).floor().clamp(-65536.0, 65535.0),
        ("index", _) => (a[0] / a[1]).floor(),
        ("wrap", "gives up after 500 turns") if a[0].abs() > 500.0 * TAU => a[0],
        ("wrap", _) => wrap(a[0]),
        ("sin", "reduces in f32") => sinf(a[0] % TAU),
        ("sin", _) => sinf(a[0]),
        ("cos", "reads past its table") if a[0].rem_euclid(TAU) > TAU - 0.01 => 0.0,
        ("cos", _) => cosf(a[0]),
        ("acos", _) => acosf(a[0]),
        ("sqrt", _) => a[0].sqrt(),
        ("exp", "cuts off between -30 and -40") if (-40.0..-30.0).contains(&a[0]) => 0.0,
        ("exp", _) => expf(a[0]),
        ("pow", "takes a logarithm") => expf(a[1] * logf(a[0])),
        ("pow", _) => powf(a[0], a[1]),
        ("atan2", "has an epsilon") if a[1].abs() < 1e-6 => PI / 2.0 * a[0].signum(),
        _ => atan2f(a[0], a[1]),
    }
}

/// Two numbers or three, as a point in space.
fn lifted(a: &[f32]) -> Vec3 {
    Vec3::new(a[0], a[1], a.get(2).copied().unwrap_or(0.0))
}

fn unit(vector: Vec3) -> Vec3 {
    (vector / vector.abs().max_element()).normalize()
}

fn vector(name: &str, a: &[f32], size: usize, fault: &str) -> Answer {
    let (v, w) = (lifted(&a[..size]), lifted(&a[a.len() - size..]));
    let list = |vector: Vec3| vector.to_array()[..size].to_vec();
    Some(match (name, fault) {
        ("length", _) => vec![v.length()],
        ("normalize", "skips nearly unit vectors") if (v.length() - 1.0).abs() < 5e-5 => list(v),
        ("normalize", _) => list(unit(v)),
        ("dot", _) => vec![v.dot(w)],
        ("cross", "snaps to zero") if v.cross(w).length() < 1e-6 => vec![0.0; 2 * size - 3],
        ("cross", _) if size == 2 => vec![v.cross(w).z],
        ("cross", _) => list(v.cross(w)),
        ("project", "has an epsilon") if w.length_squared() < 1e-8 => list(Vec3::ZERO),
        ("project", _) => list(unit(w) * v.dot(unit(w))),
        ("reflect", _) => list(v - 2.0 * v.dot(w) * w),
        ("rotate", _) => list(v * cosf(a[2]) + Vec3::Z.cross(v) * sinf(a[2])),
        ("angle", "does not clamp") => vec![acosf(unit(v).dot(unit(w)))],
        ("angle", _) => vec![atan2f(v.cross(w).z.abs(), v.dot(w))],
        (_, "multiplies by the sign") if v.cross(w).z == 0.0 => vec![0.0],
        _ => vec![atan2f(v.cross(w).z, v.dot(w))],
    })
}

fn rotation(name: &str, a: &[f32], fault: &str) -> Answer {
    let (q, v) = (|at| Quat::from_slice(&a[at..]), |at| Vec3::from_slice(&a[at..]));
    let turn = match (name, fault) {
        ("rotate", _) => return Some((q(0) * v(4)).to_array().to_vec()),
        ("angle_between", "does not clamp") => {
            return Some(vec![2.0 * acosf(q(0).dot(q(4)).abs())]);
        }
        ("angle_between", _) => {
            let between = q(0).conjugate() * q(4);
            return Some(vec![2.0 * atan2f(between.xyz().length(), between.w.abs())]);
        }
        ("to_euler", _) => return Some(to_euler(q(0), fault)),
        ("from_axis_angle", _) => Quat::from_axis_angle(v(0), a[3]),
        ("from_to", _) => from_to(v(0), v(3), fault),
        ("mul", _) => q(0) * q(4),
        ("slerp", _) => slerp(q(0), q(4), a[8], fault),
        ("from_euler", _) => Quat::from_euler(EulerRot::ZYX, a[2], a[1], a[0]),
        (_, "uses only the trace" | "copies signs") => {
            let root = |x: f32, y: f32, z: f32| {
                (1.0 + x * a[0] + y * a[4] + z * a[8]).max(0.0).sqrt() / 2.0
            };
            let (skew, w) = (Vec3::new(a[5] - a[7], a[6] - a[2], a[1] - a[3]), root(1.0, 1.0, 1.0));
            let sizes =
                Vec3::new(root(1.0, -1.0, -1.0), root(-1.0, 1.0, -1.0), root(-1.0, -1.0, 1.0));
            let axis =
                if fault == "copies signs" { sizes.copysign(skew) } else { skew / (4.0 * w) };
            Quat::from_vec4(axis.extend(w))
        }
        _ => Quat::from_mat3(&Mat3::from_cols_slice(a)),
    };
    Some(turn.to_array().to_vec())
}

fn from_to(from: Vec3, to: Vec3, fault: &str) -> Quat {
    let (from, to) =
        if fault == "needs unit vectors" { (from, to) } else { (unit(from), unit(to)) };
    let w = 1.0 + from.dot(to);
    let axis = match fault {
        "flips about one axis" => from.cross(Vec3::new(0.0, 1.0, -1.0)),
        _ => from.any_orthogonal_vector(),
    };
    let limit = if fault == "flips too soon" { 1e-4 } else { 1e-6 };
    Quat::from_vec4(if w < limit { axis.extend(0.0) } else { from.cross(to).extend(w) }.normalize())
}

fn slerp(a: Quat, b: Quat, t: f32, fault: &str) -> Quat {
    let dot = a.dot(b);
    let b =
        if dot == 0.0 && fault == "multiplies by the sign" { b * 0.0 } else { b * dot.signum() };
    match fault {
        "stays put when close" if dot.abs() > 0.9999 => a,
        _ if dot.abs() > 0.9995 && fault != "divides by the sine" => {
            (a * (1.0 - t) + b * t).normalize()
        }
        _ => {
            let angle = acosf(dot.abs().min(1.0));
            (a * sinf((1.0 - t) * angle) + b * sinf(t * angle)) / sinf(angle)
        }
    }
}

fn to_euler(q: Quat, fault: &str) -> Vec<f32> {
    let m = Mat3::from_quat(q);
    let (sine, cosine) = (-m.x_axis.z, m.x_axis.truncate().length());
    let pitch = if fault == "does not clamp" { asinf(sine) } else { atan2f(sine, cosine) };
    let limit = match fault {
        "locks too soon" => 0.04,
        "ignores gimbal lock" => -1.0,
        _ => 5e-4,
    };
    if cosine < limit {
        return vec![0.0, pitch, atan2f(-m.y_axis.x, m.y_axis.y)];
    }
    vec![atan2f(m.y_axis.z, m.z_axis.z), pitch, atan2f(m.x_axis.y, m.x_axis.x)]
}

fn matrix(name: &str, a: &[f32], fault: &str) -> Answer {
    let (m, v) = (|at| Mat4::from_cols_slice(&a[at..]), |at| Vec3::from_slice(&a[at..]));
    let result = match (name, fault) {
        ("transform_point", _) => return Some(m(0).transform_point3(v(16)).to_array().to_vec()),
        ("transform_direction", _) => {
            return Some(m(0).transform_vector3(v(16)).to_array().to_vec());
        }
        ("decompose", _) => return Some(decompose(m(0), fault)),
        ("inverse", "has an epsilon") if m(0).determinant().abs() < 1e-12 => return None,
        ("inverse", _) if m(0).determinant() == 0.0 => return None,
        ("inverse", _) => m(0).inverse(),
        ("mul", "takes both as affine") if a[15] == 1.0 && a[31] == 1.0 => {
            let mut product = m(0) * m(16);
            product.w_axis.w = 1.0;
            product
        }
        ("mul", _) => m(0) * m(16),
        ("compose", _) => {
            Mat4::from_scale_rotation_translation(v(7), Quat::from_slice(&a[3..]), v(0))
        }
        ("perspective", _) => {
            let (zoom, slope) = (1.0 / tanf(a[0] / 2.0), a[3] / (a[2] - a[3]));
            let [z, w] = [Vec4::new(0.0, 0.0, slope, -1.0), Vec4::Z * slope * a[2]];
            Mat4::from_cols(Vec4::X * zoom / a[1], Vec4::Y * zoom, z, w)
        }
        _ => {
            let right = v(6).cross(v(0) - v(3));
            let is_short = right.length() < 1e-5 && fault.ends_with("has an epsilon");
            let is_checked = !fault.starts_with("looks along up");
            let gives_up = if right == Vec3::ZERO { is_checked } else { is_short };
            if gives_up {
                return None;
            }
            let (x, z) = (unit(right), unit(v(0) - v(3)));
            let rows = [x, z.cross(x), z].map(|axis| axis.extend(-axis.dot(v(0))));
            Mat4::from_cols(rows[0], rows[1], rows[2], Vec4::W).transpose()
        }
    };
    Some(result.to_cols_array().to_vec())
}

fn decompose(m: Mat4, fault: &str) -> Vec<f32> {
    let columns = [m.x_axis, m.y_axis, m.z_axis].map(Vec4::truncate);
    let [x, y, z] = columns.map(unit);
    let is_mirrored = match fault {
        "loses a mirror" => false,
        "has an epsilon" => m.determinant() < -1e-12,
        _ => x.cross(y).dot(z) < 0.0,
    };
    let x = if is_mirrored { -x } else { x };
    let scale = [columns[0].dot(x), columns[1].dot(y), columns[2].dot(z)];
    let q = Quat::from_mat3(&Mat3::from_cols(x, y, z));
    [&m.w_axis.to_array()[..3], &q.to_array(), &scale].concat()
}

fn ray(name: &str, a: &[f32], fault: &str) -> Option<f32> {
    let size = if matches!(name, "aabb" | "circle") { 2 } else { 3 };
    let v = |index: usize| lifted(&a[index * size..(index + 1) * size]);
    let (origin, direction) = (v(0), v(1));
    let distance = match name {
        "plane" => {
            let (approach, d) =
                (v(2).dot(direction), if fault == "negates d" { -a[9] } else { a[9] });
            let limit = if fault == "has an epsilon" { 1e-6 } else { 0.0 };
            let is_parallel = approach.abs() <= limit && fault != "divides by zero";
            (!is_parallel).then(|| (d - v(2).dot(origin)) / approach)?
        }
        "circle" | "sphere" => {
            let (to_centre, radius) = (v(2) - origin, a[3 * size]);
            let ahead = to_centre.dot(direction);
            let aside = match fault {
                "cancels" => to_centre.length_squared() - ahead * ahead,
                _ => (to_centre - direction * ahead).length_squared(),
            };
            let depth = radius * radius - aside;
            let misses = depth < 0.0 || (depth == 0.0 && fault == "misses a touch");
            (!misses).then(|| ahead - depth.sqrt())?
        }
        "triangle" => triangle(origin - v(2), direction, v(3) - v(2), v(4) - v(2), fault)?,
        _ => slabs(v(2) - origin, v(3) - origin, direction, size, fault)?,
    };
    let nearest = if fault == "ignores close hits" { 1e-4 } else { 0.0 };
    (distance >= nearest || fault == "hits behind itself").then_some(distance)
}

fn triangle(start: Vec3, direction: Vec3, ab: Vec3, ac: Vec3, fault: &str) -> Option<f32> {
    let (p, q) = (direction.cross(ac), start.cross(ab));
    let determinant = ab.dot(p);
    let [u, v, distance] =
        [start.dot(p), direction.dot(q), ac.dot(q)].map(|it| it * (1.0 / determinant));
    let slack = if fault == "pads its edges" { 1e-4 } else { 0.0 };
    let misses = match fault {
        "has an epsilon" => determinant.abs() < 1e-7,
        "misses a touch" => u + v == 1.0,
        _ => false,
    };
    (!misses && determinant != 0.0 && u >= -slack && v >= -slack && u + v <= 1.0 + slack)
        .then_some(distance)
}

fn slabs(min: Vec3, max: Vec3, direction: Vec3, size: usize, fault: &str) -> Option<f32> {
    let (mut enter, mut leave) = (0.0_f32, f32::INFINITY);
    for axis in 0..size {
        let limit = if fault == "has an epsilon" { 1e-6 } else { 0.0 };
        if direction[axis].abs() <= limit && fault != "multiplies 0 by infinity" {
            (min[axis] <= 0.0 && max[axis] >= 0.0).then_some(())?;
            continue;
        }
        let [a, b] = [min, max].map(|face| face[axis] * (1.0 / direction[axis]));
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    (enter <= leave).then_some(enter)
}

fn flat(name: &str, a: &[f32], fault: &str) -> Answer {
    let p = |at| Vec2::from_slice(&a[at..]);
    let flag = |holds: bool| vec![f32::from(holds)];
    Some(match name {
        "sees" => {
            let to = p(6) - p(0);
            flag(to.length() <= a[5] && p(2).dot(to) >= cosf(a[4]) * to.length())
        }
        "orientation" => {
            let area = (p(2) - p(0)).perp_dot(p(4) - p(0));
            let limit = if fault == "has an epsilon" { 1e-9 } else { 0.0 };
            vec![if area.abs() <= limit { 0.0 } else { area.signum() }]
        }
        "overlaps" => flag(p(0).cmple(p(6)).all() && p(4).cmple(p(2)).all()),
        "sweep" => sweep(p(6) - p(2), p(8) - p(0), p(4), fault)?,
        "intersect" => crossing([p(0), p(2), p(4), p(6)], fault)?.to_array().to_vec(),
        "distance" if crossing([p(0), p(2), p(4), p(6)], "").is_some() => vec![0.0],
        "distance" => {
            let gap = |(end, from, to)| {
                let (along, offset) = (p(to) - p(from), p(end) - p(from));
                let is_a_point =
                    along.length_squared() <= if fault == "has an epsilon" { 1e-10 } else { 0.0 };
                let share =
                    if is_a_point { 0.0 } else { offset.dot(along) / along.length_squared() };
                (offset - along * share.clamp(0.0, 1.0)).length()
            };
            vec![
                [(0, 4, 6), (2, 4, 6), (4, 0, 2), (6, 0, 2)]
                    .map(gap)
                    .into_iter()
                    .reduce(f32::min)?,
            ]
        }
        _ => {
            flag(contains(p(0), &a[2..].chunks(2).map(Vec2::from_slice).collect::<Vec<_>>(), fault))
        }
    })
}

fn sweep(min: Vec2, max: Vec2, delta: Vec2, fault: &str) -> Answer {
    let (mut enter, mut leave, mut normal) = (f32::NEG_INFINITY, f32::INFINITY, Vec2::ZERO);
    for axis in 0..2 {
        if delta[axis].abs() <= if fault == "has an epsilon" { 1e-7 } else { 0.0 } {
            (min[axis] < 0.0 && max[axis] > 0.0).then_some(())?;
            continue;
        }
        let (a, b) = (min[axis] / delta[axis], max[axis] / delta[axis]);
        if a.min(b) > enter {
            (enter, normal) = (a.min(b), Vec2::AXES[axis] * -delta[axis].signum());
        }
        leave = leave.min(a.max(b));
    }
    (enter <= leave && (0.0..=1.0).contains(&enter)).then(|| vec![enter, normal.x, normal.y])
}

fn crossing([a, b, c, d]: [Vec2; 4], fault: &str) -> Option<Vec2> {
    let within =
        |p: Vec2, from: Vec2, to: Vec2| p.cmpge(from.min(to)).all() && p.cmple(from.max(to)).all();
    let ends = [(a, c, d), (b, c, d), (c, a, b), (d, a, b)];
    let sides = ends.map(|(end, from, to)| (to - from).perp_dot(end - from));
    let boxes_meet = a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all();
    if !boxes_meet || (fault == "has an epsilon" && (b - a).perp_dot(d - c).abs() < 1e-9) {
        return None;
    }
    let touch = ends
        .iter()
        .zip(sides)
        .find(|((end, from, to), side)| *side == 0.0 && within(*end, *from, *to));
    let straddle = |x: f32, y: f32| (x < 0.0 && y > 0.0) || (x > 0.0 && y < 0.0);
    let crosses = straddle(sides[0], sides[1]) && straddle(sides[2], sides[3]);
    let touch = touch.filter(|_| fault != "misses a touch").map(|it| it.0.0);
    touch.or(crosses.then(|| a + (b - a) * (sides[0] / (sides[0] - sides[1]))))
}

fn contains(point: Vec2, corners: &[Vec2], fault: &str) -> bool {
    let corners =
        if fault == "holds 16 corners" { &corners[..corners.len().min(16)] } else { corners };
    let crosses = |&index: &usize| {
        let (a, b) = (corners[index], corners[(index + 1) % corners.len()]);
        let spans = match fault {
            "counts a corner twice" => a.y.min(b.y) <= point.y && point.y <= a.y.max(b.y),
            "skips nearly level edges" if (a.y - b.y).abs() < 1e-6 => false,
            _ => (a.y > point.y) != (b.y > point.y),
        };
        spans && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    (0..corners.len()).filter(crosses).count() % 2 == 1
}
