"""A match's stream sends each event once and in order, whatever happens to the messages."""

import asyncio
import re
from contextlib import ExitStack
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from tournaments.server.streams import lookups
from tournaments.server.streams.followers import CHANGED, MOST_UNSENT, Follower, MatchFollower, Signal
from tournaments.server.streams.frames import News
from tournaments.server.streams.hub import ROUNDS_A_PING, WOKEN_AT_ONCE, Hub

LAST = 12


def news(first, last):
    return News({"events": [{"seq": seq} for seq in range(first, last + 1)], "match": {"seq": last}})


async def from_the_log(match_id, after):
    return news(after + 1, LAST)


@given(st.lists(st.integers(1, LAST), max_size=2 * MOST_UNSENT), st.integers(0, LAST - 1))
def test_lost_repeated_and_swapped_messages_change_nothing(arrivals, after):
    async def follow():
        follower = MatchFollower(1, after, with_state=False)
        for seq in arrivals:
            follower.hear(news(seq, min(seq + 1, LAST)))
        follower.hear(Signal.GAP)  # as the hub does for a stream that is behind
        return await anext(follower.frames())

    with mock.patch.object(lookups, "missed", from_the_log):
        sent = asyncio.run(follow())
    assert [int(seq) for seq in re.findall(rb"^id: (\d+)$", sent, re.M)] == list(range(after + 1, LAST + 1))


def test_a_change_that_adds_no_event_still_reaches_a_stream_of_states():
    async def follow():
        follower = MatchFollower(1, LAST, with_state=True)
        follower.hear(News({"events": [], "match": {"seq": LAST, "bot_error": "It failed."}}))
        follower.hear(Signal.PING)
        return await anext(follower.frames())

    with mock.patch.object(lookups, "missed", from_the_log):
        assert b'event: state\ndata: {"seq":12,"bot_error":"It failed."}' in asyncio.run(follow())


def test_a_reader_who_never_reads_costs_bounded_memory():
    async def follow():
        follower = Follower("tournament:open")
        for _ in range(100 * MOST_UNSENT + 1):
            follower.hear(News({"type": "score"}))
        return await anext(follower.frames())

    sent = asyncio.run(follow())
    assert sent.startswith(CHANGED)
    assert sent.count(b"data:") <= MOST_UNSENT


def test_every_stream_is_pinged_once_a_cycle_and_not_all_together():
    hub, followers = Hub(), [mock.Mock(channel=f"match:{number}") for number in range(200)]
    pinged = []
    with ExitStack() as following:
        for follower in followers:
            following.enter_context(hub.following(follower))
        for number in range(ROUNDS_A_PING):
            hub.ping_some(number)
            pinged.append(sum(follower.hear.call_count for follower in followers))
    assert pinged[0] < 100
    assert all(follower.hear.call_args_list == [mock.call(Signal.PING)] for follower in followers)


def test_a_crowd_is_woken_a_few_at_a_time_and_each_hears_everything_in_order():
    async def follow():
        hub, crowd = Hub(), [Follower("tournament:open") for _ in range(5 * WOKEN_AT_ONCE)]
        with ExitStack() as following:
            for follower in crowd:
                following.enter_context(hub.following(follower))
            readers = [asyncio.ensure_future(anext(follower.frames())) for follower in crowd]
            hub.deliver("tournament:open", "1")
            hub.deliver("tournament:open", "2")
            await asyncio.sleep(0)
            assert [each.done() for each in readers] == [n < WOKEN_AT_ONCE for n in range(len(crowd))]
            return set(await asyncio.gather(*readers))

    assert asyncio.run(follow()) == {b"data: 1\n\ndata: 2\n\n"}
