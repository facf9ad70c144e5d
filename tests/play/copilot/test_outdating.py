from tests.api.cli.conftest import canonry  # noqa: F401 - a fixture
from tests.api.console.visitors import Visitor
from tests.graph.stories.tables import citing
from tests.worlds import retcon


def test_a_retcons_review_shows_the_summary_that_it_outdates(game, canonry):  # noqa: F811
    game.script.will(narrate="The great roof falls in.", summarise="The roof fell.")
    game.write(citing(game.play("I wait.")["turns"][-1], "roof falls", "Anne saw the roof fall."))
    game.end()
    review = game.propose(retcon(game.claim_id("Anne", "FACT")))["id"]
    assert "Outdates the summary “The roof fell.”" in canonry(f"review show {review} -u {game.id}")
    keeper = Visitor(game.store, game.token("KEEPER"), game.id)
    assert "It outdates the summary “The roof fell.”" in keeper.get(f"reviews/{review}/confirm").text
