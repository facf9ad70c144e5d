"""The co-pilot's mysteries."""

from starlette.responses import Response

from api.console.advice import GROUNDS
from api.console.outline_documents import FIGURE, PROBLEMS, Control, Kind, add_common_pages
from api.console.problems import PageError
from api.console.routing import Pages
from api.console.visits import Visit
from graph.mysteries.cases import ClueKind

pages = Pages("/u/{universe}/copilot/mysteries")

_EVIDENCE = "{ text clue { status } }"
_MYSTERY = f"""id title revision question stakes truth isSolvable {PROBLEMS} {GROUNDS}
    investigators {{ character {{ {FIGURE} }} found {{ name }} }}
    suspects {{ name theory isCulprit entity {{ {FIGURE} }} evidenceFor {_EVIDENCE} evidenceAgainst {_EVIDENCE} }}
    conclusions {{ name text isCore short about {{ {FIGURE} }} suggestions {{ text {GROUNDS} }}
        ways {{ clue {{ name status }} holder {{ {FIGURE} }} }} }}
    clues {{ name text kind status reason how pointsTo inRemains secret claimId reviewId
        holders {{ {FIGURE} }} about {{ {FIGURE} }} foundBy {{ {FIGURE} }} }}"""
_ONE_A_LINE = "One a line: the name of a clue, or any words."
_KIND = Kind(
    "mystery",
    "mysteries",
    _MYSTERY,
    (
        Control("title", "Title", "line", is_required=True),
        Control("question", "The question", "line", "What the players want to know.", is_required=True),
        Control("stakes", "Why it matters"),
        Control("truth", "The truth", hint="For keepers only, as is all of this."),
    ),
    {
        "conclusions": (
            "conclusion",
            (
                Control("text", "In full"),
                Control(
                    "isCore", "Core", "flag", "It cannot be solved without it, so it needs three ways.", default=True
                ),
                Control("about", "Concerns", "entities", "Holders are suggested from among those tied to these."),
            ),
        ),
        "suspects": (
            "suspect",
            (
                Control("theory", "Why and how they might have"),
                Control("isCulprit", "They did it", "flag"),
                Control("evidenceFor", "Evidence that they did", "lines", _ONE_A_LINE),
                Control("evidenceAgainst", "Evidence that they did not", "lines", _ONE_A_LINE),
            ),
        ),
        "clues": (
            "clue",
            (
                Control("text", "What is learnt", hint="A true statement. Placing proposes it as a secret fact."),
                Control("secret", "Or a secret that canon has", "line", "Its id, which begins clm_."),
                Control("kind", "Kind", "choice", among=" ".join(ClueKind)),
                Control("pointsTo", "Points to", "parts", among="conclusions"),
                Control("holders", "Held by", "entities", "People, places or items. Any one of them will do."),
                Control("inRemains", "On a body or in ruins", "flag", "It then outlasts its holder."),
                Control("how", "How it is found", "line"),
                Control("about", "Concerns", "entities"),
            ),
        ),
    },
)
add_common_pages(pages, _KIND)


@pages.post("/{id}/place")
async def place(visit: Visit) -> Response:
    return await _KIND.propose(visit, "cluesPlace", clues=("[String!]", (await visit.form()).texts("name")))


@pages.get("/{id}/discover", needs="keeper")
async def finders(visit: Visit) -> Response:
    _, found = await _KIND.find(visit)
    name = visit.query.required("name", "The clue")
    ignorant = (each for each in found["investigators"] if {"name": name} not in each["found"])
    living = [each["character"] for each in ignorant if not each["character"]["fate"]]
    controls = [Control("by", "Found by", "entities", "It is revealed to these.", among="CHARACTER")]
    return await _KIND.form(visit, f"Who found “{name}”?", controls, {"by": living})


@pages.post("/{id}/discover")
async def discover(visit: Visit) -> Response:
    if not (by := (await visit.form()).texts("by")):
        raise PageError("INVALID", "Say who found it.")
    name = visit.query.required("name", "The clue")
    return await _KIND.propose(visit, "clueDiscover", clue=("String!", name), by=("[Mention!]", by))
