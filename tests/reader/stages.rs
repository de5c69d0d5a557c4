//! Entry points that give no colour: depth passes, and the geometry, tessellation, mesh and ray stages.

use crate::support::{assert_exactly, finding, parameter_names, read, verdict};
use rimlight::audit::Verdict;
use rimlight::read::Reader;
use rimlight::shaders::{self, Language, Printer};

#[test]
fn a_function_with_no_result_gives_whether_it_keeps_the_fragment() {
    let empty = read("glsl", "void f() {}");
    assert_exactly(&empty, "", &[1.0]);
    let cutout = read("hlsl", "void f(float a) { clip(0.5 / a - 1); }");
    assert_exactly(&cutout, "a=0.25", &[1.0]);
    assert_exactly(&cutout, "a=1", &[0.0]);
    finding(&cutout, "a=0:1");
    assert!(Printer::new(Language::Glsl).print([&cutout]).unwrap().contains("discard;"));
    let refusal = shaders::rust([&cutout]).unwrap_err().to_string();
    assert_eq!(refusal, "test.hlsl:1: `f` has no result for Rust to return");
}

#[test]
fn a_store_before_a_discard_stays() {
    let text = "buffer B { float a[]; }; void f(float x) { a[0] = 1.0 / x; if (x < 0.5) discard; }";
    assert_exactly(&read("glsl", text), "x=0.25", &[4.0, 0.0, 1.0]);
    finding(&read("glsl", text), "x=0:1");
}

#[test]
fn every_emitted_vertex_is_audited() {
    let glsl = "out float shade; uniform float x;
        void f() {
            if (x > 2.0) return;
            shade = 1.0 / x; EmitVertex();
            shade = gl_in[1].gl_Position.x; EmitVertex();
            EndPrimitive();
        }";
    let f = read("glsl", glsl);
    assert_exactly(&f, "x=1 gl_in_1_gl_Position=7,0,0,1", &[7.0, 2.0]);
    finding(&f, "x=0:1");
    assert_eq!(verdict(&f, "x=1:3"), Verdict::Finite);

    let hlsl = "struct V { float x : A; };
        [maxvertexcount(3)] void f(triangle V v[3], inout TriangleStream<V> stream) {
            for (int i = 0; i < 3; i++) { V o; o.x = sqrt(v[i].x - 1 + i); stream.Append(o); }
            stream.RestartStrip();
        }";
    assert!(matches!(verdict(&read("hlsl", hlsl), ""), Verdict::Undefined(_)));
}

#[test]
fn tessellation_and_mesh_shaders_write_their_own_part_of_the_outputs() {
    for (ending, text) in [
        (
            "tesc",
            "layout(vertices = 3) out; out float shade[3]; uniform float x;
            void f() {
                gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
                shade[gl_InvocationID % 3] = 1.0 / x;
            }",
        ),
        (
            "hlsl",
            "struct V { float at : A; }; float x;
            float f(const OutputPatch<V, 3> patch, uint i : SV_OutputControlPointID) { return patch[i % 3].at / x; }",
        ),
        (
            "hlsl",
            "struct V { float4 at : SV_Position; }; float x;
            [numthreads(64, 1, 1)] void f(uint i : SV_GroupIndex, out vertices V all[64]) {
                SetMeshOutputCounts(64, 0);
                all[i].at = 1 / x;
            }",
        ),
    ] {
        let f = read(ending, text);
        finding(&f, "x=0:1");
        assert_eq!(verdict(&f, "x=1:2"), Verdict::Finite, "{text}");
    }
}

#[test]
fn a_ray_changes_its_payload() {
    let glsl =
        "uniform accelerationStructureEXT scene; layout(location = 0) rayPayloadEXT float hit;
        float f(vec3 d) {
            hit = 1.0;
            traceRayEXT(scene, gl_RayFlagsOpaqueEXT, 255, 0, 0, 0, vec3(0), 0.0, d, 9.0, 0);
            return 1.0 / hit;
        }";
    let hlsl = "RaytracingAccelerationStructure scene; struct P { float hit, unset; };
        float f(float3 d) {
            RayDesc ray = { float3(0, 0, 0), 0, d, 9 };
            P p; p.hit = 1;
            TraceRay(scene, RAY_FLAG_NONE, 255, 0, 0, DispatchRaysIndex().x, ray, p);
            return 1 / p.hit;
        }";
    for (ending, text, payload) in [("rgen", glsl, "payload"), ("hlsl", hlsl, "hit")] {
        let f = read(ending, text);
        finding(&f, "");
        assert_eq!(verdict(&f, &format!("{payload}=1:2")), Verdict::Finite);
    }
}

#[test]
fn what_other_lanes_hold_is_a_parameter() {
    let f = read("wgsl", "fn f(x: f32) -> f32 { return subgroupAdd(1.0 / x) - subgroupMax(x); }");
    assert_eq!(parameter_names(&f), ["x", "subgroup", "subgroup_2"]);
    finding(&f, "x=0:1");
}

#[test]
fn a_file_that_is_named_after_its_stage_may_be_hlsl() {
    let language = |text: &str| Reader::new().parse("a.frag", text).unwrap().language();
    assert_eq!(language("float4 main() : SV_Target { return 1; }"), Language::Hlsl);
    assert_eq!(language("void main() {} // was : SV_Target"), Language::Glsl);
}
