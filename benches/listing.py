#!/usr/bin/env python3
"""Times `barriers`, `compare` and `asm` in every format, with `javap -c -p` on the same classes beside them."""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

FORMATS = {"barriers": ["text", "json"], "compare": ["text", "json", "markdown", "html"], "asm": ["text", "json"]}


def measure(command: list[str], runs: int) -> tuple[float, int]:
    """Gives the least time in milliseconds, and the most memory in MB."""
    results: list[tuple[float, int]] = []
    for _ in range(runs):
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        if status:
            raise SystemExit(f"{' '.join(command[:5])} failed")
        results.append((1000 * (time.perf_counter() - start), usage.ru_maxrss >> 10))
    return min(results)[0], max(memory for _, memory in results)


def main() -> None:
    jdk = Path(shutil.which("javap") or "").resolve().parent.parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="*", default=[str(jdk / "jmods/java.base.jmod")], help="jars and jmods")
    parser.add_argument("--jfence", default="target/release/jfence")
    parser.add_argument("--runs", type=int, default=2)
    options = parser.parse_args()
    print("| input | command | ms | MB | javap's time over this |\n|---|---|--:|--:|--:|")
    for archive in options.archives:
        with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(archive) as packed:
            classes = [packed.extract(name, folder) for name in packed.namelist() if name.endswith(".class")]
            rows = {"javap -c -p": measure(["javap", "-c", "-p", *classes], options.runs)}
        for command, formats in FORMATS.items():
            for form in formats:
                rows[f"{command} --format {form}"] = measure([options.jfence, command, archive, "--format", form], options.runs)
        for name, (milliseconds, memory) in rows.items():
            ratio = rows["javap -c -p"][0] / milliseconds
            print(f"| {Path(archive).name} | `{name}` | {milliseconds:.0f} | {memory} | {ratio:.1f}× |", flush=True)


main()
