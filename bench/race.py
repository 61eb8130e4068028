"""Races polysum against Halide, tuned C++ and NumPy. Start it with bench/run.

usage: run [CHART.svg]
"""

import math
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import chart
import halide_peer
import numpy as np
from numpy.typing import NDArray
from shapes import orientations
from timing import Timer, alternate, process

HERE = Path(__file__).parent
CACHE = Path("target/race")
POLYSUM = Path("target/release/polysum")
TIME_SEARCH = Path("target/release/examples/time_search")


def grid(size: int, kind: str = "random") -> NDArray[np.int16]:
    if kind == "all-equal":
        return np.full((size, size), 500, np.int16)
    if kind == "ascending":
        return np.linspace(1, 1000, size * size).astype(np.int16).reshape(size, size)
    return np.random.default_rng(size).integers(1, 1001, (size, size), np.int16)


def saved(size: int, ending: str, kind: str = "random") -> Path:
    path, draft = CACHE / f"{kind}-{size}.{ending}", CACHE / f"draft.{ending}"
    if not path.exists():
        cells = grid(size, kind)
        if ending == "txt":
            np.savetxt(draft, cells, "%d", header=f"{size} {size}", comments="")
        elif ending == "csv":
            np.savetxt(draft, cells * 0.37 - 100, "%.2f", ",")
        elif ending == "npy":
            np.save(draft, cells)
        else:
            cells.tofile(draft)
        draft.rename(path)
    return path


def library(shapes: str, size: int, kind: str = "random") -> Timer:
    command = [str(TIME_SEARCH), shapes, str(saved(size, "raw", kind)), str(size)]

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
    for shapes, cells, size in (
        ("tetrominoes", 4, 500),
        ("pentominoes", 5, 500),
        ("tetrominoes", 4, 5000),
    ):
        halide = halide_peer.timer(orientations(cells), grid(size))
        yield f"Search, {shapes}, {size}×{size}", "Halide", library(shapes, size), halide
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
    if not math.isclose(answer, expected, rel_tol=1e-9):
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


def variations() -> None:
    print(
        "\n| Search, tetrominoes, 500×500 | Time | Against a random grid, compiled |\n|---|---|---|"
    )
    for name, shapes, kind in [
        ("All cells equal", "tetrominoes", "all-equal"),
        ("Ascending cells", "tetrominoes", "ascending"),
        ("Shapes parsed at run time", "parsed", "random"),
    ]:
        (seconds, answer), (usual, _) = alternate(
            library(shapes, 500, kind), library("tetrominoes", 500)
        )
        check(name, answer, halide_peer.timer(orientations(4), grid(500, kind))()[1])
        print(f"| {name} | {shown(seconds)} | {seconds / usual:.2f}× the time |", flush=True)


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


if __name__ == "__main__":
    results = race()
    variations()
    growth()
    for target in sys.argv[1:]:
        Path(target).write_text(chart.svg(results), encoding="utf-8")
