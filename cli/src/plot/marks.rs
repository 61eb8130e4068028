//! Outlines and numbers the placements.

use polysum::Placement;

use super::canvas::{Area, BLACK, Canvas, Colour, WHITE};
use super::frame::Frame;
use super::lettering;
use crate::outline;

/// White on black shows on every colour of the scale.
const PENS: [(f64, Colour); 2] = [(5.0, BLACK), (2.0, WHITE)];
/// A placement of fewer pixels across is circled, since its outline would be a dot.
const MIN_OUTLINED: f64 = 8.0;
const MAX_NUMBERED: usize = 999;
/// The pixels between a number and the edge of its badge.
const PADDING: f64 = 4.0;

pub fn draw(canvas: &mut Canvas, frame: &Frame, placements: &[Placement]) {
    for (width, colour) in PENS {
        for placement in placements {
            let area = frame.area_of(&outline::bounds(placement.cells()));
            if is_circled(area) {
                canvas.circle(area.centre(), MIN_OUTLINED, width, colour);
                continue;
            }
            for edge in outline::rings(placement.cells()).iter().flat_map(|ring| ring.windows(2)) {
                canvas.line(frame.corner(edge[0]), frame.corner(edge[1]), width, colour);
            }
        }
    }
    number(canvas, frame, &placements[..placements.len().min(MAX_NUMBERED)]);
}

fn is_circled(area: Area) -> bool {
    area.size().iter().all(|&pixels| pixels < MIN_OUTLINED)
}

/// Gives each placement a badge with its rank, unless better placements have taken all the room.
fn number(canvas: &mut Canvas, frame: &Frame, placements: &[Placement]) {
    let mut taken = Vec::<Area>::new();
    for (placement, rank) in placements.iter().zip(1_usize..) {
        let text = rank.to_string();
        let size = [lettering::width(&text), lettering::HEIGHT].map(|text| text + 2.0 * PADDING);
        let (marked, spots) = spots(frame, placement.cells(), size);
        let is_free = |spot: &Area| {
            canvas.area().holds(*spot) && !taken.iter().any(|other| other.overlaps(*spot))
        };
        if let Some(badge) = spots.into_iter().find(is_free) {
            canvas.paint(badge.grown(1.0), |_| BLACK);
            canvas.paint(badge, |_| WHITE);
            lettering::write_centred(canvas, &text, badge.centre(), BLACK);
            taken.push(badge.grown(1.0));
        }
        taken.extend(marked);
    }
}

/// Where a badge of this size may go, from the best spot to the worst. A mark that is small enough
/// to vanish under a later badge comes with them.
fn spots(frame: &Frame, cells: &[[usize; 2]], size: [f64; 2]) -> (Option<Area>, Vec<Area>) {
    if frame.has_room_in_cells() {
        return (None, vec![Area::new(frame.corner(cells[0]), size)]);
    }
    let mut area = frame.area_of(&outline::bounds(cells));
    if is_circled(area) {
        area = Area::around(area.centre(), [2.0 * MIN_OUTLINED; 2]);
    }
    let [x, y] = area.centre();
    let [across, down] = [0, 1].map(|axis| area.size()[axis].midpoint(size[axis]) + PADDING);
    let mut spots: Vec<_> = [[x + across, y], [x - across, y], [x, y - down], [x, y + down]]
        .map(|centre| Area::around(centre, size))
        .into();
    spots.sort_by_key(|&spot| !frame.area.holds(spot));
    if !area.holds(Area::around([x, y], size).grown(PADDING)) {
        return (Some(area), spots);
    }
    // The middle of the box may be a gap in the shape, so the badge goes on the nearest cell.
    let centres = cells
        .iter()
        .map(|&[row, column]| frame.area_of(&[row..row + 1, column..column + 1]).centre());
    let nearest = centres.min_by_key(|[cx, cy]| ((cx - x).powi(2) + (cy - y).powi(2)).to_bits());
    spots.splice(..0, nearest.map(|centre| Area::around(centre, size)));
    (None, spots)
}
