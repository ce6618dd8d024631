use game_math_lab::math::{Aabb2, Circle, Dir2, Vec2};
use parry2d_f64::bounding_volume::BoundingVolume;
use parry2d_f64::math::Pose;
use parry2d_f64::query::{PointQuery, ShapeCastOptions, cast_shapes};
use parry2d_f64::shape::Cuboid;

use crate::sample::{
    SCALES, aabb, everyday, extreme, for_all, grid, near, near_each, parry, parry_box, rounded, v2,
};

fn swept(moving: Aabb2, delta: Vec2, obstacle: Aabb2) -> Option<(f32, Dir2)> {
    moving.sweep(delta, obstacle).map(|hit| (hit.time, hit.normal))
}

#[test]
fn a_box_knows_its_corners() {
    let tile = Aabb2::from_min_size(v2(4.0, 2.0), v2(-3.0, 5.0));
    assert_eq!(tile.corners(), [v2(1.0, 2.0), v2(4.0, 2.0), v2(4.0, 7.0), v2(1.0, 7.0)]);
    assert_eq!(tile.translated(v2(1.0, -2.0)), aabb(5.0, 5.0, 2.0, 0.0));
    assert!(tile.corners().iter().all(|&corner| tile.contains(corner)));
    // Equal corners keep their order, whatever the CPU thinks of two zeros.
    assert!(aabb(0.0, 0.0, -0.0, 0.0).max().x.is_sign_negative());
}

#[test]
fn overlaps_agree_with_parry() {
    for_all(everyday(), |[a, b, c, d, e, f, g, h]| {
        let (first, second) = (aabb(a, b, c, d), aabb(e, f, g, h));
        let (theirs, point) = (parry_box(first), parry(v2(e, f)));
        assert_eq!(first.overlaps(second), theirs.intersects(&parry_box(second)));
        assert_eq!(first.contains(v2(e, f)), theirs.contains_local_point(point));
        let reached = theirs.distance_to_local_point(point, true) < f64::from(g);
        assert_eq!(Circle::new(v2(e, f), g).overlaps_aabb(first), reached);
    });
}

#[test]
fn touching_is_not_overlap() {
    let tile = aabb(0.0, 0.0, 1.0, 1.0);
    for step in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y, v2(1.0, 1.0)] {
        assert!(
            !tile.overlaps(tile.translated(step)) && tile.overlaps(tile.translated(step * 0.999))
        );
    }
    let reaches = |x, y, radius| Circle::new(v2(x, y), radius).overlaps_aabb(tile);
    assert!(!reaches(4.0, 5.0, 5.0) && reaches(4.0, 5.0, 5f32.next_up()));
    assert!(reaches(0.5, 0.5, 0.0) && !reaches(1.0, 0.5, 0.0) && !reaches(0.5, 0.5, -1.0));
}

#[test]
fn discs_agree_with_integers_at_any_scale() {
    for_all(grid(), |whole @ [ax, ay, r, bx, by, s]| {
        let apart = (ax - bx).pow(2) + (ay - by).pow(2);
        for scale in SCALES {
            let [a, b, c, d, e, f] = whole.map(|number| number as f32 * scale);
            let (first, second) = (Circle::new(v2(a, b), c), Circle::new(v2(d, e), f));
            assert_eq!(first.contains(second.center), r >= 0 && apart <= r * r);
            assert_eq!(first.overlaps(second), r >= 0 && s >= 0 && apart < (r + s).pow(2));
        }
    });
    assert!(!Circle::new(Vec2::ZERO, 1e30).contains(v2(1e30, 1e-30)));
}

#[test]
fn a_fast_box_does_not_tunnel() {
    let (bullet, delta, wall) =
        (aabb(-0.5, 0.0, 0.5, 1.0), v2(16.666666, 0.0), aabb(6.5, 0.0, 9.5, 1.0));
    assert!(!bullet.overlaps(wall) && !bullet.translated(delta).overlaps(wall));
    let (time, normal) = swept(bullet, delta, wall).unwrap();
    near(time, 0.36, 1e-7);
    assert_eq!(normal, -Dir2::X);
    let (point, sheet) = (aabb(0.0, 0.0, 0.0, 0.0), aabb(-1.0, -1.0, 1.0, -1.0));
    assert_eq!(swept(point, v2(0.0, -1e30), sheet), Some((1e-30, Dir2::Y)));
    assert_eq!(swept(point, v2(1.0, -4.0), sheet), Some((0.25, Dir2::Y)));
}

#[test]
fn sweeps_agree_with_parry() {
    for_all(everyday(), |[a, b, c, d, e, f, g, h, x, y]| {
        let (moving, obstacle) = (aabb(a, b, c, d), aabb(e, f, g, h));
        if moving.overlaps(obstacle) {
            return;
        }
        let [(here, shape), (there, other)] = [moving, obstacle].map(parry_box).map(|bounds| {
            (Pose::from_translation(bounds.center()), Cuboid::new(bounds.half_extents()))
        });
        let (delta, still, options) =
            (v2(x, y), parry(Vec2::ZERO), ShapeCastOptions::with_max_time_of_impact(1.0));
        let theirs =
            cast_shapes(&here, parry(delta), &shape, &there, still, &other, options).unwrap();
        let ours = swept(moving, delta, obstacle);
        assert_eq!(ours.is_some(), theirs.is_some());
        if let Some(((time, normal), hit)) = ours.zip(theirs) {
            near(time, hit.time_of_impact, 1e-6);
            near_each(normal.as_vec2().to_array(), hit.normal2.to_array(), 1e-3);
        }
    });
}

/// On the grid every contact falls on a sixth of the move, so twelfths see each contact and each gap.
#[test]
fn sweeps_agree_with_small_exact_steps() {
    for_all((grid(), grid()), |(corners @ [_, _, _, _, _, _, _, _], [x, y])| {
        let [a, b, c, d, e, f, g, h] = corners.map(|number| 12.0 * number as f32);
        let (moving, obstacle, step) = (aabb(a, b, c, d), aabb(e, f, g, h), v2(x as f32, y as f32));
        if (a == c && e == g) || (b == d && f == h) {
            return;
        }
        let first = (0..=13u8).find(|&i| moving.translated(step * f32::from(i)).overlaps(obstacle));
        let want = first.map(|i| f32::from(i.saturating_sub(1)) / 12.0);
        for scale in SCALES {
            let [from, to] = [moving, obstacle]
                .map(|it| Aabb2::from_corners(it.min() * scale, it.max() * scale));
            assert_eq!(swept(from, step * 12.0 * scale, to).map(|hit| hit.0), want);
        }
    });
}

#[test]
fn sweeps_at_the_border() {
    let tile = aabb(0.0, 0.0, 1.0, 1.0);
    let from = |x, y, dx, dy| swept(tile.translated(v2(x, y)), v2(dx, dy), tile);
    for (x, y, dx, dy) in [
        (-2.0, 1.0, 4.0, 0.0),
        (-1.0, -2.0, 0.0, 4.0),
        (1.0, 0.0, 1.0, 0.0),
        (-2.0, 0.0, 2.0, 2.0),
        (0.0, -2.0, 2.0, 2.0),
        (1.0, 0.0, 0.0, 0.0),
    ] {
        assert_eq!(from(x, y, dx, dy), None);
    }
    assert_eq!(from(3.0, 0.0, -2.0, 0.0), Some((1.0, Dir2::X)));
    assert_eq!(from(0.0, -1.0, 0.5, 1.0), Some((0.0, -Dir2::Y)));
    assert_eq!(from(-2.0, -2.0, 2.0, 2.0), Some((0.5, -Dir2::X)));
    // A gap far too small for the distance to hold still decides between hit and miss.
    let (point, wall) = (aabb(-1.0, -1.0, -1.0, -1.0), |gap| aabb(gap, -1.0, 1.0, 0.0));
    assert_eq!(swept(point, v2(2.0, 2.0), wall(-1e-30)), Some((0.5, -Dir2::X)));
    assert_eq!(swept(point, v2(2.0, 2.0), wall(1e-30)), None);
    assert_eq!(swept(point, v2(1.0, 0.5), wall(1e-30)), None);
    assert_eq!(swept(point, Vec2::X, aabb(-1.0, -2.0, -1.0, 2.0)), None);
}

#[test]
fn boxes_that_start_overlapping_get_the_shortest_way_out() {
    let tile = aabb(2.0, 5.0, 3.0, 6.0);
    for way in [Dir2::X, Dir2::Y, -Dir2::X, -Dir2::Y] {
        assert_eq!(swept(tile.translated(way * 0.25), Vec2::X, tile), Some((0.0, way)));
    }
    assert_eq!(swept(tile, Vec2::ZERO, tile), Some((0.0, -Dir2::X)));
    let (speck, room) = (aabb(1e-30, 0.0, 1e-30, 0.0), aabb(-1.0, -9.0, 1.0, 9.0));
    assert_eq!(swept(speck, Vec2::ZERO, room), Some((0.0, Dir2::X)));
}

#[test]
fn the_middle_and_the_size_agree_with_parry() {
    for_all(extreme(), |[a, b, c, d]| {
        let ours = aabb(a, b, c, d);
        let (center, size) = (parry_box(ours).center(), parry_box(ours).extents());
        rounded(ours.center().x, center.x);
        rounded(ours.center().y, center.y);
        rounded(ours.size().x, size.x);
        rounded(ours.size().y, size.y);
    });
}
