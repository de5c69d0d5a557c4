#include <metal_stdlib>
using namespace metal;

constant float SPREAD = 0.75f;

void exchange(thread float& a, thread float& b) {
    float kept = a;
    a = b;
    b = kept * SPREAD;
}

float2 references(float2 v, int n) {
    float list[2] = {v.x, v.y};
    exchange(list[0], list[1]);
    return float2(list[0], list[1]) * float(n % 2);
}

half3 signs(half3 color, float x) {
    return color * half(copysign(2.0f, x)) + half(round(x) + rsqrt(4.0f + x));
}

float4 level_two(texture2d<float> image, sampler smooth_one, float2 uv) {
    return image.sample(smooth_one, uv, level(2.0f)) * float(image.get_width());
}
