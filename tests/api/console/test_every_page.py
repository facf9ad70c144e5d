"""These walk the routes and follow every link, so that a page added without its guards fails them."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from api.console.site import every_page
from tests.api.console.visitors import HOSTILE, Seen, Visitor
from tests.api.guards.furnishing import made
from tests.graph.stories.tables import Table
from tests.worlds import World, character, clock, dated, fact, faction, item, location, move, relate, secret, state

SECRET = "Zyzzyva"
LINKS = "//a/@href | //@data-load | //@data-branch | //@data-ties"
# Nothing links to these. A script asks for them, or they take a form's answer.
UNLINKED = (
    *("/sign-in", "/{rest:path}", "/names", "/suggestions", "/compare", "/confirm", "/runs/{key}", "/value"),
    *("/original", "/reread"),
)
# These belong to the whole server, so another test may remove one between its link and its page.
FLEETING = ("/track", "/models/{id}", "/archives/{name}")


@pytest.fixture(scope="module")
def realm(store):
    world, ann, inn = Table.of(World.create(store)), f"Ann {HOSTILE}", f"Inn {HOSTILE}"
    world.write(
        location(inn, description=HOSTILE),
        character(ann, parent=inn, description=f"Lives at {inn}", aliases=[f"Annie {HOSTILE}"]),
        faction(f"Guild {HOSTILE}"),
        relate(ann, "ALLY_OF", f"Guild {HOSTILE}"),
        state(ann, "mood", HOSTILE),
        *(fact(ann, f"{kind} {HOSTILE}", kind, details=dated("day 2")) for kind in ("FACT", "EVENT", "CONTEXT")),
        {"setDeadline": {"title": HOSTILE, "due": "day 9"}},
        clock("day 5"),
    )
    world.write(
        location(f"{SECRET} Cave", parent=inn, details=secret()),
        item(f"{SECRET} Key", parent=ann, details=secret()),
        character(SECRET, details=secret()),
        relate(ann, "ENEMY_OF", SECRET, details=secret()),
        relate(ann, "ENEMY_OF", f"Guild {HOSTILE}", details=secret()),
        move(ann, f"{SECRET} Cave", details=dated("day 3", visibility="SECRET")),
        state(ann, "mood", SECRET, details=secret()),
        fact(ann, f"Ann serves {SECRET}.", "EVENT", details=dated("day 4", visibility="SECRET")),
    )
    for title, visibility in ((HOSTILE, "PUBLIC"), (SECRET, "SECRET")):
        source = {"title": title, "visibility": visibility, "passages": [f"Ann read {title}"]}
        assert not world.mutate("sourceAdd", universe=world.id, **source)["userErrors"]
    world.story(HOSTILE, premise=HOSTILE, cast=[ann])
    world.do("storySetup", story=HOSTILE, input={"driver": "human"})
    world.say(world.scene(HOSTILE, ann, story=HOSTILE)["id"], f"Ann says {HOSTILE}")
    plan(world, ann)
    world.propose(fact(ann, f"{SECRET} {HOSTILE}"), fact("Nobody", HOSTILE))
    return world, ann


def plan(world, ann):
    hidden = f"{SECRET} {HOSTILE}"
    game = made(world, "gameStart", "game.id", story=HOSTILE, input={"title": f"Game {HOSTILE}"})
    made(world, "gameNote", "__typename", game=game, text=f"Ann walks to {HOSTILE}")
    outline = {"title": hidden, "protagonists": [ann], "milestones": [{"name": hidden}], "endings": [{"name": HOSTILE}]}
    made(world, "outlineCreate", "outline.id", story=HOSTILE, input=outline)
    mystery = {
        "title": hidden,
        "question": hidden,
        "truth": hidden,
        "investigators": [ann],
        "suspects": [{"name": hidden, "theory": hidden}],
        "conclusions": [{"name": "Who", "text": hidden}],
        "clues": [{"name": HOSTILE, "text": f"A clue of {hidden}", "pointsTo": ["Who"], "holders": [SECRET]}],
    }
    made(world, "mysteryCreate", "mystery.id", story=HOSTILE, input=mystery)
    world.commit({"id": made(world, "cluesPlace", "review.id", story=HOSTILE, mystery=hidden)})
    made(world, "whatIfAsk", "whatIf.id", title=hidden, sentence=f"{SECRET} dies")


def route_of(path):
    routes = (each for each in every_page() if each.method == "GET")
    return next(each.path for each in routes if each.route(None).path_regex.match(path))


def crawl(visitor, most):
    """By route, what it gave. Of addresses that differ only in their ids and values, `most` are visited."""
    found, shapes = {}, {}
    waiting = [
        visitor.address(""),
        visitor.address("search", q="Where is Ann?"),
        visitor.address("search", q=SECRET[:4]),
    ]
    for address in waiting:
        parts = urlsplit(address)
        asked = parse_qs(parts.query)
        if not parts.path.startswith("/") or asked.keys() & {"as", "commit"}:
            continue
        if (route := route_of(parts.path)).endswith(FLEETING):
            continue
        alike = shapes.setdefault((route, *asked), set())
        if (parts.path, parts.query) in alike or len(alike) >= most.get(route, 2 if "q" in asked else 1):
            continue
        alike.add((parts.path, parts.query))
        response = visitor.http.get(address)
        assert response.status_code == 200, (address, response.text)
        found.setdefault(route, []).append(response.text)
        if "html" in response.headers["content-type"]:
            assert "script-src 'self';" in response.headers["content-security-policy"]
            page = Seen(response)
            waiting += page.root.xpath(LINKS)
            for control in page.all("input:not([type=hidden]), select, textarea"):
                assert control.get("aria-label") or control.xpath("ancestor::label"), (address, control.attrib)
    return found


def test_every_page_opens_for_an_admin_and_keeps_text_as_text(store, settings, realm):
    admin = Visitor(store, settings.admin_token.get_secret_value(), realm[0].id)
    seen = crawl(
        admin,
        {
            "/u/{universe}/entities/{id}": 6,
            "/u/{universe}/claims/{id}": 3,
            "/u/{universe}/sources/{id}": 2,
            "/u/{universe}/history/{number}": 2,
        },
    )
    assert [
        each.path
        for each in every_page()
        if each.method == "GET" and each.path not in seen and not each.path.endswith(UNLINKED + FLEETING)
    ] == []
    assert any(SECRET in each for each in seen["/u/{universe}/map"])


def test_no_page_shows_a_player_a_secret_or_a_form_that_writes_but_to_play(store, realm):
    world, ann = realm
    seen = crawl(Visitor(store, world.token("PLAYER", ann), world.id), {"/u/{universe}/entities/{id}": 6})
    assert {f"/u/{{universe}}/{each}" for each in ("map", "tree/{id}", "claims/{id}", "scenes/{id}")} <= set(seen)
    everything = "".join(each for its in seen.values() for each in its)
    assert SECRET not in everything
    forms = set(re.findall(r'method="post" action="([^"]*)"', everything))
    playing = {each for each in forms if each.startswith(f"/u/{world.id}/play/")}
    assert playing
    assert forms - playing == {"/sign-out", f"/u/{world.id}/settings/preferences"}
