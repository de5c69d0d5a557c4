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
    "cel": "cel, scattered points",
    "cel_mesh": "cel, rows of a mesh",
    "cel_image": "cel, rows of an image",
    "mtoon": "MToon",
    "schlick": "Schlick",
    "bands": "bands",
    "spot": "falloff × cone",
    "ggx": "GGX",
    "gltf": "`shade_gltf`, summed",
    "velvet": "a user's model, summed",
    "perlin": "Perlin noise",
    "fractal": "four octaves of it",
    "waves": "eight waves",
}

# A heading, the peer, and our contender. A column that the CPU cannot run is left out.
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
    *(
        (f"{WORKS[w]}: glam loop / batch from `&[Vec3]`, {level}", f"{w}/glam", f"{w}/packed {level}")
        for w in ("rim", "blinn_phong")
        for level in ("AVX-512", "AVX2")
    ),
    *((f"{WORKS[w]}: vertices to RGBA / planar", f"{w}/interleaved", f"{w}/batch *") for w in WORKS if "cel" in w),
    *((f"{WORKS[w]}: glam loop / scalar calls with plain lights", f"{w}/glam", f"{w}/unprepared") for w in WORKS if "cel" in w),
    *((f"{w} from a shader file: glam loop / `Simd::columns`", f"file {w}/glam", f"file {w}/simd") for w in ("rim", "cel")),
    *((f"{WORKS[w]}: quick-noise / batch", f"{w}/quick-noise", f"{w}/batch *") for w in ("perlin", "fractal")),
    ("rim: power 3.3 / power 3", "rim/batch *", "rim/power 3"),
    ("rim: a user's own / built in", "rim/own", "rim/batch *"),
    ("falloff × cone: ISPC / a user's own with one root", "spot/ispc*", "spot/own"),
    ("falloff × cone: ISPC / rimlight with the cosine last", "spot/ispc*", "spot/cosine last"),
    *(
        (f"falloff × cone, {level}: {title}", over, under)
        for level, hand, ispc in (("AVX-512", "spot/hand avx512*", "spot/ispc avx512*"), ("AVX2", "spot/hand avx2*", "spot/ispc avx2*"))
        for title, over, under in (("ISPC / by hand", ispc, hand), ("by hand / rimlight", hand, f"spot/batch {level}"))
    ),
    ("cel on a floor: lights everywhere / local lights", "image/everywhere", "image/local"),
    *((f"{WORKS[w]} at 4M: batch / streaming", f"{w}/large 4M", f"{w}/stream 4M") for w in ("rim", "blinn_phong", "schlick", "spot")),
    *((f"{WORKS[w]}, for one element: at 4M / in the cache", f"{w}/large 4M, each 1024", f"{w}/batch *") for w in ("rim", "spot")),
    ("rim, planes 256 MiB apart / on the next page", "256 MiB/batch", "pages/batch"),
    ("streaming, planes 256 MiB apart / on the next page", "256 MiB/stream", "pages/stream"),
    ("rim, planes 256 MiB and 4,416 bytes apart / on the next page", "padded/batch", "pages/batch"),
    ("rim: 40M / 4M", "rim/large 40M", "rim/large 4M"),
    ("streaming: 40M / 4M", "rim/stream 40M", "rim/stream 4M"),
    ("cel at 4M: two whole batches at once / `Parallel`", "cel/twice 4M", "cel/parallel 4M"),
    ("cel at 4M: one thread / `Parallel`", "cel/large 4M", "cel/parallel 4M"),
]

# The chart's bars: a name, the benchmark, and a colour.
CONTENDERS: list[tuple[str, str, str]] = [
    ("rimlight", "batch *", "#0072b2"),
    ("ISPC", "ispc*", "#e69f00"),
    ("wide", "wide", "#cc79a7"),
    ("glam loop", "glam", "#999999"),
]


def read(run: Path) -> Times:
    """The nanoseconds of each benchmark's fastest sample, in any round of one process."""
    times: Times = {}
    for folder in run.glob("*/*/new"):
        name = json.loads((folder / "benchmark.json").read_text())["function_id"]
        sample = json.loads((folder / "sample.json").read_text())
        least = min(time / count for time, count in zip(sample["times"], sample["iters"]))
        times[name] = min(least, times.get(name, least))
    return times | {f"{name}, each 1024": time * 1024 / 4e6 for name, time in times.items() if name.endswith(" 4M")}


def best(times: Times, name: str) -> float | None:
    """The time of a benchmark, or the best of those that a trailing star matches."""
    matches = (t for n, t in times.items() if n == name or name.endswith("*") and n.startswith(name[:-1]))
    return min(matches, default=None)


def ratio(runs: list[Times], over: str, under: str) -> float | None:
    pairs = [(best(times, over), best(times, under)) for times in runs]
    ratios = [a / b for a, b in pairs if a and b]
    return median(ratios) if ratios else None


def cell(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}" if value < 10 else f"{value:.1f}"


def panel(runs: list[Times], work: str, left: int, top: int) -> list[str]:
    """A bar for each contender's speed at one work, as a multiple of the glam loop's."""
    speeds = [(name, ratio(runs, f"{work}/glam", f"{work}/{own}"), color) for name, own, color in CONTENDERS]
    bars = [(name, speed, color) for name, speed, color in speeds if speed]
    unit = 230 / max(speed for _, speed, _ in bars)
    parts = [f'<text x="{left}" y="{top}" font-weight="bold">{escape(WORKS[work].replace("`", ""))}</text>']
    for row, (name, speed, color) in enumerate(bars):
        x, y, width = left + 76, top + 8 + 17 * row, unit * speed
        parts.append(f'<text x="{x - 6}" y="{y + 12}" text-anchor="end">{name}</text>')
        parts.append(f'<rect x="{x}" y="{y}" width="{width:.0f}" height="14" fill="{color}"/>')
        parts.append(f'<text x="{x + width + 5:.0f}" y="{y + 12}">{speed:.1f}×</text>')
    return parts


def chart(runs: list[Times]) -> str:
    """A panel for each work, in two columns."""
    level = "AVX-512" if "rim/batch AVX-512" in runs[0] else "AVX2"
    parts = [
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="12" y="24" font-size="16">Speed, as a multiple of a plain glam loop’s. Longer is faster.</text>',
        f'<text x="12" y="44" fill="#666">1,024 elements on {level}. The models have eight lights. Each panel has its own scale.</text>',
    ]
    for index, work in enumerate(WORKS):
        parts += panel(runs, work, 12 + 380 * (index % 2), 76 + 100 * (index // 2))
    size = f'width="770" height="{60 + 100 * ((len(WORKS) + 1) // 2)}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([head, *parts, "</svg>\n"])


def main(folder: Path, picture: Path) -> None:
    runs = [read(run) for run in folder.iterdir()]
    columns = [column for column in COLUMNS if ratio(runs, f"rim/{column[1]}", f"rim/{column[2]}")]
    print("| Work | " + " | ".join(heading for heading, _, _ in columns) + " |")
    print("|---" * (len(columns) + 1) + "|")
    for work, title in WORKS.items():
        cells = (cell(ratio(runs, f"{work}/{peer}", f"{work}/{ours}")) for _, peer, ours in columns)
        print(f"| {title} | " + " | ".join(cells) + " |")
    print("\n| Ratio of times | |\n|---|---|")
    for title, over, under in OTHERS:
        if value := ratio(runs, over, under):
            print(f"| {title} | {cell(value)} |")
    picture.write_text(chart(runs))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
