//! The flags of ladders, drops and teleports.

use super::{Locator, Point, parse_point};
use anyhow::{Result, ensure};
use clap::Args;
use defilade::{Link, Place, Space, World};

/// Two ends, and a cost if one was given.
type LinkFlag = ([Point; 2], Option<f32>);

/// Where a link is entered, and where it leads.
pub type Way = [Place; 2];

#[derive(Args, Default)]
pub struct LinkFlags {
    /// A ladder or a teleport, at a cost in metres [default: the distance]; once for each
    #[arg(long, value_name = "X,Y:X,Y[:COST]", value_parser = parse_link, allow_hyphen_values = true, help_heading = "Routes")]
    link: Vec<LinkFlag>,
    /// The same, from the first cell to the second only
    #[arg(long, value_name = "X,Y:X,Y[:COST]", value_parser = parse_link, allow_hyphen_values = true, help_heading = "Routes")]
    one_way: Vec<LinkFlag>,
}

impl LinkFlags {
    pub fn is_given(&self) -> bool {
        self.each().next().is_some()
    }

    /// Each way that the links lead, for the bake.
    pub fn places(&self, is_world: bool) -> Result<Vec<Way>> {
        let mut ways = Vec::new();
        for (([from, to], _), is_two_way) in self.each() {
            let (from, to) = (from.place_in_plan(is_world)?, to.place_in_plan(is_world)?);
            ways.push([from, to]);
            ways.extend(is_two_way.then_some([to, from]));
        }
        Ok(ways)
    }

    pub fn ends(&self) -> Vec<Point> {
        self.each().flat_map(|((ends, _), _)| ends).collect()
    }

    /// The links that are given or, with none, those that a baked level was analysed with.
    pub fn links(&self, world: &World, locator: &Locator) -> Result<Vec<Link>> {
        if !self.is_given() {
            return Ok(world.options().traffic.links.clone());
        }
        let terrain = world.terrain();
        let storeys = terrain.storeys();
        let link = |(([from, to], cost), is_two_way): (LinkFlag, bool)| {
            let (from, to) = (locator.cell(world, from)?, locator.cell(world, to)?);
            for end in [from, to] {
                let [from, to, name] = [from, to, end].map(|cell| storeys.name(cell));
                ensure!(
                    terrain.is_free(Space::Move, end),
                    "the link {from}:{to} ends at {name}, which cannot be walked on; move that end"
                );
            }
            // A ladder between storeys goes straight up.
            let [low, high] = [from, to].map(|end| {
                terrain.ground_height(end).filter(|_| storeys.are_several()).unwrap_or(0.0)
            });
            let along = storeys.distance(from, to) * terrain.cell_size();
            let metres = (along * along + (high - low) * (high - low)).sqrt();
            let make = if is_two_way { Link::two_way } else { Link::one_way };
            Ok(make(from, to, cost.unwrap_or(metres)))
        };
        self.each().map(link).collect()
    }

    /// With whether it leads both ways.
    fn each(&self) -> impl Iterator<Item = (LinkFlag, bool)> + '_ {
        let two_way = self.link.iter().map(|&flag| (flag, true));
        two_way.chain(self.one_way.iter().map(|&flag| (flag, false)))
    }
}

fn parse_link(text: &str) -> Result<LinkFlag, &'static str> {
    const HELP: &str = "give a link as two cells and, if you like, a cost, such as 12,40:90,7:2.5";
    let (from, to, cost) = match Vec::from_iter(text.split(':'))[..] {
        [from, to] => (from, to, None),
        [from, to, cost] => (from, to, Some(cost.trim().parse().map_err(|_| HELP)?)),
        _ => return Err(HELP),
    };
    Ok(([parse_point(from).map_err(|_| HELP)?, parse_point(to).map_err(|_| HELP)?], cost))
}
