//! The shapes of the easing curves.

use downstage::Ease::{self, *};

const FAMILIES: [([Ease; 3], f32); 10] = [
    ([InQuad, OutQuad, InOutQuad], 0.25),
    ([InCubic, OutCubic, InOutCubic], 0.125),
    ([InQuart, OutQuart, InOutQuart], 0.0625),
    ([InQuint, OutQuint, InOutQuint], 0.03125),
    ([InSine, OutSine, InOutSine], 0.29289),
    ([InExpo, OutExpo, InOutExpo], 0.0303),
    ([InCirc, OutCirc, InOutCirc], 0.13397),
    ([InBack, OutBack, InOutBack], -0.0877),
    ([InElastic, OutElastic, InOutElastic], -0.01515),
    ([InBounce, OutBounce, InOutBounce], 0.234375),
];

#[test]
fn each_family_has_its_usual_shape_in_out_and_both() {
    for ([start, end, both], half_way) in FAMILIES {
        let pairs = [
            (start.apply(0.5), half_way),
            (end.apply(0.5), 1.0 - half_way),
            (both.apply(0.25), half_way / 2.0),
        ];
        assert!(
            pairs.iter().all(|(got, wanted)| (got - wanted).abs() < 1e-4),
            "{start:?}: {pairs:?}"
        );
    }
}

#[test]
fn every_curve_runs_from_zero_to_one_without_a_jump() {
    for ease in FAMILIES.iter().flat_map(|(family, _)| family) {
        assert_eq!((ease.apply(0.0), ease.apply(1.0)), (0.0, 1.0), "{ease:?}");
        let values: Vec<_> =
            (0..=10_000_u16).map(|step| ease.apply(f32::from(step) / 10_000.0)).collect();
        assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{ease:?}");
    }
}
