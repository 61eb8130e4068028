//! Notices the files beside a GeoTIFF from which GDAL would take holes. The search reads none of them.

use std::fs;
use std::path::Path;

use crate::escaped;

/// A warning, if there is such a file.
pub fn note(path: &Path) -> Option<String> {
    path.extension()
        .filter(|it| it.eq_ignore_ascii_case("tif") || it.eq_ignore_ascii_case("tiff"))?;
    let beside = |suffix| {
        let mut name = path.as_os_str().to_owned();
        name.push(suffix);
        Some(name).filter(|name| Path::new(name).is_file())
    };
    let has_nodata =
        |name: &_| fs::read_to_string(name).is_ok_and(|it| it.contains("<NoDataValue"));
    let side_file = beside(".msk").or_else(|| beside(".aux.xml").filter(has_nodata))?;
    Some(format!(
        "the holes in `{}` were not read; move them into the GeoTIFF with \
         `gdal_translate --config GDAL_TIFF_INTERNAL_MASK YES FILE new.tif`",
        escaped(&side_file.to_string_lossy())
    ))
}
