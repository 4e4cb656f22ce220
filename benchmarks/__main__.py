import importlib
import tempfile
from pathlib import Path

import click

from benchmarks.bench import Bench

GROUPS = ["reader", "packages", "tricks", "frames", "verdicts", "author", "features", "classroom", "others"]


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
@click.option("--runs", default=5, show_default=True, help="Interleaved runs, of which the median is given.")
@click.option("--pyodide-url", help="A mirror of Pyodide's packages, for the group `packages`.")
def main(groups: tuple[str, ...], runs: int, pyodide_url: str | None) -> None:
    """Time Tiza beside its peers, on an otherwise idle machine."""
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), runs, pyodide_url)
        for group in groups or GROUPS:
            print(f"\n## {group}\n", flush=True)
            importlib.import_module(f"benchmarks.{group}").run(bench)


main()
