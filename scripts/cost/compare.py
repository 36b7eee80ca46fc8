#!/usr/bin/env python3
"""Compares the cost model with official Scratch, on games that it was not fitted to.

`compare.py TOOLS_FOLDER BENCH_FOLDER GAMES_FOLDER`. The workloads run in Node, and the played games in Chromium.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from measure import HERE, POUNCE, frame_times

WORKLOADS = ["bullets", "clone_churn", "tile_platformer", "broadcast_storm", "broadcast_calm"]
# The first frames are left out of the played games, as Scratch then prepares its costumes.
FIRST, LAST = 60, 240
tools, bench, games = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])


def modelled(file: Path, *options: str) -> float:
    """The milliseconds of a whole run."""
    report = json.loads(subprocess.check_output([POUNCE, "run", file, "--headless", "--json", "--cost", *options]))
    return report["cost"]["scratch_ms_per_frame"] * report["frames"]


def report(title: str, pairs: dict[str, tuple[float, float]]) -> None:
    """One factor is allowed for the computer's speed."""
    factor = statistics.median(measured / model for model, measured in pairs.values())
    errors = {name: model * factor / measured - 1 for name, (model, measured) in pairs.items()}
    print(f"{title}: factor {factor:.2f}, median error {statistics.median(map(abs, errors.values())):.0%}")
    for name, (model, measured) in pairs.items():
        print(f"  {name}: modelled {model:.1f} ms, measured {measured:.1f} ms, error {errors[name]:+.0%}")


files = {name: bench / "workloads" / f"{name}.sb3" for name in WORKLOADS}
warm = json.loads(subprocess.check_output(["node", HERE / "warm.mjs", bench, *files.values()]))
report("Workloads", {name: (modelled(file), ms) for (name, file), ms in zip(files.items(), warm)})

plays = {play: play.with_name(play.name.replace(".play.input", ".sb3")) for play in sorted(games.glob("*.play.input"))}
times = frame_times(tools, [{"file": str(file), "input": str(play), "frames": LAST} for play, file in plays.items()])
pairs = {}
for (play, file), frames in zip(plays.items(), times):
    first, last = (modelled(file, f"--input={play}", f"--frames={count}") for count in (FIRST, len(frames)))
    pairs[file.stem] = (last - first, sum(frames[FIRST:]))
report("Played games", pairs)
