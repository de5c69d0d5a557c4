// The ISPC peer, on ISPC's standard library. The works in speed/ have the layout of each work's numbers.

typedef float<3> vec3;

#define WORK(name) \
    export void name(const float *uniform planes[], const uniform float given[], \
                     float *uniform results[], uniform int len)

// Local copies, so that a store cannot be taken to change a pointer or a uniform.
#define COPY(type, to, from, count) \
    type to[count]; \
    for (uniform int k = 0; k < count; k++) to[k] = from[k];
#define SETUP(inputs, uniforms) \
    COPY(const float *uniform, p, planes, inputs) \
    COPY(uniform float, u, given, uniforms) \
    float *uniform out = results[0];
#define LOAD3(first) vec(p[first][i], p[first + 1][i], p[first + 2][i])
#define UNIFORM3(from, first) vec(from[first], from[first + 1], from[first + 2])

static inline vec3 vec(float x, float y, float z) {
    vec3 v = {x, y, z};
    return v;
}

static inline float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline float saturate(float x) { return clamp(x, 0.f, 1.f); }

static inline float ease(float ramp) {
    float t = saturate(ramp);
    return t * t * (3.f - 2.f * t);
}

static inline float lobe(vec3 n, vec3 l, vec3 v, uniform float shininess) {
    vec3 h = l + v;
    return pow(saturate(dot(n, h) * rsqrt(max(dot(h, h), 1e-12f))), (float)shininess);
}

static inline float falloff(float d2, uniform float inverse_range2) {
    float ratio = d2 * inverse_range2;
    float window = max(1.f - ratio * ratio, 0.f);
    return window * window / d2;
}

WORK(rim) {
    SETUP(6, 1)
    foreach (i = 0 ... len) {
        out[i] = pow(1.f - saturate(dot(LOAD3(0), LOAD3(3))), (float)u[0]);
    }
}

WORK(blinn_phong) {
    SETUP(9, 1)
    foreach (i = 0 ... len) {
        vec3 n = LOAD3(0), l = LOAD3(3);
        out[i] = select(dot(n, l) > 0.f, lobe(n, l, LOAD3(6), u[0]), 0.f);
    }
}

WORK(schlick) {
    SETUP(1, 2)
    foreach (i = 0 ... len) {
        float m = 1.f - saturate(p[0][i]);
        float m2 = m * m;
        out[i] = u[0] + (u[1] - u[0]) * (m2 * m2 * m);
    }
}

WORK(bands) {
    SETUP(1, 2)
    uniform float slope = 1.f / u[1], step = 1.f / (u[0] - 1.f);
    foreach (i = 0 ... len) {
        float s = saturate(p[0][i]) * u[0];
        float k = clamp(floor(s + 0.5f), 1.f, u[0] - 1.f);
        out[i] = (k - 1.f + ease((s - k) * slope + 0.5f)) * step;
    }
}

WORK(spot) {
    SETUP(3, 9)
    uniform float inverse_range2 = 1.f / (u[6] * u[6]);
    uniform float scale = 1.f / (u[7] - u[8]);
    uniform float offset = -u[8] * scale;
    foreach (i = 0 ... len) {
        vec3 d = LOAD3(0) - UNIFORM3(u, 0);
        float d2 = max(dot(d, d), 6.1e-5f);
        float cone = saturate(dot(d, UNIFORM3(u, 3)) * rsqrt(d2) * scale + offset);
        out[i] = falloff(d2, inverse_range2) * cone * cone;
    }
}

WORK(ggx) {
    SETUP(9, 4)
    float *uniform green = results[1];
    float *uniform blue = results[2];
    uniform float a2 = u[3] * u[3] * u[3] * u[3];
    foreach (i = 0 ... len) {
        vec3 n = LOAD3(0), l = LOAD3(3), v = LOAD3(6);
        vec3 h = l + v;
        float scale = rsqrt(max(dot(h, h), 1e-12f));
        float nl = saturate(dot(n, l)), nv = saturate(dot(n, v)), nh = saturate(dot(n, h) * scale);
        float spread = nh * nh * (a2 - 1.f) + 1.f;
        float masking = nl * sqrt(nv * nv * (1.f - a2) + a2) + nv * sqrt(nl * nl * (1.f - a2) + a2);
        float peak = 0.15915494f * a2 / (spread * spread * max(masking, 1e-6f));
        float m = 1.f - saturate(dot(v, h) * scale);
        float m2 = m * m;
        float weight = m2 * m2 * m;
        out[i] = (u[0] + (1.f - u[0]) * weight) * peak;
        green[i] = (u[1] + (1.f - u[1]) * weight) * peak;
        blue[i] = (u[2] + (1.f - u[2]) * weight) * peak;
    }
}

struct Toon {
    float s, shininess, threshold, diffuse, specular, specular_start, rim, rim_start;
};

static inline float toon(const uniform Toon &t, vec3 n, vec3 l, vec3 v, float reach, float edge) {
    float exposure = saturate(dot(n, l)) * reach;
    if (!any(exposure > 0.f)) return 0.f;
    float glint = lobe(n, l, v, t.shininess) * exposure * t.s;
    float rim = edge * pow(exposure, (float)t.threshold);
    float shine = max(ease((glint - t.specular_start) * t.specular), ease((rim - t.rim_start) * t.rim));
    return ease(exposure * t.diffuse) + t.s * shine;
}

WORK(cel) {
    SETUP(9, 21)
    float *uniform green = results[1];
    float *uniform blue = results[2];
    uniform Toon t = {u[0], pow(2.f, 10.f * u[0] + 1.f), u[1], 1.f / u[2], 1.f / (u[0] * u[3]),
                      (1.f - u[0]) * u[3] + u[4], 1.f / u[8], u[7] - 0.5f * u[8]};
    uniform float attenuation_slope = 1.f / u[5];
    uniform float inverse_range2[7];
    COPY(uniform float, lamps, (given + 21), 49)
    for (uniform int k = 0; k < 7; k++) inverse_range2[k] = 1.f / (lamps[7 * k + 6] * lamps[7 * k + 6]);
    foreach (i = 0 ... len) {
        vec3 position = LOAD3(0), n = LOAD3(3), v = LOAD3(6);
        float edge = max(1.f - dot(n, v), 0.f);
        vec3 sum = UNIFORM3(u, 12) + UNIFORM3(u, 18) * toon(t, n, UNIFORM3(u, 15), v, 1.f, edge);
        for (uniform int k = 0; k < 7; k++) {
            vec3 d = UNIFORM3(lamps, 7 * k) - position;
            float d2 = max(dot(d, d), 6.1e-5f);
            float reach = ease(falloff(d2, inverse_range2[k]) * attenuation_slope);
            sum = sum + UNIFORM3(lamps, 7 * k + 3) * toon(t, n, d * rsqrt(d2), v, reach, edge);
        }
        out[i] = sum.x * u[9];
        green[i] = sum.y * u[10];
        blue[i] = sum.z * u[11];
    }
}

WORK(mtoon) {
    SETUP(9, 21)
    float *uniform green = results[1];
    float *uniform blue = results[2];
    uniform float slope = 0.5f / (1.f - u[10]);
    uniform float offset = u[9] * slope + 0.5f;
    uniform float inverse_range2[7];
    COPY(uniform float, lamps, (given + 21), 49)
    for (uniform int k = 0; k < 7; k++) inverse_range2[k] = 1.f / (lamps[7 * k + 6] * lamps[7 * k + 6]);
    foreach (i = 0 ... len) {
        vec3 position = LOAD3(0), n = LOAD3(3);
        vec3 shade = UNIFORM3(u, 3), sun = UNIFORM3(u, 18);
        vec3 rise = UNIFORM3(u, 0) - shade;
        vec3 color = UNIFORM3(u, 0) * UNIFORM3(u, 12) + sun * (shade + rise * saturate(dot(n, UNIFORM3(u, 15)) * slope + offset));
        vec3 lighting = UNIFORM3(u, 12) + sun;
        for (uniform int k = 0; k < 7; k++) {
            vec3 d = UNIFORM3(lamps, 7 * k) - position;
            float d2 = max(dot(d, d), 6.1e-5f);
            vec3 arriving = UNIFORM3(lamps, 7 * k + 3) * falloff(d2, inverse_range2[k]);
            color = color + arriving * (shade + rise * saturate(dot(n, d) * rsqrt(d2) * slope + offset));
            lighting = lighting + arriving;
        }
        color = color + UNIFORM3(u, 6) * pow(saturate(1.f - dot(n, LOAD3(6))), (float)u[11]) * lighting;
        out[i] = color.x;
        green[i] = color.y;
        blue[i] = color.z;
    }
}

// A model's sum over the sun and seven lamps, whose numbers start at given[first].
#define UNDER_LIGHTS(first, model) \
    float *uniform green = results[1]; \
    float *uniform blue = results[2]; \
    COPY(uniform float, sun, (given + first), 6) \
    COPY(uniform float, lamps, (given + first + 6), 49) \
    uniform float inverse_range2[7]; \
    for (uniform int k = 0; k < 7; k++) inverse_range2[k] = 1.f / (lamps[7 * k + 6] * lamps[7 * k + 6]); \
    foreach (i = 0 ... len) { \
        vec3 position = LOAD3(0), n = LOAD3(3), v = LOAD3(6); \
        vec3 sum = UNIFORM3(sun, 3) * model(u, n, UNIFORM3(sun, 0), v, 1.f); \
        for (uniform int k = 0; k < 7; k++) { \
            vec3 d = UNIFORM3(lamps, 7 * k) - position; \
            float d2 = max(dot(d, d), 6.1e-5f); \
            sum = sum + UNIFORM3(lamps, 7 * k + 3) * model(u, n, d * rsqrt(d2), v, falloff(d2, inverse_range2[k])); \
        } \
        out[i] = sum.x; \
        green[i] = sum.y; \
        blue[i] = sum.z; \
    }

static inline vec3 metallic_roughness(const uniform float u[], vec3 n, vec3 l, vec3 v, float attenuation) {
    uniform float a2 = u[4] * u[4] * u[4] * u[4];
    vec3 h = l + v, base = UNIFORM3(u, 0);
    float scale = rsqrt(max(dot(h, h), 1e-12f));
    float nl = saturate(dot(n, l)), nv = saturate(dot(n, v)), nh = saturate(dot(n, h) * scale);
    float spread = nh * nh * (a2 - 1.f) + 1.f;
    float masking = nl * sqrt(nv * nv * (1.f - a2) + a2) + nv * sqrt(nl * nl * (1.f - a2) + a2);
    float peak = 0.15915494f * a2 / (spread * spread * max(masking, 1e-6f));
    float m = 1.f - saturate(dot(v, h) * scale);
    float m2 = m * m;
    float weight = m2 * m2 * m;
    vec3 diffuse = base * 0.31830988f;
    vec3 dielectric = diffuse + (peak - diffuse) * (0.04f + 0.96f * weight);
    vec3 metal = (base + (1.f - base) * weight) * peak;
    return (dielectric + (metal - dielectric) * u[3]) * (nl * attenuation);
}

WORK(gltf) {
    SETUP(9, 5)
    UNDER_LIGHTS(5, metallic_roughness)
}

static inline float velvet(const uniform float u[], vec3 n, vec3 l, vec3 v, float attenuation) {
    float nl = dot(n, l);
    float wrapped = saturate((nl + u[0]) * (1.f / (1.f + u[0])));
    float edge = 1.f - saturate(dot(n, v));
    return attenuation * (wrapped * wrapped + u[1] * edge * edge * saturate(-dot(l, v)));
}

WORK(velvet_lit) {
    SETUP(9, 2)
    UNDER_LIGHTS(2, velvet)
}

static inline uint32 turned(uint32 bits, uniform int count) { return bits << count | bits >> (32 - count); }

static inline float corner(int i, int j, int k, float x, float y, float z) {
    uniform uint32 start = 0xdeadbeef + 4 * 3 + 13;
    uint32 a = start + i, b = start + j, c = start + k;
    c = (c ^ b) - turned(b, 14);
    a = (a ^ c) - turned(c, 11);
    b = (b ^ a) - turned(a, 25);
    c = (c ^ b) - turned(b, 16);
    a = (a ^ c) - turned(c, 4);
    b = (b ^ a) - turned(a, 14);
    int h = ((c ^ b) - turned(b, 24)) & 15;
    float u = select(h < 8, x, y), v = select(h < 4, y, select((h | 2) == 14, x, z));
    return select((h & 1) == 0, u, -u) + select((h & 2) == 0, v, -v);
}

static inline float fade(float t) { return t * t * t * (t * (6.f * t - 15.f) + 10.f); }

static inline float lerp(float a, float b, float t) { return a + (b - a) * t; }

static inline float noise(vec3 at) {
    vec3 cell = vec(floor(at.x), floor(at.y), floor(at.z));
    int i = cell.x, j = cell.y, k = cell.z;
    float x = at.x - cell.x, y = at.y - cell.y, z = at.z - cell.z;
    float fx = fade(x), fy = fade(y);
#define EDGE(dj, dk) \
    lerp(corner(i, j + dj, k + dk, x, y - dj, z - dk), corner(i + 1, j + dj, k + dk, x - 1, y - dj, z - dk), fx)
    return 0.982f * lerp(lerp(EDGE(0, 0), EDGE(1, 0), fy), lerp(EDGE(0, 1), EDGE(1, 1), fy), fade(z));
}

WORK(perlin) {
    SETUP(3, 1)
    foreach (i = 0 ... len) {
        out[i] = noise(LOAD3(0));
    }
}

WORK(fractal) {
    SETUP(3, 3)
    foreach (i = 0 ... len) {
        vec3 at = LOAD3(0);
        float sum = 0.f;
        uniform float amplitude = 1.f;
        for (uniform int octave = 0; octave < (uniform int)u[0]; octave++) {
            sum += amplitude * noise(at);
            amplitude *= u[2];
            at = at * u[1];
        }
        out[i] = sum;
    }
}

WORK(waves) {
    SETUP(2, 41)
    float *uniform up = results[1];
    float *uniform along = results[2];
    uniform float dx[8], dz[8], number[8], start[8], radius[8];
    for (uniform int k = 0; k < 8; k++) {
        const uniform float *uniform wave = given + 1 + 5 * k;
        uniform float length = sqrt(wave[0] * wave[0] + wave[1] * wave[1]);
        dx[k] = wave[0] / length;
        dz[k] = wave[1] / length;
        number[k] = 6.2831855f / wave[2];
        start[k] = -number[k] * wave[4] * u[0];
        radius[k] = wave[3] / number[k];
    }
    foreach (i = 0 ... len) {
        float x = p[0][i], z = p[1][i];
        vec3 sum = vec(0.f, 0.f, 0.f);
        for (uniform int k = 0; k < 8; k++) {
            float s, c;
            sincos((dx[k] * x + dz[k] * z) * number[k] + start[k], &s, &c);
            sum = sum + vec(dx[k] * radius[k] * c, radius[k] * s, dz[k] * radius[k] * c);
        }
        out[i] = sum.x;
        up[i] = sum.y;
        along[i] = sum.z;
    }
}
