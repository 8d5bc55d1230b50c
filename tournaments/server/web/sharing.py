"""Readers who ask the very same thing together get one answer. Nothing is kept, so nothing goes stale.

An answer goes only to those who asked before it was begun. Cookies and tokens are part of the question.
"""

import asyncio
from collections.abc import Hashable
from typing import NamedTuple

from tournaments.server.web.asgi import Application, Message, Pause, Receive, Scope, Send

#: These tell one reader's device from another's, and no successful answer depends on them.
IGNORED_HEADERS = frozenset({b"x-forwarded-for", b"x-real-ip", b"user-agent", b"sec-ch-ua"})
#: After an answer, the next waits for company, and the longer the larger the crowd.
SECONDS_AN_ASKER = 0.02
LONGEST_REST = 0.25
#: A crowd is written to this many at a time, with a pause between in which moves are served.
ANSWERED_AT_ONCE = 4
SECONDS_BETWEEN_ANSWERS = 0.001


class Asker(NamedTuple):
    scope: Scope
    receive: Receive
    #: None tells the asker to ask alone.
    answer: asyncio.Future[list[Message] | None]


class Sharing:
    def __init__(self, application: Application, pause: Pause) -> None:
        self._application, self._pause = application, pause
        self._waiting: dict[Hashable, list[Asker]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = tuple(pair for pair in scope["headers"] if pair[0] not in IGNORED_HEADERS)
        question = (scope["method"], scope["path"], scope["query_string"], headers)
        if question not in self._waiting:
            self._waiting[question] = []
            self._tasks.add(task := asyncio.create_task(self._keep_answering(question)))
            task.add_done_callback(self._tasks.discard)
        asker = Asker(scope, receive, asyncio.get_running_loop().create_future())
        self._waiting[question].append(asker)
        if messages := await asyncio.shield(asker.answer):
            for message in messages:
                await send(message)
        else:
            await self._application(scope, receive, send)

    async def _keep_answering(self, question: Hashable) -> None:
        while askers := self._waiting[question]:
            self._waiting[question] = []
            await self._answer(*askers)
            if company := len(askers) - 1 + len(self._waiting[question]):
                await asyncio.sleep(min(LONGEST_REST, SECONDS_AN_ASKER * company))
        del self._waiting[question]

    async def _answer(self, first: Asker, *others: Asker) -> None:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        shared = None
        try:
            await self._application(first.scope, first.receive, keep)
        except Exception as error:
            first.answer.set_exception(error)
        else:
            first.answer.set_result(messages)
            shared = messages if _is_for_anyone(messages[0]) else None
        for number, asker in enumerate(others, 1):
            if number % ANSWERED_AT_ONCE == 0:
                await self._pause(SECONDS_BETWEEN_ANSWERS)
            asker.answer.set_result(shared)


def _is_for_anyone(start: Message) -> bool:
    """A refusal may be for one address, and a cookie is for one browser."""
    return start["status"] in (200, 304) and all(name != b"set-cookie" for name, _ in start["headers"])
