from hypothesis import given, settings
from hypothesis import strategies as st

from graph.contexts.fitting import fitted, text_of
from graph.contexts.values import Entry, Part, Reason, Section, Why
from nlp.prompts.counting import count_tokens
from nlp.prompts.quoting import inert

PIECES = st.sampled_from(["The wall", " holds. ", "12", "龍。", "🐉", "\n", " ", "[x]", "NO! ", "é", "…", " / "])
TEXTS = st.lists(PIECES, min_size=1, max_size=60).map("".join).map(inert).filter(bool)


def entry(text, part=Part.ENTITY, rank=0, is_divisible=True, place=0):
    why = Why(Reason.NAMED, "", rank)
    return Entry(Section(part, part.title()), text, why, (), (0, place), text, is_divisible)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(TEXTS, st.sampled_from(Part), st.integers(0, 5), st.booleans()), max_size=8),
    st.integers(0, 300),
)
def test_the_text_never_exceeds_the_budget_and_every_entry_is_in_or_cut(drawn, budget):
    entries = [entry(*each, place=at) for at, each in enumerate(drawn)]
    kept, cuts = fitted(entries, "# Canon", budget, "")
    assert count_tokens(text_of("# Canon", kept)) <= budget
    assert sorted(each.place[1] for each in (*kept, *(cut.entry for cut in cuts))) == list(range(len(entries)))
    assert all(entries[each.place[1]].text.startswith(each.text.removesuffix(" …")) for each in kept)
    assert fitted(entries[::-1], "# Canon", budget, "") == (kept, cuts)


def test_the_first_lorebook_entry_that_does_not_fit_shuts_out_the_rest():
    entries = [entry(text, Part.LORE, rank, False) for rank, text in enumerate(["One.", "Long. " * 50, "Two."])]
    kept, cuts = fitted([*entries, entry("Three.", rank=9)], "", 50, "")
    assert ([each.text for each in kept], [each.reason for each in cuts]) == (["Three.", "One."], ["BUDGET"] * 2)


def test_the_same_prose_is_given_once():
    _, cuts = fitted(
        [entry("Old Tom. He keeps the north gate."), entry("He keeps the north gate.", rank=1)], "", 99, ""
    )
    assert [(each.entry.text, each.reason) for each in cuts] == [("He keeps the north gate.", "REPEATED")]
