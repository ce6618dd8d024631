use std::f32::consts::{FRAC_PI_4, PI};

use game_math_lab::math::{ConeError, Dir2, Vec2, VisionCone};

use crate::sample::{d2, dir, everyday, extreme, for_all, grid, power, v2};

fn cone(half_angle: f32, range: f32) -> VisionCone {
    VisionCone::new(Vec2::ZERO, Dir2::X, half_angle, range).unwrap()
}

#[test]
fn sight_depends_on_the_offset_from_the_eye() {
    let (eye, behind) = (v2(100.0, 0.0), v2(95.0, 0.0));
    assert!(behind.normalize_or_zero_within(1e-6).dot(Vec2::X) >= FRAC_PI_4.cos());
    assert!(!VisionCone::new(eye, Dir2::X, FRAC_PI_4, 50.0).unwrap().sees(behind));
    for_all((everyday(), 0f32..3.5, 0f32..30.0), |([ex, ey, fx, fy, tx, ty], half, range)| {
        let offset = d2(v2(tx, ty)) - d2(v2(ex, ey));
        let want = offset.length() <= f64::from(range)
            && d2(v2(fx, fy)).angle_to(offset).abs() <= f64::from(half);
        for scale in [1.0, power(66), power(120)] {
            let cone = VisionCone::new(v2(ex, ey) * scale, dir(fx, fy), half, range * scale);
            assert_eq!(cone.unwrap().sees(v2(tx, ty) * scale), want);
        }
    });
}

#[test]
fn the_edge_is_seen_and_no_more() {
    for_all(grid(), |[x, y]| {
        let ahead = v2(x as f32, y as f32);
        let Ok(facing) = Dir2::new(ahead) else { return };
        let edges = [
            (0.0, ahead),
            (FRAC_PI_4, ahead + ahead.perp()),
            (PI / 2.0, -ahead.perp()),
            (PI, -ahead),
        ];
        for (half, target) in edges {
            let sees = |half| {
                VisionCone::new(Vec2::ZERO, facing, half, 99.0)
                    .is_some_and(|cone| cone.sees(target))
            };
            assert!(sees(half) && !sees(half - 1e-6), "{half}");
        }
    });
    assert!(cone(1.0, 5.0).sees(v2(4.0, 3.0)) && !cone(1.0, 5f32.next_down()).sees(v2(4.0, 3.0)));
    assert!(cone(6.0, f32::INFINITY).sees(v2(-f32::MAX, 0.0)));
}

#[test]
fn a_target_at_the_eye_is_seen_if_in_range() {
    assert!(cone(0.0, 0.0).sees(Vec2::ZERO) && !cone(0.0, 0.0).sees(v2(1e-5, 0.0)));
    assert!(cone(0.1, 1.0).sees(v2(-0.99e-4, 0.0)) && !cone(0.1, 1.0).sees(v2(-1.01e-4, 0.0)));
    assert!(!cone(PI, 1.0).sees(v2(f32::NAN, 0.0)));
}

#[test]
fn a_cone_needs_sound_numbers() {
    for (x, half, range) in [
        (f32::NAN, 1.0, 1.0),
        (0.0, -0.1, 1.0),
        (0.0, 1.0, -0.1),
        (0.0, f32::NAN, 1.0),
        (0.0, 1.0, f32::NAN),
    ] {
        assert_eq!(VisionCone::new(v2(x, 0.0), Dir2::X, half, range), None);
    }
}

#[track_caller]
fn crowd_agrees(cone: VisionCone, targets: &[Vec2]) {
    let want: Vec<_> = targets.iter().map(|&target| cone.sees(target)).collect();
    let mut seen: Vec<_> = want.iter().map(|seen| !seen).collect();
    cone.sees_each(targets, &mut seen);
    assert_eq!(seen, want, "{cone:?} {targets:?}");
}

#[test]
fn a_crowd_gets_the_same_answers_as_each_target() {
    for_all(proptest::collection::vec(everyday(), 0..300), |points| {
        let targets: Vec<_> = points.iter().map(|&[x, y]| v2(x, y)).collect();
        crowd_agrees(VisionCone::new(v2(1.0, -2.0), dir(3.0, 4.0), 1.0, 9.0).unwrap(), &targets);
    });
    for_all((extreme(), everyday(), 0f32..3.5), |([ex, ey, tx, ty, range], [fx, fy], half)| {
        for range in [range.abs(), f32::INFINITY] {
            let cone = VisionCone::new(v2(ex, ey), dir(fx, fy), half, range).unwrap();
            for target in [v2(tx, ty), v2(f32::NAN, ty), v2(tx, f32::INFINITY)] {
                crowd_agrees(cone, &[target]);
            }
        }
    });
}

#[test]
fn a_crowd_on_the_outline_gets_the_same_answers_too() {
    for_all((everyday(), 0f32..3.5, 0.1f32..1.0), |([ex, ey, fx, fy], half, share)| {
        // The second is at the eye; the squares of the last two are about to overflow.
        for range in [1e-30, 1e-4, 1.0, 3e5, power(63) * 1.99, power(64)] {
            let (eye, facing) = (v2(ex, ey) * range, dir(fx, fy));
            let cone = VisionCone::new(eye, facing, half, range).unwrap();
            for nudge in (-4..=4).map(|steps| 1.0 + steps as f32 * f32::EPSILON) {
                for (angle, reach) in [(half * nudge, share), (half * share, nudge), (half, nudge)]
                {
                    crowd_agrees(cone, &[eye + facing.as_vec2().rotate_by(angle) * reach * range]);
                }
            }
        }
    });
}

#[test]
#[should_panic(expected = "one place for each target")]
fn a_crowd_needs_room_for_its_answers() {
    cone(1.0, 1.0).sees_each(&[Vec2::X], &mut []);
}

#[test]
fn a_refusal_names_the_argument() {
    for (eye, half_angle, range, error, word) in [
        (v2(0.0, f32::INFINITY), 1.0, 1.0, ConeError::Eye, "eye"),
        (Vec2::ZERO, -1.0, 1.0, ConeError::HalfAngle, "half angle"),
        (Vec2::ZERO, f32::NAN, 1.0, ConeError::HalfAngle, "half angle"),
        (Vec2::ZERO, 1.0, -1.0, ConeError::Range, "range"),
        (Vec2::ZERO, 1.0, f32::NAN, ConeError::Range, "range"),
    ] {
        assert_eq!(VisionCone::try_new(eye, Dir2::X, half_angle, range), Err(error));
        assert!(error.to_string().contains(word));
    }
}

#[test]
fn cones_are_equal_when_they_cover_the_same_ground() {
    let cone =
        |half_angle, range| VisionCone::try_new(Vec2::X, Dir2::Y, half_angle, range).unwrap();
    assert_eq!(cone(4.0, 1.0), cone(5.0, 1.0));
    assert_ne!(cone(1.0, 1.0), cone(2.0, 1.0));
    assert_ne!(cone(1.0, 1.0), cone(1.0, 2.0));
}
