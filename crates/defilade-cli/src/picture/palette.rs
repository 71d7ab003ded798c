//! The colours of pictures and of the report.

use super::Colour;
use defilade::{BlockedBy, Cell, Cover, Eye, Partition, Region, Space, Terrain};

pub const BLOCKED: Colour = [40, 44, 52];
pub const ROUTE: Colour = [122, 31, 92];
pub const CHOKE: Colour = [238, 119, 51];
pub const CRITICAL_CHOKE: Colour = [187, 17, 34];
pub const START_POINT: Colour = [0, 68, 136];
pub const WATCH_POST: Colour = [0, 102, 204];
pub const AMBUSH: Colour = [17, 119, 51];

pub const OBSERVER: Colour = [230, 0, 190];
pub const SEEN: Colour = [255, 236, 150];
pub const PEEK: Colour = [0, 153, 136];
pub const DEFILADE: Colour = [84, 62, 140];
/// Ground that a layer of sight or cover leaves out.
pub const HIDDEN: Colour = [168, 174, 184];
/// Low and full cover.
pub const COVER: [Colour; 2] = [[255, 214, 92], [136, 96, 196]];

/// Blocked cells, sealed pockets, and then pale tints for the rest.
pub const REGIONS: [Colour; 10] = [
    BLOCKED,
    [205, 205, 205],
    [178, 205, 235],
    [250, 226, 160],
    [184, 224, 190],
    [240, 196, 200],
    [210, 196, 232],
    [174, 226, 226],
    [226, 232, 178],
    [244, 208, 176],
];
const FIRST_TINT: usize = 2;
/// A region with no neighbours is a pocket if it has less than one part in this many of the level.
const POCKET_SHARE: usize = 10;

/// By the numbers of the `shape` layer.
pub const SHAPES: [Colour; 5] =
    [BLOCKED, [214, 232, 200], [240, 196, 92], [204, 72, 60], [96, 150, 210]];

/// Blocked and walkable. The red is dark and the green light, so the picture reads back as a level.
pub const WALKABLE: [Colour; 2] = [[200, 40, 40], [90, 200, 90]];

/// By the numbers of the `blocked-by` layer: green, purple for paint, and light blues for the rest.
pub const REASONS: [Colour; BlockedBy::ALL.len()] = [
    WALKABLE[1],
    [100, 160, 230],
    [150, 205, 245],
    [150, 60, 190],
    [190, 215, 250],
    [90, 205, 235],
    [226, 240, 252],
    [140, 165, 220],
];

/// The kinds of cell that a picture tells apart, in the order of [`kind`].
pub const KINDS: [(&str, Colour); 6] = [
    ("ground", [240, 238, 230]),
    ("wall or building", BLOCKED),
    ("low wall", [196, 152, 88]),
    ("ravine or water", [62, 104, 150]),
    ("bush", [74, 138, 82]),
    ("no floor on this storey", [252, 252, 253]),
];
pub const GROUND: u8 = 0;
pub const RAVINE: u8 = 3;
pub const NO_FLOOR: u8 = 5;

/// A cell's place in [`KINDS`].
#[inline]
pub fn kind(terrain: &Terrain, cell: Cell) -> u8 {
    let tile = terrain.tile(cell).unwrap_or_default();
    match (tile.walkable, tile.blocker_height) {
        (true, 0.0) => GROUND,
        (true, _) => 4,
        _ if terrain.storeys().storey(cell) > 0 && !is_edge_of_floor(terrain, cell) => NO_FLOOR,
        // A baked wall or cliff may be high ground with nothing on it.
        (false, 0.0) if !terrain.is_free(Space::SIGHT, cell) => 1,
        (false, 0.0) => RAVINE,
        (false, Eye::STANDING..) => 1,
        (false, _) => 2,
    }
}

/// Whether a floor beside a cell ends there, and does not go on to another storey.
fn is_edge_of_floor(terrain: &Terrain, cell: Cell) -> bool {
    let beside = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy));
    let storeys = terrain.storeys();
    let is_floor = |&floor: &Cell| terrain.walkable().get(floor) && storeys.storey(floor) > 0;
    beside.into_iter().filter(is_floor).any(|floor| storeys.sides(floor).contains(&cell))
}

/// A layer's colour on a cell, tinted by what stands there, or else the terrain.
pub fn over_terrain(terrain: &Terrain, cell: Cell, colour: Option<Colour>) -> Colour {
    match kind(terrain, cell) {
        GROUND => colour.unwrap_or(HIDDEN),
        NO_FLOOR => KINDS[usize::from(NO_FLOOR)].1,
        kind => {
            let base = KINDS[usize::from(kind)].1;
            colour.map_or(base, |colour| blend(colour, base, 0.5))
        }
    }
}

pub fn cover(cover: Cover) -> Option<Colour> {
    (cover as usize).checked_sub(1).map(|place| COVER[place])
}

/// White and black, so that the picture of a mask reads back as a level.
pub fn mask(value: u8) -> Colour {
    [value * u8::MAX; 3]
}

pub fn shape(number: u8) -> Colour {
    SHAPES[usize::from(number)]
}

/// A pale tint that differs between numbers that are near.
pub fn tint(number: u32) -> Colour {
    REGIONS[FIRST_TINT + (number + number / 8 * 3) as usize % (REGIONS.len() - FIRST_TINT)]
}

/// A hue for each of the eight directions, and white for any other step.
pub fn heading(step: u8) -> Colour {
    if step < 8 {
        colorous::RAINBOW.eval_continuous(f64::from(step) / 8.0).into_array()
    } else {
        [u8::MAX; 3]
    }
}

/// Viridis by the square root of the value, since most cells hold low ones.
pub fn ramp((low, high): (f32, f32)) -> impl Fn(f32) -> Colour {
    let steps = ramp_steps();
    move |value| steps[(((value - low) / (high - low)).sqrt() * 255.0) as usize]
}

pub fn ramp_steps() -> Vec<Colour> {
    (0..256).map(|step| colorous::VIRIDIS.eval_rational(step, 256).into_array()).collect()
}

/// For each label its place in [`REGIONS`], chosen so that neighbours differ.
pub fn region_colours(partition: &Partition) -> Vec<u8> {
    let tints = REGIONS.len() - FIRST_TINT;
    let free_count: usize = partition.regions().iter().map(Region::cell_count).sum();
    let mut colours = vec![0_u8; partition.regions().len() + 1];
    for (number, region) in partition.regions().iter().enumerate() {
        let taken = (partition.neighbours(region.id()))
            .fold(0_u16, |taken, neighbour| taken | 1 << colours[neighbour.get() as usize]);
        let mut choices = (number..number + tints).map(|tint| FIRST_TINT + tint % tints);
        let colour = choices.find(|colour| taken >> colour & 1 == 0).unwrap_or(FIRST_TINT);
        let is_pocket = taken == 0 && region.cell_count() < free_count / POCKET_SHARE;
        colours[number + 1] = if is_pocket { 1 } else { colour as u8 };
    }
    colours
}

/// `share` of the way from one colour to another.
pub fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share) as u8)
}
