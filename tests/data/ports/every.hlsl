struct Surface {
    half3 albedo;
    float gloss;
};

static const float3x3 MIXER = float3x3(1, 2, 3, 4, 5, 6, 7, 8, 10);
static const Surface PLAIN = { half3(0.5, 0.25, 1.0), 2.0 };

float4 _Tint;
Texture2D _MainTex;
SamplerState sampler_MainTex;

Surface polish(Surface s, float by) {
    s.gloss *= by;
    return s;
}

float3 rows(float3 v) {
    float3x3 m = MIXER;
    m[1] = v;
    m._m20 = 0.5;
    return mul(m, v) + mul(v, m * m) + mul(m, MIXER)[2];
}

half4 halves(half3 color, float x) {
    Surface s = polish(PLAIN, x);
    Surface blank = (Surface)0;
    half3 lit = lerp(color, s.albedo, saturate(x)) * _Tint.rgb;
    lit += frac(x * 0.3) * fmod(color, 0.4) + blank.gloss;
    return half4(lit, s.gloss);
}

float3 whole_numbers(int a, uint u) {
    float sine, cosine;
    sincos(a, sine, cosine);
    float2 picked = float2(a, u) > 2 ? sine : cosine;
    return float3(a % 3 + (a << (u * 9)) % 100, countbits(u) + picked.x, picked.y);
}

float4 clipped(float2 uv) {
    float4 color = _MainTex.Sample(sampler_MainTex, uv);
    clip(color.a - 0.25);
    return color;
}
