"""The board in a second browser."""

from tests.support.firefox import firefox
from tests.support.processes import wait_for

READY = "#end-turn:enabled:not([hidden])"
CHOICES = (".choice.target", ".choice.source")


def test_a_guest_plays_a_game_against_a_bot_and_reviews_it(club, tmp_path):
    with firefox(tmp_path) as browser:

        def first_of(*selectors):
            return next(
                (each for each in selectors if browser.evaluate(f"!!document.querySelector('{each}')")), None
            )

        browser.send("Navigate", url=f"{club.url}/play/")
        browser.evaluate(
            'localStorage.setItem(\'crawford.board\', \'{"version": 1, "value": {"quick": true}}\')'
        )
        browser.find("#start:enabled")
        for control in ("[value=easy]", "[name=preset][value=quick]", "#start"):
            browser.click(control)
        browser.find("#table[data-seq]")
        felt = browser.evaluate("getComputedStyle(document.querySelector('.board .field')).fill")
        assert felt == "rgb(44, 102, 84)"

        over = "#match-result:not([hidden], [data-deaf])"
        while (control := wait_for(lambda: first_of(over, READY, *CHOICES))) != over:
            browser.click(control)
        match = club.client().get(browser.evaluate("location.pathname")[1:])
        assert match["ending"] == "played"
        assert match["game"]["position"][match["winner"]]["off"] == 15

        browser.click("#match-result a")
        browser.click("#verify:enabled")
        browser.find("#dice-verdict.success")
        browser.find("#summary tbody tr")
