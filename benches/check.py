#!/usr/bin/env python3
"""Times `jfence check` from source to report, beside herd7 on litmus tests and Java PathFinder on whole programs."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PATIENCE_SECONDS = 25


def java_ring(threads: int) -> str:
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


def assembly_ring(threads: int) -> str:
    """The same, as the conservative strategy maps it to AArch64."""
    code = ["MOV W0,#1", "DMB ISH", "STR W0,[X1]", "DMB ISH", "LDR W2,[X3]", "DMB ISHLD"]
    registers = " ".join(f"{i}:X1=x{i}; {i}:X3=x{(i + 1) % threads};" for i in range(threads))
    rows = [[f"P{i}" for i in range(threads)], *([instruction] * threads for instruction in code)]
    stale = " /\\ ".join(f"{i}:X2=0" for i in range(threads))
    return "\n".join(["AArch64 Ring", f"{{ {registers} }}", *(f"{' | '.join(row)} ;" for row in rows), f"exists ({stale})\n"])


def seconds(command: list[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def litmus(jfence: str, herd7: str, folder: Path) -> None:
    print("| threads | jfence, s | herd7, s | ratio |\n|---|--:|--:|--:|")
    source, assembly = folder / "Ring.java", folder / "Ring.litmus"
    for threads in [2, 4, 8, 10]:
        source.write_text(java_ring(threads))
        assembly.write_text(assembly_ring(threads))
        commands = [[jfence, "check", source, "--model=aarch64", "--strategy=conservative"], [herd7, assembly]]
        ours, theirs = (statistics.median(seconds(command) for _ in range(5)) for command in commands)
        print(f"| {threads} | {ours:.3f} | {theirs:.3f} | {theirs / ours:.1f} |", flush=True)


def pathfinder(jpf: Path, source: Path, folder: Path) -> tuple[str, float]:
    """Gives its verdict and its time. It runs on the JDK in JPF_JAVA_HOME, and compiling is not counted."""
    tools = Path(os.environ["JPF_JAVA_HOME"], "bin")
    if subprocess.run([tools / "javac", "-d", folder, source], capture_output=True).returncode:
        return "needs a newer Java", 0
    command = [tools / "java", "-ea", "-cp", "build/jpf.jar", "gov.nasa.jpf.tool.RunJPF", f"+classpath={folder}", source.stem]
    start = time.perf_counter()
    try:
        printed = subprocess.run(command, cwd=jpf, capture_output=True, text=True, timeout=PATIENCE_SECONDS).stdout
    except subprocess.TimeoutExpired:
        return "did not finish", PATIENCE_SECONDS
    is_its_own_fault = "error #1" not in printed or "NoSuchMethod" in printed or "UnsatisfiedLink" in printed
    verdict = "passed" if "no errors detected" in printed else "cannot run it" if is_its_own_fault else "failed"
    return verdict, time.perf_counter() - start


def programs(jfence: str, jpf: Path, sources: list[Path], folder: Path) -> None:
    print("| program | jfence | s | JPF | s |\n|---|---|--:|---|--:|")
    for source in sources:
        start = time.perf_counter()
        status = subprocess.run([jfence, "check", source], stdout=subprocess.DEVNULL).returncode
        ours = time.perf_counter() - start
        verdict, theirs = pathfinder(jpf, source, folder)
        own = {0: "passed", 1: "failed", 3: "incomplete"}[status]
        print(f"| {source.stem} | {own} | {ours:.2f} | {verdict} | {theirs:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jfence", default=str(ROOT / "target/release/jfence"))
    peers = parser.add_subparsers(dest="peer", required=True)
    peers.add_parser("herd7").add_argument("program", nargs="?", default="herd7")
    jpf = peers.add_parser("jpf")
    jpf.add_argument("home", type=Path, help="a built jpf-core")
    jpf.add_argument("sources", nargs="+", type=Path, help="programs of one file each")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.peer == "herd7":
            litmus(options.jfence, options.program, Path(folder))
        else:
            programs(options.jfence, options.home, options.sources, Path(folder))


main()
