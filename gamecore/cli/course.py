"""The commands that hand the course out: `lab`, `init`, `reset` and `build`."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

from gamecore.cli.commands import Commands, add_command
from gamecore.course import copies
from gamecore.course.build import Built, Task, build_lesson, is_as_built
from gamecore.course.lessons import choose_lessons, lesson_names
from gamecore.course.notebook import SIZE_LIMIT
from gamecore.errors import FileError
from gamecore.files import find_upward, packaged, read_text, write_atomically

if TYPE_CHECKING:
    from gamecore.grading.catalog import Course


def add_commands(commands: Commands) -> None:
    """Add this module's subcommands."""
    lab = add_command(
        commands,
        run_lab,
        "copy the course to a folder and open it in JupyterLab",
        usage="gamecore lab [FOLDER] [--solutions] [Jupyter's flags]",
        allow_abbrev=False,
    )
    lab.set_defaults(passed_on=[])

    init = add_command(commands, run_init, "copy the course to a folder, or refresh a copy")
    init.add_argument("folder", metavar="FOLDER", type=Path)
    for parser in (lab, init):
        parser.add_argument("--solutions", action="store_true", help="copy the solutions too")

    reset = add_command(commands, run_reset, "start one lesson afresh, keeping a backup")
    reset.add_argument("lesson", metavar="LESSON", help="a number or a name, such as 3 or minimax")
    reset.add_argument(
        "--folder",
        type=Path,
        help=f"your copy of the course (default: the one you are in, or {copies.DEFAULT_FOLDER}/)",
    )

    build = add_command(commands, run_build, "regenerate notebooks/, or write a handout")
    build.add_argument("--lessons", help="which lessons, such as 3 or 1-5,7 (default: all)")
    target = build.add_mutually_exclusive_group()
    target.add_argument("--out", metavar="DIR", type=Path, help="write a handout here")
    target.add_argument(
        "--check", action="store_true", help="write nothing, and fail if a notebook is stale"
    )


def run_lab(options: argparse.Namespace) -> int:
    """Copy the course to FOLDER (default my-course/), overwriting nothing, and open JupyterLab.

    Other flags, such as --port 8890, go to Jupyter.
    """
    from gamecore.course.lab import open_lab, split_arguments

    folder, flags = split_arguments(options.passed_on)
    folder = folder or copies.find_copy()
    first_visit = not os.path.exists(folder / copies.MANIFEST)
    changes = copies.copy_course(folder, refresh=False, solutions=options.solutions)
    print(f"Your course is in {folder.resolve()}.", flush=True)
    if changes.outdated:
        print(f"There is a newer version of it: `gamecore init {folder}` gets it.", flush=True)
    open_lab(folder, flags, first_visit=first_visit)
    return 0


def run_init(options: argparse.Namespace) -> int:
    """Copy the course to FOLDER. Files that you have changed are left alone."""
    folder = options.folder
    _describe(copies.copy_course(folder, refresh=True, solutions=options.solutions), folder)
    print(f"Open it with `gamecore lab {folder}`.")
    return 0


def run_reset(options: argparse.Namespace) -> int:
    """Replace one lesson with a fresh copy. The old one goes to backups/."""
    path, backup = copies.reset_lesson(options.lesson, options.folder or copies.find_copy())
    print(f"{path} is fresh. If it is open in JupyterLab, choose File > Reload Notebook from Disk.")
    if backup:
        print(f"Your earlier work is in {backup}.")
    return 0


def run_build(options: argparse.Namespace) -> int:
    """Regenerate notebooks/ from solutions/, or write a solution-free handout."""
    from gamecore.grading.catalog import load_course

    root = _source_folder(handout=options.out is not None)
    course = load_course(root / "exercises")
    if options.lessons is None:
        course.validate()
    names = choose_lessons(options.lessons, lesson_names(root / "solutions"))
    built = {name: _build_lesson(root, course, name) for name in names}
    if options.out:
        configs = root / "chess_configs"
        files = copies.files_in(
            [root / "exercises", configs if configs.is_dir() else packaged("chess_configs")]
        )
        files |= {f"notebooks/{name}.ipynb": built[name].learner.encode() for name in names}
        _describe(copies.write_handout(files, options.out), options.out)
        return 0

    stale = {}
    for name, lesson in built.items():
        for folder, text in (("solutions", lesson.solution), ("notebooks", lesson.learner)):
            path = root / folder / f"{name}.ipynb"
            if not path.exists() or read_text(path, limit=SIZE_LIMIT) != text:
                stale[path] = text
    for path, text in stale.items():
        if options.check:
            print(f"{path.relative_to(root)} is stale: run `gamecore build`.")
            continue
        if path.parent.name == "notebooks" and path.exists() and not is_as_built(path):
            print(f"Someone has worked in {path.name}: it is kept as {copies.back_up(path)}.")
        write_atomically(path, text)
        print(f"Wrote {path.relative_to(root)}.")
    if not stale:
        print("The notebooks are up to date.")
    return int(options.check and bool(stale))


def _source_folder(*, handout: bool) -> Path:
    """The course that the working folder is in. A handout can be made from the packaged one."""
    marker = find_upward("exercises/course.toml")
    if marker is None and handout:
        return packaged("solutions").parent
    if marker is None or not lesson_names(marker.parent.parent / "solutions"):
        raise FileError(
            "There is no course with solutions/ here to build from. "
            "`gamecore init FOLDER --solutions` makes one that you can edit."
        )
    return marker.parent.parent


def _build_lesson(root: Path, course: "Course", name: str) -> Built:
    tasks = {
        exercise.id: Task(exercise.points, None if exercise.written else exercise.answer_name)
        for exercise in course.lesson(name).exercises
    }
    return build_lesson(root / "solutions" / f"{name}.ipynb", tasks)


def _describe(changes: copies.Changes, folder: Path) -> None:
    counts = {"added": changes.added, "refreshed": changes.refreshed, "removed": changes.removed}
    done = [f"{len(names)} {verb}" for verb, names in counts.items() if names]
    print(f"Files in {folder}: {', '.join(done) or 'nothing to change'}.")
    for name in changes.kept:
        print(f"Left alone, because it has been edited: {name}")
