"""Takes the best of many runs, which noise can only make slower."""

import math
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

# Returns the best time in seconds, and the answer.
Timer = Callable[[], tuple[float, float]]

ROUNDS = 6


def fastest(work: Callable[[], object], seconds: float) -> float:
    best, end = math.inf, time.perf_counter() + seconds
    while (start := time.perf_counter()) < end:
        work()
        best = min(best, time.perf_counter() - start)
    return best


def process(*command: str | Path) -> Timer:
    """Times a whole process, from its start to its exit."""

    def measure() -> tuple[float, float]:
        answers = []
        seconds = fastest(
            lambda: answers.append(subprocess.check_output(command, stderr=subprocess.DEVNULL)), 0.3
        )
        return seconds, float(answers[0].split()[0] if answers[0] else "nan")

    return measure


def alternate(*timers: Timer) -> list[tuple[float, float]]:
    """The best result of each timer. They take turns, so that all meet the same noise."""
    rounds = [[timer() for timer in timers] for _ in range(ROUNDS)]
    return [min(results) for results in zip(*rounds, strict=True)]
