"""Opening JupyterLab on a copy of the course."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from jupyterlab.labapp import LabApp

from gamecore.course.lessons import lesson_names
from gamecore.errors import GameError


def split_arguments(arguments: Sequence[str]) -> tuple[Path | None, list[str]]:
    """Tell the course's folder from Jupyter's flags: in `--port 8888`, 8888 is not a folder."""
    switches = {name for key in LabApp.flags for name in ([key] if isinstance(key, str) else key)}
    folders: list[str] = []
    flags: list[str] = []
    wants_value = False
    for argument in arguments:
        if argument.startswith("-"):
            flags.append(argument)
            wants_value = "=" not in argument and argument.lstrip("-") not in switches
        else:
            (flags if wants_value else folders).append(argument)
            wants_value = False
    if len(folders) > 1:
        raise GameError(f"Name one folder for the course, not {' and '.join(folders)}.")
    return (Path(folders[0]).expanduser() if folders else None), flags


def open_lab(folder: Path, flags: Sequence[str], *, first_visit: bool) -> None:
    """Run JupyterLab until it is shut down. A first visit opens the first lesson."""
    defaults = {"--ServerApp.root_dir": str(folder.resolve())}
    if lessons := lesson_names(folder / "notebooks"):
        defaults["--FileContentsManager.preferred_dir"] = "notebooks"
        if first_visit:
            defaults["--LabApp.default_url"] = quote(f"/lab/tree/notebooks/{lessons[0]}.ipynb")
    given = {flag.partition("=")[0] for flag in flags}
    if given & {"--notebook-dir", "--ServerApp.root_dir"}:
        defaults = {}
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    LabApp.launch_instance(argv=[*ours, *flags])  # type: ignore[no-untyped-call]
