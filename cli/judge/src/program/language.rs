//! The languages that the judge can build and run.

use std::path::Path;

use crate::limits::Limits;

/// How to build and run one language.
///
/// A command is split at its spaces, and may hold these words:
///
/// | Word | Stands for |
/// |---|---|
/// | `{source}` | the user's file |
/// | `{copy}` | its copy in the temporary folder |
/// | `{output}` | a path in that folder for what is built |
/// | `{folder}` | that folder |
/// | `{printed}` | what the build printed |
/// | `{class}` | the Java class that has `main` |
/// | `{megabytes}` | the memory limit |
/// | `{jvm}`, `{python}`, `{python-build}` | [`JVM`], [`PYTHON`] and [`PYTHON_BUILD`] |
/// | `{stack}`, `{rust-stack}`, `{node-stack}` | [`STACK`], [`RUST_STACK`] and [`NODE_STACK`] |
pub struct Language {
    pub extensions: &'static [&'static str],
    pub limits: Limits,
    /// Each is tried until one succeeds.
    pub builds: &'static [&'static str],
    /// The extension of `{output}`.
    pub output: &'static str,
    pub run: &'static str,
    /// The name and text of a file that the commands need in the temporary folder.
    pub support: Option<(&'static str, &'static str)>,
    /// Whether its compiler has GCC's options, warnings and sanitizers. It runs beside the source.
    pub is_gcc: bool,
}

/// The problem's own limits, which the slower languages have more than.
pub const BASE_LIMITS: Limits = Limits::new(2, 512);

const NATIVE: Language = Language {
    extensions: &[],
    limits: BASE_LIMITS,
    builds: &[],
    output: std::env::consts::EXE_EXTENSION,
    run: "{output}",
    support: None,
    is_gcc: false,
};

pub const LANGUAGES: [Language; 8] = [
    Language {
        extensions: &["py"],
        limits: Limits::new(8, 1056),
        builds: &["{python} -c {python-build} {source} {copy}"],
        run: "{printed} -B {copy}",
        ..NATIVE
    },
    Language {
        extensions: &["cpp", "cc", "cxx"],
        // The newer headers take twice as long.
        builds: &[
            "g++ {copy} -iquote . -o {output} -O2 -DONLINE_JUDGE -DBOJ -std=gnu++17 -w {stack} -idirafter {folder}",
            "g++ {copy} -iquote . -o {output} -O2 -DONLINE_JUDGE -DBOJ -std=gnu++20 -w {stack} -idirafter {folder}",
        ],
        // `-idirafter` prefers the compiler's own.
        support: Some(("bits/stdc++.h", include_str!("stdc++.h"))),
        is_gcc: true,
        ..NATIVE
    },
    Language {
        extensions: &["c"],
        builds: &[
            "gcc {copy} -iquote . -o {output} -O2 -DONLINE_JUDGE -DBOJ -std=gnu11 -lm -w {stack}",
        ],
        is_gcc: true,
        ..NATIVE
    },
    Language {
        extensions: &["java"],
        limits: Limits::new(5, 1040),
        builds: &["javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -d {output} {copy}"],
        output: "classes",
        run: "java {jvm} -Xmx{megabytes}m -cp {output} {class}",
        ..NATIVE
    },
    Language {
        extensions: &["kt"],
        limits: Limits::new(5, 1040),
        builds: &["kotlinc -J-XX:-UsePerfData -nowarn -include-runtime -d {output} {copy}"],
        output: "jar",
        run: "java {jvm} -Xmx{megabytes}m -jar {output}",
        ..NATIVE
    },
    Language {
        extensions: &["js"],
        limits: Limits::new(8, 1024),
        builds: &["node --check {copy}"],
        run: "node --stack-size={node-stack} --require {folder}/linux.cjs {copy}",
        support: Some(("linux.cjs", include_str!("linux.cjs"))),
        ..NATIVE
    },
    Language {
        extensions: &["go"],
        limits: Limits::new(4, 1024),
        builds: &["go build -o {output} {copy}"],
        ..NATIVE
    },
    Language {
        extensions: &["rs"],
        // On Windows, only Microsoft's linker takes the option for the stack.
        builds: &[
            "rustc {source} -o {output} -O -Awarnings --edition=2021 --crate-name=a {rust-stack}",
            "rustc {source} -o {output} -O -Awarnings --edition=2021 --crate-name=a",
        ],
        ..NATIVE
    },
];

/// Asks the linker for a stack of 256 MB. Windows fixes its size when a program is linked, and macOS
/// lets it grow only to 64 MB otherwise.
pub const STACK: &str = if cfg!(windows) {
    "-Wl,--stack,0x10000000"
} else if cfg!(target_os = "macos") {
    "-Wl,-stack_size,0x10000000"
} else {
    ""
};

/// The same for rustc.
pub const RUST_STACK: &str = if cfg!(windows) {
    "-Clink-arg=/STACK:0x10000000"
} else if cfg!(target_os = "macos") {
    "-Clink-arg=-Wl,-stack_size,0x10000000"
} else {
    ""
};

/// The KB of stack that Node may count on. `node.exe` has 8 MB, and needs some of that itself.
pub const NODE_STACK: &str = if cfg!(windows) { "7680" } else { "65536" };

/// The serial collector and `-UsePerfData` give a quick start that leaves no files.
pub const JVM: &str = "-Xss512m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -DBOJ=1";

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Writes the copy in an encoding that Python reads, and checks its syntax. Then it names the real
/// interpreter, since a version manager's shim slows every run.
pub const PYTHON_BUILD: &str = "\
import os, sys
sys.tracebacklimit = 0
sys.path = [folder for folder in sys.path if folder]
from importlib.util import decode_source
code = open(sys.argv[1], 'rb').read()
try:
    decode_source(code)
except (SyntaxError, UnicodeError):
    code = code.decode('cp949', 'replace').encode()
open(sys.argv[2], 'wb').write(code)
compile(code, sys.argv[1], 'exec')
sys.stdout.buffer.write(os.fsencode(sys.executable))";

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?.to_str()?;
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }
}
