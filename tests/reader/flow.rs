//! Branches, loops and calls.

use crate::support::{assert_gives, read};
use rimlight::catalog::Target;
use rimlight::shaders::{Language, Printer};

#[test]
fn jumps_out_of_nested_loops_land_where_they_would_in_rust() {
    let text = "
        float f(float x) {
            float sum = 0.0;
            for (int i = 0; i < 4; i++) {
                if (x < float(i)) break;
                int j = 0;
                while (j < 3) {
                    j++;
                    if (fract(x * float(j)) > 0.6) continue;
                    if (sum > 7.0) { if (x > 3.5) return -sum; else break; }
                    sum += float(i + j);
                }
                sum += 0.25;
            }
            return sum;
        }";
    let expected = |x: f32| -> f32 {
        let mut sum = 0.0;
        for i in (0..4).take_while(|&i| x >= i as f32) {
            for j in (1..=3).filter(|&j| (x * j as f32).rem_euclid(1.0) <= 0.6) {
                match (sum > 7.0, x > 3.5) {
                    (true, true) => return -sum,
                    (true, false) => break,
                    _ => sum += (i + j) as f32,
                }
            }
            sum += 0.25;
        }
        sum
    };
    let function = read("glsl", text);
    for x in (-4..40).map(|eighths| eighths as f32 / 8.0) {
        assert_gives(&function, &format!("x={x}"), &[expected(x)]);
    }
}

#[test]
fn every_kind_of_loop_is_unrolled() {
    let hlsl = "
        float f(float x) {
            float sum = 0;
            [unroll] for (float t = -1, n = 0; t <= 1; t += 0.5, ++n) sum += n;
            int i = 0;
            do { sum += 100; } while (++i < 2);
            for (i = 0; i < 8 && x > 1; i++) x /= 2;
            return sum + x + i * 1000;
        }";
    assert_gives(&read("hlsl", hlsl), "x=6", &[3210.75]);
    let wgsl = "
        fn f(x: f32) -> f32 {
            var sum = 0.0;
            var i = 0;
            loop {
                let next = i + 1;
                if f32(i) == x { continue; }
                sum += f32(i);
                continuing { i = next; break if i >= 5; }
            }
            return sum;
        }";
    assert_gives(&read("wgsl", wgsl), "x=3", &[7.0]);
}

#[test]
fn a_switch_falls_through_in_c_and_not_in_wgsl() {
    let glsl = "float f(int i) { float x = 0.0;
        switch (i) { case 0: case 1: x += 1.0; default: x += 2.0; case 3: x += 4.0; break; case 4: return -1.0; }
        return x; }";
    let wgsl = "fn f(i: i32) -> f32 { var x = 0.0;
        switch i { case 0, 1: { x += 1; } case 2, default { x += 2; } case 3 { x += 4; } case 4 { return -1; } }
        return x; }";
    for (i, c, own) in [(1, 7.0, 1.0), (2, 6.0, 2.0), (3, 4.0, 4.0), (4, -1.0, -1.0), (9, 6.0, 2.0)]
    {
        assert_gives(&read("glsl", glsl), &format!("i={i}"), &[c]);
        assert_gives(&read("wgsl", wgsl), &format!("i={i}"), &[own]);
    }
}

#[test]
fn only_the_path_taken_counts() {
    for body in [
        "if (x < 0.0) return 0.0; return sqrt(x);",
        "float y = 0.0; if (x >= 0.0) y = sqrt(x); return y;",
        "return x >= 0.0 && sqrt(x) > 1.0 ? 1.0 : 0.0;",
        "if (x < 0.0) discard; return sqrt(x);",
        "float y = 0.0; for (int i = 0; i < 2; i++) { if (x < 0.0) break; y += sqrt(x); } return y;",
    ] {
        let function = read("glsl", &format!("float f(float x) {{ {body} }}"));
        assert!(function.bounds(Target::Gpu, &[-1.0]).is_ok(), "{body}");
        assert_gives(&function, "x=-1", &[0.0]);
    }
    assert!(
        read("glsl", "float f(float x) { return sqrt(x); }").bounds(Target::Gpu, &[-1.0]).is_err()
    );
}

#[test]
fn side_effects_happen_once_and_only_where_they_are_reached() {
    let text = "
        bool bump(inout float x) { x += 1.0; return x > 2.0; }
        vec3 f(float x) {
            float counts[2] = float[2](0.0, 0.0);
            int i = 0;
            bump(counts[i++]);
            bool both = x > 0.0 && bump(x);
            return vec3(x, both, counts[0] + 10.0 * float(i));
        }";
    assert_gives(&read("glsl", text), "x=-1", &[-1.0, 0.0, 11.0]);
    assert_gives(&read("glsl", text), "x=1.5", &[2.5, 1.0, 11.0]);
}

#[test]
fn a_discard_in_a_callee_ends_the_shader() {
    let text = "void cut(float alpha) { clip(alpha - 0.5); } float2 f(float alpha) { cut(alpha); return float2(alpha, 1); }";
    assert_gives(&read("hlsl", text), "alpha=0.25", &[0.0, 0.0]);
    assert_gives(&read("hlsl", text), "alpha=0.75", &[0.75, 1.0]);
}

#[test]
fn results_are_what_is_returned_and_then_what_is_written() {
    let text = "
        out vec2 glow;
        bool f(float x, out float half, inout float total, inout float kept) {
            half = x / 2.0; if (x > 0.0) { total += kept; glow.y = x; } return x > 1.0;
        }";
    let function = read("glsl", text);
    assert_eq!(
        function.output_names(),
        ["result.value", "result.half", "result.total", "result.glow.x", "result.glow.y"]
    );
    assert_gives(&function, "x=3 total=1 kept=2", &[1.0, 1.5, 3.0, 0.0, 3.0]);
    assert_gives(&function, "x=-3 total=1 kept=2", &[0.0, -1.5, 1.0, 0.0, 0.0]);

    let text = "
        struct Sum { total: f32, scale: f32 }
        fn add(to: ptr<function, f32>, x: f32) { *to += x; }
        fn f(sum: ptr<function, Sum>, x: f32) { let total = &(*sum).total; add(total, x * sum.scale); }";
    assert_eq!(read("wgsl", text).output_names(), ["result.total", "result.scale"]);
    assert_gives(&read("wgsl", text), "total=1 scale=2 x=3", &[7.0, 2.0]);
}

#[test]
fn a_port_keeps_names_comments_and_helpers() {
    let text = "
        uniform float gain;
        // The square.
        float square(float x) { return x * x; }
        vec3 square(vec3 x) { return x * x; }
        float louder(float x) { return x * gain; }
        /** A soft edge. */
        vec3 f(vec3 tint, float x) {
            // Zero at the centre.
            float edge = square(1.0 - x); // Never negative.
            vec3 glow = square(tint) * louder(edge);
            return glow;
        }";
    let port = Printer::new(Language::Wgsl).prefix("").print([&read("glsl", text)]).unwrap();
    for kept in [
        "// The square.",
        "fn square_1(",
        "fn square_2(",
        "// A soft edge.",
        "Zero at the centre.",
        "Never negative.",
        "let edge = square_1(1.0 - x);",
    ] {
        assert!(port.contains(kept), "{kept} is not in\n{port}");
    }
    assert_gives(&read("wgsl", &port), "tint=1,2,3 x=0.5 gain=4", &[1.0, 4.0, 9.0]);
}
