"""Play in real Chromium, over the subscription."""

import threading

import pytest
from playwright.sync_api import expect

from tests.api.console.visitors import HOSTILE
from tests.play.conftest import bare, connect, party, server  # noqa: F401 - fixtures
from tests.scripted import Streamed, chunk, failure
from tests.worlds import character, item, location

# ruff: noqa: F811


@pytest.fixture
def go_on():
    """Ends a pause in narration. After a failure too, or the server would wait for it."""
    yield (event := threading.Event())
    event.set()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def say(page, text):
    expect(page.locator("#table[data-busy]")).to_have_count(0)
    page.get_by_label("Your turn").fill(text)
    page.keyboard.press("Enter")


def test_a_keeper_makes_a_story_and_plays_it_to_a_review_seeing_narration_as_it_comes(bare, connect, open_page, go_on):
    bare.write(location("Study"), character("Anne", parent="Study"), item("Ledger", parent="Study"))
    model = connect()
    paused = Streamed(chunk(content=f"Dust {HOSTILE} rises. "), go_on, "It settles.")
    bare.script.will(narrate=(paused, failure(400), "A moth."))
    page = open_page(bare.token("KEEPER"), f"/u/{bare.id}/play")
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("link", name="New story").click()
    page.get_by_label("Title").fill("Marbles")
    page.get_by_label("Cast").first.fill("Anne")
    press(page, "Create")
    page.locator("[name=connection]").select_option(model)
    press(page, "Save and play")
    page.wait_for_url("**/play/*")

    say(page, "/nonsense")
    expect(page.locator("#failure")).to_contain_text("There is no command")
    expect(page.get_by_label("Your turn")).to_have_value("/nonsense")
    say(page, "I take the Ledger.")
    answers = page.locator("[role=log] .turn-gm .prose")
    expect(page.locator("#telling .prose")).to_contain_text(f"Dust {HOSTILE}")
    expect(page.locator(".turn-player .rulings")).to_contain_text("Ledger")
    expect(answers).to_have_count(0)
    go_on.set()
    expect(answers).to_have_text([f"Dust {HOSTILE} rises. It settles."])
    expect(page.locator("#telling")).to_be_hidden()
    expect(page.locator("main img, #table[data-busy]")).to_have_count(0)

    press(page, "Have it written again")
    press(page, "Try again")
    expect(page.locator(".swipes")).to_have_text("2/2")
    expect(answers).to_have_text(["A moth."])
    expect(page.locator("#table[data-busy]")).to_have_count(0)
    press(page, "End scene")
    expect(page.locator(".range .prose")).to_have_text("Little happened.")
    page.get_by_role("link", name="Review what happened").click()
    expect(page.locator(".change").first).to_contain_text("Ledger")


def test_two_players_see_each_others_turns_as_they_come_and_only_their_own_view(party, open_page, go_on):
    party.set_up(driver="audience-aware")
    party.scene("Dawn", "Anne", "Tom", location="Study")
    party.script.will(
        narrate=Streamed(chunk(content="A bell rings. "), go_on, "It stops."),
        retell=lambda call: "You smell tar." if "Anne" in call.prompt.partition("\n")[0] else "You taste salt.",
    )
    address = f"/u/{party.id}/play/{party.read_story('id')['id']}"
    anne, tom = (open_page(party.token("PLAYER", name), address) for name in ("Anne", "Tom"))
    anne.get_by_label("Wait for the others").check()
    tom.get_by_label("Your turn").fill("I list")
    anne.get_by_label("Your turn").fill(f"I whistle {HOSTILE}")
    anne.get_by_label("Wait for the others").press("Enter")
    expect(tom.locator(".turn-player .prose")).to_have_text([f"I whistle {HOSTILE}"])
    expect(tom.get_by_label("Your turn")).to_have_value("I list")
    say(tom, "I nod.")
    expect(anne.locator("#telling")).to_contain_text("A bell rings.")
    go_on.set()
    for page, own, other in ((anne, "You smell tar.", "taste salt"), (tom, "You taste salt.", "smell tar")):
        expect(page.locator("[role=log] .prose")).to_have_text([f"I whistle {HOSTILE}", "I nod.", own])
        assert other not in page.content()
    assert len(party.script.prompts("narrate")) == 1
