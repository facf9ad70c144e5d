"""`./run docs`."""

import argparse
import sys
from pathlib import Path

from tools.manual.building import build
from tools.manual.pages import ManualError

ROOT = Path(__file__).resolve().parents[2]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="./run docs", description="Build the manual, and check its links.")
    parser.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="by default dist/site or dist/wiki")
    parser.add_argument("--wiki", action="store_true", help="make flat pages for a GitHub wiki, and not a site")
    given = parser.parse_args(arguments)
    folder = given.folder or ROOT / "dist" / ("wiki" if given.wiki else "site")
    try:
        pages = build(ROOT, folder, given.wiki)
    except (ManualError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Built {pages} pages, and their links hold. Start at {folder / ('Home.md' if given.wiki else 'index.html')}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
