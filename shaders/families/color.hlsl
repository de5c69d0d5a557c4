// The smallest normal float. A GPU may take a smaller one for 0.
static const float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
static const float RL_MAX_EXPONENT = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float base, float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float logarithm = log2(max(base, RL_MIN_NORMAL));
    float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0 || base == 1.0;
    return is_one ? 1.0 : (base > 0.0 ? power : 0.0);
}

// Decodes one sRGB channel to linear light, by the piecewise curve of IEC 61966-2-1.
float rl_srgb_to_linear(float x) {
    float curve = rl_clamped_pow((x + 0.055) / 1.055, 2.4);
    return x <= 0.04045 ? x / 12.92 : curve;
}

// Encodes one linear channel as sRGB, by the piecewise curve of IEC 61966-2-1.
float rl_linear_to_srgb(float x) {
    // 1.055 * x^(1 / 2.4) - 0.055, arranged so that white stays exactly 1.
    float curve = 1.055 * (rl_clamped_pow(x, 0.41666666) - 1.0) + 1.0;
    return x <= 0.0031308 ? 12.92 * x : curve;
}

// Decodes an sRGB colour to linear light: srgb_to_linear for each channel.
//
// A negative channel stays on the straight piece, as in three.js.
float3 rl_srgb_to_linear_rgb(float3 color) {
    return float3(
        rl_srgb_to_linear(color.x),
        rl_srgb_to_linear(color.y),
        rl_srgb_to_linear(color.z)
    );
}

// Encodes a linear colour as sRGB: linear_to_srgb for each channel.
//
// A negative channel stays on the straight piece, as in three.js.
float3 rl_linear_to_srgb_rgb(float3 color) {
    return float3(
        rl_linear_to_srgb(color.x),
        rl_linear_to_srgb(color.y),
        rl_linear_to_srgb(color.z)
    );
}

// HSV divides by a colour's value and by its chroma. Up to this much of either, it is a grey.
static const float RL_HSV_MIN_DIVISOR = 1e-30;

// A colour's hue in turns, its saturation and its value, as in MaterialX.
//
// No transfer curve is applied. A grey has hue 0, and a hue just below red may round up to 1.
float3 rl_rgb_to_hsv(float3 color) {
    float value = max(max(color.x, color.y), color.z);
    float chroma = value - min(min(color.x, color.y), color.z);
    // The clamp changes no result. It keeps a compiler from dividing each channel by a tiny chroma.
    float3 differences = min(
        max(float3(color.y - color.z, color.z - color.x, color.x - color.y), (float3)(-chroma)),
        (float3)chroma
    );
    // How far the hue is from each primary, in sixths of a turn.
    float3 away = differences / max(chroma, RL_HSV_MIN_DIVISOR);
    float unless_red = color.y == value ? 2.0 + away.y : 4.0 + away.z;
    float hue = frac((color.x == value ? away.x : unless_red) / 6.0);
    float saturation = chroma / max(value, RL_HSV_MIN_DIVISOR);
    bool is_grey = min(value, chroma) <= RL_HSV_MIN_DIVISOR;
    return float3(is_grey ? 0.0 : hue, is_grey ? 0.0 : saturation, value);
}

// MaterialX takes a colour with less saturation than this for a grey.
static const float RL_HSV_MIN_SATURATION = 1e-4;

// The colour of a hue in turns, a saturation and a value, as in MaterialX.
//
// The hue wraps, and nothing is clamped.
float3 rl_hsv_to_rgb(float3 hsv) {
    float sixths = 6.0 * frac(hsv.x);
    float3 away = abs(sixths - float3(3.0, 2.0, 4.0));
    // How much of each channel the pure hue lacks.
    float3 lack = saturate(float3(2.0 - away.x, away.y - 1.0, away.z - 1.0));
    float saturation = hsv.y < RL_HSV_MIN_SATURATION ? 0.0 : hsv.y;
    return hsv.z * (1.0 - saturation * lack);
}

// A linear Rec. 709 colour in Oklab, where equal steps look alike: Ottosson 2020.
//
// The components are the lightness, then from green to red, and from blue to yellow. White is (1,
// 0, 0) and black is exactly zero. A colour outside the gamut keeps its signs.
float3 rl_linear_to_oklab(float3 color) {
    float3 lms = float3(
        dot(float3(0.41222146, 0.53633255, 0.051445995), color),
        dot(float3(0.2119035, 0.6806995, 0.10739695), color),
        dot(float3(0.08830246, 0.28171885, 0.6299787), color)
    );
    float3 roots = (float3)sign(lms)
        * float3(
            rl_clamped_pow(abs(lms.x), 0.33333334),
            rl_clamped_pow(abs(lms.y), 0.33333334),
            rl_clamped_pow(abs(lms.z), 0.33333334)
        );
    return float3(
        dot(float3(0.21045427, 0.7936178, -0.004072043), roots),
        dot(float3(1.9779985, -2.4285922, 0.4505937), roots),
        dot(float3(0.025904043, 0.7827717, -0.80867577), roots)
    );
}

// An Oklab colour in linear Rec. 709, which may lie outside the gamut.
float3 rl_oklab_to_linear(float3 lab) {
    float3 roots = float3(
        dot(float3(1.0, 0.39633778, 0.21580376), lab),
        dot(float3(1.0, -0.105561346, -0.06385417), lab),
        dot(float3(1.0, -0.08948418, -1.2914855), lab)
    );
    float3 lms = roots * roots * roots;
    return float3(
        dot(float3(4.0767417, -3.3077116, 0.2309699), lms),
        dot(float3(-1.268438, 2.6097574, -0.34131938), lms),
        dot(float3(-0.004196076, -0.7034186, 1.7076147), lms)
    );
}

// The colour of something that glows at a temperature in [1667, 25000] kelvin.
//
// This is the fit of Kang et al. 2002, as in MaterialX, but for the lower limit. Its luminance is 1
// before a negative channel is raised to 0, so some channel exceeds 1.
float3 rl_blackbody(float kelvin) {
    float t = 1000.0 / min(max(kelvin, 1667.0), 25000.0);
    bool is_warm = kelvin < 4000.0;
    float warm_x = ((t * -0.2661239 + -0.234358) * t + 0.8776956) * t + 0.17991;
    float cool_x = ((t * -3.025847 + 2.1070378) * t + 0.2226347) * t + 0.24039;
    // The clamp changes no result, and shows that y is far from 0.
    float x = min(max(is_warm ? warm_x : cool_x, 0.25), 0.57);
    float red_y = ((x * -1.1063814 + -1.3481102) * x + 2.1855583) * x + -0.20219684;
    float warm_y = ((x * -0.9549476 + -1.3741859) * x + 2.09137) * x + -0.16748866;
    float cool_y = ((x * 3.081758 + -5.873387) * x + 3.7511299) * x + -0.37001482;
    float y = kelvin < 2222.0 ? red_y : (is_warm ? warm_y : cool_y);
    float3 xyz = float3(x / y, 1.0, (1.0 - x - y) / y);
    return max(
        float3(
            dot(float3(3.2406, -1.5372, -0.4986), xyz),
            dot(float3(-0.9689, 1.8758, 0.0415), xyz),
            dot(float3(0.0557, -0.204, 1.057), xyz)
        ),
        (float3)0.0
    );
}

// How bright a linear Rec. 709 colour looks: 0.2126 r + 0.7152 g + 0.0722 b, unclamped.
float rl_luminance(float3 color) {
    return dot(float3(0.2126, 0.7152, 0.0722), color);
}

// The plainest tone curve, which greys and flattens: x / (1 + x) in each channel.
//
// It is from Reinhard et al. 2002, applied as in three.js. A negative channel counts as 0, where
// three.js turns one below -1 white. The result is linear.
float3 rl_tonemap_reinhard(float3 color) {
    float3 x = max(color, (float3)0.0);
    return x / (1.0 + x);
}

// Just under the least value of the ACES fit's divisor, 0.1904. It changes no result, and shows
// that the divisor is never 0.
static const float RL_ACES_MIN_DIVISOR = 0.19;

// A contrasty, filmic tone curve that shifts bright hues: three.js's ACESFilmic.
//
// It is Stephen Hill's rational fit between two matrices. three.js first divides the colour by 0.6,
// so for Hill's own curve pass 0.6 times the colour. Negative input is not clamped, and can come
// out bright. The result is linear, in [0, 1].
float3 rl_tonemap_aces(float3 color) {
    float3 exposed = color / 0.6;
    float3 v = float3(
        dot(float3(0.59719, 0.35458, 0.04823), exposed),
        dot(float3(0.076, 0.90834, 0.01566), exposed),
        dot(float3(0.0284, 0.13383, 0.83777), exposed)
    );
    float3 above = v * (v + 0.0245786) - 9.0537e-5;
    float3 below = v * (0.983729 * v + 0.432951) + 0.238081;
    float3 fitted = above / max(below, (float3)RL_ACES_MIN_DIVISOR);
    return saturate(
        float3(
            dot(float3(1.60475, -0.53108, -0.07367), fitted),
            dot(float3(-0.10208, 1.10813, -0.00605), fitted),
            dot(float3(-0.00327, -0.07276, 1.07602), fitted)
        )
    );
}

// The brightest channel from which Khronos PBR Neutral compresses a colour.
static const float RL_NEUTRAL_KNEE = 0.76;

// A tone curve that keeps hues, and all but the brightest colours: Khronos PBR Neutral.
//
// It takes off up to 0.04, which a dielectric's highlight adds. From a brightest channel of 0.76
// on, it compresses the colour and fades it to white. A negative channel counts as 0. The result is
// linear, in [0, 1].
float3 rl_tonemap_neutral(float3 color) {
    float3 x = max(color, (float3)0.0);
    float least = min(min(min(x.x, x.y), x.z), 0.08);
    float3 lowered = x - (least - 6.25 * least * least);
    float brightest = max(max(lowered.x, lowered.y), lowered.z);
    float peak = max(brightest, RL_NEUTRAL_KNEE);
    float new_peak = 1.0 - 0.0576 / (peak - 0.52);
    float saturation = 1.0 / (1.0 + 0.15 * (peak - new_peak));
    float3 compressed = lerp((float3)new_peak, lowered * (new_peak / peak), saturation);
    return brightest < RL_NEUTRAL_KNEE ? lowered : compressed;
}

// three.js's floor under AgX's logarithm, far below its black.
static const float RL_AGX_MIN_LIGHT = 1e-10;

// A soft, filmic tone curve in which every bright colour fades to white: three.js's AgX.
//
// It is Troy Sobotka's AgX with Benjamin Wrensch's polynomial for its S curve over 16.5 stops, and
// no look. Negative input is not clamped. The result is linear: black stays 0, and white ends at
// 0.997.
float3 rl_tonemap_agx(float3 color) {
    float3 wide = float3(
        dot(float3(0.6274, 0.3293, 0.0433), color),
        dot(float3(0.0691, 0.9195, 0.0113), color),
        dot(float3(0.0164, 0.088, 0.8956), color)
    );
    float3 inset = float3(
        dot(float3(0.85662717, 0.09512124, 0.048251607), wide),
        dot(float3(0.13731897, 0.761242, 0.10143904), wide),
        dot(float3(0.11189821, 0.076799415, 0.81130236), wide)
    );
    float3 u = saturate((log2(max(inset, (float3)RL_AGX_MIN_LIGHT)) + 12.47393) / 16.499998);
    float3 cubic = ((15.5 * u - 40.14) * u + 31.96) * u - 6.868;
    float3 curved = ((cubic * u + 0.4298) * u + 0.1191) * u - 0.00232;
    float3 outset = float3(
        dot(float3(1.1271006, -0.11060664, -0.016493939), curved),
        dot(float3(-0.14132977, 1.1578237, -0.016493939), curved),
        dot(float3(-0.14132977, -0.11060664, 1.2519364), curved)
    );
    float3 decoded = float3(
        rl_clamped_pow(outset.x, 2.2),
        rl_clamped_pow(outset.y, 2.2),
        rl_clamped_pow(outset.z, 2.2)
    );
    return saturate(
        float3(
            dot(float3(1.6605, -0.5876, -0.0728), decoded),
            dot(float3(-0.1246, 1.1329, -0.0083), decoded),
            dot(float3(-0.0182, -0.1006, 1.1187), decoded)
        )
    );
}
