//! The files beside a raster from which GDAL takes its holes, its scale and its map.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use polysum_grid::error::ErrorKind::{Limit, Malformed};
use polysum_grid::error::{self, Error, Result, quoted};
use polysum_grid::{Map, System};

use crate::scaling::Scaling;
use crate::system;

/// The most bytes in a side file of text.
const MAX_BYTES: u64 = 16 << 20;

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
    /// Whether it marks holes by a value in each of several bands.
    pub has_nodata_values: bool,
    /// For each band that it calls alpha or something else, its index from 0 and which.
    pub alphas: Vec<(usize, bool)>,
}

impl SideFiles<'_> {
    /// Reads `.aux.xml`, for a band that is counted from 0.
    pub fn auxiliary(self, band: usize) -> Result<Auxiliary> {
        let Some(path) = self.with_added("aux.xml") else { return Ok(Auxiliary::default()) };
        let text = read(&path)?;
        if text.trim().is_empty() {
            return Ok(Auxiliary::default());
        }
        let document = roxmltree::Document::parse(&text)
            .map_err(|why| bad(&path, format_args!("is not XML: {why}")))?;
        let root = document.root_element();
        let bands = || root.children().filter(|node| node.has_tag_name("PAMRasterBand"));
        let index = |node: roxmltree::Node| {
            node.attribute("band")?.trim().parse::<usize>().ok()?.checked_sub(1)
        };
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
        let system = child(root, "SRS").map(|text| {
            let by_code = || {
                system::Definition::of_code(text.strip_prefix("EPSG:")?.parse().ok()?)?.system(None)
            };
            system::of_text(text)
                .or_else(by_code)
                .ok_or_else(|| bad(&path, "has no coordinate system as its SRS"))
        });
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
            system: system.transpose()?,
            has_nodata_values: root
                .descendants()
                .any(|node| node.attribute("key") == Some("NODATA_VALUES")),
            alphas: bands().filter_map(is_alpha).collect(),
        })
    }

    /// The map in a world file, whose six lines give the steps and the centre of the first cell.
    pub fn world(self) -> Result<Option<Map>> {
        let mut paths =
            ["tfw", "tifw", "tiffw", "wld"].into_iter().filter_map(|it| self.with_replaced(it));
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
        let Some(path) = self.with_replaced("prj") else { return Ok(None) };
        let text = read(&path)?;
        if text.split_whitespace().next().is_none_or(|word| word.eq_ignore_ascii_case("projection"))
        {
            return Ok(None);
        }
        system::of_text(&text).map(Some).ok_or_else(|| bad(&path, "holds no coordinate system"))
    }

    /// The path of `.msk`, which is a TIFF that is 0 where the raster has holes.
    pub fn mask(self) -> Option<PathBuf> {
        self.with_added("msk")
    }

    fn with_added(self, ending: &str) -> Option<PathBuf> {
        let added = |ending: String| {
            let mut name = self.0?.as_os_str().to_owned();
            name.push(format!(".{ending}"));
            Some(PathBuf::from(name)).filter(|path| path.is_file())
        };
        added(ending.into()).or_else(|| added(ending.to_uppercase()))
    }

    fn with_replaced(self, ending: &str) -> Option<PathBuf> {
        let replaced =
            |ending: String| Some(self.0?.with_extension(ending)).filter(|it| it.is_file());
        replaced(ending.into()).or_else(|| replaced(ending.to_uppercase()))
    }
}

fn child<'a>(parent: roxmltree::Node<'a, '_>, name: &str) -> Option<&'a str> {
    let text = parent.children().find(|node| node.has_tag_name(name))?.text()?;
    Some(text.trim()).filter(|text| !text.is_empty())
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
