from itertools import pairwise
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from gamecore import TicTacToe, TreeGame, search
from gamecore.render.tree import PAGE_WIDTH, TreeNode, tree_bundle, tree_svg
from gamecore.render.tree_layout import lay_out
from gamecore.render.tree_node import cut_down

SVG = "{http://www.w3.org/2000/svg}"
words = st.text("ab 1,", max_size=20)
trees = st.recursive(
    st.builds(TreeNode, value=words, edge=words, note=words),
    lambda nodes: st.builds(
        TreeNode,
        kind=st.sampled_from(["MAX", "MIN"]),
        name=words,
        note=words,
        children=st.lists(nodes, min_size=1, max_size=5),
    ),
    max_leaves=30,
)


def texts(svg, role):
    found = ElementTree.fromstring(svg).iter(f"{SVG}text")
    return [text.text for text in found if text.get("class") == role]


def leaves(node):
    return [leaf for child in node.children for leaf in leaves(child)] or [node]


def uniform(branching, depth):
    node = TreeNode(value="0")
    for _ in range(depth):
        node = TreeNode(kind="MAX", children=[node] * branching)
    return node


def test_a_small_tree_is_drawn_whole_and_in_order():
    svg = tree_svg(TreeGame([[[-2, 4], [15, 0]], [[3, 11], [-7, -9]]]).start().describe())
    assert texts(svg, "value") == ["-2", "4", "15", "0", "3", "11", "-7", "-9"]
    assert sorted(texts(svg, "name")) == list("ABCDEFG")
    assert (svg.count('class="node MAX"'), svg.count('class="node MIN"')) == (5, 2)


@settings(max_examples=60)
@given(trees)
def test_nodes_never_overlap_and_parents_are_centred(tree):
    top, width, height = lay_out(tree)
    levels = {}
    for box in top.walk():
        left, right = (box.x + side for side in box.sides)
        levels.setdefault(box.y, []).append((left, right))
        assert 0 < left < right < width and box.y + box.height < height
        if box.children:
            assert abs(box.children[0].x + box.children[-1].x - 2 * box.x) < 1e-6
            assert box.children[0].y > box.y + box.height
    for level in levels.values():
        assert all(first[1] < second[0] for first, second in pairwise(level))


@settings(max_examples=60)
@given(trees, st.integers(2, 12))
def test_cutting_down_keeps_to_the_width_and_counts_what_it_hides(tree, columns):
    def check(shown, whole):
        counts = [int(c.value) if c.kind == "more" else 1 for c in shown.children]
        assert sum(counts) == len(whole.children)
        for index, child in enumerate(shown.children):
            if child.kind != "more":
                check(child, whole.children[sum(counts[:index])])

    cut = cut_down(tree, columns)
    assert len(leaves(cut)) <= columns
    check(cut, tree)
    if len(leaves(tree)) <= columns:
        assert str(cut) == str(tree)


def test_a_vast_tree_gives_a_small_picture_and_short_text():
    for tree in uniform(30, 12), uniform(100_000, 1), uniform(1, 500):
        bundle = tree_bundle(tree)
        assert float(ElementTree.fromstring(bundle["image/svg+xml"]).get("width")) <= PAGE_WIDTH
        assert len(bundle["text/plain"].splitlines()) < 200
        assert "+" in texts(bundle["image/svg+xml"], "label")[-1]


def test_a_marked_node_survives_the_cut():
    node = TreeNode(value="777", mark="bad")
    for depth in range(4):
        node = TreeNode(kind="MIN", children=[*[uniform(9, depth)] * 8, node])
    assert "777" in texts(tree_svg(node), "value")


def test_all_below_a_cut_is_greyed_but_crossed_out_once():
    below = [TreeNode(value="1"), TreeNode(value="2", mark="bad")]
    cut = TreeNode(kind="MIN", mark="pruned", children=below)
    svg = tree_svg(TreeNode(kind="MAX", children=[TreeNode(value="3"), cut]))
    assert svg.count('class="cut"') == 1
    assert svg.count('class="node leaf pruned"') == svg.count('class="node leaf bad"') == 1


def test_nodes_show_their_boards():
    game = TicTacToe()
    trace = search.minimax(game, game.parse_state("XOXOXO..."), trace=True).tree
    picture = ElementTree.fromstring(trace._repr_mimebundle_()["image/svg+xml"])
    assert len(list(picture.iter(f"{SVG}svg"))) == 1 + len(list(trace.walk()))


def test_text_stays_text():
    nasty = '"><img src=x>\0'
    child = TreeNode(value=nasty, edge=nasty, note=nasty, key=nasty, mark=nasty)
    bundle = tree_bundle(TreeNode(kind="MAX", name=nasty, children=[child]))
    assert "<img" not in bundle["image/svg+xml"] and bundle["text/html"].count("<img") == 1
    assert texts(bundle["image/svg+xml"], "name")[0].startswith('"><img src=x>')
