struct Ray {
    origin: vec3f,
    steps: array<i32, 12>,
}

const LIMIT = 5u;

@group(0) @binding(0) var<uniform> scale: f32;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;
var<private> seed: u32;

fn next() -> u32 {
    seed = seed * 1664525u + 1013904223u;
    return seed >> 24u;
}

fn advance(ray: ptr<function, Ray>, by: f32) {
    (*ray).origin.y += by * scale;
    (*ray).steps[3]++;
}

fn division(a: i32, b: i32, u: u32) -> vec4f {
    let lowest = (i32(-2147483647) - 1) / (b - 2);
    let pair = vec2i(a, -7) % b + vec2(a) / 2;
    return vec4f(f32(a / b + a % 3), f32(pair.x + pair.y), f32(9u / u + 9u % u), f32(lowest >> 20u));
}

fn shifts(a: i32, u: u32) -> vec3f {
    let pair = (vec2u(u, 1u) << vec2u(u * 9u)) & vec2u(0xfffu);
    return vec3f(f32(a >> (u * 11u)), f32(pair.x + pair.y), f32(extractBits(a, u * 5u, 12u)));
}

fn conversions(x: f32) -> vec3f {
    return vec3f(f32(u32(x * 9.0)), f32(i32(x * 1e10) >> 16u), f32(bitcast<u32>(x) >> 23u));
}

fn zeroes(x: f32, n: i32) -> f32 {
    var ray: Ray;
    var list: array<f32, 12>;
    var sum: f32;
    list[n & 7] = x;
    advance(&ray, list[1]);
    return sum + ray.origin.y + f32(ray.steps[3] + ray.steps[4]);
}

fn continuing_loop(x: f32) -> f32 {
    var sum = x;
    var i = 0u;
    loop {
        let stride = 1u + i % 2u;
        if i == 1u {
            continue;
        }
        sum += f32(next());
        continuing {
            i += stride;
            break if i > LIMIT;
        }
    }
    return sum;
}

fn choices(v: vec3f, n: i32) -> vec3f {
    var w = select(v, -v, v < vec3f(0.5)) % 0.7;
    let whole = select(vec3i(1), vec3i(n), (v > w) & !(v > vec3f(1.0)));
    w.x += f32(select(next(), next(), n > 1) + next());
    switch n {
        case 1, 2: {
            w = smoothstep(vec3f(3.0), v, w);
        }
        case 3, default: {
            w = clamp(w, v, vec3f(1.0));
        }
    }
    return w + vec3f(whole) + f32(dot(whole, whole));
}

fn sampled(uv: vec2f) -> vec4f {
    return textureSample(image, linear, uv) / f32(textureDimensions(image).x);
}
