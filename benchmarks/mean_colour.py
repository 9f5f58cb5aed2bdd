"""Do the two published models, small, beat a fill in the mean colour around the hole?

python -m benchmarks.mean_colour [FLAGS FOR mcfill train]
"""

import csv
import json
import sys
import tempfile
from pathlib import Path

from mcfill.evaluate.lineup import BASELINE

from .harness import SHARED, time_mcfill

MODELS = ("--model", "autoencoder", "--model", "two-stage")
DATA = {
    "captures of seed 42": ("capture", "--seed", 42),
    "real screenshots": ("curate", SHARED / "screenshots/landscapes"),
}


def measure(data: str, folder: Path, train_flags: list[str]) -> None:
    train = ("train", *MODELS, "--preset", "small", *train_flags)
    for command in (DATA[data], train, ("evaluate", *MODELS, "--metric", "hole_psnr", "--bin-images", 0)):
        time_mcfill(*command, "--workdir", folder)
    scores = json.loads((folder / "report/scores.json").read_text())
    with (folder / "report/differences.csv").open(encoding="utf-8", newline="") as file:
        gaps = [
            row for row in csv.DictReader(file) if (row["other"], row["metric"]) == (BASELINE, "hole_psnr")
        ]
    for row in gaps:
        model, baseline = scores["models"][row["model"]], scores["baselines"][BASELINE]
        gap, low, high = (float(row[column]) for column in ("gap", "gap_low", "gap_high"))
        cells = [f"{data} ({scores['images']})", row["model"], f"{model['training_images']:,}"]
        cells += [f"{model['hole_psnr']:.2f}", f"{baseline['hole_psnr']:.2f}"]
        print(f"| {' | '.join(cells)} | {gap:+.2f} ({low:+.2f} to {high:+.2f}) |", flush=True)


def main(train_flags: list[str]) -> None:
    print("| Test images | Model | Images seen | Hole PSNR | Mean colour | Gap |\n|---|---|---|---|---|---|")
    for data in DATA:
        with tempfile.TemporaryDirectory() as folder:
            measure(data, Path(folder), train_flags)


if __name__ == "__main__":
    main(sys.argv[1:])
