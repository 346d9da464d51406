"""Times the Python package: its import, `compare` on a frame beside evalstats, and a run of instant functions."""

import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import evalstats
import pandas as pd
import sealbook

from speed import REPEATS, median_seconds, write_scores

PAIRS = 10_000
CASES = 10_000
TIMED_IMPORT = "import time; start = time.perf_counter(); import sealbook; print(time.perf_counter() - start)"


def import_seconds() -> float:
    """Each in a new interpreter, whose own start is not counted."""
    line = [sys.executable, "-c", TIMED_IMPORT]
    return statistics.median(float(subprocess.check_output(line)) for _ in range(REPEATS))


def compare_seconds(frame: pd.DataFrame) -> float:
    def compare() -> None:
        contrast = sealbook.compare(frame, baseline="v0").contrasts[0]
        if contrast.n != PAIRS or contrast.ci_lo is None:
            raise SystemExit("Sealbook did other work than was asked")

    return median_seconds(compare)


def evalstats_seconds(frame: pd.DataFrame) -> float:
    return median_seconds(lambda: evalstats.compare(evalstats.load_from(frame), factors="model", baseline="v0"))


def run_seconds(folder: Path) -> float:
    """The whole of `run`, from the freeze to the verdict, with every output stored on disk."""
    cases = [{"id": number, "input": f"Say {number}", "label": str(number)} for number in range(CASES)]
    conditions = {"old": lambda: "0", "new": lambda case: case["input"][4:]}
    study = sealbook.Study.create(folder, cases=cases, conditions=conditions, metrics={"right": "exact_match"})
    start = time.perf_counter()
    study.run(progress=False)
    seconds = time.perf_counter() - start
    if sealbook.Study.open(folder).status().to_dict()["outputs"] != 2 * CASES or not study.verify():
        raise SystemExit("Sealbook did not store every output")
    return seconds


def main() -> None:
    warnings.simplefilter("ignore")
    logging.getLogger("sealbook").setLevel(logging.ERROR)
    print(f"import sealbook: {1000 * import_seconds():.0f} ms", flush=True)
    # Not in the system's temporary folder, which may be kept in memory.
    with tempfile.TemporaryDirectory(dir=".") as name:
        folder = Path(name).resolve()
        os.environ["XDG_DATA_HOME"] = str(folder / "data")
        frame = pd.read_csv(write_scores(folder / "scores.csv", PAIRS, 2, 1))
        print(f"compare on a frame of {PAIRS:,} pairs: {compare_seconds(frame):.3f} s")
        print(f"  evalstats {evalstats_seconds(frame):.3f} s", flush=True)
        seconds = statistics.median(run_seconds(folder / f"study-{repeat}") for repeat in range(3))
        print(f"run of {2 * CASES:,} outputs: {seconds:.2f} s, which is {2 * CASES / seconds:,.0f} a second")


if __name__ == "__main__":
    main()
