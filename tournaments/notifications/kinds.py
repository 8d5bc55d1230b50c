"""What a notice can say. Kinds are stored, so one is never renamed or removed.

A parameter is what `brackets.audit.reading` reads. `event`, `who` and `text` come from the rows that the
notice points at. A kind with no sentence of its own takes that of the audit record of the same name.
"""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Topic(models.TextChoices):
    """What people choose between, for mail and for push."""

    MATCHES = "matches", _("A match waits for me")
    TIMES = "times", _("Times and reminders")
    MESSAGES = "messages", _("Messages")
    RESULTS = "results", _("Results and rulings")
    ENTRIES = "entries", _("My entries")
    ANNOUNCEMENTS = "announcements", _("Announcements, and an event's start and end")
    DIRECTING = "directing", _("Events that I direct")


class Mail(models.IntegerChoices):
    NEVER = 0
    BATCHED = 1
    PROMPT = 2
    #: Prompt, and what 1.0.0 sent, so an address that was never confirmed still gets it.
    RELEASED = 3


class Kind(NamedTuple):
    topic: Topic
    sentence: StrOrPromise | None = None
    mail: Mail = Mail.BATCHED


KINDS = {
    "match.ready": Kind(Topic.MATCHES, _("Your match in %(event)s is ready. %(match)s."), Mail.RELEASED),
    "match.table": Kind(
        Topic.MATCHES, _("Your match in %(event)s is ready. Go to table %(table)s. %(match)s."), Mail.RELEASED
    ),
    "board.table": Kind(
        Topic.MATCHES,
        _("%(event)s: go to table %(table)s. Board %(board)s is %(first)s v %(second)s."),
        Mail.PROMPT,
    ),
    "board.hosted": Kind(
        Topic.MATCHES, _("%(event)s: board %(board)s is ready, %(first)s v %(second)s."), Mail.PROMPT
    ),
    "line_up.wanted": Kind(Topic.MATCHES, _("%(event)s: name your line-up. %(match)s."), Mail.PROMPT),
    "line_up.both": Kind(Topic.MATCHES),
    **dict.fromkeys(("board.result", "board.corrected", "board.annulled"), Kind(Topic.RESULTS)),
    "match.waiting": Kind(Topic.MATCHES, _("%(opponent)s is ready to play, and waits for you."), Mail.PROMPT),
    "match.turn": Kind(Topic.MATCHES, _("It is your turn against %(opponent)s. Move by %(time)s.")),
    "match.hurry": Kind(
        Topic.MATCHES, _("Your time against %(opponent)s is running out. Move by %(time)s."), Mail.PROMPT
    ),
    # Its mail has limits of its own, in `matches.services.challenge_mail`.
    "match.challenge": Kind(Topic.MATCHES, _("%(opponent)s has challenged you."), Mail.NEVER),
    "time.proposed": Kind(Topic.TIMES, _("%(event)s: %(entry)s offers to play at %(times)s. Choose a time.")),
    "time.agreed": Kind(Topic.TIMES),
    "time.claimed": Kind(Topic.TIMES, mail=Mail.PROMPT),
    "reminder.time": Kind(
        Topic.TIMES, _("%(event)s: remember your match at %(time)s. %(match)s."), Mail.PROMPT
    ),
    "reminder.deadline": Kind(Topic.TIMES, _("%(event)s: your match must end by %(time)s. %(match)s.")),
    "reminder.start": Kind(Topic.TIMES, _("%(event)s starts at %(time)s."), Mail.PROMPT),
    "reminder.check_in": Kind(
        Topic.TIMES, _("%(event)s starts at %(time)s. Only those who have checked in are drawn."), Mail.PROMPT
    ),
    "deadline.match": Kind(Topic.TIMES),
    "deadline.match_cleared": Kind(Topic.TIMES),
    "deadline.round": Kind(Topic.TIMES),
    "deadline.round_cleared": Kind(Topic.TIMES),
    "message": Kind(Topic.MESSAGES, _("%(event)s: %(who)s wrote: %(text)s")),
    "report": Kind(Topic.RESULTS, _("%(event)s: %(report)s. Confirm or dispute it."), Mail.PROMPT),
    "report.rejected": Kind(Topic.RESULTS, _("%(event)s: this report no longer stands. %(report)s.")),
    **dict.fromkeys(("result", "correct", "correct.annulled", "penalty", "add_time"), Kind(Topic.RESULTS)),
    **dict.fromkeys(("void.result", "void.under_way", "void.called", "void.replay"), Kind(Topic.RESULTS)),
    **dict.fromkeys(("switch.hosted", "switch.board"), Kind(Topic.MATCHES)),
    "pause": Kind(Topic.MATCHES, _("%(event)s: the director has paused your match.")),
    "resume": Kind(Topic.MATCHES, _("%(event)s: your match goes on."), Mail.PROMPT),
    "entry.made": Kind(
        Topic.ENTRIES,
        _("You have been entered in %(event)s by @%(by)s. If you are not playing, say so on its page."),
        Mail.RELEASED,
    ),
    "entry.admitted": Kind(
        Topic.ENTRIES, _("You are off the waiting list, and have a place in %(event)s."), Mail.PROMPT
    ),
    "entry.withdrawn": Kind(Topic.ENTRIES, _("You have been withdrawn from %(event)s.")),
    "entry.absent": Kind(Topic.ENTRIES, _("You had not checked in, so %(event)s started without you.")),
    "entry.unplayed": Kind(Topic.ENTRIES, _("%(event)s closed its entries before your qualifier was full.")),
    "entry.disqualified": Kind(Topic.ENTRIES, _("You have been disqualified from %(event)s.")),
    "entry.restored": Kind(Topic.ENTRIES, _("Your disqualification from %(event)s has been taken back.")),
    "entry.replaced": Kind(Topic.ENTRIES, _("%(entry)s has taken your place in %(event)s.")),
    "entry.approved": Kind(Topic.ENTRIES, _("Your entry to %(event)s has been approved.")),
    "entry.declined": Kind(Topic.ENTRIES, _("Your entry to %(event)s has been declined.")),
    "entry.invited": Kind(Topic.ENTRIES, _("You are invited to enter %(event)s.")),
    "announcement": Kind(Topic.ANNOUNCEMENTS, _("%(who)s: %(text)s")),
    "event.started": Kind(Topic.ANNOUNCEMENTS, _("%(event)s has started.")),
    "event.delayed": Kind(Topic.ANNOUNCEMENTS, _("%(event)s could not start, and waits for its organiser.")),
    "event.finished": Kind(Topic.ANNOUNCEMENTS, _("%(event)s is over. See the final standings.")),
    "event.paused": Kind(Topic.ANNOUNCEMENTS, _("%(event)s: online play is paused.")),
    "event.resumed": Kind(Topic.ANNOUNCEMENTS, _("%(event)s: online play goes on."), Mail.PROMPT),
    "desk.note": Kind(Topic.DIRECTING, _("%(event)s: %(text)s")),
    "desk.call": Kind(Topic.DIRECTING, _("%(event)s: %(text)s"), Mail.PROMPT),
    "desk.application": Kind(Topic.DIRECTING, _("%(entry)s asks to enter %(event)s.")),
    "desk.assistant": Kind(Topic.DIRECTING, _("You are now an assistant at %(event)s.")),
    "desk.organiser": Kind(Topic.DIRECTING, _("You are now the organiser of %(event)s.")),
}
