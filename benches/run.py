#!/usr/bin/env python3
"""Times the kernels under jfence and under every installed HotSpot, and prints a Markdown table.

A kernel prints its result, and on standard error `best_ns N`: its fastest of 12 rounds, so both
sides are measured warm. Each side's best process counts, and the results must agree. A ratio is
the fastest HotSpot's time over jfence's: above 1, jfence is faster. A kernel's `// class-path:`
line names jars that Debian's packages put in /usr/share/java.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
STRATEGIES = ["conservative", "cookbook", "optimal"]


def best(commands: list[list[str]]) -> tuple[float, str]:
    """Gives the least time in milliseconds, and what the kernel printed."""
    results: list[tuple[float, str]] = []
    for command in commands:
        finished = subprocess.run(command, capture_output=True, text=True, timeout=120)
        found = re.search(r"best_ns (\d+)", finished.stderr)
        if finished.returncode or not found:
            sys.exit(f"{' '.join(command)} ended with status {finished.returncode}:\n{finished.stderr}")
        results.append((int(found[1]) / 1e6, finished.stdout))
    if len({printed for _, printed in results}) > 1:
        sys.exit(f"{' '.join(commands[0])} does not always print the same")
    return min(results)


def hotspots() -> list[str]:
    found = [shutil.which("java"), *Path("/usr/lib/jvm").glob("*/bin/java")]
    return sorted({str(Path(java).resolve()) for java in found if java})


def jars(source: Path) -> list[str]:
    named = re.search(r"^// class-path: (.*)$", source.read_text(), re.MULTILINE)
    return [f"/usr/share/java/{jar}" for jar in named[1].split()] if named else []


def row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def table(folder: Path, jfence: str, strategies: list[str], repeats: int) -> None:
    sources = sorted(folder.glob("*.java"))
    javas = hotspots() * repeats
    ratios: dict[str, list[float]] = {strategy: [] for strategy in strategies}
    row([folder.name, "HotSpot", *strategies])
    row(["---", *["---:"] * (len(strategies) + 1)])
    with tempfile.TemporaryDirectory() as classes:
        every_jar = ":".join(jar for source in sources for jar in jars(source))
        subprocess.run(["javac", "-nowarn", "-cp", every_jar or classes, "-d", classes, *sources], check=True)
        for source in sources:
            theirs, expected = best([[java, "-cp", ":".join([classes, *jars(source)]), source.stem] for java in javas])
            command = [jfence, "run", str(source), *(["-cp", ":".join(jars(source))] if jars(source) else [])]
            cells = [source.stem, f"{theirs:.1f} ms"]
            for strategy in strategies:
                ours, printed = best([[*command, "--strategy", strategy] for _ in javas])
                if printed != expected:
                    sys.exit(f"{source.stem} printed {printed.strip()}, but on HotSpot {expected.strip()}")
                ratios[strategy].append(theirs / ours)
                cells.append(f"{theirs / ours:.2f}×")
            row(cells)
    row(["geometric mean", "", *(f"**{statistics.geometric_mean(each):.2f}×**" for each in ratios.values())])
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, help="default: every folder of kernels in benches/")
    parser.add_argument("--jfence", default=str(HERE.parent / "target/release/jfence"))
    parser.add_argument("--strategy", action="append", choices=STRATEGIES, help="default: all")
    parser.add_argument("--repeats", type=int, default=2, help="processes for each HotSpot; jfence gets their total")
    options = parser.parse_args()
    kernels = (source for source in HERE.glob("*/*.java") if "best_ns" in source.read_text())
    for folder in options.folders or sorted({source.parent for source in kernels}):
        table(folder, options.jfence, options.strategy or STRATEGIES, options.repeats)


if __name__ == "__main__":
    main()
