// The PCG hash of Jarzynski and Olano.
fn pcg(seed: u32) -> u32 {
    let state = seed * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

fn same(seed: u32) -> u32 {
    return seed;
}

fn next(seed: u32) -> u32 {
    return seed + 1u;
}

fn divided(a: i32, b: i32) -> vec4i {
    return vec4i(a / b, a % b, -a, a >> 4u);
}

fn counted(x: u32) -> vec4u {
    return vec4u(countOneBits(x), reverseBits(x), firstTrailingBit(x), u32(firstLeadingBit(i32(x))));
}

fn packed(x: f32) -> vec4u {
    let halves = pack2x16float(vec2f(-x, -2.0));
    return vec4u(bitcast<u32>(x), halves, u32(unpack2x16float(halves).x * 2.0), u32(i32(x)));
}

fn collatz(start: u32) -> u32 {
    var n = start;
    var count = 0u;
    while n != 1u {
        n = select(3u * n + 1u, n / 2u, n % 2u == 0u);
        count++;
    }
    return count;
}

// The variables swap in each round, and the inner loop starts again in each.
fn nested(n: i32) -> vec2i {
    var a = 0;
    var b = 1;
    var pairs = 0;
    for (var i = 0; i < n; i++) {
        let old = a;
        a = b;
        b += old;
        for (var j = 0; j < i; j++) {
            pairs++;
        }
    }
    return vec2i(a, pairs);
}

fn endless(x: f32) -> f32 {
    var y = x;
    while y > -1e30 {
        y = abs(y) * 0.5;
    }
    return y;
}

fn inverse(seed: u32) -> f32 {
    return 1.0 / f32(seed - 16777216u);
}
