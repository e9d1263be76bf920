#!/usr/bin/env python3
"""Checks `league-bounds` against the textbook integer model on OR-Tools CP-SAT, and times both.

    pip install ortools && cargo build --release
    cargo bench -q -p league-bounds --bench solver -- print-tables > tables.txt
    crates/league-bounds/benches/baseline.py tables.txt

Each FILE is contest input with one-word names. The ratio sets the time inside CP-SAT alone, on one
thread, against the whole `league-bounds` process.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ortools.sat.python import cp_model


@dataclass
class Table:
    points: list[int]
    fixtures: list[tuple[int, int]]
    text: str


def read(text: str) -> Iterator[Table]:
    lines = (line for line in text.splitlines() if line.strip())
    for header in lines:
        teams, matches = map(int, header.split())
        if teams == 0:
            return
        names = [next(lines) for _ in range(teams)]
        rows = [next(lines) for _ in range(matches)]
        table = Table([0] * teams, [], "\n".join([header, *names, *rows, ""]))
        for row in rows:
            home_name, _, away_name, *goals = row.replace(":", " ").split()
            home, away = names.index(home_name), names.index(away_name)
            scored, conceded = map(int, goals)
            if scored < 0:
                table.fixtures.append((home, away))
            elif scored == conceded:
                table.points[home] += 1
                table.points[away] += 1
            else:
                table.points[home if scored > conceded else away] += 3
        yield table


def place(table: Table, team: int, best: bool) -> tuple[int, float]:
    """The best or worst place of `team`, and the seconds that CP-SAT took."""
    model, points = cp_model.CpModel(), table.points.copy()
    gains: list[list[cp_model.LinearExpr]] = [[] for _ in points]
    for home, away in table.fixtures:
        if team in (home, away):
            points[team if best else home + away - team] += 3
            continue
        home_win, draw, away_win = (model.new_bool_var("") for _ in range(3))
        model.add_exactly_one(home_win, draw, away_win)
        gains[home].append(3 * home_win + draw)
        gains[away].append(3 * away_win + draw)

    gaps = [points[team] + 1 - rival for rival in points]
    surely_ahead, ahead = sum(gap <= 0 for gap in gaps), []
    for gap, gain in zip(gaps, gains, strict=True):
        if 0 < gap <= 3 * len(gain):
            ahead.append(model.new_bool_var(""))
            if best:
                model.add(sum(gain) <= gap - 1 + (3 * len(gain) - gap + 1) * ahead[-1])
            else:
                model.add(sum(gain) >= gap * ahead[-1])
    if not ahead:
        return 1 + surely_ahead, 0.0
    (model.minimize if best else model.maximize)(sum(ahead))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    if solver.solve(model) != cp_model.OPTIMAL:
        raise RuntimeError("CP-SAT proved no optimum")
    return 1 + surely_ahead + round(solver.objective_value), solver.wall_time


def run(binary: Path, text: str) -> tuple[list[int], float]:
    """Every place that the binary prints, and its median time over five runs."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        times = []
        for _ in range(5):
            start = time.perf_counter()
            done = subprocess.run([binary, file.name], capture_output=True, check=True)
            times.append(time.perf_counter() - start)
    places = re.findall(rb"(\d+)\w\w place", done.stdout)
    return [int(digits) for digits in places], statistics.median(times)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--binary", type=Path, default="target/release/league-bounds")
    parser.add_argument(
        "--copies", type=int, default=10, help="of the tables, in one run"
    )
    options = parser.parse_args()
    all_agree = True
    for path in options.files:
        tables = list(read(path.read_text()))
        solved = [
            place(table, team, best)
            for table in tables
            for team in range(len(table.points))
            for best in (True, False)
        ]
        theirs = sum(seconds for _, seconds in solved)
        text = "".join(table.text for table in tables)
        places, seconds = run(options.binary, text * options.copies)
        ours = seconds / options.copies
        agree = places == [found for found, _ in solved] * options.copies
        all_agree &= agree
        verdict = "same answers" if agree else "DIFFERENT ANSWERS"
        print(
            f"{path}: {theirs:.3f} s / {ours * 1000:.3f} ms = {theirs / ours:.0f}x, {verdict}"
        )
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
