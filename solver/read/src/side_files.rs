//! The files beside a raster from which GDAL takes its holes, its scale and its map.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use polysum_grid::error::ErrorKind::{Limit, Malformed};
use polysum_grid::error::{self, Error, Result, quoted};
use polysum_grid::{Map, System};
use roxmltree::Node;

use crate::scaling::Scaling;
use crate::system::{Description, Wkt};

/// The most bytes in a side file of text.
const MAX_BYTES: u64 = 16 << 20;

/// The most files in a folder that is searched for a name in any letter case, as in GDAL.
const MAX_LISTED: usize = 1000;

/// The path of a raster. One from a pipe has none, and so no side files.
#[derive(Clone, Copy)]
pub(crate) struct SideFiles<'a>(pub Option<&'a Path>);

/// What `.aux.xml` says of a raster, and of one of its bands.
#[derive(Default)]
pub(crate) struct Auxiliary {
    pub nodata: Option<String>,
    pub scaling: Option<Scaling>,
    pub map: Option<Map>,
    pub system: Option<System>,
    /// Whether it lists ground control points, which replace the raster's own map.
    pub has_control_points: bool,
    /// Whether it marks holes by a value in each of several bands.
    pub has_nodata_values: bool,
    /// For each band that it calls alpha or something else, its index from 0 and which.
    pub alphas: Vec<(usize, bool)>,
}

impl SideFiles<'_> {
    /// Reads `.aux.xml`, for a band that is counted from 0.
    pub fn auxiliary(self, band: usize) -> Result<Auxiliary> {
        let Some(path) = self.with_added("aux.xml").filter(|path| path.is_file()) else {
            return Ok(Auxiliary::default());
        };
        let text = read(&path)?;
        if text.trim().is_empty() {
            return Ok(Auxiliary::default());
        }
        let document = roxmltree::Document::parse(&text)
            .map_err(|why| bad(&path, format_args!("is not XML: {why}")))?;
        let root = document.root_element();
        let bands = || root.children().filter(|&node| is(node, "PAMRasterBand"));
        let index =
            |node: Node| node.attribute("band")?.trim().parse::<usize>().ok()?.checked_sub(1);
        let of_band = |name| child(bands().find(|&node| index(node) == Some(band))?, name);
        let numbers = |name: &str, text: &str, count| {
            let numbers: Option<Vec<_>> = text.split(',').map(finite).collect();
            let wrong = || bad(&path, format_args!("has {} as its {name}", quoted(text)));
            numbers.filter(|numbers| numbers.len() == count).ok_or_else(wrong)
        };
        let number =
            |name| of_band(name).map(|text| Ok::<_, Error>(numbers(name, text, 1)?[0])).transpose();
        let map =
            child(root, "GeoTransform").map(|text| numbers("GeoTransform", text, 6)).transpose()?;
        let nodata = of_band("NoDataValue").map(|text| match text.parse::<f64>() {
            Ok(_) => Ok(text.to_owned()),
            Err(_) => Err(bad(&path, format_args!("has {} as its NoDataValue", quoted(text)))),
        });
        let is_alpha =
            |node| Some((index(node)?, child(node, "ColorInterp")?.eq_ignore_ascii_case("alpha")));
        Ok(Auxiliary {
            nodata: nodata.transpose()?,
            scaling: Scaling::of(number("Scale")?, number("Offset")?),
            map: map.map(|it| Map::affine(std::array::from_fn(|place| it[place]), [0.0; 2])),
            system: system(root, &path)?,
            has_control_points: element(root, "GCPList").is_some(),
            has_nodata_values: root
                .descendants()
                .any(|node| node.attribute("key") == Some("NODATA_VALUES")),
            alphas: bands().filter_map(is_alpha).collect(),
        })
    }

    /// The map in a world file, whose six lines give the steps and the centre of the first cell.
    pub fn world(self) -> Result<Option<Map>> {
        // The ending `tif` gives `tfw` and `tifw`.
        let own = self.0.and_then(Path::extension).and_then(OsStr::to_str).unwrap_or_default();
        let short: String = own.chars().take(1).chain(own.chars().last()).collect();
        let endings = [format!("{short}w"), format!("{own}w"), "wld".into()];
        let mut paths = endings.iter().filter_map(|it| in_any_case(&self.0?.with_extension(it)));
        let Some(path) = paths.next() else { return Ok(None) };
        let text = read(&path)?.replace(',', ".");
        match text.split_whitespace().take(6).map(finite).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[right_x, right_y, down_x, down_y, x, y]) => {
                Ok(Some(Map::affine([x, right_x, down_x, y, right_y, down_y], [0.5; 2])))
            }
            _ => Err(bad(&path, "does not hold six numbers")),
        }
    }

    /// The system in `.prj`. ESRI's old format, of keywords on lines, gives none.
    pub fn projection(self) -> Result<Option<System>> {
        let Some(path) = self.0.and_then(|it| in_either_case(&it.with_extension("prj"))) else {
            return Ok(None);
        };
        let text = read(&path)?;
        if text.split_whitespace().next().is_none_or(|word| word.eq_ignore_ascii_case("projection"))
        {
            return Ok(None);
        }
        let text = Wkt::parse(&text).ok_or_else(|| bad(&path, "holds no coordinate system"))?;
        Ok(Some(text.system(None)))
    }

    /// The path of `.msk`, which is a TIFF that is 0 where the raster has holes.
    pub fn mask(self) -> Option<PathBuf> {
        in_any_case(&self.with_added("msk")?)
    }

    fn with_added(self, ending: &str) -> Option<PathBuf> {
        let mut name = self.0?.as_os_str().to_owned();
        name.push(format!(".{ending}"));
        Some(name.into())
    }
}

/// The file at this path, with its ending in lower or upper case.
fn in_either_case(path: &Path) -> Option<PathBuf> {
    let ending = path.extension()?;
    let endings = [ending.to_ascii_lowercase(), ending.to_ascii_uppercase()];
    endings.into_iter().map(|it| path.with_extension(it)).find(|it| it.is_file())
}

/// The file at this path, with any letters of its name in either case.
fn in_any_case(path: &Path) -> Option<PathBuf> {
    in_either_case(path).or_else(|| {
        let (name, entries) = (path.file_name()?, path.with_file_name(".").read_dir().ok()?);
        let names: Vec<_> =
            entries.flatten().take(MAX_LISTED + 1).map(|it| it.file_name()).collect();
        let found = names.iter().filter(|other| other.eq_ignore_ascii_case(name)).min()?;
        Some(path.with_file_name(found)).filter(|it| names.len() <= MAX_LISTED && it.is_file())
    })
}

/// The system in `.aux.xml`. ESRI's `GeodataXform` hides `SRS`, and gives no system to the map if
/// it holds control points.
fn system(root: Node, path: &Path) -> Result<Option<System>> {
    let is_esri = |node: Node| node.attribute("domain") == Some("xml:ESRI");
    let transform = root
        .descendants()
        .find(|&node| is(node, "GeodataXform") && node.parent_element().is_none_or(is_esri));
    let node = match transform {
        Some(transform) if element(transform, "SourceGCPs").is_some() => None,
        Some(transform) => element(transform, "SpatialReference").and_then(|it| element(it, "WKT")),
        None => element(root, "SRS"),
    };
    let Some((node, text)) = node.zip(node.and_then(text)) else { return Ok(None) };
    let axes = node.attribute("dataAxisToSRSAxisMapping").and_then(|axes| axes.split_once(','));
    let system = match (Wkt::parse(text), axes) {
        (Some(text), Some((x_axis, _))) => Some(text.system_along(x_axis.trim())),
        (Some(text), None) => Some(text.system(None)),
        (None, _) => (text.strip_prefix("EPSG:").and_then(|code| code.parse().ok()))
            .and_then(|code| Description::of_code(code)?.system(Some(code))),
    };
    system.map(Some).ok_or_else(|| bad(path, "has no coordinate system as its SRS"))
}

/// GDAL ignores the letter case of an element's name.
fn is(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn element<'a, 'i>(parent: Node<'a, 'i>, name: &str) -> Option<Node<'a, 'i>> {
    parent.children().find(|&node| is(node, name))
}

fn text<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    Some(node.text()?.trim()).filter(|text| !text.is_empty())
}

fn child<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    text(element(parent, name)?)
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let file = File::open(path).map(|file| DecodeReaderBytes::new(file).take(MAX_BYTES + 1));
    let length = file.and_then(|mut file| file.read_to_end(&mut bytes));
    if length.map_err(|why| bad(path, format_args!("cannot be read: {why}")))? as u64 > MAX_BYTES {
        let message = format!("{} is larger than {} MiB, the limit", named(path), MAX_BYTES >> 20);
        return Err(error::new(Limit, message));
    }
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// The error for a side file that is of no use.
pub(crate) fn bad(path: &Path, why: impl std::fmt::Display) -> Error {
    error::new(Malformed, format_args!("{} {why}; mend it, or move it away", named(path)))
}

fn named(path: &Path) -> String {
    format!(
        "the side file `{}`",
        path.file_name().unwrap_or_default().to_string_lossy().escape_debug()
    )
}
