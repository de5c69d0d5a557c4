// What no random program has: halves that are rounded, and ones that are subnormal.
fn whole(n: i32, a: i32, u: u32, x: f32) -> vec2u {
    let small = x * 1.1e-5 * f32(n);
    let rounded = quantizeToF16(vec2f(f32(u % 65000u), small));
    return vec2u(pack2x16float(vec2f(small, f32(a % 9000) / 7.0)), bitcast<u32>(rounded.x) ^ bitcast<u32>(rounded.y));
}
