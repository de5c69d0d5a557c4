//! Values that are not plain numbers: names, sRGB colours, and lights as people write them.

use crate::files::in_folder;
use crate::run::{BACKENDS, eval, rimlight};

fn attenuation(arguments: &str) -> f64 {
    rimlight(&format!("eval {arguments}")).succeeds().numbers::<f64>()[6]
}

#[test]
fn falloffs_and_cones_have_names() {
    let falloffs =
        "inverse_square polynomial windowed gltf urp threejs godot godot3 threejs_legacy \
                    unity_quadratic"
            .split(' ');
    let cones = [
        (0, "gltf"),
        (0, "URP"),
        (1, "bevy"),
        (2, "threejs"),
        (3, "godot"),
        (4, "opengl"),
        (5, "godot3"),
    ];
    // So near the light, and with so narrow a penumbra, that each has a result of its own.
    let point = "point_light surface=0,0,0.005 range=0.009";
    let spot = "spot_light surface=0.6,0,-0.8 cos_inner=0.8002 cos_outer=0.7999";
    let falloffs = (0..).zip(falloffs).map(|(code, name)| (point, "falloff", code, name));
    for (call, field, code, name) in
        falloffs.chain(cones.map(|(code, name)| (spot, "cone", code, name)))
    {
        let by_number = attenuation(&format!("{call} {field}={code}"));
        assert_eq!(attenuation(&format!("{call} {field}={name}")), by_number);
        let cells: Vec<f64> = eval(call, format!("{field}\n{name}\n{code}\n")).succeeds().numbers();
        assert_eq!([cells[6], cells[13]], [by_number; 2]);
    }
    rimlight(&format!("eval {point} falloff=gdot"))
        .refuses("`falloff`: unknown name `gdot`; the nearest is `godot`");
    rimlight(&format!("eval {spot} cone=unreal")).refuses("known: `gltf`, `urp`, `bevy`");
    rimlight(&format!("eval {point} decay=godot")).refuses("\"godot\" is not a number");
    eval(point, "falloff\ngdot\n").refuses("line 2: column `falloff`: unknown name `gdot`");
}

#[test]
fn a_light_is_the_one_that_its_constructor_gives() {
    for backend in BACKENDS {
        let spot =
            |arguments: &str| attenuation(&format!("spot_light {arguments} --backend {backend}"));
        assert_eq!(spot("direction=0,-5,0 surface=0.866,-0.5,0"), 0.0);
        let in_penumbra = spot("direction=0,-5,0 surface=0.6,-0.8,0");
        assert!((in_penumbra - 0.100589).abs() < 1e-5, "{backend}: {in_penumbra}");
        assert_eq!(spot("surface=0,0,2 cone=2 cos_inner=0.8 cos_outer=0.9"), 0.0);
        for falloff in ["windowed", "gltf", "urp", "threejs", "godot", "godot3"] {
            let with =
                |range: &str| spot(&format!("surface=0,0,-2 falloff={falloff} range={range}"));
            let infinite = with("inf");
            assert!(infinite > 0.24 && infinite == with("1e12"), "{falloff} on {backend}");
        }
    }
}

#[test]
fn a_colour_may_be_written_in_srgb() {
    let identity = "eval ramp_constant next=0,0,0 end=1 x=0 --backend scalar";
    for color in ["#ff8000", "#FF8000"] {
        let run = rimlight(&format!("{identity} color={color}"));
        assert_eq!(run.succeeds().numbers::<f32>(), [1.0, 0.2158605, 0.0]);
    }
    for color in ["#ff80", "#ff8000ff", "#+f8000", "#gg8000", "#", "#ff80é"] {
        rimlight(&format!("{identity} color={color}")).refuses("write six hexadecimal digits");
    }
    rimlight("eval lambert normal=#ff8000 light=0,0,1").refuses("\"#ff8000\" is not a number");
}

#[test]
fn a_bool_may_be_given_as_a_word() {
    let text = "// rimlight: on=true
        float f(bool on, bvec2 two, float x) { return on && two.y ? 1.0 : 2.0; }
        float g(bool on) { return 1.0 / float(on); }";
    let files = [("a.glsl", text), ("t.csv", "on\nTrue\nfalse\n1\n")];
    let run = |words: &str| in_folder(&files, words);
    let results = |words: &str| run(&format!("eval a.glsl:f {words}")).succeeds().numbers::<f64>();
    assert_eq!(results("on=true two=false,true x=0"), [1.0]);
    assert_eq!(results("on=false two=0,TRUE x=0"), [2.0]);
    assert_eq!(results("two=0,1 x=0 --input t.csv"), [1.0, 2.0, 1.0]);
    run("eval a.glsl:f on=ture two=0,1 x=0").refuses("the nearest is `true`");
    run("eval a.glsl:f on=1 two=0,1 x=true").refuses("\"true\" is not a number");
    run("audit a.glsl:f a.glsl:g on=true").succeeds();
    assert_eq!(run("audit a.glsl:g on=false").status, Some(1));
}
