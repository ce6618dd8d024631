//! glam:  cargo build && game-math-lab conform -- target/debug/glam-adapter

use glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};
use glam::{EulerRot, FloatExt, Mat3, Mat4, Quat, Vec2, Vec3};
use serde_json::{Value, from_value, json};

#[allow(clippy::disallowed_methods, reason = "a game on glam calls std's functions")]
fn answer(op: &str, a: &[f32]) -> Value {
    let v2 = |i: usize| Vec2::from_slice(&a[i..]);
    let v3 = |i: usize| Vec3::from_slice(&a[i..]);
    let quat = |i: usize| Quat::from_slice(&a[i..]);
    let matrix = || Mat4::from_cols_slice(a);
    let columns = |m: Mat4| Some(m.to_cols_array().into());
    let result: Option<Vec<f32>> = match op {
        "scalar.lerp" => Some(vec![FloatExt::lerp(a[0], a[1], a[2])]),
        "vec2.length" => Some(vec![v2(0).length()]),
        "vec2.normalize" => v2(0).try_normalize().map(|v| v.to_array().into()),
        "vec3.normalize" => v3(0).try_normalize().map(|v| v.to_array().into()),
        "vec2.dot" => Some(vec![v2(0).dot(v2(2))]),
        "vec2.cross" => Some(vec![v2(0).perp_dot(v2(2))]),
        "vec3.cross" => Some(v3(0).cross(v3(3)).to_array().into()),
        "vec2.project" => Some(v2(0).project_onto(v2(2)).to_array().into()),
        "vec3.project" => Some(v3(0).project_onto(v3(3)).to_array().into()),
        "vec2.reflect" => Some(v2(0).reflect(v2(2)).to_array().into()),
        "vec2.rotate" => Some(Vec2::from_angle(a[2]).rotate(v2(0)).to_array().into()),
        "vec2.angle" => Some(vec![v2(0).extend(0.0).angle_between(v2(2).extend(0.0))]),
        "vec2.signed_angle" => Some(vec![v2(0).angle_to(v2(2))]),
        "mat4.inverse" => matrix().try_inverse().and_then(columns),
        "mat4.transform_point" => Some(matrix().transform_point3(v3(16)).to_array().into()),
        "mat4.transform_direction" => Some(matrix().transform_vector3(v3(16)).to_array().into()),
        "quat.from_axis_angle" => Some(Quat::from_axis_angle(v3(0), a[3]).to_array().into()),
        "quat.from_to" => Some(Quat::from_rotation_arc(v3(0), v3(3)).to_array().into()),
        "quat.mul" => Some((quat(0) * quat(4)).to_array().into()),
        "quat.rotate" => Some((quat(0) * v3(4)).to_array().into()),
        "quat.slerp" => Some(quat(0).slerp(quat(4), a[8]).to_array().into()),
        "quat.angle_between" => Some(vec![quat(0).angle_between(quat(4))]),
        "scalar.sin" => Some(vec![a[0].sin()]),
        "scalar.cos" => Some(vec![a[0].cos()]),
        "scalar.acos" => Some(vec![a[0].acos()]),
        "scalar.sqrt" => Some(vec![a[0].sqrt()]),
        "scalar.exp" => Some(vec![a[0].exp()]),
        "scalar.pow" => Some(vec![a[0].powf(a[1])]),
        "scalar.atan2" => Some(vec![a[0].atan2(a[1])]),
        "mat4.mul" => columns(matrix() * Mat4::from_cols_slice(&a[16..])),
        "mat4.look_at" => columns(look_at_mat4(v3(0), v3(3), v3(6))),
        "mat4.perspective" => columns(perspective(a[0], a[1], a[2], a[3])),
        "mat4.compose" => columns(Mat4::from_scale_rotation_translation(v3(7), quat(3), v3(0))),
        "mat4.decompose" => {
            let (scale, rotation, translation) = matrix().to_scale_rotation_translation();
            Some([&translation.to_array()[..], &rotation.to_array(), &scale.to_array()].concat())
        }
        "quat.from_mat3" => Some(Quat::from_mat3(&Mat3::from_cols_slice(a)).to_array().into()),
        "quat.from_euler" => {
            Some(Quat::from_euler(EulerRot::XYZEx, a[0], a[1], a[2]).to_array().into())
        }
        "quat.to_euler" => Some(<[f32; 3]>::from(quat(0).to_euler(EulerRot::XYZEx)).into()),
        _ => return json!({ "unsupported": true }),
    };
    // Bits, because serde_json writes NaN and the infinities as null.
    match result {
        Some(numbers) => json!({ "bits": numbers.iter().map(|x| x.to_bits()).collect::<Vec<_>>() }),
        None => json!({ "result": null }),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for line in std::io::stdin().lines() {
        let mut request: Value = serde_json::from_str(&line?)?;
        let op: String = from_value(request["op"].take())?;
        let mut reply = answer(&op, &from_value::<Vec<f32>>(request["args"].take())?);
        reply["id"] = request["id"].take();
        println!("{reply}");
    }
    Ok(())
}
