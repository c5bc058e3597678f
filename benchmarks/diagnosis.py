"""How big the corpora are, how often a mistake is named rightly, and how long a pass takes.

Run from the repository: `python benchmarks/diagnosis.py [LESSON] [--show LABEL]`.
"""

import argparse
import sys
import time
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.corpus import entries_of, lesson_names

ROW = "{:24}{:>7}{:>8}{:>7}{:>8}{:>11}{:>11}{:>11}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", nargs="?", default="", help="such as 03; all by default")
    parser.add_argument("--show", help="print the feedback on answers whose label holds this")
    options = parser.parse_args()
    by_exercise = defaultdict(list)
    for lesson in lesson_names():
        for entry in entries_of(lesson) if lesson.startswith(options.lesson) else ():
            by_exercise[entry.exercise].append(entry)
    if options.show is None:
        measure(by_exercise)
        return
    for entries in by_exercise.values():
        for entry in entries:
            if options.show in f"{entry.exercise}: {entry.label}":
                print(f"======== {entry.label}\n{entry.run()}\n")


def measure(by_exercise):
    print(ROW.format("", "right", "passed", "wrong", "failed", "diagnosed", "CPU s", "slowest"))
    totals, surprises = [0] * 5, []
    for exercise, entries in by_exercise.items():
        right, wrong, seconds = [], [], []
        for entry in entries:
            started = time.process_time()
            result = entry.run()
            if entry.mistake is None:
                seconds.append(time.process_time() - started)
                right.append(result.passed)
            else:
                wrong.append((result.status == "failed", result.mistake == entry.mistake))
            if result.passed != (entry.mistake is None) or result.mistake != (entry.mistake or ""):
                got = f"{result.status} ({result.mistake or 'no diagnosis'})"
                surprises.append(
                    f"{exercise}: {entry.label}: {got}, not {entry.mistake or 'passed'}"
                )
        failed, named = sum(fails for fails, _ in wrong), sum(named for _, named in wrong)
        counts = [len(right), sum(right), len(wrong), failed, named]
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        times = [f"{seconds[0]:.2f}", f"{max(seconds):.2f}"] if seconds else ["", ""]
        print(ROW.format(exercise, *counts, *times), flush=True)
    print(ROW.format("all", *totals, "", ""))
    print(f"\nWrong answers given the right diagnosis: {totals[4] / max(totals[2], 1):.1%}")
    print("CPU s is the check of the first right answer; slowest is that of any right answer.")
    print(*surprises, sep="\n")


if __name__ == "__main__":
    main()
