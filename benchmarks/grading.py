"""`gamecore grade` beside `nbgrader autograde` on one core, and from 30 to 300 submissions.

Each submission is a real lesson whose answers are right, wrong or blank at random. No two are
alike, since gamecore would grade twins once. Run it from the checkout:

    python benchmarks/grading.py [--lesson 03_minimax] [--compare 10] [--sizes 30 300]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import psutil

from gamecore.course.notebook import Cell
from tests.classroom import department, tiny


def hand_in(root, lesson, count, edit=lambda notebook: notebook):
    rng = Random(1)
    for number in range(count):
        notebook = department.attempt(
            lesson,
            lambda: rng.choices(["right", "wrong", "blank"], [8, 1, 1])[0],
            signature=f"student {number}",
        )
        department.submit(root, f"student{number:03}", lesson, edit(notebook))


def without_demonstrations(notebook):
    def is_demo(cell):
        marker = Cell("".join(cell["source"])).marker
        return marker is not None and marker.kind == "demo"

    return notebook | {"cells": [cell for cell in notebook["cells"] if not is_demo(cell)]}


@contextmanager
def one_core():
    """Hold this process, and all that it starts, to one core where the system allows."""
    if not hasattr(psutil.Process, "cpu_affinity"):
        yield
        return
    cores = psutil.Process().cpu_affinity()
    psutil.Process().cpu_affinity(cores[:1])
    try:
        yield
    finally:
        psutil.Process().cpu_affinity(cores)


def time_nbgrader(root, lesson, count, edit):
    department.release(root, lesson, edit(department.shipped("solutions", lesson)))
    hand_in(root, lesson, count, edit)
    started = time.perf_counter()
    department.nbgrader(root, "autograde", department.ASSIGNMENT)
    return time.perf_counter() - started, department.scores(root)


def time_ours(root, *flags):
    """Seconds, the scores, and the peak MB of the command itself and of all its processes."""
    command = [sys.executable, "-m", "gamecore", "grade", "submitted", "--out", "ours", *flags]
    started, own, whole = time.perf_counter(), 0, 0
    with psutil.Popen(command, cwd=root, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                sizes = [p.memory_info().rss / 1e6 for p in (run, *run.children(recursive=True))]
                own, whole = max(own, sizes[0]), max(whole, sum(sizes))
            time.sleep(0.1)
    seconds = time.perf_counter() - started
    rows = tiny.table(root / "ours/grades.csv")
    return seconds, {student: float(row["total"]) for student, row in rows.items()}, own, whole


def compare(scratch, lesson, count):
    print(f"{count} submissions of {lesson}, on one core")
    peers = {
        "nbgrader autograde": lambda notebook: notebook,
        "the same, demonstration cells deleted": without_demonstrations,
    }
    with one_core():
        hand_in(scratch / "ours", lesson, count)
        ours, scores, *_ = time_ours(scratch / "ours", "--workers", "1")
        print(f"  {'gamecore grade':40}{ours:7.1f} s", flush=True)
        for number, (name, edit) in enumerate(peers.items()):
            seconds, theirs = time_nbgrader(scratch / f"peer{number}", lesson, count, edit)
            assert theirs == scores, f"the marks differ: {theirs} and {scores}"
            print(f"  {name:40}{seconds:7.1f} s  {seconds / ours:4.1f}x, same marks", flush=True)


def scale(scratch, lesson, sizes):
    print("submissions  seconds  each  command MB  all processes MB  rerun s  (every core)")
    for size in sizes:
        root = scratch / f"class{size}"
        hand_in(root, lesson, size)
        seconds, scores, own, whole = time_ours(root)
        assert len(scores) == size
        again = time_ours(root)[0]
        row = f"{size:11}{seconds:9.1f}{seconds / size:6.2f}{own:12.0f}{whole:18.0f}{again:9.1f}"
        print(row, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--lesson", default="03_minimax")
    parser.add_argument("--compare", type=int, default=10, help="submissions; 0 leaves it out")
    parser.add_argument("--sizes", type=int, nargs="*", default=[30, 300])
    options = parser.parse_args()
    os.environ.pop("GAMECORE_QUICK", None)
    with tempfile.TemporaryDirectory() as folder:
        if options.compare:
            compare(Path(folder), options.lesson, options.compare)
        if options.sizes:
            scale(Path(folder), options.lesson, options.sizes)
