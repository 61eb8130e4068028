"""The orientations for the peers, worked out without polysum."""

Cells = tuple[tuple[int, int], ...]


def orientations(size: int) -> list[Cells]:
    """Every orientation of every polyomino of this size, grown cell by cell."""
    if size == 1:
        return [((0, 0),)]
    grown = set()
    for cells in orientations(size - 1):
        for row, column in cells:
            for near in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
                if near not in cells:
                    top, left = min(near[0], 0), min(near[1], 0)
                    grown.add(tuple(sorted((r - top, c - left) for r, c in (*cells, near))))
    return sorted(grown)
