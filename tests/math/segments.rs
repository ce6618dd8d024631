use game_math_lab::math::{Segment2, Vec2};
use parry2d_f64::query::PointQuery;
use parry2d_f64::shape::{Segment, SegmentPointLocation};
use parry2d_f64::utils::{SegmentsIntersection, segments_intersection2d};

use crate::sample::{SCALES, everyday, extreme, for_all, grid, near, near_each, parry, v2};

fn pair([a, b, c, d, e, f, g, h]: [f32; 8]) -> [Segment2; 2] {
    [Segment2::new(v2(a, b), v2(c, d)), Segment2::new(v2(e, f), v2(g, h))]
}

fn in_every_order([a, b]: [Segment2; 2]) -> Vec<[Segment2; 2]> {
    let both = |it: Segment2| [it, Segment2::new(it.end, it.start)];
    both(a).into_iter().flat_map(|a| both(b).map(|b| [[a, b], [b, a]])).flatten().collect()
}

fn parry_distance(a: Segment2, b: Segment2) -> f64 {
    let [a, b] = [a, b].map(|it| Segment::new(parry(it.start), parry(it.end)));
    let still = parry2d_f64::math::Pose::IDENTITY;
    let (on_a, on_b) =
        parry2d_f64::query::details::closest_points_segment_segment_with_locations(&still, &a, &b);
    a.point_at(&on_a).distance(b.point_at(&on_b))
}

#[test]
fn segments_agree_with_parry_at_any_scale() {
    for_all(everyday(), |numbers| {
        let [a, b] = pair(numbers);
        let theirs = Segment::new(parry(a.start), parry(a.end));
        let crossing =
            match segments_intersection2d(theirs.a, theirs.b, parry(b.start), parry(b.end), 0.0) {
                Some(SegmentsIntersection::Point {
                    loc1: place @ SegmentPointLocation::OnEdge(_),
                    ..
                }) => Some(theirs.point_at(&place)),
                _ => None,
            };
        for scale in SCALES {
            let [c, d] = pair(numbers.map(|number| number * scale));
            assert_eq!(c.intersection(d).is_some(), crossing.is_some());
            if let Some((got, want)) = c.intersection(d).zip(crossing) {
                near_each((got / scale).to_array(), want.to_array(), 1e-6);
            }
            near(c.distance(d) / scale, parry_distance(a, b), 2e-6);
            near(
                c.distance_to_point(d.end) / scale,
                theirs.distance_to_local_point(parry(b.end), true),
                2e-6,
            );
        }
    });
}

#[test]
fn touching_collinear_and_empty_segments_agree_with_parry() {
    for_all(grid(), |whole| {
        let [a, b] = pair(whole.map(|number| number as f32));
        let gap = parry_distance(a, b);
        for [a, b] in in_every_order([a, b]) {
            near(a.distance(b), gap, 1e-6);
            assert_eq!(a.intersection(b).is_some(), gap < 1e-9);
            assert_eq!(a.contains(b.end), parry_distance(a, Segment2::new(b.end, b.end)) < 1e-9);
            if let Some(shared) = a.intersection(b) {
                assert!(a.distance_to_point(shared) < 1e-6 && b.distance_to_point(shared) < 1e-6);
            }
        }
    });
}

#[test]
fn a_crossing_stays_on_a_level_segment() {
    let [wall, shot] = pair([600.0, 0.0, 600.0, 450.0, 100.5, 225.0, 602.0, 301.0]);
    let moment = |it: Segment2| it.start.perp_dot(it.end);
    let (up, along) = (wall.start - wall.end, shot.start - shot.end);
    let naive = (along * moment(wall) - up * moment(shot)) / up.perp_dot(along);
    assert!(!wall.contains(naive), "{naive:?}");
    for [a, b] in in_every_order([wall, shot]) {
        assert!(wall.contains(a.intersection(b).unwrap()));
        near(a.intersection(b).unwrap().y, 300.6969, 1e-4);
    }
    for_all(extreme(), |[level, a, b, c, d, e, f]| {
        let [wall, shot] = pair([level, a, level, b, c, d, e, f]);
        assert!(wall.intersection(shot).is_none_or(|point| wall.contains(point)));
        let [floor, shot] = pair([a, level, b, level, c, d, e, f]);
        assert!(shot.intersection(floor).is_none_or(|point| floor.contains(point)));
    });
}

#[test]
fn touching_ends_meet_in_every_order() {
    let splits = |a: Segment2, b: Segment2| {
        let left = |point: Vec2| (a.end - a.start).perp_dot(point - a.start) > 0.0;
        left(b.start) != left(b.end)
    };
    let corner = in_every_order(pair([0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]));
    let naive_hits = corner.iter().filter(|&&[a, b]| splits(a, b) && splits(b, a)).count();
    assert!(0 < naive_hits && naive_hits < corner.len());
    assert!(corner.iter().all(|&[a, b]| a.intersection(b) == Some(Vec2::ZERO)));
    for_all(extreme(), |[x, y, a, b, c, d]| {
        for [a, b] in in_every_order(pair([x, y, a, b, x, y, c, d])) {
            assert!(a.intersection(b).is_some_and(|point| a.contains(point) && b.contains(point)));
        }
    });
}

#[test]
fn parallel_segments_have_a_distance() {
    let numbers = [0.0, 0.0, 1.0, 0.0, 3.0, 1.0, 4.0, 1.0];
    let [a, b] = pair(numbers);
    let (u, v, w) = (a.end - a.start, b.end - b.start, a.start - b.start);
    assert!(
        ((u.dot(v) * v.dot(w) - v.dot(v) * u.dot(w)) / (u.dot(u) * v.dot(v) - u.dot(v) * u.dot(v)))
            .is_nan()
    );
    for scale in SCALES {
        for [a, b] in in_every_order(pair(numbers.map(|number| number * scale))) {
            assert_eq!(a.distance(b), 2.236068 * scale);
        }
    }
    let [long, speck] = pair([-1e30, 0.0, 1e30, 0.0, 1.0, 1e-30, 2.0, 1e-30]);
    assert_eq!(long.distance(speck), 1e-30);
}
