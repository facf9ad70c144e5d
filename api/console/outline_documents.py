"""What the pages of outlines and of mysteries do alike. Their forms are declared as lists of controls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from starlette.responses import Response

from api.console.advice import GROUNDS, advice_page, story_meant
from api.console.confirming import confirmation
from api.console.fields import Fields
from api.console.lenses import in_universe
from api.console.problems import PageError, missing
from api.console.routing import Pages
from api.console.visits import ERRORS, Json, Visit
from graph.errors import quoted

FIGURE = "id name fate entity { id name kind }"
PROBLEMS = f"problems {{ message {GROUNDS} }}"


@dataclass(frozen=True)
class Control:
    """`name` is the field in GraphQL, both as it is read and as it is written."""

    name: str
    label: str
    shape: Literal["line", "text", "lines", "number", "flag", "entities", "choice", "parts"] = "text"
    hint: str | None = None
    # The values of a choice, the kind of entity to suggest, or the list whose parts can be ticked.
    among: str = ""
    is_required: bool = False
    default: bool = False

    def read(self, form: Fields) -> object:
        match self.shape:
            case "lines":
                return [line for line in (form.text(self.name) or "").split("\n") if line.strip()]
            case "entities" | "parts":
                return form.texts(self.name)
            case "number":
                return form.whole(self.name)
            case "flag":
                return form.flag(self.name)
            case "choice":
                return form.choice(self.name, *self.among.split())
        return form.required(self.name, self.label) if self.is_required else form.text(self.name)


@dataclass(frozen=True)
class Kind:
    noun: str
    plural: str
    selection: str
    controls: Sequence[Control]
    # By the name of each list of parts, what one is called and its form.
    parts: Mapping[str, tuple[str, Sequence[Control]]]

    async def read(self, visit: Visit, story: Json, fields: str, declared: str = "", **variables: object) -> Json:
        query = in_universe(f"story(ref: $story) {{ {fields} }}", f"$story: String!{declared}")
        return dict((await visit.universe(query, story=story["id"], **variables))["story"])

    async def find(self, visit: Visit, more: str = "") -> tuple[Json, Json]:
        """The story, and the one that the address names."""
        story, fields = await require_story(visit), f"{self.noun}(ref: $ref) {{ {self.selection} {more} }}"
        found = (await self.read(visit, story, fields, ", $ref: String!", ref=visit.path["id"]))[self.noun]
        if found is None:
            raise missing(self.noun)
        return story, found

    def address(self, visit: Visit, story: Json, *segments: str) -> str:
        return visit.url("copilot", self.plural, *segments, story=story["id"])

    async def send(self, visit: Visit, story: Json, name: str, selection: str, /, **given: tuple[str, object]) -> Json:
        """Each argument is its type and its value. The one that the address names is added."""
        given |= {"story": ("String!", story["id"])}
        given |= {self.noun: ("String!", visit.path["id"])} if "id" in visit.path else {}
        declared = ", ".join(f"${each}: {pair[0]}" for each, pair in given.items())
        passed = ", ".join(f"{each}: ${each}" for each in given)
        text = f"""mutation($universe: String!, {declared}) {{
            {name}(universe: $universe, {passed}) {{ {selection} {ERRORS} }} }}"""
        return await visit.write(text, **{each: pair[1] for each, pair in given.items()})

    async def save(self, visit: Visit, **edit: object) -> Response:
        types = {"input": f"{self.noun.title()}Input", "yaml": "String", "remove": "[String!]", "revision": "Int"}
        story, name = await require_story(visit), self.noun + ("Edit" if "id" in visit.path else "Create")
        given = {each: (types[each], value) for each, value in edit.items() if value is not None}
        saved = await self.send(visit, story, name, f"{self.noun} {{ id }}", **given)
        return visit.go(self.address(visit, story, saved[self.noun]["id"]))

    async def propose(self, visit: Visit, name: str, /, **given: tuple[str, object]) -> Response:
        story = await require_story(visit)
        review = (await self.send(visit, story, name, "review { id }", **given))["review"]
        back = self.address(visit, story, visit.path["id"])
        return await confirmation(visit, review["id"], back) if review else visit.go(back, "Canon was already so.")

    async def form(
        self, visit: Visit, name: str, controls: Sequence[Control], values: Json, **more: object
    ) -> Response:
        shown = {"document": {}, "is_part": False, "action": visit.here()} | more
        return await visit.page("copilot/outline_form.html", title=name, controls=controls, values=values, **shown)


async def require_story(visit: Visit) -> Json:
    if (story := await story_meant(visit)) is None:
        raise missing("story")
    return story


def add_common_pages(pages: Pages, kind: Kind) -> None:
    def values(form: Fields, controls: Sequence[Control]) -> Json:
        return {each.name: each.read(form) for each in controls}

    def part_form(visit: Visit) -> tuple[str, Sequence[Control]]:
        if visit.path["list"] not in kind.parts:
            raise missing("page")
        return kind.parts[visit.path["list"]]

    @pages.get("", needs="keeper")
    async def every(visit: Visit) -> Response:
        story = await story_meant(visit)
        fields = f"every: {kind.plural} {{ {kind.selection} }} outlineTemplates {{ template name about }}"
        found = await kind.read(visit, story, fields) if story else {}
        return await advice_page(visit, f"copilot/{kind.plural}.html", story, tab=kind.plural, **found)

    @pages.get("/new", needs="keeper")
    async def new(visit: Visit) -> Response:
        return await kind.form(visit, f"A new {kind.noun}", kind.controls, {})

    @pages.post("/new")
    async def create(visit: Visit) -> Response:
        return await kind.save(visit, input=values(await visit.form(), kind.controls))

    @pages.get("/{id}", needs="keeper")
    async def one(visit: Visit) -> Response:
        story, found = await kind.find(visit)
        return await advice_page(visit, f"copilot/{kind.noun}.html", story, tab=kind.plural, document=found)

    @pages.get("/{id}/edit", needs="keeper")
    async def details(visit: Visit) -> Response:
        _, found = await kind.find(visit)
        return await kind.form(visit, f"Edit the {kind.noun}", kind.controls, found, document=found)

    @pages.post("/{id}/edit")
    async def edit(visit: Visit) -> Response:
        form = await visit.form()
        return await kind.save(visit, input=values(form, kind.controls), revision=form.whole("revision"))

    @pages.get("/{id}/yaml", needs="keeper")
    async def whole(visit: Visit) -> Response:
        _, found = await kind.find(visit, "yaml")
        return await kind.form(visit, found["title"], [Control("yaml", "All of it, as YAML")], found, document=found)

    @pages.post("/{id}/yaml")
    async def replace(visit: Visit) -> Response:
        form = await visit.form()
        return await kind.save(visit, yaml=form.required("yaml", "The YAML"), revision=form.whole("revision"))

    @pages.get("/{id}/parts/{list}", needs="keeper")
    async def part(visit: Visit) -> Response:
        (what, controls), (_, found) = part_form(visit), await kind.find(visit)
        its: Json = next((each for each in found[visit.path["list"]] if each["name"] == visit.query.text("name")), {})
        return await kind.form(visit, its.get("name", f"A new {what}"), controls, its, document=found, is_part=True)

    @pages.post("/{id}/parts/{list}")
    async def save_part(visit: Visit) -> Response:
        (_, controls), form = part_form(visit), await visit.form()
        name, revision = form.required("name", "The name"), form.whole("revision")
        if form.flag("remove"):
            return await kind.save(visit, remove=[name], revision=revision)
        parts = {visit.path["list"]: [values(form, controls) | {"name": name}]}
        # A part that is given an existing name would overwrite that one, which nobody adding one means.
        if not form.flag("existing"):
            taken = (await kind.find(visit))[1][visit.path["list"]]
            if name.casefold() in (each["name"].casefold() for each in taken):
                raise PageError("INVALID", f"One is already called {quoted(name)}.")
        return await kind.save(visit, input=parts, revision=revision)

    @pages.post("/{id}/delete")
    async def delete(visit: Visit) -> Response:
        story = await require_story(visit)
        await kind.send(visit, story, f"{kind.noun}Delete", "")
        return visit.go(kind.address(visit, story), "It is deleted. What it put in canon stays.")
