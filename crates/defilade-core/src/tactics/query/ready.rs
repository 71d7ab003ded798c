//! The queries that come ready. Each is an ordinary [`Query`], to use as it is or to change.

use super::{
    Candidates, Measure,
    Preference::{High, Low},
    Query, Selection, Test,
};
use crate::{Result, influence::Curve, sight::Eye, terrain::Unit};

fn me() -> String {
    "self".to_owned()
}

fn threats() -> String {
    "threats".to_owned()
}

fn targets() -> String {
    "targets".to_owned()
}

fn within_walk(range: f32) -> Query {
    Query { spacing: 2.0, ..Query::new(Candidates::Reachable(me(), range)) }
}

fn walk() -> Test {
    Test::new("walk", Measure::PathDistance(me()))
}

/// Each range is in metres, and each name in backticks is of points that the situation must have.
impl Query {
    /// A place within a walk of `self` where none of the `threats` sees a crouching unit: near, with full
    /// cover, and not close to them.
    pub fn take_cover(range: f32) -> Self {
        let apart = Curve::linear(0.0, 10.0).expect("the ends differ");
        let cover = Test::new("cover", Measure::CoverFrom(threats())).at_least(0.5);
        within_walk(range).with(cover.prefer(High, 0.5)).with(walk().prefer(Low, 3.0)).with(
            Test::new("distance", Measure::Distance(threats()))
                .prefer(super::Preference::Curve(apart), 1.0),
        )
    }

    /// A place within a walk of `self` that sees many of the `targets`, from high ground, from cover and
    /// from 5 m or more.
    pub fn overwatch(range: f32) -> Self {
        let sees = Test::new("sees", Measure::Sees(targets(), Eye::STANDING)).at_least(1e-6);
        within_walk(range)
            .with(sees.prefer(High, 3.0))
            .with(Test::new("distance", Measure::Distance(targets())).at_least(5.0))
            .with(Test::new("cover", Measure::CoverTowards(targets())).prefer(High, 1.0))
            .with(Test::new("height", Measure::Height).prefer(High, 1.0))
            .with(walk().prefer(Low, 0.5))
    }

    /// A place within a short walk of the `targets`, which are points on the enemy's way, where none of
    /// them sees a crouching unit. It is better if the unit can fire as it stands up.
    pub fn ambush(range: f32) -> Self {
        Self { spacing: 2.0, ..Self::new(Candidates::Reachable(targets(), range)) }
            .with(Test::new("hidden", Measure::Hidden(targets(), Eye::CROUCHING)).at_least(1.0))
            .with(Test::new("sees", Measure::Sees(targets(), Eye::STANDING)).prefer(High, 1.0))
            .with(Test::new("walk", Measure::PathDistance(targets())).prefer(Low, 2.0))
            .with(Test::new("cover", Measure::CoverTowards(targets())).prefer(High, 0.5))
    }

    /// A place within a walk of `self` that sees the `threats` from 45° or more to one side, at best from
    /// a right angle, and from 4 m or more.
    pub fn flank(range: f32) -> Self {
        let angle = Test::new("angle", Measure::Angle(threats(), me())).at_least(45.0);
        let square = Curve::bell(-20.0, 200.0).expect("the ends differ");
        within_walk(range)
            .with(angle.prefer(super::Preference::Curve(square), 2.0))
            .with(Test::new("distance", Measure::Distance(threats())).at_least(4.0))
            .with(Test::new("sees", Measure::Sees(threats(), Eye::STANDING)).at_least(1e-6))
            .with(Test::new("cover", Measure::CoverTowards(threats())).prefer(High, 1.0))
            .with(walk().prefer(Low, 1.0))
    }

    /// A place within a walk of `self` that is far from the `threats`, not beyond them, and at best out of
    /// their sight.
    pub fn retreat(range: f32) -> Self {
        within_walk(range)
            .with(Test::new("angle", Measure::Angle(threats(), me())).at_most(90.0))
            .with(Test::new("their walk", Measure::PathDistance(threats())).prefer(High, 2.0))
            .with(Test::new("distance", Measure::Distance(threats())).prefer(High, 1.0))
            .with(Test::new("hidden", Measure::Hidden(threats(), Eye::STANDING)).prefer(High, 1.0))
    }

    /// Places for so many guards, who see all round within a range, so that they see the most of the level.
    /// The choice is greedy, and so sees at least 63% of what the best would.
    ///
    /// It takes a view from every candidate. On a level with start points, guards keep to the ground that those reach.
    /// On meshes, they stand in no pocket that the unit cannot get into, and about 20,000 evenly spread posts are tried at most.
    pub fn guards(count: usize, range: f32) -> Self {
        let selection = Selection::Guards { range, watched: Candidates::Everywhere };
        Self { count, selection, ..Self::new(Candidates::Everywhere) }
    }

    /// The fewest cells that separate `self` from the `threats`, with none within a margin of either
    /// unless it is in a door or other narrowing. With no margin, the wall would close round a point.
    ///
    /// The wall is exactly minimal for a unit of one cell, and takes no account of links.
    pub fn wall_off(margin: f32) -> Self {
        Self {
            selection: Selection::Wall { sides: [me(), threats()] },
            ..Self::new(Candidates::Everywhere)
        }
        .with(Test::new("room", Measure::Room(me())).at_least(margin))
        .with(Test::new("distance", Measure::Room(threats())).at_least(margin))
    }

    /// For each cluster of `resources`, which are up to 8 m apart, the nearest place where a building of
    /// `side` × `side` cells fits, with each of those `gap` metres or more from them all.
    /// Fails unless the side is 1 to 16,384.
    pub fn base_sites(side: usize, gap: f32) -> Result<Self> {
        let resources = "resources".to_owned();
        let query = Self::new(Candidates::Radius(resources.clone(), gap + side as f32 + 20.0))
            .with(Test::new("fits", Measure::Fits(Unit::square(side)?)).at_least(1.0));
        let selection = Selection::Sites { resources, cluster: 8.0, side, gap };
        Ok(Self { count: usize::MAX, selection, ..query })
    }
}
