//! The engines' functions, where their sources are missing, and the user's own stand-ins.

use crate::support::{
    assert_gives, finding, folder, parameter_names, path, read, refusal, verdict,
};
use rimlight::audit::{Audit, Verdict};
use rimlight::read::{Reader, ShaderFile};
use rimlight::shaders::{Language, Printer};
use std::fs;

/// A Unity shader of one pass.
fn pass(reader: &Reader, program: &str) -> ShaderFile {
    let text = format!("Shader \"A\" {{ SubShader {{ Pass {{ CGPROGRAM\n{program}\nENDCG }} }} }}");
    reader.parse("a.shader", &text).unwrap()
}

fn is_proved(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Finite | Verdict::Assumed(_))
}

/// Each file is read as if it were a user's, so that its functions are listed.
#[test]
fn every_stand_in_is_read_with_its_keywords_off_and_on() {
    let text = |name: &str| {
        fs::read_to_string(path(&format!("src/languages/read/engines/{name}.txt"))).unwrap()
    };
    for (name, ending) in [
        ("unity/transforms", "cginc"),
        ("unity/screen", "cginc"),
        ("unity/math", "cginc"),
        ("unity/materials", "cginc"),
        ("unity/built_in_lighting", "cginc"),
        ("unity/urp_lighting", "cginc"),
        ("reshade", "fx"),
    ] {
        let text = text("prelude") + &text(name);
        let off = Reader::new().parse(format!("a.{ending}"), &text).unwrap();
        let keywords = off.undefined_macros().into_iter();
        let on = keywords.fold(Reader::new(), |reader, keyword| reader.define(keyword, ""));
        for file in [off, on.parse(format!("a.{ending}"), &text).unwrap()] {
            assert!(file.names().len() > 3, "{name}");
            for error in file.names().iter().filter_map(|name| file.function(name).err()) {
                assert!(error.to_string().ends_with("writes nothing"), "{name}: {error}");
            }
        }
    }
}

#[test]
fn every_function_of_bevy_is_read_where_it_is_imported() {
    let text = fs::read_to_string(path("src/languages/read/engines/bevy_functions.txt")).unwrap();
    let in_wgsl = |ty: &str| match ty {
        "float" => "f32".into(),
        "int" => "i32".into(),
        "uint" => "u32".into(),
        "mat4" => "mat4x4f".into(),
        _ if ty.starts_with("vec") => format!("{ty}f"),
        _ => String::from(ty),
    };
    let heads = text.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let heads = heads.filter_map(|line| line.split_once(") {")?.0.split_once('('));
    let mut count = 0;
    for (start, parameters) in heads {
        let (result, name) = start.split_once(' ').unwrap();
        let types = parameters.split(", ").filter_map(|own| Some(in_wgsl(own.split_once(' ')?.0)));
        let (declared, given): (String, String) =
            types.enumerate().map(|(at, ty)| (format!("p{at}: {ty},"), format!("p{at},"))).unzip();
        let result = in_wgsl(result);
        read(
            "wgsl",
            &format!("fn f({declared}) -> {result} {{ return bevy_pbr::a::{name}({given}); }}"),
        );
        count += 1;
    }
    assert!(count > 40);
    let other = "#import game::maths::powsafe\nfn f(c: vec3f) -> vec3f { return powsafe(c, 2.0); }";
    assert!(refusal("wgsl", other).contains("`powsafe` is not defined"));
}

#[test]
fn a_urp_shader_is_proved_without_urp() {
    let program = r#"
        #pragma vertex vert
        #pragma fragment frag
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
        struct Corner { float4 position : POSITION; float4 n : NORMAL; float4 t : TANGENT; };
        struct Pixel { float4 at : SV_POSITION; float3 positionWS, normalWS; float fog; };
        Pixel vert(Corner c) {
            VertexPositionInputs place = GetVertexPositionInputs(c.position.xyz);
            Pixel p = { place.positionCS, place.positionWS, GetVertexNormalInputs(c.n, c.t).normalWS,
                ComputeFogFactor(place.positionCS.z) };
            return p;
        }
        half4 frag(Pixel p) : SV_Target {
            Light sun = GetMainLight(TransformWorldToShadowCoord(p.positionWS));
            half3 view = GetWorldSpaceNormalizeViewDir(p.positionWS);
            half3 color = SampleSH(p.normalWS) + sqrt(sun.shadowAttenuation)
                * LightingSpecular(sun.color, sun.direction, p.normalWS, view, 1, 32);
            uint count = GetAdditionalLightsCount();
            LIGHT_LOOP_BEGIN(count)
                Light lamp = GetAdditionalLight(lightIndex, p.positionWS);
                color += LightingLambert(lamp.color * lamp.distanceAttenuation, lamp.direction, p.normalWS);
            LIGHT_LOOP_END
            return half4(MixFog(color, p.fog), 1);
        }"#;
    for reader in [Reader::new(), Reader::new().define("FOG_EXP2", "")] {
        let file = pass(&reader, program);
        assert_eq!(file.names(), ["vert", "frag"]);
        assert!(file.undefined_macros().is_empty());
        for name in file.names() {
            let verdict = verdict(&file.function(&name).unwrap(), "");
            assert!(is_proved(&verdict), "{name}: {verdict:?}");
        }
    }
}

#[test]
fn a_stand_in_has_the_guards_of_the_real_function_and_no_others() {
    let of = |call: &str| read("cginc", &format!("float3 f(float3 v) {{ return {call}; }}"));
    for guarded in ["SafeNormalize(v)", "Unity_SafeNormalize(v)", "TransformObjectToWorldNormal(v)"]
    {
        assert!(is_proved(&verdict(&of(guarded), "v=-1:1")), "{guarded}");
    }
    for open in ["UnityObjectToWorldNormal(v)", "PositivePow(v, v)", "normalize(SafeNormalize(v))"]
    {
        finding(&of(open), "v=-1:1");
    }
    for twice in
        ["normalize(TransformObjectToWorldNormal(v))", "UnityObjectToWorldNormal(normalize(v))"]
    {
        assert!(is_proved(&verdict(&of(twice), "v=unit")), "{twice}");
    }
    assert_gives(&of("SafeNormalize(v)"), "v=0,3,4", &[0.0, 0.6, 0.8]);
    assert_gives(&of("DecodeFloatRGBA(EncodeFloatRGBA(v.x))"), "v=0.3,0,0", &[0.3; 3]);
    assert_gives(
        &of("DecodeViewNormalStereo(EncodeViewNormalStereo(v).xyxy)"),
        "v=0,0.6,0.8",
        &[0.0, 0.6, 0.8],
    );
}

#[test]
fn what_cannot_be_computed_is_a_parameter_whose_arguments_are_audited() {
    let shadow = read("hlsl", "float f(float x) { return MainLightRealtimeShadow(sqrt(x)); }");
    assert_eq!(parameter_names(&shadow), ["x", "main_light_shadow"]);
    assert_eq!(verdict(&shadow, "x=0:1"), Verdict::Finite);
    finding(&shadow, "x=-1:1");
    let refused = Printer::new(Language::Hlsl).print([&shadow]).unwrap_err().to_string();
    assert!(refused.contains("needs the engine's own source"), "{refused}");
}

#[test]
fn a_fault_in_a_stand_in_is_at_the_call_that_has_it() {
    let text = "float3 f(float3 a, float3 b) {
        float3 first = NormalizeNormalPerPixel(a) + UnityObjectToWorldNormal(a);
        float3 second = UnityObjectToWorldNormal(b);
        return first + second;
    }";
    let report = format!("{}", finding(&read("hlsl", text), "a=unit b=-1:1"));
    assert!(report.contains("test.hlsl:3") && !report.contains("test.hlsl:2"), "{report}");
}

#[test]
fn a_lamps_attenuation_depends_on_the_position_and_the_suns_does_not() {
    let program =
        "float f(float x) { UNITY_LIGHT_ATTENUATION(lit, x, sqrt(x)); return sqrt(lit); }";
    let of = |reader: Reader| pass(&reader, program).function("f").unwrap();
    assert_eq!(verdict(&of(Reader::new()), "x=-1:1"), Verdict::Finite);
    finding(&of(Reader::new().define("POINT", "")), "x=-1:1");
}

#[test]
fn a_files_own_definitions_win_and_add_to_the_engines() {
    let text = "
        #ifndef TRANSFORM_TEX
        #define TRANSFORM_TEX(uv, name) (2 * uv)
        #endif
        float Sq(float x) { return 10; }
        struct Pair { float a, b; };
        float Pow4(Pair pair) { return Pow4(pair.a + pair.b); }
        float f(float x) { Pair pair = { x, 1 }; return TRANSFORM_TEX(x, _Map) + Sq(x) + Pow4(pair); }";
    assert_gives(&read("cginc", text), "x=1", &[28.0]);
    let other = "#include \"Colour.hlsli\"\nfloat f(float3 c) { return Luminance(c); }";
    assert!(refusal("hlsl", other).contains("`Luminance` is not defined"));
}

#[test]
fn a_surface_shaders_functions_are_entry_points() {
    let folder = folder(&[
        ("a.shader", "Shader \"A\" { SubShader { CGPROGRAM\n#pragma surface surf Toon vertex:bend\n#include \"a.cginc\"\nENDCG } }"),
        (
            "a.cginc",
            "struct Input { float4 screenPos; };
            void bend(inout appdata_full v) { v.vertex.xyz += v.normal; }
            float helper() { return 1; }
            void surf(Input i, inout SurfaceOutput o) { o.Albedo = i.screenPos.xyz / i.screenPos.w; }
            half4 LightingToon(SurfaceOutput s, UnityGI gi) { return LightingLambert(s, gi); }",
        ),
    ]);
    let file = Reader::new().open(folder.path().join("a.shader")).unwrap();
    assert_eq!(file.names(), ["bend", "surf", "LightingToon"]);
    assert!(
        file.names().iter().all(|name| is_proved(&Audit::new(&file.function(name).unwrap()).run()))
    );
}

#[test]
fn unitys_own_entry_points_are_not_the_shaders() {
    let names = |entry: &str, include: &str| {
        pass(&Reader::new(), &format!("#pragma vertex {entry}\n#include \"{include}\"")).names()
    };
    let caster = "Packages/com.unity.render-pipelines.universal/Shaders/ShadowCasterPass.hlsl";
    assert!(names("ShadowPassVertex", caster).is_empty());
    assert!(names("vert_img", "UnityCG.cginc").is_empty());
    assert_eq!(names("vret", "UnityCG.cginc"), ["vret"]);
    assert_eq!(names("vert", "Mine/Shaders/Pass.hlsl"), ["vert"]);
}

#[test]
fn unitys_compiler_defines_the_platform_the_target_and_the_pass() {
    let program = "CGPROGRAM\nfloat f() { return SHADER_TARGET\n#ifdef UNITY_PASS_FORWARDADD\n+ 100\n#endif\n#if UNITY_REVERSED_Z\n+ 1000\n#endif\n; }\n";
    let text = format!(
        "Shader \"A\" {{ SubShader {{ Pass {{ Tags {{ \"LightMode\" = \"ForwardAdd\" }} {program}#pragma target 3.5\nENDCG }} Pass {{ {program}ENDCG }} }} }}"
    );
    let file = Reader::new().parse("a.shader", &text).unwrap();
    let names = file.names();
    assert_gives(&file.function(&names[0]).unwrap(), "", &[1135.0]);
    assert_gives(&file.function(&names[1]).unwrap(), "", &[1025.0]);
    let phone = Reader::new().define("SHADER_API_GLES3", "").define("SHADER_TARGET", "30");
    assert_gives(
        &phone.parse("a.shader", &text).unwrap().function(&names[1]).unwrap(),
        "",
        &[30.0],
    );
}

#[test]
fn a_missing_include_brings_its_own_macros() {
    let text = "#include \"Packages/com.unity.postprocessing/PostProcessing/Shaders/StdLib.hlsl\"
        TEXTURE2D_SAMPLER2D(_MainTex, sampler_MainTex);
        float4 _MainTex_TexelSize;
        float depth(TEXTURE2D_ARGS(map, state), float2 uv) { return SAMPLE_DEPTH_TEXTURE(map, state, uv); }
        float f(VaryingsDefault i) {
            float2 pixel = i.texcoord / _MainTex_TexelSize.x;
            return PositivePow(depth(TEXTURE2D_PARAM(_MainTex, sampler_MainTex), pixel), 0.0);
        }";
    assert!(is_proved(&verdict(&read("hlsl", text), "")));
}

#[test]
fn reshades_screen_may_have_any_size() {
    let text = "#include \"ReShade.fxh\"
        uniform float Strength < __UNIFORM_SLIDER_FLOAT1 ui_min = 0.0; ui_max = 1.0; > = 0.5;
        float4 f(float2 uv) {
            float4 near = tex2Doffset(ReShade::BackBuffer, uv + BUFFER_PIXEL_SIZE, int2(1, 0));
            return near * sqrt(Strength * ReShade::GetLinearizedDepth(uv)) / (BUFFER_WIDTH - 800);
        }";
    assert_eq!(
        verdict(&read("fx", text), "uv=0:1 BUFFER_WIDTH=1280:3840 BackBuffer=0:1"),
        Verdict::Finite
    );
    finding(&read("fx", text), "");
}

#[test]
fn a_users_stand_in_lies_between_the_real_definitions_and_ours() {
    let folder = folder(&[
        (
            "host.hlsl",
            "#define GAIN 3\nfloat Sq(float x) { return 100; }\nfloat own(float x) { return 7; }\nfloat main(Pair p) { return p.a; }",
        ),
        ("host.glsl", "#define GAIN 5"),
    ]);
    let reader = Reader::new()
        .stand_in(folder.path().join("host.hlsl"))
        .stand_in(folder.path().join("host.glsl"));
    let text = "struct Pair { float a; };\nfloat f(Pair p) { return GAIN + Sq(p.a) + own(p.a) + main(p); }\nfloat own(int x) { return 20; }";
    let file = reader.parse("a.hlsl", text).unwrap();
    assert_eq!(file.names(), ["f", "own"]);
    assert_gives(&file.function("f").unwrap(), "a=1", &[124.0]);
    let error = reader.stand_in("gone.hlsl").parse("a.hlsl", text).unwrap_err().to_string();
    assert!(error.starts_with("cannot read gone.hlsl"), "{error}");
}

#[test]
fn in_wgsl_a_stand_in_serves_every_module_under_any_path() {
    let folder = folder(&[
        (
            "host.wgsl",
            "#define TAPS 4\nvar<uniform> gain: f32;\nfn noise(x: f32) -> f32 { return x * gain; }\nfn own() -> f32 { return 100.0; }",
        ),
        ("part.wgsl", "fn part(x: f32) -> f32 { return engine::noise(x) * #{TAPS}; }"),
        (
            "a.wgsl",
            "#import engine::random::noise as grain\n#import part::part\nfn own() -> f32 { return 1.0; }\nfn f(x: f32) -> f32 { return grain(x) + part(x) + own(); }",
        ),
    ]);
    let file = Reader::new()
        .stand_in(folder.path().join("host.wgsl"))
        .open(folder.path().join("a.wgsl"))
        .unwrap();
    assert_eq!(file.names(), ["own", "f"]);
    assert_gives(&file.function("f").unwrap(), "x=2 gain=3", &[31.0]);
}

#[test]
fn a_fragment_gets_the_function_of_the_file_that_includes_it_before_the_engines() {
    let folder = folder(&[
        ("part.cginc", "float f(float x) { return Sq(x); }"),
        ("whole.cginc", "float Sq(float x) { return 7; }\n#include \"part.cginc\""),
    ]);
    let file = Reader::new().open(folder.path().join("part.cginc")).unwrap();
    assert_gives(&file.function("f").unwrap(), "x=2", &[7.0]);
}

#[test]
fn the_manuals_stand_in_gives_a_function_and_its_range() {
    let manual = include_str!("../../docs/auditing.md");
    let section = manual.split_once("### The engine's functions").unwrap().1;
    let stand_in = section.split("```hlsl\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = folder(&[("studio.hlsl", stand_in)]);
    let reader = Reader::new().stand_in(folder.path().join("studio.hlsl"));
    let text = "float f(float3 p) { return sqrt(CloudShadow(p)) / CASCADES; }";
    let function = reader.parse("a.hlsl", text).unwrap().function("f").unwrap();
    assert_eq!(verdict(&function, "p=-1:1"), Verdict::Finite);
}

/// The values are those of Unity's own sources.
#[test]
fn unitys_short_functions_have_its_values() {
    let built_in = [
        ("GammaToLinearSpaceExact(x)", 2.0, 4.594_793),
        ("LinearToGammaSpaceExact(x)", 2.0, 1.370_351),
        ("LinearToGammaSpaceExact(x)", -1.0, 0.0),
        ("GammaToLinearSpace(x).r", 2.0, 5.196_178),
        ("LinearToGammaSpace(x).r", 0.001, 0.004_327),
        ("x * unity_ColorSpaceDouble.r", 1.0, 4.594_794),
        ("DotClamped(x, 1.0)", 1.0, 3.0),
        ("UnityStereoScreenSpaceUVAdjust(x.xx, float4(2, 2, 1, 1)).x", 3.0, 7.0),
        ("EncodeFloatRGBA(x).w", 0.5, 0.498_039_2),
        ("DisneyDiffuse(0, 0, x, 1)", 1.0, 6.25),
        ("Pow4(float2(1, x)).y", 2.0, 16.0),
    ];
    let urp = [
        ("DisneyDiffuse(0, 0, x, 1)", 0.0, 0.716_197_2),
        ("BlendNormal(float3(x, 0, 0.5), float3(0, 0, 0.5)).x", 1.0, 0.894_427_2),
        ("dot(float2(0, 1), Pow4(float2(x, 1)))", 2.0, 16.0),
    ];
    for (include, cases) in [
        ("UnityCG.cginc", &built_in[..]),
        ("Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl", &urp),
    ] {
        for (call, x, expected) in cases {
            let text = format!("#include \"{include}\"\nfloat f(float x) {{ return {call}; }}");
            assert_gives(&read("cginc", &text), &format!("x={x}"), &[*expected]);
        }
    }
}
