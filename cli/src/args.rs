//! The command line.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use polysum::SheetRange;

use crate::length::{self, Gap, MapUnit};
use crate::named::{self, NameOrFile};

const EXAMPLES: &str = "\
Examples:
  polysum grid.txt                     the largest sum under a tetromino
  polysum --show --min heights.asc     draw the lowest spot of a raster
  polysum --shape '###/.#.' data.csv   place a shape of your own
  polysum --shape disc:25 --top 5 --plot sites.png dem.tif
                                       map the five highest round sites
  polysum --radius 5km --holes zero --csv people.tif
                                       where the most people live within 5 km
  polysum shapes --shapes pentominoes  draw a set's orientations
  polysum judge solution.py            find out why a solution is wrong

The exit status is 0 for success, 1 when the judge finds a fault, and 2 for an error.";

/// Puts one polyomino on a grid of numbers so that the cells under it have the largest sum.
#[derive(Parser)]
#[command(name = "polysum", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: Solve,
}

#[derive(Subcommand)]
// A plain search then builds none of their arguments.
#[command(defer = true)]
pub enum Command {
    /// Draw the orientations of a set of shapes
    Shapes {
        /// List them as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        set: Set,
    },
    /// Test a solution to Baekjoon 14500 or a sibling problem, and say why it is wrong
    Judge(Judge),
    /// Write the judge's cases as NAME.in and NAME.out
    Cases {
        /// Where to write them; nothing is overwritten
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        suite: Suite,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Solve {
    /// Text, CSV, a bracketed list, .npy, an ESRI ASCII raster or a GeoTIFF [default: standard input]
    pub file: Option<PathBuf>,
    // Taken only to be refused, since the parser would call a second file an unknown command.
    #[arg(hide = true)]
    pub more_files: Vec<PathBuf>,
    /// Also draw the placement among the cells around it
    #[arg(long)]
    pub show: bool,
    /// Print the sum, the shape and its cells as JSON
    #[arg(long, conflicts_with = "show")]
    pub json: bool,
    /// Print the placement's outline as GeoJSON
    #[arg(long, conflicts_with_all = ["show", "json"])]
    pub geojson: bool,
    /// Print each placement's sum, mean, count and centre as CSV
    #[arg(long, conflicts_with_all = ["show", "json", "geojson"])]
    pub csv: bool,
    /// Also write a heat map of the grid, with the placement outlined
    #[arg(long, value_name = "FILE.png")]
    pub plot: Option<PathBuf>,
    /// Find the smallest sum
    #[arg(long)]
    pub min: bool,
    /// Rank and print sums, or means, which suit levels such as heights [default: sum]
    #[arg(long, value_enum)]
    pub by: Option<By>,
    /// Whether a placement avoids holes and edges, or counts them as 0 [default: avoid]
    #[arg(long, value_enum)]
    pub holes: Option<Holes>,
    /// Find the N best placements that share no cell; holds the grid in memory
    #[arg(long, value_name = "N", value_parser = count)]
    pub top: Option<usize>,
    /// Leave at least G rows or columns between those, or with --radius a length [default: 0]
    #[arg(long, value_name = "G", requires = "top", value_parser = length::gap, allow_negative_numbers = true)]
    pub gap: Option<Gap>,
    /// How to search; window and dfs are for the free tetrominoes
    #[arg(long, value_enum, default_value_t)]
    pub method: Method,
    /// The most threads for a large input [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub set: Set,
    #[command(flatten)]
    pub ground: Ground,
    #[command(flatten)]
    pub format: FormatOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Circles on the ground")]
pub struct Ground {
    /// Place a circle on a raster: 500m, 5km, 300ft or 2mi; holds the grid in memory
    #[arg(long, value_name = "LENGTH", value_parser = length::metres, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["shape", "shapes", "symmetry"])]
    pub radius: Option<f64>,
    /// The unit of the raster's map, where the file does not give it
    #[arg(long, value_enum, value_name = "UNIT")]
    pub map_unit: Option<MapUnit>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Shapes")]
pub struct Set {
    #[arg(long, value_name = "NAME|FILE", value_parser = NameOrFile, hide_possible_values = true)]
    #[arg(help = format!(
        "A shape file, or a set: {}; repeat it to join them [default: {}]", named::names().join(", "), named::DEFAULT
    ))]
    pub shapes: Vec<PathBuf>,
    /// A drawing such as '###/.#.', or rect:10x20, or disc:25; repeat it, or add it to --shapes
    #[arg(long, value_name = "SHAPE")]
    pub shape: Vec<String>,
    /// Whether drawn shapes may rotate and reflect, only rotate, or neither [default: free]
    #[arg(long, value_enum)]
    pub symmetry: Option<Symmetry>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading, where the file cannot tell")]
pub struct FormatOptions {
    /// Where the data is in a table, as in a spreadsheet: B2 to the end, B2:G or B2:G9
    #[arg(long, value_name = "CELL[:CELL]")]
    pub range: Option<SheetRange>,
    /// What the first line is
    #[arg(long, value_enum)]
    pub header: Option<Header>,
    /// Whether the first column holds labels
    #[arg(long, value_enum)]
    pub index: Option<Index>,
    /// The mark that starts the decimals
    #[arg(long, value_enum)]
    pub decimal: Option<Decimal>,
    /// A number or text that marks a missing cell, or `none` for no others; repeat it for more
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub nodata: Vec<String>,
    /// The band of a GeoTIFF, counted from 1
    #[arg(long, value_name = "N")]
    pub band: Option<usize>,
}

#[derive(clap::Args)]
pub struct Judge {
    /// A source file: .py, .cpp, .c, .java, .kt, .js, .go or .rs; several give a table
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    pub files: Vec<PathBuf>,
    /// A command that runs the solution, in place of a file
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// The time for each case [default: 2; 4 in Go, 5 in Java and Kotlin, 8 in Python and JavaScript]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The memory for each case [default: 512; about twice that outside C, C++ and Rust]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    pub memory_limit: Option<u64>,
    /// Run only this input, such as one from --save
    #[arg(long, value_name = "FILE")]
    pub case: Option<PathBuf>,
    /// Write the failing input to a new file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Print the verdict and the evidence as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub suite: Suite,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Cases")]
pub struct Suite {
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value = "14500")]
    pub seed: u64,
    /// The fewest and the most rows and columns
    #[arg(long, value_name = "MIN..MAX", default_value = "4..500", value_parser = range::<usize>)]
    pub size: RangeInclusive<usize>,
    /// The lowest and the highest cell
    #[arg(long, value_name = "MIN..MAX", default_value = "1..1000", value_parser = range::<i64>)]
    #[arg(allow_hyphen_values = true)]
    pub values: RangeInclusive<i64>,
    #[command(flatten)]
    pub set: Set,
}

fn range<T: FromStr>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let parse = |(min, max): (&str, &str)| Some(min.parse().ok()?..=max.parse().ok()?);
    text.split_once("..").and_then(parse).ok_or("expected two whole numbers, as in 4..500")
}

fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number, 1 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 86400")
}

/// Mirrors an enum of the library, which does not depend on clap. The first choice is the default.
macro_rules! choices {
    ($($name:ident { $($choice:ident),* })*) => {$(
        #[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
        pub enum $name {
            #[default]
            $($choice),*
        }

        impl From<$name> for polysum::$name {
            fn from(choice: $name) -> Self {
                match choice {
                    $($name::$choice => Self::$choice),*
                }
            }
        }
    )*};
}

choices! {
    Method { Unrolled, Window, Dfs }
    Holes { Avoid, Zero }
    By { Sum, Mean }
    Symmetry { Free, OneSided, Fixed }
    Header { Size, Labels, None }
    Decimal { Point, Comma }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Index {
    Yes,
    No,
}
