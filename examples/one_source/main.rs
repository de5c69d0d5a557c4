//! One WGSL file as the source of a game's math on both processors: the GPU draws the sea with
//! water.wgsl, and the CPU floats buoys on the same sea with water.rs, which this prints:
//!
//! ```sh
//! rimlight shader --language rust water.wgsl > water.rs
//! ```
//!
//! The game needs only the default features. Its test, which needs `read` and `gpu`, fails once the
//! two files disagree or the shader can give a NaN.

mod water;

use rimlight::glam::{Vec2, vec2};
use rimlight::{LengthError, batch};

fn main() -> Result<(), LengthError> {
    let buoys: [Vec2; 3] = [vec2(0.0, 0.0), vec2(6.0, 1.0), vec2(-3.0, 12.0)];
    let mut heights = [0.0; 3];
    for time in [0.0, 0.5, 1.0] {
        batch::apply::<water::sea_level>((&buoys, time), &mut heights)?;
        println!("at {time:.1} s the buoys float at {heights:.3?} m");
    }
    println!("one alone: {:.3} m", water::sea_level(buoys[0], 1.0));
    Ok(())
}

#[cfg(all(feature = "read", feature = "gpu"))]
#[test]
fn the_port_is_fresh_finite_and_what_the_gpu_computes() {
    use rimlight::audit::{Audit, Verdict};
    use rimlight::catalog::Function;
    use rimlight::{check::Check, gpu::Gpu, read::Reader};

    main().unwrap();
    let wgsl = include_str!("water.wgsl");
    let file = Reader::new().parse("water.wgsl", wgsl).unwrap();
    let functions: Vec<Function> =
        file.names().iter().map(|name| file.function(name).unwrap()).collect();
    assert_eq!(rimlight::shaders::rust(&functions).unwrap(), include_str!("water.rs"));
    for function in &functions {
        assert_eq!(Audit::new(function).as_commented().unwrap().run(), Verdict::Finite);
    }

    // A formula's sine is bounded within half a turn, which these ranges keep to.
    let port =
        Function::of::<water::sea_level>().range("point", -0.5..=0.5).range("time", 0.0..=0.5);
    Check::new(&port).extremes(0).assert(&[&Gpu::new().unwrap().wgsl(wgsl, "sea_level")]);
}
