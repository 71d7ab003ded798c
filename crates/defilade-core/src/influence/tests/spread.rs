//! Propagation against a loop over cells and their neighbours.

use super::*;

fn values(influence: &Influence) -> Layer {
    let mut layer = Layer::filled(influence.size(), f32::NAN);
    influence.copy_to(&mut layer).unwrap();
    layer
}

fn slow_step(free: &BitGrid, old: &Layer, options: SpreadOptions) -> Layer {
    Layer::from_fn(free.size(), |cell| {
        let offers = ring(cell).filter_map(|next| {
            let length =
                if move_length(free, cell, next)? > 1_000_000_000_000 { 2_f32.sqrt() } else { 1.0 };
            Some(old[next] * (options.growth * libm::expf(-options.decay * length)))
        });
        let new = old[cell] * (1.0 - options.growth) + offers.fold(0.0, f32::max);
        if free.get(cell) && new > portable::TINY { new } else { 0.0 }
    })
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn steps_edits_and_normalising_are_as_defined(
        free in random_level(200, 20),
        acts in prop::collection::vec((0..8, 0..200, 0..36, 0.0..9.0_f32), 1..30),
        decay in prop_oneof![Just(0.0), 0.0..8.0_f32],
        growth in prop_oneof![Just(1.0), 0.01..1.0_f32],
    ) {
        let size = free.size();
        let options = SpreadOptions { decay, growth };
        for simd in instruction_sets() {
            let mut terrain = Terrain::from_walkable(free.clone());
            let mut fast = Influence::new(&terrain);
            let mut slow = Layer::filled(size, 0.0);
            fast.simd = simd;
            for &(act, x, y, value) in &acts {
                let at = cell(x % size.width() as i32, y % size.height() as i32);
                let is_free = terrain.walkable().get(at);
                match act {
                    0 => {
                        terrain.set_tile(at, if is_free { Tile::BUILDING } else { Tile::GROUND }).unwrap();
                        fast.update(&terrain, [at; 2]).unwrap();
                        slow[at] = 0.0;
                    }
                    1 => {
                        let most = slow.min_max().1;
                        prop_assert_eq!(fast.normalise(), most);
                        let (old, new) = (slow, values(&fast));
                        prop_assert_eq!(new.min_max().1, f32::from(most > 0.0));
                        prop_assert!(size.cells().all(|at| most == 0.0 || is_near(new[at], (old[at] / most).into())));
                        slow = new;
                    }
                    2..5 => {
                        prop_assert_eq!(fast.set(at, value).is_ok(), is_free);
                        slow[at] = if is_free { value } else { 0.0 };
                    }
                    _ => for _ in 0..value as u32 {
                        fast.step(&options).unwrap();
                        slow = slow_step(terrain.walkable(), &slow, options);
                    },
                }
                prop_assert_eq!(&values(&fast), &slow);
            }
        }
    }
}

#[test]
fn nothing_passes_a_diagonal_wall() {
    let mut influence = Influence::new(&level("..# .#. #.."));
    for _ in 0..9 {
        influence.set(cell(0, 0), 1.0).unwrap();
        influence.step(&SpreadOptions { decay: 0.0, growth: 1.0 }).unwrap();
    }
    assert_eq!(values(&influence).values(), [1.0, 1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn fading_values_become_zero_without_ever_being_subnormal() {
    let mut influence = Influence::new(&Terrain::new(Size::new(40, 20).unwrap()));
    influence.set(cell(3, 3), 1.0).unwrap();
    for _ in 0..150 {
        influence.step(&SpreadOptions { decay: 1.0, growth: 0.5 }).unwrap();
        assert!(values(&influence).values().iter().all(|value| !value.is_subnormal()));
    }
    assert_eq!((influence.cells().count(), influence.normalise()), (0, 0.0));
}

#[test]
fn a_large_layer_steps_alike_on_any_number_of_threads() {
    let free = grid(1100, 1100, |x, y| (x * x + 3 * y) % 17 != 0);
    let start = Layer::from_fn(free.size(), |Cell { x, y }| ((x * y) % 13) as f32);
    let on = |threads| {
        let mut influence = Influence::new(&Terrain::from_walkable(free.clone()));
        influence.copy_from(&start).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| influence.step(&SpreadOptions::default())).unwrap();
        values(&influence)
    };
    assert!(on(1) == on(3) && on(1) != start);
}

#[test]
fn bad_input_is_refused() {
    let mut influence = Influence::new(&level("..#"));
    for (decay, growth, word) in
        [(-1.0, 0.5, "decay"), (f32::NAN, 0.5, "decay"), (0.1, 1.5, "growth")]
    {
        assert!(
            influence
                .step(&SpreadOptions { decay, growth })
                .unwrap_err()
                .to_string()
                .contains(word)
        );
    }
    assert!(
        [-1.0, f32::NAN, f32::INFINITY]
            .iter()
            .all(|&value| influence.set(cell(0, 0), value).is_err())
    );
    assert!(matches!(influence.copy_from(&row(&[1.0, f32::NAN, 0.0])), Err(Error::Value { .. })));
    assert!(matches!(influence.copy_to(&mut row(&[0.0])), Err(Error::Sizes { .. })));
    assert_eq!(values(&influence).values(), [0.0; 3]);
}
