use game_math_lab::math::{Vec2, catmull_rom, cubic_bezier};
use glam::DVec2;

use crate::sample::{d2, everyday, extreme, for_all, near_each, v2};

fn points([a, b, c, d, e, f, g, h]: [f32; 8]) -> [Vec2; 4] {
    [v2(a, b), v2(c, d), v2(e, f), v2(g, h)]
}

/// Barry and Goldman's pyramid, with knots spaced by the square root of distance.
fn pyramid(points: [DVec2; 4], share: f64) -> DVec2 {
    let mut knots = [0.0; 4];
    for i in 1..4 {
        knots[i] = knots[i - 1] + points[i].distance(points[i - 1]).sqrt();
    }
    let t = knots[1] + (knots[2] - knots[1]) * share;
    let mix = |a: DVec2, b, i: usize, j: usize| a.lerp(b, (t - knots[i]) / (knots[j] - knots[i]));
    let [a, b, c] = [0, 1, 2].map(|i| mix(points[i], points[i + 1], i, i + 1));
    mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2)
}

#[test]
fn curves_agree_with_their_textbook_forms() {
    for_all((everyday(), 0f32..1.0), |(numbers, share)| {
        let (ours, t) = (points(numbers), f64::from(share));
        let ([a, b, c, d], s) = (ours.map(d2), 1.0 - t);
        let bernstein = a * s * s * s + b * 3.0 * s * s * t + c * 3.0 * s * t * t + d * t * t * t;
        near_each(cubic_bezier(ours, share).to_array(), bernstein.to_array(), 1e-6);
        near_each(catmull_rom(ours, share).to_array(), pyramid([a, b, c, d], t).to_array(), 1e-6);
    });
}

#[test]
fn curves_meet_their_ends_exactly() {
    for_all(extreme(), |numbers| {
        let all @ [a, b, c, d] = points(numbers);
        assert_eq!([0.0, 1.0].map(|t| cubic_bezier(all, t)), [a, d]);
        assert_eq!([0.0, 1.0].map(|t| catmull_rom(all, t)), [b, c]);
    });
}

#[test]
fn repeated_points_do_not_divide_by_zero() {
    let (a, b) = (v2(1.0, 2.0), v2(3.0, 6.0));
    assert!(pyramid([a, a, b, b].map(d2), 0.5).is_nan());
    assert_eq!(catmull_rom([a, a, b, b], 0.5), v2(2.0, 4.0));
    assert_eq!([catmull_rom([b, a, a, b], 0.5), catmull_rom([a; 4], 0.5)], [a; 2]);
}
