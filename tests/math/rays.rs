use game_math_lab::math::{Circle, Dir2, DirError, Ray2, Vec2};
use parry2d_f64::math::Pose;
use parry2d_f64::query::{Ray, RayCast};
use parry2d_f64::shape::Ball;

use crate::sample::{
    SCALES, aabb, d2, dir, everyday, for_all, grid, near_each, parry, parry_box, power, rounded, v2,
};

#[test]
fn casts_agree_with_parry_at_any_scale() {
    for_all(everyday(), |[x, y, dx, dy, a, b, c, d]| {
        let theirs = Ray::new(parry(v2(x, y)), parry(v2(dx, dy)).normalize());
        let to_box = parry_box(aabb(a, b, c, d)).cast_local_ray(&theirs, f64::MAX, true);
        let center = Pose::from_translation(parry(v2(a, b)));
        let to_disc = Ball::new(c.abs().into()).cast_ray(&center, &theirs, f64::MAX, true);
        for (s, stride) in SCALES.into_iter().zip(SCALES.into_iter().rev()) {
            let ours = Ray2::along(v2(x, y) * s, v2(dx, dy) * stride).unwrap();
            let disc = Circle::new(v2(a, b) * s, c.abs() * s);
            for (got, want) in [
                (ours.cast_aabb(aabb(a * s, b * s, c * s, d * s)), to_box),
                (ours.cast_circle(disc), to_disc),
            ] {
                assert_eq!(got.is_some(), want.is_some());
                rounded(got.unwrap_or(0.0) / s, want.unwrap_or(0.0));
            }
            near_each(
                (ours.point_at(d * s) / s).to_array(),
                theirs.point_at(d.into()).to_array(),
                1e-6,
            );
        }
    });
}

#[test]
fn a_ray_along_a_face_hits() {
    let (tile, ray) = (aabb(0.0, 0.0, 1.0, 1.0), Ray2::new(v2(-1.0, 0.0), Dir2::X));
    assert!((tile.min().y * (1.0 / Vec2::X.y)).is_nan());
    assert_eq!(ray.cast_aabb(tile), Some(1.0));
    for corner in tile.corners() {
        for way in [Dir2::X, Dir2::Y, -Dir2::X, -Dir2::Y] {
            let side_first = if tile.contains(corner - way * 1.0) { 2.0 } else { 3.0 };
            assert_eq!(Ray2::new(corner - way * 3.0, way).cast_aabb(tile), Some(side_first));
            assert_eq!(Ray2::new(corner + way * 3.0, way).cast_aabb(tile), None);
            assert_eq!(Ray2::new(corner, way).cast_aabb(tile), Some(0.0));
        }
    }
    assert_eq!(Ray2::new(v2(-1.0, -1e-45), Dir2::X).cast_aabb(tile), None);
}

#[test]
fn a_ray_aimed_at_a_corner_hits() {
    for_all(grid(), |whole| {
        let [x, y, a, b, c, d] = whole.map(|number| number as f32);
        for corner in aabb(a, b, c, d).corners() {
            if let Ok(ray) = Ray2::along(v2(x, y), corner - v2(x, y)) {
                assert!(
                    ray.cast_aabb(aabb(a, b, c, d)).unwrap() <= corner.distance(v2(x, y)).next_up()
                );
            }
        }
    });
}

#[test]
fn hitting_a_disc_agrees_with_integers() {
    for_all(grid(), |whole @ [x, y, dx, dy, cx, cy, r]| {
        let (ox, oy) = (cx - x, cy - y);
        let passes =
            ox * dx + oy * dy > 0 && (ox * dy - oy * dx).pow(2) <= r * r * (dx * dx + dy * dy);
        let [a, b, c, d, e, f, g] = whole.map(|number| number as f32);
        if let Ok(ray) = Ray2::along(v2(a, b), v2(c, d)) {
            let want = r >= 0 && (passes || ox * ox + oy * oy <= r * r);
            assert_eq!(ray.cast_circle(Circle::new(v2(e, f), g)).is_some(), want);
        }
    });
}

#[test]
fn grazing_a_disc_is_decided_exactly() {
    for scale in SCALES {
        let ray = Ray2::along(v2(-10.0, -5.0) * scale, v2(3.0, 4.0)).unwrap();
        let cast = |radius| ray.cast_circle(Circle::new(Vec2::ZERO, radius * scale));
        assert_eq!([cast(5.0), cast(5f32.next_down())], [Some(10.0 * scale), None]);
    }
    let cast = |y| Ray2::new(v2(-power(60), y), Dir2::X).cast_circle(Circle::new(-Vec2::Y, 1.0));
    assert_eq!([cast(0.0), cast(1e-30)], [Some(power(60)), None]);
    let grazing_start = Ray2::new(v2(1e-30, 0.0), -Dir2::X);
    assert_eq!(grazing_start.cast_circle(Circle::new(-Vec2::X, 1.0)), Some(1e-30));
}

#[test]
fn a_ray_needs_a_direction() {
    assert_eq!(Ray2::along(Vec2::X, Vec2::ZERO).map(Ray2::origin), Err(DirError::Zero));
    assert_eq!(Ray2::along(Vec2::X, v2(f32::NAN, 0.0)).map(Ray2::origin), Err(DirError::NotFinite));
    assert_eq!(Ray2::along(Vec2::X, Vec2::Y).map(Ray2::origin), Ok(Vec2::X));
}

#[test]
fn a_ray_gives_back_its_direction() {
    for_all(everyday(), |[x, y]| {
        assert_eq!(Ray2::new(Vec2::X, dir(x, y)).direction(), dir(x, y));
        for scale in SCALES {
            let got = Ray2::along(Vec2::X, v2(x, y) * scale).unwrap().direction().as_vec2();
            near_each(got.to_array(), d2(v2(x, y)).normalize().to_array(), 2e-7);
        }
    });
}
