"""StarCraft II: a `Map` from python-sc2's `BotAI`. Importing this needs no python-sc2."""

from .map import Map

__all__ = ["Map"]
