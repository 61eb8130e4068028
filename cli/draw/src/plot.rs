//! `--plot`: the whole grid as a heat map, with the placements outlined and numbered.

mod axes;
mod canvas;
mod file;
mod lettering;
mod marks;
mod scale;
mod viewport;

use std::io;
use std::ops::Range;

use polysum::{Overview, Report};

use crate::rounding::rounded;
use axes::Axes;
use canvas::{Area, BLACK, Canvas, Colour, WHITE};
pub use file::Destination;
use scale::Scale;
use viewport::Viewport;

/// The most pixels on a side of the heat map. The margins keep the plot within 2,048.
pub const MAX_SIDE: usize = 1536;

/// A grey, which the scale does not have.
const HOLE: Colour = [205; 3];
/// The space between things, in pixels.
const SPACE: f64 = 12.0;
const TICK: f64 = 6.0;
const LEGEND_BAR: [f64; 2] = [24.0, 320.0];
const LOG_TITLE: &str = "log scale";

/// The plot of a report and its overview, as the bytes of a PNG file.
///
/// # Errors
///
/// If the encoder refuses the image.
pub fn png(report: &Report, overview: &Overview) -> io::Result<Vec<u8>> {
    let pixels = (0..overview.rows())
        .flat_map(|row| (0..overview.columns()).map(move |column| overview.get([row, column])));
    let scale = Scale::of(pixels.clone().flatten());

    let viewport_at = |top_left| {
        Viewport::new(top_left, [report.rows(), report.columns()], overview.cells_per_pixel())
    };
    let axes = Axes::new(report, &viewport_at([0.0; 2]));
    let viewport = viewport_at(axes.margins());
    let swatches: Vec<_> = [(scale.is_log, Some(0.0), "0"), (true, None, "hole")]
        .into_iter()
        .filter(|&(applies, value, _)| applies && pixels.clone().any(|pixel| pixel == value))
        .map(|(_, value, label)| (value.map_or(HOLE, |value| scale.colour(value)), label))
        .collect();
    let above_bar = if scale.is_log { 3.0 * SPACE } else { SPACE };
    let bar = Area::new(
        [viewport.area.end[0] + 3.0 * SPACE, viewport.area.start[1] + above_bar],
        LEGEND_BAR,
    );
    let labels = scale.ticks().into_iter().map(|(_, label)| lettering::width(&label));
    let title = lettering::width(LOG_TITLE) - LEGEND_BAR[0] - SPACE;
    let mut canvas = Canvas::new([
        bar.end[0] + labels.fold(title, f64::max) + 3.0 * SPACE,
        viewport.area.end[1].max(swatch(bar, 1).end[1]) + 2.0 * SPACE,
    ]);

    heat_map(&mut canvas, &viewport, overview, &scale);
    if viewport.has_room_in_cells() {
        values(&mut canvas, &viewport, overview, &scale);
    }
    axes.draw(&mut canvas, viewport.area.start);
    legend(&mut canvas, bar, &scale, &swatches);
    marks::draw(&mut canvas, &viewport, report.placements());
    Ok(canvas.png()?)
}

fn heat_map(canvas: &mut Canvas, viewport: &Viewport, overview: &Overview, scale: &Scale) {
    let [height, width] = overview.cells_per_pixel();
    let coarse = |cells: Range<usize>, size: usize| cells.start / size..cells.end.div_ceil(size);
    let values_under = |[rows, columns]: [Range<usize>; 2]| {
        coarse(rows, height).flat_map(move |row| {
            coarse(columns.clone(), width).filter_map(move |column| overview.get([row, column]))
        })
    };
    // A town of one pixel would go unseen, so a peak also colours the pixels next to it.
    let reach = viewport.pixels_per_cell.map(|pixels| (1.0 / pixels) as usize);
    canvas.paint(viewport.area, |pixel| {
        let cells = viewport.cells_under(pixel);
        let count = values_under(cells.clone()).count();
        if count == 0 {
            HOLE
        } else if scale.is_log {
            let around = [0, 1].map(|axis| {
                cells[axis].start.saturating_sub(reach[axis])..cells[axis].end + reach[axis]
            });
            scale.colour(values_under(around).fold(0.0, f64::max))
        } else {
            scale.colour(values_under(cells).map(|value| value / count as f64).sum())
        }
    });
}

/// Writes each cell's value on it, rounded to fit.
fn values(canvas: &mut Canvas, viewport: &Viewport, overview: &Overview, scale: &Scale) {
    let room = viewport.pixels_per_cell[1] - SPACE;
    for row in 0..overview.rows() {
        for column in 0..overview.columns() {
            let Some(value) = overview.get([row, column]) else { continue };
            let mut texts = (2..=6).rev().map(|digits| rounded(value, digits).to_string());
            if let Some(text) = texts.find(|text| lettering::width(text) <= room) {
                let ink = if scale.level(value) < 0.55 { WHITE } else { BLACK };
                lettering::write_centred(canvas, &text, viewport.centre([row, column]), ink);
            }
        }
    }
}

/// The scale as a bar, which ends in a point where values go beyond it.
fn legend(canvas: &mut Canvas, bar: Area, scale: &Scale, swatches: &[(Colour, &str)]) {
    let ([width, height], [right, bottom]) = (bar.size(), bar.end);
    canvas.paint(bar, |[_, y]| scale.colour_at(scale.level_on_bar((bottom - y) / height)));
    for (level, label) in scale.ticks() {
        let y = bottom - level * height;
        canvas.line([right + 1.0, y], [right + TICK, y], 1.5, BLACK);
        lettering::write(canvas, &label, [right + SPACE, y], BLACK);
    }
    let ends = [(0.0, bottom, 1.0), (1.0, bar.start[1], -1.0)];
    for ((level, y, outwards), _) in ends.into_iter().zip(scale.exceeded).filter(|end| end.1) {
        let centre = [bar.centre()[0], y + outwards * width / 2.0];
        canvas.fill(Area::around(centre, [width; 2]), scale.colour_at(level), |[px, py]| {
            (px - centre[0]).abs() + 0.6 * (py - y).abs() - width / 2.0
        });
    }
    if scale.is_log {
        lettering::write(canvas, LOG_TITLE, [bar.start[0], bar.start[1] - 2.0 * SPACE], BLACK);
    }
    for (index, &(colour, label)) in swatches.iter().enumerate() {
        canvas.paint(swatch(bar, index), |_| colour);
        lettering::write(canvas, label, [right + SPACE, swatch(bar, index).centre()[1]], BLACK);
    }
}

/// The place of a square under the bar, for a colour that is not on it.
fn swatch(bar: Area, index: usize) -> Area {
    let side = LEGEND_BAR[0];
    let top = bar.end[1] + 2.0 * SPACE + TICK + index as f64 * (side + TICK);
    Area::new([bar.start[0], top], [side; 2])
}
