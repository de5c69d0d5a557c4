#version 450

// A lamp.
struct Lamp {
    vec3 color; // Linear.
    float reach[2];
};

const int COUNT = 4;
const float WEIGHTS[3] = float[3](0.25, 0.5, 0.25);
const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
const vec3 UP = normalize(vec3(1.0, 2.0, 2.0));

uniform float gain;
uniform sampler2D image;
uniform samplerCube sky_box;
layout(location = 0) out vec4 color;
float total = 1.0;

float louder(float x) { return x * gain; }

float bump(inout float x) {
    x += 1.0;
    return x;
}

void tally(float x) { total += louder(x); }

void split(vec2 v, out float low, out vec2 both) {
    low = min(v.x, v.y);
    both = v.yx;
}

float[3] thirds(float x) { return float[3](x, x / 3.0, x * 3.0); }

float loops(float x, int n) {
    float sum = 0.0;
    // Skips the second round.
    for (int i = 0; i < COUNT; i++) {
        if (i == 1) continue;
        sum += x * float(i);
    }
    for (int i = 0, j = 5; i < j; i++, j--) {
        if (i == n) continue;
        sum -= float(j);
    }
    int left = clamp(n, 0, 6);
    while (left > 0) {
        left--;
        if (sum > 40.0) break;
        sum += 1.5;
    }
    do {
        left += 2;
        if (left == 4) continue;
        sum *= 0.5;
    } while (left < 7);
    return sum;
}

float branches(float x, int n) {
    float y;
    if (x < 0.0) {
        y = -x;
    } else if (x < 1.0 && n != 2) {
        y = x * x;
    } else {
        return 7.0;
    }
    switch (n) {
    case 0:
    case 1:
        y += 1.0;
    case 2:
        y *= 2.0;
        break;
    default:
        y -= 3.0;
    case 5:
        y = n > 4 ? y : -y;
    }
    return y;
}

float long_fall(float x, int n) {
    switch (n) {
    case 0: x += 1.0; x *= 2.0; x -= 0.5;
    case 1: x += 2.0; x *= 3.0; if (x > 9.0) break;
    default: x += 3.0; x *= 0.5; x -= 0.25;
    case 3: x += 4.0; x *= 0.25; x -= 0.125; break;
    case 4: x = 0.0;
    }
    return x;
}

float jumps(float x, int n) {
    for (int i = 0; i < 4; i++) {
        switch (n + i) {
        case 1:
            float shared_step = 2.0;
            if (x > 1.0) continue;
            x += shared_step;
        case 2:
            shared_step = 0.5;
            for (int j = 0; j < 3; j++) {
                if (x > 2.0) break;
                x += shared_step;
            }
            break;
        default:
            if (x < 0.0) {
                if (i == 1) break;
                x = -x;
            }
        }
        x *= 0.75;
    }
    while (bump(x) < 3.0 + float(bitCount(n + 1) % 2)) x *= 1.0625;
    return x;
}

float order(float x) {
    float y = x + bump(x) * x;
    y += x > 1.5 ? bump(y) : bump(x);
    if (x > 2.0 || bump(y) > 3.0) y -= x;
    tally(y);
    tally(x);
    return y + total;
}

vec4 parts(vec4 v, int n) {
    v.zx = v.xy + 1.0;
    v.yz *= 2.0;
    split(v.xw, v.y, v.wz);
    v[n & 3] -= 0.5;
    Lamp lamp = Lamp(v.rgb, float[2](v.a, 2.0));
    float list[3] = thirds(lamp.reach[n & 1]);
    for (int i = 0; i < 3; ++i) v.x += list[i] * WEIGHTS[i];
    return v + vec4(lamp.color * UP, 1.0);
}

vec4 matrices(vec4 v) {
    mat2 a = TURN * mat2(v.x, 1.0, -1.0, v.x);
    mat3 b = mat3(4.0) + outerProduct(v.xyz, v.wzy) * 0.1;
    mat4 c = mat4(b);
    c[3].xy = v.zw;
    c[0].w = 0.1;
    a = matrixCompMult(a, -a) / 2.0 + 1.0;
    v.xy *= a;
    return inverse(c) * v + vec4(inverse(transpose(b)) * v.xyz, determinant(a)) + (inverse(TURN) * v.xy).xyxy;
}

vec4 functions(vec3 v, float x) {
    vec3 a = mod(v + 0.1, 0.75) + smoothstep(0.0, 2.0, v) + step(0.3, v) + clamp(v, 0.0, 1.0);
    vec3 b = mix(a, v, lessThan(v, vec3(x))) + mix(a, v, 0.25) + sign(v) + max(v, x);
    vec3 c = reflect(v, UP) + refract(UP, -UP, 0.5) + faceforward(v, a, b) + cross(a, b);
    bool is_odd = any(not(greaterThan(v, a))) != all(equal(ivec3(v), ivec3(0)));
    return vec4(c, asinh(x * 2.0) + radians(x) + fma(x, x, 1.0) + length(x) + float(is_odd));
}

vec4 integers(int n, uint u) {
    uint h = (u ^ 0x9e3779b9u) * 747796405u + uint(n);
    h ^= h >> 16;
    h = ~h + (-u << 3u);
    ivec2 p = ivec2(n, 7) / 2 + abs(n) % 3 + sign(n);
    uint counts = uint(bitCount(h) + findMSB(h) + findLSB(n) + findMSB(n));
    uint fields = bitfieldInsert(bitfieldReverse(h), u, 4, 8) + uint(bitfieldExtract(int(h), 3, 5));
    float unit = uintBitsToFloat(0x3f800000u | (h >> 9)) - 1.0;
    return vec4(p.x * p.y, counts, fields & 0xffffu, unit);
}

vec4 packs(vec4 v) {
    v *= 0.37;
    vec4 bytes = unpackUnorm4x8(packUnorm4x8(v)) + unpackSnorm4x8(packSnorm4x8(v));
    vec2 pairs = unpackUnorm2x16(packUnorm2x16(v.xy)) + unpackSnorm2x16(packSnorm2x16(v.zw));
    return bytes + vec4(pairs, unpackHalf2x16(packHalf2x16(floor(v.xy * 64.0))));
}

float never(float x) { return x < 9.0 ? x : 1.0 / 0.0 + sqrt(-1.0); }

int unreached(int n, int min) {
    int zero = 0, far = 40, list[2] = int[2](n, min);
    if (n > 99) return n / zero + n % 0 + (ivec2(n) / ivec2(n, zero)).x + (n << far) + list[far];
    return list[1];
}

vec4 blurred(sampler2D map, vec2 uv) { return textureLod(map, uv, 2.0) + texture(map, uv, 1.0); }

void textures(vec2 uv) {
    vec2 size = vec2(textureSize(image, 0));
    color = texture(image, uv + 1.0 / size) + blurred(image, uv) + texelFetch(image, ivec2(uv), 0);
    if (color.a < 0.25) discard;
    if (uv.x > 0.5) color.r += fwidth(uv.y);
    color += textureGrad(image, uv, dFdx(uv), dFdy(uv)) + texture(sky_box, UP);
}
