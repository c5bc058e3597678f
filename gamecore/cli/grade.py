"""The commands that mark work: `check` for one notebook, and `grade` for a class."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

from gamecore.cli.commands import Commands, add_command
from gamecore.course.lessons import choose_lessons
from gamecore.course.notebook import read_cells

if TYPE_CHECKING:
    from gamecore.grading.catalog import Course


def add_commands(commands: Commands) -> None:
    """Add this module's subcommands."""
    check = add_command(commands, run_check, "score your own notebook, with feedback")
    check.add_argument("notebook", metavar="NOTEBOOK", type=Path)

    grade = add_command(commands, run_grade, "grade a class's notebooks and bot files")
    add = grade.add_argument
    add("source", metavar="FOLDER_OR_ZIP", type=Path)
    add("--out", metavar="DIR", type=Path, required=True, help="where results go")
    add("--roster", metavar="CSV", type=Path, help="the class list")
    add("--lessons", help="the lessons assigned, such as 3 or 1-5 (default: those handed in)")
    add("--workers", metavar="N", type=int, help="jobs at once (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="grade on this Dask cluster")

    for parser in (check, grade):
        parser.add_argument("--seed", type=int, help="draw further test cases from this number")
        parser.add_argument(
            "--course",
            metavar="DIR",
            type=Path,
            help="the course whose exercises/ to use (default: the nearest, else the packaged one)",
        )
        parser.add_argument(
            "--cell-seconds",
            metavar="S",
            type=float,
            default=20,
            help="time for one cell (default: %(default)s)",
        )
        parser.add_argument(
            "--memory",
            metavar="MB",
            type=int,
            default=2000,
            help="memory for one kernel or bot (default: %(default)s)",
        )

    bots = grade.add_argument_group("bot files")
    bots.add_argument("--game", help="what they play (default: mini, in crazy mode)")
    bots.add_argument("--crazy", action="store_true", help="deal the back ranks of --game")
    bots.add_argument(
        "--bot-seconds",
        metavar="S",
        type=float,
        default=10,
        help="a bot's clock for each game (default: %(default)s)",
    )
    bots.add_argument(
        "--tournament", metavar="DIR", type=Path, help="award its winner's and runner-up's points"
    )


def run_check(options: argparse.Namespace) -> int:
    """Run a lesson in a fresh kernel, as your instructor will, and score it."""
    from gamecore.classroom.notebooks.job import Limits
    from gamecore.classroom.syllabus import Syllabus

    path = options.notebook
    cells = read_cells(path)
    limits = Limits(cell_seconds=options.cell_seconds, memory_mb=options.memory)
    syllabus = Syllabus(_course(options.course, near=path), seed=options.seed, limits=limits)
    lesson = syllabus.recognise(cells, path.name)
    result = syllabus.job(cells, lesson).run()

    lines = []
    earned = possible = 0.0
    for exercise in syllabus.scored(lesson):
        mark = result.marks.get(exercise.id)
        if mark and mark.status == "failed":
            print(mark.feedback, end="\n\n")
        points = exercise.points if mark and mark.passed else 0
        earned, possible = earned + points, possible + exercise.points
        status = mark.status.replace("failed", "not yet") if mark else "not reached"
        lines.append((exercise.id, status, f"{points:g} / {exercise.points:g}"))
    for question, answer in syllabus.written(cells, lesson).items():
        lines.append((question, "written" if answer else "not started", "read by your instructor"))
    for note in result.notes:
        print(note, end="\n\n")
    width = max((len(line[0]) for line in lines), default=0)
    for name, status, score in lines:
        print(f"{name:{width}}  {status:11}  {score}")
    print(f"{lesson}: {earned:g} of {possible:g} points")
    return 0


def run_grade(options: argparse.Namespace) -> int:
    """Write a gradebook and each student's feedback. Run again, it grades only what has changed."""
    from gamecore.classroom.marking import GradingSettings, grade_class
    from gamecore.classroom.notebooks.job import Limits

    course = _course(options.course)
    course.validate()
    settings = GradingSettings(
        lessons=None if options.lessons is None else choose_lessons(options.lessons, course.names),
        roster=options.roster,
        tournament=options.tournament,
        seed=options.seed,
        limits=Limits(cell_seconds=options.cell_seconds, memory_mb=options.memory),
        game=options.game or "mini",
        crazy=options.crazy or options.game is None,
        bot_seconds=options.bot_seconds,
        workers=options.workers,
        scheduler=options.scheduler,
    )
    print(f"Using the checks in {course.folder}.")
    book = grade_class(
        options.source, options.out, course, settings, lambda text: print(text, flush=True)
    )
    graded = sum(row.total is not None for row in book.rows)
    noted = sum(bool(row.notes) for row in book.rows)
    print(f"Students graded: {graded} of {len(book.rows)}. With a note for you to read: {noted}.")
    print(f"See {options.out / 'report.html'} and {options.out / 'grades.csv'}.")
    return 0


def _course(folder: Path | None, *, near: Path | None = None) -> "Course":
    """The course that was named, or the one that a learner's notebook is in, or the default."""
    from gamecore.grading.catalog import load_course

    around = near.resolve().parents if near else ()
    copies = (parent for parent in around if os.path.isfile(parent / "exercises/course.toml"))
    return load_course(folder or next(copies, None))
