//! What the audit knows of Godot's built-ins, against the values that Godot draws.

use crate::{hosts, tools};
use rimlight::audit::{Audit, Domain};
use rimlight::catalog::{Backend, Function, Scalar};
use rimlight::read::Reader;
use serde_json::json;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

/// A type of shader, its stages, and built-ins that those have. Each name follows its type.
const BUILT_INS: &[(&str, &str, &str)] = &[
    (
        "spatial",
        "vertex fragment light",
        "float TIME PI TAU E EXPOSURE CLIP_SPACE_FAR ROUGHNESS
        bool IN_SHADOW_PASS OUTPUT_IS_SRGB IS_MULTIVIEW  vec2 UV UV2 VIEWPORT_SIZE  vec3 NORMAL
        mat4 MODEL_MATRIX VIEW_MATRIX INV_VIEW_MATRIX PROJECTION_MATRIX INV_PROJECTION_MATRIX",
    ),
    (
        "spatial",
        "vertex fragment",
        "int VIEW_INDEX VIEW_MONO_LEFT VIEW_RIGHT  uint CAMERA_VISIBLE_LAYERS
        vec3 VERTEX TANGENT BINORMAL NODE_POSITION_WORLD NODE_POSITION_VIEW EYE_OFFSET
        CAMERA_POSITION_WORLD CAMERA_DIRECTION_WORLD  vec4 COLOR  mat3 MODEL_NORMAL_MATRIX",
    ),
    (
        "spatial",
        "fragment light",
        "float ALPHA METALLIC  vec2 SCREEN_UV  vec3 VIEW ALBEDO BACKLIGHT  vec4 FRAGCOORD",
    ),
    (
        "spatial",
        "vertex",
        "float POINT_SIZE Z_CLIP_SCALE  int INSTANCE_ID VERTEX_ID  uvec4 BONE_INDICES
        vec4 POSITION BONE_WEIGHTS INSTANCE_CUSTOM CUSTOM0 CUSTOM1 CUSTOM2 CUSTOM3
        mat3 MODELVIEW_NORMAL_MATRIX  mat4 MODELVIEW_MATRIX MAIN_CAM_INV_VIEW_MATRIX",
    ),
    (
        "spatial",
        "fragment",
        "bool FRONT_FACING  float DEPTH SPECULAR NORMAL_MAP_DEPTH RIM RIM_TINT AO AO_LIGHT_AFFECT
        CLEARCOAT CLEARCOAT_ROUGHNESS ANISOTROPY SSS_STRENGTH SSS_TRANSMITTANCE_DEPTH
        SSS_TRANSMITTANCE_BOOST PREMUL_ALPHA_FACTOR ALPHA_SCISSOR_THRESHOLD ALPHA_HASH_SCALE
        ALPHA_ANTIALIASING_EDGE  vec2 POINT_COORD ANISOTROPY_FLOW ALPHA_TEXTURE_COORDINATE
        vec3 LIGHT_VERTEX NORMAL_MAP BENT_NORMAL_MAP EMISSION
        vec4 SSS_TRANSMITTANCE_COLOR FOG RADIANCE IRRADIANCE",
    ),
    (
        "spatial",
        "light",
        "bool LIGHT_IS_DIRECTIONAL  float ATTENUATION SPECULAR_AMOUNT
        vec3 LIGHT LIGHT_COLOR DIFFUSE_LIGHT SPECULAR_LIGHT",
    ),
    (
        "canvas_item",
        "vertex fragment light",
        "float TIME PI TAU E  vec2 UV TEXTURE_PIXEL_SIZE  vec4 COLOR",
    ),
    ("canvas_item", "vertex fragment", "bool AT_LIGHT_PASS  vec2 VERTEX"),
    (
        "canvas_item",
        "fragment light",
        "vec2 SCREEN_UV POINT_COORD  vec3 NORMAL LIGHT_VERTEX  vec4 FRAGCOORD SPECULAR_SHININESS
        sampler2D TEXTURE",
    ),
    (
        "canvas_item",
        "vertex",
        "float POINT_SIZE  int INSTANCE_ID VERTEX_ID  vec4 INSTANCE_CUSTOM CUSTOM0 CUSTOM1
        mat4 MODEL_MATRIX CANVAS_MATRIX SCREEN_MATRIX",
    ),
    (
        "canvas_item",
        "fragment",
        "float NORMAL_MAP_DEPTH  vec2 SHADOW_VERTEX SCREEN_PIXEL_SIZE  vec3 NORMAL_MAP
        vec4 REGION_RECT  sampler2D NORMAL_TEXTURE SPECULAR_SHININESS_TEXTURE",
    ),
    (
        "canvas_item",
        "light",
        "bool LIGHT_IS_DIRECTIONAL  float LIGHT_ENERGY  vec3 LIGHT_POSITION LIGHT_DIRECTION
        vec4 LIGHT LIGHT_COLOR SHADOW_MODULATE",
    ),
    (
        "sky",
        "sky",
        "bool AT_CUBEMAP_PASS AT_HALF_RES_PASS AT_QUARTER_RES_PASS
        LIGHT0_ENABLED LIGHT1_ENABLED LIGHT2_ENABLED LIGHT3_ENABLED
        float TIME PI TAU E ALPHA LIGHT0_ENERGY LIGHT1_ENERGY LIGHT2_ENERGY LIGHT3_ENERGY
        LIGHT0_SIZE LIGHT1_SIZE LIGHT2_SIZE LIGHT3_SIZE  vec2 SCREEN_UV SKY_COORDS
        vec3 COLOR EYEDIR POSITION LIGHT0_COLOR LIGHT1_COLOR LIGHT2_COLOR LIGHT3_COLOR
        LIGHT0_DIRECTION LIGHT1_DIRECTION LIGHT2_DIRECTION LIGHT3_DIRECTION
        vec4 FRAGCOORD FOG HALF_RES_COLOR QUARTER_RES_COLOR  samplerCube RADIANCE",
    ),
    (
        "particles",
        "start process",
        "bool ACTIVE  float TIME PI TAU E MASS LIFETIME DELTA AMOUNT_RATIO INTERPOLATE_TO_END
        uint NUMBER INDEX RANDOM_SEED FLAG_EMIT_POSITION FLAG_EMIT_ROT_SCALE FLAG_EMIT_VELOCITY
        FLAG_EMIT_COLOR FLAG_EMIT_CUSTOM  vec3 VELOCITY EMITTER_VELOCITY
        vec4 COLOR CUSTOM USERDATA1 USERDATA2 USERDATA3 USERDATA4 USERDATA5 USERDATA6
        mat4 TRANSFORM EMISSION_TRANSFORM",
    ),
    (
        "particles",
        "start",
        "bool RESTART_POSITION RESTART_ROT_SCALE RESTART_VELOCITY RESTART_COLOR RESTART_CUSTOM",
    ),
    (
        "particles",
        "process",
        "bool RESTART COLLIDED  float COLLISION_DEPTH  vec3 COLLISION_NORMAL ATTRACTOR_FORCE",
    ),
    (
        "fog",
        "fog",
        "float TIME PI TAU E SDF DENSITY
        vec3 WORLD_POSITION OBJECT_POSITION UVW SIZE ALBEDO EMISSION",
    ),
];

/// Built-ins that are compiled but not drawn, since to mention one changes how a mesh is drawn.
const UNSEEN: &str = "spatial:POSITION spatial:POINT_SIZE spatial:POINT_COORD spatial:DEPTH
    spatial:SSS_STRENGTH spatial:SSS_TRANSMITTANCE_COLOR spatial:SSS_TRANSMITTANCE_DEPTH
    spatial:SSS_TRANSMITTANCE_BOOST spatial:ALPHA_HASH_SCALE spatial:ALPHA_ANTIALIASING_EDGE
    spatial:ALPHA_TEXTURE_COORDINATE";

/// Built-ins for which the Compatibility renderer of Godot 4.6 writes GLSL that does not compile.
const BROKEN_IN_COMPATIBILITY: &str = "spatial:EYE_OFFSET spatial:PREMUL_ALPHA_FACTOR
    canvas_item:POINT_SIZE canvas_item:TEXTURE_PIXEL_SIZE sky:HALF_RES_COLOR sky:QUARTER_RES_COLOR";

/// A built-in, or a column of one.
struct Value {
    name: &'static str,
    /// It as a `vec4`, padded with zeros.
    expression: String,
}

fn values(declarations: &'static str) -> Vec<Value> {
    let (mut ty, mut values) = ("", Vec::new());
    for name in declarations.split_whitespace() {
        if name.starts_with(char::is_lowercase) {
            ty = name;
            continue;
        }
        let expressions = match ty {
            "mat4" => (0..4).map(|column| format!("{name}[{column}]")).collect(),
            "mat3" => (0..3).map(|column| format!("vec4({name}[{column}], 0.0)")).collect(),
            "vec4" | "uvec4" => vec![format!("vec4({name})")],
            "vec3" => vec![format!("vec4({name}, 0.0)")],
            "vec2" => vec![format!("vec4({name}, 0.0, 0.0)")],
            "sampler2D" => vec![format!("texture({name}, vec2(0.5))")],
            "samplerCube" => vec![format!("texture({name}, vec3(0.5))")],
            _ => vec![format!("vec4(float({name}), 0.0, 0.0, 0.0)")],
        };
        values.extend(expressions.into_iter().map(|expression| Value { name, expression }));
    }
    values
}

struct Stage {
    ty: &'static str,
    name: &'static str,
    drawn: Vec<Value>,
    unseen: Vec<Value>,
}

impl Stage {
    /// Every stage that a renderer has. `unseen` lists the built-ins that it cannot draw.
    fn all(has_fog: bool, unseen: &str) -> Vec<Self> {
        let rows = || {
            BUILT_INS.iter().flat_map(|&(ty, stages, declarations)| {
                stages.split(' ').map(move |name| ((ty, name), declarations))
            })
        };
        let stage = |(ty, name)| {
            let own = rows().filter(|row| row.0 == (ty, name)).flat_map(|row| values(row.1));
            let (unseen, drawn) = own.partition(|value: &Value| {
                unseen.split_whitespace().any(|own| own.split_once(':') == Some((ty, value.name)))
            });
            Self { ty, name, drawn, unseen }
        };
        let stages: BTreeSet<(&str, &str)> = rows().map(|row| row.0).collect();
        stages.into_iter().filter(|(ty, _)| has_fog || *ty != "fog").map(stage).collect()
    }

    fn job(&self) -> serde_json::Value {
        let [values, unseen] = [&self.drawn, &self.unseen]
            .map(|values| Vec::from_iter(values.iter().map(|value| value.expression.as_str())));
        json!({"type": self.ty, "stage": self.name, "values": values, "unseen": unseen})
    }

    /// A function that gives the value, as rimlight reads it in this stage.
    fn read(&self, value: &Value) -> Function {
        let (Self { ty, name, .. }, expression) = (self, &value.expression);
        let text = format!("shader_type {ty}; vec4 {name}() {{ return {expression}; }}");
        let function = Reader::new().parse("value.gdshader", &text).unwrap().function(name);
        function.unwrap_or_else(|error| panic!("{text}\n{error}"))
    }

    /// The different samples that Godot left of each drawn value.
    fn samples(&self, project: &Path) -> Vec<Vec<[f32; 4]>> {
        let bytes = fs::read(project.join(format!("{}-{}", self.ty, self.name))).unwrap();
        let all = BTreeSet::from_iter(bytemuck::pod_collect_to_vec::<u8, [u32; 5]>(&bytes));
        let mut samples = vec![Vec::new(); self.drawn.len()];
        for [index, bits @ ..] in all {
            samples[index as usize].push(bits.map(f32::from_bits));
        }
        samples
    }
}

/// Whether Godot hands this over from memory that it has not cleared, so that it may be NaN.
fn is_uninitialised(stage: &Stage, value: &Value) -> bool {
    (stage.ty == "sky" && value.name.starts_with("LIGHT")) || value.name.starts_with("USERDATA")
}

/// Whether a sample is within the facts, or else is the constant that rimlight takes it for.
fn agrees(function: &Function, audit: &Audit<'_>, sample: &[f32; 4]) -> bool {
    let row = &sample[..function.inputs()];
    let ours = Scalar.evaluate(function, row).unwrap();
    let is_same = |(ours, &theirs): (&f64, &f32)| (ours - f64::from(theirs)).abs() < 1e-6;
    audit.admits(row) && ours.iter().zip(sample).all(is_same)
}

/// Has Godot draw the stages into the project's folder, and gives what it said.
fn draw(renderer: &str, project: &Path, stages: &[Stage]) -> String {
    let jobs = serde_json::Value::from_iter(stages.iter().map(Stage::job));
    fs::write(project.join("jobs.json"), jobs.to_string()).unwrap();
    let mut godot = Command::new("godot");
    godot.current_dir(project).args(["--rendering-method", renderer, "--audio-driver", "Dummy"]);
    // The script quits sooner, unless it meets an error.
    godot.args(["--disable-render-loop", "--quit-after", "2000"]);
    hosts::run_godot(godot.args(["--script", &format!("{}/built_ins/draw.gd", hosts::FOLDER)]))
}

/// `renderer` is as Godot's command line has it, and `title` as Godot then prints it.
fn compare(renderer: &str, title: &str, stages: &[Stage]) {
    let project = tools::folder(&[("project.godot", "config_version=5\n")]);
    let said = draw(renderer, project.path(), stages);
    assert!(said.contains(title), "{said}");

    let mut wrong = Vec::new();
    for stage in stages {
        for value in &stage.unseen {
            stage.read(value);
        }
        for (value, mut samples) in stage.drawn.iter().zip(stage.samples(project.path())) {
            let place = format!("{} in {} {}()", value.expression, stage.ty, stage.name);
            if is_uninitialised(stage, value) {
                samples.retain(|sample| sample.iter().all(|x| x.is_finite()));
            }
            assert!(!samples.is_empty(), "{place} was never drawn");
            let function = stage.read(value);
            let refused =
                |audit: &Audit<'_>| samples.iter().find(|own| !agrees(&function, audit, own));
            if let Some(sample) = refused(&Audit::new(&function)) {
                wrong.push(format!("{place} was {sample:?}"));
            }
            if let Some(domain) = tempting_mistake(stage, value) {
                let mistaken = Audit::new(&function).given(value.name, domain).unwrap();
                assert!(refused(&mistaken).is_some(), "no scene takes {place} far enough");
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// A domain that looks like a fact, and that the scenes must refute.
fn tempting_mistake(stage: &Stage, value: &Value) -> Option<Domain> {
    match (stage.ty, stage.name, value.name) {
        ("spatial", "light", "ATTENUATION") | (_, "fragment", "COLOR") => {
            Some(Domain::Range(0.0..=1.0))
        }
        ("spatial", "light", "LIGHT_COLOR") => Some(Domain::Range(0.0..=1000.0)),
        ("spatial", "light", "SPECULAR_AMOUNT") => Some(Domain::Range(0.0..=16.0)),
        (_, "fragment", "NORMAL") | (_, "process", "COLLISION_NORMAL") => Some(Domain::Unit),
        _ => None,
    }
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn forward_plus() {
    compare("forward_plus", "Forward+", &Stage::all(true, UNSEEN));
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn mobile() {
    let mut stages = Stage::all(false, UNSEEN);
    // In Godot 4.6 a shader that mentions this one does not compile here.
    for stage in &mut stages {
        stage.drawn.retain(|value| value.name != "PREMUL_ALPHA_FACTOR");
    }
    compare("mobile", "Forward Mobile", &stages);
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
fn compatibility() {
    let unseen = format!("{UNSEEN} {BROKEN_IN_COMPATIBILITY}");
    compare("gl_compatibility", "Compatibility", &Stage::all(false, &unseen));
}

#[test]
#[ignore = "run by tests/engines/hosts/run"]
#[should_panic(expected = "Unknown identifier")]
fn a_name_from_another_stage_fails() {
    let (drawn, unseen) = (values("float TIME"), values("float ATTENUATION"));
    let stage = Stage { ty: "spatial", name: "fragment", drawn, unseen };
    compare("gl_compatibility", "Compatibility", &[stage]);
}
