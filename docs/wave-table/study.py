#!/usr/bin/env python3
"""Measure the Last Stand wave table with `emptychair sim`.

usage: study.py PROGRAM survival|deployments|threat|rebalance

survival     draws survival.svg, and writes each curve's figures into wave-table.md
deployments  writes how long each deployment of deployments.json lasts into wave-table.md
threat       draws threat.svg, and writes what each entry costs the Marines into wave-table.md
rebalance    writes levels/even-odds.ron, whose entries cost in step with their worth
"""
import json
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
LEVELS = HERE.parents[1] / "levels"
CURVE_GAMES = 4_000
THREAT_GAMES = 1_000
SEARCH_GAMES = 400
SEARCH_SEED = 1_000_001  # the search never sees the games that judge it
DEPLOYMENT_GAMES = 500
DEPLOYMENT_SEED = 20_001  # none of the games that the deployments were chosen on
EXTRA_ROUND = 3
TITLE = '''name: "Even Odds",
    blurb: "Last Stand with its waves tuned by simulation, so that the waves of a round are about equally deadly."'''
BLUE, ORANGE, INK, GRID = "#2563b8", "#c8551b", "#333", "#ddd"

Table = tuple[tuple[str, ...], ...]


def sim(level: str, games: int, *options: str) -> list[int]:
    """The rounds survived in each game."""
    command = [sys.argv[1], "sim", level, "--games", str(games), "--json", *options]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    histogram: dict[str, int] = result["rounds_survived"]["histogram"]
    return [int(rounds) for rounds, count in histogram.items() for _ in range(count)]


def table_of(level: str) -> Table:
    waves = (LEVELS / f"{level}.ron").read_text().split("waves:")[1]
    return tuple(tuple(re.findall(r'"([^"]+)"', row)) for row in re.findall(r"\[(\".*\")\]", waves))


def board_and_force() -> str:
    return (LEVELS / "last-stand.ron").read_text().split("waves:")[0]


def publish(name: str, header: str, rows: list[str]) -> None:
    """Puts a table under the link to its file in the page, in place of the one that is there."""
    page = HERE.with_suffix(".md")
    table = "\n".join([header, re.sub(r"[^|]+", "---", header), *rows])
    page.write_text(re.sub(rf"({name}\.\w+\)\.?\n\n)(\|.*\n)*", lambda found: f"{found[1]}{table}\n", page.read_text()))


def as_ron(table: Table) -> str:
    return "waves: [\n" + "".join(f"        {json.dumps(row)},\n" for row in table) + "    ],\n)\n"


@cache
def mean_rounds(table: Table, games: int, seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        level = Path(folder, "study.ron")
        level.write_text(board_and_force() + as_ron(table))
        return statistics.fmean(sim(str(level), games, "--seed", str(seed)))


def threat(entry: str, games: int = THREAT_GAMES, seed: int = 1) -> float:
    """The rounds that the Marines lose when this entry comes as well as the mission's own wave."""
    table = table_of("last-stand")
    column = tuple(f"{own} + {entry}" for own in table[EXTRA_ROUND - 1])
    changed = (*table[:EXTRA_ROUND - 1], column, *table[EXTRA_ROUND:])
    return mean_rounds(table, games, seed) - mean_rounds(changed, games, seed)


def entries(table: Table) -> list[tuple[int, str]]:
    return [(worth, entry) for worth, column in enumerate(table, 1) for entry in column]


def text(x: float, y: float, words: object, anchor: str = "middle", colour: str = INK) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def line(points: list[tuple[float, float]], colour: str, style: str = "") -> str:
    joined = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{joined}" fill="none" stroke="{colour}" {style}/>'


def save(name: str, width: int, height: int, shapes: list[str]) -> None:
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">'
    paper = f'<rect width="{width}" height="{height}" fill="#fff"/>'
    (HERE / name).write_text("\n".join([head, paper, *shapes, "</svg>\n"]))


def survival() -> None:
    last = 12

    def place(rounds: float, share: float) -> tuple[float, float]:
        return 60 + rounds * 640 / last, 340 - share * 310

    shapes = [text(380, 382, "Rounds survived"), text(12, 16, "Games that lasted at least this long", "start")]
    for quarter in range(5):
        shapes += [line([place(0, quarter / 4), place(last, quarter / 4)], GRID),
                   text(52, place(0, quarter / 4)[1] + 4, f"{quarter * 25}%", "end")]
    shapes += [text(place(rounds, 0)[0], 360, rounds) for rounds in range(last + 1)]
    readings = (("as written", (), ""), ("harder opening", ("--option", "harder-opening"), 'stroke-dasharray="7 4"'))
    curves = [(marines, colour, *reading) for marines, colour in (("hold", BLUE), ("tactician", ORANGE)) for reading in readings]
    lines = []
    for number, (marines, colour, reading, options, dashes) in enumerate(curves):
        games = sim("last-stand", CURVE_GAMES, "--marines", marines, *options)
        shares = [sum(lasted >= rounds for lasted in games) / len(games) for rounds in range(last + 1)]
        style, y = f'stroke-width="2.5" {dashes}', 255 + 20 * number
        shapes += [line([place(*point) for point in enumerate(shares)], colour, style),
                   line([(75, y), (110, y)], colour, style), text(118, y + 4, f"{marines}, {reading}", "start")]
        lines.append(f"| `{marines}` | {reading} | {statistics.fmean(games):.2f} | {min(games)} to {max(games)} | {1 - shares[7]:.0%} |")
    save("survival.svg", 720, 395, shapes)
    publish("survival", "| Marines | Rounds 1 to 6 | Mean rounds survived | Range | Dead by the end of round 7 |", lines)


def deployments() -> None:
    fixed: dict[str, list[list[list[float]]]] = json.loads((HERE / "deployments.json").read_text())
    mission, rows = (LEVELS / "last-stand.ron").read_text(), []
    for name, squads in fixed.items():
        places = iter(squads)
        with tempfile.TemporaryDirectory() as folder:
            level = Path(folder, "study.ron")
            level.write_text(re.sub(r'models: ".*"', lambda squad: f"{squad[0]}, places: {list(map(tuple, next(places, [])))}", mission))
            games = sim(str(level), DEPLOYMENT_GAMES, "--seed", str(DEPLOYMENT_SEED))
        rows.append((statistics.fmean(games), 1.96 * statistics.stdev(games) / len(games) ** 0.5, name))
    lines = [f"| {name} | {mean:.2f} ± {margin:.2f} |" for mean, margin, name in sorted(rows, reverse=True)]
    publish("deployments", "| Deployment | Mean rounds survived |", lines)


def threats() -> None:
    pairs = zip(entries(table_of("last-stand")), entries(table_of("even-odds")), strict=True)
    rows = [(worth, old, threat(old) / worth, new, threat(new) / worth) for (worth, old), (_, new) in pairs]
    rows.sort(key=lambda row: -row[2])
    scale = 280 / max(max(row[2], row[4]) for row in rows)
    shapes = [text(12, 18, "Rounds that an entry costs the Marines, for each point of its worth", "start"),
              text(730, 18, "as written (bar)", "end", BLUE), text(730, 36, "rebalanced (dot)", "end", ORANGE)]
    lines = []
    for number, (worth, old, before, new, after) in enumerate(rows):
        y = 60 + 21 * number
        shapes += [text(385, y + 4, f"{old} ({worth})", "end"),
                   line([(440, y), (440 + max(before, 0) * scale, y)], BLUE, 'stroke-width="13"'),
                   text(432, y + 4, f"{before:.2f}", "end"),
                   f'<circle cx="{440 + max(after, 0) * scale:.1f}" cy="{y}" r="4.5" fill="{ORANGE}" stroke="#fff"/>']
        lines.append(f"| {worth} | {old} | {before:.2f} | {new} | {after:.2f} |")
    save("threat.svg", 740, 55 + 21 * len(rows), shapes)
    publish("threat", "| Worth | As written | Rounds lost per worth | Rebalanced | Rounds lost per worth |", lines)


def units(profile: str, count: int) -> str:
    return " + ".join([f"1 {profile}"] * count)


def broods(profile: str, count: int) -> str:
    """In as few even broods of up to 30 as it takes."""
    parts = -(-count // 30)
    return " + ".join(f"{(count + part) // parts} {profile}" for part in range(parts))


# Each entry with one number to tune: how to write it, and the least and the most that number may be.
DIALS: list[tuple[Callable[[int], str], int, int]] = [
    (lambda n: broods("termagant", 5 * n), 1, 8),
    (lambda n: broods("hormagaunt", 2 * n), 3, 15),
    (lambda n: broods("genestealer", n), 3, 12),
    (lambda n: broods("genestealer", n), 5, 20),
    (lambda n: broods("hive-guard", n), 1, 8),
    (lambda n: broods("biovore", n), 1, 8),
    (lambda n: broods("toxic-genestealer", n), 5, 20),
    (lambda n: broods("lictor", n), 2, 9),
    (lambda n: broods("ymgarl", n), 2, 10),
    (lambda n: f"{n} warrior with 1 prime", 2, 12),
    (lambda n: units("harpy", n), 1, 4),
    (lambda n: "3 venomthrope + " + broods("hormagaunt", 5 * n), 2, 12),
    (lambda n: broods("carnifex", n), 1, 4),
    (lambda n: units("tervigon", n) + " + 20 termagant", 1, 4),
    (lambda n: f"1 tyrant + {n} zoanthrope", 1, 6),
    (lambda n: units("trygon-prime", n), 1, 3),
    (lambda n: f"1 swarmlord with {n} tyrant-guard" if n < 4 else f"1 swarmlord with {n - 3} tyrant-guard + 1 trygon", 1, 6),
    (lambda n: units("tervigon", n) + " + 30 termagant", 1, 4),
]


def tuned(write: Callable[[int], str], low: int, high: int, goal: float) -> str:
    def miss(number: int) -> float:
        return threat(write(number), SEARCH_GAMES, SEARCH_SEED) - goal

    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if miss(middle) < 0 else (low, middle)
    return write(min((low, high), key=lambda number: abs(miss(number))))


def rebalance() -> None:
    written = entries(table_of("last-stand"))
    rate = statistics.median(threat(entry, SEARCH_GAMES, SEARCH_SEED) / worth for worth, entry in written)
    found = [tuned(*dial, rate * worth) for (worth, _), dial in zip(written, DIALS, strict=True)]
    mission = re.sub(r'name: "Last Stand",\s*blurb: ".*"', TITLE, board_and_force())
    table = tuple(tuple(found[first:first + 3]) for first in range(0, len(found), 3))
    (LEVELS / "even-odds.ron").write_text(mission + as_ron(table))


if __name__ == "__main__":
    studies = {"survival": survival, "deployments": deployments, "threat": threats, "rebalance": rebalance}
    if len(sys.argv) != 3 or sys.argv[2] not in studies:
        sys.exit(__doc__)
    studies[sys.argv[2]]()
