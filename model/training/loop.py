"""The training loop."""

import hashlib
import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from importlib.util import find_spec

import torch
from torch import Tensor

from ...core.errors import InputError
from ...core.files import locked, remove_partial_files
from ...core.progress import SILENT, Progress, Task
from ...core.workdir import Workdir
from ..devices import channels_last, describe, explaining_memory, has_bfloat16
from ..memory import reusing_memory
from ..networks import MODELS
from ..weights import FrameSet, Header, load_network, trained_on
from .batches import Batches, hole_maker
from .cores import following_load
from .folder import Checkpoint, ModelFolder
from .frames import FrameStore, digest_of, stored_side, training_and_validation
from .learner import Learner
from .monitor import Validation, draw_curves
from .plan import Budget, Run
from .ranks import Ranks
from .stepper import Stepper

# Both intervals grow with the run, so that a long one spends little time and space on them.
LOG_SECONDS, LOGS_PER_DOUBLING = 1.0, 100
CHECKPOINT_SECONDS, LONGEST_CHECKPOINT_SECONDS, CHECKPOINTS_PER_DOUBLING = 15.0, 300.0, 4
CHECKPOINTS_SHARE = 0.05  # the most of a run's time that they should take
COMPILE_REPAID_MINUTES, COMPILE_REPAID_STEPS = 4, 10_000


def train(run: Run, workdir: Workdir, ranks: Ranks, progress: Progress = SILENT) -> Checkpoint:
    """Train, or continue training, one model on the workdir's data set."""
    with ExitStack() as stack:
        if ranks.leads:
            stack.enter_context(locked(workdir.models, f".{run.name}.lock"))
        stack.enter_context(_on_gpu(ranks.device, run) if ranks.device.type == "cuda" else reusing_memory())
        return Training(run, workdir, ranks, progress if ranks.leads else SILENT).finish()


class Training:
    def __init__(self, run: Run, workdir: Workdir, ranks: Ranks, progress: Progress) -> None:
        self.run, self.workdir, self.ranks, self.progress = run, workdir, ranks, progress
        self.frames, validation_frames = training_and_validation(workdir)
        self.budget = run.budget.in_steps(len(self.frames) / (run.recipe.batch_size * ranks.count))
        self.holes = hole_maker(run.recipe, ranks.device)
        self.validation = Validation(validation_frames, run.recipe.size, ranks.device)
        self.seen = (trained_on(run.init) if run.init else FrameSet()).joined(
            frame.sha256 for frame in self.frames
        )
        self.learner = _new_learner(run, ranks.device, progress)

        self.folder = ModelFolder(workdir.weights(run.name))
        fresh = self._fresh_header()
        if ranks.leads:
            self.folder.make_way(fresh, run.restart, progress)
            remove_partial_files(self.folder.path)
        ranks.wait_for_leader()
        self.checkpoint = self.folder.load(fresh)
        if self.checkpoint.state:
            self.learner.restore(self.checkpoint.state)

    def finish(self) -> Checkpoint:
        if self._done() == 1:
            self.progress.note(f"{self.run.name} has had its {self.run.budget}. Give it more to train on.")
            if not self.folder.has_weights_of(self.checkpoint.header):  # the last save was cut short
                self._save()
            return self.checkpoint
        self._announce()
        batches = self._load_batches()
        stepper = Stepper(self.learner, self.ranks, _should_compile(self.run, self.budget, self.ranks.device))
        # A budget in steps promises the same bits every time, so it keeps its threads.
        is_timed_on_cpu = bool(self.budget.minutes) and self.ranks.device.type == "cpu"
        with self.progress.task(self.run.name, total=1) as task, following_load(is_timed_on_cpu) as refit:
            self._take_steps(batches, stepper, task, refit)
        if stepper.setup_seconds >= 1:
            self.progress.note(f"Compiling and choosing kernels took another {stepper.setup_seconds:.0f} s.")
        return self.checkpoint

    def _take_steps(self, batches: Batches, stepper: Stepper, task: Task, refit: Callable[[], None]) -> None:
        header = self.checkpoint.header
        clock_start = time.perf_counter() - header.seconds
        logged_at, save_at = header.seconds, _next_checkpoint(header.seconds, 0)
        losses: list[Tensor] = []  # since they were last logged
        shown = 0.0  # on the progress bar
        while (done := self._done()) < 1:
            batch = batches.at(header.steps, done)
            self.learner.schedule(header.steps, done)
            losses.append(stepper(batch))
            self.learner.update_average(header.steps)

            now = self.ranks.leaders(time.perf_counter() - clock_start - stepper.setup_seconds)
            header.steps, header.seconds = header.steps + 1, now
            header.images += len(batch.image) * self.ranks.count
            saving = self._done() == 1 or now > save_at
            if saving or now - logged_at > max(LOG_SECONDS, now / LOGS_PER_DOUBLING):
                task.advance(self._done() - shown, self._log(stepper.loss_names, losses))
                losses, logged_at, shown = [], now, self._done()
            if saving:
                save_start = time.perf_counter()
                self._save()
                refit()
                save_at = _next_checkpoint(now, time.perf_counter() - save_start)

    def _done(self) -> float:
        return self.budget.share_done(self.checkpoint.header.steps, self.checkpoint.header.seconds)

    def _fresh_header(self) -> Header:
        run = self.run
        return Header(
            model=run.model,
            preset=run.preset,
            recipe=asdict(run.recipe),
            seed=run.seed,
            init=hashlib.sha256(run.init.read_bytes()).hexdigest()[:16] if run.init else None,
            data=digest_of(self.frames),
            frames=len(self.frames),
            hardware=describe(self.ranks.device),
        )

    def _announce(self) -> None:
        run, device, steps = self.run, self.ranks.device, self.checkpoint.header.steps
        parameters = sum(weight.numel() for weight in self.learner.average.parameters())
        processes = f"{self.ranks.count} x " if self.ranks.count > 1 else ""
        precision = "bf16" if has_bfloat16(device) else "fp32"
        resumed = f", continuing from step {steps:,}" if steps else ""
        self.progress.note(
            f"Training {run.name} ({run.preset} preset, {parameters / 1e6:.2f}M parameters) for {run.budget} "
            f"on {len(self.frames):,} frames, with {processes}{describe(device)} in {precision}{resumed}."
        )

    def _load_batches(self) -> Batches:
        recipe, ranks = self.run.recipe, self.ranks
        if not ranks.leads:  # the leader fills the cache for all
            ranks.wait_for_leader()
        store = FrameStore(
            self.frames, stored_side(self.frames, recipe), self.workdir.cache, ranks.device, self.progress
        )
        if ranks.leads:
            ranks.wait_for_leader()
        return Batches(store, self.holes, recipe, self.run.seed, ranks)

    def _log(self, names: list[str], losses: list[Tensor]) -> str:
        """Record the mean losses since the last call, and give a line for the progress bar."""
        header, history = self.checkpoint.header, self.checkpoint.history
        means = dict(zip(names, torch.stack(losses).mean(0).tolist(), strict=True))
        if not math.isfinite(sum(means.values())):
            raise self._diverged()
        history.append(
            {"step": header.steps, "images": header.images, "seconds": header.seconds, "losses": means}
        )
        status = f"{header.images / header.seconds:,.0f} images/s, loss {sum(means.values()):.3f}"
        return f"{status}, {score:.1f} dB" if (score := self.checkpoint.score) else status

    def _save(self) -> None:
        if not self.ranks.leads:
            return
        if not torch.stack([tensor.isfinite().all() for tensor in self.learner.state().values()]).all():
            raise self._diverged()
        history, place = self.checkpoint.history, self.folder.path
        history[-1]["val_hole_psnr"] = self.validation.score(self.learner.average, place / "samples.png")
        if self._done() == 1 or self.checkpoint.header.seconds > LONGEST_CHECKPOINT_SECONDS:
            draw_curves(history, place / "curves.png")
        self.folder.save(self.learner, self.checkpoint, self.seen)

    def _diverged(self) -> InputError:
        kept = (
            f"The last good weights are kept in {self.folder.weights}."
            if self.folder.weights.exists()
            else "Nothing was saved."
        )
        return InputError(
            f"The loss of {self.run.name} stopped being finite by step {self.checkpoint.header.steps:,}. "
            f"{kept} Lower learning_rate under [train], and give `mcfill train` --restart."
        )


def _new_learner(run: Run, device: torch.device, progress: Progress) -> Learner:
    model = MODELS[run.model]
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(run.seed)
        network = model.network(run.recipe)
        objective = model.objective(network, run.recipe, progress)
    if run.init:
        try:
            network.load_state_dict(load_network(run.init)[0].state_dict())
        except RuntimeError:
            raise InputError(
                f"Fine-tuning cannot change the size of {run.init}. Leave those settings out."
            ) from None
    return Learner(channels_last(objective.to(device)), run.recipe, device)


def _next_checkpoint(now: float, cost: float) -> float:
    """When it is due on the run's clock, given the seconds that the last one took."""
    interval = max(CHECKPOINT_SECONDS, now / CHECKPOINTS_PER_DOUBLING, cost / CHECKPOINTS_SHARE)
    return now + min(interval, LONGEST_CHECKPOINT_SECONDS)


def _should_compile(run: Run, budget: Budget, device: torch.device) -> bool:
    if run.compile != "auto":
        return run.compile == "always"
    is_long = (budget.minutes or 0) >= COMPILE_REPAID_MINUTES or (budget.steps or 0) >= COMPILE_REPAID_STEPS
    return is_long and device.type == "cuda" and find_spec("triton") is not None  # Windows builds lack it


@contextmanager
def _on_gpu(device: torch.device, run: Run) -> Iterator[None]:
    torch.backends.cudnn.benchmark = True
    too_large = (
        f"The GPU ran out of memory for {run.name}. Try a --batch-size below {run.recipe.batch_size}, "
        "or --preset small. Saved weights are unharmed."
    )
    with (
        explaining_memory(device, too_large),
        torch.cuda.device(device if device.index is not None else None),
    ):
        yield
