"""Time and memory to read clean CSV files, against pandas' read_csv in the same run."""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd

from pcatheory.reading.tables import read_table

PLAIN, LABELED = {"float_format": "%.6f", "index": False}, {"float_format": "%.6f"}
COMMAS = {"sep": ";", "decimal": ","}
# The rows, the columns, how the file is written, and what pandas must be told.
CASES = {
    "6 decimals": (10**6, 20, PLAIN, {}),
    "17 digits": (10**6, 20, {"index": False}, {}),
    "labels, decimal commas": (10**6, 20, LABELED | COMMAS, COMMAS),
    "6 decimals, short": (10**5, 10, PLAIN, {}),
    "6 decimals, wide": (2000, 1000, PLAIN, {}),
    "labels that all differ": (300_000, 10, LABELED, {}),
}


def write(path, rows, columns, is_unique, **style):
    """Ten thousand random rows, repeated: writing a million takes far longer than reading them."""
    random, count = np.random.default_rng(0), rows if is_unique else min(rows, 10_000)
    labels = [f"s{k}" for k in range(count)] if is_unique else random.choice(["Adelie", "Gentoo"], count)
    frame = pd.DataFrame(random.normal(size=(count, columns)), index=labels).add_prefix("x")
    header, body = frame.to_csv(lineterminator="\n", **style).split("\n", 1)
    path.write_text(f"{header}\n{body * (rows // count)}", encoding="utf-8")


def seconds(read, path, **options):
    """Wall time, and processor time summed over threads."""
    wall, processor = time.perf_counter(), time.process_time()
    read(path, **options)
    return time.perf_counter() - wall, time.process_time() - processor


def peak_over_array(path):
    tracemalloc.start()
    values = read_table(path).values
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / values.nbytes


def main():
    print(f"pandas {pd.__version__}, best of 5")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, (rows, columns, style, options) in CASES.items():
            write(path, rows, columns, "differ" in name, **style)
            runs = [(seconds(read_table, path), seconds(pd.read_csv, path, **options)) for _ in range(5)]
            ours, theirs = np.min(runs, axis=0)
            wall, processor = ours / theirs
            print(
                f"{name}: {ours[0]:.2f} s against {theirs[0]:.2f} s, ratio {wall:.2f} "
                f"(processor time {processor:.2f}); peak memory {peak_over_array(path):.2f} of the array"
            )


if __name__ == "__main__":
    main()
