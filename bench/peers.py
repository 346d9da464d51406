"""Times other tools' bootstraps on the data that Sealbook was just timed on, and prints the table."""

import json
import statistics
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import evalci.stats
import numpy as np
import scipy.stats
from numpy.typing import NDArray

Floats = NDArray[np.float64]
ROOT = Path(__file__).parent.parent
RESAMPLES, SEED, BATCH = 10_000, 20260921, 50
# Tools that take one contrast at a time are timed on this many, and scaled to the rest.
MOST_CONTRASTS = 10
# Past this, their whole matrix of draws takes more memory than most machines have.
MOST_PAIRS = 10_000


def with_scipy(contrasts: Floats) -> float:
    def lower_end(differences: Floats) -> float:
        random = np.random.default_rng(SEED)
        found = scipy.stats.bootstrap((differences,), np.mean, n_resamples=RESAMPLES, method="percentile", rng=random)
        return float(found.confidence_interval.low)

    ends = [lower_end(differences) for differences in contrasts]
    return ends[0]


def with_evalci(contrasts: Floats) -> float:
    ends = [
        evalci.stats.paired_bootstrap_ci(differences, n_resamples=RESAMPLES, rng=np.random.default_rng(SEED))
        for differences in contrasts
    ]
    return float(ends[0][0])


def with_numpy(contrasts: Floats) -> float:
    """In batches. Several contrasts share their draws through one product of matrices, as in Sealbook."""
    random, pairs = np.random.default_rng(SEED), contrasts.shape[1]

    def means(drawn: NDArray[np.int64]) -> Floats:
        if len(contrasts) == 1:
            return np.asarray(contrasts[0][drawn].mean(axis=1, keepdims=True))
        counts = np.array([np.bincount(row, minlength=pairs) for row in drawn], dtype=np.float64)
        return np.asarray(counts @ contrasts.T / pairs)

    batches = [means(random.integers(0, pairs, size=(BATCH, pairs))) for _ in range(RESAMPLES // BATCH)]
    return float(np.quantile(np.concatenate(batches), [0.025, 0.975], axis=0)[0][0])


def measure(tool: Callable[[Floats], float], contrasts: Floats) -> dict[str, float]:
    timed = contrasts if tool is with_numpy else contrasts[:MOST_CONTRASTS]
    times = []
    tracemalloc.start()
    for _ in range(5 if contrasts.size <= MOST_PAIRS else 1):
        start = time.perf_counter()
        lower_end = tool(timed)
        times.append((time.perf_counter() - start) * len(contrasts) / len(timed))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"seconds": statistics.median(times), "bytes": peak, "lower_end": lower_end}


def main() -> None:
    own = {name: json.loads((ROOT / f"target/bench/{name}.json").read_text()) for name in ("native", "chromium")}
    print("| Work | Tool | Seconds | Times scipy's speed | Peak MB | The test adds |")
    for index, work in enumerate(json.loads((ROOT / "bench/works.json").read_text())):
        pairs, count = work["pairs"], work["contrasts"]
        contrasts = ((np.arange(pairs * count) * 7919 % 1_000_003) ** 2 % 1_000_003 / 1_000_003 - 0.5).reshape(
            count, -1
        )
        tools = {"scipy": with_scipy, "evalci": with_evalci} if pairs <= MOST_PAIRS else {}
        found = {name: measure(tool, contrasts) for name, tool in (tools | {"batched numpy": with_numpy}).items()}
        found |= {f"Sealbook, {name}": results[index] for name, results in own.items()}
        for name, result in found.items():
            if abs(result["lower_end"] - found["batched numpy"]["lower_end"]) > 1e-9:
                raise SystemExit(f"{name} found another interval, so it did other work")
            cells = [
                f"{result['seconds']:.2f}",
                f"{found['scipy']['seconds'] / result['seconds']:.1f}" if "scipy" in found else "",
                f"{result['bytes'] / 1e6:.1f}" if "bytes" in result else "",
                f"{result['test_seconds'] / result['seconds']:.0%}" if "test_seconds" in result else "",
            ]
            print(f"| {pairs:,} × {count} | {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
