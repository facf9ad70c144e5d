from nlp.contradicting import excerpt
from tests.graph.contradictions.checks import FOUND, settle
from tests.graph.contradictions.planted import on
from tests.graph.tracker.conftest import connect, server  # noqa: F401
from tests.worlds import character, fact, secret


def read(world, connection, more="", **view):
    fields = f"pairsChecked pairsLeft contradictions {{ {FOUND} }}"
    asked = f'proseContradictions(connection: "{connection}" {more}) {{ {fields} }}'
    return world.canon(asked, **view)["proseContradictions"]


def verdict(pair, first, second):
    return {"pair": pair, "first": first, "second": second, "reason": "They differ."}


def test_a_model_reads_the_likest_pairs_of_a_subject_and_must_quote_both(world, server, connect):  # noqa: F811
    world.write(
        *map(character, ("Ann", "Bo")),
        fact("Ann", "Ann has blue eyes."),
        fact("Ann", "Ann keeps bees.", details=secret()),
        fact("Ann", "Ann has brown eyes.", "CONTEXT"),
        fact("Ann", "Ann has green eyes.", "MEMORY"),
        fact("Bo", "Bo is poor.", **on(1, 5)),
        fact("Bo", "Bo is rich.", **on(5)),
    )
    name = connect()
    verdicts = [verdict("p1", "blue eyes", "brown eyes"), verdict("p2", "flies", "swims"), verdict("p9", "Ann", "Ann")]
    server.says({"contradictions": verdicts})
    made = read(world, name)
    (finding,) = made["contradictions"]
    assert (made["pairsChecked"], made["pairsLeft"], finding["rule"]) == (3, 0, "PROSE")
    assert (finding["older"]["text"], finding["newer"]["text"]) == ("Ann has blue eyes.", "Ann has brown eyes.")
    assert read(world, name, "pairs: 1, skip: 1") == {"pairsChecked": 1, "pairsLeft": 1, "contradictions": []}
    assert read(world, name, known_to="Bo")["pairsChecked"] == 1
    assert "bees" not in server.calls[-1].prompt

    settle(world, finding, "KEEP_AS_MYSTERY")
    assert read(world, name)["contradictions"] == []
    assert len(server.calls[-1].data["pairs"]) == 2

    asked = f'{{ universe(ref: "{world.id}") {{ canon {{ proseContradictions(pairs: 501) {{ pairsLeft }} }} }} }}'
    assert (world.error(asked), world.player("Bo").error(asked)) == ("TOO_LARGE", "FORBIDDEN")


def test_of_a_long_text_the_model_is_shown_the_likest_sentences():
    shown = excerpt("It rained again. " * 100 + "Her eyes are brown.", "Her eyes are blue.")
    assert shown.endswith("Her eyes are brown.")
    assert len(shown) <= 600
