//! Outlines and numbers the placements.

use std::cmp::Reverse;

use polysum::Placement;

use super::canvas::{Area, BLACK, Canvas, Colour, Point, WHITE};
use super::lettering;
use super::viewport::Viewport;
use crate::outline::{self, Ring};

/// White on black shows on every colour of the scale.
const PENS: [(f64, Colour); 2] = [(5.0, BLACK), (2.0, WHITE)];
/// A placement of fewer pixels across is circled, since its outline would be a dot.
const MIN_OUTLINED: f64 = 8.0;
/// Later ranks would seldom find room, and looking for it takes quadratic time.
const MAX_NUMBERED: usize = 999;
/// The pixels between a number and the edge of its badge.
const PADDING: f64 = 4.0;
/// A badge hides little of a placement that is this many times as wide and as high.
const LARGE: f64 = 4.0;

pub fn draw(canvas: &mut Canvas, viewport: &Viewport, placements: &[Placement]) {
    let parts: Vec<_> = placements.iter().map(|placement| parts(viewport, placement)).collect();
    for (width, colour) in PENS {
        for Part { area, rings } in parts.iter().flatten() {
            if rings.is_empty() {
                canvas.circle(area.centre(), MIN_OUTLINED, width, colour);
            }
            for edge in rings.iter().flat_map(|ring| ring.windows(2)) {
                canvas.line(viewport.corner(edge[0]), viewport.corner(edge[1]), width, colour);
            }
        }
    }
    number(canvas, viewport, placements, &parts[..parts.len().min(MAX_NUMBERED)]);
}

/// A placement, or one of the pieces into which the date line or the grid's edge cuts it.
struct Part {
    /// The box around its outline or its circle.
    area: Area,
    /// Its outline, or nothing if it is circled instead.
    rings: Vec<Ring>,
}

/// The parts of a placement, the largest first.
fn parts(viewport: &Viewport, placement: &Placement) -> Vec<Part> {
    let part = |rings: Vec<Ring>| {
        let span = |axis: usize| {
            let along = || rings[0].iter().map(|corner| corner[axis]);
            along().min().unwrap_or(0)..along().max().unwrap_or(0)
        };
        Part { area: viewport.area_of(&[span(0), span(1)]), rings }
    };
    let mut parts: Vec<_> = outline::polygons(placement).into_iter().map(part).collect();
    parts.sort_by_key(|part| Reverse(part.area.size().iter().product::<f64>() as u64));
    if parts.iter().flat_map(|part| part.area.size()).all(|pixels| pixels < MIN_OUTLINED) {
        for part in &mut parts {
            let area = Area::around(part.area.centre(), [2.0 * MIN_OUTLINED; 2]);
            *part = Part { area, rings: Vec::new() };
        }
    }
    parts
}

/// Gives each placement a badge with its rank, unless better placements have taken all the room.
fn number(canvas: &mut Canvas, viewport: &Viewport, placements: &[Placement], parts: &[Vec<Part>]) {
    let mut badges = Vec::<Area>::new();
    for ((placement, own), rank) in placements.iter().zip(parts).zip(1_usize..) {
        let Some(&Part { area: mark, .. }) = own.first() else { continue };
        let text = rank.to_string();
        let size = [lettering::width(&text), lettering::HEIGHT].map(|text| text + 2.0 * PADDING);
        let middle = middle(viewport, placement);
        let mut beside = spots_beside(mark, middle, size);
        beside.sort_by_key(|&spot| {
            let under =
                |spot| parts.iter().flatten().filter(|part| part.area.overlaps(spot)).count();
            // A badge that lies close to a second placement could be taken for that one's.
            (under(spot), !viewport.area.holds(spot), under(spot.grown(2.0 * PADDING)))
        });
        let within = if viewport.has_room_in_cells() {
            // The middle of each cell has its value.
            let first = placement.runs().next();
            first.map(|(row, columns)| Area::new(viewport.corner([row, columns.start]), size))
        } else {
            let is_large = (0..2).all(|axis| mark.size()[axis] >= LARGE * size[axis]);
            is_large.then(|| Area::around(middle, size).moved_into(viewport.area.grown(-PADDING)))
        };
        let mut spots = within.into_iter().chain(beside);
        let is_free = |&spot: &Area| {
            canvas.area().holds(spot) && !badges.iter().any(|badge| badge.overlaps(spot))
        };
        if let Some(badge) = spots.find(is_free) {
            canvas.paint(badge.grown(1.0), |_| BLACK);
            canvas.paint(badge, |_| WHITE);
            lettering::write_centred(canvas, &text, badge.centre(), BLACK);
            badges.push(badge.grown(1.0));
        }
    }
}

/// The covered cell nearest to the placement's centre, which may itself be a gap in the shape.
fn middle(viewport: &Viewport, placement: &Placement) -> Point {
    let [y, x] = placement.centre();
    let nearest = (placement.runs())
        .map(|(row, columns)| [row, (x as usize).clamp(columns.start, columns.end - 1)]);
    let distance = |&[row, column]: &[usize; 2]| (row as f64 - y).hypot(column as f64 - x);
    viewport.centre(nearest.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default())
}

/// Spots to the right of a mark, to its left, above it and below it, in line with its middle.
fn spots_beside(mark: Area, [x, y]: Point, size: [f64; 2]) -> [Area; 4] {
    let [across, down] = size.map(|length| length / 2.0 + PADDING);
    let Area { start: [left, top], end: [right, bottom] } = mark;
    [[right + across, y], [left - across, y], [x, top - down], [x, bottom + down]]
        .map(|at| Area::around(at, size))
}
