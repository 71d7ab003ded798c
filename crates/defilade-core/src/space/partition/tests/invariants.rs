//! What holds for every partition, by either method and with any options.

use crate::{testing::*, *};
use proptest::prelude::*;
use std::collections::BTreeSet;

pub(super) fn any_options() -> impl Strategy<Value = PartitionOptions> {
    let varied = (0.0_f32..=1.0, 0.0_f32..6.0, 0.0_f32..20.0, 0.0_f32..20.0, any::<bool>());
    prop_oneof![
        Just(PartitionOptions::default()),
        Just(PartitionOptions::indoor()),
        Just(PartitionOptions { merge_ratio: 1.0, min_region_area: 0.0, ..Default::default() }),
        varied.prop_map(|(merge_ratio, clutter_size, min_region_area, corridor_length, plain)| {
            let method = if plain { PartitionMethod::Plain } else { PartitionMethod::Refined };
            let rest = PartitionOptions::default();
            PartitionOptions {
                method,
                merge_ratio,
                clutter_size,
                min_region_area,
                corridor_length,
                ..rest
            }
        }),
    ]
}

fn cells_of(partition: &Partition, id: RegionId) -> impl Iterator<Item = Cell> + '_ {
    partition.labels().size().cells().filter(move |&cell| partition.region_at(cell) == Some(id))
}

/// Whether the step from `a` to `b` goes through this choke.
fn crosses(partition: &Partition, choke: &Choke, a: Cell, b: Cell) -> bool {
    let pair = [a, b].map(|cell| partition.region_at(cell));
    choke
        .region_pairs()
        .any(|[low, high]| pair == [Some(low), Some(high)] || pair == [Some(high), Some(low)])
        && (choke.frontier().contains(&a) || choke.frontier().contains(&b))
}

fn encloses(outline: &[[i32; 2]], at: Cell) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides.filter(|(a, b)| a[0] > at.x && (a[1] <= at.y) != (b[1] <= at.y)).count() % 2 == 1
}

#[test]
fn levels_with_no_structure_are_valid() {
    for (width, height, is_free) in
        [(1, 1, true), (1, 50, true), (50, 1, true), (70, 70, true), (9, 9, false)]
    {
        for method in [PartitionMethod::Refined, PartitionMethod::Plain] {
            let mut options = AnalysisOptions::default();
            options.partition.method = method;
            let terrain = Terrain::from_walkable(grid(width, height, |_, _| is_free));
            let analysis = Analysis::new(&terrain, &options).unwrap();
            assert_eq!(analysis.partition().regions().len(), usize::from(is_free));
            assert_eq!(analysis.partition().chokes(), []);
        }
    }
}

#[test]
fn parts_that_do_not_fit_are_refused() {
    let clearance = clearance(&grid(4, 1, |x, _| x != 3));
    let rebuild = |labels: [u32; 4], chokes| {
        Partition::from_parts(
            &clearance,
            Layer::from_vec(clearance.size(), labels.to_vec()).unwrap(),
            chokes,
        )
    };
    let choke = |at, regions: [u32; 2]| {
        let regions = regions.map(|id| RegionId::new(id).unwrap());
        vec![Choke::new(at, [cell(1, -1), cell(1, 1)], 1.0, regions, vec![at])]
    };
    assert!(rebuild([1, 1, 2, 0], choke(cell(1, 0), [1, 2])).unwrap().chokes()[0].is_critical());
    for labels in [[1, 1, 1, 1], [1, 0, 1, 0], [2, 1, 1, 0], [1, 1, u32::MAX, 0]] {
        assert!(rebuild(labels, vec![]).is_err(), "{labels:?}");
    }
    for (at, regions) in
        [(cell(3, 0), [1, 2]), (cell(-9, 0), [1, 2]), (cell(1, 0), [1, 3]), (cell(1, 0), [1, 1])]
    {
        assert!(rebuild([1, 1, 2, 0], choke(at, regions)).is_err(), "{at} {regions:?}");
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn regions_are_connected_measured_and_outlined(free in random_level(50, 40), options in any_options()) {
        let clearance = clearance(&free);
        let partition = Partition::new(&clearance, &options).unwrap();
        let labels = partition.labels();
        prop_assert_eq!(&flood_fill(&free, |a, b| share_side(a, b) && labels[a] == labels[b]), labels);
        for region in partition.regions().iter().take(12) {
            let id = region.id();
            let cells = Vec::from_iter(cells_of(&partition, region.id()));
            prop_assert_eq!(region.cell_count(), cells.len());
            prop_assert!(cells.contains(&region.centre()));
            prop_assert!(cells.iter().all(|&cell| clearance.at(cell) <= clearance.at(region.centre())));

            let beside = cells.iter().flat_map(|cell| cell.sides()).filter_map(|side| partition.region_at(side));
            let neighbours = BTreeSet::from_iter(beside.filter(|&other| other != id));
            prop_assert_eq!(Vec::from_iter(partition.neighbours(id)), Vec::from_iter(neighbours.clone()));
            let large = region.area() >= options.min_region_area;
            prop_assert!(options.method == PartitionMethod::Plain || large || neighbours.is_empty());

            // The outline holds exactly the cells that cannot be reached from outside the map.
            let others = grid(52, 42, |x, y| partition.region_at(cell(x - 1, y - 1)) != Some(id));
            let outside = flood_fill(&others, |_, _| true);
            let outline = partition.outline(id);
            prop_assert!(free.size().cells().all(|at| encloses(&outline, at) == (outside[at.offset(1, 1)] != 1)));
        }
    }

    #[test]
    fn chokes_cover_every_border(free in random_level(60, 50), options in any_options()) {
        let partition = Partition::new(&clearance(&free), &options).unwrap();
        for (a, b) in free_cells(&free).flat_map(|a| a.sides().map(|b| (a, b))) {
            if free.get(b) && partition.region_at(a) != partition.region_at(b) {
                prop_assert!(partition.chokes().iter().any(|choke| crosses(&partition, choke, a, b)), "{} {}", a, b);
            }
        }
        for choke in partition.chokes() {
            prop_assert!(choke.frontier().contains(&choke.cell()));
            prop_assert!(choke.ends().iter().all(|&end| !free.get(end)));
            prop_assert!(choke.width() >= 1.0, "{:?}", choke);
            let is_on_border = |&a: &Cell| a.sides().into_iter().any(|b| crosses(&partition, choke, a, b));
            prop_assert!(choke.frontier().iter().all(is_on_border));
        }
    }

    #[test]
    fn the_graph_agrees_with_the_grid(free in random_level(50, 40), options in any_options(), picks: [[prop::sample::Index; 2]; 8]) {
        let partition = Partition::new(&clearance(&free), &options).unwrap();
        let parts = flood_fill(&free, share_side);
        for choke in partition.chokes().iter().take(10) {
            // A cell can be on two frontiers, so a step stays open if another choke has it too.
            let only_way = |a, b| {
                crosses(&partition, choke, a, b)
                    && partition.chokes().iter().all(|other| other == choke || !crosses(&partition, other, a, b))
            };
            let without = flood_fill(&free, |a, b| share_side(a, b) && !only_way(a, b));
            prop_assert_eq!(choke.is_critical(), without != parts, "{:?}", choke);
        }

        let cells = Vec::from_iter(free_cells(&free));
        let mut router = RegionRouter::new(&partition);
        prop_assume!(!cells.is_empty());
        for [from, to] in picks.map(|pair| pair.map(|pick| *pick.get(&cells))) {
            let way = router.chokes_between(from, to).unwrap();
            prop_assert_eq!(way.is_some(), parts[from] == parts[to]);
            let mut reached = vec![partition.region_at(from).unwrap()];
            for &id in way.unwrap_or_default() {
                let sides = Vec::from_iter(partition.choke(id).region_pairs().flatten());
                prop_assert!(sides.iter().any(|side| reached.contains(side)));
                reached = sides;
            }
            prop_assert!(way.is_none() || reached.contains(&partition.region_at(to).unwrap()));
        }
    }
}
