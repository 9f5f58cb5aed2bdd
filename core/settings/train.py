"""The [train] section of pipeline.toml."""

from typing import Annotated, Any, Literal

from pydantic import Field, PositiveFloat

from ..model_names import TRAINABLE, TRAINED_BY_DEFAULT
from .base import FolderName, Section, Several

Blur = tuple[Annotated[int, Field(ge=1, le=15)], PositiveFloat]


def _override(example: Any, description: str, **limits: Any) -> Any:
    """A setting that, when given, replaces the preset's value in each model that has it."""
    return Field(default=None, examples=[example], description=description, **limits)


class RecipeSettings(Section):
    """Each replaces the field of that name in a model's `Recipe`."""

    masks: str | None = _override(
        "squares",
        "Holes: squares, boxes, strokes, border, mixed, or a folder of mask files. "
        "Like every setting down to sketch, it defaults to the preset's.",
    )
    size: int | None = _override(128, "Side of the training pictures.", ge=32, le=1024, multiple_of=16)
    batch_size: int | None = _override(32, "Pictures in a step, on each GPU.", ge=1, le=4096)
    learning_rate: float | None = _override(0.001, "The network's peak learning rate.", gt=0)
    augment: bool | None = _override(True, "Train on crops at several scales, with colour changes and JPEG.")
    large_every: int | None = _override(4, "One batch in this many is twice the size; 0 for none.", ge=0)
    hole_weight: float | None = _override(1, "How many known pixels one in the hole counts as.", gt=0)
    adversarial_weight: float | None = _override(0.02, "The weight of each discriminator's term.", ge=0)
    filters: int | None = _override(300, "autoencoder: filters in each layer.", ge=1, le=2048)
    kernel_size: int | None = _override(7, "autoencoder: side of its kernels.", ge=1, le=31)
    pixel_loss: Literal["bce", "mse"] | None = _override("bce", "autoencoder: bce or mse.")
    width: int | None = _override(
        40, "two-stage, deepfill, edgeconnect: channels of the first layer.", ge=2, le=256
    )
    edge_operator: Literal["sobel", "laplace", "roberts", "prewitt", "none"] | None = _override(
        "sobel", "two-stage: sobel, laplace, roberts, prewitt or none."
    )
    coarse_blur: Blur | None = _override([5, 1.0], "two-stage: size and sigma of the first stage's Gaussian.")
    fine_blur: Blur | None = _override([3, 1.0], "two-stage: size and sigma of the second stage's Gaussian.")
    critics: Literal["global-local", "single"] | None = _override(
        "global-local", "two-stage: global-local, or a single PatchGAN."
    )
    sketch: bool | None = _override(True, "deepfill: add the input for lines that the fill should follow.")


class TrainSettings(RecipeSettings):
    alternatives = ({"minutes", "steps", "epochs"},)

    models: Several[str] = Field(
        default=[],
        description=f"Which of {', '.join(TRAINABLE)} to train, or your own as mine.py:Name. "
        f"None means {', '.join(TRAINED_BY_DEFAULT)}; or, with init, that model's kind.",
    )
    preset: Literal["auto", "small", "medium", "paper"] = Field(
        default="auto",
        description="paper is the published size and settings; small learns in a minute on two cores; "
        "medium is the autoencoder or two-stage GAN that one core trains in an hour or so. "
        "auto is paper on a CUDA GPU and small elsewhere, and always small in `run`.",
    )
    minutes: PositiveFloat | None = Field(
        default=None,
        examples=[1],
        description="Training time for each model. Set one of minutes, steps and epochs. "
        "With none, small trains for 1 minute and paper for 5.",
    )
    steps: int | None = Field(default=None, ge=1, examples=[1000], description="Batches to train on.")
    epochs: PositiveFloat | None = Field(default=None, examples=[70], description="Passes over the frames.")
    init: str | None = Field(
        default=None, examples=["pretrained"], description="A model or weights file to fine-tune."
    )
    name: FolderName | None = Field(
        default=None,
        examples=["wide"],
        description="The folder under models/, to keep two settings of one model side by side.",
    )
    seed: int = Field(default=0, ge=0, description="Decides the first weights, the order and the holes.")
    restart: bool = Field(
        default=False, description="Start afresh. An earlier model of that name moves to models/.replaced/."
    )
    compile: Literal["auto", "always", "never"] = Field(
        default="auto",
        description="torch.compile. auto uses it on a GPU when the run is long enough to repay it.",
    )
