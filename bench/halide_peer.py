"""The search in Halide: lanes of the grid's type, one thread, the best of six schedules.

It has the easier job. Its grid arrives padded, and it returns only the sum.
"""

import functools
import operator
from typing import Any

import halide as hl
import numpy as np
from grids import Grid
from shapes import Cells
from timing import Timer, fastest

PAD = -5400  # Below five cells, and six of it fit 16 bits.


def compiled(shapes: list[Cells], kind: Any, rows: int, columns: int, lanes: int, step: int) -> Any:
    image = hl.ImageParam(kind, 2)
    image.dim(0).set_min(0)
    image.dim(1).set_min(0).set_stride(columns + 32)
    x, y = hl.Var(), hl.Var()
    here, lane_best, best = hl.Func(), hl.Func(), hl.Func()
    terms = ([image[x + c, y + r] for r, c in cells] for cells in shapes)
    here[x, y] = functools.reduce(hl.max, (functools.reduce(operator.add, t) for t in terms))
    tiles = hl.RDom([(0, columns // lanes), (0, rows // step)])
    lane_best[x, y] = hl.cast(kind, -32768)
    lane_best[x, y] = hl.max(lane_best[x, y], here[tiles.x * lanes + x, tiles.y * step + y])
    lane_best.compute_root().bound(x, 0, lanes).bound(y, 0, step).vectorize(x)
    lane_best.update().reorder(x, y, tiles.x, tiles.y).vectorize(x).unroll(y)
    last = hl.RDom([(0, lanes), (0, step)])
    best[x] = hl.maximum(lane_best[last.x, last.y])
    return best.compile_to_callable([image])


def timer(shapes: list[Cells], grid: Grid) -> Timer:
    rows, columns = -(-grid.shape[0] // 4) * 4, -(-grid.shape[1] // 32) * 32
    cells = (rows + 8) * (columns + 32)
    store = np.full(cells + 32, PAD, grid.dtype)
    padded = store[-store.ctypes.data % 64 // grid.itemsize :][:cells].reshape(rows + 8, -1)
    padded[: grid.shape[0], : grid.shape[1]] = grid
    result = np.zeros(1, grid.dtype)
    image, out = hl.Buffer(padded), hl.Buffer(result)

    def schedule(lanes: int, step: int) -> Timer:
        search = compiled(shapes, image.type(), rows, columns, lanes, step)
        return lambda: (fastest(lambda: search(image, out), 0.15), float(result[0]))

    schedules = [schedule(size // grid.itemsize, step) for size in (32, 64) for step in (1, 2, 4)]
    return min(schedules, key=lambda measure: measure())
