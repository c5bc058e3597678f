import ast
import subprocess
import sys

LAYERS = [
    {"errors"},
    {"files"},
    {"render"},
    {"game", "jobs"},
    {"games", "search"},
    {"bots"},
    {"arena", "course"},
    {"diagnosis"},
    {"widgets", "grading"},
    {"classroom"},
    {"cli"},
    {"__init__", "__main__"},
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path}: write the import in full"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_point_one_way(repository):
    wrong = []
    for path in (repository / "gamecore").rglob("*.py"):
        layer = path.relative_to(repository).parts[1].removesuffix(".py")
        for top, other, *_ in ([*name, "__init__"] for name in imported(path)):
            upward = top == "gamecore" and other != layer and LEVEL.get(other, 99) >= LEVEL[layer]
            if upward or top in ("chess", "exercises"):
                wrong.append(f"{path.relative_to(repository)} imports {top}.{other}")
    assert wrong == []


def test_importing_gamecore_is_light():
    code = "import sys, gamecore, gamecore.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = ("pandas", "matplotlib", "numpy", "IPython", "ipy", "jupyter", "nb", "anywidget")
    assert "gamecore.search" in loaded
    assert [name for name in loaded if name.startswith(heavy)] == []
