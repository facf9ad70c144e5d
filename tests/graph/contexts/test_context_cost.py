from tests.cypher.test_statements import hits
from tests.graph.contexts.prompts import context, lore
from tests.worlds import World, character, fact, location, relate, state


def test_a_context_costs_the_same_in_a_larger_world_and_takes_no_more_queries_for_more_names(store):
    world = World.create(store)
    world.write(location("Inn"), character("Hero", parent="Inn"), state("Hero", "mood", "calm"), lore("Wet.", "tide"))

    def crowd(numbers):
        for n in numbers:
            yield from (
                character(f"Extra {n}"),
                fact(f"Extra {n}", f"Is number {n}."),
                state(f"Extra {n}", "mood", "x"),
            )

    def queries(message):
        ran = []
        store.observers.append(lambda *call: ran.append(call))
        try:
            context(world, message, character="Hero")
        finally:
            store.observers.pop()
        return len(ran)

    world.write(*crowd(range(8)), relate("Extra 1", "KNOWS", "Extra 7"))
    assert queries("Extra 1") >= queries(", ".join(f"Extra {n}" for n in range(8)))
    few = hits(store, lambda: context(world, "extra 1 sees the tide", character="Hero"))
    world.write(*crowd(range(8, 100)))
    assert 0 < hits(store, lambda: context(world, "extra 1 sees the tide", character="Hero")) <= few * 1.1
