"""What a NumPy user would write: load the grid, then add shifted views.

usage: numpy_peer.py FILE
"""

import sys

import numpy as np
from shapes import Cells, orientations

path = sys.argv[1]
grid = np.load(path) if path.endswith(".npy") else np.loadtxt(path, delimiter=",")


def best(cells: Cells) -> float:
    rows = grid.shape[0] - max(row for row, _ in cells)
    columns = grid.shape[1] - max(column for _, column in cells)
    first, second, *rest = (grid[r : r + rows, c : c + columns] for r, c in cells)
    total = first + second
    for view in rest:
        total += view
    return float(total.max())


print(max(map(best, orientations(4))))
