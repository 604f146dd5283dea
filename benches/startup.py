#!/usr/bin/env python3
"""Times whole commands on source files: `jfence run` beside `java File.java`, and `jfence compile` beside javac.

Each command's fastest run counts. With several files, the times and ratios are geometric means.
"""

import argparse
import subprocess
import tempfile
import time
from statistics import geometric_mean


def milliseconds(command: list[str], runs: int) -> float:
    times: list[float] = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, check=True, stdin=subprocess.DEVNULL, capture_output=True)
        times.append(1000 * (time.perf_counter() - start))
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="programs of one .java file each, which exit with status 0")
    parser.add_argument("--jfence", default="target/release/jfence")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    print("| command | jfence, ms | OpenJDK, ms | ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for ours, theirs in [(["run"], ["java"]), (["compile", "-d", folder], ["javac", "-d", folder])]:
            own, peer = (
                geometric_mean(milliseconds([*command, file], options.runs) for file in options.files)
                for command in ([options.jfence, *ours], theirs)
            )
            print(f"| `{ours[0]}` | {own:.1f} | {peer:.0f} | {peer / own:.1f} |")


if __name__ == "__main__":
    main()
