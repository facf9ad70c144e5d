from tests.worlds import character, fact, secret


def test_context_prints_only_the_text_and_explains_on_request(keeper, world, tmp_path):
    world.write(
        character("Sally"),
        character("Anne", description="She keeps a frog in her hat."),
        fact("Anne", "Anne stole the key.", details=secret("Anne")),
    )
    asked = "context 'Where is Anne?' --no-meaning"
    result = keeper.run(f"{asked} --character Sally")
    assert result.out.endswith("## Anne [character]\n- She keeps a frog in her hat.\n")
    assert result.err.endswith("of 2,000 tokens; 2 entries in, 0 cut.\n")
    (tmp_path / "card.txt").write_text("She keeps a frog in her hat")
    explained = keeper(f"{asked} --explain --prompt '{tmp_path / 'card.txt'}'")
    assert all(words in explained for words in ('a message says "Anne"', "stole", "the prompt has it already"))
    assert keeper.json(f"{asked} --budget 5")["text"] == ""
