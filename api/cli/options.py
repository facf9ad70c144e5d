"""The options that many commands share."""

from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]
InUniverse = Annotated[
    str | None,
    typer.Option("--universe", "-u", metavar="NAME", help="A universe's name or id. Not needed if there is only one."),
]
Limit = Annotated[int | None, typer.Option("--limit", "-n", min=1, metavar="N", help="List no more than this many.")]
AsOf = Annotated[int | None, typer.Option("--as-of", metavar="COMMIT", help="As canon stood at this commit.")]
At = Annotated[str | None, typer.Option("--at", metavar="TIME", help="As the world stands at this story time.")]
KnownTo = Annotated[
    str | None, typer.Option("--known-to", metavar="CHARACTER", help="Only what this character knows or believes.")
]
About = Annotated[str | None, typer.Option("--entity", "-e", metavar="ENTITY", help="Only what bears on this one.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Commit without asking.")]
