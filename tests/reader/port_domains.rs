//! A port keeps the domains that comments state, and so is audited as its original is.

use crate::support::read;
use rimlight::audit::{Audit, Verdict};
use rimlight::catalog::Function;
use rimlight::shaders::{Language, Printer};

fn printed(function: &Function, language: Language) -> String {
    Printer::new(language).prefix("").print([function]).unwrap()
}

fn is_finite(function: &Function) -> bool {
    Audit::new(function).as_commented().unwrap().run() == Verdict::Finite
}

/// Requires that some GLSL and its ports are finite, which it is only by its comments.
#[track_caller]
fn assert_kept(text: &str) {
    assert!(!is_finite(&read("glsl", &text.replace("rimlight:", ""))));
    let original = read("glsl", text);
    assert!(is_finite(&original));
    for &language in Language::ALL {
        let port = printed(&original, language);
        let file =
            rimlight::read::Reader::new().parse(format!("port.{}", language.extension()), &port);
        let file = file.unwrap();
        assert!(is_finite(&file.function("f").unwrap()), "{port}");
        file.check_comments().expect(&port);
    }
}

#[test]
fn a_domain_has_the_name_that_the_port_has() {
    let text = "// rimlight: gain=1:2
        uniform float gain;
        // Divides. rimlight: loop=0.5:1
        float f(float loop) { loop *= 2.0; return 1.0 / (loop * gain); }";
    assert_kept(text);
    let start = "// Divides.
// rimlight: p_loop=0.5:1
float f(
    float p_loop,
    // rimlight: p_gain=1:2
    float p_gain
) {";
    let port = printed(&read("glsl", text), Language::Godot);
    assert!(port.starts_with(start), "{port}");
}

#[test]
fn a_domain_beside_a_declaration_stays_with_it() {
    assert_kept(
        "struct Lamp {
            float target; // rimlight: target=1:9
        };
        struct Short { float size; }; // rimlight: size=1:2
        uniform float w[3]; // rimlight: w=1:2
        uniform sampler2D ramp; // rimlight: ramp=0.5:1
        float f(
            Lamp lamp, Short other,
            int i // rimlight: i=0:2
        ) {
            return 1.0 / (lamp.target * other.size * w[i] * texture(ramp, vec2(0.5)).x);
        }",
    );
}

#[test]
fn a_function_may_name_members_elements_samples_and_derivatives() {
    assert_kept(
        "struct Lamp { float power; float size; };
        uniform Lamp sun, moon, lamps[2];
        // rimlight: power=1:2 sun_power=2:3 size=1:4 i=0:1 lamps_power=1:2 lamps_1_size=1:2
        float f(int i) {
            float unit = sun.size;
            return 1.0 / (moon.power * sun.power * unit * lamps[i].power * lamps[1].size);
        }",
    );
    assert_kept(
        "uniform sampler2D ramp; uniform mat2 m;
        // rimlight: ramp=0.5:1 ramp_2=1:2 dFdx=1:2 m_1=1:2 x=0:1
        float f(float x) {
            return 1.0 / (texture(ramp, vec2(x)).x * texture(ramp, vec2(-x)).x * dFdx(x) * m[1].x);
        }",
    );
}

#[test]
fn a_function_that_is_called_keeps_its_own() {
    let text =
        "// rimlight: x=1:2\nfloat g(float x) { return 1.0 / x; }\nfloat f() { return g(2.0); }";
    let port = printed(&read("glsl", text), Language::Wgsl);
    assert!(port.starts_with("// rimlight: x=1:2\nfn g("), "{port}");
}

#[test]
fn a_domain_of_what_the_port_does_not_take_is_mentioned() {
    let text =
        "// rimlight: iResolution=1:640 x=0:1\nfloat f(float x) { return x * gl_FragCoord.x; }";
    let port = printed(&read("glsl", text), Language::Wgsl);
    let note = "// The original also has a domain for iResolution, which is no parameter here.\n";
    assert!(port.starts_with(&format!("{note}// rimlight: x=0:1\n")), "{port}");
}
