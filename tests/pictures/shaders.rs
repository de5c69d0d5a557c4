//! Pictures of users' own shaders. `engines/previews.rs` compares those of Godot's with Godot.

use crate::common::{
    BACKGROUND, Folder, QUARTERS, assert_middle, assert_near, preview, refusal, small,
};
use rimlight::reference::srgb_to_linear;

/// The cosine between the usual light and the middle of the sphere, and the ambient light.
const N_DOT_L: f64 = 0.64;
const AMBIENT: f64 = 0.1;

const SPATIAL: &str = "shader_type spatial;
    render_mode ambient_light_disabled;
    uniform vec3 paint : source_color = vec3(0.5, 1.0, 0.0);
    uniform float glow = 0.125;
    void fragment() { ALBEDO = paint; EMISSION = vec3(0.0, 0.0, glow); }
    void light() {
        DIFFUSE_LIGHT += LIGHT_COLOR / PI * ATTENUATION * dot(NORMAL, LIGHT);
        SPECULAR_LIGHT += vec3(0.25, 0.0, 0.0);
    }";

#[test]
fn godots_stages_and_outputs_are_combined_under_a_white_light() {
    let wanted = [srgb_to_linear(0.5) * N_DOT_L + 0.25, N_DOT_L, 0.125];
    for function in ["", ":fragment", ":light"] {
        let (picture, said) = small("own.gdshader", SPATIAL, function);
        assert_middle(&picture, wanted);
        assert_eq!(picture.pixel(0, 0, 0), BACKGROUND);
        assert!(said.contains("ALBEDO, EMISSION, DIFFUSE_LIGHT, SPECULAR_LIGHT"), "{said}");
    }
}

#[test]
fn one_result_can_be_shown_and_a_uniform_of_any_stage_or_a_built_in_be_set() {
    assert_middle(
        &small("own.gdshader", SPATIAL, ":light --result EMISSION glow=0.5").0,
        [0.0, 0.0, 0.5],
    );
    let words = ":light --result DIFFUSE_LIGHT ATTENUATION=0.5 light_color=1,0.5,0";
    assert_middle(&small("own.gdshader", SPATIAL, words).0, [0.5 * N_DOT_L, 0.25 * N_DOT_L, 0.0]);

    let folder = Folder::with(&[("own.gdshader", SPATIAL)]);
    assert!(
        refusal(&folder, "preview own.gdshader --result GLOW")
            .contains("it has picture, ALBEDO, EMISSION")
    );
    assert!(
        refusal(&folder, "preview rim --result value")
            .contains("for a function from a shader file")
    );
}

#[test]
fn several_results_stand_side_by_side_under_their_names() {
    let folder = Folder::with(&[("own.gdshader", SPATIAL)]);
    let words = "own.gdshader --result ALBEDO --result EMISSION";
    let (table, _) = folder.make("results.csv", &format!("plot {words} --samples 2"), &[]);
    let table = String::from_utf8(table).unwrap();
    assert!(table.contains("ALBEDO") && table.contains("EMISSION"), "{table}");
    let width = |words: &str| preview(&folder, &format!("{words} --size 33")).0.info.width;
    assert!(width(words) >= 2 * width("own.gdshader"));
    assert!(refusal(&folder, &format!("bake {words}")).contains("holds one function"));
}

#[test]
fn a_colour_stands_for_an_image_of_it_and_a_result_in_srgb_is_not_encoded_again() {
    let sprite = "shader_type canvas_item; void fragment() { COLOR = texture(TEXTURE, UV); }";
    for words in [" TEXTURE=#808080", " TEXTURE=#808080 --result COLOR"] {
        assert_near(small("own.gdshader", sprite, words).0.pixel(0, 16, 16), [128; 3]);
    }
    let folder = Folder::with(&[("own.gdshader", sprite)]).with_quarters();
    let twice = "preview own.gdshader TEXTURE=quarters.png TEXTURE=1,0,0,1";
    assert!(refusal(&folder, twice).contains("given twice"));
}

#[test]
fn a_shadertoys_channel_has_the_resolution_of_its_image() {
    let text = "void mainImage(out vec4 c, in vec2 p) {
        c = vec4(0.5 * iChannelResolution[0].xy / vec2(textureSize(iChannel0, 0)), 0.0, 1.0); }";
    assert_near(
        small("own.glsl", text, " iChannel0=quarters.png").0.pixel(0, 16, 16),
        [128, 128, 0],
    );
}

#[test]
fn a_colours_default_is_what_the_engine_makes_of_it() {
    let godot = |kind: &str| {
        format!(
            "shader_type {kind}; uniform vec4 c : source_color = vec4(0.5); vec4 f() {{ return c; }}"
        )
    };
    let (spatial, flat) = (godot("spatial"), godot("canvas_item"));
    let folder = Folder::with(&[("spatial.gdshader", &spatial), ("flat.gdshader", &flat)]);
    let first = |word: &str| {
        String::from_utf8(folder.attempt(&format!("eval {word}"), &[]).stdout).unwrap()
    };
    assert!(first("spatial.gdshader:f").contains("\n0.2140411"));
    assert!(first("spatial.gdshader:f").ends_with(",0.5\n"));
    assert!(first("flat.gdshader:f").contains("0.5,0.5,0.5,0.5"));
    let said = preview(&folder, "Rim.shader --size 8").1;
    assert!(
        said.contains("_Color=0.21404114,0.05087609,1,1") && said.contains("_Glow=0.5,0,0,1"),
        "{said}"
    );
}

#[test]
fn a_unity_pass_gets_its_values_from_its_vertex_shader_and_blends() {
    let folder = Folder::with(&[]);
    let words = "Rim.shader _MainTex=1,1,1,1 --size 65";
    let (picture, said) =
        preview(&folder, &format!("{words} _Color=1,0.5,0,1 _Glow=0,0,1,1 _Power=1"));
    assert!(said.contains("`vert`, `frag`") && !said.contains("test chart"), "{said}");
    assert_middle(&picture, [N_DOT_L, 0.5 * N_DOT_L, 0.0]);
    // The light is at the upper left, and the rim is all round.
    assert!(picture.pixel(0, 17, 14)[0] > 250 && picture.pixel(0, 48, 50)[0] == 0);
    assert!(picture.pixel(0, 4, 32)[2] > 180 && picture.pixel(0, 60, 32)[2] > 180);
    assert_near(
        preview(&folder, &format!("{words} _Color=1,1,1,0")).0.pixel(0, 32, 32),
        BACKGROUND,
    );
}

#[test]
fn a_surface_shader_is_lit_by_unitys_model_or_by_its_own() {
    let shader = |model: &str| {
        format!(
            "Shader \"S\" {{ SubShader {{ CGPROGRAM
            #pragma surface surf {model}
            struct Input {{ float3 viewDir; }};
            void surf(Input i, inout SurfaceOutput o) {{ o.Albedo = float3(1, 0.5, 0); o.Emission.b = 0.5 * dot(o.Normal, i.viewDir); }}
            half4 LightingHalved(SurfaceOutput s, half3 lightDir, half atten) {{
                return half4(0.5 * s.Albedo * _LightColor0.rgb * atten * dot(s.Normal, lightDir), 1);
            }}
            ENDCG }} }}"
        )
    };
    let lit = |direct: f64| [direct + AMBIENT, 0.5 * (direct + AMBIENT), 0.5];
    assert_middle(&small("own.shader", &shader("Lambert"), "").0, lit(N_DOT_L));
    assert_middle(&small("own.shader", &shader("Halved"), "").0, lit(0.5 * N_DOT_L));
}

#[test]
fn a_shadertoy_has_its_pixels_from_the_bottom_left_and_no_gamma() {
    let text = "void mainImage(out vec4 color, vec2 at) {
        color = vec4(at / iResolution.xy, at == vec2(2.5, 0.5) ? 1.0 : dFdx(at.x) * dFdy(at.y) * 0.2, 0.0);
    }";
    let folder = Folder::with(&[("toy.glsl", text)]);
    let picture = preview(&folder, "toy.glsl").0;
    assert_eq!(picture.info.size(), (800, 450));
    assert_near(picture.pixel(0, 400, 225), [128, 127, 51]);
    let picture = preview(&folder, "toy.glsl:mainImage --size 10x5").0;
    assert_near(picture.pixel(0, 2, 4), [64, 26, 255]);
    assert_near(picture.pixel(0, 9, 0), [242, 230, 51]);
}

#[test]
fn an_image_comes_through_a_copying_shader_unchanged_in_every_engine() {
    let unity = "Shader \"S\" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #include \"UnityCG.cginc\"
        sampler2D image;
        float4 frag(v2f_img i) : SV_Target { return tex2D(image, i.uv); }
        ENDCG } } }";
    let bevy = "#import bevy_pbr::forward_io::VertexOutput
        @group(2) @binding(0) var image: texture_2d<f32>;
        @fragment fn fragment(mesh: VertexOutput) -> @location(0) vec4f { return textureLoad(image, vec2i(mesh.position.xy), 0); }";
    let reshade = "#include \"ReShade.fxh\"
        float3 copy(float4 at : SV_Position, float2 uv : TEXCOORD) : SV_Target { return tex2D(ReShade::BackBuffer, uv).rgb; }
        technique Copy { pass { VertexShader = PostProcessVS; PixelShader = copy; } }";
    let shaders = [
        ("own.gdshader", "shader_type canvas_item; void fragment() { COLOR.a = 1.0; }", "TEXTURE"),
        ("own.shader", unity, "image"),
        ("own.wgsl", bevy, "image"),
        ("own.fx", reshade, "BackBuffer"),
        (
            "own.frag",
            "uniform sampler2D image; in vec2 uv; out vec4 o; void main() { o = texture(image, uv); }",
            "image",
        ),
    ];
    for (name, text, texture) in shaders {
        let folder = Folder::with(&[(name, text)]).with_quarters();
        for backend in ["simd", "scalar", "reference"] {
            let picture =
                preview(&folder, &format!("{name} {texture}=quarters.png --backend {backend}")).0;
            assert_eq!(picture.info.size(), (4, 2), "{name}");
            assert_eq!(
                [(0, 0), (3, 0), (0, 1), (3, 1)].map(|(x, y)| picture.pixel(0, x, y)),
                QUARTERS,
                "{name}"
            );
        }
    }
}

#[test]
fn a_sample_is_taken_where_a_loop_asks_for_it() {
    let text = "shader_type canvas_item;
        uniform sampler2D image : filter_nearest, repeat_enable;
        uniform int taps = 2;
        void fragment() {
            COLOR = vec4(0.0, 0.0, 0.0, 1.0);
            for (int i = 0; i < taps; i++) COLOR.rgb += texture(image, vec2(0.75 + 0.5 * float(i), 0.25)).rgb;
        }";
    assert_eq!(small("own.gdshader", text, " image=quarters.png").0.pixel(0, 5, 5), [255, 255, 0]);
    assert_eq!(
        small("own.gdshader", text, " image=quarters.png taps=1").0.pixel(0, 5, 5),
        [0, 255, 0]
    );
    assert_eq!(small("own.gdshader", text, " image=0,0,0.4,1").0.pixel(0, 5, 5), [0, 0, 204]);
}

#[test]
fn a_long_march_stays_a_loop_and_gives_the_same_picture() {
    let text = "void mainImage(out vec4 color, vec2 at) {
        float t = 0.0;
        for (int i = 0; i < 2000; i++) { if (t >= at.x) break; t += 0.5; }
        color = vec4(t / 255.0);
    }";
    let folder = Folder::with(&[("toy.glsl", text)]);
    assert_near(preview(&folder, "toy.glsl --size 200x1").0.pixel(0, 199, 0), [200; 3]);
    let page = String::from_utf8(folder.make("page.html", "playground toy.glsl", &[]).0).unwrap();
    assert!(page.contains("for (;;)") && !page.contains("s2000 = "));
}

#[test]
fn a_texture_with_no_image_has_a_pattern_and_the_command_says_which() {
    let text = "shader_type spatial; uniform sampler2D ramp; float f(float x) { return texture(ramp, vec2(x * x, 0.5)).r; }";
    let output = Folder::with(&[("own.gdshader", text)])
        .attempt("plot own.gdshader:f --samples 3 --output -", &[]);
    assert!(String::from_utf8(output.stdout).unwrap().contains("\n0.5,0.25\n"));
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "f: `ramp` is a ramp from black to white\n"
    );

    let (picture, said) = preview(&Folder::with(&[]), "dented.gdshader --result ALBEDO --size 33");
    assert!(said.contains("`paint` is a test chart"), "{said}");
    assert!(
        picture.pixel(0, 12, 6)[1] > picture.pixel(0, 12, 28)[1] + 20,
        "the chart is greener at its top"
    );
}

#[test]
fn a_discarded_fragment_shows_the_background() {
    let picture = preview(&Folder::with(&[]), "dented.gdshader --size 65").0;
    assert_eq!(picture.pixel(0, 32, 50), BACKGROUND);
    assert_ne!(picture.pixel(0, 32, 40), BACKGROUND);
}

#[test]
fn a_bad_image_is_refused_with_its_cause() {
    let folder = Folder::with(&[("photo.jpg", "not a PNG")]).with_quarters();
    for (words, cause) in [
        ("paint=missing.png", "cannot read \"missing.png\""),
        ("paint=photo.jpg", "photo.jpg: it is no PNG file"),
        ("pain=quarters.png", "`paint`"),
        ("paint=quarters.png --backend gpu", "cannot sample an image"),
    ] {
        let said = refusal(&folder, &format!("preview dented.gdshader {words}"));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn values_with_no_default_are_chosen_to_show_something() {
    let text = "shader_type spatial; render_mode unshaded;
        uniform vec4 dark : source_color; uniform vec4 bright : source_color;
        uniform float one, other;
        void fragment() { ALBEDO = mix(dark, bright, step(0.0, NORMAL.x)).rgb * (one - other) / (one - other); }";
    let (picture, said) = small("own.gdshader", text, "");
    let (left, right) = (picture.pixel(0, 8, 16), picture.pixel(0, 24, 16));
    assert!(
        left != right && ![left, right].contains(&[255, 0, 255]) && !said.contains("NaN"),
        "{said}"
    );
    let (picture, said) = small("own.gdshader", text, " one=1 other=1");
    assert!(
        picture.pixel(0, 8, 16) == [255, 0, 255] && said.contains("the magenta is NaN"),
        "{said}"
    );
}

#[test]
fn a_square_of_a_negative_number_is_drawn_as_compilers_fold_it() {
    let text = |exponent: &str| {
        format!(
            "shader_type spatial; render_mode unshaded; uniform float two = 2.0;
        void fragment() {{ ALBEDO = vec3(pow(-0.5 * NORMAL.z, {exponent})); }}"
        )
    };
    assert_middle(&small("own.gdshader", &text("2.0"), "").0, [0.25; 3]);
    assert_middle(&small("own.gdshader", &text("two"), "").0, [1.0, 0.0, 1.0]);
}

#[test]
fn a_uniform_has_one_value_whatever_its_name_suggests() {
    let text = "shader_type spatial; render_mode unshaded; uniform float fade_distance = 0.25, value = 0.5;
        void fragment() { ALBEDO = vec3(fade_distance, value, NORMAL.z); }";
    assert_middle(&small("own.gdshader", text, "").0, [0.25, 0.5, 1.0]);
}

#[test]
fn a_programs_own_stages_get_a_camera_and_a_lamp_by_their_names() {
    let vertex = "#version 330\nlayout(location = 0) in vec3 aPos; layout(location = 1) in vec3 aNormal;
        uniform mat4 model, view, projection; out vec3 a; out vec3 b;
        void main() { a = (view * model * vec4(aPos, 1.0)).xyz; b = aNormal; gl_Position = projection * vec4(a, 1.0); }";
    let fragment = "#version 330\nin vec3 a; in vec3 b; uniform vec3 lightPos; out vec4 o;
        void main() { o = vec4(-0.1 * a.z, dot(b, normalize(lightPos)), dot(b, normalize(-a)), 1.0); }";
    let folder = Folder::with(&[("own.vert", vertex), ("own.frag", fragment)]);
    assert_near(preview(&folder, "own.frag --size 33").0.pixel(0, 16, 16), [102, 163, 255]);
}

#[test]
fn a_bevy_material_gets_its_own_vertex_shaders_values_and_its_pixel() {
    let text = "#import bevy_pbr::forward_io::{Vertex, VertexOutput}
        @vertex fn vertex(mesh: Vertex) -> VertexOutput {
            var out: VertexOutput;
            out.position = vec4(mesh.position, 1.0);
            out.world_normal = 0.25 * mesh.normal;
            return out;
        }
        @fragment fn fragment(in: VertexOutput) -> @location(0) vec4f {
            return vec4(in.world_normal.z, in.position.y / 33.0, 0.0, 1.0);
        }";
    assert_middle(&small("own.wgsl", text, "").0, [0.25, 0.5, 0.0]);
}

#[test]
fn a_shader_is_on_the_sphere_only_if_it_needs_a_solid() {
    let corner = |value: &str| {
        let text = format!(
            "in vec2 uv; in vec3 worldPos; out vec4 o; void main() {{ o = vec4({value}); }}"
        );
        small("own.frag", &text, "").0.pixel(0, 0, 0)
    };
    assert_near(corner("33.0 * fwidth(uv), 0.0, 1.0"), [255, 255, 0]);
    assert_ne!(corner("worldPos.xy, 0.0, 1.0"), BACKGROUND);
    assert_eq!(corner("worldPos, 1.0"), BACKGROUND);
}

#[test]
fn a_ray_marchers_eye_and_target_leave_its_picture_flat() {
    let text = "uniform vec3 viewEye, viewCenter; out vec4 o;
        void main() { o = vec4(normalize(viewEye - viewCenter), 1.0); }";
    assert_near(small("own.frag", text, "").0.pixel(0, 0, 0), [0, 0, 255]);
}

#[test]
fn anything_can_be_drawn_on_the_plane() {
    let folder = Folder::with(&[]);
    let picture = preview(&folder, "noise_cell --scene plane --size 16").0;
    // A cell is two pixels wide.
    assert_eq!(picture.pixel(0, 4, 4), picture.pixel(0, 5, 5));
    assert_ne!(picture.pixel(0, 5, 5), picture.pixel(0, 6, 5));
    let (picture, said) = preview(&folder, "bands count=2 --scene plane --size 16x4");
    assert_eq!((picture.pixel(0, 0, 0), picture.pixel(0, 15, 3)), ([0; 3], [255; 3]));
    assert!(said.contains("on the left"), "{said}");
    assert_ne!(
        preview(&folder, "toon.gdshader --scene plane --size 4").0.pixel(0, 0, 0),
        BACKGROUND
    );
    assert!(refusal(&folder, "preview rim --scene plane --shading vertex").contains("no mesh"));
}

#[test]
fn a_page_has_the_functions_that_can_be_read_and_a_note_on_the_others() {
    let text = "float lost(float x) { return missing(x); } float kept(float x) { return x; }";
    let folder = Folder::with(&[
        ("own.hlsl", text),
        ("none.hlsl", "float lost(float x) { return missing(x); }"),
    ]);
    let output = folder.attempt("playground own.hlsl --output page.html", &[]);
    assert!(
        output.status.success()
            && String::from_utf8(output.stderr).unwrap().starts_with("`lost` is left out")
    );
    let page = std::fs::read_to_string(folder.path("page.html")).unwrap();
    assert!(page.contains("\"id\":\"kept\"") && page.contains("`lost` is left out: own.hlsl:1"));
    assert!(!folder.attempt("playground none.hlsl --output none.html", &[]).status.success());
}

#[test]
fn a_derivative_in_a_loop_is_taken_in_each_round() {
    let text = "uniform int rounds = 3;
        void mainImage(out vec4 color, vec2 at) {
            vec2 value = at, sum = vec2(0.0);
            for (int i = 0; i < rounds; i++) {
                for (int j = 0; j < rounds - 2; j++) value *= 2.0;
                sum += vec2(dFdx(value.x), fwidth(0.5 * value.y));
            }
            float steps = 0.0;
            while (steps < at.x) steps += dFdy(at.y);
            color = vec4(sum, 20.0 * dFdx(steps), 0.0) / 255.0;
        }";
    assert_near(small("toy.glsl", text, "").0.pixel(0, 9, 9), [14, 7, 20]);
    assert_near(small("toy.glsl", text, " rounds=2").0.pixel(0, 9, 9), [2, 1, 20]);
}

#[test]
fn the_neighbours_of_a_pixel_share_its_derivatives() {
    let text =
        "void mainImage(out vec4 color, vec2 at) { color = vec4(dFdy(at.y * dFdx(0.2 * at.x))); }";
    assert_near(small("toy.glsl", text, "").0.pixel(0, 9, 9), [51; 3]);
}

#[test]
fn a_pixels_place_runs_across_the_picture() {
    let text = "void mainImage(out vec4 color, vec2 at) { color = at.xyxy; }";
    let folder = Folder::with(&[("toy.glsl", text)]);
    for (axis, last) in [("at.x", "800.0,800.0,225.0,"), ("at.y", "450.0,400.0,450.0,")] {
        let table =
            folder.make("toy.csv", &format!("plot toy.glsl --over {axis} --samples 2"), &[]).0;
        let table = String::from_utf8(table).unwrap();
        assert!(table.lines().last().unwrap().starts_with(last), "{table}");
    }
}

#[test]
fn what_has_no_effect_gets_a_word() {
    let red = "shader_type canvas_item; void fragment() { COLOR = vec4(1.0, 0.0, 0.0, 1.0); }";
    let said = small("own.gdshader", red, " TEXTURE=quarters.png --turn 30").1;
    assert!(said.contains("the image of `TEXTURE` is never sampled"), "{said}");
    assert!(said.contains("the turn has no effect"), "{said}");

    let folder = Folder::with(&[]).with_quarters();
    let said = preview(&folder, "card.gdshader TEXTURE=quarters.png").1;
    assert!(!said.contains("never sampled") && !said.contains("turn"), "{said}");
    for (words, word) in [
        ("preview card.gdshader --spin --frames 2 --size 4 --output a.png", "every frame"),
        ("plot rim --over normal,power --samples 257 --output a.csv", "at most 256 samples"),
    ] {
        let output = folder.attempt(words, &[]);
        assert!(
            output.status.success() && String::from_utf8(output.stderr).unwrap().contains(word)
        );
    }
    let output = folder.attempt("playground toon.gdshader cuts=4 --output a.html", &[]);
    assert!(String::from_utf8(output.stderr).unwrap().contains("a page takes only images"));
}

#[test]
fn godot_repeats_an_image_whatever_its_name_suggests() {
    let text = "shader_type spatial; render_mode unshaded; uniform sampler2D ramp : filter_nearest;
        void fragment() { ALBEDO = texture(ramp, vec2(1.1, 0.1)).rgb; }";
    assert_middle(&small("own.gdshader", text, " ramp=quarters.png").0, [1.0, 0.0, 0.0]);
}
