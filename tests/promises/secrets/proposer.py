"""What the player writes: proposals in the course of the history, and at its end every mutation of the schema."""

from dataclasses import replace

from graphql import is_leaf_type

from tests.promises.secrets.asking import values_at
from tests.promises.secrets.pool import Each
from tests.promises.secrets.selections import Ask, fields_of, glance, key
from tests.worlds import character, end, fact, move, relate, rename, retcon, retire, secret, state, value

CHANGES_PER_REVIEW = 40
# The arguments of a mutation that may name something hidden, which are tried with all their values.
NAMING = ("review", "change", "scene", "turn")


class Proposer:
    def __init__(self, history, asker):
        self.history, self.asker, self.sides = history, asker, history.sides
        self.schema, self.random = asker.coverage.schema, history.random

    def _payload(self, ask, depth=0):
        """All that a mutation gives back, down to the values in the effects of a review's changes."""
        if is_leaf_type(ask.type):
            return ask
        forbidden = self.asker.coverage.forbidden
        if ask.type.name not in ("Review", "ChangeConnection", "Change", "Effect") and depth:
            return glance(self.schema, ask, lambda each: key(each) in forbidden)
        fields = [each for each in fields_of(self.schema, ask.type) if each.name != "edges"]
        fields = [each for each in fields if key(each) not in forbidden]
        return replace(ask, below=tuple(self._payload(each, depth + 1) for each in fields))

    def mutate(self, name, arguments):
        """A field of the payload that turns out to be forbidden blanks the rest, so it is sent again without."""
        known = len(self.asker.coverage.forbidden)
        replies, _ = self.asker.ask((), [self._payload(Ask(self.schema.mutation_type, name, arguments))])
        return replies if len(self.asker.coverage.forbidden) == known else self.mutate(name, arguments)

    def propose(self, changes):
        """The ids of the review and of its first change. One that is malformed sinks the rest, so it is left out."""
        universe = Each(*(side.world.id for side in self.sides))
        while changes:
            replies = self.mutate("reviewOpen", {"universe": universe, "title": "An idea", "changes": changes})
            if all(values_at(reply, "review") for reply in replies):
                paths = ("review", "id"), ("review", "changes", "nodes", "id")
                return [Each(*(values_at(reply, *path)[0] for reply in replies)) for path in paths]
            errors = values_at(replies[0], "userErrors")
            places = [next(value for alias, value in each.items() if alias.startswith("field")) for each in errors]
            malformed = {int(place[1]) for place in places if place and place[1:]}
            assert malformed, replies
            changes = [change for index, change in enumerate(changes) if index not in malformed]
        return None

    def _labelled(self, changes):
        return [Each(*(side.fill(change) for side in self.sides)) for change in changes]

    def play_a_round(self):
        """One review stays open while secrets gather around it, and one is committed."""
        public = self.history.public
        claims = self.random.sample(public.all("state", "placement", "tie", "sentence"), 2)
        changes = [
            *(state(name, key, public.phrase()) for name in ("Birch", "Cole") for key in ("mood", "health")),
            move("Key", "Realm"),
            move("Cole", "Realm", details=secret("Ash")),
            rename("Luck", public.name()),
            relate("Cole", "ALLY_OF", "Birch"),
            character("Vesper"),
            end("@steady"),
            {"setDeadline": {"title": "Pay up", "within": "3 days", "involves": ["Birch"]}},
            end(claims[0]),
            retcon(claims[1]),
            value("favor", by=1),
            value("siege", by=1),
            {"revealSelection": {"entities": ["Locket"]}},
            {"concealSelection": {"sources": ["@book"]}},
            relate("Birch", "ENEMY_OF", "Cole"),
            retire("Inn"),
        ]
        review, change = self.propose(self._labelled(changes))
        for index, side in enumerate(self.sides):
            side.ids |= {"@review": review[index], "@change": change[index]}

        cited = {"evidence": [{"id": "@hello", "quote": "Said"}]}
        taken = [state("Birch", "mood", public.phrase(), details=cited), fact("Cole", public.phrase())]
        taken += [retire(public.take("spare")), retcon(public.take("sentence", "state"))]
        review, _ = self.propose(self._labelled(taken))
        for index, side in enumerate(self.sides):
            side.head = side.world.commit({"id": review[index]})["commit"]["number"]
            side.public_commits.append(side.head)

    def try_every_mutation(self, arguments, most):
        """The plainest call of each shows whether it is forbidden. The others get up to `most` more."""
        kinds = self.schema.get_type("ChangeInput").fields
        variants = [arguments.variants("ChangeInput", {name: kind})[1:] for name, kind in kinds.items()]
        changes = [change for each in variants for change in self.random.sample(each, min(most, len(each)))]
        self.random.shuffle(changes)
        for start in range(0, len(changes), CHANGES_PER_REVIEW):
            self.propose(changes[start : start + CHANGES_PER_REVIEW])

        # A review that is discarded takes no other mutation.
        for name, field in sorted(self.schema.mutation_type.fields.items(), key=lambda each: "Discard" in each[0]):
            plain, *varied = arguments.variants(name, field.args)
            self.asker.ask((), [Ask(self.schema.mutation_type, name, plain)])
            if not self.asker.coverage.is_closed("Mutation", name):
                by_id = [each for each in varied if any(each[what] != plain[what] for what in plain if what in NAMING)]
                for each in [plain, *by_id, *self.random.sample(varied, min(most, len(varied)))]:
                    self.mutate(name, each)
