//! Refuses files of other kinds by name, and says how to convert them.

use crate::error::ErrorKind::Unsupported;
use crate::error::{self, Result};

pub(crate) fn refuse(head: &[u8]) -> Result<()> {
    const RASTER: &str = "convert it with `gdal_translate -of AAIGrid`";
    const PIXELS: &str = "save its pixels as .npy or CSV";
    const KNOWN: [(&[&[u8]], &str, &str); 11] = [
        (
            &[b"PK\x03\x04", b"PK\x05\x06"],
            "a zip archive, such as .xlsx, .ods or .npz",
            "export the sheet as CSV, or unzip the .npy",
        ),
        (&[b"\xd0\xcf\x11\xe0"], "an .xls spreadsheet", "export the sheet as CSV"),
        (&[b"\x1f\x8b"], "a gzip archive", "unpack it, or pipe it in with `gzip -dc`"),
        (&[b"\xfd7zXZ"], "an xz archive", "unpack it, or pipe it in with `xz -dc`"),
        (&[b"\x28\xb5\x2f\xfd"], "a zstd archive", "unpack it, or pipe it in with `zstd -dc`"),
        (&[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"], "a TIFF image", RASTER),
        (&[b"\x89PNG"], "a PNG image", PIXELS),
        (&[b"\xff\xd8\xff"], "a JPEG image", PIXELS),
        (
            &[b"\x89HDF", b"CDF\x01", b"CDF\x02"],
            "an HDF5 or NetCDF file",
            "save the variable as .npy",
        ),
        (&[b"PAR1\x15"], "a Parquet file", "export the table as CSV"),
        (&[b"%PDF-"], "a PDF document", "export the table as CSV"),
    ];
    let known =
        KNOWN.iter().find(|(magics, ..)| magics.iter().any(|magic| head.starts_with(magic)));
    match known {
        Some((_, kind, hint)) => {
            Err(error::new(Unsupported, format_args!("this is {kind}; {hint}")))
        }
        None if memchr::memchr(0, head).is_some() => Err(error::new(
            Unsupported,
            "this holds NUL bytes, so it is not text; save it as UTF-8 text or .npy",
        )),
        None => Ok(()),
    }
}
