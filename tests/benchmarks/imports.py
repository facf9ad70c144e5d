"""Real books and a real vault, through the command line. Run `python -m tests.benchmarks.imports DATA [PART...]`.

DATA holds `novels/` and `obsidian-thellade/`. Each part prints what it measured, and the exit status is 1 if any
misses a target. Times are from the command's start to its exit, with Neo4j running and warmed up by a small import.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from graph.server.managed import ManagedServer
from graph.settings import Settings
from nlp.extraction import extract
from nlp.names import name_key
from nlp.parser import load_parser
from nlp.readers.document import read_document
from tests.benchmarks import thellade
from tests.benchmarks.sides import running_store
from tests.worlds import World

_SPACY_ALONE = """
import re, sys, time, spacy
parser = spacy.load(sys.argv[1])
paragraphs = [" ".join(each.split()) for each in re.split(r"\\n\\s*\\n", open(sys.argv[2], encoding="utf-8").read())]
start = time.perf_counter()
for _ in parser.pipe(filter(None, paragraphs)):
    pass
print(time.perf_counter() - start)
"""


@dataclass
class Run:
    report: dict
    seconds: float
    megabytes: float


@dataclass
class Bench:
    store: object
    data: Path
    scratch: Path
    met: bool = True

    def novel(self, words, suffix):
        return next(path for path in (self.data / "novels").iterdir() if words in path.name and path.suffix == suffix)

    def bring(self, world, path, *options):
        settings = self.store.settings
        address = ManagedServer(settings).start()
        environment = os.environ | {
            "CANONRY_HOME": str(settings.home),
            "CANONRY_NEO4J_URI": address.uri,
            "CANONRY_NEO4J_USER": address.user,
            "CANONRY_NEO4J_PASSWORD": address.password,
        }
        command = [sys.executable, "-m", "api.cli.main", "import", str(path), "-u", world.id, "--json", *options]
        start = time.perf_counter()
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            printed = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, command
        return Run(json.loads(printed), time.perf_counter() - start, usage.ru_maxrss / 1024)

    def check(self, what, is_met, figure=""):
        self.met &= bool(is_met)
        print(f"| {what} | {figure} | {'yes' if is_met else 'NO'} |", flush=True)


def entities(world):
    return world.canon("entities(first: 500) { nodes { id kind name aliases } }")["entities"]["nodes"]


def oz(bench):
    world, text = World.create(bench.store), bench.novel("oz", ".txt")
    bench.bring(world, text, "--accept")
    first = entities(world)
    parser = load_parser(Settings().spacy_model, Settings().cache)
    most = extract(read_document(text.name, text.read_text(encoding="utf-8")).passages, parser).entities[:20]
    # A stricter test than equal names: any new entity that has all the words of one of theirs, or only such words.
    theirs = [set(name_key(name).split()) for each in most for name in (each.name, *(it.name for it in each.aliases))]
    for suffix in (".html", ".pdf"):
        before = {each["id"] for each in entities(world)}
        bench.bring(world, bench.novel("oz", suffix), "--accept")
        new = [each["name"] for each in entities(world) if each["id"] not in before]
        twins = [
            name for name in new if any(its <= (own := set(name_key(name).split())) or own <= its for its in theirs)
        ]
        bench.check(f"Oz as {suffix} adds no duplicate of the top 20", not twins, f"{len(first)} entities; new: {new}")
    for pair in (("Wicked Witch of the East", "Wicked Witch of the West"), ("Oz", "Land of Oz")):
        found = [world.entity(name, "id kind") for name in pair]
        bench.check(" and ".join(pair) + " stay apart", all(found) and found[0] != found[1])


def dracula(bench):
    book = bench.novel("dracula", ".txt")
    model = load_parser(Settings().spacy_model, Settings().cache).path
    alone = float(subprocess.check_output([sys.executable, "-c", _SPACY_ALONE, str(model), str(book)]))
    whole = bench.bring(World.create(bench.store), book)
    figures = f"{whole.seconds:.1f} s against {alone:.1f} s: {whole.seconds / alone:.2f}"
    bench.check("Dracula takes at most twice spaCy's parse", whole.seconds <= 2 * alone, figures)
    bench.check("under 1,500 MB", whole.megabytes < 1500, f"{whole.megabytes:.0f} MB")
    text, quarter = book.read_text(encoding="utf-8"), bench.scratch / "quarter.txt"
    quarter.write_text(text[: len(text) // 4], encoding="utf-8")
    part = bench.bring(World.create(bench.store), quarter)
    bench.check("at most four times its first quarter", whole.seconds <= 4 * part.seconds, f"{part.seconds:.1f} s")


def vault(bench):
    folder = shutil.copytree(bench.data / "obsidian-thellade" / "vault", bench.scratch / "vault")
    world = World.create(bench.store)
    first = bench.bring(world, folder, "--accept", "--visibility", "public")
    thellade.check(bench, world, folder, first.report)
    note = next(folder.rglob("Boba.md"))
    edited = note.read_text(encoding="utf-8").replace("## History\n", "## History\nA lighthouse was built here.\n", 1)
    note.write_text(edited, encoding="utf-8")
    again = bench.bring(world, folder, "--accept", "--visibility", "public")
    figures = f"{again.seconds:.1f} s against {first.seconds:.1f} s: 1/{first.seconds / again.seconds:.1f}"
    is_only = [each["title"] for each in again.report["edited"]] == ["Boba"]
    bench.check("One edited note takes a twentieth", is_only and 20 * again.seconds <= first.seconds, figures)


PARTS = {"oz": oz, "dracula": dracula, "vault": vault}


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default all")
    given = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch, running_store(Path(scratch, "home")) as store:
        bench = Bench(store, given.data, Path(scratch))
        warming = bench.scratch / "warming.txt"
        warming.write_text(
            "Mara Voss is a pilot. Mara lives in Saltmere, and owns a brass telescope.", encoding="utf-8"
        )
        bench.bring(World.create(store), warming, "--accept")
        print("| Target | Measured | Met |\n|---|---|---|")
        for name in given.parts or PARTS:
            PARTS[name](bench)
    return 0 if bench.met else 1


if __name__ == "__main__":
    sys.exit(main())
