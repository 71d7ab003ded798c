//! What the names that authors give to layers, values and objects usually mean.

const COLLISION: &str = "collision collider collide collidable impassable unwalkable";
const WALL: &str = "wall obstacle solid blocked blocker blocking barrier";
const DECORATION: &str =
    "shadow top deco decor decoration decal detail overlay back background bg art color colour";
const NEGATION: &str = "no non not without";
const PIT: &str = "water lava pit hole chasm ravine river sea ocean lake";
const PASSAGE: &str = "ladder rope vine stair floor path road bridge door doorway empty air none \
    walkable passable shallow spawn start exit trigger checkpoint coin";
const SOIL: &str = "ground grass sand dirt mud snow";
const HEIGHTS: &str = "height heightmap heightfield elevation altitude dem";
const START: &str = "start spawn startpoint spawnpoint playerstart playerspawn";

/// The most names that a message lists.
const MAX_LISTED: usize = 20;

/// `Collisions`, `tile_colliders`, `NotWalkable`: made to block and for nothing else.
pub(crate) fn is_collision(name: &str) -> bool {
    has_word(name, if has_word(name, NEGATION) { "walkable passable" } else { COLLISION })
}

/// As [`is_collision`], and also `Walls` or `obstacle`, but not `Wall shadows`.
pub(crate) fn is_blocker(name: &str) -> bool {
    is_collision(name)
        || has_word(name, WALL) && !has_word(name, DECORATION) && !has_word(name, NEGATION)
}

/// Something that can be seen across, where it blocks.
pub(crate) fn is_pit(name: &str) -> bool {
    has_word(name, PIT) && !has_word(name, WALL)
}

/// Something to move along or through, even on a collision layer.
pub(crate) fn is_passage(name: &str) -> bool {
    let is_denied = has_word(name, NEGATION);
    !is_blocker(name)
        && if is_denied {
            has_word(name, COLLISION) || has_word(name, WALL)
        } else {
            has_word(name, PASSAGE)
        }
}

/// Solid in a side view, and walked on in a view from above.
pub(crate) fn is_soil(name: &str) -> bool {
    has_word(name, SOIL)
}

pub(crate) fn is_bridge(name: &str) -> bool {
    has_word(name, "bridge") && !is_decoration(name) && !is_blocker(name)
}

/// Drawn over or behind the level, and no part of it.
pub(crate) fn is_decoration(name: &str) -> bool {
    has_word(name, DECORATION) || has_word(name, "above overhead roof foreground")
}

pub(crate) fn is_heights(name: &str) -> bool {
    has_word(name, HEIGHTS)
}

pub(crate) fn is_start(name: &str) -> bool {
    has_word(name, START) && !has_word(name, NEGATION) || same(name, "player")
}

/// Equal in any letter case.
pub(crate) fn same(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| name.trim().chars().flat_map(char::to_lowercase));
    a.eq(b)
}

/// `"a", "b" and 3 more`, for a message.
pub(crate) fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = Vec::from_iter(names);
    // One that was not decoded may be the very name that is sought, so it must not be cut off.
    names.sort_by_key(|name| !name.as_ref().contains(crate::encoding::UNDECODED));
    let mut quoted = names.iter().map(|name| format!("{:?}", name.as_ref()));
    let listed = Vec::from_iter(quoted.by_ref().take(MAX_LISTED)).join(", ");
    match quoted.count() {
        0 if listed.is_empty() => "none".to_owned(),
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}

/// Whether a name has one of the words, or its plural.
fn has_word(name: &str, wanted: &str) -> bool {
    words(name).split_whitespace().any(|word| {
        wanted.split(' ').any(|wanted| word == wanted || word.strip_suffix('s') == Some(wanted))
    })
}

/// `outerWalls_2` as `outer walls`.
fn words(name: &str) -> String {
    let mut words = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if !letter.is_alphabetic() || letter.is_uppercase() && previous.is_lowercase() {
            words.push(' ');
        }
        words.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
        previous = letter;
    }
    words
}
