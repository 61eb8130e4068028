//! Tells the format from the start of the input, and reads its header.

use polysum_grid::error::{self, ErrorKind, Result};

use crate::decoder::Outline;
use crate::formats::brackets::Brackets;
use crate::formats::flow::Flow;
use crate::formats::npy::Array;
use crate::formats::table::Table;
use crate::formats::{brackets, foreign, npy, raster};
use crate::input::Input;
use crate::layout::{self, Layout};
use crate::settings::{Header, Settings};

/// The decoder for what follows the header.
pub(crate) enum Format {
    Array(Array),
    Brackets(Brackets),
    Flow(Flow),
    Table(Table),
}

/// Reads the header of a format that is read in order, and leaves the input at the first cell.
pub(crate) fn open<'r>(
    mut input: Input<'r>,
    settings: &Settings,
) -> Result<(Input<'r>, Outline, Format)> {
    if settings.band.is_some_and(|band| band != 1) && !is_tiff(input.head()) {
        return Err(error::new(ErrorKind::Options, "only a GeoTIFF has bands; leave out --band"));
    }
    if input.head().starts_with(npy::MAGIC) {
        refuse_labels(settings, "a .npy file")?;
        let (outline, array) = npy::open(&mut input, settings)?;
        return Ok((input, outline, Format::Array(array)));
    }
    let mut input = input.decoded()?;
    foreign::refuse(input.head())?;
    let first = loop {
        if let Some(line) = input.lines().find(|line| !line.text.starts_with(b"//")) {
            break Some(line);
        } else if !input.grow()? {
            break None;
        }
    };
    let (outline, format) = match first {
        Some(line) if raster::starts(&line.text) => {
            refuse_labels(settings, "a raster")?;
            let (outline, flow) = raster::open(&mut input, settings)?;
            (outline, Format::Flow(flow))
        }
        Some(line) if settings.range.is_none() && brackets::starts(&line.text) => {
            refuse_labels(settings, "a bracketed list")?;
            let (start, number) = (line.start, line.number);
            let name = brackets::assignment(&input.head()[start..][..line.text.len()]);
            input.skip(start + name);
            let (outline, list) = brackets::open(&mut input, number - 1, settings)?;
            (outline, Format::Brackets(list))
        }
        _ => match layout::open(&mut input, settings)? {
            (outline, Layout::Flow(flow)) => (outline, Format::Flow(flow)),
            (outline, Layout::Table(table)) => (outline, Format::Table(table)),
        },
    };
    Ok((input, outline, format))
}

pub(crate) fn is_tiff(head: &[u8]) -> bool {
    foreign::TIFF.iter().any(|magic| head.starts_with(magic))
}

pub(crate) fn refuse_labels(settings: &Settings, kind: &str) -> Result<()> {
    let flag = match settings {
        Settings { range: Some(_), .. } => {
            let message = format!("{kind} is always read whole; leave out --range");
            return Err(error::new(ErrorKind::Options, message));
        }
        Settings { header: Some(Header::Labels), .. } => "--header labels",
        Settings { index: Some(true), .. } => "--index yes",
        _ => return Ok(()),
    };
    Err(error::new(
        ErrorKind::Options,
        format_args!("{kind} holds only cells; remove any labels, and leave out {flag}"),
    ))
}
