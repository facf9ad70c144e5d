"""Somebody who uses the console without its script, and the pages that they get."""

from urllib.parse import urlencode

import lxml.html
from starlette.testclient import TestClient

from api.web.app import create_app

# As a name or as prose, it must come back as it went in.
HOSTILE = "<img src=x onerror=alert(1)>\"'&amp;</script>{{7*7}}"


class Seen:
    """A page. One on which a user's text has become markup fails here."""

    def __init__(self, response):
        self.response, self.status = response, response.status_code
        self.root = lxml.html.fromstring(response.text or "<p></p>")
        assert not self.root.xpath("//*[@onerror or @style] | //script[not(@src) and not(@type='application/json')]")

    def all(self, selector):
        return self.root.cssselect(selector)

    def texts(self, selector):
        return [" ".join(each.text_content().split()) for each in self.all(selector)]

    @property
    def text(self):
        """Of the content, without the frame."""
        return " ".join((self.all("main") or [self.root])[0].text_content().split())

    def link(self, words):
        """The address of the first link with these words in its text or label."""
        links = self.all("main a") or self.all("a")
        return next(each.get("href") for each in links if words in each.text_content() + each.get("aria-label", ""))


class Visitor:
    """A path that does not start with a slash is in the universe."""

    def __init__(self, store, token=None, universe=None):
        self.http = TestClient(create_app(store), headers={"Sec-Fetch-Site": "same-origin"})
        self.universe = universe
        if token:
            self.send("/sign-in", token=token)

    def address(self, path, **parameters):
        path = path if path.startswith("/") else f"/u/{self.universe}/{path}".rstrip("/")
        return f"{path}?{urlencode(parameters, doseq=True)}" if parameters else path

    def get(self, path="", /, status=200, **parameters):
        seen = Seen(self.http.get(self.address(path, **parameters)))
        assert seen.status == status, seen.text
        return seen

    def post(self, path, /, **fields):
        """The answer that the script would get."""
        return self.http.post(self.address(path), data=fields, headers={"X-Requested-With": "canonry"})

    def confirm(self, path, /, **fields):
        """Commits the review that a form opens, and gives what was shown of it first."""
        shown = Seen(self.post(path, **fields))
        self.send(shown.all("form")[0].get("action"))
        return shown.text

    def send(self, path, /, **fields):
        """Where a form that was taken leads."""
        answer = self.post(path, **fields).json()
        assert "location" in answer, answer
        return answer["location"]

    def refused(self, path, /, **fields):
        """What is said of a form that was not."""
        return " ".join(self.post(path, **fields).json()["problems"])
