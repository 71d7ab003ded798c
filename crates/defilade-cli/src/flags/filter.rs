//! The flags that say which areas, links, low passages and doors a route may use.

use crate::output::warn;
use anyhow::Result;
use clap::Args;
use defilade::{Filter, LinkKind, NamedArea, Terrain, Traveller, Unit};

#[derive(Args)]
pub struct FilterFlags {
    /// Keep out of an area, off a kind of link (drop, jump, ladder, lift, teleport, other) or out of low passages (crouch)
    #[arg(long, value_name = "NAME", help_heading = "Routes")]
    avoid: Vec<String>,
    /// This unit's own cost for a metre in an area, or its factor on a kind of link or on crouching
    #[arg(long, value_name = "NAME=FACTOR", value_parser = parse_price, help_heading = "Routes")]
    price: Vec<(String, f32)>,
    /// The unit opens shut doors, but not locked ones
    #[arg(long, help_heading = "Routes")]
    opens_doors: bool,
}

impl FilterFlags {
    pub fn is_given(&self) -> bool {
        self.opens_doors || !self.avoid.is_empty() || !self.price.is_empty()
    }

    /// The unit crouches if the level was baked for that.
    pub fn filter(&self, terrain: &Terrain) -> Result<Filter> {
        let mut filter = Filter::default().with_opens_doors(self.opens_doors);
        let prices = self.price.iter().map(|(name, factor)| (name, *factor));
        for (name, factor) in prices.chain(self.avoid.iter().map(|name| (name, f32::INFINITY))) {
            let kind = LinkKind::named(name);
            if kind.is_none()
                || terrain.areas().iter().any(|area| area.name.eq_ignore_ascii_case(name))
            {
                filter = filter.with_area_cost(name, factor);
            }
            filter =
                kind.into_iter().fold(filter, |filter, kind| filter.with_link_cost(kind, factor));
        }
        filter.check()?;
        filter.misfits(terrain).iter().for_each(|misfit| warn(format_args!("{misfit}")));
        let crouches = terrain.low_cells().is_some()
            && filter.area_cost(NamedArea::CROUCH) != Some(f32::INFINITY);
        Ok(filter.with_crouch(crouches))
    }
}

/// That of a command with none of these flags.
pub fn usual_filter(terrain: &Terrain) -> Filter {
    Filter::default().with_crouch(terrain.low_cells().is_some())
}

/// For a roadmap, which has none.
pub fn without_links(unit: Unit) -> Traveller {
    Traveller::new(unit, Filter::default().avoiding_links())
}

/// The name may hold a `=` itself, as the pattern of an extra does.
pub(super) fn parse_price(text: &str) -> Result<(String, f32), &'static str> {
    let price = text
        .rsplit_once('=')
        .and_then(|(name, factor)| Some((name.trim().to_owned(), factor.trim().parse().ok()?)));
    price.filter(|(name, _)| !name.is_empty()).ok_or("give a name and a number, such as mud=3")
}
