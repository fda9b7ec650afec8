"""`read_table` with no options, beside pandas told exactly how each file is written.

python -m benchmarks.tables [FOLDER]

FOLDER holds real files and an expected.tsv with the columns file, y, x, rows, rows_used and
coef_intercept_first. Lists in it are joined by "|", and a number stands for a column's position.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import peak_megabytes, seconds_taken
from linreg_helpers import least_squares, predict_rows, prepare, read_table
from linreg_helpers.own_data.lab import OwnDataLab

Reader = Callable[[], pd.DataFrame]


def sales(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(rows)
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 1500, rows), "D")
    area = rng.uniform(20, 300, rows).round(1)
    return pd.DataFrame(
        {
            "town": rng.choice(["Leeds", "York", "Bath", "Orléans"], rows),
            "sold": days,
            "area": np.where(rng.random(rows) < 0.02, np.nan, area),
            "rooms": rng.integers(1, 8, rows),
            "price": (3000 * area + rng.normal(0, 9000, rows)).round(2),
        }
    )


def files(rows: int, path: Path) -> Iterator[tuple[str, Reader]]:
    """Write one kind of file after another to `path`, and give pandas' best way to read each."""
    table = sales(rows)
    csv = partial(pd.read_csv, path, parse_dates=["sold"])
    numbers = table[["area", "rooms", "price"]]
    numbers.to_csv(path, index=False)
    yield "numbers only", partial(pd.read_csv, path)
    numbers.to_csv(path, index=False, sep=" ", na_rep="NA")
    yield "numbers between spaces", partial(pd.read_csv, path, sep=r"\s+")
    table.to_csv(path, index=False, na_rep="?")
    yield "words, dates and gaps", partial(csv, na_values="?")
    european = {"sep": ";", "decimal": ",", "encoding": "cp1252", "date_format": "%d.%m.%Y"}
    table.to_csv(path, index=False, **european)
    yield "semicolons, decimal commas, Windows-1252", partial(csv, **european)
    table.assign(price=table["price"].map("{:,.2f}".format)).to_csv(path, index=False)
    yield "thousands commas", partial(csv, thousands=",")
    seconds = pd.Timestamp("2020-01-01") + pd.to_timedelta(np.arange(rows), "s")
    table.assign(sold=seconds).to_csv(path, index=False)
    yield "a different time on every row", csv
    path.write_text(f"Made-up sales\n\n{table.to_csv(index=False)}\nSource: made up\n", "utf-8")
    yield "a title and a footnote", partial(csv, skiprows=2, nrows=rows)
    if rows <= 100_000:  # a million rows would unpack to more than the 200 MB limit
        with path.open("wb") as file:
            table.to_excel(file, index=False, engine="openpyxl")
        yield "xlsx (pandas with calamine)", partial(pd.read_excel, path, engine="calamine")


def compare_speed() -> None:
    print("| File | Rows | MB | read_table (s) | pandas (s) | Ratio | Traced MB, ours / pandas |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table"
        ours = partial(read_table, path)
        for rows in (100_000, 1_000_000):
            for name, peer in files(rows, path):
                pd.testing.assert_frame_equal(ours(), peer(), check_dtype=False)
                turns = [(seconds_taken(ours), seconds_taken(peer)) for _turn in range(7)]
                mine, theirs = np.min(turns, axis=0)
                print(
                    f"| {name} | {rows:,} | {path.stat().st_size / 1e6:.0f} | {mine:.3f} "
                    f"| {theirs:.3f} | {mine / theirs:.1f}x "
                    f"| {peak_megabytes(ours):.0f} / {peak_megabytes(peer):.0f} |",
                    flush=True,
                )


def time_the_lab() -> None:
    print("\n| Lesson 11's lab on 1,000,000 rows | Seconds, in the kernel |\n|---|---:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        sales(1_000_000).to_csv(path, index=False)
        start = time.perf_counter()
        lab = OwnDataLab(path)
        print(f"| read, fit and draw | {time.perf_counter() - start:.1f} |")
        for x in (["area"], ["area", "town", "sold"]):
            seconds = seconds_taken(partial(setattr, lab.columns.x, "value", x))
            print(f"| choose {', '.join(x)} | {seconds:.1f} |")
        row = {"area": 80, "town": "York", "sold": "2022-01-01"}
        seconds = seconds_taken(partial(predict_rows, lab.results.fit, lab.results.data, row))
        print(f"| predict one new row | {seconds:.3f} |")


def check_real_files(folder: Path) -> None:
    print("| File | Rows, read / expected | Used / expected | Largest relative error |")
    print("|---|---|---|---|")
    for case in pd.read_csv(folder / "expected.tsv", sep="\t", dtype=str).itertuples():
        table = read_table(folder / case.file)
        y, *x = (table.columns[int(n)] if n.isdigit() else n for n in [case.y, *case.x.split("|")])
        data = prepare(table, y, x)
        expected = np.array(case.coef_intercept_first.split("|"), float)
        error = np.abs(least_squares(data.X, data.y).coefficients / expected - 1).max()
        print(
            f"| {case.file} | {len(table)} / {case.rows} "
            f"| {len(data.y)} / {case.rows_used} | {error:.0e} |"
        )
    print()


def main(folder: str | None = None) -> None:
    if folder:
        check_real_files(Path(folder))
    compare_speed()
    time_the_lab()


if __name__ == "__main__":
    main(*sys.argv[1:])
