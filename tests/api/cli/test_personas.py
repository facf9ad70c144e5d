from tests.worlds import character, unique


def test_a_persona_is_made_cast_preferred_and_deleted(canonry, keeper, world):
    name = unique("Ash [bold]")
    world.write(character("Mira"))
    made = canonry.json(f"persona create '{name}'")
    canonry(f"persona edit '{name}' --description 'Owes a coin.'")
    assert "Owes a coin." in canonry(f"persona show {made['id']}")
    assert made["id"] in canonry("persona list")
    assert f"{name} is the character Mira" in keeper(f"persona cast '{name}' --as mira")
    assert keeper(f"persona default '{name}'") == keeper("persona default")
    assert (keeper.json("persona parts")[0]["isDefault"], "Mira" in keeper("persona parts")) == (True, True)
    assert keeper.json("persona default --clear") is None
    canonry(f"persona delete '{name}'")
    assert "No persona is called" in canonry.fails(f"persona show '{name}'")


def test_a_mistake_is_one_line(canonry, keeper):
    assert "cannot be a name" in canonry.fails("persona create Narrator")
    assert "--name or --description" in canonry.fails("persona edit Ash")
    assert "either a persona or --clear" in keeper.fails("persona default Ash --clear")
    assert "No persona is called" in keeper.fails("persona cast Nobody")
