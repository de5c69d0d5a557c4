//! The materials in examples/threejs against three.js's and three-vrm's.

use super::{assert_differ, assert_match};
use crate::{hosts, tools};

/// A name, a piece of the shader, and what to put in its place.
type Mistake = (&'static str, &'static str, &'static str);

/// The match must agree with the engine's material, and must not with any one of the mistakes.
fn compare(name: &str, page: &str, mistakes: &[Mistake]) {
    let escaped = |text: &str| String::from_iter(text.bytes().map(|byte| format!("%{byte:02x}")));
    let mut chromium = hosts::chromium();
    chromium.arg("screenshot");
    let mut picture = |kind: &str, options: &str| {
        let picture = tools::picture(&format!("threejs-{name}-{kind}"));
        chromium.arg(format!("tests/engines/hosts/stage/{page}{options}")).arg(&picture);
        picture
    };
    let (theirs, ours) = (picture("theirs", ""), picture("ours", "&ours"));
    let mistaken = Vec::from_iter(mistakes.iter().map(|(kind, from, to)| {
        picture(kind, &format!("&ours&from={}&to={}", escaped(from), escaped(to)))
    }));
    tools::run(&mut chromium);
    assert_match(&theirs, &ours);
    for picture in &mistaken {
        assert_differ(&theirs, picture);
    }
}

const BRIGHTER_FAR_SIDE: Mistake = ("far-side", "mix(0.7, 1.0, lit)", "mix(0.75, 1.0, lit)");

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn toon() {
    let mistakes = [
        BRIGHTER_FAR_SIDE,
        ("wide-edge", "0.5 * fwidth(dot(", "2.0 * fwidth(dot("),
        ("no-sun-shadow", "light.shadow = getShadow(\n      directional", "getShadow(directional"),
        ("no-lamp-shadow", "light.shadow = getPointShadow", "getPointShadow"),
        ("no-spot-shadow", "light.shadow = getShadow(\n      spot", "getShadow(spot"),
    ];
    compare("toon", "webgl.html?material=toon", &mistakes);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn toon_through_webgpu() {
    compare("webgpu-toon", "webgpu.html?", &[BRIGHTER_FAR_SIDE]);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn phong() {
    let scale = ("scale", "(max(shininess, 0.0) + 2.0) / (8.0", "(shininess + 8.0) / (8.0");
    compare("phong", "webgl.html?material=phong", &[scale]);
    let view = ("view", "isOrthographic ? vec3(0.0, 0.0, 1.0) : rl_", "rl_");
    compare("phong-orthographic", "webgl.html?material=phong&orthographic&variance", &[view]);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn mtoon() {
    let mistakes = [
        (
            "black-shadow",
            "light.attenuation, light.shadow,",
            "light.attenuation * light.shadow, 1.0,",
        ),
        ("no-ambient-on-rim", "(sums.arriving + sums.ambient)", "sums.arriving"),
        ("matcap-upside-down", "1.0 - uv.y", "uv.y"),
        ("matcap-as-specified", "- 0.5) / 0.99", "- 0.5)"),
    ];
    compare("mtoon", "webgl.html?material=mtoon", &mistakes);
    let view = ("view", "vec3 view = rl_safe_normalize(-viewPosition);", "vec3 view = at.view;");
    compare("mtoon-orthographic", "webgl.html?material=mtoon&orthographic", &[view]);
    let back = ("unturned", "surface.normal = -surface.normal", "");
    compare("mtoon-two-sided", "webgl.html?material=mtoon&two-sided", &[back]);
}
