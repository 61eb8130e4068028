//! Measures the ground under a projected map.
//!
//! A point of the raster is a `[row, column]`, where whole numbers are the centres of cells.

use std::sync::Arc;

use polysum_grid::{Geodesy, Ground, Map, MapUnit};

/// A map whose coordinate system is known.
#[derive(Clone)]
pub(super) struct Terrain {
    map: Map,
    geodesy: Arc<dyn Geodesy>,
}

/// The metres on the ground that one row down adds, and one column to the right, in any two
/// directions at right angles.
#[derive(Clone, Copy)]
pub(super) struct Metric(pub [[f64; 2]; 2]);

impl Terrain {
    pub fn of(map: &Map) -> Option<Self> {
        let Ground::Known(geodesy) = &map.system.ground else { return None };
        Some(Self { map: map.clone(), geodesy: Arc::clone(geodesy) })
    }

    pub fn mean_radius(&self) -> f64 {
        let [equatorial, polar] = self.geodesy.radii();
        (2.0 * equatorial + polar) / 3.0
    }

    pub fn flattening(&self) -> f64 {
        let [equatorial, polar] = self.geodesy.radii();
        1.0 - polar / equatorial
    }

    /// The longitude and the latitude, in radians.
    pub fn angles(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        self.geodesy.unproject(self.locate(point))
    }

    /// Whether lengths on the map, in a unit of so many `metres`, are right to 1% all over a raster.
    pub fn is_true(&self, size: [usize; 2], metres: f64) -> bool {
        const STEPS: usize = 16;
        let own = Metric(self.map.steps.map(|step| step.map(|length| length * metres)));
        (0..(STEPS + 1).pow(2)).all(|index| {
            let steps = [index / (STEPS + 1), index % (STEPS + 1)];
            let point =
                [0, 1].map(|axis| (size[axis] - 1) as f64 * steps[axis] as f64 / STEPS as f64);
            self.metric(point).is_some_and(|metric| metric.differs_from(own) <= 0.01)
        })
    }

    /// The point in space, in metres from the body's centre.
    pub fn position(&self, point: [f64; 2]) -> Option<[f64; 3]> {
        let ([lon, lat], [equatorial, polar]) = (self.angles(point)?, self.geodesy.radii());
        let (across, up) = (equatorial * lat.cos(), polar * lat.sin());
        let (radius, height) =
            (equatorial * across / across.hypot(up), polar * up / across.hypot(up));
        Some([radius * lon.cos(), radius * lon.sin(), height])
    }

    /// The length of the way between two positions.
    pub fn distance(&self, from: [f64; 3], to: [f64; 3]) -> f64 {
        let diameter = 2.0 * self.mean_radius();
        diameter * (chord(from, to) / diameter).min(1.0).asin()
    }

    pub fn metric(&self, point @ [row, column]: [f64; 2]) -> Option<Metric> {
        // A step of about 10 m is short beside the Earth, and long beside the errors of a projection.
        let metres = if let Some(MapUnit::Metres(it)) = self.map.system.unit { it } else { 1.0 };
        let step = 10.0 / (metres * self.map.steps[1][0].hypot(self.map.steps[1][1]));
        let here = self.position(point)?;
        let [down, right] = [[row + step, column], [row, column + step]].map(|point| {
            self.position(point).map(|there| [0, 1, 2].map(|it| (there[it] - here[it]) / step))
        });
        let (down, right) = down.zip(right)?;
        let along = (0..3).map(|it| down[it] * right[it]).sum::<f64>() / length(right);
        let across = (length(down).powi(2) - along * along).sqrt();
        (across * length(right))
            .is_normal()
            .then_some(Metric([[along, across], [length(right), 0.0]]))
    }

    /// Whether a point lies past a cut in the map, such as the date line, and so stands for a place
    /// that a raster of this size shows somewhere else.
    pub fn is_shown_elsewhere(&self, point: [f64; 2], size: [usize; 2]) -> bool {
        let again = self.angles(point).and_then(|it| self.geodesy.project(it));
        let ([x, y], [down, right]) = (self.locate([0.0; 2]), self.map.steps);
        again.is_some_and(|[other_x, other_y]| {
            let ([dx, dy], area) =
                ([other_x - x, other_y - y], down[0] * right[1] - down[1] * right[0]);
            let other =
                [(dx * right[1] - dy * right[0]) / area, (down[0] * dy - down[1] * dx) / area];
            (0..2).all(|axis| (-1.0..=size[axis] as f64).contains(&other[axis]))
                && (0..2).any(|axis| (other[axis] - point[axis]).abs() > 1.0)
        })
    }

    fn locate(&self, point: [f64; 2]) -> [f64; 2] {
        self.map.locate(point.map(|place| place + 0.5))
    }
}

impl Metric {
    /// The largest share by which a length in any direction differs from what `other` makes of it.
    pub fn differs_from(self, other: Self) -> f64 {
        // The squares of the largest and the least ratio are the roots of a quadratic.
        let (own, others) = (self.products(), other.products());
        let sum = own[0] * others[2] + own[2] * others[0] - 2.0 * own[1] * others[1];
        let half_sum = sum / (2.0 * other.area().powi(2));
        let spread = (half_sum.powi(2) - (self.area() / other.area()).powi(2)).max(0.0).sqrt();
        ((half_sum + spread).sqrt() - 1.0).max(1.0 - (half_sum - spread).max(0.0).sqrt())
    }

    /// The metres of a step by so many rows and columns.
    pub fn length(self, [rows, columns]: [f64; 2]) -> f64 {
        let [down, both, right] = self.products();
        (rows * rows * down + 2.0 * rows * columns * both + columns * columns * right).sqrt()
    }

    /// How many rows and columns a circle reaches from its centre.
    pub fn reach(self, radius: f64) -> [f64; 2] {
        let [down, _, right] = self.products();
        [right, down].map(|square| radius * square.sqrt() / self.area())
    }

    fn products(self) -> [f64; 3] {
        let (Self([down, right]), dot) =
            (self, |a: [f64; 2], b: [f64; 2]| a[0] * b[0] + a[1] * b[1]);
        [dot(down, down), dot(down, right), dot(right, right)]
    }

    fn area(self) -> f64 {
        let Self([down, right]) = self;
        (down[0] * right[1] - down[1] * right[0]).abs()
    }
}

/// The length of the straight line between two positions.
pub(super) fn chord(from: [f64; 3], to: [f64; 3]) -> f64 {
    length([0, 1, 2].map(|it| to[it] - from[it]))
}

fn length(vector: [f64; 3]) -> f64 {
    vector.iter().map(|part| part * part).sum::<f64>().sqrt()
}
