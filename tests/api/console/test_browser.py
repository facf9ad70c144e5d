"""In real Chromium. Every window fails its test if it logs an error or asks anything of another host."""

import lxml.etree
from PIL import Image
from playwright.sync_api import expect

from tests.api.console.visitors import HOSTILE
from tests.worlds import character, faction, relate

NOTES = """\
---
type: character
---
# Mira Vane

Mira Vane keeps the lighthouse. She fears the sea.

## GM Notes

Mira Vane sank the ferry.
"""
DROP = """([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
}"""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name).first


def test_a_keeper_imports_reviews_retcons_and_rolls_back_and_a_player_sees_no_secret(world, open_page):
    page = open_page(world.token("KEEPER"), f"/u/{world.id}/import")
    main, dialog = page.locator("main"), page.locator("dialog")
    page.dispatch_event(".drop", "drop", {"dataTransfer": page.evaluate_handle(DROP, ["Mira Vane.md", NOTES])})
    page.get_by_label("Players too").check()
    button(main, "Import").click()

    expect(page.locator(".change.current")).to_be_visible()
    expect(page.locator(".change mark").first).to_contain_text("Mira Vane")
    page.keyboard.press("r")
    expect(page.locator(".decide [data-count=TO_REJECT]")).to_have_text("1")
    page.keyboard.type("ka")
    expect(page.locator(".decide [data-count=TO_COMMIT]")).to_have_text("1")
    button(main, "Accept the undecided").click()
    expect(page.locator("[data-count=READY]")).to_have_text("0")
    assert world.head == 0
    button(main, "Commit").click()
    expect(page.locator("#notice")).to_have_text("Saved as commit 1.")

    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.type("mir")
    expect(page.locator(".suggestions a").first).to_contain_text("Mira Vane")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Mira Vane")
    article = page.url
    link(main, "Evidence and history: GM Notes").click()
    expect(dialog.locator("mark")).to_contain_text("sank the ferry")
    link(dialog, "Retcon").click()
    dialog.get_by_label("Reason").fill("It was the storm.")
    button(dialog, "Show the consequences").click()
    expect(dialog.locator(".removed")).to_contain_text("sank the ferry")
    assert world.head == 1
    button(dialog, "Commit").click()
    expect(page.locator("#notice")).to_have_text("Saved as commit 2.")
    expect(main).not_to_contain_text("sank the ferry")

    page.goto(f"/u/{world.id}/history/1")
    button(main, "Roll back to here").click()
    button(dialog, "Commit").click()
    expect(page.locator("#notice")).to_have_text("Saved as commit 3.")
    page.goto(article)
    expect(main).to_contain_text("sank the ferry")

    page.goto(f"/u/{world.id}/settings/people")
    main.get_by_label("Their name").fill("Sam")
    button(main, "Make a link").click()
    token = dialog.get_by_label("Their link").input_value().partition("#token=")[2]
    player = open_page(token, "/", viewport={"width": 390, "height": 800})
    link(player.locator("main"), "Mira Vane").click()
    expect(player.locator("main")).to_contain_text("keeps the lighthouse")
    assert "ferry" not in player.content()
    expect(player.get_by_role("link", name="Edit")).to_have_count(0)
    assert player.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_namesakes_are_merged_by_keyboard_without_an_id_and_the_focus_is_never_lost(world, open_page):
    world.write(character("Ann", description="The elder."))
    elder = world.entity("Ann")["id"]
    world.write(character("Ann", distinct=True, description="The younger."))
    page = open_page(world.token("KEEPER"), f"/u/{world.id}/entities/{elder}", viewport={"width": 390, "height": 800})
    dialog, more = page.locator("dialog"), page.locator("summary", has_text="More")
    page.wait_for_load_state()
    button(page, "Menu").press("Enter")
    expect(link(page, "Home")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "Menu")).to_be_focused()

    more.press("Enter")
    link(page, "Merge").press("Enter")
    dialog.get_by_label("The page to keep").fill("Ann")
    page.keyboard.press("Enter")
    expect(dialog.locator(".problems button")).to_have_text(["Ann (character: The younger.)"])
    assert "ent_" not in dialog.inner_text()
    dialog.locator(".problems button").press("Enter")
    page.keyboard.press("Enter")
    expect(dialog.locator("h1")).to_have_text("Merge Ann into Ann")
    page.keyboard.press("Escape")
    expect(more).to_be_focused()


def test_the_map_pans_zooms_opens_and_saves_and_keeps_names_as_text(world, open_page):
    name = "<img src=x onerror=f()>"
    world.write(character(name), faction(HOSTILE), character("Bo"), relate(name, "ENEMY_OF", HOSTILE))
    world.write(relate("Bo", "ALLY_OF", HOSTILE))
    page = open_page(world.token("PLAYER"), f"/u/{world.id}/map")
    node = page.locator(".node", has_text="Bo")
    expect(page.locator("#analysis")).to_contain_text("Blocs")
    before = node.bounding_box()
    page.mouse.move(before["x"] + 5, before["y"] + before["height"] / 2)
    page.mouse.down()
    page.mouse.move(before["x"] + 35, before["y"] + before["height"] / 2)
    page.mouse.up()
    assert 27 < node.bounding_box()["x"] - before["x"] < 33
    expect(page.locator("#chosen")).to_be_hidden()
    button(page, "Zoom out").click()
    assert node.bounding_box()["width"] < before["width"]
    node.click()
    expect(page.locator("#chosen")).to_contain_text(f"Bo is an ally of {HOSTILE}")

    saved = {}
    for each in ("SVG", "PNG"):
        with page.expect_download() as download:
            button(page, each).click()
        saved[each] = download.value.path()
    assert name in [each.text for each in lxml.etree.parse(saved["SVG"]).iter("{*}text")]
    assert len(Image.open(saved["PNG"]).getcolors(1 << 24)) > 20
