"""The best sum under a disc, by OpenCV's template matching in float32 on one thread."""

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
