"""A strategy map as an SVG picture, with its key."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .records import Pair, Trip, Wall

if TYPE_CHECKING:
    from .map import StrategyMap

KEY = {
    "blocker": "#1f9bcf",
    "base": "#2747c7",
    "ramp, to its top": "#e69f00",
    "choke": "#8e44ad",
    "closed choke": "#111111",
    "wall": "#c0392b",
    "threat": "#f08080",
    "path": "#0a8f4f",
}
CLIFF = "#5b524a"
SHADES = 8
PIXELS_IN_A_TILE = 6
# In tiles.
KEY_WIDTH = 26
MARGIN = 2


def svg(
    game_map: "StrategyMap",
    heights: NDArray[np.float32],
    cell_size: float,
    is_y_up: bool,
    walls: Iterable[Wall],
    trips: Iterable[Trip],
) -> str:
    ground = game_map.ground()
    corners = np.argwhere(ground) if ground.any() else np.zeros((1, 2))
    top, left = corners.min(axis=0) * cell_size - MARGIN
    height, width = (np.ptp(corners, axis=0) + 1) * cell_size + 2 * MARGIN
    flip = f"translate(0 {2 * top + height:g}) scale(1 -1)" if is_y_up else ""
    size = (
        f'width="{(width + KEY_WIDTH) * PIXELS_IN_A_TILE:g}" height="{height * PIXELS_IN_A_TILE:g}"'
    )
    box = f"{left:g} {top:g} {width + KEY_WIDTH:g} {height:g}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{box}">',
        f'<g transform="{flip}" fill="none" stroke-width="0.4" stroke-linejoin="round">',
        f'<path d="M{left:g} {top:g}h{width:g}v{height:g}h{-width:g}z" fill="{CLIFF}"/>',
        f'<g transform="scale({cell_size:g})" shape-rendering="crispEdges">',
        *_terrain(game_map, heights),
        "</g>",
        *_marks(game_map, walls, trips),
        "</g>",
        *_key(left + width, top, height),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _terrain(game_map: "StrategyMap", heights: NDArray[np.float32]) -> Iterator[str]:
    ground = game_map.ground()
    if ground.any():
        span = max(float(np.ptp(heights[ground])), 1e-6)
        shades = np.rint((heights - heights[ground].min()) / span * SHADES)
        for shade in range(SHADES + 1):
            yield _cells(
                ground & (shades == shade), f'fill="hsl(45 18% {64 + 30 * shade // SHADES}%)"'
            )
    yield _cells(ground & (game_map.threats() > 0), f'fill="{KEY["threat"]}" opacity="0.7"')
    yield _cells(ground & ~game_map.walkable(), f'fill="{KEY["blocker"]}"')


def _cells(mask: NDArray[np.bool_], style: str) -> str:
    ys, xs = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    runs = zip(ys[::2], xs[::2], xs[1::2], strict=True)
    return f'<path {style} d="{"".join(f"M{x} {y}H{end}v1H{x}z" for y, x, end in runs)}"/>'


def _marks(game_map: "StrategyMap", walls: Iterable[Wall], trips: Iterable[Trip]) -> Iterator[str]:
    for base in game_map.bases:
        outer = game_map.outline(base).outer
        yield _line(outer + outer[:1], KEY["base"], 0.2)
        yield _dot(base.position, 1.5, KEY["base"])
    for choke in game_map.chokes():
        yield _line(choke.ends, KEY["closed choke" if choke.is_closed else "choke"], 0.5)
    for ramp in game_map.ramps:
        yield _line([ramp.bottom, ramp.top], KEY["ramp, to its top"], 0.5)
        yield _dot(ramp.top, 0.7, KEY["ramp, to its top"])
    for wall in walls:
        for (x, y), size in wall:
            width, height = np.broadcast_to(size, 2)
            place = (
                f'x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width}" height="{height}"'
            )
            yield f'<rect {place} fill="{KEY["wall"]}" stroke="white" stroke-width="0.15"/>'
    for trip in trips:
        yield _line(trip.positions.tolist(), KEY["path"], 0.5)


def _line(points: Sequence[Sequence[float]], colour: str, width: float) -> str:
    listed = " ".join(f"{x:g},{y:g}" for x, y in points)
    return f'<polyline points="{listed}" stroke="{colour}" stroke-width="{width}"/>'


def _dot(position: Pair, radius: float, colour: str) -> str:
    return f'<circle cx="{position[0]:g}" cy="{position[1]:g}" r="{radius}" fill="{colour}"/>'


def _key(left: float, top: float, height: float) -> Iterator[str]:
    yield f'<path d="M{left:g} {top:g}h{KEY_WIDTH}v{height:g}h-{KEY_WIDTH}z" fill="white"/>'
    entries = {
        "high ground": "hsl(45 18% 94%)",
        "low ground": "hsl(45 18% 64%)",
        "no ground": CLIFF,
        **KEY,
    }
    for row, (name, colour) in enumerate(entries.items(), 1):
        y = top + 4 * row
        yield _dot((left + 3, y - 0.8), 1.2, colour)
        yield f'<text x="{left + 5.5:g}" y="{y:g}" style="font:2.4px sans-serif">{name}</text>'
