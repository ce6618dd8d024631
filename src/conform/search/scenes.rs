//! The seeded inputs of the operations on points and shapes. Each scene is built at a moderate size,
//! aimed at a corner, an edge or a surface, and then scaled, squashed and moved.

use std::f64::consts::PI;

use super::draw::Draw;
use crate::conform::space::{cross, dot, length, moved, offset, scaled, unit};

// Any thinner, and the products in the usual formulas could underflow.
const THINNEST_IN_3D: f64 = 16.0;
const THINNEST_IN_2D: f64 = 24.0;
const THINNEST_BOX: f64 = 32.0;

pub fn scene(draw: &mut Draw, name: &str) -> Vec<f64> {
    match name {
        "mat4.look_at" => camera(draw),
        "cone.sees" => cone(draw),
        "orientation" => three_points(draw),
        "aabb.overlaps" => two_boxes(draw),
        "aabb.sweep" => sweep(draw),
        "ray.aabb" => ray_and_box(draw, 2),
        "ray.aabb3" => ray_and_box(draw, 3),
        "ray.circle" => ray_and_ball(draw, 2),
        "ray.sphere" => ray_and_ball(draw, 3),
        "ray.plane" => ray_and_plane(draw),
        "ray.triangle" => ray_and_triangle(draw),
        "polygon.contains" => point_and_polygon(draw),
        _ => two_segments(draw),
    }
}

/// Where a scene is put.
struct Placement {
    stretch: Vec<f64>,
    shift: Vec<f64>,
}

impl Placement {
    /// Keeps round things round. Now and then it is far from the origin.
    fn even(draw: &mut Draw, size: usize) -> Self {
        let distance = if draw.one_in(5) { draw.magnitude(2.0, 14.0) } else { 0.0 };
        Self { stretch: vec![draw.scale(); size], shift: scaled(&draw.point(size), distance) }
    }

    /// Now and then long and thin, by up to 2^`thinness`.
    fn uneven(draw: &mut Draw, size: usize, thinness: f64) -> Self {
        let mut placement = Self::even(draw, size);
        if draw.one_in(3) {
            placement.stretch[draw.below(size)] *= draw.magnitude(-thinness, 6.0);
        }
        placement
    }

    fn vector(&self, vector: &[f64]) -> Vec<f64> {
        vector.iter().zip(&self.stretch).map(|(part, stretch)| part * stretch).collect()
    }

    fn points(&self, points: &[f64]) -> Vec<f64> {
        let each = points.chunks(self.shift.len());
        each.flat_map(|point| self.vector(&moved(point, &self.shift, 1.0))).collect()
    }

    /// A ray that passes `target`, exactly or nearly: from close by, from far off, or going away.
    fn ray(&self, draw: &mut Draw, target: &[f64], direction: &[f64]) -> Vec<f64> {
        let distance = match draw.below(10) {
            0 => draw.tiny(),
            1 => -draw.positive(),
            2 | 3 => draw.positive() * draw.magnitude(2.0, 14.0),
            _ => draw.positive() + 4.0,
        };
        let origin = moved(&draw.near_point(target), direction, -distance);
        [self.points(&origin), unit(&self.vector(direction))].concat()
    }
}

/// A point on the line through two others: an end, between them, or beyond.
fn in_line(draw: &mut Draw, from: &[f64], to: &[f64]) -> Vec<f64> {
    let shares = [0.0, 1.0, draw.share(), draw.share(), draw.number()];
    moved(from, &offset(from, to), draw.pick(&shares))
}

/// Along `edge` or across it, exactly or nearly, or anywhere.
fn heading(draw: &mut Draw, edge: &[f64]) -> Vec<f64> {
    if length(edge) == 0.0 || draw.one_in(2) { draw.unit(edge.len()) } else { draw.related(edge) }
}

fn camera(draw: &mut Draw) -> Vec<f64> {
    let up = if draw.one_in(3) { draw.unit(3) } else { draw.axis(3) };
    let eye = if draw.one_in(4) { vec![0.0; 3] } else { draw.point(3) };
    let distance = draw.positive() * draw.magnitude(-4.0, 8.0);
    let target = moved(&eye, &heading(draw, &up), distance);
    [Placement::even(draw, 3).points(&[eye, target].concat()), up].concat()
}

fn cone(draw: &mut Draw) -> Vec<f64> {
    let (eye, facing, range) = (draw.point(2), draw.unit(2), draw.positive());
    let openings = [PI / 4.0, PI / 2.0, draw.between(0.05, PI), draw.magnitude(-8.0, 0.0)];
    let opening = draw.pick(&openings);
    let edge = opening + draw.tiny();
    let bearings = [edge, edge, draw.angle(), opening * draw.share()];
    let (sine, cosine) = libm::sincos(draw.sign() * draw.pick(&bearings));
    let toward = moved(&scaled(&facing, cosine), &[-facing[1], facing[0]], sine);
    let distances = [1.0 + draw.tiny(), draw.between(0.0, 1.5), draw.between(0.0, 1.0)];
    let target = moved(&eye, &toward, range * draw.pick(&distances));
    let place = Placement::even(draw, 2);
    [place.points(&eye), facing, vec![opening, range * place.stretch[0]], place.points(&target)]
        .concat()
}

fn three_points(draw: &mut Draw) -> Vec<f64> {
    let (a, b) = (draw.point(2), draw.point(2));
    let c = if draw.one_in(4) { draw.point(2) } else { in_line(draw, &a, &b) };
    let mut points = [a, b, draw.near_point(&c)];
    points.rotate_left(draw.below(3));
    Placement::uneven(draw, 2, THINNEST_IN_2D).points(&points.concat())
}

/// Now and then flat.
fn sides(draw: &mut Draw, size: usize) -> Vec<f64> {
    let mut sides: Vec<_> = (0..size).map(|_| draw.positive()).collect();
    if draw.one_in(8) {
        sides[draw.below(size)] = draw.near(0.0, 1.0).abs();
    }
    sides
}

fn corners(min: &[f64], sides: &[f64]) -> Vec<f64> {
    [min.to_vec(), moved(min, sides, 1.0)].concat()
}

/// A point of a box: inside it, or on a face, an edge or a corner.
fn on_box(draw: &mut Draw, min: &[f64], sides: &[f64]) -> Vec<f64> {
    let along = |(min, side): (&f64, &f64)| {
        let shares = [0.0, 1.0, draw.share(), draw.share(), draw.between(-0.5, 1.5)];
        min + side * draw.pick(&shares)
    };
    min.iter().zip(sides).map(along).collect()
}

/// A box that overlaps, touches or nearly touches the second.
fn meeting_boxes(draw: &mut Draw) -> [Vec<f64>; 2] {
    let (own, min, other) = ([draw.positive(), draw.positive()], draw.point(2), sides(draw, 2));
    let meeting = on_box(draw, &offset(&own, &min), &moved(&own, &other, 1.0));
    [corners(&draw.near_point(&meeting), &own), corners(&min, &other)]
}

fn two_boxes(draw: &mut Draw) -> Vec<f64> {
    let mut boxes = meeting_boxes(draw);
    boxes.rotate_left(draw.below(2));
    Placement::uneven(draw, 2, THINNEST_BOX).points(&boxes.concat())
}

fn sweep(draw: &mut Draw) -> Vec<f64> {
    let ([meeting, obstacle], place) =
        (meeting_boxes(draw), Placement::uneven(draw, 2, THINNEST_BOX));
    let speeds = [8.0, 8.0, draw.positive(), draw.magnitude(-12.0, 12.0)];
    let delta = scaled(&draw.unit(2), draw.pick(&speeds));
    let times = [draw.share(), draw.between(0.0, 1.0), 1.0 + draw.tiny(), draw.between(-1.0, 2.0)];
    let start = moved(&meeting, &delta.repeat(2), -draw.pick(&times));
    [place.points(&start), place.vector(&delta), place.points(&obstacle)].concat()
}

fn ray_and_box(draw: &mut Draw, size: usize) -> Vec<f64> {
    let (min, sides, place) =
        (draw.point(size), sides(draw, size), Placement::uneven(draw, size, THINNEST_BOX));
    let (target, direction) = (on_box(draw, &min, &sides), draw.unit(size));
    [place.ray(draw, &target, &direction), place.points(&corners(&min, &sides))].concat()
}

fn ray_and_ball(draw: &mut Draw, size: usize) -> Vec<f64> {
    let (centre, radius, direction) = (draw.point(size), draw.positive(), draw.unit(size));
    let aside = [1.0, 1.0 + draw.tiny(), draw.share(), draw.between(0.0, 1.5)];
    let target = if draw.one_in(4) {
        moved(&centre, &draw.related(&direction), radius)
    } else {
        moved(&centre, &draw.across(&direction), radius * draw.pick(&aside))
    };
    let place = Placement::even(draw, size);
    let ray = place.ray(draw, &target, &direction);
    [ray, place.points(&centre), vec![radius * place.stretch[0]]].concat()
}

fn ray_and_plane(draw: &mut Draw) -> Vec<f64> {
    let (normal, on_plane, place) = (draw.unit(3), draw.point(3), Placement::even(draw, 3));
    let height = if draw.one_in(2) { draw.number() } else { 0.0 };
    let direction = draw.related(&normal);
    let ray = place.ray(draw, &moved(&on_plane, &normal, height), &direction);
    let d = dot(&normal, &place.points(&on_plane));
    [ray, normal, vec![d]].concat()
}

fn ray_and_triangle(draw: &mut Draw) -> Vec<f64> {
    let mut corners = [(); 3].map(|()| draw.point(3));
    if draw.one_in(2) {
        // A floor or a wall.
        let (axis, level) = (draw.below(3), draw.number());
        corners.iter_mut().for_each(|corner| corner[axis] = level);
    }
    let [a, b, mut c] = corners;
    if draw.one_in(6) {
        c = moved(&in_line(draw, &a, &b), &offset(&a, &c), draw.near(0.0, 1.0));
    }
    let on_edge = in_line(draw, &a, &b);
    let inward = [0.0, 0.0, draw.between(0.0, 1.0), draw.share(), draw.between(-0.2, 1.0)];
    let target = moved(&on_edge, &offset(&on_edge, &c), draw.pick(&inward));
    let mut direction = if draw.one_in(2) { heading(draw, &offset(&a, &c)) } else { draw.unit(3) };
    // Most rays within the triangle's plane would only be set aside.
    let normal = cross(&offset(&a, &b), &offset(&a, &c));
    for _ in 0..3 {
        if dot(&normal, &direction).abs() < 1e-9 {
            direction = draw.axis(3);
        }
    }
    let (mut corners, place) = ([a, b, c], Placement::uneven(draw, 3, THINNEST_IN_3D));
    corners.rotate_left(draw.below(3));
    [place.ray(draw, &target, &direction), place.points(&corners.concat())].concat()
}

fn two_segments(draw: &mut Draw) -> Vec<f64> {
    let a = draw.point(2);
    let b = if draw.one_in(3) { moved(&a, &draw.axis(2), draw.positive()) } else { draw.point(2) };
    let (meeting, along) = (in_line(draw, &a, &b), offset(&a, &b));
    let slant = moved(&along, &draw.point(2), draw.near(0.0, 1.0));
    let choices = [draw.point(2), draw.point(2), heading(draw, &along), slant];
    let span = draw.pick(&choices);
    let before = [0.0, 1.0, draw.share(), draw.between(0.0, 1.0), draw.number()];
    let apart = if draw.one_in(5) { draw.point(2) } else { draw.near_point(&meeting) };
    let c = moved(&apart, &span, -draw.pick(&before));
    let mut segments = [[a, b].concat(), corners(&c, &span)];
    segments.rotate_left(draw.below(2));
    Placement::uneven(draw, 2, THINNEST_IN_2D).points(&segments.concat())
}

fn point_and_polygon(draw: &mut Draw) -> Vec<f64> {
    let mut outline = if draw.one_in(3) { skyline(draw) } else { star(draw) };
    if draw.one_in(2) {
        outline.reverse();
    }
    let (first, second) = (draw.below(outline.len()), draw.below(outline.len()));
    outline.rotate_left(first);
    let mut point = in_line(draw, &outline[0], &outline[second]);
    match draw.below(4) {
        0 => point = in_line(draw, &outline[0], &outline[1]),
        1 => {}
        // Level with a corner, or right above one.
        _ => {
            let (axis, other) = (draw.below(2), draw.pick(&outline));
            point[1 - axis] += draw.pick(&[0.0, 0.5, -0.5]);
            point[axis] = other[axis];
        }
    }
    if draw.one_in(10) {
        outline.push(outline[0].clone());
    }
    let points = [draw.near_point(&point), outline.concat()].concat();
    Placement::uneven(draw, 2, THINNEST_IN_2D).points(&points)
}

/// Corners in the order of their bearing from their mean, which keeps the edges from crossing.
fn star(draw: &mut Draw) -> Vec<Vec<f64>> {
    let most = draw.pick(&[2, 8, 8, 30]);
    let mut corners: Vec<_> = (0..3 + draw.below(most)).map(|_| draw.point(2)).collect();
    let share = 1.0 / corners.len() as f64;
    let mean = corners.iter().fold(vec![0.0; 2], |sum, corner| moved(&sum, corner, share));
    let bearing = |corner: &[f64]| libm::atan2(corner[1] - mean[1], corner[0] - mean[0]);
    corners.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    corners
}

/// Level and upright edges, as in a tile map.
fn skyline(draw: &mut Draw) -> Vec<Vec<f64>> {
    let mut corners = vec![vec![0.0, 0.0]];
    let mut left = 0.0;
    for _ in 0..1 + draw.below(4) {
        let (right, height) = (left + draw.positive(), draw.positive());
        corners.extend([vec![left, height], vec![right, height]]);
        left = right;
    }
    corners.push(vec![left, 0.0]);
    if draw.one_in(2) {
        corners.iter_mut().for_each(|corner| corner.reverse());
    }
    corners
}
