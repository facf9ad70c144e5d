import asyncio

import pytest

from api.waves import Waves


def doubled(numbers):
    return [2 * each for each in numbers]


def broken(numbers):
    raise ValueError("no")


def in_waves(scenario):
    calls = []

    async def run(batch, questions):
        calls.append(questions)
        await asyncio.sleep(0)
        return batch(questions)

    return asyncio.run(scenario(Waves(run))), calls


def test_questions_from_several_depths_are_asked_once_and_together():
    async def scenario(waves):
        async def nested(depth, *questions):
            if depth:
                return await asyncio.create_task(nested(depth - 1, *questions))
            return await waves.ask(doubled, questions)

        return await asyncio.gather(nested(0, 1, 2), nested(2, 2, 3), nested(1, 1, 1))

    assert in_waves(scenario) == ([[2, 4], [4, 6], [2, 2]], [[1, 2, 3]])


def test_a_batch_that_fails_fails_only_its_own_askers():
    async def scenario(waves):
        bad, good = waves.ask(broken, [1]), waves.ask(doubled, [1])
        with pytest.raises(ValueError, match="no"):
            await bad
        return await good

    assert in_waves(scenario)[0] == [2]


def test_an_asker_who_leaves_takes_nobody_along_and_nothing_is_remembered():
    async def scenario(waves):
        gone, staying = waves.ask(doubled, [1]), waves.ask(doubled, [1])
        gone.cancel()
        return await staying, await waves.ask(doubled, [1])

    assert in_waves(scenario) == (([2], [2]), [[1], [1]])
