//! `polysum [FILE]`

use std::fs::File;
use std::io::{self, IsTerminal};

use polysum::{ErrorKind, Number, Report, Search, Shapes};
use polysum_draw::geojson;
use polysum_draw::plot::{self, Destination};
use polysum_grid::error::counted;
use polysum_judge::Solution;

use crate::args::{By, Index, Solve};
use crate::length::Gap;
use crate::progress::ReadProgress;
use crate::{Printer, Result, csv, escaped, json, picture, tell, text};

pub fn run(args: &Solve) -> Result<Printer> {
    if let Some((first, second)) = args.file.as_ref().zip(args.more_files.first()) {
        let [first, second] = [first, second].map(|path| escaped(&path.to_string_lossy()));
        let why = "a search reads one file, so run polysum once for each";
        return Err(format!("got both `{first}` and `{second}`; {why}").into());
    }
    let shapes = args.set.load()?;
    let cannot_plot = |error: io::Error| {
        let path = args.plot.as_deref().map(|path| escaped(&path.to_string_lossy()));
        format!("{}: cannot write the plot there: {error}", path.unwrap_or_default())
    };
    let destination =
        args.plot.as_deref().map(Destination::new).transpose().map_err(cannot_plot)?;
    let report = read(args, &search(args, &shapes)?)?;
    for note in notes(args, &report) {
        tell("note", &note);
    }
    if let Some((destination, overview)) = destination.zip(report.overview()) {
        destination.write(&plot::png(&report, overview)?).map_err(cannot_plot)?;
    }
    if args.json {
        return Ok(json::report(report, args));
    }
    if args.csv {
        return Ok(text(csv::of_report(&report)));
    }
    if args.geojson {
        return Ok(text(geojson::of_report(&report)?));
    }
    let sums = report.placements().iter().map(|placement| {
        let mean = placement.mean().filter(|_| matches!(args.by, Some(By::Mean)));
        mean.map_or(placement.sum(), Number::from).to_string() + "\n"
    });
    let pictures = args.show.then(|| match args.top {
        Some(_) => picture::ranked(&report),
        None => picture::of_report(&report),
    });
    Ok(text(sums.chain(pictures).collect()))
}

fn notes(args: &Solve, report: &Report) -> Vec<String> {
    let mut notes = report.notes().to_vec();
    let found = report.placements().len();
    if let Some(wanted) = args.top.filter(|&wanted| found < wanted) {
        let found = counted(found, "placement");
        notes.push(format!("found {found} of the {wanted} asked for; no room is left for another"));
    }
    if args.geojson {
        notes.extend(geojson::note(report).map(str::to_owned));
    }
    notes
}

fn search<'a>(args: &Solve, shapes: &'a Shapes) -> Result<Search<'a>> {
    let search = match (args.ground.radius, args.gap.unwrap_or(Gap::Cells(0))) {
        (None, Gap::Cells(cells)) => shapes.search().gap(cells),
        (Some(radius), Gap::Cells(0)) => Search::circle(radius),
        (Some(radius), Gap::Metres(metres)) => Search::circle(radius).circle_gap(metres),
        (Some(_), Gap::Cells(_)) => {
            return Err("with --radius, --gap is a length; give its unit, as in 2km".into());
        }
        (None, Gap::Metres(_)) => {
            return Err("without --radius, --gap counts cells; leave out the unit".into());
        }
    };
    let mut search = search
        .minimum(args.min)
        .method(args.method.into())
        .threads(args.threads.unwrap_or(0).into())
        .keep(args.top.unwrap_or(1))
        .margin(if args.show { picture::MARGIN } else { 0 });
    if args.plot.is_some() {
        search = search.overview(plot::MAX_SIDE);
    }
    if let Some(holes) = args.holes {
        search = search.holes(holes.into());
    }
    if let Some(by) = args.by {
        search = search.by(by.into());
    }
    if let Some(unit) = args.ground.map_unit {
        search = search.map_unit(unit.into());
    }
    if let Some(range) = args.format.range {
        search = search.range(range);
    }
    if let Some(header) = args.format.header {
        search = search.header(header.into());
    }
    if let Some(index) = args.format.index {
        search = search.index(index == Index::Yes);
    }
    if let Some(decimal) = args.format.decimal {
        search = search.decimal(decimal.into());
    }
    if let Some(band) = args.format.band {
        search = search.band(band);
    }
    Ok(search.nodata_texts(&args.format.nodata))
}

fn read(args: &Solve, search: &Search) -> Result<Report> {
    if let Some(path) = args.file.as_deref().filter(|path| path.as_os_str() != "-") {
        let name = || escaped(&path.to_string_lossy());
        let progress = ReadProgress::of(
            path.metadata().map_err(|error| format!("{}: cannot open it: {error}", name()))?.into(),
        );
        return search.read_path(path, |length| progress.advance(length)).map_err(
            |error| match error.kind() {
                ErrorKind::Malformed | ErrorKind::Ambiguous if Solution::is_source(path) => {
                    let file =
                        if name().starts_with('-') { format!("./{}", name()) } else { name() };
                    let word = shlex::try_quote(&file).unwrap_or("FILE".into());
                    format!(
                        "{}: this is not a grid; to test a solution, run polysum judge {word}",
                        name()
                    )
                    .into()
                }
                _ => error.in_file(name()).into(),
            },
        );
    }
    let report = if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        tell(
            "note",
            &format!("waiting for a grid; type or paste it and press {end}, or see --help"),
        );
        search.read(io::stdin())
    } else {
        stdin_as_file().map_or_else(|_| search.read(io::stdin()), |file| read_file(&file, search))
    };
    Ok(report.map_err(|error| error.in_file("<stdin>"))?)
}

fn read_file(file: &File, search: &Search) -> std::result::Result<Report, polysum::Error> {
    let progress = ReadProgress::of(file.metadata().ok());
    search.read_file(file, |length| progress.advance(length))
}

/// With `< grid.txt`, standard input is a regular file, and can be read as one.
fn stdin_as_file() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}
