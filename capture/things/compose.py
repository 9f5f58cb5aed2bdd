"""A frame with its things, beside the same frame without them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...core.images import Mask, Pixels
from ..render import Frame
from ..render.maths import add
from .dice import Dice
from .framebuffer import Framebuffer, Thing
from .mobs import Mob, draw_mob, draw_shadow
from .overlays import NameTag, draw_overlays
from .situation import imagined_situation, situation_in
from .spawning import mobs_in_view, own_player, settled_mobs
from .viewport import Viewport

THINGS_VERSION = 2  # Raise it whenever the same frame would get other things.
THIRD_PERSON_SHARE = 0.07
NAMED_PLAYERS, NAMED_MOBS = 0.85, 0.04  # These shares of them wear a name tag.


@dataclass(frozen=True, eq=False)
class Composite:
    """Where `things` is 0, `colour` equals `clean` bit for bit."""

    clean: Pixels
    colour: Pixels
    _labels: NDArray[np.uint8]

    @property
    def things(self) -> NDArray[np.uint8]:
        """HxW positions in core.captures.THINGS."""
        return np.where(self.bands, np.uint8(Thing.TEXT), self._labels)

    @property
    def bands(self) -> Mask:
        """The part of the text that is only a see-through band, with no letter and no other thing."""
        return self._labels == Thing.BAND

    def layer(self, name: str, frame: Frame) -> NDArray:
        """Depth, biomes and blocks are those of the clean `frame` that it was drawn over."""
        return getattr(self if name in ("things", "clean") else frame, name)


def add_overlays(pixels: Pixels, seed: int | str) -> Composite:
    """Draw a hand, a HUD and text over a copy of any picture. It needs no world. Each seed gives others."""
    canvas = Framebuffer(pixels)
    draw_overlays(canvas, imagined_situation(pixels, Dice(f"{seed} situation")), str(seed))
    return Composite(pixels, canvas.colour, canvas.labels)


def add_things(
    frame: Frame, seed: str, *, mobs: bool = False, overlays: bool = False, settled_by: str = ""
) -> Composite:
    """Draw over a copy of `frame`. The same `seed` and frame give the same picture.

    Mobs are put where the camera sees them. With `settled_by`, which is a world's seed, they belong to the
    world instead, so that every frame of a path shows the same mobs in the same places.
    """
    if not (mobs or overlays):
        return Composite(frame.colour, frame.colour, np.zeros(frame.depth.shape, np.uint8))
    view, canvas, dice = Viewport(frame), Framebuffer(frame.colour, frame.lens.samples), Dice(f"{seed} mobs")
    others: list[Mob] = []
    player = own_player(view, dice) if mobs and not settled_by and dice.chance(THIRD_PERSON_SHARE) else None
    if mobs:
        others = settled_mobs(view, settled_by) if settled_by else mobs_in_view(view, dice)
        others = [mob for mob in others if _may_show(view, mob)]
        everyone = [*others, player] if player else others
        canvas.start_solids(view.fov, frame.depth)
        for draw in (draw_shadow, draw_mob):
            for mob in everyone:
                draw(canvas, view, mob)
    if overlays:
        tags = [tag for mob in others if (tag := _name_tag(view, mob))]
        draw_overlays(canvas, situation_in(view), seed, tags, first_person=player is None)
    return Composite(frame.colour, canvas.colour, canvas.labels)


def _may_show(view: Viewport, mob: Mob) -> bool:
    """Not if the fog hides it, since its pixels would be labelled with nothing there to see."""
    light, _ = view.frame.lighting_at(*add(mob.feet, (0, 0.5, 0)))
    return max(light) > 0.01


def _name_tag(view: Viewport, mob: Mob) -> NameTag | None:
    seed = f"name {mob.feet}"
    is_named = Dice(seed).chance(NAMED_PLAYERS if mob.species.name == "player" else NAMED_MOBS)
    place = view.project(add(mob.top, (0, 0.4, 0)))
    return NameTag(*place, seed) if is_named and place else None
