"""A plain description of a tree, and its picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gamecore.render.grid import Grid


@dataclass(frozen=True, kw_only=True)
class TreeNode:
    """A node as it is shown. `str` gives the tree below it as indented text."""

    kind: str = "leaf"
    """`MAX`, `MIN` or `leaf`."""
    name: str = ""
    value: str = ""
    edge: str = ""
    """The label of the branch that leads here."""
    note: str = ""
    mark: str = ""
    """`pruned` (greyed), `current`, `good`, `bad`, or nothing."""
    grid: Grid | None = None
    children: Sequence["TreeNode"] = ()

    def lines(self) -> Iterator[str]:
        """The tree as text, with each board lined up under its node."""
        title = "" if self.kind == "leaf" else self.kind
        value = f"= {self.value}" if self.value and title else self.value
        words = [self.edge and f"{self.edge}:", title, self.name, value]
        words += [self.mark and f"[{self.mark}]", self.note and f"({self.note})"]
        yield " ".join(word for word in words if word)
        if self.grid:
            rail = "|   " if self.children else "    "
            yield from (rail + row for row in str(self.grid).splitlines())
        for number, child in enumerate(self.children, 1):
            lines = child.lines()
            yield "+-- " + next(lines)
            rail = "|   " if number < len(self.children) else "    "
            yield from (rail + line for line in lines)

    def __str__(self) -> str:
        return "\n".join(self.lines())


def tree_bundle(root: TreeNode) -> dict[str, str]:
    """What a notebook shows for a tree."""
    return {"text/plain": str(root)}
