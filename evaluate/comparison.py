"""`mcfill evaluate`, from top to bottom: images and holes, one trial, the studies, the report."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..core.files import write_json
from ..core.images import Mask
from ..core.progress import Progress
from ..core.settings import Settings
from ..core.settings.evaluate import EvaluateSettings
from ..model import BUILT_IN
from ..model.devices import explaining_memory, pick_device
from ..model.fillers.base import Filler
from ..model.threads import fitted_to_load
from .cache import Cache
from .detector import Detectors
from .holes import seeded_squares
from .holes_file import read_holes
from .irregular import folder_bins, stroke_bins
from .judges import Judges, available_measures
from .lineup import BASELINE, MeanColour, load_fillers
from .report import Published, open_report, publish
from .samples import MOST_BIOMES_SHOWN, Samples, find_sources, read_samples, split_sources
from .studies.biome_match import study_biome_match
from .studies.breakdowns import study_areas, study_biomes
from .studies.costs import study_costs
from .studies.detection import FEWEST_IMAGES, study_detection
from .studies.finding import Finding
from .studies.gallery import study_cases
from .studies.quality import study_quality
from .trial import Trial, run_trial

SCORES_FORMAT = 1
MOST_LESSONS = 2000  # train images for the biome classifier


@fitted_to_load()
def compare_fillers(settings: Settings, progress: Progress) -> Published:
    options, device = settings.evaluate, pick_device(settings.device)
    fillers = [*load_fillers(options.models, BUILT_IN, settings), MeanColour()]
    samples, masks = _images_and_holes(settings, fillers, progress)
    bins = _binned_masks(options, min(options.bin_images, len(samples)))
    measures = available_measures(options.metrics, progress)
    judges = Judges(measures, device, Cache(settings.paths.cache), progress)
    basis = samples.describe(options.data or "the test split")
    basis += f", with the holes of {options.holes}" if options.holes else ", with one seeded square in each"

    with open_report(settings.paths) as folder, explaining_memory(device):
        trial = run_trial(fillers, samples, masks, judges, progress)
        studies = [
            lambda: study_quality(trial, judges, folder),
            lambda: study_cases(trial, folder),
            lambda: study_biomes(trial, folder) if _has_biomes(samples) else None,
            lambda: _by_area(trial, bins, judges, folder) if bins else None,
            lambda: _detection(trial, options, judges, folder) if "detector" in judges.measures else None,
            lambda: _biome_match(trial, settings, judges, folder) if "biome" in judges.measures else None,
            lambda: study_costs(trial, device, folder),
        ]
        answers = [study() for study in progress.track(studies, "Studying the fills", len(studies))]
        findings = [finding for finding in answers if finding]
        _write_scores(folder / "scores.json", trial, basis, findings)
        return publish(folder, "evaluate", basis, [finding.section for finding in findings])


def _images_and_holes(
    settings: Settings, fillers: Sequence[Filler], progress: Progress
) -> tuple[Samples, Mask]:
    options = settings.evaluate
    sources = find_sources(settings.paths, options.data)
    listed = read_holes(options.holes, sources, options.size) if options.holes else None
    sources = listed.sources if listed else sources
    samples = read_samples(sources, fillers, options.size, options.count, progress)
    if len(samples) == options.count < len(sources):
        progress.note(f"Scoring {len(samples):,} of the {len(sources):,} images. --count sets how many.")
    if listed:
        return samples, np.stack([listed.mask(name) for name in samples.names])
    return samples, seeded_squares(samples.names, options.size, options.seed)


def _binned_masks(options: EvaluateSettings, count: int) -> dict[str, Mask]:
    if not count:
        return {}
    if options.masks:
        return folder_bins(options.masks, count, options.size, options.seed)
    return stroke_bins(count, options.size, options.seed)


def _by_area(trial: Trial, bins: dict[str, Mask], judges: Judges, folder: Path) -> Finding:
    """A second trial, with the same few images in every bin."""
    masks = np.concatenate(list(bins.values()))
    chosen = trial.samples.spread(len(masks) // len(bins))
    irregular = run_trial(trial.fillers, trial.samples[chosen * len(bins)], masks, judges, judges.progress)
    return study_areas(irregular, np.repeat(list(bins), len(chosen)), folder)


def _has_biomes(samples: Samples) -> bool:
    return 1 < len(set(samples.biomes)) <= MOST_BIOMES_SHOWN


def _biome_match(trial: Trial, settings: Settings, judges: Judges, folder: Path) -> Finding | None:
    if not _has_biomes(trial.samples):
        judges.progress.note(f"The biome classifier is left out: it needs 2 to {MOST_BIOMES_SHOWN} biomes.")
        return None
    sources = [] if settings.evaluate.data else split_sources(settings.paths, "train")
    size = trial.samples.size
    lessons = read_samples(sources, [], size, MOST_LESSONS, judges.progress) if sources else None
    return study_biome_match(trial, lessons, judges, folder)


def _detection(trial: Trial, options: EvaluateSettings, judges: Judges, folder: Path) -> Finding | None:
    if len(trial.samples) < FEWEST_IMAGES:
        judges.progress.note(f"The detector is left out: it needs at least {FEWEST_IMAGES} images.")
        return None
    return study_detection(trial, Detectors(judges, options.detector_epochs, options.fine_tune), folder)


def _write_scores(path: Path, trial: Trial, basis: str, findings: Sequence[Finding]) -> None:
    def figures(name: str) -> dict[str, float]:
        return {key: value for finding in findings for key, value in finding.figures.get(name, {}).items()}

    scores = {
        "format": SCORES_FORMAT,
        "basis": basis,
        "images": len(trial.samples),
        "size": trial.samples.size,
        "models": {name: figures(name) for name in trial.models},
        "baselines": {BASELINE: figures(BASELINE)},
    }
    write_json(path, scores | {key: value for finding in findings for key, value in finding.details.items()})
