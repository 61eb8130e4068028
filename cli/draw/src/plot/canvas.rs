//! An image in memory, and smooth lines to draw on it.

/// `[x, y]` in pixels from the top left corner.
pub type Point = [f64; 2];
/// Red, green and blue.
pub type Colour = [u8; 3];

pub const BLACK: Colour = [0; 3];
pub const WHITE: Colour = [255; 3];

pub struct Canvas {
    width: usize,
    pixels: Vec<Colour>,
}

impl Canvas {
    /// A white canvas of this width and height.
    pub fn new(size: [f64; 2]) -> Self {
        let [width, height] = size.map(|length| length.ceil() as usize);
        Self { width, pixels: vec![WHITE; width * height] }
    }

    pub fn area(&self) -> Area {
        Area::new([0.0; 2], [self.width as f64, (self.pixels.len() / self.width) as f64])
    }

    /// Gives each pixel of an area the colour for its centre.
    pub fn paint(&mut self, area: Area, colour: impl Fn(Point) -> Colour) {
        self.visit(area, |point, pixel| *pixel = colour(point));
    }

    /// Fills a figure within `area`. `distance` says how far outside the figure a point is.
    pub fn fill(&mut self, area: Area, colour: Colour, distance: impl Fn(Point) -> f64) {
        self.visit(area, |point, pixel| {
            let cover = (0.5 - distance(point)).clamp(0.0, 1.0);
            for (old, new) in pixel.iter_mut().zip(colour) {
                *old = (f64::from(*old) * (1.0 - cover) + f64::from(new) * cover + 0.5) as u8;
            }
        });
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Point, to: Point, width: f64, colour: Colour) {
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let area = Area::around(Area { start: from, end: to }.centre(), [dx.abs(), dy.abs()]);
        self.fill(area.grown(width / 2.0 + 1.0), colour, |point| {
            let [x, y] = [point[0] - from[0], point[1] - from[1]];
            let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
            (x - along * dx).hypot(y - along * dy) - width / 2.0
        });
    }

    /// Draws a circle whose line is `width` wide.
    pub fn circle(&mut self, centre: Point, radius: f64, width: f64, colour: Colour) {
        let area = Area::new(centre, [0.0; 2]).grown(radius + width);
        self.fill(area, colour, |[x, y]| {
            ((x - centre[0]).hypot(y - centre[1]) - radius).abs() - width / 2.0
        });
    }

    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let [width, height] = self.area().size().map(|length| length as u32);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }

    fn visit(&mut self, area: Area, mut visit: impl FnMut(Point, &mut Colour)) {
        let size = self.area().size();
        let [columns, rows] = [0, 1].map(|axis| {
            area.start[axis].round() as usize..area.end[axis].min(size[axis]).round() as usize
        });
        for y in rows {
            for x in columns.clone() {
                visit([x as f64 + 0.5, y as f64 + 0.5], &mut self.pixels[y * self.width + x]);
            }
        }
    }
}

/// A rectangle, from its top left corner to its bottom right.
#[derive(Clone, Copy)]
pub struct Area {
    pub start: Point,
    pub end: Point,
}

impl Area {
    pub fn new(start: Point, size: [f64; 2]) -> Self {
        Self { start, end: [start[0] + size[0], start[1] + size[1]] }
    }

    pub fn around(centre: Point, size: [f64; 2]) -> Self {
        Self::new([centre[0] - size[0] / 2.0, centre[1] - size[1] / 2.0], size)
    }

    pub fn size(self) -> [f64; 2] {
        [0, 1].map(|axis| self.end[axis] - self.start[axis])
    }

    pub fn centre(self) -> Point {
        [0, 1].map(|axis| self.start[axis].midpoint(self.end[axis]))
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { start: self.start.map(|at| at - margin), end: self.end.map(|at| at + margin) }
    }

    pub fn moved_into(self, outer: Self) -> Self {
        let size = self.size();
        let start = [0, 1]
            .map(|axis| self.start[axis].min(outer.end[axis] - size[axis]).max(outer.start[axis]));
        Self::new(start, size)
    }

    pub fn holds(self, other: Self) -> bool {
        (0..2)
            .all(|axis| self.start[axis] <= other.start[axis] && other.end[axis] <= self.end[axis])
    }

    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.start[axis] < other.end[axis] && other.start[axis] < self.end[axis])
    }
}
