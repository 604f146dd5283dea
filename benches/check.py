#!/usr/bin/env python3
"""Time `jfence check` from source to report: litmus tests under aarch64, and the library's classes."""
import argparse
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LITMUS = ROOT / "tests/litmus"


def ring(threads: int) -> str:
    """Store buffering around a ring, as in EightSB_volatile."""
    actors = "".join(
        f"volatile int x{i}; @Actor public void actor{i}(Result r) {{ x{i} = 1; r.r{i} = x{(i + 1) % threads}; }}\n"
        for i in range(threads)
    )
    fields = ", ".join(f"r{i}" for i in range(threads))
    return (
        "import org.openjdk.jcstress.annotations.*;\n"
        "@JCStressTest @State @Outcome(expect = Expect.ACCEPTABLE) public class Ring {\n"
        f"@org.openjdk.jcstress.annotations.Result public static class Result {{ public int {fields}; }}\n{actors}}}\n"
    )


def seconds(command: list[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jfence", default=ROOT / "target/release/jfence")
    jfence = parser.parse_args().jfence
    with tempfile.TemporaryDirectory() as folder:
        ten = Path(folder, "Ring.java")
        ten.write_text(ring(10))
        small = [path for path in LITMUS.glob("*.java") if "mixed" not in path.name and "Eight" not in path.name]
        rows = {f"{len(small)} small tests": small, "ring of eight": [LITMUS / "EightSB_volatile.java"], "ring of ten": [ten]}
        for name, files in rows.items():
            command = [jfence, "check", *files, "--model=aarch64", "--strategy=conservative"]
            print(f"{name:24} {statistics.median(seconds(command) for _ in range(9)):8.3f} s", flush=True)
    for name in ["Latch", "Queue", "Map", "Reentrant", "Stamped"]:
        for model in ["java", "aarch64"]:
            command = [jfence, "check", ROOT / "tests/races/Library.java", f"--test={name}Three", f"--model={model}"]
            print(f"{name + 'Three ' + model:24} {seconds(command):8.3f} s", flush=True)
    print(f"largest process {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")


main()
