//! Stores to buffers, storage textures and workgroup memory; atomics and barriers.

use crate::support::{assert_exactly, finding, parameter_names, read, row, verdict};
use rimlight::audit::Verdict;
use rimlight::catalog::{Backend, Function, Scalar};
use rimlight::check::Compare;
use rimlight::shaders::{self, Language, Printer};

/// A kernel in WGSL with a buffer `a`, a buffer `b` and a workgroup's array `tile`.
#[track_caller]
fn kernel(parameters: &str, body: &str) -> Function {
    let text = format!(
        "@group(0) @binding(0) var<storage, read_write> a: array<f32>;
        struct P {{ at: vec2f, mass: f32 }}
        struct B {{ count: atomic<u32>, all: array<P> }}
        @group(0) @binding(1) var<storage, read_write> b: B;
        var<workgroup> tile: array<f32, 8>;
        fn f({parameters}) {{ {body} }}"
    );
    read("wgsl", &text)
}

#[track_caller]
fn assert_safe(function: &Function, domains: &str) {
    assert_eq!(verdict(function, domains), Verdict::Finite);
}

#[test]
fn the_results_are_the_last_store_and_how_many_there_were() {
    let f = kernel("i: u32, x: f32", "if i > 9 { return; } a[i] = x; a[i + 1] = 2.0 * x;");
    assert_eq!(f.output_names(), ["result.a", "result.a_index", "result.a_count"]);
    assert_exactly(&f, "i=3 x=1.5", &[3.0, 4.0, 2.0]);
    assert_exactly(&f, "i=10 x=1.5", &[0.0, 0.0, 0.0]);
}

#[test]
fn every_store_is_audited_where_it_is_made() {
    finding(&kernel("x: f32", "a[0] = 1.0 / x; a[0] = 1.0;"), "x=0:1");
    finding(&kernel("x: f32", "a[u32(1.0 / x)] = 1.0; a[0] = 1.0;"), "x=0:1");
    finding(&kernel("i: u32", "tile[i + 1] = 1.0;"), "i=0:7");
    let looped = "for (var i = 0u; i < n; i++) { a[i] = 1.0 / (f32(i) - 2.0); }";
    finding(&kernel("n: u32", looped), "n=0:8");
    assert_safe(&kernel("n: u32", looped), "n=0:2");
    assert_exactly(&kernel("n: u32", looped), "n=5", &[0.5, 4.0, 5.0]);
    assert_safe(&kernel("x: f32", "if x > 0.5 { a[0] = 1.0 / x; }"), "x=0:1");
}

#[test]
fn a_load_gives_what_was_stored_at_its_index() {
    let same = kernel("i: u32, x: f32", "a[i] = x + 1.0; a[i] = 1.0 / a[i];");
    assert_eq!(parameter_names(&same), ["i", "x"]);
    assert_safe(&same, "i=0:9 x=0:1");

    let other = kernel("i: u32, j: u32", "if i < 5 { a[i] = 7.0; } tile[0] = a[j];");
    for (arguments, loaded) in [("i=1 j=1 a=3", 7.0), ("i=1 j=2 a=3", 3.0), ("i=6 j=6 a=3", 3.0)] {
        let stored: &[f64] =
            if arguments.starts_with("i=1") { &[7.0, 1.0, 1.0] } else { &[0.0; 3] };
        assert_exactly(&other, arguments, &[stored, &[loaded, 0.0, 1.0]].concat());
    }
    finding(&kernel("i: u32, j: u32", "a[i] = 0.0; tile[0] = 1.0 / a[j];"), "i=0:3 j=0:3 a=1:2");
}

#[test]
fn a_copy_keeps_its_value_and_a_part_can_be_stored() {
    let text = "struct P { float2 at; float mass; }; RWStructuredBuffer<P> all;
        void push(inout P p) { p.mass += 1; }
        float4 f(uint i) {
            P old = all[i];
            all[i].at.y = 5;
            push(all[i]);
            return float4(old.at.y, all[i].at, all[i].mass);
        }";
    let f = read("hlsl", text);
    let results = Scalar.evaluate(&f, &row(&f, "i=0 at=1,2 mass=3"));
    assert_eq!(results.unwrap()[..4], [2.0, 1.0, 5.0, 4.0]);
}

#[test]
fn after_a_barrier_other_invocations_may_have_stored() {
    let alone = kernel("i: u32", "tile[i] = 1.0; a[0] = 1.0 / tile[i];");
    assert_safe(&alone, "i=0:7");
    let shared = kernel("i: u32", "tile[i] = 1.0; workgroupBarrier(); a[0] = 1.0 / tile[i];");
    assert_eq!(parameter_names(&shared), ["i", "tile_changed"]);
    finding(&shared, "i=0:7");
}

#[test]
fn what_a_loop_stores_is_not_taken_for_what_was_there() {
    let after = "a[0] = 1.0; for (var i = 0u; i < n; i++) { a[i] = 0.0; } tile[0] = 1.0 / a[0];";
    finding(&kernel("n: u32", after), "n=0:4");
    let within = "a[0] = 1.0; for (var i = 0u; i < n; i++) { tile[0] = 1.0 / a[0]; a[0] = 0.0; }";
    finding(&kernel("n: u32", within), "n=0:4");
}

#[test]
fn a_value_from_memory_may_differ_between_rounds() {
    for load in [
        "a[0]; a[0] = 0.0",
        "f32(atomicAdd(&b.count, 1u))",
        "a[i * 2u + n]",
        "textureLoad(t, vec2u(i, n), 0).x",
    ] {
        let body = format!(
            "var last = 0.0;
            for (var i = 0u; i < n; i++) {{
                let now = {load};
                if i > 0u && now != last {{ tile[0] = sqrt(-1.0 - now); }}
                last = now;
            }}"
        );
        let found = verdict(&kernel("n: u32", &body), "n=0:3");
        assert!(matches!(found, Verdict::Undecided(_)), "{load}: {found:?}");
    }
}

#[test]
fn an_atomic_gives_a_parameter_and_its_operands_are_audited() {
    let f = kernel("", "let at = atomicAdd(&b.count, 1u); b.all[at].mass = 2.0;");
    assert_exactly(&f, "atomic=4", &[2.0, 4.0, 1.0]);
    for (ending, text) in [
        ("glsl", "buffer B { uint n; }; void f(float x) { atomicAdd(n, uint(1.0 / x)); }"),
        ("glsl", "uniform uimage2D t; void f(float x) { imageAtomicMax(t, ivec2(1.0 / x), 1u); }"),
        ("hlsl", "groupshared uint4 n; void f(float x) { InterlockedOr(n[uint(9 * x)], 1); }"),
        (
            "hlsl",
            "RWTexture2D<uint> t; void f(float x) { uint o; InterlockedAdd(t[int2(0, 0)], 1 / x, o); }",
        ),
        ("hlsl", "RWByteAddressBuffer b; void f(float x) { b.InterlockedMin(4, 1 / x); }"),
        (
            "metal",
            "kernel void f(device atomic_uint *n, constant float &x) {
                atomic_fetch_add_explicit(&n[1], uint(1 / x), memory_order_relaxed);
            }",
        ),
    ] {
        finding(&read(ending, text), "x=0:1");
    }
}

#[test]
fn each_language_stores_texels() {
    for (ending, text) in [
        (
            "wgsl",
            "var t: texture_storage_2d<r32float, write>;
            fn f(x: f32) { textureStore(t, vec2i(1, 2), vec4f(1.0 / x)); }",
        ),
        (
            "glsl",
            "uniform image2D t; void f(float x) { imageStore(t, ivec2(1, 2), vec4(1.0 / x)); }",
        ),
        ("hlsl", "RWTexture2D<unorm float4> t; void f(float x) { t[uint2(1, 2)] = 1 / x; }"),
        (
            "metal",
            "kernel void f(texture2d<float, access::write> t, constant float &x) {
                t.write(float4(1 / x), uint2(1, 2));
            }",
        ),
    ] {
        let f = read(ending, text);
        assert_exactly(&f, "x=2", &[0.5, 0.5, 0.5, 0.5, 1.0, 2.0, 1.0]);
        finding(&f, "x=0:1");
    }
    let text = "RWTexture2D<float> t; float f(uint2 p) { t[p] += 1; return t[p]; }";
    assert_eq!(parameter_names(&read("hlsl", text)), ["p", "t", "t_changed"]);
}

#[test]
fn a_store_through_a_pointer_lands_in_its_buffer() {
    let text = "void put(threadgroup float *to, uint i, float x) { to[i] = x; }
        void pass_on(threadgroup float *to, float x) { put(to, 1, x); }
        kernel void f(device float *all, constant float &x) {
            threadgroup float tile[4];
            pass_on(tile, x);
            device float *row = all + 8;
            row[2] = tile[1];
        }";
    assert_exactly(&read("metal", text), "x=3", &[3.0, 1.0, 1.0, 3.0, 10.0, 1.0]);
    let raw = "RWByteAddressBuffer b; void f(uint at) { b.Store2(at, uint2(5, 6)); b.Store(0, b.Load(at)); }";
    assert_exactly(&read("hlsl", raw), "at=8", &[5.0, 0.0, 3.0]);
}

#[test]
fn an_invocation_lies_within_its_workgroup() {
    for size in [8, 9] {
        let wgsl = format!(
            "var<workgroup> t: array<f32, 9>;
            @compute @workgroup_size({size})
            fn f(@builtin(local_invocation_id) id: vec3u) {{ t[id.x + 1] = 1.0; }}"
        );
        let hlsl = format!(
            "groupshared float t[9];
            [numthreads({size}, 1, 1)] void f(uint i : SV_GroupIndex) {{ t[i + 1] = 1; }}"
        );
        let glsl = format!(
            "layout(local_size_x = {size}) in; shared float t[9];
            void f() {{ t[gl_LocalInvocationID.x + 1u] = 1.0; }}"
        );
        let wgsl_member = format!(
            "var<workgroup> t: array<f32, 9>;
            struct In {{ @builtin(local_invocation_id) id: vec3u }}
            @compute @workgroup_size({size}) fn f(own: In) {{ t[own.id.x + 1] = 1.0; }}"
        );
        let hlsl_member = format!(
            "groupshared float t[9]; struct In {{ uint i : SV_GroupIndex; }};
            [numthreads(64, 1, 1)] void other(In own) {{}}
            [numthreads(1, {size}, 1)] void f(In own) {{ t[own.i + 1] = 1; }}"
        );
        let members = [("wgsl", wgsl_member), ("hlsl", hlsl_member)];
        for (ending, text) in
            [("wgsl", wgsl), ("hlsl", hlsl), ("glsl", glsl)].into_iter().chain(members)
        {
            let found = verdict(&read(ending, &text), "");
            assert_eq!(found == Verdict::Finite, size == 8, "{text}: {found:?}");
        }
    }
}

#[test]
fn a_function_that_stores_is_neither_ported_nor_compared() {
    let f = kernel("x: f32", "a[0] = x;");
    let cause = "test.wgsl:6: this stores to memory that invocations share, which is not ported";
    assert_eq!(shaders::rust([&f]).unwrap_err().to_string(), cause);
    assert_eq!(Printer::new(Language::Hlsl).print([&f]).unwrap_err().to_string(), cause);
    assert!(Compare::new(&f, &f).run().unwrap_err().to_string().contains("only its last stores"));
}
