"""Public weights from Hugging Face, for perceptual losses and for metrics."""

from pathlib import Path

from ..core.errors import InputError
from ..core.progress import SILENT, Progress

WEIGHTS_FILE = "model.safetensors"


def fetch_weights(repository: str, megabytes: int, progress: Progress = SILENT) -> Path:
    """The repository's weights file. If it is not in the hub's cache, say so and download it."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache  # slow to import, and rarely needed

    if isinstance(cached := try_to_load_from_cache(repository, WEIGHTS_FILE), str):
        return Path(cached)
    progress.note(f"Downloading {repository} ({megabytes} MB) from huggingface.co, once.")
    try:
        return Path(hf_hub_download(repository, WEIGHTS_FILE))
    except Exception as error:  # the hub's errors come from several HTTP libraries, and share no base
        raise InputError(
            f"{repository} could not be downloaded from huggingface.co ({type(error).__name__}). "
            "Connect to the internet once, or point HF_HOME at a cache that holds it."
        ) from error
