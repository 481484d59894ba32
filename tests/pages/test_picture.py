import json
import random
import shutil
import subprocess
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from wordladder import Graph
from wordladder.pages.picture import to_dot, to_svg
from wordladder.text import printable

CAT_TO_DOG = [
    {"cat": ["cot"]},
    {"cot": ["cog", "dot"]},
    {"cog": ["dog"], "dot": ["dog"]},
    {"dog": []},
]
AWKWARD = ["node", "graph", 'a"b', "a\\", '\\"', "\\N", "<b>", "&amp;", "a b", "%1", "{}", "日本"]
CONTROLS = ["a\x00", "a\x1b", "a\ufffe"]

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


def chain(words):
    return [{word: words[at + 1 : at + 2]} for at, word in enumerate(words)]


def tangle(seed, depth, width):
    """Random layers in which every word lies on a ladder from the start to the end."""
    chance = random.Random(seed)
    middle = [[f"{k}-{n}" for n in range(chance.randint(1, width))] for k in range(depth)]
    layers = []
    for row, following in pairwise([["start"], *middle, ["end"]]):
        layer = {word: {chance.choice(following)} for word in row}
        for after in following:
            layer[chance.choice(row)].add(after)
        layers.append({word: sorted(afters) for word, afters in layer.items()})
    return [*layers, {"end": []}]


def drawn(layers, tag):
    within = "*[@class='words']" if tag == "text" else ""
    return ElementTree.fromstring(to_svg(layers)).findall(f"./{within}/{{*}}{tag}")


def key(svg):
    return [line.text for line in ElementTree.fromstring(svg).find("*[@class='key']")]


def lettering(layers):
    return [
        (text.text or "") + "".join(f"[{mark.text}]{mark.tail or ''}" for mark in text)
        for text in drawn(layers, "text")
    ]


def edges(layers):
    return [
        tuple(map(float, path.get("d")[1:].replace("L", " ").split()))
        for path in drawn(layers, "path")
    ]


def read_by_graphviz(layers):
    dot = to_dot(layers).encode()
    done = subprocess.run(["dot", "-Tjson"], input=dot, capture_output=True, check=True)
    graph = json.loads(done.stdout)
    labels = [op["text"] for node in graph["objects"] for op in node["_ldraw_"] if "text" in op]
    return labels, [(edge["tail"], edge["head"]) for edge in graph.get("edges", [])]


def test_dot_names_nodes_by_their_words():
    assert [line.strip() for line in to_dot(CAT_TO_DOG).splitlines() if "->" in line] == [
        '"cat" -> "cot";',
        '"cot" -> "cog";',
        '"cot" -> "dot";',
        '"cog" -> "dog";',
        '"dot" -> "dog";',
    ]


def test_dot_gives_a_recurring_word_ids_that_no_word_has():
    dot = to_dot(chain(["cat", "cat@0", "cat"]))
    assert '"cat@0@0" -> "cat@0";' in dot
    assert '"cat@0" -> "cat@2";' in dot


@needs_graphviz
@pytest.mark.parametrize("words", [AWKWARD, CONTROLS, ["cat"], ["cat", "cot", "cat", "bat"]])
def test_graphviz_shows_any_word_as_it_is(words):
    labels, steps = read_by_graphviz(chain(words))
    assert labels == [printable(word) for word in words]
    assert steps == list(pairwise(range(len(words))))


@pytest.mark.parametrize("words", [AWKWARD, CONTROLS, ["cat"], ["cat", "cot", "cat", "bat"]])
def test_svg_shows_any_word_as_it_is(words):
    shown = ["".join(text.itertext()) for text in drawn(chain(words), "text")]
    assert [each.partition(" −")[0] for each in shown] == [printable(word) for word in words]
    assert len(edges(chain(words))) == len(words) - 1


def test_svg_marks_what_every_way_in_changes_and_has_a_key_for_it():
    assert lettering(CAT_TO_DOG) == ["cat", "c[o]t", "co[g]", "[d]ot", "[d]o[g]"]
    assert key(to_svg(CAT_TO_DOG)) == [
        "Each arrow is one step.",
        "Underlined: what the step changes.",
        "Several arrows in: each leaves its mark.",
    ]


def test_svg_names_a_deleted_letter():
    assert lettering(chain(["coat", "cat"])) == ["coat", "cat[ −o]"]
    assert "−x: the step deletes the letter x." in key(to_svg(chain(["coat", "cat"])))


def test_svg_draws_the_commonest_ladder_heavy():
    svg = to_svg(CAT_TO_DOG, ["cat", "cot", "dot", "dog"])
    paths = ElementTree.fromstring(svg).findall(".//{*}path")
    assert [path.get("class") for path in paths] == ["heavy", None, "heavy", None, "heavy"]
    assert key(svg)[-1] == "Heavy line: the commonest words."


def test_prefer_common_reaches_the_picture(cli):
    graph, args = Graph.bundled(length=4), ("head", "tail", "--length=4", "-r", "memory")
    dot = cli("solve", *args, "--format=dot", "--prefer-common").out
    heavy = [line.split('"')[1:4:2] for line in dot.splitlines() if "penwidth=2.5" in line]
    assert heavy == list(map(list, pairwise(graph.ladder("head", "tail", prefer_common=True))))
    assert dot == graph.draw("head", "tail", format="dot", prefer_common=True)


def test_svg_untangles_ladders_that_cross_in_alphabetical_order():
    layers = [
        {"s": ["a", "b", "c"]},
        {"a": ["z"], "b": ["y"], "c": ["x"]},
        {"x": ["e"], "y": ["e"], "z": ["e"]},
        {"e": []},
    ]
    for (from_a, top_a, to_a, _), (from_b, top_b, to_b, _) in combinations(edges(layers), 2):
        assert top_a != top_b or (from_a - from_b) * (to_a - to_b) >= 0


@pytest.mark.parametrize("seed", range(10))
def test_svg_boxes_lie_apart_and_on_the_background(seed):
    background, *rects = drawn(tangle(seed, depth=6, width=12), "rect")
    boxes = [[float(rect.get(key)) for key in ("x", "y", "width", "height")] for rect in rects]
    for x, y, width, height in boxes:
        assert 0 < x < x + width < float(background.get("width"))
        assert 0 < y < y + height < float(background.get("height"))
    for (x, y, width, height), (other_x, other_y, _, _) in combinations(boxes, 2):
        assert abs(x - other_x) > width or abs(y - other_y) > height


def test_svg_boxes_fit_wide_letters_and_ignore_combining_marks():
    def width(word):
        return float(drawn(chain([word]), "rect")[1].get("width"))

    assert width("日本語") == width("abcdef") > width("abc") == width("abq\u0301")


def test_svg_draws_thousands_of_words():
    layers = tangle(0, depth=20, width=300)
    assert len(drawn(layers, "text")) == sum(map(len, layers)) > 2000


@pytest.mark.parametrize("draw", [to_dot, to_svg])
def test_the_order_of_words_in_a_layer_does_not_matter(draw):
    layers = tangle(1, depth=5, width=8)
    backwards = [{word: layer[word][::-1] for word in reversed(layer)} for layer in layers]
    assert draw(backwards) == draw(layers)
