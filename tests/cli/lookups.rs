//! `rimlight compare` on functions that look up textures, derivatives and buffers.

use crate::files::in_folder;
use crate::run::Run;
use rimlight::shaders::Language;

const GLSL: &str = "uniform sampler2D t; uniform sampler2D u; buffer B { float weights[]; };
vec4 straight(vec2 uv) { return texture(t, uv); }
vec4 flipped(vec2 uv) { return texture(t, 1.0 - uv); }
vec4 twice_flipped(vec2 uv) { return texture(t, 1.0 - (1.0 - uv)); }
vec4 nudged(vec2 uv) { return texture(t, uv + 0.0001); }
vec4 corner(vec2 uv) { return texture(t, min(uv, 0.98)); }
vec4 doubled(vec2 uv) { return 0.5 * (texture(t, uv) + texture(t, uv * 3.0 / 3.0)); }
vec4 biased(vec2 uv) { return texture(t, uv, 1.0); }
vec4 at_level(vec2 uv) { return textureLod(t, uv, 1.0); }
vec4 edge(vec2 uv) { vec4 a = texture(t, uv); vec4 b = texture(t, uv + 0.1); return a - b; }
vec4 swapped(vec2 uv) { vec4 b = texture(t, uv + 0.1); vec4 a = texture(t, uv); return a - b; }
vec4 negated(vec2 uv) { vec4 b = texture(t, uv + 0.1); vec4 a = texture(t, uv); return b - a; }
vec4 warped(vec2 uv) { return texture(t, uv + texture(u, uv).xy - texture(u, -uv).xy); }
vec4 rewarped(vec2 uv) { vec2 b = texture(u, -uv).xy; return texture(t, uv + texture(u, uv).xy - b); }
vec4 either(vec2 uv) { return uv.x < 0.5 ? texture(t, uv) : texture(t, uv.yx); }
vec4 chosen(vec2 uv) { return texture(t, uv.x < 0.5 ? uv : uv.yx); }
float slope(vec2 uv) { return dFdx(uv.x) + 2.0 * dFdx(uv.y) + fwidth(uv.x); }
float reslope(vec2 uv) { return 2.0 * dFdx(uv.y) + dFdx(uv.x) + fwidth(uv.x); }
float steeper(vec2 uv) { return dFdx(2.0 * uv.x) + 2.0 * dFdx(uv.y) + fwidth(uv.x); }
float weight(int i) { return weights[i]; }
float later(int i) { return weights[i + 1]; }
vec4 texel(ivec2 at) { return texelFetch(t, at, 0) / float(textureSize(t, 0).x); }
vec4 blur(vec2 uv, int n) { vec4 s = vec4(0); for (int i = 0; i < n; i++) s += texture(t, uv + 0.1 * float(i)); return s; }
vec4 walk(vec2 uv, int n) { vec4 s = vec4(0); int i = 0; while (i < n) { s += texture(t, uv); uv += 0.1; i++; } return s; }
vec4 back(vec2 uv, int n) { vec4 s = vec4(0); for (int i = 0; i < n; i++) s += texture(t, uv - 0.1 * float(i)); return s; }
";

fn compare(first: &str, second: &str, more: &str) -> Run {
    in_folder(
        &[("a.glsl", GLSL)],
        &format!("compare a.glsl:{first} a.glsl:{second} --samples 400 {more}"),
    )
}

#[test]
fn coordinates_agree_however_they_are_written_and_in_any_order() {
    for (first, second, more) in [
        ("straight", "twice_flipped", ""),
        ("straight", "doubled", ""),
        ("edge", "swapped", ""),
        ("warped", "rewarped", ""),
        ("either", "chosen", ""),
        ("slope", "reslope", ""),
        ("blur", "walk", "n=0:6"),
    ] {
        for run in [compare(first, second, more), compare(second, first, more)] {
            assert!(run.out.starts_with("same"), "{first} and {second}: {run:?}");
        }
    }
    assert!(compare("edge", "swapped", "").out.contains("t=t_2"));
}

#[test]
fn other_coordinates_are_a_difference() {
    for (first, second, more) in [
        ("straight", "flipped", "--tolerance 1"),
        ("straight", "nudged", ""),
        ("straight", "corner", ""),
        ("straight", "edge", ""),
        ("biased", "at_level", ""),
        ("slope", "steeper", ""),
        ("weight", "later", ""),
        ("blur", "back", "n=0:6"),
    ] {
        for run in [compare(first, second, more), compare(second, first, more)] {
            let verdict = "different: the two do not look up the same coordinates\n";
            assert!(run.out.starts_with(verdict), "{first} and {second}: {run:?}");
            run.ends(1, "");
        }
    }
    let out = compare("straight", "flipped", "uv=0.25,0.125").out;
    let both = "  a.glsl:2: `t` (sample) is looked up at 0.25,0.125\n  \
                a.glsl:3: `t` (sample) is looked up at 0.75,0.875\n";
    assert!(out.contains(both), "{out}");
    assert!(compare("edge", "negated", "").out.starts_with("different: the largest difference"));
}

#[test]
fn a_port_looks_up_what_its_original_does() {
    for name in ["edge", "warped", "at_level", "biased", "slope", "texel", "blur"] {
        for language in Language::ALL {
            let arguments = format!("shader --language {language} a.glsl:{name}");
            let text = in_folder(&[("a.glsl", GLSL)], &arguments).succeeds().out;
            let port = format!("port.{}", language.extension());
            let arguments = format!("compare a.glsl:{name} {port}:{name} --samples 100");
            let run = in_folder(&[("a.glsl", GLSL), (&port, &text)], &arguments);
            assert_eq!(run.status, Some(0), "{run:?}\n{text}");
        }
    }
}
