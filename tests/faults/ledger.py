"""Small commits that go on beside other work, and the account of which were acknowledged."""

import threading
from contextlib import contextmanager

import httpx

from tests.faults.serving import Caller, ReplyError
from tests.worlds import character, fact, state

_PAUSE_SECONDS = 0.05


class Ledger:
    def __init__(self, caller, name):
        self.name, self.acknowledged, self.failure = caller.create(name), {}, None
        self._add(caller)

    def _add(self, caller):
        name = f"Entry {len(self.acknowledged) + 1}"
        changes = [character(name), state(name, "page", name), fact(name, f"{name} was made in ink.")]
        self.acknowledged[name] = caller.write(self.name, name, changes)

    @contextmanager
    def growing(self, origin):
        """Until the block ends or a write fails."""
        stop, caller = threading.Event(), Caller(origin)

        def grow():
            try:
                while not stop.wait(_PAUSE_SECONDS):
                    self._add(caller)
            except (httpx.TransportError, ReplyError) as error:
                self.failure = error

        thread = threading.Thread(target=grow, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
            caller.http.close()

    def check(self, caller):
        """Then sends again the write whose fate was unknown, which must come to one commit."""
        assert getattr(self.failure, "code", "UNAVAILABLE") == "UNAVAILABLE", self.failure
        assert self.acknowledged.items() <= self._found(caller).items(), f"{self.name} has lost a commit."
        if self.failure:
            self._add(caller)
            self.failure = None
        assert self._found(caller) == self.acknowledged, f"{self.name} has a commit twice."

    def _found(self, caller):
        commits = caller.commits(self.name)
        assert len({each["effects"]["totalCount"] for each in commits}) == 1, f"{self.name} has a partial commit."
        assert len({each["message"] for each in commits}) == len(commits), f"{self.name} has a commit twice."
        return {each["message"]: each["number"] for each in commits}
