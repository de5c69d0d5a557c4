"""Turns criterion's times into ratios within each process, and reports their medians."""

import json
import sys
from html import escape
from pathlib import Path
from statistics import median

Times = dict[str, float]

WORKS: dict[str, str] = {
    "rim": "rim",
    "blinn_phong": "Blinn-Phong",
    "cel": "cel, eight lights",
    "schlick": "Schlick",
    "bands": "bands",
    "spot": "falloff × cone",
}

# A heading, the peer, and our contender.
COLUMNS: list[tuple[str, str, str]] = [
    ("ISPC, AVX-512", "ispc avx512*", "batch AVX-512"),
    ("ISPC, AVX2", "ispc avx2*", "batch AVX2"),
    ("`wide`", "wide", "batch *"),
    ("glam loop, AVX-512", "glam", "batch AVX-512"),
    ("glam loop, AVX2", "glam", "batch AVX2"),
    ("glam loop, scalar calls", "glam", "scalar"),
]

# What is compared, and the two benchmarks whose times are divided.
OTHERS: list[tuple[str, str, str]] = [
    *((f"{WORKS[w]}: glam loop / batch from `&[Vec3]`", f"{w}/glam", f"{w}/packed") for w in ("rim", "blinn_phong")),
    *((f"{WORKS[w]}: from `&[Vec3]` / planar", f"{w}/packed", f"{w}/batch *") for w in ("rim", "blinn_phong")),
    *((f"rim: power 3.3 / power {n}", "rim/batch *", f"rim/power {n}") for n in (3, 8)),
    ("rim: a user's own / built in", "rim/own", "rim/batch *"),
    ("falloff × cone: ISPC / a user's own with one root", "spot/ispc*", "spot/own"),
    ("cel image: lights everywhere / local lights", "image/everywhere", "image/local"),
    *((f"{WORKS[w]} at 4M: batch / streaming", f"{w}/large 4M", f"{w}/stream 4M") for w in ("rim", "blinn_phong", "schlick", "spot")),
    ("rim: 40M / 4M", "rim/large 40M", "rim/large 4M"),
    ("streaming: 40M / 4M", "rim/stream 40M", "rim/stream 4M"),
    ("cel at 4M: two whole batches at once / `Parallel`", "cel/twice 4M", "cel/parallel 4M"),
    ("cel at 4M: one thread / `Parallel`", "cel/large 4M", "cel/parallel 4M"),
    *((f"rim, length {n}: glam loop / batch", f"rim/glam {n}", f"rim/packed {n}") for n in (1, 4, 8, 16, 17, 64)),
    *((f"rim, length {n}: scalar calls / batch", f"rim/scalar {n}", f"rim/packed {n}") for n in (16, 17, 64)),
]


def read(run: Path) -> Times:
    """The median nanoseconds of each benchmark in one process."""
    return {
        json.loads((folder / "benchmark.json").read_text())["full_id"]: json.loads(
            (folder / "estimates.json").read_text()
        )["median"]["point_estimate"]
        for folder in run.glob("*/new")
    }


def best(times: Times, name: str) -> float | None:
    """The time of a benchmark, or the best of those that a trailing star matches."""
    matches = (t for n, t in times.items() if n == name or name.endswith("*") and n.startswith(name[:-1]))
    return min(matches, default=None)


def ratio(runs: list[Times], over: str, under: str) -> float | None:
    pairs = [(best(times, over), best(times, under)) for times in runs]
    ratios = [a / b for a, b in pairs if a and b]
    return median(ratios) if ratios else None


def cell(value: float | None) -> str:
    return "not run" if value is None else f"{value:.2f}" if value < 10 else f"{value:.1f}"


def chart(table: dict[str, list[float | None]]) -> str:
    """Bars for the first three columns, with a line where the two are equally fast."""
    colors = ["#0072b2", "#56b4e9", "#e69f00"]
    left, unit, top, row = 130, 80, 66, 62
    bottom = top + row * len(table)
    parts = ['<text x="12" y="22" font-size="16">How many times as fast as its peers a batch is, on 1,024 elements</text>']
    for k, color in enumerate(colors):
        x = left + 140 * k
        parts.append(f'<rect x="{x}" y="36" width="12" height="12" fill="{color}"/>')
        parts.append(f'<text x="{x + 18}" y="47">{escape(COLUMNS[k][0].strip("`"))}</text>')
    parts.append(f'<path d="M{left + unit} {top - 6}V{bottom - 6}" stroke="#888" stroke-dasharray="4"/>')
    parts.append(f'<text x="{left + unit}" y="{bottom + 8}" text-anchor="middle">equal</text>')
    for index, (work, values) in enumerate(table.items()):
        y = top + row * index
        parts.append(f'<text x="{left - 8}" y="{y + 28}" text-anchor="end">{escape(work)}</text>')
        for k, (color, value) in enumerate(zip(colors, values)):
            width = unit * (value or 0)
            parts.append(f'<rect x="{left}" y="{y + 16 * k}" width="{width:.0f}" height="14" fill="{color}"/>')
            parts.append(f'<text x="{left + max(width, unit) + 5:.0f}" y="{y + 16 * k + 12}">{cell(value)}</text>')
    width = max(560, left + 60 + unit * max(v or 0 for values in table.values() for v in values[:3]))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{bottom + 20}" font-family="sans-serif" font-size="13">\n'
        + "\n".join(['<rect width="100%" height="100%" fill="white"/>', *parts])
        + "\n</svg>\n"
    )


def main(folder: Path, picture: Path) -> None:
    runs = [read(run) for run in folder.iterdir()]
    table = {
        title: [ratio(runs, f"{work}/{peer}", f"{work}/{ours}") for _, peer, ours in COLUMNS]
        for work, title in WORKS.items()
    }
    print("| Work | " + " | ".join(heading for heading, _, _ in COLUMNS) + " |")
    print("|---" * (len(COLUMNS) + 1) + "|")
    for title, values in table.items():
        print(f"| {title} | " + " | ".join(map(cell, values)) + " |")
    print("\n| Ratio of times | |\n|---|---|")
    for title, over, under in OTHERS:
        print(f"| {title} | {cell(ratio(runs, over, under))} |")
    picture.write_text(chart(table))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
