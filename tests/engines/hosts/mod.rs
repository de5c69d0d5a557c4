//! The compilers and engines that the script `run`, beside this file, installs.

mod process;

use crate::harness::{Call, Compiler, Run, most_outputs};
use crate::{tools, vulkan};
pub use process::Host;
use rimlight::shaders::Language;
use std::process::Command;
use std::slice;

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/hosts");

/// The height of a texture that every engine allows.
const ROWS: usize = 4096;

pub const SLANG: Compiler = Compiler {
    name: "slang",
    language: Language::Hlsl,
    compile: |library, calls| {
        let script = format!("{FOLDER}/slangc.py");
        let options = "-target spirv -profile spirv_1_3 -entry main -stage compute";
        let command: Vec<&str> =
            ["python3", &script].into_iter().chain(options.split(' ')).collect();
        let spirv = tools::spirv(&command, "shader.hlsl", &vulkan::hlsl(library, calls));
        vulkan::load(wgpu::util::make_spirv(&spirv), calls)
    },
};

pub const WESL: Compiler = Compiler {
    name: "wesl",
    language: Language::Wgsl,
    compile: |library, calls| {
        let items = library.lines().filter_map(|line| {
            line.strip_prefix("fn ").or(line.strip_prefix("struct "))?.split(['(', ' ']).next()
        });
        let import = format!("import package::rimlight::{{{}}};", Vec::from_iter(items).join(", "));
        let main = vulkan::wgsl(&import, calls);
        let folder = tools::folder(&[("rimlight.wesl", library), ("main.wesl", &main)]);
        let linked =
            tools::run(Command::new("wesl").current_dir(&folder).args(["compile", "main.wesl"]));
        vulkan::load(wgpu::ShaderSource::Wgsl(String::from_utf8_lossy(&linked)), calls)
    },
};

pub const WEBGPU: Compiler = Compiler {
    name: "webgpu",
    language: Language::Wgsl,
    compile: |library, calls| {
        let (host, library) = (Host::start(chromium().arg("webgpu")), library.to_owned());
        Box::new(move |which, rows| {
            let (call, count) = (&calls[which], calls[which].function.count_rows(rows)?);
            let job = vulkan::job(slice::from_ref(call), 0, rows);
            host.ask(&vulkan::wgsl(&library, slice::from_ref(call)), call.function, count, &job)
        })
    },
};

pub const WEBGL1: Compiler = Compiler {
    name: "webgl1",
    language: Language::Glsl,
    compile: |library, calls| {
        let start = "#extension GL_OES_standard_derivatives : require
            #define fragment_color gl_FragColor
            #define texture texture2D\n";
        webgl("webgl", start, library, calls)
    },
};

pub const WEBGL2: Compiler = Compiler {
    name: "webgl2",
    language: Language::Glsl,
    compile: |library, calls| {
        webgl("webgl2", "#version 300 es\nout highp vec4 fragment_color;\n", library, calls)
    },
};

pub const GODOT_FORWARD: Compiler = Compiler {
    name: "godot_forward",
    language: Language::Godot,
    compile: |library, calls| godot("forward_plus", library, calls),
};

pub const GODOT_COMPATIBILITY: Compiler = Compiler {
    name: "godot_compatibility",
    language: Language::Godot,
    compile: |library, calls| godot("gl_compatibility", library, calls),
};

fn godot<'a>(renderer: &str, library: &str, calls: &'a [Call]) -> Run<'a> {
    let script = format!("{FOLDER}/evaluate.gd");
    let options =
        ["--rendering-method", renderer, "--audio-driver", "Dummy", "--script", &script, "--"];
    let (host, library) = (Host::start(Command::new("godot").args(options)), library.to_owned());
    // A viewport holds at most half floats, so each result is drawn as its four bytes.
    draw(host, calls, move |statements| {
        format!(
            "shader_type canvas_item;
            render_mode unshaded, blend_disabled;
            // The user's uniforms, named like parameters.
            uniform sampler2D rows; uniform float power; uniform vec3 normal;
            #define RL_FRAGMENT
            {library}
            #define given(i) texelFetch(rows, ivec2(i, int(FRAGCOORD.y)), 0).r
            void fragment() {{
                {statements}
                uvec4 bits = uvec4(floatBitsToUint(found[int(FRAGCOORD.x)]));
                COLOR = vec4((bits >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)) / 255.0;
            }}"
        )
    })
}

/// Runs Godot to its end, and gives what it said. It goes on after an error in a script or a
/// shader, and then draws with its default material, so any error fails here.
#[track_caller]
pub fn run_godot(godot: &mut Command) -> String {
    let output = godot.output().expect("godot is on the PATH");
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && !said.contains("ERROR"), "godot failed:\n{said}");
    said
}

pub fn chromium() -> Command {
    let mut node = Command::new("node");
    node.arg(format!("{FOLDER}/chromium.cjs"));
    node
}

fn webgl<'a>(context: &str, start: &'a str, library: &str, calls: &'a [Call]) -> Run<'a> {
    let (host, library) = (Host::start(chromium().arg(context)), library.to_owned());
    draw(host, calls, move |statements| {
        format!(
            "{start}#define RL_FRAGMENT
            {library}
            precision highp float;
            uniform highp sampler2D rows;
            uniform vec2 size;
            #define given(i) texture(rows, vec2(float(i) + 0.5, gl_FragCoord.y) / size).r
            void main() {{
                {statements}
                for (int i = 0; i < {}; i++) {{
                    if (i == int(gl_FragCoord.x)) fragment_color = vec4(found[i]);
                }}
            }}",
            most_outputs(calls)
        )
    })
}

/// Runs each call in a fragment shader of its own. The arguments are a texture with a row of texels
/// for each row, and the results are a picture of that shape.
fn draw<'a>(host: Host, calls: &'a [Call], shader: impl Fn(&str) -> String + 'a) -> Run<'a> {
    Box::new(move |which, rows| {
        let Call { function, statements } = &calls[which];
        let shader = shader(&format!("float found[{}];\n{statements}", most_outputs(calls)));
        let mut results = Vec::new();
        for chunk in rows.chunks(ROWS * function.inputs()) {
            results.extend(host.ask(&shader, function, function.count_rows(chunk)?, chunk)?);
        }
        Ok(results)
    })
}
