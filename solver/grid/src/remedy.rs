//! What would cure an error, and how the command line says it. No other file of the library spells
//! a flag.

use std::fmt;

const WARP: &str =
    "`gdalwarp -t_srs EPSG:4326 FILE new.tif`, with `-r sum` if its cells are counts";

/// The way out that ends an error's message.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is explained by its words below")]
pub enum Remedy {
    LeaveOut(Flag),
    RemoveLabels(Flag),
    Band { bands: usize },

    Nodata(String),
    NodataForText(String),
    NodataForInfinity,
    NodataOrNone(String),
    NodataOrUncomment,

    Decimal { is_comma_likelier: bool },
    DecimalOrCheck,
    DecimalComma,
    DecimalIfOneCell,
    DecimalOrUnquote,
    DecimalIfThousands,

    NoSizeLine,
    SizeOnItsOwnLine,
    Table(TableOptions),
    RangeAbove(String),
    RangeAsItIs(String),
    RangeOrSeparate(Option<String>),
    RangeOrCount(Option<String>),
    RangeOrPivot,
    RangeOrNetpbm,
    RangeOrOneVariable,

    HolesAsZero,
    CountsOrLevels { is_circle: bool },
    CountsOrMeans,
    Disc,
    MapUnit,
    MapUnitOrWarp,
    MapUnitOrCut,
    MapUnitOrMend,
    Warp { verb: &'static str },
}

/// An option that a message is about.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is named for its flag")]
pub enum Flag {
    Band,
    HeaderLabels,
    HeaderSize,
    IndexYes,
    Method,
    Nodata,
    Radius,
    Range,
}

/// The ways to settle where a table's data is.
#[derive(Clone, Debug, PartialEq)]
pub struct TableOptions {
    /// Ranges from the likeliest on, each with the lines that it leaves out, if any.
    pub ranges: Vec<(String, String)>,
    /// Whether the first row, and the first column, are the only lines in doubt.
    pub first_lines: Option<[bool; 2]>,
    /// Whether a line amid the data is in doubt, which every range takes in.
    pub has_doubt_amid: bool,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const COUNTS: &str = "pass --holes zero if the cells are counts, such as of people";
        const PIVOT: &str = "or pivot the table if each line is a record";
        let if_meant = |range: &Option<String>| {
            range
                .as_ref()
                .map(|it| format!(", or pass --range {it} if it is meant so"))
                .unwrap_or_default()
        };
        let words = match self {
            Self::LeaveOut(flag) => &format!("leave out {flag}"),
            Self::RemoveLabels(flag) => &format!("remove any labels, and leave out {flag}"),
            Self::Band { bands } => &format!("pass --band with a number from 1 to {bands}"),

            Self::Nodata(value) => &format!("if such cells are missing, add --nodata {value}"),
            Self::NodataForText(text) => {
                &format!("if it marks a missing cell, add --nodata {text}")
            }
            Self::NodataForInfinity => {
                "if such cells are missing, add --nodata inf or --nodata -inf"
            }
            Self::NodataOrNone(it) => {
                &format!("add --nodata {it} if so, or --nodata none if it is data")
            }
            Self::NodataOrUncomment => "remove each `#`, or pass --nodata",

            Self::Decimal { is_comma_likelier: false } => "pass --decimal point or --decimal comma",
            Self::Decimal { is_comma_likelier: true } => "pass --decimal comma or --decimal point",
            Self::DecimalOrCheck => "check it, or pass --decimal",
            Self::DecimalComma => "if the commas mark decimals, pass --decimal comma",
            Self::DecimalIfOneCell => "if it is one, pass --decimal point or --decimal comma",
            Self::DecimalOrUnquote => {
                "remove the quotes if so, or pass --decimal point or --decimal comma if it is one number"
            }
            Self::DecimalIfThousands => {
                "pass --decimal comma if so, or --decimal point if it does not"
            }

            Self::NoSizeLine => "if that line is data, pass --header none",
            Self::SizeOnItsOwnLine => "put the size on a line of its own, or pass --header none",
            Self::Table(options) => return options.fmt(f),
            Self::RangeAbove(it) => &format!("if the data ends above this line, pass --range {it}"),
            Self::RangeAsItIs(range) => &format!("to search it as it is, pass --range {range}"),
            Self::RangeOrSeparate(range) => &format!(
                "put spaces between the digits if each is a cell, {PIVOT}{}",
                if_meant(range)
            ),
            Self::RangeOrCount(range) => {
                &format!("count those in the cells of a grid, {PIVOT}{}", if_meant(range))
            }
            Self::RangeOrPivot => {
                "convert it with `gdal_translate -of AAIGrid`, or pivot it so that each y has one row; \
                 if it is a grid of three columns after all, say where with --range"
            }
            Self::RangeOrNetpbm => {
                "convert it with `pamtotiff`, or if it is plain text with a row on each line, say \
                 where with --range"
            }
            Self::RangeOrOneVariable => "save the grid alone, or choose its lines with --range",

            Self::HolesAsZero => "--holes zero counts holes, and what lies beyond the edge, as 0",
            Self::CountsOrLevels { is_circle } => {
                let for_levels = if *is_circle { "--by mean" } else { "--holes avoid" };
                &format!("{COUNTS}, or {for_levels} if they are levels, such as heights")
            }
            Self::CountsOrMeans => {
                &format!("{COUNTS}, or --by mean if they are levels, such as temperatures")
            }
            Self::Disc => "give the radius in cells, as in --shape disc:25",
            Self::MapUnit => "pass --map-unit m, ft or deg",
            Self::MapUnitOrWarp => &format!(
                "pass --map-unit m or ft to take its lengths for those on the ground, or convert it \
                 with {WARP}"
            ),
            Self::MapUnitOrCut => {
                "if the map is not in degrees, pass its --map-unit, or else cut that row off with \
                 `gdal_translate -srcwin`"
            }
            Self::MapUnitOrMend => {
                "leave out --map-unit, or mend the file with `gdal_translate -a_srs`"
            }
            Self::Warp { verb } => &format!("{verb} it with {WARP}"),
        };
        f.write_str(words)
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Band => "--band",
            Self::HeaderLabels => "--header labels",
            Self::HeaderSize => "--header size",
            Self::IndexYes => "--index yes",
            Self::Method => "--method",
            Self::Nodata => "--nodata",
            Self::Radius => "--radius",
            Self::Range => "--range",
        })
    }
}

impl fmt::Display for TableOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REMOVE: &str =
            "no range leaves out lines amid the data, so remove those from the file";
        let ranges = self.ranges.iter().map(|(range, left_out)| match &left_out[..] {
            "" => format!("--range {range} to sum every cell"),
            _ => format!("--range {range} to leave out {left_out}"),
        });
        let ranges = ranges.collect::<Vec<_>>().join(", or ");
        let flags = self.first_lines.map(|are_doubted| {
            let flags = ["--header labels or --header none", "--index yes or --index no"];
            let needed = flags.into_iter().zip(are_doubted).filter(|it| it.1).map(|it| it.0);
            needed.collect::<Vec<_>>().join(", and ")
        });
        match (!ranges.is_empty() && !self.has_doubt_amid, flags) {
            (true, Some(flags)) => write!(f, "pass {ranges} (or {flags})"),
            (true, None) => write!(f, "pass {ranges}"),
            (false, Some(flags)) => write!(f, "pass {flags}"),
            (false, None) if ranges.is_empty() => f.write_str(REMOVE),
            (false, None) => write!(f, "{REMOVE}, or if they are data, pass {ranges}"),
        }
    }
}
