//! Translates a projection's method and parameters into a PROJ string.

use std::collections::BTreeMap;

use Parameter::{
    Azimuth, Easting, FirstParallel, Latitude, Longitude, Northing, Rotation, Scale,
    SecondParallel, XScale, YScale,
};

use super::{Ellipsoid, snake_case};

#[derive(Clone, Debug)]
pub(crate) struct Projection {
    /// The method and parameters as a PROJ string, with no datum and no unit.
    pub proj: String,
    /// The length of the map's unit.
    pub metres: f64,
    /// The system's name or PROJ string in the file, which may be all that tells Web Mercator from Mercator.
    pub title: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Parameter {
    Latitude,
    Longitude,
    FirstParallel,
    SecondParallel,
    Azimuth,
    /// The angle from a skew grid to the map's.
    Rotation,
    Easting,
    Northing,
    Scale,
    XScale,
    YScale,
    /// ESRI's choice of a sphere for an ellipsoid, where 0 takes the equatorial radius.
    SphereType,
}

impl Parameter {
    /// The value that has no effect.
    fn neutral(self) -> f64 {
        if matches!(self, Scale | XScale | YScale) { 1.0 } else { 0.0 }
    }
}

/// A projection's parameters, in degrees and metres.
#[derive(Default)]
pub(crate) struct Parameters(BTreeMap<Parameter, f64>);

impl Parameters {
    /// Returns `None` if the value is not finite, or if the parameter already has another.
    pub fn add(&mut self, parameter: Parameter, value: f64) -> Option<()> {
        is_near(*self.0.entry(parameter).or_insert(value), value).then_some(())
    }

    /// The PROJ string for a method, which is named as by OGC, ESRI or the EPSG. Returns `None` if
    /// the method is unknown, or has no use for a parameter that is not neutral.
    pub fn into_proj(mut self, method: &str, ellipsoid: Ellipsoid) -> Option<String> {
        let [lon, x, y] = [Longitude, Easting, Northing].map(|it| self.take(it));
        let method = snake_case(method);
        let own = (self.cylinder(&method).or_else(|| self.cone(&method)))
            .or_else(|| self.plane(&method))
            .or_else(|| self.oblique_mercator(&method, lon))
            .or_else(|| self.world(&method))
            .or_else(|| self.sphere(&method).filter(|_| ellipsoid.is_sphere()))
            .or_else(|| self.krovak(&method).filter(|_| x == 0.0 && y == 0.0))?;
        let is_spent = self.0.iter().all(|(parameter, &value)| is_near(value, parameter.neutral()));
        is_spent.then(|| format!("+proj={own} +lon_0={lon} +x_0={x} +y_0={y}"))
    }

    fn cylinder(&mut self, method: &str) -> Option<String> {
        match method {
            "transverse_mercator" | "gauss_kruger" => self.write("tmerc", &[LAT_0, K]),
            "transverse_mercator_south_orientated" => self.write("tmerc +axis=wsu", &[LAT_0, K]),
            "mercator" | "mercator_1sp" | "mercator_2sp" | "mercator_variant_a"
            | "mercator_variant_b" => {
                // Each of the three sets the scale, so only one of them may be given.
                let given =
                    [LAT_TS, ("lat_ts", Latitude)].into_iter().find(|it| self.get(it.1) != 0.0);
                self.write("merc", &[given.unwrap_or(K)])
            }
            "mercator_auxiliary_sphere" | "popular_visualisation_pseudo_mercator" => {
                self.write("webmerc", &[])
            }
            "cassini" | "cassini_soldner" => self.write("cass", &[LAT_0]),
            "equirectangular" | "equidistant_cylindrical" | "plate_carree" => {
                self.write("eqc", &[LAT_0, LAT_TS])
            }
            "cylindrical_equal_area" | "lambert_cylindrical_equal_area" => {
                self.write("cea", &[LAT_TS])
            }
            "behrmann" => self.add(FirstParallel, 30.0).and_then(|()| self.write("cea", &[LAT_TS])),
            "new_zealand_map_grid" => self.write("nzmg", &[LAT_0]),
            _ => None,
        }
    }

    fn cone(&mut self, method: &str) -> Option<String> {
        match method {
            "lambert_conformal_conic" if self.0.contains_key(&SecondParallel) => {
                self.write("lcc", &[LAT_0, LAT_1, LAT_2, K])
            }
            "lambert_conformal_conic"
            | "lambert_conformal_conic_1sp"
            | "lambert_conic_conformal_1sp" => {
                self.add(FirstParallel, self.get(Latitude))?;
                self.write("lcc", &[LAT_0, LAT_1, K])
            }
            "lambert_conformal_conic_2sp" | "lambert_conic_conformal_2sp" => {
                self.0.get(&SecondParallel)?;
                self.write("lcc", &[LAT_0, LAT_1, LAT_2])
            }
            "albers" | "albers_conic_equal_area" | "albers_equal_area" => {
                self.write("aea", &[LAT_0, LAT_1, LAT_2])
            }
            "equidistant_conic" => self.write("eqdc", &[LAT_0, LAT_1, LAT_2]),
            "polyconic" | "american_polyconic" => self.write("poly", &[LAT_0]),
            _ => None,
        }
    }

    fn plane(&mut self, method: &str) -> Option<String> {
        match method {
            "lambert_azimuthal_equal_area" => self.write("laea", &[LAT_0]),
            "azimuthal_equidistant" => self.write("aeqd", &[LAT_0]),
            "stereographic" => self.write("stere", &[LAT_0, K]),
            "oblique_stereographic" | "double_stereographic" => self.write("sterea", &[LAT_0, K]),
            "polar_stereographic" | "polar_stereographic_variant_a"
                if is_near(self.get(Latitude).abs(), 90.0) =>
            {
                self.write("stere", &[LAT_0, K])
            }
            "polar_stereographic" => self.polar(Latitude),
            "polar_stereographic_variant_b"
            | "stereographic_north_pole"
            | "stereographic_south_pole" => self.polar(FirstParallel),
            _ => None,
        }
    }

    /// The sign of the latitude of true scale tells the pole.
    fn polar(&mut self, true_scale: Parameter) -> Option<String> {
        let pole = 90_f64.copysign(*self.0.get(&true_scale)?);
        self.write(&format!("stere +lat_0={pole}"), &[("lat_ts", true_scale)])
    }

    fn oblique_mercator(&mut self, method: &str, lon: f64) -> Option<String> {
        let origin = match method {
            "hotine_oblique_mercator"
            | "hotine_oblique_mercator_variant_a"
            | "hotine_oblique_mercator_azimuth_natural_origin"
            | "rectified_skew_orthomorphic_natural_origin" => " +no_uoff",
            "hotine_oblique_mercator_variant_b"
            | "hotine_oblique_mercator_azimuth_center"
            | "rectified_skew_orthomorphic_center" => "",
            _ => return None,
        };
        let alpha = self.0.remove(&Azimuth)?;
        // Only ESRI's forms, which have `azimuth` in their names, imply the rotation.
        let gamma = self.0.remove(&Rotation).or(method.contains("azimuth").then_some(alpha))?;
        if is_near(alpha, 90.0) && is_near(gamma, 90.0) {
            // This is how the Swiss and Hungarian grids are written.
            return self.write("somerc", &[LAT_0, K]);
        }
        self.write(&format!("omerc +lonc={lon} +alpha={alpha} +gamma={gamma}{origin}"), &[LAT_0, K])
    }

    fn world(&mut self, method: &str) -> Option<String> {
        match method {
            "sinusoidal" => self.write("sinu", &[]),
            "mollweide" => self.write("moll", &[]),
            "robinson" => self.write("robin", &[]),
            "equal_earth" => self.write("eqearth", &[]),
            _ => None,
        }
    }

    /// Programs disagree on what these methods mean on an ellipsoid.
    fn sphere(&mut self, method: &str) -> Option<String> {
        match method {
            "miller_cylindrical" => self.write("mill", &[]),
            "orthographic" => self.write("ortho", &[LAT_0]),
            "gnomonic" => self.write("gnom", &[LAT_0]),
            _ => None,
        }
    }

    /// `proj4rs` has only the cone of the Czech and Slovak grid, with axes that point east and north.
    fn krovak(&mut self, method: &str) -> Option<String> {
        matches!(method, "krovak" | "krovak_north_orientated").then_some(())?;
        if self.0.contains_key(&XScale) {
            // ESRI mirrors and turns the axes from south and west.
            self.expect(XScale, -1.0).and(self.expect(Rotation, 90.0))?;
        }
        self.expect(Azimuth, 30.288_139_75).and(self.expect(FirstParallel, 78.5))?;
        self.write("krovak", &[LAT_0, K])
    }

    /// Takes these parameters, and writes them after `start` under PROJ's names.
    fn write(&mut self, start: &str, parameters: &[(&str, Parameter)]) -> Option<String> {
        parameters.iter().try_fold(start.to_owned(), |proj, &(name, parameter)| {
            let value = self.take(parameter);
            (parameter != Scale || value > 0.0).then(|| format!("{proj} +{name}={value}"))
        })
    }

    fn expect(&mut self, parameter: Parameter, value: f64) -> Option<()> {
        is_near(self.take(parameter), value).then_some(())
    }

    fn take(&mut self, parameter: Parameter) -> f64 {
        self.0.remove(&parameter).unwrap_or(parameter.neutral())
    }

    fn get(&self, parameter: Parameter) -> f64 {
        self.0.get(&parameter).copied().unwrap_or(parameter.neutral())
    }
}

const LAT_0: (&str, Parameter) = ("lat_0", Latitude);
const LAT_1: (&str, Parameter) = ("lat_1", FirstParallel);
const LAT_2: (&str, Parameter) = ("lat_2", SecondParallel);
const LAT_TS: (&str, Parameter) = ("lat_ts", FirstParallel);
const K: (&str, Parameter) = ("k", Scale);

/// As an angle or as a scale, the tolerance moves a point by less than a metre.
fn is_near(value: f64, other: f64) -> bool {
    (value - other).abs() < 1e-7
}
