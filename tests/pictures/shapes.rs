//! The shape that a user's shader is drawn on: where its vertex stage puts it, and which faces show.

use crate::common::{BACKGROUND, Folder, Png, assert_middle, assert_near, preview, refusal, small};
use rimlight::reference::srgb_to_linear;

fn godot(modes: &str, vertex: &str, fragment: &str) -> String {
    format!(
        "shader_type spatial; render_mode unshaded{modes}; uniform float size = 0.5;
        void vertex() {{ {vertex} }} void fragment() {{ {fragment} }}"
    )
}

/// A pass of Unity's with some state and some more `#pragma`s.
fn unity(state: &str, pragmas: &str, position: &str, color: &str) -> String {
    format!(
        "Shader \"S\" {{ Properties {{ _Cull (\"Cull\", Float) = 1 \n _Keep (\"Keep\", Float) = 1 }}
        SubShader {{ Pass {{ {state} CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        {pragmas}
        #include \"UnityCG.cginc\"
        struct v2f {{ float4 at : SV_POSITION; float3 normal : NORMAL; }};
        v2f vert(appdata_base v) {{ v2f o; o.at = UnityObjectToClipPos({position}); o.normal = v.normal; return o; }}
        [maxvertexcount(1)] void geom(point v2f own[1], inout PointStream<v2f> all) {{ all.Append(own[0]); }}
        float4 frag(v2f i, float facing : VFACE) : SV_Target {{ return float4({color}, i.normal.z); }}
        ENDCG }} }} }}"
    )
}

/// The first and the last pixel of the shape in the middle row, and the same in the middle column.
fn extent(picture: &Png) -> [[u32; 2]; 2] {
    let middle = picture.info.width / 2;
    let ends = |pixel: &dyn Fn(u32) -> [u8; 3]| {
        let shape: Vec<u32> =
            (0..picture.info.width).filter(|&at| pixel(at) != BACKGROUND).collect();
        [shape[0], shape[shape.len() - 1]]
    };
    [ends(&|x| picture.pixel(0, x, middle)), ends(&|y| picture.pixel(0, middle, y))]
}

/// A ball of radius 0.5 that is 0.3 to the right and 0.2 up, at 33 by 33, where a unit spans 14.85 pixels.
const MOVED: [[u32; 2]; 2] = [[14, 27], [7, 19]];

#[test]
fn every_engines_vertex_stage_moves_the_shape() {
    let surface = "Shader \"S\" { SubShader { CGPROGRAM
        #pragma surface surf Lambert vertex:vert
        struct Input { float3 worldPos; };
        void vert(inout appdata_full v) { v.vertex.xyz = 0.5 * v.vertex.xyz + float3(0.3, 0.2, 0); }
        void surf(Input i, inout SurfaceOutput o) { o.Emission = 1; }
        ENDCG } }";
    let bevy = "#import bevy_pbr::forward_io::{Vertex, VertexOutput}
        #import bevy_pbr::view_transformations::position_world_to_clip
        @vertex fn vertex(mesh: Vertex) -> VertexOutput {
            var out: VertexOutput;
            out.position = position_world_to_clip(0.5 * mesh.position + vec3(0.3, 0.2, 0.0));
            out.world_normal = mesh.normal;
            return out;
        }
        @fragment fn fragment(in: VertexOutput) -> @location(0) vec4f { return vec4(in.world_normal.z + 2.0); }";
    let moved = "0.5 * VERTEX + vec3(0.3, 0.2, 0.0)";
    let shaders = [
        ("own.gdshader", godot("", &format!("VERTEX = {moved};"), "")),
        (
            "own.gdshader",
            godot(
                "",
                &format!("POSITION = PROJECTION_MATRIX * VIEW_MATRIX * vec4({moved}, 1.0);"),
                "",
            ),
        ),
        (
            "own.gdshader",
            godot("", "VERTEX *= size; MODELVIEW_MATRIX[3].xy += vec2(0.3, 0.2);", ""),
        ),
        ("own.shader", unity("", "", "0.5 * v.vertex.xyz + float3(0.3, 0.2, 0)", "i.normal + 2")),
        ("own.shader", surface.into()),
        ("own.wgsl", bevy.into()),
    ];
    for (name, text) in shaders {
        let (picture, said) = small(name, &text, "");
        assert_eq!(extent(&picture), MOVED, "{text}");
        assert!(said.contains("its vertex stage moves the shape"), "{said}");
    }
}

#[test]
fn a_programs_own_vertex_stage_moves_it_whichever_matrices_are_known_by_name() {
    let fragment = "#version 330\nin vec3 b; out vec4 o; void main() { o = vec4(b + 2.0, 1.0); }";
    for matrices in ["mvp", "projection * view", "projection * first", "first * view", "first"] {
        let vertex = |position: &str| {
            format!(
                "#version 330\nin vec3 aPos, aNormal; uniform mat4 mvp, projection, view, first; out vec3 b;
                void main() {{ b = aNormal; gl_Position = {matrices} * vec4({position}, 1.0); }}"
            )
        };
        let draw = |position: &str| {
            let folder = Folder::with(&[("own.vert", &vertex(position)), ("own.frag", fragment)]);
            preview(&folder, "own.frag --size 33")
        };
        assert_eq!(extent(&draw("0.5 * aPos + vec3(0.3, 0.2, 0.0)").0), MOVED, "{matrices}");
        assert!(!draw("aPos").1.contains("vertex stage"), "{matrices}");
    }
}

#[test]
fn an_instance_stands_at_the_origin_and_an_unlit_shape_that_moves_is_the_ball() {
    let text = "struct Instance {
            @location(1) model_matrix_0: vec4f, @location(2) model_matrix_1: vec4f,
            @location(3) model_matrix_2: vec4f, @location(4) model_matrix_3: vec4f, @location(5) position: vec3f }
        @group(0) @binding(0) var<uniform> view_proj: mat4x4f;
        @vertex fn vs(@location(0) position: vec3f, instance: Instance) -> @builtin(position) vec4f {
            let model = mat4x4f(instance.model_matrix_0, instance.model_matrix_1, instance.model_matrix_2, instance.model_matrix_3);
            return view_proj * model * vec4(0.5 * position + instance.position + vec3(0.3, 0.2, 0.0), 1.0);
        }
        @fragment fn fs() -> @location(0) vec4f { return vec4(1.0); }";
    assert_eq!(extent(&small("own.wgsl", text, "").0), MOVED);
}

#[test]
fn of_several_vertex_stages_the_one_that_feeds_the_fragment_stage_is_run() {
    let text = "struct Far { @builtin(position) at: vec4f, @location(0) normal: vec3f }
        struct Near { @builtin(position) at: vec4f, @location(0) normal: vec3f }
        @vertex fn far(@location(0) position: vec3f) -> Far { return Far(vec4(position + 9.0, 1.0), position); }
        @vertex fn near(@location(0) position: vec3f, @location(1) normal: vec3f) -> Near {
            return Near(vec4(0.5 * position + vec3(0.3, 0.2, 0.0), 1.0), normal);
        }
        @fragment fn fs(in: Near) -> @location(0) vec4f { return vec4(in.normal + 2.0, 1.0); }";
    assert_eq!(extent(&small("own.wgsl", text, "").0), MOVED);
}

#[test]
fn only_an_entry_point_of_plain_hlsl_is_taken_for_its_vertex_stage() {
    let others = "float4 helper(float2 uv) { return uv.xyxy; }
        float4 other(float4 at : SV_Position) : SV_Target { return 0.5 * at; }
        float4 own(float4 at : SV_Position) : SV_Target { return 1; }";
    assert!(small("own.hlsl", others, ":own").1.contains("picture of `own`;"));
    let text = format!(
        "{others} float4 place(float3 at : POSITION) : SV_Position {{ return float4(0.5 * at + float3(0.3, 0.2, 0), 1); }}"
    );
    assert_eq!(extent(&small("own.hlsl", &text, ":own --scene sphere").0), MOVED);
}

#[test]
fn a_vertex_is_lost_only_where_it_is_nan() {
    let is_torn = |height: &str| {
        let text = godot("", &format!("VERTEX.y += 0.1 * {height};"), "");
        small("own.gdshader", &text, "").1.contains("triangles are missing")
    };
    assert!(is_torn("sqrt(VERTEX.x)") && !is_torn("pow(VERTEX.x, 2.0)"));
}

#[test]
fn a_moved_fragment_has_its_own_pixel_and_derivatives() {
    let fragment = "ALBEDO = vec3(SCREEN_UV.x, 5.0 * dFdx(VERTEX.x), -0.1 * VERTEX.z);";
    let (picture, said) = small("own.gdshader", &godot("", "VERTEX *= size;", fragment), "");
    assert_middle(&picture, [0.5, 5.0 * 0.9 / 14.85, 0.45]);
    assert!(said.contains("size=0.5"), "{said}");
    let text = godot("", "VERTEX *= size;", "ALBEDO = vec3(SCREEN_UV.x);");
    let (moved, at_rest) =
        (small("own.gdshader", &text, "").0, small("own.gdshader", &text, " size=1"));
    assert_near(moved.pixel(0, 21, 16), at_rest.0.pixel(0, 21, 16));
    assert!(!at_rest.1.contains("no effect") && !at_rest.1.contains("moves"), "{}", at_rest.1);
    assert_eq!(extent(&small("own.gdshader", &text, " --result ALBEDO").0), extent(&at_rest.0));
}

#[test]
fn a_shape_may_pass_the_camera_or_leave_the_view() {
    let (picture, _) =
        small("own.gdshader", &godot(", cull_front", "VERTEX *= 8.0;", ""), " --segments 3");
    assert!(picture.frames[0].iter().all(|&level| level == 255));
    let (picture, said) = small("own.gdshader", &godot("", "VERTEX.z += 9.0;", ""), "");
    assert!(picture.pixel(0, 16, 16) == BACKGROUND && said.contains("nothing in view"), "{said}");

    let text = godot("", "VERTEX = sin(1e4 * VERTEX);", "");
    let said = refusal(&Folder::with(&[("own.gdshader", &text)]), "preview own.gdshader");
    assert!(said.contains("too many triangles"), "{said}");
}

#[test]
fn an_item_moves_by_its_four_corners_and_blends_once() {
    let text = "shader_type canvas_item;
        void vertex() { VERTEX = UV * UV * 20.0 + 4.0; }
        void fragment() { COLOR = vec4(1.0, 1.0, 1.0, 0.5); }";
    let picture = small("own.gdshader", text, "").0;
    assert_eq!(extent(&picture), [[4, 23]; 2]);
    for on_diagonal in 4..24 {
        assert_near(picture.pixel(0, on_diagonal, on_diagonal), [152, 154, 160]);
    }
}

#[test]
fn the_faces_that_are_not_culled_are_drawn_from_back_to_front() {
    let backdrop = BACKGROUND.map(|level| srgb_to_linear(f64::from(level) / 255.0));
    let over =
        |color: [f64; 3], behind: [f64; 3]| [0, 1, 2].map(|at| 0.5 * (color[at] + behind[at]));
    let (red, blue) = ([1.0, 0.0, 0.0], [0.0, 0.0, 1.0]);
    // The normal of a back face is turned round, so both face the camera.
    let sides = "ALBEDO = NORMAL.z * (FRONT_FACING ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0));";
    for (modes, more, wanted) in [
        ("", "ALPHA = 0.5;", over(red, backdrop)),
        (", cull_front", "ALPHA = 0.5;", over(blue, backdrop)),
        (", cull_disabled", "ALPHA = 0.5;", over(red, over(blue, backdrop))),
        (", cull_disabled", "", red),
        (", cull_disabled", "if (FRONT_FACING) discard;", blue),
    ] {
        for vertex in ["", "VERTEX *= 1.1;"] {
            let text = godot(modes, vertex, &format!("{sides} {more}"));
            assert_middle(&small("own.gdshader", &text, "").0, wanted);
        }
    }
    let sides = "facing > 0 ? float3(0.5, 0, 0) : float3(0, 0, 0.5 * i.normal.z)";
    for (state, wanted) in [
        ("", [0.5, 0.0, 0.0]),
        ("Cull Front", [0.0, 0.0, 0.5]),
        ("Cull [_Cull]", [0.0, 0.0, 0.5]),
        ("Cull Off Blend One [_Keep]", [0.5 + backdrop[0], backdrop[1], 0.5 + backdrop[2]]),
        ("Blend One DstAlpha", [0.5 + backdrop[0], backdrop[1], backdrop[2]]),
        ("Blend One One BlendOp Sub", [0.5 - backdrop[0], 0.0, 0.0]),
        ("Blend One One BlendOp RevSub", [0.0, backdrop[1], backdrop[2]]),
        ("Blend One One BlendOp Min", [backdrop[0], 0.0, 0.0]),
        ("Blend One One BlendOp Max", [0.5, backdrop[1], backdrop[2]]),
        ("BlendOp Min", [0.5, 0.0, 0.0]),
        ("ColorMask RG", [0.5, 0.0, backdrop[2]]),
    ] {
        assert_middle(&small("own.shader", &unity(state, "", "v.vertex", sides), "").0, wanted);
    }
}

#[test]
fn a_pass_that_shows_only_behind_other_things_or_writes_no_colour_is_passed_over() {
    let seen = unity("", "", "v.vertex", "float3(0, 0.5, 0)");
    for state in ["ZTest Greater", "ColorMask 0", "ColorMask A"] {
        let unseen = unity(state, "", "v.vertex", "float3(0.5, 0, 0)");
        let both = [unseen.trim_end_matches(" } }"), &seen[seen.find(" Pass").unwrap()..]].concat();
        assert_middle(&small("own.shader", &both, "").0, [0.0, 0.5, 0.0]);
    }
}

#[test]
fn a_shape_that_is_made_by_a_stage_that_cannot_be_run_is_refused() {
    let pulled = "@group(0) @binding(0) var<storage> points: array<vec4f>;
        struct Out { @builtin(position) at: vec4f, @location(0) normal: vec3f }
        @vertex fn vs(@builtin(vertex_index) i: u32) -> Out { return Out(points[i], points[i].xyz); }
        @fragment fn fs(in: Out) -> @location(0) vec4f { return vec4(in.normal, 1.0); }";
    let fragment =
        "#version 330\nin vec3 normal; out vec4 value; void main() { value = vec4(normal, 1.0); }";
    let folder = Folder::with(&[
        ("own.shader", &unity("", "#pragma geometry geom", "v.vertex", "i.normal")),
        ("own.wgsl", pulled),
        ("flat.wgsl", &pulled.replace("in.normal,", "in.at.xyx,")),
        ("lost.frag", fragment),
        ("lost.vert", "void main() { gl_Position = missing(); }"),
        ("own.frag", fragment),
        ("own.vert", ""),
        ("own.geom", ""),
    ]);
    for (file, cause) in [
        ("own.shader", "geometry or tessellation"),
        ("own.frag", "geometry or tessellation"),
        ("own.wgsl", "vertices by number"),
        ("lost.frag", "cannot be read"),
    ] {
        let said = refusal(&folder, &format!("preview {file}"));
        assert!(said.contains(cause) && said.contains("--result value"), "{said}");
        preview(&folder, &format!("{file} --result value --size 4"));
    }
    assert!(preview(&folder, "flat.wgsl --size 4").1.contains("taken to cover the screen"));
}

#[test]
fn the_page_says_where_it_shows_the_vertices_at_rest() {
    let says_so = |name: &str, text: &str| {
        let page = Folder::with(&[(name, text)]).make("page.html", "playground", &[name]).0;
        String::from_utf8(page).unwrap().contains("with its vertices at rest")
    };
    assert!(says_so("own.gdshader", &godot("", "VERTEX.x += size - 0.5;", "")));
    assert!(says_so("own.shader", &unity("", "#pragma geometry geom", "v.vertex", "i.normal")));
    assert!(!says_so("own.gdshader", &godot("", "UV *= size;", "")));
    assert!(!says_so("own.shader", &unity("", "", "v.vertex", "i.normal")));
}
