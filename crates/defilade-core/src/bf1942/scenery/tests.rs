use super::{
    Mover, Scenery,
    columns::{CELL_METRES, Columns},
    passages::{RING, is_simple},
    stamp::pixels_under,
};
use crate::{
    Agent, Cell, Heightmap, Layer, Mesh, Object, Role, Size,
    bf1942::SearchMap,
    testing::{cases, flood_fill, grid, share_side},
};
use glam::{DAffine3, DMat4, DVec2, DVec3};
use proptest::prelude::*;

const WORLD: usize = 128;

/// Ground and objects that are built round the origin, and then turned and moved to the world's middle.
struct Yard {
    place: DAffine3,
    /// From x in the yard's own axes. The sea is at -1.
    ground: fn(f64) -> f64,
    objects: Vec<Object>,
}

impl Yard {
    fn new(degrees: f64, shift: f64) -> Self {
        let middle = DVec3::new(64.0 + shift, 0.0, 64.0 + shift / 3.0);
        let place =
            DAffine3::from_translation(middle) * DAffine3::from_rotation_y(degrees.to_radians());
        Self { place, ground: |_| 0.0, objects: Vec::new() }
    }

    /// A solid with these eight corners, of which x changes fastest and z slowest.
    fn solid(&mut self, corner: impl Fn([usize; 3]) -> [f64; 3]) {
        let corners = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|n| corner([n & 1, n >> 1 & 1, n >> 2]).map(|at| at as f32));
        let faces =
            [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
        let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        let mut object =
            Object::new("", Mesh::new(&corners, triangles.as_flattened()).unwrap(), Role::WalkOn);
        object.transform = DMat4::from(self.place).to_cols_array_2d();
        self.objects.push(object);
    }

    fn block(&mut self, x: [f64; 2], y: [f64; 2], z: [f64; 2]) {
        self.solid(|[i, j, k]| [x[i], y[j], z[k]]);
    }

    /// A slab along x, with these heights at its ends.
    fn ramp(&mut self, x: [f64; 2], y: [f64; 2], z: [f64; 2]) {
        self.solid(|[i, j, k]| [x[i], y[i] - 0.2 * j as f64, z[k]]);
    }

    /// 24 m square, with thin walls, and an opening in the middle of its south wall.
    fn house(&mut self, [width, height]: [f64; 2], has_roof: bool) {
        let up = [0.0, 5.0];
        self.block([-12.0, -11.9], up, [-12.0, 12.0]);
        self.block([11.9, 12.0], up, [-12.0, 12.0]);
        self.block([-12.0, 12.0], up, [11.9, 12.0]);
        self.block([-12.0, -width / 2.0], up, [-12.0, -11.9]);
        self.block([width / 2.0, 12.0], up, [-12.0, -11.9]);
        self.block([-12.0, 12.0], [height, 5.0], [-12.0, -11.9]);
        if has_roof {
            self.block([-12.0, 12.0], [4.8, 5.0], [-12.0, 12.0]);
        }
    }

    fn at(&self, [x, z]: [f64; 2]) -> [f64; 2] {
        let point = self.place.transform_point3(DVec3::new(x, 0.0, z));
        [point.x, point.z]
    }

    fn bake(&self, mover: &Mover) -> SearchMap {
        let height = |x: i32, z: i32| {
            (self.ground)(
                self.place.inverse().transform_point3(DVec3::new(x.into(), 0.0, z.into())).x,
            )
        };
        let terrain = grid(WORLD, WORLD, |x, z| {
            let corners = glam::DVec4::new(
                height(x, z),
                height(x + 1, z),
                height(x, z + 1),
                height(x + 1, z + 1),
            );
            let [low, high] = [corners.min_element(), corners.max_element()];
            match mover.agent.draft {
                Some(draft) => high < -1.0 - f64::from(draft),
                None => low >= -1.0 - f64::from(mover.agent.wade) && high - low < 0.8,
            }
        });
        let heights = Layer::from_fn(Size::new(WORLD + 1, WORLD + 1).unwrap(), |at| {
            height(at.x, at.y) as f32
        });
        let scenery = Scenery::new(&self.objects, Heightmap::new(heights, 1.0), WORLD).unwrap();
        scenery.on_terrain(&SearchMap::new(terrain, 0).unwrap(), mover).unwrap()
    }

    /// Whether the map joins two places within so many metres of the straight line between them.
    fn joins(&self, mover: &Mover, ends: [[f64; 2]; 2], stray: f64) -> bool {
        let map = self.bake(mover);
        let [from, to] = ends.map(|end| DVec2::from(self.at(end)));
        let near = grid(WORLD, WORLD, |x, z| {
            let centre = DVec2::new(x.into(), z.into()) + 0.5;
            map.is_free(centre.into())
                && (to - from).normalize().perp_dot(centre - from).abs() < stray
        });
        let labels = flood_fill(&near, share_side);
        let [start, goal] = [from, to].map(|end| labels[map.pixel(end.into()).unwrap()]);
        start != 0 && start == goal
    }
}

fn mover(agent: Agent, brush: f32) -> Mover {
    Mover { agent, brush, water_level: Some(-1.0), ..Mover::default() }
}

fn soldier() -> Mover {
    mover(Agent { slope: 40.0, wade: 1.5, ..Agent::default() }, 1.0)
}

fn tank() -> Mover {
    mover(Agent { slope: 30.0, wade: 0.0, step: 0.3, height: 2.5, ..Agent::default() }, 3.0)
}

const INTO_HOUSE: [[f64; 2]; 2] = [[0.0, -20.0], [0.0, 0.0]];
const ALONG_X: [[f64; 2]; 2] = [[-45.0, 0.0], [45.0, 0.0]];

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn an_opening_passes_those_that_fit_at_any_angle(degrees in 0.0..360.0, shift in 0.0..1.0, has_roof: bool) {
        for (opening, passes) in [
            ([0.45, 3.0], [false, false]),
            ([1.1, 2.1], [true, false]),
            ([4.0, 3.0], [true, false]),
            ([5.3, 3.0], [true, true]),
            ([9.0, 2.3], [true, false]),
            ([9.0, 1.8], [false, false]),
        ] {
            let mut yard = Yard::new(degrees, shift);
            yard.house(opening, has_roof);
            prop_assert_eq!([soldier(), tank()].map(|mover| yard.joins(&mover, INTO_HOUSE, 99.0)), passes, "{:?}", opening);
            if has_roof {
                prop_assert_eq!(yard.bake(&tank()).is_free(yard.at([0.0, 0.0])), passes[1]);
            }
        }
    }

    #[test]
    fn alleys_on_both_sides_of_a_thin_wall_stay_apart(degrees in 0.0..360.0, shift in 0.0..1.0, is_wide: bool) {
        let width = if is_wide { 2.0 } else { 1.2 };
        let mut yard = Yard::new(degrees, shift);
        for z in [-width, 0.0, width] {
            yard.block([-15.0, 15.0], [0.0, 3.0], [z - 0.02, z + 0.02]);
        }
        let map = yard.bake(&soldier());
        let own = |x: i32, z: i32| yard.place.inverse().transform_point3(DVec3::new(f64::from(x) + 0.5, 0.0, f64::from(z) + 0.5));
        let between_ends = grid(WORLD, WORLD, |x, z| map.free_cells().get(Cell::new(x, z)) && own(x, z).x.abs() < 11.0);
        let labels = flood_fill(&between_ends, share_side);
        let strips = [-99.0..-width - 0.5, 0.3 - width..-0.3, 0.3..width - 0.3, width + 0.5..99.0];
        let mut strip_of = std::collections::BTreeMap::new();
        for pixel in between_ends.cells() {
            if let Some(strip) = strips.iter().position(|strip| strip.contains(&own(pixel.x, pixel.y).z)) {
                prop_assert_eq!(*strip_of.entry(labels[pixel]).or_insert(strip), strip);
            }
        }
        // Pixels of a metre have no room for two narrow alleys and a wall between them.
        prop_assert!(!is_wide || strip_of.len() > 2, "no alley is open");
    }

    #[test]
    fn a_bridge_carries_over_a_river_or_a_ravine(degrees in 0.0..360.0, shift in 0.0..1.0, has_rails: bool) {
        // Shores that can be walked under the deck, and a dry floor between cliffs.
        let grounds: [fn(f64) -> f64; 2] =
            [|x| (x.abs() / 2.0 - 10.0).min(4.0), |x| if x.abs() < 15.0 { -0.5 } else { 4.0 }];
        for (ground, beneath) in grounds.into_iter().zip([20.0, 8.0]) {
            let mut yard = Yard { ground, ..Yard::new(degrees, shift) };
            prop_assert!(!yard.joins(&soldier(), ALONG_X, 99.0));
            yard.block([-30.0, 30.0], [3.6, 4.1], [-3.0, 3.0]);
            for z in [-3.0, 2.8].into_iter().filter(|_| has_rails) {
                yard.block([-30.0, 30.0], [4.1, 5.0], [z, z + 0.2]);
            }
            for mover in [soldier(), tank()] {
                prop_assert!(yard.joins(&mover, ALONG_X, 2.5));
                prop_assert!(!yard.joins(&mover, [[0.0, 0.0], [0.0, 20.0]], 5.0), "a way off its side");
            }
            prop_assert!(!yard.joins(&soldier(), [[beneath, -20.0], [beneath, 20.0]], 1.5), "a way across it");
        }
    }

    #[test]
    fn pieces_are_the_triangle_clipped_to_each_cell(corners in [[0.0..3.0_f32, 1.0..9.0, 0.0..3.0], [0.0..3.0, 1.0..9.0, 0.0..3.0], [0.0..3.0, 1.0..9.0, 0.0..3.0]]) {
        let object = Object::new("", Mesh::new(&corners, &[[0, 1, 2]]).unwrap(), Role::WalkOn);
        let flat = Heightmap::new(Layer::filled(Size::new(2, 2).unwrap(), 0.0), 64.0);
        let columns = Columns::new(&[object], flat, 64).unwrap();
        for cell in Size::new(13, 13).unwrap().cells() {
            let mut outline = Vec::from_iter(corners.map(|corner| DVec3::from(corner.map(f64::from))));
            for (axis, at) in [(0, cell.x), (2, cell.y)] {
                let edge = f64::from(at as f32 * CELL_METRES);
                outline = clipped(&outline, |point| point[axis] - edge);
                outline = clipped(&outline, |point| edge + f64::from(CELL_METRES) - point[axis]);
            }
            let heights = || outline.iter().map(|point| point.y as f32);
            let pieces = columns.column(cell).map_or(&[][..], |column| columns.pieces(column));
            prop_assert_eq!(pieces.len(), usize::from(!outline.is_empty()));
            for piece in pieces {
                prop_assert!((piece.low - heights().fold(f32::MAX, f32::min)).abs() < 1e-3);
                prop_assert!((piece.high - heights().fold(f32::MIN, f32::max)).abs() < 1e-3);
            }
        }
    }

    #[test]
    fn a_footprint_blocks_the_pixels_that_it_overlaps(degrees in 0.0..360.0, width in 0.1..9.0, length in 0.1..9.0) {
        let yard = Yard::new(degrees, 0.37);
        let corners = [[0.0, 0.0], [width, 0.0], [width, length], [0.0, length]].map(|corner| yard.at(corner));
        let size = Size::new(WORLD, WORLD).unwrap();
        let overlaps = |pixel: &Cell| {
            let mut outline = Vec::from_iter(corners.map(|[x, z]| DVec3::new(x, z, 0.0)));
            for (axis, at) in [(0, pixel.x), (1, pixel.y)] {
                outline = clipped(&outline, |point| point[axis] - f64::from(at));
                outline = clipped(&outline, |point| f64::from(at + 1) - point[axis]);
            }
            !outline.is_empty()
        };
        prop_assert_eq!(Vec::from_iter(pixels_under(&corners, size)), Vec::from_iter(size.cells().filter(overlaps)));
    }
}

/// The part of a convex outline where a linear function is not negative.
fn clipped(outline: &[DVec3], inside: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let [here, there] = [from, to].map(&inside);
        kept.extend((here >= 0.0).then_some(from));
        kept.extend(
            ((here >= 0.0) != (there >= 0.0)).then(|| from.lerp(to, here / (here - there))),
        );
    }
    kept
}

#[test]
fn a_cell_is_simple_if_its_open_sides_stay_joined_and_it_fills_no_hole() {
    for open in 0..=u8::MAX {
        let ring = grid(3, 3, |x, y| {
            RING.iter()
                .position(|&at| at == (x - 1, y - 1))
                .is_some_and(|place| open >> place & 1 == 1)
        });
        let labels = flood_fill(&ring, share_side);
        let sides =
            std::collections::BTreeSet::from_iter(Cell::new(1, 1).sides().map(|side| labels[side]));
        let stretches = sides.into_iter().filter(|&label| label != 0).count();
        assert_eq!(is_simple(open), stretches == 1 && open != u8::MAX, "{open:08b}");
    }
}

#[test]
fn a_gate_and_a_ground_floor_stay_open_under_floors_that_ramps_lead_to() {
    let mut yard = Yard::new(20.0, 0.0);
    yard.house([6.0, 3.0], true);
    yard.ramp([-24.0, -12.0], [0.0, 5.0], [4.0, 8.0]);
    yard.ramp([12.0, 24.0], [5.0, 0.0], [4.0, 8.0]);
    assert!(yard.joins(&soldier(), INTO_HOUSE, 3.0) && yard.joins(&tank(), INTO_HOUSE, 3.0));
    assert!(
        !yard.joins(&soldier(), [[-30.0, 6.0], [0.0, 6.0]], 3.0),
        "from the ramp through the wall"
    );
}

#[test]
fn each_vehicle_takes_its_own_step_and_slope() {
    for (kerb, passes) in [(0.25, [true, true]), (0.35, [true, false]), (0.5, [false, false])] {
        let mut yard = Yard::new(10.0, 0.0);
        yard.block([-5.0, 5.0], [-1.0, kerb], [-20.0, 20.0]);
        assert_eq!(
            [soldier(), tank()].map(|mover| yard.joins(&mover, ALONG_X, 9.0)),
            passes,
            "{kerb}"
        );
    }
    for (degrees, passes) in
        [(25.0, [true, true]), (35.0, [true, false]), (45.0_f64, [false, false])]
    {
        let mut yard = Yard::new(10.0, 0.0);
        let top = 3.0 * degrees.to_radians().tan();
        yard.ramp([-3.0, 0.0], [0.0, top], [-20.0, 20.0]);
        yard.ramp([0.0, 3.0], [top, 0.0], [-20.0, 20.0]);
        assert_eq!(
            [soldier(), tank()].map(|mover| yard.joins(&mover, ALONG_X, 9.0)),
            passes,
            "{degrees}"
        );
    }
}

#[test]
fn a_boat_passes_under_a_high_bridge_and_not_through_a_pier() {
    let boat = mover(Agent { draft: Some(1.4), height: 2.5, ..Agent::default() }, 4.0);
    for (heights, passes) in
        [([2.0, 3.0], true), ([1.0, 2.0], false), ([-9.0, -2.0], false), ([-9.0, -3.0], true)]
    {
        let mut yard = Yard { ground: |_| -9.0, ..Yard::new(30.0, 0.0) };
        yard.block([-2.0, 2.0], heights, [-20.0, 20.0]);
        assert_eq!(yard.joins(&boat, ALONG_X, 9.0), passes, "{heights:?}");
    }
}

#[test]
fn a_start_frees_a_platform_at_sea_and_a_corner_of_a_room() {
    let mut yard = Yard { ground: |_| -9.0, ..Yard::new(0.0, 0.0) };
    yard.block([-20.0, 20.0], [-1.0, 0.0], [-30.0, 20.0]);
    yard.house([2.0, 2.2], true);
    let corner = [11.3, 11.3];
    assert_eq!(yard.bake(&soldier()).free_cells().count(), 0);
    let mover = Mover { starts: vec![(yard.at(corner), Some(0.5))], ..soldier() };
    assert!(yard.joins(&mover, [corner, INTO_HOUSE[0]], 99.0));
}
