//! Arithmetic, curves and blends against the same in double precision.

use super::*;

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn logarithms_and_powers_are_near_the_true_ones(power in -125.0..127.0_f32) {
        prop_assert!((f64::from(portable::exp2(power)) / f64::from(power).exp2() - 1.0).abs() < 1e-6);
        let value = power.exp2();
        prop_assert!((f64::from(portable::log2(value)) - f64::from(value).log2()).abs() < 1e-6 * f64::from(power.abs() + 1.0));
    }

    #[test]
    fn blends_are_as_defined(
        layers in prop::collection::vec((prop::collection::vec(prop_oneof![1 => Just(0.0), 9 => 0.01..4.0_f32], 37), prop_oneof![Just(1.0), 0.1..2.0_f32]), 1..5),
    ) {
        let layers = Vec::from_iter(layers.iter().map(|(values, weight)| (row(values), *weight)));
        let given = Vec::from_iter(layers.iter().map(|(layer, weight)| (layer, *weight)));
        let total: f64 = given.iter().map(|&(_, weight)| f64::from(weight)).sum();
        for blend in [Blend::GeometricMean, Blend::Product, Blend::Mean] {
            let mut result = row(&[f32::NAN; 37]);
            result.combine(&given, blend).unwrap();
            for at in result.size().cells() {
                let terms = given.iter().map(|&(layer, weight)| (f64::from(layer[at]), f64::from(weight)));
                let product: f64 = terms.clone().map(|(value, weight)| value.powf(weight)).product();
                let expected = match blend {
                    Blend::GeometricMean => product.powf(1.0 / total),
                    Blend::Product => product,
                    Blend::Mean => terms.map(|(value, weight)| value * weight / total).sum(),
                };
                prop_assert!(is_near(result[at], expected), "{blend:?}: {} for {expected}", result[at]);
            }
        }
    }

    #[test]
    fn masks_and_windows_are_as_defined(keep in random_level(90, 9), corners in [-5..95, -3..12, -5..95, -3..12]) {
        let whole = Layer::from_fn(keep.size(), |Cell { x, y }| ((x * 7 + y * y) % 11 - 6) as f32);
        let mut layer = whole.clone();
        layer.mask(&keep).unwrap();
        prop_assert_eq!(&layer, &Layer::from_fn(keep.size(), |at| if keep.get(at) { whole[at] } else { 0.0 }));
        let [a, b, c, d]: [i32; 4] = corners;
        let inside = keep.size().cells().filter(|at| (a.min(c)..=a.max(c)).contains(&at.x) && (b.min(d)..=b.max(d)).contains(&at.y));
        let best = inside.map(|at| (at, layer[at])).reduce(|best, next| if next.1 > best.1 { next } else { best });
        prop_assert_eq!(layer.best_in([cell(a, b), cell(c, d)]), Ok(best));
    }
}

#[test]
fn many_small_factors_do_not_underflow_and_one_zero_vetoes() {
    let small = row(&[1e-12; 2]);
    let veto = row(&[1e-12, 0.0]);
    let mut result = row(&[0.0; 2]);
    let mut layers = vec![(&small, 1.0); 99];
    layers.push((&veto, 1.0));
    result.combine(&layers, Blend::default()).unwrap();
    assert!((result.values()[0] / 1e-12 - 1.0).abs() < 1e-4 && result.values()[1] == 0.0);
    layers[99].1 = 0.0;
    result.combine(&layers, Blend::default()).unwrap();
    assert_eq!(result.values()[0], result.values()[1]);
}

#[test]
fn arithmetic_works_in_place() {
    let mut layer = row(&[1.0, -2.0, 4.0]);
    let other = row(&[2.0, 0.0, 0.5]);
    let mut after = |change: &dyn Fn(&mut Layer) -> Result<()>| {
        change(&mut layer).unwrap();
        layer.values().to_vec()
    };
    assert_eq!(after(&|layer| layer.scale(2.0)), [2.0, -4.0, 8.0]);
    assert_eq!(after(&|layer| layer.add(&other, -2.0)), [-2.0, -4.0, 7.0]);
    assert_eq!(after(&|layer| layer.offset(-4.0)), [-6.0, -8.0, 3.0]);
    assert_eq!(after(&|layer| layer.normalise()), [-0.75, -1.0, 0.375]);
    assert_eq!(after(&|layer| layer.clamp(-0.8, 0.25)), [-0.75, -0.8, 0.25]);
    assert_eq!(after(&|layer| layer.multiply(&other)), [-1.5, 0.0, 0.125]);
    assert_eq!(after(&|layer| layer.raise_to(&row(&[0.0; 3]))), [0.0, 0.0, 0.125]);
    assert_eq!(
        after(&|layer| layer.scale(3e38).and_then(|()| layer.scale(99.0))),
        [0.0, 0.0, f32::MAX]
    );
}

#[test]
fn curves_run_from_zero_to_one() {
    let scores = |curve: Result<Curve>| {
        let mut layer = row(&[-1.0, 0.0, 1.0, 2.0, 4.0, f32::INFINITY]);
        layer.apply(&curve.unwrap()).unwrap();
        layer.into_vec()
    };
    assert_eq!(scores(Curve::linear(4.0, 0.0)), [1.0, 1.0, 0.75, 0.5, 0.0, 0.0]);
    assert_eq!(scores(Curve::power(0.0, 4.0, 2.0)), [0.0, 0.0, 0.0625, 0.25, 1.0, 1.0]);
    assert_eq!(scores(Curve::smooth(0.0, 4.0)), [0.0, 0.0, 0.15625, 0.5, 1.0, 1.0]);
    assert_eq!(scores(Curve::bell(0.0, 4.0)), [0.0, 0.0, 0.5, 1.0, 0.0, 0.0]);
    assert!(Curve::linear(1.0, 1.0).is_err() && Curve::power(0.0, 1.0, 0.0).is_err());
}

#[test]
fn a_fault_names_its_cell_or_the_sizes_and_changes_nothing() {
    let mut layer = row(&[1.0, 2.0]);
    let bad = row(&[0.0, f32::NAN]);
    let message = |result: Result<()>| result.unwrap_err().to_string();
    assert!(message(layer.add(&bad, 1.0)).contains("NaN at 1,0"));
    assert!(
        message(layer.multiply(&row(&[1.0; 3]))).contains("2 x 1 cells does not go with 3 x 1")
    );
    assert!(
        message(layer.combine(&[(&row(&[-1.0, 0.0]), 1.0)], Blend::Product)).contains("0 or more")
    );
    assert!(message(layer.combine(&[], Blend::Mean)).contains("nothing to combine"));
    assert!(layer.scale(f32::NAN).is_err() && layer.clamp(1.0, 0.0).is_err());
    assert!(bad.clone().clamp(0.0, 1.0).is_err() && bad.best_in([cell(0, 0), cell(1, 0)]).is_err());
    assert_eq!(layer.values(), [1.0, 2.0]);
}
