//! Translates well-known text, in OGC's two versions and ESRI's dialect.

use polysum_grid::{Ground, System};

use super::epsg::WRONG_PROJECTIONS;
use super::geodesy::Evaluated;
use super::node::Node;
use super::{Datum, Description, Ellipsoid, PARIS, Parameter, Parameters, Projection};
use super::{helmert, is_degree, snake_case, unknown};

const PROJECTED: &[&str] = &["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const GEOGRAPHIC: &[&str] =
    &["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS", "BASEGEOGCRS", "BASEGEODCRS"];

/// A text whose syntax is right.
pub(crate) struct Wkt<'a>(Node<'a>);

impl<'a> Wkt<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        Node::parse(text).map(Self)
    }

    /// The system that the text spells out. The code in it, or else the one that the file gives beside
    /// it, counts only if it means the same, since people edit a parameter and leave the code.
    pub fn system(&self, code_beside: Option<u64>) -> System {
        let node = self.0.horizontal();
        let code = node.code().or(code_beside);
        // GDAL omits the axes of some of these, and then only the code says where they point.
        let is_listed = code.is_some_and(|code| WRONG_PROJECTIONS.contains(&code));
        let described = match &node.children[..] {
            // A text that holds only a code cannot contradict it.
            [_] => node.code().and_then(Description::of_code),
            _ => description(node),
        };
        let system = described.filter(|_| !is_listed).and_then(|mut own| {
            let Some(coded) = code.and_then(Description::of_code) else { return own.system(code) };
            if !Evaluated::new(own.clone())?.is_like(&Evaluated::new(coded.clone())?) {
                return own.system(None);
            }
            own.datum.shift = own.datum.shift.or(coded.datum.shift);
            own.system(code)
        });
        system.unwrap_or_else(|| unknown(code, self.ground()))
    }

    /// Like [`Wkt::system`], for a map whose x runs along the axis with this number, from 1.
    pub fn system_along(&self, x_axis: &str) -> System {
        match (x_axis, directions(self.0.horizontal()).as_str()) {
            ("1", "north east") | ("2", "east north") => unknown(None, self.ground()),
            ("1" | "2", _) => self.system(None),
            _ => unknown(None, self.ground()),
        }
    }

    /// What is known of the ground if the text is not understood.
    fn ground(&self) -> Ground {
        if holds_projection(&self.0) { Ground::Unevaluable } else { Ground::Unknown }
    }
}

fn holds_projection(node: &Node) -> bool {
    node.is(PROJECTED) || node.children.iter().any(holds_projection)
}

fn description(node: &Node) -> Option<Description> {
    // GDAL adds a PROJ string where the text cannot say what it means.
    let extension = node.child(&["EXTENSION"]).filter(|it| it.name() == "PROJ4");
    let extension = extension.and_then(|it| it.values.get(1).copied());
    if node.is(GEOGRAPHIC) {
        let is_plain = extension.is_none()
            && is_degree(node.unit()?)
            && matches!(directions(node).as_str(), "" | "east north" | "north east");
        return Some(Description { datum: datum(node).filter(|_| is_plain)?, projection: None });
    }
    let base = node.child(GEOGRAPHIC).filter(|_| node.is(PROJECTED))?;
    let (datum, metres) = (datum(base)?, node.unit()?);
    let conversion = node.child(&["CONVERSION"]).unwrap_or(node);
    let method = conversion.child(&["PROJECTION", "METHOD"])?.name();
    let proj = parameters(conversion, metres, base.unit())?.into_proj(method, datum.ellipsoid)?;
    let has_usual_axes = match directions(node).as_str() {
        // Around a pole, both axes point to it or both away from it.
        "" | "east north" | "north east" | "north north" | "south south" => true,
        "west south" => proj.contains("+axis=wsu"),
        _ => false,
    };
    let is_web_mercator = |it: &str| it.contains("+proj=merc ") && it.contains("+nadgrids=@null");
    let title = extension.unwrap_or(node.name()).into();
    (has_usual_axes && extension.is_none_or(is_web_mercator))
        .then_some(Description { datum, projection: Some(Projection { proj, metres, title }) })
}

/// Where the first two axes point, as in `east north`.
fn directions(system: &Node) -> String {
    let axes = system.children.iter().filter(|it| it.is(&["AXIS"])).take(2);
    axes.filter_map(|axis| axis.values.get(1).copied()).collect::<Vec<_>>().join(" ").to_lowercase()
}

fn datum(system: &Node) -> Option<Datum> {
    let datum = system.child(&["DATUM", "GEODETICDATUM", "TRF", "ENSEMBLE"])?;
    let shape = datum.child(&["SPHEROID", "ELLIPSOID"])?;
    let radius = shape.number(1)? * shape.unit().unwrap_or(1.0);
    let ellipsoid = Ellipsoid::flattened(radius, shape.number(2)?);
    let shift = match datum.child(&["TOWGS84"]) {
        Some(given) => {
            let numbers = (0..given.values.len()).map(|index| given.number(index));
            Some(helmert(&numbers.collect::<Option<Vec<_>>>()?))
        }
        None => Datum::named(datum.name(), ellipsoid)
            .or_else(|| Datum::of_code(system.code()?).filter(|it| it.ellipsoid.is_near(ellipsoid)))
            .or_else(|| Datum::named(system.name(), ellipsoid))
            .and_then(|known| known.shift),
    };
    let meridian = match system.child(&["PRIMEM", "PRIMEMERIDIAN"]) {
        // GDAL and ESRI give Paris in degrees, even in a system of grads.
        Some(it) if (it.number(1)? - PARIS).abs() < 1e-4 => it.number(1)?,
        Some(it) => degrees(it.number(1)?, it.unit().or(system.unit()))?,
        None => 0.0,
    };
    Some(Datum { ellipsoid, meridian, shift })
}

/// Takes the units of lengths and of angles, for the parameters that have none of their own.
fn parameters(conversion: &Node, metres: f64, radians: Option<f64>) -> Option<Parameters> {
    use Parameter::{Easting, Northing, Scale, SphereType, XScale, YScale};
    let mut parameters = Parameters::default();
    for node in conversion.children.iter().filter(|it| it.is(&["PARAMETER"])) {
        let (parameter, value) = (parameter(node.name())?, node.number(1)?);
        let value = match parameter {
            Easting | Northing => value * node.unit().unwrap_or(metres),
            Scale | XScale | YScale | SphereType => value * node.unit().unwrap_or(1.0),
            _ => degrees(value, node.unit().or(radians))?,
        };
        parameters.add(parameter, value)?;
    }
    Some(parameters)
}

fn parameter(name: &str) -> Option<Parameter> {
    let name = snake_case(name);
    // The EPSG adds the place that a parameter is for, as in `Latitude of natural origin`.
    let places = "origin natural_origin false_origin center projection_centre initial_line \
                  pseudo_standard_parallel";
    let is_place = |place| places.split(' ').any(|known| known == place);
    let split = ["_of_", "_at_", "_on_"].iter().find_map(|word| name.split_once(word));
    Some(match name.as_str() {
        "standard_parallel_1"
        | "pseudo_standard_parallel_1"
        | "latitude_of_1st_standard_parallel"
        | "latitude_of_standard_parallel"
        | "latitude_of_pseudo_standard_parallel" => Parameter::FirstParallel,
        "standard_parallel_2" | "latitude_of_2nd_standard_parallel" => Parameter::SecondParallel,
        "rectified_grid_angle" | "xy_plane_rotation" | "angle_from_rectified_to_skew_grid" => {
            Parameter::Rotation
        }
        "x_scale" => Parameter::XScale,
        "y_scale" => Parameter::YScale,
        "auxiliary_sphere_type" => Parameter::SphereType,
        name => match split.filter(|&(_, place)| is_place(place)).map_or(name, |(kind, _)| kind) {
            "latitude" => Parameter::Latitude,
            "longitude" | "central_meridian" => Parameter::Longitude,
            "easting" | "false_easting" => Parameter::Easting,
            "northing" | "false_northing" => Parameter::Northing,
            "scale_factor" => Parameter::Scale,
            "azimuth" | "co_latitude_of_cone_axis" => Parameter::Azimuth,
            _ => return None,
        },
    })
}

/// Converts an angle from a unit of so many radians. One in degrees is kept exactly.
fn degrees(angle: f64, unit: Option<f64>) -> Option<f64> {
    if angle == 0.0 || is_degree(unit?) { Some(angle) } else { Some((angle * unit?).to_degrees()) }
}
