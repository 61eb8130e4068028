//! Notices the files beside a GeoTIFF from which GDAL would take holes or a map. The search reads
//! none of them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::escaped;

/// A warning for each such file. Those with a map matter only if the output `has_coordinates`.
pub fn notes(path: &Path, has_coordinates: bool, has_own_map: bool) -> Vec<String> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    if !matches!(&*extension.to_lowercase(), "tif" | "tiff") {
        return Vec::new();
    }
    let beside = |ending: &str| {
        let spellings = [ending.into(), ending.to_uppercase()];
        spellings.map(|it| path.with_extension(it)).into_iter().find(|path| path.is_file())
    };
    let added = |ending| {
        let mut name = path.as_os_str().to_owned();
        name.push(ending);
        Some(PathBuf::from(name)).filter(|path| path.is_file())
    };
    let auxiliary = |words: [&str; 2]| {
        let has_word = |text: String| words.iter().any(|word| text.contains(word));
        added(".aux.xml").filter(|path| fs::read_to_string(path).is_ok_and(has_word))
    };
    let holes = added(".msk").or_else(|| auxiliary(["<NoDataValue", "NODATA_VALUES"]));
    // GDAL prefers a map in `.aux.xml` to the file's own, and that to a world file.
    let world_file = || ["tfw", "tifw", "tiffw", "wld", "tab"].into_iter().find_map(beside);
    let map =
        auxiliary(["<GeoTransform", "<SRS"]).or_else(|| world_file().filter(|_| !has_own_map));
    let note = |file: Option<PathBuf>, what, verb| {
        Some(format!(
            "the {what} in `{}` {verb} into the GeoTIFF with \
             `gdal_translate --config GDAL_TIFF_INTERNAL_MASK YES FILE new.tif`",
            escaped(&file?.to_string_lossy())
        ))
    };
    let holes = note(holes, "holes", "were not read; move them");
    let map = note(map.filter(|_| has_coordinates), "map", "was not read; move it");
    holes.into_iter().chain(map).collect()
}
