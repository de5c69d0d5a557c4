//! Colour ramps.

use crate::support::{color, seeded};
use proptest::prelude::*;
use rimlight::glam::Vec3;
use rimlight::{Ramp, RampError, Segment, Stop, ramp_constant, ramp_linear, ramp_smooth};

const SEGMENTS: [Segment; 3] = [Segment::Constant, Segment::Linear, Segment::Smooth];

/// Often a multiple of a quarter, so that stops meet each other and the samples.
fn position() -> impl Strategy<Value = f32> {
    prop_oneof![(-1..=5).prop_map(|quarters| quarters as f32 / 4.0), -0.5..1.5f32]
}

fn stops() -> impl Strategy<Value = Vec<Stop>> {
    let stop = (position(), color(), prop::sample::select(&SEGMENTS))
        .prop_map(|(position, color, segment)| Stop::new(position, color, segment));
    prop::collection::vec(stop, 1..7).prop_map(|mut stops| {
        stops.sort_by(|a, b| a.position.total_cmp(&b.position));
        stops
    })
}

fn grey(position: f32, level: f32, segment: Segment) -> Stop {
    Stop::new(position, Vec3::splat(level), segment)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_ramp_is_the_chain_that_a_shader_would_have(stops in stops(), x in position()) {
        let chained = stops.windows(2).fold(stops[0].color, |color, pair| {
            let (start, end, next) = (pair[0].position, pair[1].position, pair[1].color);
            match pair[0].segment {
                Segment::Constant => ramp_constant(color, next, end, x),
                Segment::Linear => ramp_linear(color, next, start, end, x),
                _ => ramp_smooth(color, next, start, end, x),
            }
        });
        prop_assert_eq!(Ramp::new(&stops)?.sample(x), chained);
    }

    #[test]
    fn a_ramp_meets_its_stops_and_is_level_beyond_them(stops in stops()) {
        let ramp = Ramp::new(&stops)?;
        for far in [2.0, f32::MAX, f32::INFINITY] {
            prop_assert_eq!(ramp.sample(-far), stops[0].color);
            prop_assert_eq!(ramp.sample(far), stops[stops.len() - 1].color);
        }
        prop_assert!(ramp.sample(f32::NAN).is_finite());
        for stop in &stops {
            let here = stops.iter().filter(|other| other.position == stop.position);
            prop_assert!(here.map(|other| other.color).any(|color| color == ramp.sample(stop.position)));
        }
    }
}

#[test]
fn each_segment_has_its_shape() -> Result<(), RampError> {
    for (segment, level) in SEGMENTS.into_iter().zip([0.0, 0.25, 0.15625]) {
        let stops = [
            grey(0.0, 9.0, Segment::Linear),
            grey(1.0, 0.0, segment),
            grey(5.0, 1.0, Segment::Linear),
        ];
        assert_eq!(Ramp::new(&stops)?.sample(2.0), Vec3::splat(level));
    }
    Ok(())
}

#[test]
fn two_stops_at_one_position_make_a_hard_edge() -> Result<(), RampError> {
    for segment in SEGMENTS {
        let stops = [grey(0.5, 0.0, segment), grey(0.5, 1.0, segment)];
        let ramp = Ramp::new(&stops)?;
        assert_eq!([0.5f32.next_down(), 0.5f32.next_up()].map(|x| ramp.sample(x).x), [0.0, 1.0]);
    }
    Ok(())
}

#[test]
fn texels_hold_the_ramp_at_their_centres() -> Result<(), RampError> {
    let stops = [grey(0.0, 0.0, Segment::Linear), grey(1.0, 8.0, Segment::Linear)];
    let mut texels = [Vec3::NAN; 4];
    Ramp::new(&stops)?.bake(&mut texels);
    assert_eq!(texels, [1.0, 3.0, 5.0, 7.0].map(Vec3::splat));
    Ramp::new(&stops)?.bake(&mut texels[..0]);
    Ramp::new(&stops)?.bake(&mut texels[..1]);
    assert_eq!(texels[..2], [4.0, 3.0].map(Vec3::splat));
    Ok(())
}

#[test]
fn bad_stops_are_refused_by_index() {
    let error = |stops: &[(f32, f32)]| -> String {
        let stops: Vec<Stop> =
            stops.iter().map(|&(at, level)| grey(at, level, Segment::Linear)).collect();
        Ramp::new(&stops).unwrap_err().to_string()
    };
    assert_eq!(error(&[]), "a ramp needs at least one stop");
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!(error(&[(bad, 0.0)]), "the stop at index 0 is not finite");
        assert_eq!(error(&[(0.0, 0.0), (1.0, bad)]), "the stop at index 1 is not finite");
    }
    assert_eq!(
        error(&[(0.0, 0.0), (1.0, 0.0), (0.5, 0.0)]),
        "the stop at index 2 lies before the previous one: sort the stops"
    );
}
