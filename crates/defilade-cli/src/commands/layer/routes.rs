//! The layers of routes: fields, components and areas.

use super::{
    Arguments, Name,
    target::{Facts, Target},
};
use crate::{flags::with_snap_hint, job::Job, picture::palette};
use anyhow::Result;
use defilade::{Cell, Direction, Field, FieldOptions, Layer, PathFinder, RouteMap};

/// The values of `flow` and `flee` that are not directions.
const ACROSS_A_LINK: u8 = 8;
const NO_STEP: u8 = 255;

pub fn write(job: &Job, arguments: &Arguments, target: &Target) -> Result<Facts> {
    let terrain = job.world.terrain();
    let size = job.world.terrain().size();
    let map = arguments.routes.map(
        job.level(),
        job.options().traffic.links.clone(),
        arguments.unit.unit()?,
        &job.stopwatch,
    )?;
    let sources =
        arguments.routes.placed(&map, &job.locator.cells(&job.world, &arguments.observers.from)?);
    let on_map = |cell, colour| match sources.contains(&cell) {
        true => palette::OBSERVER,
        false => palette::over_terrain(terrain, cell, colour),
    };
    let numbered = |number: &dyn Fn(Cell) -> Option<u32>| {
        let labels = Layer::from_fn(size, |cell| number(cell).map_or(0, |number| number + 1));
        target.write(&labels, |cell, label| on_map(cell, (label > 0).then(|| palette::tint(label))))
    };
    match arguments.name {
        Name::Components => numbered(&|cell| map.component(cell)),
        Name::Areas => numbered(&|cell| map.area_at(cell).map(|number| number as u32)),
        name => {
            let field = field(job, arguments, &map, &sources)?;
            match name {
                Name::Reachable => target.write(&field.to_grid().to_layer(), |cell, value| {
                    on_map(cell, (value == 1).then_some(palette::SEEN))
                }),
                Name::Distance => {
                    let ramp = palette::ramp((
                        0.0,
                        field.cells().filter_map(|cell| field.cost(cell)).fold(0.0, f32::max),
                    ));
                    target.write(&field.to_layer(), |cell, cost| {
                        on_map(cell, cost.is_finite().then(|| ramp(cost)))
                    })
                }
                _ => target
                    .write(&Layer::from_fn(size, |cell| step(&map, &field, cell)), |cell, step| {
                        on_map(cell, field.cost(cell).map(|_| palette::heading(step)))
                    }),
            }
        }
    }
}

fn field(job: &Job, arguments: &Arguments, map: &RouteMap, sources: &[Cell]) -> Result<Field> {
    let mut options = FieldOptions::default();
    options.costs = arguments.routes.costs.read(map.storeys())?.map(|(_, costs)| costs);
    options.max_cost = arguments.routes.max_cost.unwrap_or(options.max_cost);
    options.fear = arguments.fear.unwrap_or(options.fear);
    let fill = match arguments.name {
        Name::Flow => PathFinder::flow_to,
        Name::Flee => PathFinder::flee_from,
        _ => PathFinder::distances_from,
    };
    let mut finder = PathFinder::new();
    let mut field = Field::new();
    let filled =
        job.stopwatch.stage("distance", |_| fill(&mut finder, map, sources, &options, &mut field));
    filled.map_err(with_snap_hint)?;
    Ok(field)
}

fn step(map: &RouteMap, field: &Field, cell: Cell) -> u8 {
    field.next(cell).map_or(NO_STEP, |next| {
        let [from, to] = [cell, next].map(|cell| map.storeys().plan_cell(cell));
        let way =
            Direction::ALL.iter().position(|way| way.step() == [to.x - from.x, to.y - from.y]);
        way.map_or(ACROSS_A_LINK, |way| way as u8)
    })
}
