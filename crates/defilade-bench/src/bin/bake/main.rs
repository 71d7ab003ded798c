//! Times the bake beside Recast's, measures how far the two agree, and bakes one large level.

mod large;
mod recast;

use anyhow::{Context, Result};
use clap::Parser;
use defilade::{
    Agent, BakeOptions, Baked, BitGrid, Cell, Mesh, Object, Place, Role, RouteMap, RouteOptions,
    Scene, Unit,
};
use defilade_bench::{Race, figure, marked, peak_megabytes};
use defilade_formats::{Format, ReadOptions, Source};
use std::{
    path::{Path, PathBuf},
    time::Instant,
};

/// The agent in Recast's demo. It is as tall as ours and climbs the same slope.
const RADIUS: f32 = 0.6;
const DEMO_STEP: f32 = 0.9;

#[derive(Parser)]
struct Arguments {
    /// The folder of levels. Every OBJ and glTF file in it is baked
    #[arg(long, default_value = "../shared/data/levels")]
    data: PathBuf,
    /// The best of twice so many runs counts
    #[arg(long, default_value_t = 5)]
    rounds: usize,
}

fn main() -> Result<()> {
    let Arguments { data, rounds } = Arguments::parse();
    large::run(rounds.min(3))?;
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
        let race = |on: String, target| Race {
            job: "a bake".into(),
            on,
            peer: "rerecast".into(),
            target,
            ..Race::default()
        };
        let mut others = race(String::new(), None);
        let mut files = Vec::new();
        list_meshes(&data, &mut files)?;
        files.sort();
        let mut refused = Vec::new();
        for file in files {
            let name = file.file_stem().unwrap_or_default().display();
            let Ok(mesh) = one_mesh(&file).inspect_err(|error| eprintln!("{error}")) else {
                refused.push(name.to_string());
                continue;
            };
            if file.parent() != Some(&data.join("obj/recast")) {
                time(&mesh, cell_size_for(&mesh), 1, &mut others)?;
                continue;
            }
            for cell_size in [0.3, 0.1] {
                let shares = [
                    overlaps(&mesh, cell_size, Agent::default().step)?,
                    overlaps(&mesh, cell_size, DEMO_STEP)?,
                ];
                let shares = Vec::from_iter(
                    shares
                        .as_flattened()
                        .iter()
                        .map(|&share| marked(format!("{share:.1}%"), share >= 95.0)),
                );
                figure(
                    format!("overlap with Recast, {name} at {cell_size} m"),
                    shares.join(", "),
                    "95%",
                    true,
                );
                let mut contest = race(format!("{name} at {cell_size} m"), Some(3.0));
                time(&mesh, cell_size, rounds, &mut contest)?;
                contest.print();
            }
        }
        others.on = format!("{} other meshes", others.seconds.len());
        others.print();
        figure(
            "meshes that are refused, and so not timed".to_owned(),
            refused.join(", "),
            "",
            true,
        );
        Ok(())
    })
}

fn list_meshes(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        match Format::from_path(&path) {
            _ if path.is_dir() => list_meshes(&path, files)?,
            Some(Format::Obj | Format::Gltf) => files.push(path),
            _ => {}
        }
    }
    Ok(())
}

/// Every triangle of a file in its place, since the peer knows no objects.
fn one_mesh(file: &Path) -> Result<Mesh> {
    let mut options = ReadOptions::default();
    options.roles.walk_on.push("*navmesh*".to_owned());
    let source = Source::read(file, &options)?;
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for Object { mesh, transform: [x, y, z, shift], .. } in
        &source.scene().context("it is no mesh")?.objects
    {
        let first = vertices.len() as u32;
        triangles
            .extend(mesh.triangles().iter().map(|triangle| triangle.map(|index| first + index)));
        vertices.extend(mesh.vertices().iter().map(|vertex| {
            let [a, b, c] = vertex.map(f64::from);
            [0, 1, 2].map(|axis| (x[axis] * a + y[axis] * b + z[axis] * c + shift[axis]) as f32)
        }));
    }
    Ok(Mesh::new(&vertices, &triangles)?)
}

/// Files differ in their units, so each gets 512 cells along its longer side.
fn cell_size_for(mesh: &Mesh) -> f32 {
    let side = |axis: usize| {
        let values = || mesh.vertices().iter().map(|vertex| vertex[axis]);
        values().fold(f32::MIN, f32::max) - values().fold(f32::MAX, f32::min)
    };
    side(0).max(side(2)) / 512.0
}

/// The options with a seeder on the peer's largest floor, if it finds one, and the grid that both use.
fn prepare(mesh: &Mesh, cell_size: f32, step: f32) -> Result<(BakeOptions, Baked)> {
    let mut options = BakeOptions::default();
    (options.cell_size, options.agent.step) = (cell_size, step);
    let grid = bake(mesh, &options)?;
    let floor = recast::largest_floor(&recast::bake(
        recast::triangles(mesh),
        &grid,
        options.agent,
        RADIUS,
    )?);
    options.seeders.extend(floor.map(|floor| Place::Point(floor.1)));
    if bake(mesh, &options).is_err() {
        options.seeders.clear();
    }
    Ok((options, grid))
}

fn time(mesh: &Mesh, cell_size: f32, rounds: usize, race: &mut Race) -> Result<()> {
    let (options, grid) = prepare(mesh, cell_size, Agent::default().step)?;
    let triangles = recast::triangles(mesh);
    let run_defilade = || Ok(bake(mesh, &options)?.terrain.fitting_cells(Unit::disc(RADIUS)?));
    let peer = || recast::bake(triangles.clone(), &grid, options.agent, RADIUS);
    let mut ms = [f64::MAX; 2];
    for _ in 0..rounds {
        ms = [ms[0].min(best_ms(2, run_defilade)?.0), ms[1].min(best_ms(2, peer)?.0)];
    }
    race.add(ms.map(|ms| ms / 1e3), [peak_megabytes(run_defilade).1, peak_megabytes(peer).1]);
    Ok(())
}

/// In percent, for a point and for the radius.
fn overlaps(mesh: &Mesh, cell_size: f32, step: f32) -> Result<[f64; 2]> {
    let (options, grid) = prepare(mesh, cell_size, step)?;
    let baked = bake(mesh, &options)?;
    let &seeder = options.seeders.first().context("the two share no floor")?;
    let overlap = |radius: f32| {
        let (theirs, _) = recast::largest_floor(&recast::bake(
            recast::triangles(mesh),
            &grid,
            options.agent,
            radius,
        )?)?;
        let floor =
            baked.terrain.nearest_floor(baked.frame.cell(seeder), baked.frame.height(seeder));
        let ours = reachable(&baked, floor.context("there is no floor")?, radius)?;
        let shared = ours.cells().filter(|&cell| theirs.get(cell)).count();
        anyhow::Ok(100.0 * shared as f64 / (ours.count() + theirs.count() - shared) as f64)
    };
    Ok([overlap(0.0)?, overlap(RADIUS)?])
}

/// From bare vertices and indexes, as the peer starts.
fn bake(mesh: &Mesh, options: &BakeOptions) -> Result<Baked> {
    let mut scene = Scene::default();
    scene.objects.push(Object::new(
        "level",
        Mesh::new(mesh.vertices(), mesh.triangles())?,
        Role::WalkOn,
    ));
    Ok(scene.bake(options)?)
}

/// The columns that a unit gets to on the grid itself.
fn reachable(baked: &Baked, from: Cell, radius: f32) -> Result<BitGrid> {
    let mut options = RouteOptions::default();
    options.unit = Unit::disc(radius)?;
    let map = RouteMap::new(&baked.terrain, &options)?;
    let storeys = map.storeys();
    Ok(BitGrid::from_fn(storeys.plan(), |column| {
        storeys.column(column).any(|cell| map.connects(from, cell))
    }))
}

/// The time leaves out dropping the result.
fn best_ms<T>(runs: usize, mut work: impl FnMut() -> Result<T>) -> Result<(f64, T)> {
    let start = Instant::now();
    let result = work()?;
    let ms = start.elapsed().as_secs_f64() * 1e3;
    if runs > 1 {
        drop(result);
        return best_ms(runs - 1, work).map(|(later, result)| (later.min(ms), result));
    }
    Ok((ms, result))
}
