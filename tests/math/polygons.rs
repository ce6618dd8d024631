use std::cmp::Ordering;

use game_math_lab::math::{
    Segment2, Vec2, Winding, YAxis, convex_overlap, is_convex, orientation, polygon_contains,
    triangle_contains, winding,
};
use parry2d_f64::math::Pose;
use parry2d_f64::query::intersection_test;
use parry2d_f64::shape::Triangle;

use crate::sample::{SCALES, aabb, everyday, extreme, for_all, grid, parry, power, v2};

fn triangle([a, b, c, d, e, f]: [f32; 6]) -> [Vec2; 3] {
    [v2(a, b), v2(c, d), v2(e, f)]
}

fn robust_sign(points: [Vec2; 3]) -> Ordering {
    let [a, b, c] = points.map(|point| robust::Coord { x: point.x, y: point.y });
    robust::orient2d(a, b, c).partial_cmp(&0.0).unwrap()
}

#[test]
fn orientation_agrees_with_robust() {
    let check =
        |points @ [a, b, c]: [Vec2; 3]| assert_eq!(orientation(a, b, c), robust_sign(points));
    for_all(extreme(), |numbers| check(triangle(numbers)));
    for_all(everyday(), |[a, b, c, d, t]| check([v2(a, b), v2(c, d), v2(a, b).lerp(v2(c, d), t)]));
    for_all(extreme(), |[a, b, c]| check([v2(a, a), v2(b, b), v2(c, c.next_down().max(f32::MIN))]));
    // Two points on a line through the origin, and one so near it that their products drown it.
    for_all(everyday(), |[a, b, c, d]| {
        for (far, close) in [(power(100), power(46)), (power(-40), power(-94))] {
            let (p, q, r) = (v2(a, b) * far, v2(a, b) * (-2.0 * far), v2(c, d) * close);
            [[p, q, r], [q, r, p], [r, p, q]].into_iter().for_each(check);
        }
    });
    for bad in [f32::NAN, f32::INFINITY] {
        assert_eq!(orientation(v2(1.0, 2.0), v2(3.0, 1.0), v2(1.0, bad)), Ordering::Equal);
    }
}

#[test]
fn orientation_sees_what_plain_floats_round_away() {
    let [a, b, c] = triangle([0.5, 0.5f32.next_up(), 12.0, 12.0, 24.0, 24.0]);
    assert_eq!((b - a).perp_dot(c - a), 0.0);
    assert_eq!([orientation(a, b, c), orientation(b, a, c)], [Ordering::Greater, Ordering::Less]);
}

#[test]
fn winding_swaps_when_y_points_down() {
    let turns = |y_axis| [1.0, 0.0, -1.0].map(|y| winding(Vec2::ZERO, Vec2::X, v2(2.0, y), y_axis));
    assert_eq!(
        turns(YAxis::Up),
        [Winding::CounterClockwise, Winding::Collinear, Winding::Clockwise]
    );
    assert_eq!(
        turns(YAxis::Down),
        [Winding::Clockwise, Winding::Collinear, Winding::CounterClockwise]
    );
}

#[test]
fn a_triangle_holds_the_points_that_split_its_area() {
    for_all((grid(), grid()), |(corners, [x, y])| {
        let (all @ [a, b, c], point) =
            (triangle(corners.map(|it| it as f32)), v2(x as f32, y as f32));
        let area = |a: Vec2, b: Vec2, c: Vec2| (b - a).perp_dot(c - a).abs();
        let mut want = area(point, b, c) + area(a, point, c) + area(a, b, point) == area(a, b, c);
        if area(a, b, c) == 0.0 {
            want = Segment2::new(a, b).contains(point) || Segment2::new(a, c).contains(point);
        }
        assert_eq!(triangle_contains(all, point), want);
    });
    assert!(!triangle_contains([Vec2::ZERO, Vec2::X, Vec2::Y], v2(f32::NAN, 0.0)));
    assert!(triangle_contains([Vec2::ZERO, Vec2::X, Vec2::X], v2(0.5, 0.0)));
}

#[test]
fn convex_means_an_area_without_a_dent() {
    let house = [v2(0.0, 0.0), v2(2.0, 0.0), v2(3.0, 2.0), v2(1.0, 3.0), v2(-1.0, 2.0)];
    assert!(is_convex(&house) && is_convex(&[4, 3, 3, 1, 0].map(|i| house[i])));
    assert!(is_convex(&[Vec2::ZERO, Vec2::X, v2(2.0, 0.0), Vec2::Y]));
    assert!(!is_convex(&[0, 2, 4, 1, 3].map(|i| house[i])));
    assert!(!is_convex(&[Vec2::ZERO, Vec2::X, v2(0.2, 0.2), Vec2::Y]));
    assert!(!is_convex(&[]) && !is_convex(&[Vec2::ZERO, Vec2::X, -Vec2::X]));
    assert!(!is_convex(&[Vec2::ZERO, Vec2::X, Vec2::Y, v2(f32::NAN, 0.0)]));
}

#[test]
fn convex_overlap_agrees_with_parry_and_with_boxes() {
    for_all((everyday(), everyday()), |(first, second)| {
        let [a, b] = [first, second].map(triangle);
        let [c, d] = [a, b].map(|corners| Triangle::from(corners.map(parry)));
        let theirs = intersection_test(&Pose::IDENTITY, &c, &Pose::IDENTITY, &d).unwrap();
        assert_eq!(convex_overlap(&a, &b), theirs.intersecting);
    });
    for_all(grid(), |whole| {
        let [a, b, c, d, e, f, g, h] = whole.map(|number| number as f32);
        let (first, second) = (aabb(a, b, c, d), aabb(e, f, g, h));
        let want = a != c && b != d && e != g && f != h && first.overlaps(second);
        let repeated = [0, 0, 3, 2, 1].map(|i| second.corners()[i]);
        assert_eq!(convex_overlap(&first.corners(), &repeated), want);
    });
}

#[test]
fn containing_a_point_agrees_with_parry_and_includes_the_border() {
    for_all((proptest::collection::vec(grid(), 0..9), grid()), |(corners, [x, y])| {
        let is_on = |([ax, ay], [bx, by]): (&[i32; 2], &[i32; 2])| {
            (ax - x) * (by - y) == (ay - y) * (bx - x)
                && (ax - x) * (bx - x) + (ay - y) * (by - y) <= 0
        };
        let is_on_border = corners.iter().zip(corners.iter().cycle().skip(1)).any(is_on);
        let theirs: Vec<_> = corners.iter().map(|corner| corner.map(f64::from).into()).collect();
        // Slightly above the point, where no corner is level with it and no edge passes between.
        let probe = [f64::from(x), f64::from(y) + 0.01].into();
        let want = is_on_border || parry2d_f64::utils::point_in_poly2d(probe, &theirs);
        for scale in SCALES {
            let point = |[x, y]: [i32; 2]| v2(x as f32, y as f32) * scale;
            let polygon: Vec<_> = corners.iter().copied().map(point).collect();
            assert_eq!(polygon_contains(&polygon, point([x, y])), want);
        }
    });
    let sliver = [v2(-1e30, -1e30), v2(1e30, 1e30), v2(1e30, -1e30)];
    let points = [v2(1e-30, 0.0), v2(-1e-30, 0.0), v2(f32::NAN, 0.0)];
    assert_eq!(points.map(|point| polygon_contains(&sliver, point)), [true, false, false]);
}
