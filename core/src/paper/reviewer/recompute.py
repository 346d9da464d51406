"""Recomputes the report's intervals from scores.csv, and compares them with those that bundle.json records.

It needs only numpy. Exit 0: every interval is as recorded. Exit 1: some interval is not.
"""

import csv
import json
import sys
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).parent
SETTINGS = json.loads((HERE / "intervals.json").read_text("utf-8"))
ALPHA = SETTINGS["alpha"]


def estimate(values: NDArray[Any], clusters: NDArray[Any], is_binary: bool) -> list[float]:
    """The mean and its interval's ends, with NaN for what there are too few cases to compute."""
    scored = ~np.isnan(values)
    cluster = np.unique(clusters[scored], return_inverse=True)[1]
    sums, sizes, n = np.bincount(cluster, values[scored]), np.bincount(cluster), scored.sum()
    mean = sums.sum() / n if n else np.nan
    if is_binary and len(sums) == n > 0:  # Wilson's interval
        z, k = NormalDist().inv_cdf(1 - ALPHA / 2), sums.sum()
        centre, margin = (k + z * z / 2) / (n + z * z), z * np.sqrt(k * (n - k) / n + z * z / 4) / (n + z * z)
        return [mean, centre - margin, centre + margin]
    if len(sums) < 2:
        return [mean, np.nan, np.nan]
    ends = []
    for seed in SETTINGS["seeds"]:  # the percentile bootstrap over clusters
        rng = np.random.default_rng(seed)
        draws = (rng.integers(0, len(sums), size=len(sums)) for _ in range(SETTINGS["resamples"]))
        ends.append(np.quantile([sums[i].sum() / sizes[i].sum() for i in draws], [ALPHA / 2, 1 - ALPHA / 2]))
    return [mean, *np.mean(ends, axis=0)]


def show(name: str, found: list[float], recorded: list[float | None], style: dict[str, Any]) -> bool:
    """Prints one line in the report's units: percent, or points, for a share."""
    expected = np.array(recorded, dtype=float)
    is_same = np.allclose(found, expected, rtol=1e-9, atol=1e-9, equal_nan=True)
    shown = style["factor"] * ((1 + np.array(found)) / 2 if style.get("win_rate") else np.array(found))
    mean, lo, hi = ("NA" if np.isnan(x) else f"{round(x, 12) + 0:.{style['decimals']}f}" for x in shown)
    print(f"{name}: {mean} ({lo} to {hi})", "as recorded" if is_same else f"DIFFERS from the recorded {recorded}")
    return bool(is_same)


def main() -> int:
    events = json.loads((HERE / "bundle.json").read_text("utf-8"))["events"]
    bodies = (event["body"] for event in events if event["type"] == "run_evaluated")
    results = next(body["results"] for body in bodies if body["run"] == SETTINGS["run"])
    with open(HERE / "scores.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))[1:]

    def column(index: int) -> NDArray[Any]:
        return np.array([float(row[index] or "nan") for row in rows])

    same = []
    for own, style in zip(results["conditions"], SETTINGS["conditions"], strict=True):
        found = estimate(column(style["column"]), column(1), style["binary"])
        same.append(show(f"{own['metric']}, {own['name']}", found, [own["mean"], own["ci_lo"], own["ci_hi"]], style))
    for own, style in zip(results["contrasts"], SETTINGS["contrasts"], strict=True):
        baseline, candidate = map(column, style["columns"])
        found = estimate(candidate - baseline, column(1), is_binary=False)
        name = f"{own['metric']}, {own['candidate']} - {own['baseline']}"
        same.append(show(name, found, [own["mean_diff"], own["ci_lo"], own["ci_hi"]], style))
    print(f"{sum(same)} of {len(same)} intervals at level {1 - ALPHA:g} are as recorded.")
    return 0 if all(same) else 1


if __name__ == "__main__":
    sys.exit(main())
