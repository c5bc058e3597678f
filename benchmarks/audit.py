"""Mutate every right answer, and list the mutants that pass a check although they are wrong.

Run from the repository: `python benchmarks/audit.py [EXERCISE or LESSON ...] [--survivors]`.
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.audit import CODE, COURSE, audit, right_answers

ROW = "{:22}" + "{:>10}" * 5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="such as 03 or minimax; all by default")
    parser.add_argument("--seeds", type=int, default=10, help="how many times more cases")
    parser.add_argument("--most", type=int, help="sample so many mutants of each answer")
    parser.add_argument("--cost", type=int, default=1, help="2 or more adds far-fetched edits")
    parser.add_argument("--survivors", action="store_true", help="list those that seem right too")
    options = parser.parse_args()
    settings = {"seeds": options.seeds, "most": options.most, "cost": options.cost}
    print(ROW.format("", "answers", "mutants", "survivors", "holes", "CPU s"))
    totals = [0] * 4
    for exercise in CODE:
        if options.only and not {exercise.id, COURSE.lesson_of(exercise.id)[:2]} & {*options.only}:
            continue
        started = time.process_time()
        if found := audit(exercise, right_answers(exercise), **settings):
            counts = [found.answers, found.mutants, len(found.survivors), len(found.holes)]
            totals = [total + count for total, count in zip(totals, counts, strict=True)]
            print(ROW.format(exercise.id, *counts, round(time.process_time() - started)))
            for hole in found.holes:
                print(f"  HOLE {hole}")
            for survivor in sorted(found.survivors) if options.survivors else ():
                print(f"  survivor {survivor}")
            sys.stdout.flush()
    print(ROW.format("all", *totals, ""))
    return bool(totals[3])


if __name__ == "__main__":
    sys.exit(main())
