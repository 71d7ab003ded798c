"""What enemy units and their spells threaten. A weight is a second's damage."""

from typing import Any, NamedTuple

Row = tuple[float, float, float, float]


class Weapons(NamedTuple):
    ground_range: float
    ground_weight: float
    air_range: float
    air_weight: float


# The game's data has no weapon for these. A bunker counts as four marines, a carrier as eight
# interceptors, and what strikes once as its one blow.
UNLISTED = {
    "BANELING": Weapons(2.2, 16, 0, 0),
    "BANELINGBURROWED": Weapons(2.2, 16, 0, 0),
    "BATTLECRUISER": Weapons(6, 35.6, 6, 22.2),
    "BUNKER": Weapons(6, 28, 6, 28),
    "CARRIER": Weapons(8, 26.7, 8, 26.7),
    "DISRUPTORPHASED": Weapons(1.5, 100, 0, 0),
    # It shoots only into its zone, which is an effect.
    "LIBERATORAG": Weapons(0, 0, 0, 0),
    "ORACLE": Weapons(4, 17.4, 0, 0),
    "SENTRY": Weapons(5, 6, 5, 6),
    "VOIDRAY": Weapons(6, 12, 6, 12),
    "WIDOWMINEBURROWED": Weapons(5, 125, 5, 125),
}
# For each effect, its weight on the ground and in the air, and whether it hurts its owner too.
EFFECTS = {
    "LIBERATORTARGETMORPHDELAYPERSISTENT": (47, 0, False),
    "LIBERATORTARGETMORPHPERSISTENT": (47, 0, False),
    "LURKERMP": (20, 0, False),
    "NUKEPERSISTENT": (300, 300, True),
    "PSISTORMPERSISTENT": (20, 20, True),
    "RAVAGERCORROSIVEBILECP": (60, 60, True),
}
NEED_POWER = {"PHOTONCANNON"}


class Reader:
    """Asks python-sc2 for the weapons of each type once, since that is slow."""

    def __init__(self, margin: float) -> None:
        self._margin = margin
        self._weapons: dict[object, Weapons] = {}

    def read(self, bot: Any) -> tuple[list[Row], list[Row]]:
        """The threats to ground and to air units."""
        ground: list[Row] = []
        air: list[Row] = []
        known = self._weapons
        for unit in [*bot.enemy_units, *filter(_is_working, bot.enemy_structures)]:
            if unit.is_hallucination:
                continue
            kind = unit.type_id
            weapons = known.get(kind) or known.setdefault(kind, self._weapons_of(unit))
            ground_range, ground_weight, air_range, air_weight = weapons
            x, y = unit.position_tuple
            if ground_weight:
                ground.append((x, y, ground_range, ground_weight))
            if air_weight:
                air.append((x, y, air_range, air_weight))

        for effect in bot.state.effects:
            on_ground, in_air, hurts_owner = EFFECTS.get(
                getattr(effect.id, "name", ""), (0, 0, False)
            )
            if hurts_owner or not effect.is_mine:
                for rows, weight in (ground, on_ground), (air, in_air):
                    reach = effect.radius + self._margin
                    rows.extend(
                        (x, y, reach, weight) for x, y in sorted(effect.positions) if weight
                    )
        return ground, air

    def _weapons_of(self, unit: Any) -> Weapons:
        """The ranges are from its middle, with the margin."""
        own = UNLISTED.get(unit.type_id.name)
        own = own or Weapons(unit.ground_range, unit.ground_dps, unit.air_range, unit.air_dps)
        beyond = unit.radius + self._margin
        return own._replace(
            ground_range=own.ground_range + beyond, air_range=own.air_range + beyond
        )


def _is_working(structure: Any) -> bool:
    """One that is out of sight may have been finished or powered since."""
    if structure.is_snapshot:
        return True
    return bool(
        structure.is_ready and (structure.is_powered or structure.type_id.name not in NEED_POWER)
    )
