import re
from xml.etree import ElementTree

import pytest

from engine.rules.ending import verdict
from engine.rules.position_check import check_position
from engine.rules.variants import VARIANTS
from tournaments.matches.diagram import TRAY_X, Diagram
from tournaments.public.rulebook.examples import EXAMPLES

ENDINGS = {"gammon": (0, 2, "borne_off"), "triple": (0, 3, "borne_off"), "mother": (0, 2, "mother")}


def drawn(name, selector):
    example = EXAMPLES[name]
    svg = Diagram(example.variant, example.position, example.dice or (), example.steps).svg()
    return ElementTree.fromstring(svg).findall(selector)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_could_stand_on_a_board_and_scores_what_its_caption_says(name):
    example = EXAMPLES[name]
    check_position(example.variant, example.position)
    assert verdict(example.variant, example.position) == ENDINGS.get(name)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("enter", "bar first"),
        ("higher_die", "the 6"),
        ("first_checker", "first checker"),
        ("wall", "six points"),
    ],
)
def test_each_mistake_is_refused_for_the_rule_that_it_illustrates(name, words):
    assert words in EXAMPLES[name].refusal


def test_the_page_covers_every_game_and_its_contents_lead_somewhere(client):
    page = client.get("/rules/").text
    anchors = set(re.findall(r' id="([\w-]+)"', page))
    assert set(VARIANTS) | set(re.findall(r'href="#([\w-]+)"', page)) <= anchors
    assert page.count('class="diagram"') == page.count("<figure>") >= 18


def test_a_diagram_shows_every_checker_pip_and_step():
    assert (
        len(drawn("opening", "circle[@class='light']"))
        == len(drawn("opening", "circle[@class='dark']"))
        == 15
    )
    assert len(drawn("opening", "circle[@class='on-light']")) == 3 + 1
    assert len(drawn("opening", "path[@class='arrow']")) == 2
    assert len(drawn("bear_off", "rect[@class='dark']")) == 9
    assert [count.text for count in drawn("plakoto", "text[@class='on-dark']")] == ["15"]


def test_a_pinner_is_drawn_on_top_of_its_prisoner():
    [ring] = drawn("pin", "circle[@class='pinned']")
    column = {
        each.get("class"): int(each.get("cy")) for each in drawn("pin", f"circle[@cx='{ring.get('cx')}']")
    }
    assert column["light"] < column["dark"] == column["pinned"]


def test_a_diagram_says_in_words_what_it_shows():
    fevga = VARIANTS["fevga"]
    assert Diagram(fevga, fevga.position, (6, 5)).description() == (
        "Fevga position. Light: 15 on 24. Dark: 15 on 12. The roll is 6-5."
    )


def test_the_rules_use_the_boards_colours_cube_and_trays(client):
    page = client.get("/rules/").text
    assert not re.search(r"\b(Light|Dark)\b", page.split("<article>")[1])
    assert "White: 15 on 24. Black: 15 on 12." in page
    backgammon = VARIANTS["backgammon"]
    assert ">64</text>" in Diagram(backgammon, backgammon.position, cube=(1, None)).svg()
    assert min(int(each.get("cx")) for each in drawn("acey_deucey", "circle")) > TRAY_X
    assert [int(each.get("x")) < 0 for each in drawn("fevga", "rect[@class='tray']")] == [False, True]


@pytest.mark.django_db
def test_every_games_button_chooses_its_preset(client):
    links = re.findall(r'href="(/play/\?game=[\w-]+)"', client.get("/rules/").text)
    chosen = [client.get(link).context["chosen"].slug for link in links]
    assert chosen == ["standard", "nackgammon", "hypergammon", "acey-deucey", "plakoto", "fevga", "tavli"]
    assert "no preset for that game" in client.get("/play/?game=chess").text
