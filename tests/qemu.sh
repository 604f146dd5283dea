#!/bin/bash
# Builds jfence for another CPU, and runs a stress test and programs with it under qemu-user.
#
# Usage: tests/qemu.sh aarch64|riscv64 [FOLDER...]
#
# Each Name.java that has a Name.out beside it must print that, and exit with the status in
# Name.exit, or 0. Those that need a JDK are left out. It needs Debian's qemu-user and
# gcc-CPU-linux-gnu, and Rust's standard library for the target: `rustup target add`, or else rust-src with
# RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std.
set -euo pipefail

cpu=${1:-}
case $cpu in
    # The second has no LSE.
    aarch64) target=aarch64-unknown-linux-gnu models=(max cortex-a53) ;;
    riscv64) target=riscv64gc-unknown-linux-gnu models=(rv64) ;;
    *) echo "usage: $0 aarch64|riscv64 [FOLDER...]" >&2; exit 2 ;;
esac
shift
root=$(dirname "$0")/..
[ $# -gt 0 ] || set -- "$root/tests/runtime" "$root/tests/programs"

cargo build --manifest-path "$root/Cargo.toml" --target-dir "$root/target" --target "$target" \
    --config "target.$target.linker='$cpu-linux-gnu-gcc'" \
    --config profile.dev.opt-level=1 --config "profile.dev.package.'*'.opt-level=1" --config profile.dev.debug-assertions=false

emulate() {
    JFENCE_JDK=none timeout 300 "qemu-$cpu" -cpu "$model" -L "/usr/$cpu-linux-gnu" "$root/target/$target/debug/jfence" "$@" </dev/null
}

runs=0 failures=0
# qemu needs no flush of the instruction cache, so only the code can show that there is one.
if [ "$cpu" = riscv64 ]; then
    binary=$root/target/$target/debug/jfence
    routine=$(riscv64-linux-gnu-nm "$binary" | grep -o '[^ ]*host3cpu12publish_code.*')
    code=$(riscv64-linux-gnu-objdump --disassemble="$routine" "$binary")
    grep -A1 'li.a7,259' <<<"$code" | grep ecall >/dev/null || { echo "FAILED: no riscv_flush_icache"; failures=1; }
fi
for model in "${models[@]}"; do
    runs=$((runs + 1))
    emulate stress "$root/examples/StoreBuffering.java" || failures=$((failures + 1))
    while read -r expected; do
        program=${expected%.out}
        wanted=0
        [ ! -e "$program.exit" ] || wanted=$(<"$program.exit")
        # Few of the programs run for long enough to be optimised by default.
        for tier in hot early; do
            status=0
            output=$(emulate run "$program.java" --optimise "$tier" 2>/dev/null) || status=$?
            runs=$((runs + 1))
            if [ "$status" != "$wanted" ] || [ "$output" != "$(<"$expected")" ]; then
                echo "FAILED on $model under $tier with status $status: $program.java"
                failures=$((failures + 1))
            fi
        done
    done < <(find "$@" -name '*.out' -not -path '*/programs/jdk/*' | sort)
done
echo "$failures of $runs runs failed"
[ "$runs" -gt 0 ] && [ "$failures" = 0 ]
