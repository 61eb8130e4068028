//! Refuses files of other kinds by name, and says how to convert them.

use polysum_grid::error::ErrorKind::Unsupported;
use polysum_grid::error::{self, Result};

/// How a TIFF and a BigTIFF start, in either byte order.
pub(crate) const TIFF: &[&[u8]] = &[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];

pub(crate) fn refuse(head: &[u8]) -> Result<()> {
    const RASTER: &str = "convert it with `gdal_translate FILE new.tif`";
    const KNOWN: &[(&[&[u8]], &str, &str)] = &[
        (
            &[b"PK\x03\x04", b"PK\x05\x06"],
            "a zip archive, such as .xlsx, .ods or .npz",
            "export the sheet as CSV, or unzip the .npy",
        ),
        (&[b"\xd0\xcf\x11\xe0"], "an .xls spreadsheet", "export the sheet as CSV"),
        (&[b"\x1f\x8b"], "a gzip archive", "unpack it, or pipe it in with `gzip -dc`"),
        (&[b"\xfd7zXZ"], "an xz archive", "unpack it, or pipe it in with `xz -dc`"),
        (&[b"\x28\xb5\x2f\xfd"], "a zstd archive", "unpack it, or pipe it in with `zstd -dc`"),
        (
            TIFF,
            "a TIFF image",
            "build polysum with its `geotiff` feature, or convert it with \
             `gdal_translate -of AAIGrid FILE new.asc`",
        ),
        (&[b"\x89PNG"], "a PNG image", RASTER),
        (&[b"\xff\xd8\xff"], "a JPEG image", RASTER),
        (&[b"\0\0\0\x0cjP  ", b"\xff\x4f\xff\x51"], "a JPEG 2000 image", RASTER),
        (
            &[b"\x89HDF", b"\x0e\x03\x13\x01", b"CDF\x01", b"CDF\x02", b"CDF\x05"],
            "an HDF or NetCDF file",
            "convert it with `gdal_translate -sds FILE new.tif`, which numbers its files as in \
             new_1.tif if there are several variables, or save the variable as .npy",
        ),
        (&[b"<VRTDataset"], "a virtual raster", RASTER),
        (
            &[b"SQLite format 3\0"],
            "an SQLite database",
            "if it is a GeoPackage, convert its raster with `gdal_translate FILE new.tif`",
        ),
        (&[b"PAR1\x15"], "a Parquet file", "export the table as CSV"),
        (&[b"%PDF-"], "a PDF document", "export the table as CSV"),
    ];
    // These start with letters, as a label may, so they count only in a file that is not text.
    const BINARY: &[(&[&[u8]], &str, &str)] = &[
        (&[b"GIF87a", b"GIF89a"], "a GIF image", RASTER),
        (&[b"EHFA_HEADER_TAG"], "an ERDAS Imagine raster", RASTER),
        (&[b"GRIB"], "a GRIB file", RASTER),
        (&[b"UHL1"], "a DTED elevation model", RASTER),
        (&[b"DSBB", b"DSRB"], "a binary Surfer grid", RASTER),
        (&[b"PCIDSK"], "a PCI raster", RASTER),
        (&[b"NITF", b"NSIF"], "a NITF image", RASTER),
        (&[b"SIMPLE  ="], "a FITS image", RASTER),
    ];
    let is_binary = memchr::memchr(0, head).is_some();
    let mut kinds = KNOWN.iter().chain(if is_binary { BINARY } else { &[] });
    let message = match kinds.find(|(starts, ..)| starts.iter().any(|it| head.starts_with(it))) {
        Some((_, kind, hint)) => format!("this is {kind}; {hint}"),
        None if is_binary => format!(
            "this holds NUL bytes, so it is not text; save it as UTF-8 text or .npy, or if it is \
             a raster, {RASTER}"
        ),
        None => return Ok(()),
    };
    Err(error::new(Unsupported, message))
}
