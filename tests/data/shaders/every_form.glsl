// Every operation and every kind of type, for the test of the port to Rust.

struct Tones { vec3 dark; float Edge; };
struct Patch { vec2 corner; Tones tones; };

float type(float self, float Min) {
    // Ties go to the even neighbour.
    float length = roundEven(self * 4.0) + trunc(-3.0 * Min) + ceil(self) * sign(Min - 0.5);
    bool near = abs(self - Min) < 0.25 || !(self >= 0.5 && Min <= 0.75);
    return near ? length : mod(length, 1.5) + fract(self) + floor(Min);
}

vec2 turned(vec2 uv, float angle) {
    return (2.0 * uv).yx * cos(angle) + vec2(-1.0, 1.0) * sin(angle) / (1.0 + tan(0.5 * angle));
}

vec4 premultiplied(vec4 color) {
    return vec4(1.0) - pow(color, vec4(2.2)) * color.a;
}

vec3 tinted(float x) {
    return mix(vec3(0.1, 0.2, 0.9), vec3(1.0), vec3(x, x * x, 0.5)) + step(0.5, vec3(x, 0.0, 1.0));
}

Tones darker(Tones tones) {
    return Tones(tones.dark * 0.5, 1.0 - tones.Edge);
}

void everything(vec3 normal, vec3 view, Patch area, vec4 color, float x, out vec3 bent, out vec2 uv, out vec4 sum) {
    Tones tones = darker(area.tones);
    vec3 side = normalize(cross(normal, view) + 3.0);
    bent = refract(-view, normal, 0.7) + reflect(side, normal) + smoothstep(0.1, 0.9, tones.dark);
    bent += clamp(tinted(x), 0.2, 0.8) * max(0.3, distance(normal, view) + length(side));
    uv = turned(area.corner, type(x, tones.Edge) * 0.1) + vec2(atan(x), atan(x, 2.0));
    float curves = exp(x) + exp2(x) + log(x + 1.0) + log2(x + 2.0) + sqrt(x) + inversesqrt(x + 1.0);
    curves += asin(0.5 * x) + acos(0.5 * x) + pow(x + 1.0, -x) + pow(2.0, x) + mix(1.0, 2.0, 0.25 * x);
    sum = x > 0.5 ? premultiplied(color) : vec4(curves);
}

float long_chain(float x) {
    for (int i = 0; i < 150; i++) {
        float next = 0.5 * x + 0.25;
        x = min(next, 0.9 * next + 0.1);
    }
    return x;
}

const float gain = 3.14159;
const float WEIGHTS[3] = float[3](0.25, 0.5, 0.25);

float blurred(float x, int count) {
    float sum = 0.0;
    for (int i = 0; i < 3; i++) {
        sum += WEIGHTS[i] * x;
    }
    for (int i = 1; i < min(count, 6); i++) {
        if (i == 2) continue;
        if (sum > 2.0) break;
        sum += x * gain / float(i);
    }
    return sum;
}

// An overload, whose loop would not end where it has returned.
float blurred(int count) {
    if (count > 9) return 0.0;
    float sum = 1.0;
    while (count != 10) {
        sum += 0.5;
        count++;
    }
    return sum;
}

float chosen(int mode, float x, inout vec2 total) {
    switch (mode) {
        case 0: total.y += x;
        case 1: total.x = 0.5; break;
        case 2: return blurred(mode);
        default: x = blurred(x, mode);
    }
    return x;
}

vec3 transformed(vec3 point, float angle) {
    mat3 turn = mat3(mat2(cos(angle), sin(angle), -sin(angle), cos(angle)));
    turn[2].x = 0.25;
    mat2x3 narrow = mat2x3(turn);
    return point * turn + narrow * point.xy * determinant(turn);
}

uint stirred(uint key, int cell) {
    uint word = key * 2654435761u;
    word = bitfieldInsert(word, uint(findMSB(cell - 8) + findLSB(key)), 3, 7);
    word ^= uint(bitfieldExtract(int(word), 20, 9)) + bitfieldExtract(word, cell, 5);
    return word ^ packUnorm4x8(unpackUnorm4x8(word).wzyx);
}

vec4 cut_out(vec4 color) {
    if (color.a < 0.25) discard;
    return color * 2.0;
}

uniform sampler2D ramp;

vec3 toon(vec3 normal, vec3 light) {
    return texture(ramp, vec2(dot(normal, light) * 0.5 + 0.5, 0.5)).rgb;
}
