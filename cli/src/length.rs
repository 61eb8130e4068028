//! Reads the lengths on the command line.

const FOOT: f64 = 0.3048;
/// Each unit and its metres.
const UNITS: [(&str, f64); 4] = [("km", 1000.0), ("m", 1.0), ("ft", FOOT), ("mi", 5280.0 * FOOT)];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum MapUnit {
    M,
    Ft,
    Deg,
}

impl From<MapUnit> for polysum::MapUnit {
    fn from(unit: MapUnit) -> Self {
        match unit {
            MapUnit::M => Self::Metres(1.0),
            MapUnit::Ft => Self::Metres(FOOT),
            MapUnit::Deg => Self::Degrees,
        }
    }
}

/// The metres in a length such as `5km`.
pub fn metres(text: &str) -> Result<f64, &'static str> {
    let in_unit = |(unit, metres): (&str, f64)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * metres)
    };
    let length =
        UNITS.into_iter().find_map(in_unit).filter(|length| (0.0..=f64::MAX).contains(length));
    length.ok_or("expected a length and its unit, which is m, km, ft or mi, as in 5km")
}

/// The space between placements.
#[derive(Clone, Copy)]
pub enum Gap {
    Cells(usize),
    Metres(f64),
}

pub fn gap(text: &str) -> Result<Gap, &'static str> {
    let gap = text.parse().map(Gap::Cells).or_else(|_| metres(text).map(Gap::Metres));
    gap.map_err(
        |_| "expected a whole number of cells, 0 or more, or with --radius a length such as 2km",
    )
}
