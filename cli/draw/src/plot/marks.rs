//! Outlines and numbers the placements.

use polysum::Placement;

use super::canvas::{Area, BLACK, Canvas, Colour, Point, WHITE};
use super::lettering;
use super::viewport::Viewport;
use crate::outline;

/// White on black shows on every colour of the scale.
const PENS: [(f64, Colour); 2] = [(5.0, BLACK), (2.0, WHITE)];
/// A placement of fewer pixels across is circled, since its outline would be a dot.
const MIN_OUTLINED: f64 = 8.0;
/// Later ranks would seldom find room, and looking for it takes quadratic time.
const MAX_NUMBERED: usize = 999;
/// The pixels between a number and the edge of its badge.
const PADDING: f64 = 4.0;

pub fn draw(canvas: &mut Canvas, viewport: &Viewport, placements: &[Placement]) {
    for (width, colour) in PENS {
        for placement in placements {
            let area = viewport.area_of(&outline::bounds(placement));
            if is_circled(area) {
                canvas.circle(area.centre(), MIN_OUTLINED, width, colour);
                continue;
            }
            for edge in
                outline::polygons(placement).iter().flatten().flat_map(|ring| ring.windows(2))
            {
                canvas.line(viewport.corner(edge[0]), viewport.corner(edge[1]), width, colour);
            }
        }
    }
    number(canvas, viewport, &placements[..placements.len().min(MAX_NUMBERED)]);
}

fn is_circled(area: Area) -> bool {
    area.size().iter().all(|&pixels| pixels < MIN_OUTLINED)
}

/// The box around a placement's outline or circle.
fn mark(viewport: &Viewport, placement: &Placement) -> Area {
    let area = viewport.area_of(&outline::bounds(placement));
    if is_circled(area) { Area::around(area.centre(), [2.0 * MIN_OUTLINED; 2]) } else { area }
}

/// Gives each placement a badge with its rank, unless better placements have taken all the room.
fn number(canvas: &mut Canvas, viewport: &Viewport, placements: &[Placement]) {
    let marks: Vec<_> = placements.iter().map(|placement| mark(viewport, placement)).collect();
    let mut badges = Vec::<Area>::new();
    for ((placement, &mark), rank) in placements.iter().zip(&marks).zip(1_usize..) {
        let text = rank.to_string();
        let size = [lettering::width(&text), lettering::HEIGHT].map(|text| text + 2.0 * PADDING);
        let mut beside = spots_beside(mark, size);
        beside.sort_by_key(|&spot| {
            (marks.iter().any(|mark| mark.overlaps(spot)), !viewport.area.holds(spot))
        });
        let mut spots = spot_within(viewport, placement, mark, size).into_iter().chain(beside);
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

/// Where a badge of this size goes on a placement that is large enough to carry it.
fn spot_within(
    viewport: &Viewport,
    placement: &Placement,
    mark: Area,
    size: [f64; 2],
) -> Option<Area> {
    if viewport.has_room_in_cells() {
        // The middle of each cell has its value.
        return Some(Area::new(viewport.corner(placement.cells()[0]), size));
    }
    let [x, y] = mark.centre();
    if !mark.holds(Area::around([x, y], size).grown(PADDING)) {
        return None;
    }
    // The middle of the box may be a gap in the shape, so the badge goes on the nearest cell.
    let distance = |point: &Point| (point[0] - x).powi(2) + (point[1] - y).powi(2);
    let centres =
        placement.runs().map(|(row, columns)| viewport.area_of(&[row..row + 1, columns]).centre());
    centres.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|at| Area::around(at, size))
}

/// Spots to the right of a mark, to its left, above it and below it.
fn spots_beside(mark: Area, size: [f64; 2]) -> [Area; 4] {
    let [x, y] = mark.centre();
    let [across, down] = [0, 1].map(|axis| mark.size()[axis].midpoint(size[axis]) + PADDING);
    [[x + across, y], [x - across, y], [x, y - down], [x, y + down]]
        .map(|at| Area::around(at, size))
}
