//! `polysum [FILE]`

use std::fs::File;
use std::io::{self, IsTerminal};

use polysum::{Report, Search, Shapes};

use crate::args::{Index, Solve};
use crate::progress::Watched;
use crate::{Result, escaped, json, picture, tell};

pub fn run(args: &Solve) -> Result<String> {
    let shapes = args.set.load()?;
    let report = read(args, &search(args, &shapes))?;
    for note in report.notes() {
        tell("note", note);
    }
    if args.json {
        return json::report(&report);
    }
    let picture = if args.show { picture::of_report(&report) } else { String::new() };
    Ok(format!("{}\n{picture}", report.placement().sum()))
}

fn search<'a>(args: &Solve, shapes: &'a Shapes) -> Search<'a> {
    let mut search = (shapes.search())
        .minimum(args.min)
        .method(args.method.into())
        .threads(args.threads.unwrap_or(0).into())
        .margin(if args.show { picture::MARGIN } else { 0 });
    if let Some(header) = args.reading.header {
        search = search.header(header.into());
    }
    if let Some(index) = args.reading.index {
        search = search.index(index == Index::Yes);
    }
    if let Some(decimal) = args.reading.decimal {
        search = search.decimal(decimal.into());
    }
    if let Some(nodata) = args.reading.nodata {
        search = search.nodata(nodata);
    }
    search
}

fn read(args: &Solve, search: &Search) -> Result<Report> {
    if let Some(path) = args.file.as_deref().filter(|path| path.as_os_str() != "-") {
        let name = || escaped(&path.to_string_lossy());
        let file =
            File::open(path).map_err(|error| format!("{}: cannot open it: {error}", name()))?;
        let length = file.metadata().ok().map(|metadata| metadata.len());
        return Ok(search
            .read(Watched::new(&file, length))
            .map_err(|error| error.in_file(name()))?);
    }
    let report = if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        tell(
            "note",
            &format!("waiting for a grid; type or paste it and press {end}, or see --help"),
        );
        search.read(io::stdin())
    } else {
        search.read(Watched::new(io::stdin(), None))
    };
    Ok(report.map_err(|error| error.in_file("<stdin>"))?)
}
