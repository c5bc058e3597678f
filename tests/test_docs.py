"""Every Python example in the manual and the docstrings runs, and every link leads somewhere."""

import doctest
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run: .+ -->\n+)?^```python\n((?s:.*?))^```", re.MULTILINE)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_examples(page):
    names = {"__name__": "__main__"}
    for not_run, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if code.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed
            names.update(test.globs)
        else:
            compiled = compile(code, str(page), "exec")
            if not not_run:
                exec(compiled, names)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text(encoding="utf-8"))], ids=lambda p: p.name
)
def test_examples(page, tmp_path):
    run = subprocess.run(
        [sys.executable, __file__, page], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr


@every_page
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_docstrings():
    paths = [p for p in (ROOT / "gamecore").rglob("*.py") if ">>>" in p.read_text(encoding="utf-8")]
    assert paths
    for path in paths:
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        assert not doctest.testmod(importlib.import_module(name)).failed, name


if __name__ == "__main__":
    run_examples(Path(sys.argv[1]))
