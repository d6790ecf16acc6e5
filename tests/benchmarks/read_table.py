"""Time and memory to read a million rows of 20 columns, against pandas' read_csv in the same run.

Run `python tests/benchmarks/read_table.py [ROWS]`.
"""

import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd

from pcatheory.reading.tables import read_table

CASES = {
    "6 decimals": ({"float_format": "%.6f", "index": False}, {}),
    "17 digits": ({"index": False}, {}),
    "labels, decimal commas": (
        {"float_format": "%.6f", "sep": ";", "decimal": ","},
        {"sep": ";", "decimal": ","},
    ),
}


def write(path, rows, **style):
    """Ten thousand random rows, repeated: writing a million takes far longer than reading them."""
    random = np.random.default_rng(0)
    labels = random.choice(["Adelie", "Chinstrap", "Gentoo"], 10_000)
    frame = pd.DataFrame(random.normal(size=(10_000, 20)), index=labels).add_prefix("x")
    header, body = frame.to_csv(lineterminator="\n", **style).split("\n", 1)
    path.write_text(f"{header}\n{body * (rows // 10_000)}", encoding="utf-8")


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
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    print(f"{rows:,} rows, pandas {pd.__version__}, best of 5")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, (style, options) in CASES.items():
            write(path, rows, **style)
            runs = [(seconds(read_table, path), seconds(pd.read_csv, path, **options)) for _ in range(5)]
            ours, theirs = np.min(runs, axis=0)
            wall, processor = ours / theirs
            print(
                f"{name}: {ours[0]:.2f} s against {theirs[0]:.2f} s, ratio {wall:.2f} "
                f"(processor time {processor:.2f}); peak memory {peak_over_array(path):.2f} of the array"
            )


if __name__ == "__main__":
    main()
