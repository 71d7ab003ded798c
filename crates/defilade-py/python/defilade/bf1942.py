"""Battlefield 1942's pathfinding files. Arrays here are ``[z, x]``, with z = 0 in the first row."""

from ._core import bf1942_generate as generate
from ._core import bf1942_inspect as inspect
from ._core import bf1942_read as read_search_map
from ._core import bf1942_route as route
from ._records import BotRoute, SetFinding

__all__ = ["BotRoute", "SetFinding", "generate", "inspect", "read_search_map", "route"]
