"""The co-pilot's outlines."""

from starlette.responses import Response

from api.console.advice import GROUNDS
from api.console.outline_documents import FIGURE, PROBLEMS, Control, Kind, add_common_pages, require_story
from api.console.routing import Pages
from api.console.visits import Visit
from graph.outlines.arcs import ArcTemplate

pages = Pages("/u/{universe}/copilot/outlines")

_STEP = f"name description status reason when isSecret changes claimId reviewId needs {{ {FIGURE} }} {GROUNDS}"
_OUTLINE = f"""id title revision template theme tone conflict games incident complications crises {PROBLEMS} {GROUNDS}
    protagonists {{ {FIGURE} }} antagonists {{ {FIGURE} }} supporting {{ {FIGURE} }} places {{ {FIGURE} }}
    milestones {{ {_STEP} isReached }} endings {{ {_STEP} condition after unless lostWhen fallout }}"""
_STEP_FORM = (
    Control("description", "What happens", hint="Adopting it records this as an event."),
    Control("isSecret", "That event is a secret", "flag"),
    Control("needs", "Needs", "entities", "It is closed once one of these is dead or destroyed."),
    Control("when", "Suggest it when", "line", "A condition on canon, such as place('Mira') == 'The Vault'."),
)
_KIND = Kind(
    "outline",
    "outlines",
    _OUTLINE,
    (
        Control("title", "Title", "line", is_required=True),
        Control("theme", "Theme", "line"),
        Control("tone", "Tone", "line"),
        Control("games", "Length, in games", "number"),
        Control("conflict", "Conflict"),
        Control("incident", "Inciting incident"),
        Control("protagonists", "Protagonists", "entities"),
        Control("antagonists", "Antagonists", "entities"),
        Control("supporting", "Supporting cast", "entities"),
        Control("places", "Places", "entities", among="LOCATION"),
        Control("complications", "Complications", "lines", "One a line, in any order."),
        Control("crises", "Crisis points", "lines", "One a line."),
    ),
    {
        "milestones": ("milestone", _STEP_FORM),
        "endings": (
            "ending",
            (
                *_STEP_FORM,
                Control("lostWhen", "Close it when", "line", "Such as deadline('The ritual') == 'missed'."),
                Control("condition", "What brings it about", "line"),
                Control("after", "Only after", "parts", among="milestones"),
                Control("unless", "Closed by", "parts", among="milestones"),
                Control("fallout", "Fallout", "lines", "One a line."),
            ),
        ),
    },
)
add_common_pages(pages, _KIND)


@pages.post("")
async def draft(visit: Visit) -> Response:
    form, story = await visit.form(), await require_story(visit)
    drafted = await _KIND.send(
        visit,
        story,
        "outlineDraft",
        "problem outline { id }",
        template=("ArcTemplate!", form.choice("template", *ArcTemplate) or ArcTemplate.THREE_ACT.value),
        title=("String", form.text("title")),
        connection=("String", form.text("connection")),
    )
    return visit.go(_KIND.address(visit, story, drafted["outline"]["id"]), drafted["problem"])


@pages.post("/{id}/mark")
async def mark(visit: Visit) -> Response:
    form = await visit.form()
    marked = {"name": form.required("name", "The milestone"), "isReached": form.flag("reached")}
    return await _KIND.save(visit, input={"milestones": [marked]}, revision=form.whole("revision"))


@pages.post("/{id}/adopt")
async def adopt(visit: Visit) -> Response:
    name = (await visit.form()).required("name", "The milestone or ending")
    return await _KIND.propose(visit, "outlineAdopt", step=("String!", name))
