"""What the co-pilot's pages share: the story that is meant, and its tabs."""

from starlette.responses import Response

from api.console.lenses import in_universe
from api.console.problems import PageError
from api.console.visits import Json, Visit

GROUNDS = "grounds { kind id text turn { locator position scene { id title } } }"

_STORIES = in_universe("currentStory { id title } stories(first: 500) { nodes { id title } }")


async def story_meant(visit: Visit) -> Json | None:
    """The one that the address has as `story`, or else the current one, with all the `others`."""
    found, wanted = await visit.universe(_STORIES), visit.query.text("story")
    stories = found["stories"]["nodes"]
    story = next((each for each in stories if wanted in each.values()), None) if wanted else found["currentStory"]
    if wanted and story is None:
        raise PageError("NOT_FOUND", "There is no such story.")
    return story and {**story, "others": [each for each in stories if each["id"] != story["id"]]}


async def advice_page(visit: Visit, template: str, story: Json | None, /, **values: object) -> Response:
    """The template extends `copilot/frame.html`. With no story, the frame alone says how to get one."""
    return await visit.page(
        template if story else "copilot/frame.html", story=story, models=await visit.models(), **values
    )
