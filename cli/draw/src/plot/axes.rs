//! The numbers on the left of the heat map and above it.

use polysum::{Number, Report};

use super::canvas::{BLACK, Canvas, Point};
use super::scale::round_step;
use super::viewport::Viewport;
use super::{SPACE, TICK, lettering};

/// Longer coordinates would leave too little room for the heat map.
const MAX_LABEL_CHARS: usize = 10;

/// Each tick's distance in pixels from the heat map's corner, and its label.
type Ticks = Vec<(f64, String)>;

/// The ticks down the left side, and those along the top.
pub struct Axes([Ticks; 2]);

impl Axes {
    /// Map coordinates if the map's axes run along the grid's, or else rows and columns.
    pub fn new(report: &Report, viewport: &Viewport) -> Self {
        Self(coordinates(report, viewport).unwrap_or_else(|| [0, 1].map(|a| numbers(viewport, a))))
    }

    /// The room that the labels need on the left and at the top.
    pub fn margins(&self) -> Point {
        let [left, top] = self.0.each_ref().map(|ticks| {
            ticks.iter().map(|(_, label)| lettering::width(label)).fold(0.0, f64::max)
        });
        [left.max(top / 2.0 - 2.0 * SPACE), lettering::HEIGHT].map(|room| room.ceil() + 3.0 * SPACE)
    }

    pub fn draw(&self, canvas: &mut Canvas, [left, top]: Point) {
        for (down, label) in &self.0[0] {
            let y = top + down;
            canvas.line([left - TICK, y], [left - 1.0, y], 1.5, BLACK);
            lettering::write(canvas, label, [left - SPACE - lettering::width(label), y], BLACK);
        }
        for (across, label) in &self.0[1] {
            let x = left + across;
            canvas.line([x, top - TICK], [x, top - 1.0], 1.5, BLACK);
            let centre = [x, top - SPACE - lettering::HEIGHT / 2.0];
            lettering::write_centred(canvas, label, centre, BLACK);
        }
    }
}

/// The fewest pixels from one tick to the next, for labels like this one.
fn spacing(axis: usize, label: &str) -> f64 {
    [4.0 * lettering::HEIGHT, lettering::width(label) + 3.0 * SPACE][axis]
}

fn numbers(viewport: &Viewport, axis: usize) -> Ticks {
    let (count, pixels) = (viewport.cells[axis], viewport.pixels_per_cell[axis]);
    let step = round_step(spacing(axis, &count.to_string()) / pixels).max(1.0);
    let tick = |cell: usize| ((cell as f64 + 0.5) * pixels, cell.to_string());
    (0..count).step_by(step as usize).map(tick).collect()
}

fn coordinates(report: &Report, viewport: &Viewport) -> Option<[Ticks; 2]> {
    let [left, top] = report.corner([0, 0])?;
    let [x, bottom] = report.corner([report.rows(), 0])?;
    let [right, y] = report.corner([0, report.columns()])?;
    if x - left != 0.0 || y - top != 0.0 {
        return None;
    }
    let [width, height] = viewport.area.size();
    Some([round_ticks(0, [top, bottom], height)?, round_ticks(1, [left, right], width)?])
}

/// As many round coordinates as fit between the two ends of an axis that is `pixels` long.
fn round_ticks(axis: usize, [from, to]: [f64; 2], pixels: f64) -> Option<Ticks> {
    let (low, span) = (from.min(to), Some((to - from).abs()).filter(|span| span.is_normal())?);
    (1..=12).rev().find_map(|most| {
        let step = round_step(span / f64::from(most));
        let values = (0..=most).map(|index| ((low / step).ceil() + f64::from(index)) * step);
        let tick =
            |value: f64| ((value - from) / (to - from) * pixels, Number::from(value).to_string());
        let ticks: Ticks = values.filter(|&value| value <= low + span).map(tick).collect();
        let longest = ticks.iter().map(|(_, label)| label).max_by_key(|label| label.len())?;
        let has_room = ticks.len() == 1 || step / span * pixels >= spacing(axis, longest);
        (has_room && longest.len() <= MAX_LABEL_CHARS).then_some(ticks)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_lie_at_round_coordinates_whichever_way_the_axis_runs() {
        let ticks = round_ticks(0, [90.0, -70.0], 160.0).unwrap();
        assert_eq!(ticks, [(90.0, "0".to_owned())]);
        let ticks = round_ticks(1, [-0.25, 0.75], 256.0).unwrap();
        assert_eq!(ticks, [(64.0, "0".to_owned()), (192.0, "0.5".to_owned())]);
    }

    #[test]
    fn an_axis_without_a_length_has_no_coordinates() {
        for ends in [[5.0, 5.0], [0.0, f64::INFINITY], [f64::NAN, 1.0]] {
            assert_eq!(round_ticks(0, ends, 100.0), None);
        }
    }
}
