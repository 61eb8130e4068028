"""The grids of the race, and their files."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

CACHE = Path("target/race")

Grid = NDArray[Any]


def grid(size: int, kind: str = "random") -> Grid:
    """`random` is int16 from 1 to 1000, and every other kind is float32."""
    random = np.random.default_rng(size)
    if kind == "random":
        return random.integers(1, 1001, (size, size), np.int16)
    rows, columns = np.indices((size, size))
    if kind == "terrain":
        # Noise whose long waves are much stronger than its short ones.
        down, across = np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size)
        strength = np.maximum(np.hypot(down, across), 1 / size) ** -1.6
        heights = np.fft.irfft2(np.fft.rfft2(random.normal(size=(size, size))) * strength)
        cells = np.interp(heights, (heights.min(), heights.max()), (0, 3000))
    elif kind == "noise":
        cells = random.normal(500, 100, (size, size))
    elif kind == "level":
        cells = np.full((size, size), 0.1)
    elif kind == "chequered":
        cells = 0.1 + 0.6 * ((rows + columns) % 2)
    else:
        raise ValueError(kind)
    return cells.astype(np.float32)


def saved(size: int, ending: str, kind: str = "random") -> Path:
    """Any ending but txt, csv and npy gives the raw cells."""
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
