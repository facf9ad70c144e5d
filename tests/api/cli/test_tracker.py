from tests.scripted import Scripted, entity, failure
from tests.worlds import unique


def test_the_tracker_shows_its_estimate_asks_and_can_be_retried(canonry, keeper, world):
    world.source("Tam mends the nets.", "Oren sells the catch.")
    name = unique("local").replace(" ", "-")
    with Scripted() as server:
        added = f"model add {name} --url {server.url} --model tiny --input-price 100 --output-price 200 --ask-key"
        canonry(added, typed="sk-typed\n")
        canonry(f"model edit {name} --reply-format json-object")
        server.says({"words": []})
        assert "tiny answered" in canonry(f"model test {name}")
        assert server.calls[0].headers["authorization"] == "Bearer sk-typed"
        assert "sk-typed" not in canonry("model list") + canonry("model list --json")

        server.says(failure(500, "Out of memory."), [entity("Tam")], [])
        assert keeper.json(f"tracker run notes -c {name} --estimate")["likely"]["calls"] == 1
        declined = keeper.run(f"tracker replay notes -c {name} --range-size 1", typed="n\n")
        assert (declined.status, "Likely:  2 calls" in declined.err, server.calls) == (1, True, [])

        failed = keeper.run(f"tracker replay notes -c {name} --range-size 1", typed="y\n")
        assert (failed.status, "Out of memory" in failed.err.splitlines()[-1]) == (1, True)
        run = keeper.json("tracker list notes")[-1]["id"]
        assert "canonry review walk" in keeper(f"tracker retry {run} --yes")
        assert "is in review" in keeper.fails("tracker continue --yes")
        assert "passage 2: no change" in keeper("tracker continue --yes --accept")
    assert "1 call, 1,000 tokens in and 100 out, costing 0.12" in keeper(f"tracker show {run}")
    assert "committed" in keeper("tracker list")
    canonry(f"model remove {name}")
    assert "No model connection" in keeper.fails(f"tracker run notes -c {name}")
