//! What is drawn over a layer: chokes and their watch posts, links, cover spots, the roadmap, tiles and findings.
//!
//! At most 20,000 chokes and links are drawn, and 50,000 spots.

use super::{reply::Reply, snapshot::Study};
use crate::{
    json::{choke_ends, number},
    report, review,
};
use anyhow::{Context, Result};
use defilade::RegionId;
use serde::Deserialize;
use serde_json::{Value, json};

/// More than a page can draw or tell apart.
const MAX_CHOKES: usize = 20_000;
const MAX_COVER_SPOTS: usize = 50_000;

#[derive(Deserialize)]
pub struct ChokesWanted {
    /// It takes ten times as long as the regions, so the page asks for it afterwards.
    #[serde(default)]
    traffic: bool,
    /// That takes longer still.
    #[serde(default)]
    watch: bool,
}

pub fn chokes(study: &Study, wanted: ChokesWanted) -> Result<Reply> {
    let partition = study.world.partition()?;
    let traffic = wanted.traffic.then(|| study.world.traffic()).transpose()?;
    let watch = wanted.watch.then(|| study.world.watch()).transpose()?;
    let watched =
        |id| watch.map(|watch| watch.posts(id).map(|post| post.share).fold(0.0, f32::max));
    let share = |id| traffic.as_ref().map(|traffic| traffic.through(id));
    let mut chokes = Vec::from_iter(partition.chokes());
    chokes.sort_by(|a, b| {
        share(b.id()).unwrap_or(b.width()).total_cmp(&share(a.id()).unwrap_or(a.width()))
    });
    let listed = chokes.iter().take(MAX_CHOKES).map(|choke| {
        json!({
            "id": choke.id().get(),
            "cell": study.address(choke.cell()),
            "ends": choke_ends(study.world.storeys(), choke),
            "width": number(choke.width()),
            "critical": choke.is_critical(),
            "regions": choke.regions().map(RegionId::get),
            "traffic": share(choke.id()),
            "watched": watched(choke.id()),
            "unused": share(choke.id()) == Some(0.0),
        })
    });
    let counts = [partition.regions().len(), chokes.len()];
    Ok(json!({ "counts": counts, "chokes": Value::from_iter(listed) }).into())
}

#[derive(Deserialize)]
pub struct WatchWanted {
    id: u32,
}

pub fn watch(study: &Study, wanted: WatchWanted) -> Result<Reply> {
    let partition = study.world.partition()?;
    let choke = partition
        .chokes()
        .get(wanted.id.wrapping_sub(1) as usize)
        .context("there is no such choke")?;
    let watch = study.world.watch()?;
    let options = &study.world.options().watch;
    let posts = watch.posts(choke.id()).map(|post| {
        json!({ "cell": study.address(post.cell), "share": post.share, "range": post.range, "cover": post.cover.name(), "score": post.score })
    });
    let ambushes = (watch.ambushes(choke.id()))
        .map(|ambush| json!({ "cell": study.address(ambush.cell), "distance": ambush.distance, "cover": ambush.cover.name() }));
    Ok(json!({
        "posts": Value::from_iter(posts),
        "ambushes": Value::from_iter(ambushes),
        "options": { "best_range": options.best_range, "watch_range": options.range, "ambush_range": options.ambush_range },
    })
    .into())
}

pub fn links(study: &Study) -> Result<Reply> {
    Ok(json!({ "links": report::baking::links(&study.world) }).into())
}

pub fn cover(study: &Study) -> Result<Reply> {
    let spots = study.world.cover_spots()?.iter().take(MAX_COVER_SPOTS);
    let spots = spots.map(|spot| json!({ "cell": study.address(spot.cell), "facing": spot.facing.step(), "cover": spot.cover.name() }));
    Ok(json!({ "spots": Value::from_iter(spots) }).into())
}

/// Nodes are in the order that they were placed, and edges from the shortest, as they are offered.
pub fn roadmap(study: &Study) -> Result<Reply> {
    let roadmap = study.for_movement()?.world.roadmap(crate::flags::without_links(study.unit))?;
    let nodes = Vec::from_iter(roadmap.nodes().iter().map(|node| study.address(node.cell)));
    let mut edges = Vec::from_iter(roadmap.edges());
    edges.sort_by_key(|&[a, b]| {
        let [a, b] = [a, b].map(|node: usize| nodes[node].0.plan_cell);
        (a.x - b.x).pow(2) + (a.y - b.y).pow(2)
    });
    Ok(json!({ "nodes": nodes, "edges": edges }).into())
}

pub fn tiles(study: &Study) -> Result<Reply> {
    let map = study.routes()?;
    let mut nodes = Vec::new();
    let mut edges = Vec::new();
    for (number, area) in map.areas().enumerate() {
        nodes.push(study.address(area.point));
        edges.extend(area.neighbours.into_iter().map(|other| [number, other]));
    }
    Ok(json!({ "nodes": nodes, "edges": edges }).into())
}

pub fn findings(study: &Study) -> Result<Reply> {
    Ok(review::listing(study.level(), &study.findings()?).into())
}
