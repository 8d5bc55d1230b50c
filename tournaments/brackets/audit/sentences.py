"""The words for each kind of record. Kinds are stored, so one is never renamed or removed.

The part of an audit record's kind before the dot is its `action`, and that of a note's is its `kind`.
A parameter named `count` chooses between singular and plural.
"""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

#: These stand as parameters of the others.
PHRASES = {
    "match": _("%(title)s: %(first)s v %(second)s"),
    "outcome.won": _("%(winner)s beat %(loser)s"),
    "outcome.scored": _("%(winner)s beat %(loser)s %(won)s–%(lost)s"),
    "outcome.walkover": _("%(winner)s beat %(loser)s by walkover"),
    "outcome.drawn": _("%(first)s drew with %(second)s %(each)s–%(each)s"),
    "outcome.no_show": _("%(first)s v %(second)s: double no-show"),
    "outcome.annulled": _("%(first)s v %(second)s: annulled"),
    "claim.won": _("%(reporter)s reports that %(winner)s won"),
    "claim.scored": _("%(reporter)s reports that %(winner)s won %(won)s–%(lost)s"),
    "entry.waiting": _("%(entry)s (waiting list)"),
    "entry.seeded": _("%(entry)s (%(seed)s)"),
    "entry.unseeded": _("%(entry)s (no seed)"),
    "entry.bought": _("%(entry)s (a seat in round %(round)s of the play-off)"),
    "wait.break": _("Waits for the end of the break."),
    "wait.at_table": _("Waits for %(person)s, who is at table %(table)s in %(event)s."),
    "wait.playing": _("Waits for %(person)s, who is playing in %(event)s."),
    "wait.wanted": _("Waits for %(person)s, whose match in %(event)s comes first."),
    "setting.value": _("%(name)s to %(value)s"),
    "setting.stages": _("the stages"),
    "setting.description": _("the description"),
    "setting.purse": _("the fees and prizes"),
}

RECORDS = {
    # The event
    "create": _("Created the event."),
    "demo": _("Set up the demo."),
    "settings": _("Changed %(settings)s."),
    "settings.new_rules": _("Took the presets' new rules for the rounds that have not begun."),
    "start": _("Started the event with %(entrants)s entrants."),
    "reopen": _("The draw could not be made, so the event is open again."),
    "start.failed": _("The event could not start by itself, and waits for the organiser."),
    "finish": _("The event is over."),
    "close": _("Closed the event."),
    "assistant.added": _("Made %(user)s an assistant."),
    "assistant.removed": _("Removed %(user)s as an assistant."),
    "hand_over": _("Handed the event to %(user)s."),
    # Entries
    "enter": _("Entered %(entries)s."),
    "late_entry": _("Entered %(entries)s."),
    "admit.by_hand": _("Admitted %(entry)s from the waiting list."),
    "admit.in_turn": _("%(entry)s came off the waiting list."),
    "application.made": _("%(entry)s asked to enter."),
    "application.approved": _("Approved the entry of %(entry)s."),
    "application.declined": _("Declined the entry of %(entry)s."),
    "invitation": _("Invited %(user)s."),
    "invitation.withdrawn": _("Took back the invitation of %(user)s."),
    "re_enter": _("%(entry)s re-entered as %(again)s."),
    "re_enter.undone": _("%(entry)s is back in the draw, so %(again)s is withdrawn."),
    "check_in.present": _("%(entry)s checked in."),
    "check_in.absent": _("%(entry)s is no longer checked in."),
    "check_in.all": _("Checked in %(entries)s."),
    "rename": _("Renamed %(before)s to %(entry)s."),
    "seed": _("Seeded %(entries)s."),
    "last_chance.in": _("%(entry)s opted into the last chance."),
    "last_chance.out": _("%(entry)s opted out of the last chance."),
    "members": _("%(entry)s is now %(people)s."),
    "close_entries": _("Closed the entries."),
    "substitute": _("%(entry)s took the place of %(before)s."),
    "withdraw": _("%(entry)s withdrew."),
    "withdraw.absent": _("Left out %(entries)s."),
    "withdraw.unplayed": _("The entries closed before a qualifier was full for %(entries)s."),
    "disqualify": _("Disqualified %(entry)s."),
    "disqualify.undone": _("Took back the disqualification of %(entry)s."),
    "rejoin": _("%(entry)s came back."),
    "disown": _("%(user)s says that they did not enter this event. Its results are unrated for them."),
    "apart.added": ngettext_lazy(
        "%(first)s and %(second)s are kept apart in the first round.",
        "%(first)s and %(second)s are kept apart in the first %(count)s rounds.",
        "count",
    ),
    "apart.removed": _("%(first)s and %(second)s are no longer kept apart."),
    # Draws
    "draw.random": _("Drew stage %(stage)s for %(entrants)s entrants by lot, with the seed %(seed)s."),
    "draw.rating": _("Drew stage %(stage)s for %(entrants)s entrants by rating, with the seed %(seed)s."),
    "draw.manual": _("Drew stage %(stage)s for %(entrants)s entrants by hand, with the seed %(seed)s."),
    "draw.qualified": _(
        "Drew stage %(stage)s for %(entrants)s entrants from the table of stage %(previous)s."
    ),
    "draw.qualifier": _("Started qualifier %(number)s with %(entries)s."),
    "draw.round": _("Paired round %(round)s."),
    "publish.stage": _("Published the draw of stage %(stage)s."),
    "publish.round": _("Published round %(round)s."),
    "redraw": _("Discarded the unpublished draw."),
    "swap": _("Swapped the seats of %(first)s and %(second)s."),
    # Results
    "result": _("%(title)s: %(outcome)s."),
    "correct": _("%(title)s: was %(was)s; now %(now)s."),
    "correct.annulled": _("%(title)s: was %(was)s; now to be played again."),
    "pr": _("%(match)s: the PRs are %(first)s and %(second)s."),
    "pr.cleared": _("%(match)s: took away the PRs that were typed in."),
    "report": _("%(title)s: %(report)s."),
    "report.rejected": _("%(title)s: rejected the report. %(report)s."),
    "file": _("Attached a match file to %(match)s."),
    "file.detached": _("Took the match file off %(match)s."),
    "void.result": _("%(title)s: voided the result, %(outcome)s."),
    "void.under_way": _("Voided the match under way. %(match)s."),
    "void.called": _("Undid a match that had been called. %(match)s."),
    "void.replay": _("The match was voided, and is to be played again. %(match)s."),
    # Teams
    "line_up": _("%(match)s. Named the line-up of %(entry)s."),
    "line_up.wanted": _("%(match)s waits for its line-ups."),
    "line_up.both": _("%(match)s. The line-ups are in: %(first)s against %(second)s."),
    "board.table": _("%(title)s, board %(board)s: %(first)s v %(second)s, at table %(table)s."),
    "board.hosted": _("%(title)s, board %(board)s: %(first)s v %(second)s, online."),
    "board.result": _("%(title)s, board %(board)s: %(outcome)s."),
    "board.corrected": _("%(title)s, board %(board)s: was %(was)s; now %(now)s."),
    "board.annulled": _("%(title)s, board %(board)s: was %(was)s; now to be played again."),
    "board.decider": _("%(match)s is level, so a decider is played."),
    "board.no_decider": _("%(match)s is no longer level, so its decider does not count."),
    # The room of a festival
    "room.tables": _("The festival's tables now go up to %(tables)s."),
    "room.any_tables": _("The festival now has as many tables as it needs."),
    "room.reserved": _("Reserved table %(table)s."),
    "room.released": _("Table %(table)s is no longer reserved."),
    "room.break": _("No match is called from %(starts)s until %(ends)s."),
    "room.hold": _("No match is called from %(starts)s until play is resumed."),
    "room.resume": _("Ended the break."),
    "room.no_break": _("Called off the break at %(starts)s."),
    # Money
    "payment": _("%(entry)s has paid %(amount)s in all."),
    "payment.refund": _("Gave %(entry)s a refund of %(amount)s."),
    "payout": _("%(entry)s has been handed %(amount)s in all."),
    # Tables, clocks and deadlines
    "begin": _("%(match)s began."),
    "table": _("Moved %(match)s to table %(table)s."),
    "table.next": _("Moved %(match)s to the next free table."),
    "switch.hosted": _("%(match)s is to be played online."),
    "switch.board": _("%(match)s is to be played at a board."),
    "pause": _("Paused %(match)s."),
    "pause.all": _("Paused every online match."),
    "resume": _("Resumed %(match)s."),
    "resume.all": _("Resumed every online match."),
    "retry_bot": _("Asked the bot to try again in %(match)s."),
    "add_time": ngettext_lazy(
        "%(title)s: gave %(entry)s a second.", "%(title)s: gave %(entry)s %(count)s seconds.", "count"
    ),
    "penalty": ngettext_lazy(
        "%(title)s: penalised %(entry)s a point.", "%(title)s: penalised %(entry)s %(count)s points.", "count"
    ),
    "time.proposed": _("%(match)s. %(entry)s offered to play at %(times)s."),
    "time.agreed": _("%(match)s is to be played at %(time)s."),
    "time.claimed": _("%(match)s. %(entry)s says that the opponent did not come at %(time)s."),
    "deadline.round": _("%(title)s must end by %(time)s."),
    "deadline.match": _("%(match)s must end by %(time)s."),
    "deadline.round_cleared": _("%(title)s has no deadline."),
    "deadline.match_cleared": _("%(match)s has no deadline."),
}

NOTES = {
    "event.reopened": _("Stage %(stage)s could not be drawn, so the event is open again. %(cause)s"),
    "event.ended": _("Stage %(stage)s could not be drawn, so the event is over. %(cause)s"),
    "event.not_started": _("The event could not start by itself. %(cause)s"),
    "call.made": _("%(match)s. %(user)s calls the director."),
    "call.said": _("%(match)s. %(user)s calls the director: “%(text)s”"),
    "call.reported": _("%(match)s. %(user)s reports a message from %(author)s."),
    "dispute.no_show": _("%(match)s. %(entry)s says that the opponent did not come at %(time)s."),
    "event.disowned": _(
        "%(user)s says that they did not enter this event. Check who is playing as %(entry)s."
    ),
    "pairing.unequal_scores": _(
        "Round %(round)s: Some meet outside their score group, to avoid a rematch now or later."
    ),
    "pairing.bye_out_of_turn": _(
        "Round %(round)s: The bye did not go to the worst record, to avoid a rematch now or later."
    ),
    "pairing.second_bye": _(
        "Round %(round)s: A player has another bye: all have had one, or the only other way was a rematch."
    ),
    "pairing.kept_apart": _(
        "Round %(round)s: Two who were to be kept apart meet: no other pairing would do."
    ),
    "pairing.rematch": _("Round %(round)s: Some players meet again: no pairing without a rematch exists."),
    "pairing.repeats_ahead": _("With %(rounds)s rounds, some players will meet again or have a second bye."),
    "pairing.redrawn": _("The field or a result changed, so the unpublished draw was made again."),
    "pairing.no_account": _("%(match)s is to be played at a board, because %(entry)s has no account."),
    "pairing.board_offline": _(
        "%(match)s. Board %(board)s is to be played at a real board, because a player has no account."
    ),
    "deadline.no_result": _("%(match)s is past its deadline. It has no result."),
    "deadline.unplayable": _(
        "%(match)s is past its deadline. Its players could not play, so nobody has been ruled against."
    ),
    "deadline.one_came": _("%(title)s: %(outcome)s at the deadline. Only the winner came."),
    "deadline.neither_came": _("%(title)s: %(outcome)s at the deadline. Neither came."),
    "deadline.led": _("%(title)s: %(outcome)s at the deadline. The winner led %(won)s–%(lost)s."),
    "deadline.level": _(
        "%(title)s: %(outcome)s at the deadline. The score was level, and it was the loser's turn."
    ),
    "dispute.rejected": _("%(match)s. %(report)s, and the opponent disputes it."),
    "dispute.two_reports": _("%(match)s. The players disagree: %(first)s, but %(second)s."),
}

SENTENCES = PHRASES | RECORDS | NOTES
