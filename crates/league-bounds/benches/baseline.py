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
from dataclasses import dataclass, field
from pathlib import Path

from ortools.sat.python import cp_model


@dataclass
class Table:
    points: list[int]
    fixtures: list[tuple[int, int]]
    text: str


@dataclass
class Total:
    banked: int
    matches: list[cp_model.LinearExpr] = field(default_factory=list)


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


def final_totals(
    model: cp_model.CpModel, table: Table, team: int, best: bool
) -> list[Total]:
    """Every total, if `team` wins all its matches (or loses them) and the rest are free."""
    totals = [Total(points) for points in table.points]
    for sides in table.fixtures:
        if team in sides:
            winner = next(side for side in sides if (side == team) == best)
            totals[winner].banked += 3
        else:
            endings = [model.new_bool_var(name) for name in ("home", "draw", "away")]
            model.add_exactly_one(endings)
            for side, win in zip(sides, endings[::2], strict=True):
                totals[side].matches.append(3 * win + endings[1])
    return totals


def place(table: Table, team: int, best: bool) -> tuple[int, float]:
    """The best or worst place of `team`, and the seconds that CP-SAT took."""
    model = cp_model.CpModel()
    totals = final_totals(model, table, team, best)
    own = totals[team].banked
    surely_ahead = sum(total.banked > own for total in totals)
    passes = []
    for total in totals:
        room, most = own - total.banked, 3 * len(total.matches)
        if 0 <= room < most:
            gained, is_ahead = sum(total.matches), model.new_bool_var("ahead")
            passes.append(is_ahead)
            if best:
                model.add(gained <= room + (most - room) * is_ahead)
            else:
                model.add(gained >= (room + 1) * is_ahead)
    if not passes:
        return 1 + surely_ahead, 0.0
    if best:
        model.minimize(sum(passes))
    else:
        model.maximize(sum(passes))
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
