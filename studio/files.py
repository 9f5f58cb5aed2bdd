"""The workdir's files that the page may see: frames, their thumbnails, and the report."""

import random
from itertools import islice
from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, send_file
from werkzeug.security import safe_join

from ..core.images import SUFFIXES
from ..core.workdir import Workdir
from ..curate.mirror import OWN_NAME
from ..curate.thumbnails import thumbnail

SAMPLES = 24
LISTED_PER_FOLDER = 2000  # enough to choose from, however large a capture is
FOREVER = 365 * 24 * 3600  # seconds; a thumbnail is named by its content
REPORT_POLICY = "default-src 'none'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


def file_routes(workdir: Workdir) -> Blueprint:
    routes = Blueprint("files", __name__)

    def inside(folder: Path, name: str) -> Path:
        """The file `name` in `folder`, unless dots or links lead out of the workdir."""
        joined = None if "\0" in name else safe_join(str(folder), name)
        path = Path(joined).resolve() if joined else None
        if not (path and path.is_relative_to(workdir.root.resolve()) and path.is_file()):
            abort(404, f"There is no file {name} in {folder}.")
        return path

    @routes.get("/frames/<path:name>")
    def frame(name: str) -> Response:
        path = inside(workdir.root, name)
        return send_file(path) if path.suffix.lower() in SUFFIXES else abort(404, f"{name} is not a picture.")

    @routes.get("/thumbnails/<path:name>")
    def small_frame(name: str) -> Response:
        if not OWN_NAME.fullmatch(inside(workdir.root, name).name):
            abort(404, f"{name} is not a curated frame.")
        return send_file(thumbnail(workdir, name).absolute(), max_age=FOREVER)

    @routes.get("/report/")
    @routes.get("/report/<path:name>")
    def report(name: str = "index.html") -> Response:
        response = send_file(inside(workdir.report, name))
        response.headers["Content-Security-Policy"] = REPORT_POLICY
        return response

    @routes.get("/api/samples")
    def samples() -> Response:
        """Some captures to try, or else some of the data set, evenly from its labels."""
        folders = _label_folders(workdir.captures) or _label_folders(workdir.dataset)
        frames = []
        for folder in random.sample(folders, min(len(folders), SAMPLES)):
            listed = [p for p in islice(folder.glob("[!.]*"), LISTED_PER_FOLDER) if p.suffix in SUFFIXES]
            frames += random.sample(listed, min(len(listed), -(-SAMPLES // len(folders))))
        random.shuffle(frames)
        return jsonify([path.relative_to(workdir.root).as_posix() for path in frames[:SAMPLES]])

    return routes


def _label_folders(root: Path) -> list[Path]:
    """Both captures and data sets keep their frames two folders down."""
    return [path for path in root.glob("[!.]*/[!.]*") if path.is_dir()]
