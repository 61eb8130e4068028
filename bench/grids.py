"""The grids of the race, and their files."""

from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from numpy.typing import NDArray

CACHE = Path("target/race")

Grid = NDArray[Any]


def smooth(random: np.random.Generator, size: int, power: float) -> Grid:
    """Noise whose long waves are much stronger than its short ones, with a deviation of 1."""
    down, across = np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size)
    strength = np.maximum(np.hypot(down, across), 1 / size) ** -power
    waves = np.fft.rfft2(random.normal(size=(size, size))) * strength
    cells = np.fft.irfft2(waves, (size, size))
    return np.asarray((cells - cells.mean()) / cells.std())


def grid(size: int, kind: str = "random") -> Grid:
    """`random` is int16 from 1 to 1000, and every other kind is float32."""
    random = np.random.default_rng(size)
    if kind == "random":
        return random.integers(1, 1001, (size, size), np.int16)
    rows, columns = np.indices((size, size))
    if kind == "terrain":
        heights = smooth(random, size, 1.6)
        cells = np.interp(heights, (heights.min(), heights.max()), (0, 3000))
    elif kind == "population":
        # Towns of every size on half of the grid, and a sea of zeros on the rest.
        cells = np.exp(2.5 * smooth(random, size, 1.1)) * (smooth(random, size, 1.6) > 0)
    elif kind == "noise":
        cells = random.normal(500, 100, (size, size))
    elif kind == "level":
        cells = np.full((size, size), 0.1)
    elif kind == "town":
        cells = np.where(np.hypot(rows - size // 3, columns - size // 3) < 2, 1000, 0)
    elif kind == "chequered":
        cells = 0.1 + 0.6 * ((rows + columns) % 2)
    else:
        raise ValueError(kind)
    return cells.astype(np.float32)


def saved(size: int, ending: str, kind: str = "random") -> Path:
    """Any ending but txt, csv, npy and asc gives the raw cells."""
    path, draft = CACHE / f"{kind}-{size}.{ending}", CACHE / f"draft.{ending}"
    if not path.exists():
        cells = grid(size, kind)
        if ending == "txt":
            np.savetxt(draft, cells, "%d", header=f"{size} {size}", comments="")
        elif ending == "csv":
            np.savetxt(draft, cells * 0.37 - 100, "%.2f", ",")
        elif ending == "npy":
            np.save(draft, cells)
        elif ending == "asc":
            world = f"ncols {size}\nnrows {size}\nxllcorner -180\nyllcorner -90\n"
            world += f"dx {360 / size}\ndy {180 / size}"
            np.savetxt(draft, cells, "%d", header=world, comments="")
        else:
            cells.tofile(draft)
        draft.rename(path)
    return path


def raster(size: int, kind: str, epsg: int, east: float, north: float) -> Path:
    """A GeoTIFF whose middle is the origin of its map, and which reaches so far from there."""
    path, draft = CACHE / f"{kind}-{size}-{epsg}.tif", CACHE / "draft.tif"
    if not path.exists():
        frame = rasterio.Affine(2 * east / size, 0, -east, 0, -2 * north / size, north)
        layout = size, size, 1, f"EPSG:{epsg}", frame, "float32"
        with rasterio.open(draft, "w", "GTiff", *layout) as file:
            file.write(grid(size, kind), 1)
        draft.rename(path)
    return path
