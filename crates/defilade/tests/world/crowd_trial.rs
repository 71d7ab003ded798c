//! A crowd run to its end, and judged from outside: by its positions alone, against the level's squares or triangles.

use crate::{triangles::Triangles, *};

pub type Trip = [Position; 2];

pub struct Trial<'a> {
    pub world: &'a World,
    /// Without them, the walls are the blocked squares.
    pub triangles: Option<&'a Triangles>,
    pub options: AgentOptions,
    pub tick: f32,
}

#[derive(Debug, Default)]
pub struct Verdict {
    /// When the last agent first came within half a metre of its goal.
    pub seconds: f32,
    /// Those who never did, and where they are.
    pub late: Vec<(usize, Position)>,
    /// In radii.
    pub overlap: f64,
    pub in_walls: Vec<Position>,
    /// As a share of the agents' own.
    pub speed: f64,
    /// How many are off their goals, and how many still move, once there has been time to settle.
    pub astray: usize,
    pub restless: usize,
}

impl Verdict {
    pub fn is_orderly(&self) -> bool {
        self.late.is_empty()
            && self.overlap <= 0.2
            && self.in_walls.is_empty()
            && self.speed <= 1.001
    }

    pub fn is_settled(&self) -> bool {
        self.is_orderly() && self.astray + self.restless == 0
    }
}

/// Along the ground, and upwards.
fn split(position: Position) -> ([f64; 2], f64) {
    match *position {
        [x, y, z] => ([x, z], y),
        _ => ([position[0], position[1]], 0.0),
    }
}

impl<'a> Trial<'a> {
    const SETTLING: f32 = 30.0;

    pub fn new(world: &'a World, speed: f32) -> Self {
        Self {
            world,
            triangles: None,
            options: AgentOptions::default().with_speed(speed),
            tick: 1.0 / 30.0,
        }
    }

    /// In metres along the ground, or infinite between storeys.
    pub fn distance(&self, a: Position, b: Position) -> f64 {
        let scale = self.world.frame().scale();
        let [([ax, ay], a_up), ([bx, by], b_up)] = [a, b].map(split);
        let along = scale * ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt();
        if scale * (a_up - b_up).abs() < 1.4 { along } else { f64::INFINITY }
    }

    pub fn crowd(&self, trips: &[Trip]) -> Crowd {
        let mut crowd = Crowd::default();
        for &[start, goal] in trips {
            let agent = crowd.add(self.world, start, &self.options).unwrap();
            crowd.go_to(self.world, agent, goal).unwrap();
        }
        crowd
    }

    /// Between places that are reached from one, and no two of which overlap.
    pub fn random_trips(
        &self,
        from: impl Into<Position> + Copy,
        count: usize,
        seed: u64,
    ) -> Vec<Trip> {
        let unit = self.options.unit().unwrap();
        let mut seeds = (seed << 32..).take(100 * count);
        let [starts, goals] = [(); 2].map(|()| {
            let mut places = Vec::<Position>::new();
            while places.len() < count {
                let place = self
                    .world
                    .random_reachable(
                        from,
                        unit,
                        f32::INFINITY,
                        seeds.next().expect("there is room"),
                    )
                    .unwrap()
                    .unwrap();
                let has_room = places.iter().all(|&other| {
                    self.distance(place, other) > 2.2 * f64::from(self.options.radius)
                });
                places.extend(has_room.then_some(place));
            }
            places
        });
        Vec::from_iter(starts.into_iter().zip(goals).map(Trip::from))
    }

    pub fn run(&self, trips: &[Trip], limit: f32) -> Verdict {
        self.watch(&mut self.crowd(trips), trips, limit)
    }

    pub fn watch(&self, crowd: &mut Crowd, trips: &[Trip], limit: f32) -> Verdict {
        let mut verdict = Verdict::default();
        let mut has_come = vec![false; trips.len()];
        let mut before = Vec::from_iter(crowd.agents(self.world));
        let mut quiet_for = 0.0;
        for number in 1.. {
            crowd.step(self.world, self.tick).unwrap();
            let agents = Vec::from_iter(crowd.agents(self.world));
            verdict.seconds += if has_come.contains(&false) { self.tick } else { 0.0 };
            verdict.restless = 0;
            verdict.astray = 0;
            for (place, (now, then)) in agents.iter().zip(&before).enumerate() {
                let is_home = self.distance(now.position, trips[place][1]) <= 0.5;
                has_come[place] |= is_home;
                verdict.astray += usize::from(!is_home);
                if now.position != then.position {
                    verdict.restless += 1;
                    self.judge_move([then, now], (number + place) % 4 == 0, &mut verdict);
                }
            }
            verdict.overlap = verdict.overlap.max(self.overlap(&agents));
            before = agents;
            quiet_for =
                if verdict.restless + verdict.astray == 0 { quiet_for + self.tick } else { 0.0 };
            if verdict.seconds > limit
                || number as f32 * self.tick > verdict.seconds + Self::SETTLING
                || quiet_for > 2.0
            {
                break;
            }
        }
        verdict.late.extend(
            (0..trips.len())
                .filter(|&place| !has_come[place])
                .map(|place| (place, before[place].position))
                .take(8),
        );
        verdict
    }

    fn judge_move(
        &self,
        [then, now]: [&CrowdAgent; 2],
        checks_triangles: bool,
        verdict: &mut Verdict,
    ) {
        if then.state == AgentState::OnLink || now.state == AgentState::OnLink {
            return;
        }
        // Places are kept in single precision.
        let metres = self.distance(now.position, then.position) - 5e-5;
        verdict.speed = verdict.speed.max(metres / f64::from(self.tick * self.options.speed));
        let reach = 0.9 * f64::from(self.options.radius);
        let is_in_wall = match self.triangles {
            Some(triangles) => {
                checks_triangles && self.meets_triangle(triangles, now.position, reach)
            }
            None => self.meets_square(now.position, reach),
        };
        verdict.in_walls.extend((is_in_wall && verdict.in_walls.len() < 8).then_some(now.position));
    }

    fn meets_triangle(&self, triangles: &Triangles, feet: Position, reach: f64) -> bool {
        let [x, y, z] = [0, 1, 2].map(|axis| feet[axis] * self.world.frame().scale());
        (0..12).any(|hour| {
            let (sin, cos) = libm::sincos(f64::from(hour) * std::f64::consts::FRAC_PI_6);
            triangles.meets([[x, y + 1.2, z], [x + reach * cos, y + 1.2, z + reach * sin]])
        })
    }

    fn meets_square(&self, position: Position, reach: f64) -> bool {
        let side = f64::from(self.world.terrain().cell_size());
        let [columns, rows] = [0, 1].map(|axis| {
            ((position[axis] - reach) / side).floor() as i32
                ..=((position[axis] + reach) / side).floor() as i32
        });
        let gap =
            |at: f64, cell: i32| at - at.clamp(f64::from(cell) * side, f64::from(cell + 1) * side);
        let mut cells = rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
        cells.any(|cell| {
            !self.world.terrain().walkable().get(cell)
                && libm::hypot(gap(position[0], cell.x), gap(position[1], cell.y)) < reach
        })
    }

    pub fn overlap(&self, agents: &[CrowdAgent]) -> f64 {
        let radius = f64::from(self.options.radius);
        let walking = agents.iter().filter(|agent| agent.state != AgentState::OnLink);
        let mut places = Vec::from_iter(walking.map(|agent| agent.position));
        places.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let mut worst = 0.0_f64;
        for (place, &one) in places.iter().enumerate() {
            let is_near =
                |other: &&Position| (other[0] - one[0]) * self.world.frame().scale() < 2.0 * radius;
            for &other in places[place + 1..].iter().take_while(is_near) {
                worst = worst.max(2.0 - self.distance(one, other) / radius);
            }
        }
        worst
    }
}
