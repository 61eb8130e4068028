//! `--plot`: the whole grid as a heat map, with the placements outlined and numbered.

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

/// The plot of a report and its overview, as the bytes of a PNG file.
///
/// # Errors
///
/// If the encoder refuses the image.
pub fn png(report: &Report, overview: &Overview) -> io::Result<Vec<u8>> {
    let pixels = (0..overview.rows())
        .flat_map(|row| (0..overview.columns()).map(move |column| overview.get([row, column])));
    let scale = Scale::of(pixels.clone().flatten());
    let has_holes = pixels.clone().any(|pixel| pixel.is_none());

    let top_left = [lettering::width(&report.rows().to_string()), lettering::HEIGHT];
    let viewport = Viewport::new(
        top_left.map(|labels| (labels + 3.0 * SPACE).ceil()),
        [report.rows(), report.columns()],
        overview.cells_per_pixel(),
    );
    let bar =
        Area::new([viewport.area.end[0] + 3.0 * SPACE, viewport.area.start[1] + SPACE], LEGEND_BAR);
    let labels = scale.ticks().into_iter().map(|(_, label)| lettering::width(&label));
    let mut canvas = Canvas::new([
        bar.end[0] + labels.fold(lettering::width("hole"), f64::max) + 3.0 * SPACE,
        viewport.area.end[1].max(bar.end[1] + 2.0 * SPACE + LEGEND_BAR[0]) + 2.0 * SPACE,
    ]);

    heat_map(&mut canvas, &viewport, overview, &scale);
    if viewport.has_room_in_cells() {
        values(&mut canvas, &viewport, overview, &scale);
    }
    axes(&mut canvas, &viewport);
    legend(&mut canvas, bar, &scale, has_holes);
    marks::draw(&mut canvas, &viewport, report.placements());
    Ok(canvas.png()?)
}

fn heat_map(canvas: &mut Canvas, viewport: &Viewport, overview: &Overview, scale: &Scale) {
    let [height, width] = overview.cells_per_pixel();
    let coarse = |cells: Range<usize>, size: usize| cells.start / size..cells.end.div_ceil(size);
    canvas.paint(viewport.area, |pixel| {
        let [rows, columns] = viewport.cells_under(pixel);
        let values = coarse(rows, height).flat_map(|row| {
            coarse(columns.clone(), width).filter_map(move |column| overview.get([row, column]))
        });
        let (count, sum) =
            values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + scale.level(value)));
        if count == 0.0 { HOLE } else { scale::colour(sum / count) }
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

/// Numbers the rows on the left and the columns at the top.
fn axes(canvas: &mut Canvas, viewport: &Viewport) {
    let [left, top] = viewport.area.start;
    let numbered = |axis: usize, pixels: f64| {
        let step = scale::round_step(pixels / viewport.pixels_per_cell[axis]).max(1.0);
        (0..viewport.cells[axis]).step_by(step as usize)
    };
    for row in numbered(0, 4.0 * lettering::HEIGHT) {
        let (label, y) = (row.to_string(), viewport.centre([row, 0])[1]);
        canvas.line([left - TICK, y], [left - 1.0, y], 1.5, BLACK);
        lettering::write(canvas, &label, [left - SPACE - lettering::width(&label), y], BLACK);
    }
    for column in numbered(1, lettering::width(&viewport.cells[1].to_string()) + 3.0 * SPACE) {
        let x = viewport.centre([0, column])[0];
        canvas.line([x, top - TICK], [x, top - 1.0], 1.5, BLACK);
        let centre = [x, top - SPACE - lettering::HEIGHT / 2.0];
        lettering::write_centred(canvas, &column.to_string(), centre, BLACK);
    }
}

/// The scale as a bar, which ends in a point where values go beyond it.
fn legend(canvas: &mut Canvas, bar: Area, scale: &Scale, has_holes: bool) {
    let ([width, height], [right, bottom]) = (bar.size(), bar.end);
    canvas.paint(bar, |[_, y]| scale::colour(scale.level_on_bar((bottom - y) / height)));
    for (level, label) in scale.ticks() {
        let y = bottom - level * height;
        canvas.line([right + 1.0, y], [right + TICK, y], 1.5, BLACK);
        lettering::write(canvas, &label, [right + SPACE, y], BLACK);
    }
    let ends = [(0.0, bottom, 1.0), (1.0, bar.start[1], -1.0)];
    for ((level, y, outwards), _) in ends.into_iter().zip(scale.exceeded).filter(|end| end.1) {
        let centre = [bar.centre()[0], y + outwards * width / 2.0];
        canvas.fill(Area::around(centre, [width; 2]), scale::colour(level), |[px, py]| {
            (px - centre[0]).abs() + 0.6 * (py - y).abs() - width / 2.0
        });
    }
    if has_holes {
        let swatch = Area::new([bar.start[0], bottom + 2.0 * SPACE + TICK], [width; 2]);
        canvas.paint(swatch, |_| HOLE);
        lettering::write(canvas, "hole", [right + SPACE, swatch.centre()[1]], BLACK);
    }
}
