"""How often a check names the cause and the line of a wrong answer, and how long it takes.

Run from the repository: `python benchmarks/diagnosis.py [EXERCISE or LESSON ...] [--set FILE]`.
"""

import argparse
import statistics
import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from gamecore.grading.catalog import load_course
from tests.corpus import entries_in, entries_of, lesson_names

COUNTS = ["right", "passed", "wrong", "failed", "named", "labelled", "right line", "wrong line"]
ROW = "{:22}" + "{:>9}" * 6 + "{:>11}" * 4


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="such as 03 or minimax; all by default")
    parser.add_argument("--set", help="a JSON file of wrong answers, in place of the corpus")
    parser.add_argument("--mended", action="store_true", help="check the set's mended answers too")
    parser.add_argument("--no-lines", action="store_true", help="skip the search for the line")
    parser.add_argument("--list", action="store_true", help="print each fault beside its tip")
    parser.add_argument("--show", help="print the feedback on answers whose label holds this")
    options = parser.parse_args()
    corpus = (entry for lesson in lesson_names() for entry in entries_of(lesson))
    by_exercise = defaultdict(list)
    for entry in entries_in(options.set) if options.set else corpus:
        names = {entry.exercise, load_course(entry.course).lesson_of(entry.exercise)[:2]}
        if (not options.only or names & set(options.only)) and (options.show or "") in entry.label:
            by_exercise[entry.exercise].append(entry)
            if options.mended and entry.mended:
                by_exercise[entry.exercise].append(
                    replace(entry, label=f"mended: {entry.label}", answer=entry.mended, cause=None)
                )
    print(ROW.format("", *COUNTS, "s to pass", "s to fail"))
    totals, failures = Counter(), []
    for exercise, entries in by_exercise.items():
        counts, seconds = measure(entries, options)
        slowest = [f"{max(times):.2f}" if times else "" for times in seconds]
        print(ROW.format(exercise, *(counts[name] for name in COUNTS), *slowest), flush=True)
        totals, failures = totals + counts, failures + seconds[1]
    print(ROW.format("all", *(totals[name] for name in COUNTS), "", ""))
    print("Labelled answers are those whose faulty lines are known. Times are the slowest, in CPU.")
    print(f"The median failure took {statistics.median(failures or [0]):.2f} s.")


def measure(entries, options):
    """The counts for one exercise, and the seconds that right and wrong answers took."""
    counts, seconds = Counter(), ([], [])
    for entry in entries:
        started = time.process_time()
        result = entry.run(repair=not options.no_lines)
        is_wrong = entry.cause is not None
        seconds[is_wrong].append(time.process_time() - started)
        if is_wrong:
            found = bool(entry.lines & set(result.lines))
            counts.update(wrong=1, failed=result.status == "failed", named=bool(result.mistake))
            counts.update({"labelled": bool(entry.lines), "right line": found})
            counts["wrong line"] += bool(entry.lines and result.lines and not found)
        else:
            counts.update(right=1, passed=result.passed)
        if options.show is not None or result.passed == is_wrong:
            surprise = "SURPRISE " * (result.passed == is_wrong)
            print(f"======== {surprise}{entry.label}\n{getattr(entry.answer, 'source', '')}")
            print(f"{result}\n")
        elif options.list and is_wrong:
            print(f"- {entry.label} {sorted(entry.lines)} shown {list(result.lines)}")
            paragraphs = result.feedback.split("\n\n")
            for words in [paragraphs[0], *(p for p in paragraphs if p.startswith("Likely"))]:
                print(f"      {words}")
    return counts, seconds


if __name__ == "__main__":
    main()
