"""Prints a made-up terrain as an ESRI ASCII raster: heights in metres, and holes for its lakes."""

import random
from itertools import pairwise

ROWS, COLUMNS, CELL_METRES = 600, 900, 4
LAKE_LEVEL, NODATA = 330, -9999


def stretched(knots: list[float], spacing: int, length: int) -> list[float]:
    """A smooth curve through knots that lie `spacing` cells apart."""
    weights = [t * t * (3 - 2 * t) for t in (step / spacing for step in range(spacing))]
    return [a + (b - a) * weight for a, b in pairwise(knots) for weight in weights][:length]


def hills(spacing: int, height: float) -> list[list[float]]:
    """Random hills, about `spacing` cells from a top to the next valley."""
    down, across = ROWS // spacing + 2, COLUMNS // spacing + 2
    knots = [[random.random() * height for _ in range(down)] for _ in range(across)]
    columns = [stretched(column, spacing, ROWS) for column in knots]
    return [stretched(list(row), spacing, COLUMNS) for row in zip(*columns, strict=True)]


def main() -> None:
    random.seed(14500)
    layers = [hills(spacing, 1.3 * spacing) for spacing in (211, 127, 67, 37, 17, 7)]
    print(f"ncols {COLUMNS}\nnrows {ROWS}\nxllcorner 500000\nyllcorner 5200000")
    print(f"cellsize {CELL_METRES}\nNODATA_value {NODATA}")
    for rows in zip(*layers, strict=True):
        heights = (130 + sum(parts) for parts in zip(*rows, strict=True))
        print(*(f"{height:.2f}" if height > LAKE_LEVEL else NODATA for height in heights))


if __name__ == "__main__":
    main()
