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
