"""A story, and a way in to it through /v1."""

from starlette.testclient import TestClient

from api.web.app import create_app
from tests.play.chats.taverns import Tavern
from tests.play.games import task_of

TURN = "id text speaker entity { name } swipes swipe editedAt"


class Door:
    def __init__(self, game, token=None, model="Marbles/Hob", http=None):
        self.game, self.token, self.model = game, token or game.token("KEEPER"), model
        self.http = http or TestClient(create_app(game.store))
        self.reply = "Hob nods, and goes on writing."
        game.script.server.says(self._answer)

    def _answer(self, call):
        if "chat" not in call.body.get("user", ""):
            return game_reply(self.game, call)
        self.call = call
        return self.reply

    def as_(self, token=None, model=None):
        return Door(self.game, token or self.token, model or self.model, self.http)

    def get(self, path):
        return self.http.get(path, headers={"Authorization": f"Bearer {self.token}"})

    def attempt(self, messages, reply=None, **more):
        self.reply = reply or self.reply
        self.game.script.server.says(self._answer)
        body = {"model": self.model, "messages": messages, "user": "chat"} | more
        return self.http.post("/v1/chat/completions", json=body, headers={"Authorization": f"Bearer {self.token}"})

    def post(self, messages, reply=None, **more):
        response = self.attempt(messages, reply, **more)
        assert response.status_code == 200, response.text
        return response

    def tavern(self, **settings):
        return Tavern(self.post, **settings)

    def scenes(self, fields=f"id turns(first: 500) {{ nodes {{ {TURN} }} }}"):
        return self.game.read_story(f"scenes {{ nodes {{ {fields} }} }}")["scenes"]["nodes"]

    def turns(self):
        return [turn for scene in self.scenes() for turn in scene["turns"]["nodes"]]

    def texts(self):
        return [each["text"] for each in self.turns()]


def game_reply(game, call):
    reply = game.script.replies[task_of(call)]
    return reply(call) if callable(reply) else reply
