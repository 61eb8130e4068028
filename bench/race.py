"""Races polysum against Halide, OpenCV, tuned C++ and NumPy. Start it with bench/run.

usage: run [CHART.svg]
"""

import math
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import chart
import halide_peer
import opencv_peer
from grids import CACHE, grid, raster, saved
from shapes import orientations
from timing import Timer, alternate, process

HERE = Path(__file__).parent
POLYSUM = Path("target/release/polysum")
TIME_SEARCH = Path("target/release/examples/time_search")
SETS = {"4": "tetrominoes", "5": "pentominoes", "6": "hexominoes", "8": "octominoes"}


def library(shapes: str, size: int, kind: str = "random") -> Timer:
    path = saved(size, "i16" if kind == "random" else "f32", kind)
    command = [str(TIME_SEARCH), shapes, str(path), str(size)]

    def measure() -> tuple[float, float]:
        seconds, answer = subprocess.check_output(command).split()
        return float(seconds), float(answer)

    return measure


def baseline() -> Path:
    sums = (" + ".join(f"line[{r}][c + {c}]" for r, c in cells) for cells in orientations(4))
    (CACHE / "sums.inc").write_text("".join(f"SUM({terms})\n" for terms in sums))
    flags = ["-O3", "-march=native", "-static", f"-I{CACHE}", f"-o{CACHE}/baseline"]
    subprocess.run(["g++", *flags, HERE / "baseline.cpp"], check=True)
    return CACHE / "baseline"


def against_peers() -> Iterator[tuple[str, str, Timer, Timer]]:
    for cells, size, kind in (
        (4, 500, "random"),
        (5, 500, "random"),
        (6, 500, "random"),
        (4, 5000, "random"),
        (4, 500, "noise"),
    ):
        name = f"Search, {SETS[str(cells)]}, {size}×{size} {grid(1, kind).dtype}"
        halide = halide_peer.timer(orientations(cells), grid(size, kind))
        yield name, "Halide", library(str(cells), size, kind), halide
    for radius, kind in (25, "terrain"), (25, "noise"), (25, "population"), (400, "population"):
        disc, opencv = f"disc:{radius}", opencv_peer.timer(radius, grid(2048, kind))
        yield f"Search, {disc}, 2048×2048 {kind}", "OpenCV", library(disc, 2048, kind), opencv
    for kind in "terrain", "noise":
        box = opencv_peer.box_timer(50, 200, grid(2048, kind))
        name = f"Search, rect:50x200, 2048×2048 {kind}"
        yield name, "OpenCV", library("rect:50x200", 2048, kind), box
    cpp = baseline()
    for size, options, threads in (
        (500, [], ""),
        (5000, ["--threads=1"], ", one thread"),
        (5000, ["--threads=2"], ", two threads"),
    ):
        text = saved(size, "txt")
        yield (
            f"Whole run, {size}×{size} text{threads}",
            "C++",
            process(POLYSUM, *options, text),
            process(cpp, text),
        )
    for ending, name in ("csv", "CSV of decimals"), ("npy", "int16 .npy"):
        path = saved(5000, ending)
        numpy = process(sys.executable, "-B", HERE / "numpy_peer.py", path)
        yield f"Whole run, 5000×5000 {name}", "NumPy", process(POLYSUM, path), numpy


def shown(seconds: float) -> str:
    return (
        f"{seconds * 1e6:.0f} µs"
        if seconds < 1e-3
        else f"{seconds * 1e3:.{2 if seconds < 0.01 else 0}f} ms"
    )


def check(name: str, answer: float, expected: float) -> None:
    # Some peers add in float32.
    if not math.isclose(answer, expected, rel_tol=1e-6):
        sys.exit(f"{name}: polysum answers {answer}, but its peer {expected}")


def race() -> list[tuple[str, float]]:
    print("| Work | polysum | Peer | Its time | Ratio |\n|---|---|---|---|---|")
    ratios = []
    for name, peer, *timers in against_peers():
        (ours, answer), (theirs, expected) = alternate(*timers)
        check(name, answer, expected)
        print(
            f"| {name} | {shown(ours)} | {peer} | {shown(theirs)} | {theirs / ours:.2f}× |",
            flush=True,
        )
        ratios.append((f"{name}, against {peer}", theirs / ours))
    return ratios


def bounds() -> None:
    kinds = "terrain", "population", "level", "noise", "chequered"
    print(f"\n| 2048×2048 float32 | {' | '.join(kinds)} |\n|---|---|---|---|---|---|")
    for shapes in "4", "6", "8", "disc:25", "disc:100":
        cells = []
        for kind in kinds:
            timers = library(shapes, 2048, kind), library("read", 2048, kind)
            (ours, _), (read, _) = alternate(*timers)
            cells.append(f"{shown(ours)}, {ours / read:.{1 if ours < 10 * read else 0}f}×")
        print(f"| {SETS.get(shapes, shapes)} | {' | '.join(cells)} |", flush=True)


def growth() -> None:
    print(
        "\n| Text, one thread | Bytes | Time | Peak memory | Plain read | Times the read |\n|---|---|---|---|---|---|"
    )
    for size in 500, 1581, 5000:
        text = saved(size, "txt")
        command = [str(POLYSUM), "--threads=1", str(text)]
        read = process("dd", f"if={text}", "of=/dev/null", "bs=256k", "status=none")
        (ours, _), (plain, _) = alternate(process(*command), read)
        kib = int(
            subprocess.run(["time", "-f%M", *command], capture_output=True, check=True).stderr
        )
        facts = [
            f"{text.stat().st_size / 1e6:.1f} MB",
            shown(ours),
            f"{kib / 1024:.1f} MiB",
            shown(plain),
        ]
        print(f"| {size}×{size} | {' | '.join(facts)} | {ours / plain:.1f}× |", flush=True)


def sites() -> None:
    """Each grid has ten times the cells of the one before."""
    sizes = 648, 2048, 6476
    print(f"\n| Population, one thread | {' | '.join(f'{size}×{size}' for size in sizes)} |")
    print("|---|---|---|---|")
    for ending, options in (
        ("npy", ""),
        ("npy", "--shape disc:100"),
        ("npy", "--shape disc:100 --top 50"),
        ("asc", ""),
        ("asc", "--radius 1000km --map-unit deg --holes zero"),
        ("asc", "--radius 500km --map-unit deg --by mean"),
    ):
        times = []
        for size in sizes:
            path = saved(size, ending, "population")
            [(seconds, _)] = alternate(process(POLYSUM, "--threads=1", *options.split(), path))
            times.append(shown(seconds))
        work = f"`{options}`" if options else "tetrominoes"
        print(f"| .{ending}, {work} | {' | '.join(times)} |", flush=True)


def circles() -> None:
    """Requests that are easily far slower than one that is much like them."""

    def run(path: Path, options: str) -> Timer:
        return process(POLYSUM, "--threads=1", *options.split(), path)

    town, world = raster(1414, "town", 4326, 180, 90), raster(6476, "population", 4326, 180, 90)
    polar = raster(1414, "noise", 3413, 3535e3, 3535e3)
    degrees = raster(1414, "terrain", 4326, 180, 85)
    mercator = raster(1414, "terrain", 3857, 20037508.3428, 20037508.3428)
    sums, mean = "--radius 500km --holes zero", "--radius 500km --by mean"
    small, large = "--radius 50km --holes zero", "--radius 3000km --holes zero"
    print("\n| Whole run, one thread | Time | Beside | Its time | Ratio |\n|---|---|---|---|---|")
    for name, timer, beside, other in (
        (
            "Ten means of 500 km, on a level world with one town",
            run(town, f"{mean} --top 10"),
            "ten sums",
            run(town, f"{sums} --top 10"),
        ),
        (
            "500 sums of 50 km, on noise around the pole",
            run(polar, f"{small} --top 500"),
            "one",
            run(polar, small),
        ),
        (
            "A mean of 500 km, on terrain in Web Mercator",
            run(mercator, mean),
            "in degrees",
            run(degrees, mean),
        ),
        (
            "A sum of 3000 km, on a world of people",
            run(world, large),
            "the tetrominoes",
            run(world, ""),
        ),
    ):
        (ours, _), (theirs, _) = alternate(timer, other)
        facts = [name, shown(ours), beside, shown(theirs), f"{theirs / ours:.2f}×"]
        print(f"| {' | '.join(facts)} |", flush=True)


if __name__ == "__main__":
    results = race()
    bounds()
    growth()
    sites()
    circles()
    for target in sys.argv[1:]:
        Path(target).write_text(chart.svg(results), encoding="utf-8")
