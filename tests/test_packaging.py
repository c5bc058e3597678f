"""gamecore installed outside the checkout serves its lessons, and keeps a learner's edits.

To stay offline and quick, the install borrows its dependencies from the environment under test.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import time
import urllib.request
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from uv import find_uv_bin

from gamecore.course.lessons import lesson_names


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(repository, tmp_path_factory):
    """The project's files in a git repository of their own, with litter that must not ship."""
    folder = tmp_path_factory.mktemp("checkout") / "gamecore"
    litter = shutil.ignore_patterns(
        ".git", ".venv", ".*_cache", "__pycache__", "my-course", "tests"
    )
    shutil.copytree(repository, folder, ignore=litter)
    (folder / "notebooks/.ipynb_checkpoints").mkdir(exist_ok=True)
    (folder / "notebooks/.ipynb_checkpoints/old.ipynb").write_text("{}")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-C", folder]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run(*git, *step)
    return folder


def install(requirement, folder):
    """Install into a new environment, and return the path of its `gamecore` command."""
    run(find_uv_bin(), "venv", "--python", sys.executable, folder)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    python = shutil.which("python", path=paths["scripts"])
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--offline", "--no-cache", "--no-deps", "--no-build-isolation"]
    run(find_uv_bin(), "pip", "install", "--python", python, *options, requirement)
    where = run(python, "-c", "import gamecore; print(gamecore.__file__)", cwd=folder)
    assert Path(where.strip()).is_relative_to(folder)
    return shutil.which("gamecore", path=paths["scripts"])


@contextmanager
def lab(gamecore, home):
    """Run `gamecore lab`, and give a function that fetches from it."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = {
        **os.environ,
        **{name: str(home / ".jupyter") for name in names},
        "JUPYTER_PATH": str(Path(sys.prefix, "share/jupyter")),
        "JUPYTERLAB_DIR": str(Path(sys.prefix, "share/jupyter/lab")),
    }
    flags = "--no-browser --allow-root --ip 127.0.0.1 --port 0 --LabApp.extension_manager=readonly"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([gamecore, "lab", *flags.split()], cwd=home, env=environment) as server:

        def fetch(path):
            about = json.loads(next(home.glob(".jupyter/jpserver-*.json")).read_text())
            headers = {"Authorization": f"token {about['token']}"}
            request = urllib.request.Request(about["url"] + path, headers=headers)
            with opener.open(request, timeout=120) as response:
                return response.url, response.read().decode()

        try:
            deadline = time.monotonic() + 300
            while True:
                assert server.poll() is None and time.monotonic() < deadline
                with suppress(StopIteration, OSError, ValueError):
                    fetch("api/status")
                    break
                time.sleep(0.2)
            yield fetch
        finally:
            server.terminate()
    for stale in home.glob(".jupyter/jpserver-*.json"):
        stale.unlink()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_lessons_and_keeps_edits(source, checkout, tmp_path):
    requirement = f"git+{checkout.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=checkout)
        [requirement] = tmp_path.glob("*.whl")
        with zipfile.ZipFile(requirement) as wheel:
            assert not [name for name in wheel.namelist() if "checkpoints" in name]
    gamecore = install(requirement, tmp_path / "environment")
    home = tmp_path / "home"
    home.mkdir()
    lessons = [f"{name}.ipynb" for name in lesson_names(checkout / "solutions")]

    with lab(gamecore, home) as fetch:
        address, page = fetch("")
        assert f"/lab/tree/notebooks/{lessons[0]}" in address
        assert "<title>JupyterLab</title>" in page
        listing = json.loads(fetch("api/contents/notebooks")[1])["content"]
        assert sorted(item["name"] for item in listing) == lessons
    assert not (home / "my-course/solutions").exists()
    checks = {path.relative_to(checkout) for path in checkout.glob("exercises/**/*.py")}
    assert any(len(path.parts) > 2 for path in checks)  # some lie in subpackages
    assert {path for path in checks if not (home / "my-course" / path).is_file()} == set()

    edited = home / "my-course/notebooks" / lessons[0]
    edited.write_text(edited.read_text("utf-8").replace("NotImplementedError", "MyWork"), "utf-8")
    with lab(gamecore, home) as fetch:
        assert "MyWork" in fetch(f"api/contents/notebooks/{lessons[0]}")[1]

    if source == "wheel":  # the checks and the report's templates are in the package too
        run(gamecore, "grade", edited, "--out", "marks", cwd=home)
        assert "1 of 1 students graded" in (home / "marks/report.html").read_text("utf-8")
