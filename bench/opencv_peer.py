"""The best sum under a disc or a rectangle, by OpenCV in float32 on one thread."""

import cv2
import numpy as np
from grids import Grid
from timing import Timer, fastest


def timer(radius: int, grid: Grid) -> Timer:
    cv2.setNumThreads(1)
    distances = np.hypot(*(np.indices((2 * radius + 1,) * 2) - radius))
    disc = (distances <= radius).astype(np.float32)

    def search() -> float:
        return float(cv2.matchTemplate(grid, disc, cv2.TM_CCORR).max())

    return lambda: (fastest(search, 0.15), search())


def box_timer(rows: int, columns: int, grid: Grid) -> Timer:
    """A rectangle, both ways round."""
    cv2.setNumThreads(1)

    def best(height: int, width: int) -> float:
        sums = cv2.boxFilter(grid, -1, (width, height), anchor=(0, 0), normalize=False)
        return float(sums[: len(grid) - height + 1, : grid.shape[1] - width + 1].max())

    def search() -> float:
        return max(best(rows, columns), best(columns, rows))

    return lambda: (fastest(search, 0.15), search())
