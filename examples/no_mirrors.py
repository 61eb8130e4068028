"""A wrong solution to Baekjoon 14500 that passes the samples: `polysum judge no_mirrors.py`."""

SHAPES = [
    [(0, 0), (0, 1), (0, 2), (0, 3)],
    [(0, 0), (0, 1), (1, 0), (1, 1)],
    [(0, 0), (1, 0), (2, 0), (2, 1)],
    [(0, 0), (1, 0), (1, 1), (2, 1)],
    [(0, 0), (0, 1), (0, 2), (1, 1)],
]

n, m = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(n)]

best = 0
for shape in SHAPES:
    for _ in range(4):
        shape = [(c, -r) for r, c in shape]
        for row in range(n):
            for column in range(m):
                cells = [(row + r, column + c) for r, c in shape]
                if all(0 <= r < n and 0 <= c < m for r, c in cells):
                    best = max(best, sum(grid[r][c] for r, c in cells))
print(best)
