"""Stand-ins for the GM's browser and the phones. They ask for what the real pages ask for."""

import asyncio
import gzip
import re
from dataclasses import dataclass
from http.client import HTTPConnection
from time import perf_counter
from urllib.parse import urlencode
from uuid import uuid4

from websockets.asyncio.client import connect

_CSRF = "b" * 32
_CARD = re.compile(r'id="card-([\w-]{36})"')
_KEPT_OPEN = 3  # Seconds. The server closes a connection that idles for longer than five.
FRAGMENT = {"HX-Request": "true"}
REFRESH = FRAGMENT | {"HX-Trigger": "follower"}


@dataclass(frozen=True)
class Reply:
    text: str
    size: int  # On the wire, with its headers.
    headers: dict[str, str]
    began: float
    ended: float

    @property
    def ms(self):
        return 1000 * (self.ended - self.began)

    @property
    def cards(self):
        return _CARD.findall(self.text)


class Browser:
    language = "en"

    def __init__(self, server, session):
        self.server, self.cookies = server, f"kaer_session={session}; kaer_csrf={_CSRF}"
        self.connection, self.last_used = HTTPConnection("127.0.0.1", server.port, timeout=60), 0

    def ask(self, path, form=None, headers=FRAGMENT):
        headers = {
            "Cookie": self.cookies,
            "Accept-Encoding": "gzip",
            "Accept-Language": self.language,
            **headers,
        }
        if form is not None:
            headers |= {"X-CSRFToken": _CSRF, "Content-Type": "application/x-www-form-urlencoded"}
        if perf_counter() - self.last_used > _KEPT_OPEN:
            self.connection.close()
        began = perf_counter()
        body = None if form is None else urlencode(form).encode()
        self.connection.request("GET" if form is None else "POST", path, body, headers)
        response = self.connection.getresponse()
        sent = response.read()
        self.last_used = perf_counter()
        content = gzip.decompress(sent) if response.getheader("Content-Encoding") == "gzip" else sent
        assert response.status in (200, 204), f"{path} answered {response.status}: {content[:300]}"
        received = {name.lower(): value for name, value in response.getheaders()}
        size = len(sent) + len(str(response.headers))
        return Reply(content.decode(errors="replace"), size, received, began, self.last_used)


class GM(Browser):
    """Each foe attacks the next, with the server's dice. Every fourteen attacks, a new round begins."""

    def __init__(self, server, table):
        super().__init__(server, table.gm)
        self.table, self.attacks, self.turn = table, 0, 0

    def act(self, type, **values):
        return self.ask(self.table.page, {"action_id": uuid4(), "type": type, **values})

    @property
    def is_due_a_round(self):
        return self.turn == 14

    def next_round(self):
        self.act("next_round")
        self.act("initiative")
        self.turn = 0

    def attack(self):
        if self.is_due_a_round:
            self.next_round()
        reply = self.act("attack", actor=self.table.foes[self.turn], target=self.table.foes[self.turn - 1])
        self.attacks, self.turn = self.attacks + 1, self.turn + 1
        return reply


class Script(GM):
    """The same attacks through the API, which answers with the card alone."""

    def act(self, type, **values):
        return self.ask(f"/api{self.table.page}actions/", {"action_id": uuid4(), "type": type, **values})


class Screen(Browser):
    """An open page: after each "changed" it fetches its fragment, one request at a time."""

    def __init__(self, server, table, session, path):
        super().__init__(server, session)
        self.address, self.path = f"ws://127.0.0.1:{server.port}{table.home}socket/", path
        self.shown = {}  # A card's id → when this page first had it.
        self.latest = None
        self.fetched, self.behind = asyncio.Event(), asyncio.Event()

    async def open(self):
        await asyncio.to_thread(self.ask, self.path, headers={})
        cookies = {"Cookie": self.cookies}
        self.socket = await connect(
            self.address, origin=self.server.url, additional_headers=cookies, proxy=None, open_timeout=60
        )
        self.tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._follow())]
        await asyncio.wait_for(self.fetched.wait(), 60)

    async def _listen(self):
        async for _ in self.socket:
            self.behind.set()

    async def _follow(self):
        while await self.behind.wait():
            self.behind.clear()
            reply = await asyncio.to_thread(self.ask, self.path, headers=REFRESH)
            self.shown = dict.fromkeys(reply.cards, reply.ended) | self.shown
            self.latest = reply
            self.fetched.set()

    async def shows(self, card):
        while card not in self.shown:
            self.fetched.clear()
            await asyncio.wait_for(self.fetched.wait(), 30)
        return self.shown[card]

    async def has(self, text):
        """The first reply with this text."""
        while text not in self.latest.text:
            self.fetched.clear()
            await asyncio.wait_for(self.fetched.wait(), 30)
        return self.latest

    async def close(self):
        for task in self.tasks:
            task.cancel()
        await self.socket.close()


async def attack_and_watch(gm, screens):
    """The attack's reply, and the milliseconds from the click until every screen has its card."""
    reply = await asyncio.to_thread(gm.attack)
    last = max([await screen.shows(reply.cards[0]) for screen in screens])
    return reply, 1000 * (last - reply.began)


async def move_and_watch(gm, screens, who, to):
    """The milliseconds until every screen has the token there, and the most bytes sent to one."""
    at = ",".join(map(str, to))
    reply = await asyncio.to_thread(gm.act, "move", actor=who, to=at)
    seen = [await screen.has(f'data-who="{who}" data-at="{at}"') for screen in screens]
    return 1000 * (max(one.ended for one in seen) - reply.began), max(one.size for one in seen)
