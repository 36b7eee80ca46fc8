#!/usr/bin/env python3
"""Measures what blocks cost in official Scratch, and prints `vm/src/cost/prices.txt`: `measure.py TOOLS_FOLDER`."""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
POUNCE = HERE / "../../target/release/pounce"
# Prices are scaled to a computer on which `change [n] by 1` takes this many nanoseconds.
SIMPLE_BLOCK = 169
PRICES_IN_USE = (HERE / "../../vm/src/cost/prices.txt").read_text().split()
SCALE_IN_USE = float(PRICES_IN_USE[PRICES_IN_USE.index("broadcast_scale") + 1])
ROUNDS = 16
# These keep the graphics process busy, which would slow the others down, so they are timed apart.
SLOW_PROBES = ("pen_clear", "pen_stamp", "pen_line", "looks_say", "bubble_drawn")
ART = {
    "dot": 'width="40" height="40"><circle cx="20" cy="20" r="9" fill="red"/>',
    "ring": 'width="40" height="40"><circle cx="20" cy="20" r="18" fill="none" stroke="blue" stroke-width="3"/>',
    "sky": 'width="480" height="360"><rect width="480" height="360" fill="skyblue"/>',
}


def project(folder: Path, scripts: str, ring_x: int = 200) -> Path:
    """A project of two sprites, Probe and Far, as an .sb3 file."""
    folder.mkdir()
    for name, shape in ART.items():
        (folder / f"{name}.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {shape}</svg>')
    (folder / "probe.blocks").write_text(scripts.replace(";", "\n"))
    (folder / "project.toml").write_text(
        "format = 1\ntick_rate = 30\nfence = true\nactor_limit = 300\n"
        f"[stage]\ncostumes = ['sky.svg']\nvariables = {{ n = 0, a = 3.7 }}\nlists = {{ l = {list(range(1000))}, m = [] }}\n"
        '[[sprite]]\nname = "Probe"\nscripts = "probe.blocks"\ncostumes = ["dot.svg", "ring.svg"]\n'
        f'[[sprite]]\nname = "Far"\nx = {ring_x}\ncostumes = ["ring.svg"]\n'
        + "".join(f'[[monitor]]\nname = "{name}"\nvisible = false\n' for name in "na")
    )
    subprocess.run([POUNCE, "convert", folder, folder / "probe.sb3"], check=True, capture_output=True)
    return folder / "probe.sb3"


def frame_times(tools: str, jobs: list[dict[str, Any]]) -> list[list[float]]:
    """In milliseconds."""
    return json.loads(subprocess.check_output(["node", HERE / "timer.mjs", tools, json.dumps(jobs)]))


def block_probes(folder: Path, are_slow: bool) -> tuple[Path, list[tuple[str, int, list[str]]]]:
    """One project that gives each probe a frame in turn, so that Scratch's code is as mixed as in a game."""
    lines = [line.split("|") for line in (HERE / "probes.txt").read_text().splitlines() if not line.startswith("#")]
    lines = [line for line in lines if line[0].startswith(SLOW_PROBES) == are_slow]
    main, definitions, probes = "", "define do nothing with (input)\n\n", []
    for number, (names, blocks, others) in enumerate(lines):
        turns = 30 if are_slow else 4000
        main += f"go to x: (0) y: (0); probe {number} (3); wait (0) seconds;"
        definitions += f"define probe {number} (input) :: warp; repeat ({turns}); {';'.join([blocks] * 8).strip('; ')}\nend\n\n"
        probes.append((names.strip(), turns, others.split()))
    return project(folder, f"when flag clicked; forever; {main} end\n\n{definitions}".replace("; \n", "\n")), probes


def scene(setup: str, work: str, clone: str = "") -> str:
    return (
        f"when flag clicked; prepare; forever; work; change x by (0); end\n\ndefine prepare :: warp; show; {setup}\n\n"
        f"define work :: warp; {work}\n\n{clone}"
    )


CLONES = "repeat (250); create clone of (myself v); end"
COLOR = "set [n v] to <touching color [#00ff00]?>"
# Each scene has the price that it is for, what is counted in a frame, and the place of the ring.
SCENES = [
    ("frame", "ticks", 200, scene("show", "show")),
    ("target_kept", "targets_kept", 200, scene(CLONES, "show")),
    ("monitor_kept", "monitors_kept", 200, scene("show variable [n v]; show variable [a v]", "change [n v] by (1)")),
    ("thread_kept", "threads_kept", 200, scene(CLONES, "show", "when I start as a clone; forever; change [n v] by (1); end")),
    ("broadcast_scale", "", 200, scene(CLONES, "broadcast [a v]; " * 4, "when I receive [a v]; change [n v] by (1)")),
    ("clone", "clones", 200, scene("show", "repeat (60); create clone of (myself v); end", "when I start as a clone; delete this clone")),
    ("item_searched", "items_searched", 200, scene("show", "repeat (60); set [n v] to <[l v] contains (-1)?>; end")),
    ("actor_asked", "actors_asked", 200, scene(f"{CLONES}; set x to (-99)", "repeat (40); set [n v] to <touching [Probe v]?>; end")),
    ("touch_test", "touch_tests", 200, scene("show", "repeat (300); change x by (0.001); set [n v] to <touching [Far v]?>; end")),
    ("point_touched", "points_touched", 0, scene("show", "repeat (200); set [n v] to <touching [Far v]?>; end")),
    ("color_test", "color_tests", 200, scene("set size to (10) %", f"repeat (300); {COLOR}; end")),
    ("color_point", "color_points", 200, scene("set size to (250) %", f"repeat (40); {COLOR}; end")),
    ("pen_read", "pen_reads", 200, scene("show", f"repeat (3); stamp; {COLOR}; end")),
]


def modelled(file: Path, prices: dict[str, float]) -> tuple[float, dict[str, float]]:
    """The nanoseconds that some prices give a steady frame, and its counts."""

    def counts(frames: int) -> dict[str, float]:
        report = subprocess.check_output([POUNCE, "run", file, "--headless", "--json", "--cost", f"--frames={frames}"])
        cost = json.loads(report)["cost"]
        return {**cost["work"], "bubble_drawn": cost["work"]["bubbles_drawn"], "": cost["ms_per_frame_by_kind"]["broadcasts"] * frames * 1e6, **cost["runs"]}

    before, after = counts(10), counts(11)
    frame = {name: count - before.get(name, 0) for name, count in after.items()}
    by_count = {counted: prices.get(price, 0) for price, counted, _, _ in SCENES}
    frame[""] /= SCALE_IN_USE
    return sum(count * by_count.get(name, prices.get(name, 0)) for name, count in frame.items()), frame


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        groups = [block_probes(folder / f"blocks-{are_slow}", are_slow) for are_slow in (False, True)]
        scenes = [project(folder / price, scripts, ring_x) for price, _, ring_x, scripts in SCENES]
        jobs = [{"file": str(file), "frames": ROUNDS * len(probes)} for file, probes in groups]
        jobs += [{"file": str(scene), "frames": 2000 if index < 3 else 120} for index, scene in enumerate(scenes)]
        quick, *others, slow = frame_times(sys.argv[1], [jobs[0], *jobs[2:], jobs[1]])
        prices: dict[str, float] = {}
        for (_, probes), times in zip(groups, [quick, slow]):
            for index, (names, turns, taken_off) in enumerate(probes):
                turn = statistics.fmean(sorted(times[index :: len(probes)])[: ROUNDS // 2]) * 1e6 / turns
                each = turn if names == "loop" else (turn - prices["loop"]) / 8 - sum(prices[name] for name in taken_off)
                prices.update(dict.fromkeys(names.split(), max(each, 10)))
        # One turn of a loop is counted as the loop's block again.
        loops = next(names for names, _, _ in groups[0][1] if names.startswith("control_repeat"))
        prices.update(dict.fromkeys(loops.split(), prices["control_repeat"] / 2))
        prices["bubble_drawn"] /= 2
        del prices["loop"]
        for (price, counted, _, _), scene_file, times in zip(SCENES, scenes, others):
            known, frame = modelled(scene_file, prices)
            prices[price] = max(statistics.fmean(times[len(times) // 3 :]) * 1e6 - known, 0) / frame[counted]
    scale = SIMPLE_BLOCK / prices["data_changevariableby"]
    print("# Nanoseconds in official Scratch. `scripts/cost/measure.py` writes this file.")
    print(f"# The measured times were multiplied by {scale:.2f}.")
    for name, price in prices.items():
        print(f"{name} {price * scale:.2f}" if price * scale < 20 else f"{name} {price * scale:.0f}")


if __name__ == "__main__":
    main()
