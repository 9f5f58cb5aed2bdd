"""Reading the data set that `curate` writes."""

from dataclasses import dataclass
from pathlib import Path

from .errors import InputError
from .files import check_format, read_json, read_jsonl
from .workdir import Workdir

DATASET_FORMAT = 1
MANIFEST = "dataset.json"  # written last, so a data set without it is unfinished
METADATA = "metadata.jsonl"
SPLITS = ("train", "val", "test")
REBUILD = "Run `mcfill curate` to rebuild the data set."


@dataclass(frozen=True, slots=True)
class Frame:
    path: Path
    biome: str
    site: str  # frames that share it show the same place
    sha256: str  # of the original file, so a frame keeps its identity when the data set changes


def read_split(workdir: Workdir, split: str) -> list[Frame]:
    """The frames of one split, which may be none."""
    manifest = workdir.dataset / MANIFEST
    if not manifest.exists():
        raise InputError(
            f"There is no data set in {workdir.dataset}. "
            "Run `mcfill capture --seed 42` and `mcfill curate`, or `mcfill curate FOLDER`."
        )
    check_format(manifest, read_json(manifest, REBUILD).get("format"), DATASET_FORMAT)
    folder = workdir.dataset / split
    if not (folder / METADATA).exists():
        return []
    try:
        return [
            Frame(folder / row["file_name"], row["biome"], row["site"], row["sha256"])
            for row in read_jsonl(folder / METADATA, REBUILD)
        ]
    except KeyError as column:
        raise InputError(f"{folder / METADATA} lacks the column {column}. {REBUILD}") from None
