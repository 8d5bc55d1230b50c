"""One of everything that a route can name, in a state in which whoever is allowed will succeed."""

import json
import pkgutil
from importlib import import_module

from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

from engine.rules.codec import position_to_json
from players.services import mail
from tests.brackets.events import Event
from tests.matches.factories import make_match, play_out, terms_of
from tests.players.factories import PASSWORD, api_as, bot, make_guest, make_organiser, make_user
from tests.routes import subjects
from tournaments.analysis.models import Analysis
from tournaments.brackets.models import Note, Tournament
from tournaments.brackets.services.entries import joining, leaving, separations
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import new_rules, staff
from tournaments.brackets.services.results import match_files, reports
from tournaments.brackets.services.scheduling import clocks
from tournaments.matches.models import Match, Preset
from tournaments.ratings.models import Result
from tournaments.transcripts.services import import_match, read_match

PRIVATE_DOMAIN = "private.example"


class World:
    """`users` by role, and in `names` the value of each <placeholder> of the table."""

    def __init__(self):
        self.users = {"anonymous": None, "guest": make_guest()}
        for role, make in ACCOUNTS.items():
            self.users[role] = make(f"the-{role}", password=PASSWORD, email=f"{role}@{PRIVATE_DOMAIN}")
        self.player, self.organiser = self.users["player"], self.users["organiser"]
        self.opponent = make_user("opponent")
        self.api = {role: api_as(user) for role, user in self.users.items()}
        self.names = {}
        self._accounts()
        self._matches()
        self._before_the_start()
        self._at_boards()
        self._online()
        self.secrets = [*Match.objects.filter(finished_at=None).values_list("secret", flat=True)]
        self.secrets += [token.digest for token in self.player.tokens.all()]
        for subject in pkgutil.iter_modules(subjects.__path__):
            import_module(f"{subjects.__name__}.{subject.name}").extend(self)

    def fill(self, text):
        for name, value in self.names.items():
            text = text.replace(f"<{name}>", str(value))
        return text

    def event(self, name, before, after, stage=None, start=True, **settings):
        """The player and their opponent are seeded next to each other, with others before and after."""
        event = Event(
            before, *filter(None, [stage]), start=False, owner=self.organiser, slug=name, **settings
        )
        staff.add_assistant(self.organiser, event.tournament, self.users["assistant"])
        entrants = [Entrant(player=user.player) for user in (self.player, self.opponent)]
        entrants += [event.entrant(f"Other {number}") for number in range(after)]
        joining.enter_many(self.organiser, event.tournament, entrants)
        if start:
            event.start()
        self.names |= {name: event.tournament.pk, f"{name}.me": event["the-player"].pk}
        self.names[f"{name}.them"] = event["opponent"].pk
        return event

    def _accounts(self):
        self.names |= {
            "password": PASSWORD,
            "user": self.opponent.pk,
            "person": self.opponent.player.pk,
            "token": self.player.tokens.get().pk,
            "reset": default_token_generator.make_token(self.opponent),
            "unsubscribe": mail._signer().sign(str(self.opponent.pk)),
            "preset": Preset.objects.create(slug="house", name="House", owner=self.organiser).pk,
            "event-type": ContentType.objects.get_for_model(Tournament).pk,
        }

    def _matches(self):
        match = make_match(players=(self.player.player, bot()))
        over = play_out(make_match(terms_of(length=1), (self.player.player, self.opponent.player)))
        self.mat = self.api["player"].get(f"/api/v1/matches/{over.pk}/export.mat").content
        challenge = {"preset": "quick", "opponent": "@link"}
        invited = self.api["player"].post("/api/v1/matches/", challenge).json()
        self.names |= {
            "match": match.pk,
            "seq": match.seq,
            "position": json.dumps(position_to_json(match.live_state().state.game.position)),
            "over": over.pk,
            "imported": import_match(read_match(self.mat), over.players, by=self.player.player).pk,
            "invited": invited["id"],
            "invite": invited["invite"],
            "analysis": Analysis.objects.get_or_create(match=over)[0].pk,
        }

    def _before_the_start(self):
        stage = {"format": "consolation", "last_chance": True}
        event = self.event("open", 1, 1, stage, start=False, registration_open=True, capacity=3)
        self.names["waiting"] = event["Other 0"].pk
        self.names["apart"] = separations.keep_apart(self.organiser, event["P1"], event["opponent"]).pk
        self.names["proxy"] = event["opponent"].proxies.get().pk
        lapsed = self.event("lapsed", 0, 0, start=False, registration_open=True, preset="house")
        Preset.objects.filter(slug="house").update(cube=False, crawford=False)
        self.names["offer"] = new_rules.offer(lapsed.tournament).token
        leaving.withdraw(self.player, lapsed["the-player"])
        self.event("draft", 0, 2, auto_publish=False)

    def _at_boards(self):
        event = self.event("club", 0, 0, length=1)
        pairing = event.pairing_of("opponent")
        self.names |= {
            "board": pairing.pk,
            "report": reports.report(self.opponent, pairing, event["opponent"].pk).pk,
            "note": Note.objects.create(tournament=event.tournament, kind="event", text="A note").pk,
        }
        self.names["decided"] = self.event("beaten", 3, 2, re_entries=1, tables=1).win("opponent").pk
        filed = self.event("filed", 0, 0, length=1).pairing_of("opponent")
        match_files.attach(self.organiser, filed, self.mat, filed.entry0_id)
        self.names["filed"] = filed.pk
        self.names["rated"] = Result.objects.latest("pk").pk

    def _online(self):
        hosted = self.event("online", 0, 0, play="hosted", preset="tournament").pairing_of("opponent")
        Match.objects.filter(pk=hosted.match_id).update(bot_due=timezone.now())
        paused = self.event("halted", 0, 0, play="hosted").pairing_of("opponent")
        clocks.pause(self.organiser, paused)
        self.names |= {"hosted": hosted.pk, "paused": paused.pk}


def _make_superuser(username, **fields):
    return make_organiser(username, is_superuser=True, **fields)


ACCOUNTS = {
    "stranger": make_user,
    "player": make_user,
    "assistant": make_user,
    "rival": make_organiser,
    "organiser": make_organiser,
    "superuser": _make_superuser,
}
