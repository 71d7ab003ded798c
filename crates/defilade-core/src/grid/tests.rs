use super::*;
use crate::testing::*;
use proptest::prelude::*;

fn painted(size: Size, components: &Components) -> Layer<u32> {
    let mut labels = Layer::filled(size, 0);
    for (run, number) in components.runs() {
        labels.row_mut(run.row())[run.columns()].fill(number as u32 + 1);
    }
    labels
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert!(Size::new(16_384, 16_384).is_ok());
    for (width, height) in [(0, 5), (5, 0), (16_385, 1), (1, usize::MAX)] {
        assert_eq!(Size::new(width, height), Err(crate::Error::Size { width, height }));
    }
}

#[test]
fn a_layer_runs_row_by_row_and_ends_at_its_edges() {
    let size = Size::new(3, 2).unwrap();
    let layer = Layer::from_vec(size, vec![4, 1, 2, 3, 9, 5]).unwrap();
    assert_eq!((layer[cell(1, 1)], layer.min_max()), (9, (1, 9)));
    assert_eq!([cell(3, 0), cell(-1, 1), cell(0, 2)].map(|cell| layer.get(cell)), [None; 3]);
    assert!(Layer::from_vec(size, vec![0; 5]).is_err());
}

#[test]
fn stray_bits_past_the_last_column_are_dropped() {
    let size = Size::new(3, 2).unwrap();
    assert_eq!(BitGrid::from_bytes(size, &[0xff, 0xff]), Ok(BitGrid::filled(size, true)));
    assert!(BitGrid::from_bytes(size, &[0xff]).is_err());
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn bit_scans_equal_stepping(free in random_level(200, 3)) {
        prop_assert_eq!(BitGrid::from_bytes(free.size(), &free.to_bytes()).unwrap(), free.clone());
        prop_assert_eq!(free.count(), free_cells(&free).count());
        for from in free.size().cells().flat_map(ring) {
            let step = |way: i32| (0..).map(|i| from.x + way * i).find(|&x| !free.get(cell(x, from.y)));
            prop_assert_eq!(Some(free.next_clear(from)), step(1));
            prop_assert_eq!(Some(free.previous_clear(from)), step(-1));
        }
    }

    #[test]
    fn components_equal_a_flood_fill(free in random_level(140, 24), salt in 2..9) {
        let size = free.size();
        prop_assert_eq!(painted(size, &Runs::side_components(&free)), flood_fill(&free, share_side));
        prop_assert_eq!(painted(size, &Runs::corner_components(&free)), flood_fill(&free, |_, _| true));

        let fenced = |a: Cell, b: Cell| (a.x * b.x + 3 * a.y * b.y + a.y + b.y) % salt < 2;
        let mut fences = Fences::new(size);
        for a in free_cells(&free) {
            for b in a.sides().into_iter().filter(|&b| free.get(b) && fenced(a, b)) {
                fences.insert(a, b);
            }
        }
        let expected = flood_fill(&free, |a, b| share_side(a, b) && !fenced(a, b));
        prop_assert_eq!(painted(size, &Runs::fenced_components(&free, &fences)), expected);
    }

    #[test]
    fn row_scans_equal_loops(same in 0..50_usize, rest in prop::collection::vec(0..9_u32, 1..40), count in 1..90_usize) {
        let values = [vec![rest[0]; same], rest].concat();
        let first = &values[..count.min(values.len())];
        for instructions in instruction_sets() {
            let (prefix, most) = fearless_simd::dispatch!(instructions, simd =>
                (equal_prefix(simd, &values), greatest(simd, &values, first.len())));
            prop_assert_eq!(prefix, values.iter().take_while(|&&value| value == values[0]).count());
            prop_assert_eq!(Some(&most), first.iter().max());
        }
    }
}
