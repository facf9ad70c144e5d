from itertools import groupby

import pytest

from tests.api.cli.conftest import canonry  # noqa: F401
from tests.api.console.visitors import Visitor
from tests.graph.stories.tables import Table
from tests.play.copilot.rewording import model
from tests.worlds import (
    World,
    character,
    clock,
    codes,
    declare,
    fact,
    faction,
    item,
    location,
    relate,
    rename,
    retire,
    secret,
    state,
    value,
)

FIELDS = "key kind horizon title description whyNow outcomes entities { name } threads { text } grounds { kind text }"
MARKUP = "<img src=x onerror=alert(1)> {prize}"


class Town(Table):
    def hooks(self, arguments="first: 50"):
        return self.read_story(f"hooks({arguments}) {{ nodes {{ {FIELDS} }} }}")["hooks"]["nodes"]

    def keep(self, name, key, **more):
        return self.mutate(name, "thread { title text status }", universe=self.id, story="Marbles", key=key, **more)


def names(hook):
    return [each["name"] for each in hook["entities"]]


@pytest.fixture(scope="module")
def town(store):
    town = Town.of(World.create(store))
    town.write(
        *map(location, ("Inn", "Mill")),
        character("Anne", fields={"role": "PC"}),
        *map(character, ("Sally", "Tom", "Bo", "Cy", "Dee")),
        *map(faction, ("The Reds", "The Blues", "The Guild", MARKUP)),
        item("The Bell", owner="The Blues"),
        relate("The Reds", "ENEMY_OF", "The Blues"),
        relate("The Guild", "ALLY_OF", "The Reds"),
        relate("The Guild", "ALLY_OF", "The Blues"),
        relate(MARKUP, "ALLY_OF", "The Guild", weight=0.2),
        *(relate(each, "MEMBER_OF", "The Reds") for each in ("Sally", "Cy", "Bo", "Dee")),
        *(relate(each, "MEMBER_OF", "The Blues") for each in ("Tom", "Bo", "Dee")),
        fact("The Reds", "The Reds want the Bell.", involves=["The Bell"], goal={"aim": "GAIN"}),
        fact("Sally", "Sally burnt the mill.", details=secret("Sally", "Tom")),
        fact("Sally", "Sally cannot swim.", details=secret("Cy")),
        clock("day 10"),
        state("Dee", "status", "dead"),
        fact("Sally", "Sally stole a goose.", details=secret("Dee")),
        *({"setDeadline": {"title": title, "due": due}} for title, due in (("Pay", "day 12"), ("Sow", "day 90"))),
        declare("version: 1\nclocks: {flood: {max: 4, set_piece: The river rises.}, rot: {max: 8}}"),
        value("flood", by=3),
        value("rot", by=1),
    )
    town.story("Marbles", cast=["Anne"])
    for title, present in (("First", ["Cy", "Dee"]), ("Second", []), ("Third", []), ("Fourth", ["Tom"])):
        town.scene(title, "Anne", *present, location="Inn")
    town.mutate("threadAdd", universe=town.id, story="Marbles", input={"title": "Who rang?", "entities": ["The Bell"]})
    return town


@pytest.fixture(scope="module")
def hooks(town):
    return town.hooks()


def of_kind(hooks, kind):
    return [each for each in hooks if each["kind"] == kind]


def test_every_kind_is_offered_before_most_are_repeated_and_each_hook_is_whole(town, hooks):
    assert len({each["kind"] for each in hooks}) == 7
    assert len({each["kind"] for each in town.hooks("first: 5")}) >= 4
    assert len({each["key"] for each in hooks}) == len(hooks)
    assert all(each["description"] and each["whyNow"] and each["outcomes"][1:] and each["grounds"] for each in hooks)


def test_a_secret_is_a_hook_only_in_the_hands_of_the_living_on_the_other_side(hooks):
    (hook,) = of_kind(hooks, "DANGEROUS_SECRET")
    assert (hook["title"], hook["horizon"]) == ("Tom knows too much about Sally", "IMMEDIATE")
    assert hook["grounds"][0] == {"kind": "CLAIM", "text": "Sally burnt the mill."}


def test_the_nearest_horizon_comes_first(hooks):
    assert [horizon for horizon, _ in groupby(each["horizon"] for each in hooks)] == ["IMMEDIATE", "NEAR", "LONG_TERM"]


def test_the_party_is_not_sold_what_it_knows_nor_threatened_with_its_own_deal(world):
    town = Town.of(world)
    town.write(
        character("Anne", fields={"role": "PC"}),
        *map(character, ("Nan", "Tom")),
        *(relate("Nan", "ENEMY_OF", each) for each in ("Anne", "Tom")),
        fact("Anne", "Anne hired a barge from Nan.", involves=["Nan"], details=secret("Anne", "Nan")),
        fact("Anne", "Anne forged a will.", details=secret("Anne", "Nan")),
        fact("Tom", "Tom lied.", details=secret("Anne", "Nan")),
    )
    town.story("Marbles")
    assert sorted(each["description"] for each in town.hooks("kinds: [DANGEROUS_SECRET]")) == [
        "Nan knows this: Anne forged a will. Nan lets Anne know that silence has a price.",
        "Nan knows this: Tom lied. Nan means to make it public, and asks the party to bear witness.",
    ]


def test_a_model_rewords_only_descriptions_and_brings_in_nobody(town):
    plain = town.hooks("first: 2")
    with model(town, "A storm is gathering.", "It is all the work of Mordred.") as name:
        worded = town.hooks(f'first: 2, connection: "{name}"')
    assert worded == [plain[0] | {"description": "A storm is gathering."}, plain[1]]


def test_the_dead_make_no_hooks(hooks):
    assert [names(each)[0] for each in of_kind(hooks, "DIVIDED_LOYALTY")] == ["Bo"]
    assert [names(each) for each in of_kind(hooks, "LONG_UNSEEN")] == [["Cy"]]


def test_time_sets_the_horizon_of_deadlines_and_clocks(hooks):
    assert {each["title"]: each["horizon"] for each in hooks if each["kind"] in ("DEADLINE", "CLOCK")} == {
        "Time runs short: Pay": "IMMEDIATE",
        "Time runs short: Sow": "LONG_TERM",
        "Flood": "IMMEDIATE",
    }


def test_a_hook_names_the_open_threads_that_it_touches_and_its_verbs_agree(hooks):
    (hook,) = of_kind(hooks, "CLASHING_GOALS")
    assert hook["threads"] == [{"text": "Who rang?"}]
    assert hook["outcomes"][0].startswith("The Reds get the Bell")


def test_filters_narrow_hooks_and_bad_ones_are_refused(town):
    (hook,) = town.hooks('entity: "Guild", kinds: [UNSTABLE_ALLIANCE], horizon: LONG_TERM, first: 1')
    assert "The Guild" in names(hook)
    asked = f'{{ universe(ref: "{town.id}") {{ story(ref: "Marbles") {{ hooks(%s) {{ totalCount }} }} }} }}'
    assert [town.error(asked % each) for each in ("first: 101", 'entity: "Nobody"')] == ["TOO_LARGE", "UNKNOWN_ENTITY"]


def test_hooks_and_turns_are_for_a_keepers_own_view(town):
    player = town.player("Anne")
    for field in ("hooks { totalCount }", "factionTurn { seed }"):
        asked = f'{{ universe(ref: "{town.id}") {{ story(ref: "Marbles"%s) {{ {field} }} }} }}'
        assert player.error(asked % "") == town.error(asked % ', knownTo: "Anne"') == "FORBIDDEN"


def test_a_key_outlasts_a_rename_and_a_hook_that_was_kept_is_not_offered_again(world):
    town = Town.of(world)
    town.write(*map(faction, "WXYZ"), *(relate(each, "ALLY_OF", "W", weight=0.1) for each in "XYZ"))
    town.story("Marbles")
    one, other, _ = (each["key"] for each in town.hooks())
    town.write(rename("W", "V"), retire("Z"))
    assert [each["key"] for each in town.hooks()] == [one, other]
    assert codes(town.keep("hookSave", one, title=" ")) == ["INVALID"]
    saved = town.keep("hookSave", one, text="Mine.")["thread"]
    assert saved == {"title": "A wedge between V and X", "text": "Mine.", "status": "OPEN"}
    assert town.keep("hookDismiss", other)["thread"]["status"] == "DISMISSED"
    assert town.hooks() == []
    assert town.keep("hookSave", other)["thread"]["status"] == "OPEN"
    assert codes(town.keep("hookSave", "hook_0")) == ["NOT_FOUND"]


def test_a_hook_is_saved_at_the_command_line_and_dismissed_in_the_console(town, hooks, store, canonry):  # noqa: F811
    story = town.story("Other")["id"]
    where = f"-u {town.id} --story Other"
    (first,) = canonry.json(f"hooks --kind secret {where}")
    assert "Why now: " in canonry(f"hooks --why {where}")
    assert "Arson" in canonry(f"hook save {first['key']} --title Arson {where}")
    keeper = Visitor(store, town.token("KEEPER"), town.id)
    page = keeper.get("copilot/hooks", story=story)
    assert MARKUP in page.text
    assert first["title"] not in page.text
    keeper.send("copilot/hooks/dismiss", story=story, key=of_kind(hooks, "CLOCK")[0]["key"])
    assert "no hook" in keeper.get("copilot/hooks", story=story, kind="CLOCK").text
