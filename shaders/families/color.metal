#include <metal_stdlib>
using namespace metal;

// The smallest normal float. A GPU may take a smaller one for 0.
constant float RL_MIN_NORMAL = 1.1754944e-38f;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
constant float RL_MAX_EXPONENT = 120.0f;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
inline float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0f || base == 1.0f;
    return is_one ? 1.0f : (base > 0.0f ? power : 0.0f);
}

// Decodes one sRGB channel to linear light, by the piecewise curve of IEC 61966-2-1.
inline float rl_srgb_to_linear(float x) {
    float curve = rl_clamped_pow((x + 0.055f) / 1.055f, 2.4f);
    return x <= 0.04045f ? x / 12.92f : curve;
}

// Encodes one linear channel as sRGB, by the piecewise curve of IEC 61966-2-1.
inline float rl_linear_to_srgb(float x) {
    // 1.055 * x^(1 / 2.4) - 0.055, arranged so that white stays exactly 1.
    float curve = 1.055f * (rl_clamped_pow(x, 0.41666666f) - 1.0f) + 1.0f;
    return x <= 0.0031308f ? 12.92f * x : curve;
}

// Decodes an sRGB colour to linear light: srgb_to_linear for each channel.
//
// A negative channel stays on the straight piece, as in three.js.
inline float3 rl_srgb_to_linear_rgb(float3 color) {
    return float3(
        rl_srgb_to_linear(color.x),
        rl_srgb_to_linear(color.y),
        rl_srgb_to_linear(color.z)
    );
}

// Encodes a linear colour as sRGB: linear_to_srgb for each channel.
//
// A negative channel stays on the straight piece, as in three.js.
inline float3 rl_linear_to_srgb_rgb(float3 color) {
    return float3(
        rl_linear_to_srgb(color.x),
        rl_linear_to_srgb(color.y),
        rl_linear_to_srgb(color.z)
    );
}

// HSV divides by a colour's value and by its chroma. Up to this much of either, it is a grey.
constant float RL_HSV_MIN_DIVISOR = 1e-30f;

// A colour's hue in turns, its saturation and its value, as in MaterialX.
//
// No transfer curve is applied. A grey has hue 0, and a hue just below red may round up to 1.
inline float3 rl_rgb_to_hsv(float3 color) {
    float value = max(max(color.x, color.y), color.z);
    float chroma = value - min(min(color.x, color.y), color.z);
    // The clamp changes no result. It keeps a compiler from dividing each channel by a tiny chroma.
    float3 differences = min(
        max(float3(color.y - color.z, color.z - color.x, color.x - color.y), float3(-chroma)),
        float3(chroma)
    );
    // How far the hue is from each primary, in sixths of a turn.
    float3 away = differences / max(chroma, RL_HSV_MIN_DIVISOR);
    float unless_red = color.y == value ? 2.0f + away.y : 4.0f + away.z;
    float hue = fract((color.x == value ? away.x : unless_red) / 6.0f);
    float saturation = chroma / max(value, RL_HSV_MIN_DIVISOR);
    bool is_grey = min(value, chroma) <= RL_HSV_MIN_DIVISOR;
    return float3(is_grey ? 0.0f : hue, is_grey ? 0.0f : saturation, value);
}

// MaterialX takes a colour with less saturation than this for a grey.
constant float RL_HSV_MIN_SATURATION = 1e-4f;

// The colour of a hue in turns, a saturation and a value, as in MaterialX.
//
// The hue wraps, and nothing is clamped.
inline float3 rl_hsv_to_rgb(float3 hsv) {
    float sixths = 6.0f * fract(hsv.x);
    float3 away = abs(sixths - float3(3.0f, 2.0f, 4.0f));
    // How much of each channel the pure hue lacks.
    float3 lack = saturate(float3(2.0f - away.x, away.y - 1.0f, away.z - 1.0f));
    float saturation = hsv.y < RL_HSV_MIN_SATURATION ? 0.0f : hsv.y;
    return hsv.z * (1.0f - saturation * lack);
}

// A linear Rec. 709 colour in Oklab, where equal steps look alike: Ottosson 2020.
//
// The components are the lightness, then from green to red, and from blue to yellow. White is (1,
// 0, 0) and black is exactly zero. A colour outside the gamut keeps its signs.
inline float3 rl_linear_to_oklab(float3 color) {
    float3 lms = float3(
        dot(float3(0.41222146f, 0.53633255f, 0.051445995f), color),
        dot(float3(0.2119035f, 0.6806995f, 0.10739695f), color),
        dot(float3(0.08830246f, 0.28171885f, 0.6299787f), color)
    );
    float3 roots = sign(lms)
        * float3(
            rl_clamped_pow(abs(lms.x), 0.33333334f),
            rl_clamped_pow(abs(lms.y), 0.33333334f),
            rl_clamped_pow(abs(lms.z), 0.33333334f)
        );
    return float3(
        dot(float3(0.21045427f, 0.7936178f, -0.004072043f), roots),
        dot(float3(1.9779985f, -2.4285922f, 0.4505937f), roots),
        dot(float3(0.025904043f, 0.7827717f, -0.80867577f), roots)
    );
}

// An Oklab colour in linear Rec. 709, which may lie outside the gamut.
inline float3 rl_oklab_to_linear(float3 lab) {
    float3 roots = float3(
        dot(float3(1.0f, 0.39633778f, 0.21580376f), lab),
        dot(float3(1.0f, -0.105561346f, -0.06385417f), lab),
        dot(float3(1.0f, -0.08948418f, -1.2914855f), lab)
    );
    float3 lms = roots * roots * roots;
    return float3(
        dot(float3(4.0767417f, -3.3077116f, 0.2309699f), lms),
        dot(float3(-1.268438f, 2.6097574f, -0.34131938f), lms),
        dot(float3(-0.004196076f, -0.7034186f, 1.7076147f), lms)
    );
}

// The colour of something that glows at a temperature in [1667, 25000] kelvin.
//
// This is the fit of Kang et al. 2002, as in MaterialX, but for the lower limit. Its luminance is 1
// before a negative channel is raised to 0, so some channel exceeds 1.
inline float3 rl_blackbody(float kelvin) {
    float t = 1000.0f / min(max(kelvin, 1667.0f), 25000.0f);
    bool is_warm = kelvin < 4000.0f;
    float warm_x = ((t * -0.2661239f + -0.234358f) * t + 0.8776956f) * t + 0.17991f;
    float cool_x = ((t * -3.025847f + 2.1070378f) * t + 0.2226347f) * t + 0.24039f;
    // The clamp changes no result, and shows that y is far from 0.
    float x = min(max(is_warm ? warm_x : cool_x, 0.25f), 0.57f);
    float red_y = ((x * -1.1063814f + -1.3481102f) * x + 2.1855583f) * x + -0.20219684f;
    float warm_y = ((x * -0.9549476f + -1.3741859f) * x + 2.09137f) * x + -0.16748866f;
    float cool_y = ((x * 3.081758f + -5.873387f) * x + 3.7511299f) * x + -0.37001482f;
    float y = kelvin < 2222.0f ? red_y : (is_warm ? warm_y : cool_y);
    float3 xyz = float3(x / y, 1.0f, (1.0f - x - y) / y);
    return max(
        float3(
            dot(float3(3.2406f, -1.5372f, -0.4986f), xyz),
            dot(float3(-0.9689f, 1.8758f, 0.0415f), xyz),
            dot(float3(0.0557f, -0.204f, 1.057f), xyz)
        ),
        float3(0.0f)
    );
}

// How bright a linear Rec. 709 colour looks: 0.2126 r + 0.7152 g + 0.0722 b, unclamped.
inline float rl_luminance(float3 color) {
    return dot(float3(0.2126f, 0.7152f, 0.0722f), color);
}

// The plainest tone curve, which greys and flattens: x / (1 + x) in each channel.
//
// It is from Reinhard et al. 2002, applied as in three.js. A negative channel counts as 0, where
// three.js turns one below -1 white. The result is linear.
inline float3 rl_tonemap_reinhard(float3 color) {
    float3 x = max(color, float3(0.0f));
    return x / (1.0f + x);
}

// Just under the least value of the ACES fit's divisor, 0.1904. It changes no result, and shows
// that the divisor is never 0.
constant float RL_ACES_MIN_DIVISOR = 0.19f;

// A contrasty, filmic tone curve that shifts bright hues: three.js's ACESFilmic.
//
// It is Stephen Hill's rational fit between two matrices. three.js first divides the colour by 0.6,
// so for Hill's own curve pass 0.6 times the colour. Negative input is not clamped, and can come
// out bright. The result is linear, in [0, 1].
inline float3 rl_tonemap_aces(float3 color) {
    float3 exposed = color / 0.6f;
    float3 v = float3(
        dot(float3(0.59719f, 0.35458f, 0.04823f), exposed),
        dot(float3(0.076f, 0.90834f, 0.01566f), exposed),
        dot(float3(0.0284f, 0.13383f, 0.83777f), exposed)
    );
    float3 above = v * (v + 0.0245786f) - 9.0537e-5f;
    float3 below = v * (0.983729f * v + 0.432951f) + 0.238081f;
    float3 fitted = above / max(below, float3(RL_ACES_MIN_DIVISOR));
    return saturate(
        float3(
            dot(float3(1.60475f, -0.53108f, -0.07367f), fitted),
            dot(float3(-0.10208f, 1.10813f, -0.00605f), fitted),
            dot(float3(-0.00327f, -0.07276f, 1.07602f), fitted)
        )
    );
}

// The brightest channel from which Khronos PBR Neutral compresses a colour.
constant float RL_NEUTRAL_KNEE = 0.76f;

// A tone curve that keeps hues, and all but the brightest colours: Khronos PBR Neutral.
//
// It takes off up to 0.04, which a dielectric's highlight adds. From a brightest channel of 0.76
// on, it compresses the colour and fades it to white. A negative channel counts as 0. The result is
// linear, in [0, 1].
inline float3 rl_tonemap_neutral(float3 color) {
    float3 x = max(color, float3(0.0f));
    float least = min(min(min(x.x, x.y), x.z), 0.08f);
    float3 lowered = x - (least - 6.25f * least * least);
    float brightest = max(max(lowered.x, lowered.y), lowered.z);
    float peak = max(brightest, RL_NEUTRAL_KNEE);
    float new_peak = 1.0f - 0.0576f / (peak - 0.52f);
    float saturation = 1.0f / (1.0f + 0.15f * (peak - new_peak));
    float3 compressed = mix(float3(new_peak), lowered * (new_peak / peak), saturation);
    return brightest < RL_NEUTRAL_KNEE ? lowered : compressed;
}

// three.js's floor under AgX's logarithm, far below its black.
constant float RL_AGX_MIN_LIGHT = 1e-10f;

// A soft, filmic tone curve in which every bright colour fades to white: three.js's AgX.
//
// It is Troy Sobotka's AgX with Benjamin Wrensch's polynomial for its S curve over 16.5 stops, and
// no look. Negative input is not clamped. The result is linear: black stays 0, and white ends at
// 0.997.
inline float3 rl_tonemap_agx(float3 color) {
    float3 wide = float3(
        dot(float3(0.6274f, 0.3293f, 0.0433f), color),
        dot(float3(0.0691f, 0.9195f, 0.0113f), color),
        dot(float3(0.0164f, 0.088f, 0.8956f), color)
    );
    float3 inset = float3(
        dot(float3(0.85662717f, 0.09512124f, 0.048251607f), wide),
        dot(float3(0.13731897f, 0.761242f, 0.10143904f), wide),
        dot(float3(0.11189821f, 0.076799415f, 0.81130236f), wide)
    );
    float3 u = saturate((log2(max(inset, float3(RL_AGX_MIN_LIGHT))) + 12.47393f) / 16.499998f);
    float3 cubic = ((15.5f * u - 40.14f) * u + 31.96f) * u - 6.868f;
    float3 curved = ((cubic * u + 0.4298f) * u + 0.1191f) * u - 0.00232f;
    float3 outset = float3(
        dot(float3(1.1271006f, -0.11060664f, -0.016493939f), curved),
        dot(float3(-0.14132977f, 1.1578237f, -0.016493939f), curved),
        dot(float3(-0.14132977f, -0.11060664f, 1.2519364f), curved)
    );
    float3 decoded = float3(
        rl_clamped_pow(outset.x, 2.2f),
        rl_clamped_pow(outset.y, 2.2f),
        rl_clamped_pow(outset.z, 2.2f)
    );
    return saturate(
        float3(
            dot(float3(1.6605f, -0.5876f, -0.0728f), decoded),
            dot(float3(-0.1246f, 1.1329f, -0.0083f), decoded),
            dot(float3(-0.0182f, -0.1006f, 1.1187f), decoded)
        )
    );
}
