"""One skinned humanoid, which each game dresses in its own colours and extra parts."""

from typing import Sequence

from art.glb import Model, Part
from art.humanoid.actions import ACTIONS
from art.humanoid.body import Outfit, body
from art.humanoid.cycles import CYCLES
from art.humanoid.gunplay import GUNPLAY
from art.humanoid.skeleton import SKELETON
from art.rig import Clip

CLIPS = {clip.name: clip for clip in CYCLES + ACTIONS + GUNPLAY}


def humanoid(
    outfit: Outfit = Outfit(), extras: Sequence[Part] = (), clips: Sequence[Clip] | None = None
) -> Model:
    """The humanoid with `extras` bound to its joints, and with all its clips or only these."""
    return Model([*body(outfit), *extras], SKELETON, [*CLIPS.values()] if clips is None else clips)
