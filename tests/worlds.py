"""Tests go through GraphQL, as users do. These keep that short."""

import secrets
from concurrent.futures import ThreadPoolExecutor

from api.operations import execute
from graph.access.tokens import authenticate
from graph.access.viewer import ADMIN

ERRORS = "userErrors { code message field }"
CHANGE = "id position status summary effectCount rejectionReason commit problems { code message field }"
REVIEW = f"review {{ id status changes(first: 500) {{ totalCount nodes {{ {CHANGE} }} }} }}"
EVERY_STATUS = "[CURRENT, PAST, FUTURE, RETCONNED]"


def unique(name):
    """Universes, multiverses and archetypes share one database with every other test."""
    return f"{name} {secrets.token_hex(4)}"


def create(kind, name, **more):
    return {"createEntity": {"kind": kind, "name": name, **more}}


def character(name, **more):
    return create("CHARACTER", name, **more)


def location(name, **more):
    return create("LOCATION", name, **more)


def faction(name, **more):
    return create("FACTION", name, **more)


def item(name, **more):
    return create("ITEM", name, **more)


def rename(entity, name, **more):
    return {"renameEntity": {"entity": entity, "name": name, **more}}


def move(entity, parent, **more):
    return {"moveEntity": {"entity": entity, "parent": parent, **more}}


def state(entity, key, value, **more):
    return {"setState": {"entity": entity, "key": key, "value": value, **more}}


def relate(subject, type, object, **more):
    return {"relate": {"subject": subject, "type": type, "object": object, **more}}


def fact(subject, text, kind="FACT", **more):
    return {"addClaim": {"kind": kind, "subject": subject, "text": text, **more}}


def merge(duplicate, into):
    return {"mergeEntities": {"duplicate": duplicate, "into": into}}


def retire(entity):
    return {"retireEntity": {"entity": entity, "reason": "A mistake."}}


def end(claim, **more):
    return {"endClaim": {"claim": claim, **more}}


def retcon(claim, replacement=None, reason="It never was."):
    return {"retcon": {"claim": claim, "reason": reason, "replaceWith": replacement}}


def reveal(claim, *to, **more):
    return {"reveal": {"claim": claim, "to": list(to), **more}}


def clock(to=None, **more):
    return {"moveClock": {"to": to, **more}}


def timekeeping(**settings):
    return {"setTimekeeping": settings}


def declare(yaml):
    return {"declareState": {"yaml": yaml}}


def value(key, entity=None, why="So it went.", **change):
    return {"changeValue": {"key": key, "entity": entity, "why": why, **change}}


def dated(start, until=None, **more):
    """For `details=`."""
    return {"validFrom": start, "validUntil": until, **more}


def secret(*known_to):
    """For `details=`."""
    return {"visibility": "SECRET", "knownTo": list(known_to)}


def codes(payload):
    return [error["code"] for error in payload["userErrors"]]


class Client:
    def __init__(self, store, viewer=ADMIN):
        self.store, self.viewer = store, viewer

    def reply(self, query, /, **variables):
        # While a browser is open, Playwright has an event loop running in the tests' own thread.
        with ThreadPoolExecutor(1) as aside:
            return aside.submit(execute, self.store, query, variables, self.viewer).result()

    def run(self, query, /, **variables):
        """The value of the operation's one field."""
        reply = self.reply(query, **variables)
        assert "errors" not in reply, reply["errors"]
        (answer,) = reply["data"].values()
        return answer

    def error(self, query, /, **variables):
        """The code of the GraphQL error that the operation ends in."""
        return self.reply(query, **variables)["errors"][0]["extensions"]["code"]

    def mutate(self, name, fields="", /, **arguments):
        """Run a mutation, with its variables declared as the schema has them."""
        return self.run(mutation(name, fields, arguments), **arguments)


def mutation(name, fields, arguments):
    from api.schema.root import schema

    declared = schema._schema.mutation_type.fields[name].args
    variables = ", ".join(f"${each}: {declared[each].type}" for each in arguments)
    passed = ", ".join(f"{each}: ${each}" for each in arguments)
    return f"mutation({variables}) {{ {name}({passed}) {{ {fields} {ERRORS} }} }}"


class World(Client):
    """One universe, as one viewer has it."""

    def __init__(self, store, universe, viewer=ADMIN):
        super().__init__(store, viewer)
        self.id = universe

    @classmethod
    def create(cls, store):
        made = Client(store).mutate("universeCreate", "universe { id }", input={"name": unique("World")})
        return cls(store, made["universe"]["id"])

    def token(self, role, *characters, name=None, **more):
        made = self.mutate(
            "tokenCreate",
            "token",
            universe=self.id,
            name=name or role.lower(),
            role=role,
            characters=list(characters),
            **more,
        )
        assert not made["userErrors"], made
        return made["token"]

    def with_token(self, token):
        return World(self.store, self.id, authenticate(self.store, token, "no admin"))

    def seen_by(self, role, *characters, **more):
        return self.with_token(self.token(role, *characters, **more))

    def player(self, *characters):
        return self.seen_by("PLAYER", *characters)

    def universe(self, fields):
        return self.run(f"query($id: String!) {{ universe(ref: $id) {{ {fields} }} }}", id=self.id)

    @property
    def head(self):
        return self.universe("head")["head"]

    def canon(self, fields, as_of=None, known_to=None, at=None, **texts):
        """`texts` are variables, as `name=(type, value)`."""
        declared = "".join(f", ${name}: {type}" for name, (type, _) in texts.items())
        query = f"""query($id: String!, $asOf: Int, $knownTo: Mention, $at: StoryTime{declared}) {{
            universe(ref: $id) {{ canon(asOf: $asOf, knownTo: $knownTo, at: $at) {{ {fields} }} }} }}"""
        values = {name: given for name, (_, given) in texts.items()}
        return self.run(query, id=self.id, asOf=as_of, knownTo=known_to, at=at, **values)["canon"]

    def entity(self, ref, fields="id name", **view):
        return self.canon(f"entity(ref: $ref) {{ {fields} }}", ref=("Mention!", ref), **view)["entity"]

    def claim(self, id, fields="id text status", **view):
        return self.canon(f"claim(id: $claim) {{ {fields} }}", claim=("ID!", id), **view)["claim"]

    def names(self, **view):
        return [
            each["name"] for each in self.canon("entities(first: 500) { nodes { name } }", **view)["entities"]["nodes"]
        ]

    def claims(self, ref, kind, status="[CURRENT]", fields="id text status", **view):
        return self.entity(ref, f"claims(kinds: [{kind}], status: {status}) {{ nodes {{ {fields} }} }}", **view)[
            "claims"
        ]["nodes"]

    def texts(self, ref, kind, **more):
        return [claim["text"] for claim in self.claims(ref, kind, **more)]

    def claim_id(self, ref, kind):
        """Of the newest current claim of a kind."""
        return self.claims(ref, kind)[0]["id"]

    def state(self, ref, key, **view):
        found = self.canon(
            "entity(ref: $ref) { state(key: $key) { value } }",
            ref=("Mention!", ref),
            key=("String!", key),
            **view,
        )
        return (found["entity"]["state"] or {}).get("value")

    def parent(self, ref, **view):
        return (self.entity(ref, "parent { name }", **view)["parent"] or {}).get("name")

    def now(self, **view):
        return self.canon("clock { now }", **view)["clock"]["now"]

    def attempt(self, *changes, fields="", **more):
        return self.mutate(
            "canonWrite",
            f"commit {{ number }} {fields}",
            universe=self.id,
            message="A test",
            changes=list(changes),
            **more,
        )

    def write(self, *changes, **more):
        """The commit's number, or None if nothing changed."""
        payload = self.attempt(*changes, **more)
        assert not payload["userErrors"], payload["userErrors"]
        return (payload["commit"] or {}).get("number")

    def refused(self, *changes, **more):
        """The first error of a write that must leave canon as it was."""
        head = self.head
        payload = self.attempt(*changes, **more)
        assert payload["userErrors"], payload
        assert (payload["commit"], self.head) == (None, head)
        return payload["userErrors"][0]

    def propose(self, *changes, **more):
        payload = self.mutate("reviewOpen", REVIEW, universe=self.id, title="A proposal", changes=list(changes), **more)
        assert not payload["userErrors"], payload["userErrors"]
        return payload["review"]

    def changes(self, review, fields=CHANGE):
        found = self.universe(f'review(id: "{review["id"]}") {{ changes(first: 500) {{ nodes {{ {fields} }} }} }}')
        return found["review"]["changes"]["nodes"]

    def commit(self, review, **more):
        return self.mutate("reviewCommit", f"commit {{ number }} {REVIEW}", review=review["id"], **more)

    def _undo(self, prepared):
        return self.commit(prepared["review"]) if prepared["review"] else prepared

    def revert(self, commit):
        """The payload of the commit, or of the preparation if that was refused."""
        return self._undo(self.mutate("revertPrepare", "review { id }", universe=self.id, commit=commit))

    def rollback(self, to_commit):
        return self._undo(self.mutate("rollbackPrepare", "review { id }", universe=self.id, toCommit=to_commit))

    def findings(self):
        return self.universe("verify { check message }")["verify"]

    def cypher(self, query, **parameters):
        """What someone in Neo4j Browser would get. `$universe` is this one's id."""
        return [
            record.data() for record in self.store.driver.execute_query(query, universe=self.id, **parameters).records
        ]

    def source(self, *passages, visibility="SECRET"):
        """A new source's id, and its passages' ids."""
        fields = "source { id passages { nodes { id } } }"
        made = self.mutate(
            "sourceAdd",
            fields,
            universe=self.id,
            title="Notes",
            passages=list(passages),
            visibility=visibility,
        )
        return made["source"]["id"], [passage["id"] for passage in made["source"]["passages"]["nodes"]]
