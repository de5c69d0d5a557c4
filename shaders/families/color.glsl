// The smallest normal float. A GPU may take a smaller one for 0.
const highp float RL_MIN_NORMAL = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const highp float RL_MAX_EXPONENT = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
highp float rl_clamped_pow(highp float base, highp float exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    highp float logarithm = log2(max(base, RL_MIN_NORMAL));
    highp float power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool is_one = exponent <= 0.0 || base == 1.0;
    return is_one ? 1.0 : (base > 0.0 ? power : 0.0);
}

// Decodes one sRGB channel to linear light, by the piecewise curve of IEC 61966-2-1.
highp float rl_srgb_to_linear(highp float x) {
    highp float curve = rl_clamped_pow((x + 0.055) / 1.055, 2.4);
    return x <= 0.04045 ? x / 12.92 : curve;
}

// Encodes one linear channel as sRGB, by the piecewise curve of IEC 61966-2-1.
highp float rl_linear_to_srgb(highp float x) {
    // 1.055 * x^(1 / 2.4) - 0.055, arranged so that white stays exactly 1.
    highp float curve = 1.055 * (rl_clamped_pow(x, 0.41666666) - 1.0) + 1.0;
    return x <= 0.0031308 ? 12.92 * x : curve;
}

// Decodes an sRGB colour to linear light: srgb_to_linear for each channel.
//
// A negative channel stays on the straight piece, as in three.js.
highp vec3 rl_srgb_to_linear_rgb(highp vec3 color) {
    return vec3(rl_srgb_to_linear(color.x), rl_srgb_to_linear(color.y), rl_srgb_to_linear(color.z));
}

// Encodes a linear colour as sRGB: linear_to_srgb for each channel.
//
// A negative channel stays on the straight piece, as in three.js.
highp vec3 rl_linear_to_srgb_rgb(highp vec3 color) {
    return vec3(rl_linear_to_srgb(color.x), rl_linear_to_srgb(color.y), rl_linear_to_srgb(color.z));
}

// HSV divides by a colour's value and by its chroma. Up to this much of either, it is a grey.
const highp float RL_HSV_MIN_DIVISOR = 1e-30;

// A colour's hue in turns, its saturation and its value, as in MaterialX.
//
// No transfer curve is applied. A grey has hue 0, and a hue just below red may round up to 1.
highp vec3 rl_rgb_to_hsv(highp vec3 color) {
    highp float value = max(max(color.x, color.y), color.z);
    highp float chroma = value - min(min(color.x, color.y), color.z);
    // The clamp changes no result. It keeps a compiler from dividing each channel by a tiny chroma.
    highp vec3 differences = min(
        max(vec3(color.y - color.z, color.z - color.x, color.x - color.y), vec3(-chroma)),
        vec3(chroma)
    );
    // How far the hue is from each primary, in sixths of a turn.
    highp vec3 away = differences / max(chroma, RL_HSV_MIN_DIVISOR);
    highp float unless_red = color.y == value ? 2.0 + away.y : 4.0 + away.z;
    highp float hue = fract((color.x == value ? away.x : unless_red) / 6.0);
    highp float saturation = chroma / max(value, RL_HSV_MIN_DIVISOR);
    bool is_grey = min(value, chroma) <= RL_HSV_MIN_DIVISOR;
    return vec3(is_grey ? 0.0 : hue, is_grey ? 0.0 : saturation, value);
}

// MaterialX takes a colour with less saturation than this for a grey.
const highp float RL_HSV_MIN_SATURATION = 1e-4;

// The colour of a hue in turns, a saturation and a value, as in MaterialX.
//
// The hue wraps, and nothing is clamped.
highp vec3 rl_hsv_to_rgb(highp vec3 hsv) {
    highp float sixths = 6.0 * fract(hsv.x);
    highp vec3 away = abs(sixths - vec3(3.0, 2.0, 4.0));
    // How much of each channel the pure hue lacks.
    highp vec3 lack = clamp(vec3(2.0 - away.x, away.y - 1.0, away.z - 1.0), 0.0, 1.0);
    highp float saturation = hsv.y < RL_HSV_MIN_SATURATION ? 0.0 : hsv.y;
    return hsv.z * (1.0 - saturation * lack);
}

// A linear Rec. 709 colour in Oklab, where equal steps look alike: Ottosson 2020.
//
// The components are the lightness, then from green to red, and from blue to yellow. White is (1,
// 0, 0) and black is exactly zero. A colour outside the gamut keeps its signs.
highp vec3 rl_linear_to_oklab(highp vec3 color) {
    highp vec3 lms = vec3(
        dot(vec3(0.41222146, 0.53633255, 0.051445995), color),
        dot(vec3(0.2119035, 0.6806995, 0.10739695), color),
        dot(vec3(0.08830246, 0.28171885, 0.6299787), color)
    );
    highp vec3 roots = sign(lms)
        * vec3(
            rl_clamped_pow(abs(lms.x), 0.33333334),
            rl_clamped_pow(abs(lms.y), 0.33333334),
            rl_clamped_pow(abs(lms.z), 0.33333334)
        );
    return vec3(
        dot(vec3(0.21045427, 0.7936178, -0.004072043), roots),
        dot(vec3(1.9779985, -2.4285922, 0.4505937), roots),
        dot(vec3(0.025904043, 0.7827717, -0.80867577), roots)
    );
}

// An Oklab colour in linear Rec. 709, which may lie outside the gamut.
highp vec3 rl_oklab_to_linear(highp vec3 lab) {
    highp vec3 roots = vec3(
        dot(vec3(1.0, 0.39633778, 0.21580376), lab),
        dot(vec3(1.0, -0.105561346, -0.06385417), lab),
        dot(vec3(1.0, -0.08948418, -1.2914855), lab)
    );
    highp vec3 lms = roots * roots * roots;
    return vec3(
        dot(vec3(4.0767417, -3.3077116, 0.2309699), lms),
        dot(vec3(-1.268438, 2.6097574, -0.34131938), lms),
        dot(vec3(-0.004196076, -0.7034186, 1.7076147), lms)
    );
}

// The colour of something that glows at a temperature in [1667, 25000] kelvin.
//
// This is the fit of Kang et al. 2002, as in MaterialX, but for the lower limit. Its luminance is 1
// before a negative channel is raised to 0, so some channel exceeds 1.
highp vec3 rl_blackbody(highp float kelvin) {
    highp float t = 1000.0 / min(max(kelvin, 1667.0), 25000.0);
    bool is_warm = kelvin < 4000.0;
    highp float warm_x = ((t * -0.2661239 + -0.234358) * t + 0.8776956) * t + 0.17991;
    highp float cool_x = ((t * -3.025847 + 2.1070378) * t + 0.2226347) * t + 0.24039;
    // The clamp changes no result, and shows that y is far from 0.
    highp float x = min(max(is_warm ? warm_x : cool_x, 0.25), 0.57);
    highp float red_y = ((x * -1.1063814 + -1.3481102) * x + 2.1855583) * x + -0.20219684;
    highp float warm_y = ((x * -0.9549476 + -1.3741859) * x + 2.09137) * x + -0.16748866;
    highp float cool_y = ((x * 3.081758 + -5.873387) * x + 3.7511299) * x + -0.37001482;
    highp float y = kelvin < 2222.0 ? red_y : (is_warm ? warm_y : cool_y);
    highp vec3 xyz = vec3(x / y, 1.0, (1.0 - x - y) / y);
    return max(
        vec3(
            dot(vec3(3.2406, -1.5372, -0.4986), xyz),
            dot(vec3(-0.9689, 1.8758, 0.0415), xyz),
            dot(vec3(0.0557, -0.204, 1.057), xyz)
        ),
        vec3(0.0)
    );
}

// How bright a linear Rec. 709 colour looks: 0.2126 r + 0.7152 g + 0.0722 b, unclamped.
highp float rl_luminance(highp vec3 color) {
    return dot(vec3(0.2126, 0.7152, 0.0722), color);
}

// The plainest tone curve, which greys and flattens: x / (1 + x) in each channel.
//
// It is from Reinhard et al. 2002, applied as in three.js. A negative channel counts as 0, where
// three.js turns one below -1 white. The result is linear.
highp vec3 rl_tonemap_reinhard(highp vec3 color) {
    highp vec3 x = max(color, vec3(0.0));
    return x / (1.0 + x);
}

// Just under the least value of the ACES fit's divisor, 0.1904. It changes no result, and shows
// that the divisor is never 0.
const highp float RL_ACES_MIN_DIVISOR = 0.19;

// A contrasty, filmic tone curve that shifts bright hues: three.js's ACESFilmic.
//
// It is Stephen Hill's rational fit between two matrices. three.js first divides the colour by 0.6,
// so for Hill's own curve pass 0.6 times the colour. Negative input is not clamped, and can come
// out bright. The result is linear, in [0, 1].
highp vec3 rl_tonemap_aces(highp vec3 color) {
    highp vec3 exposed = color / 0.6;
    highp vec3 v = vec3(
        dot(vec3(0.59719, 0.35458, 0.04823), exposed),
        dot(vec3(0.076, 0.90834, 0.01566), exposed),
        dot(vec3(0.0284, 0.13383, 0.83777), exposed)
    );
    highp vec3 above = v * (v + 0.0245786) - 9.0537e-5;
    highp vec3 below = v * (0.983729 * v + 0.432951) + 0.238081;
    highp vec3 fitted = above / max(below, vec3(RL_ACES_MIN_DIVISOR));
    return clamp(
        vec3(
            dot(vec3(1.60475, -0.53108, -0.07367), fitted),
            dot(vec3(-0.10208, 1.10813, -0.00605), fitted),
            dot(vec3(-0.00327, -0.07276, 1.07602), fitted)
        ),
        0.0,
        1.0
    );
}

// The brightest channel from which Khronos PBR Neutral compresses a colour.
const highp float RL_NEUTRAL_KNEE = 0.76;

// A tone curve that keeps hues, and all but the brightest colours: Khronos PBR Neutral.
//
// It takes off up to 0.04, which a dielectric's highlight adds. From a brightest channel of 0.76
// on, it compresses the colour and fades it to white. A negative channel counts as 0. The result is
// linear, in [0, 1].
highp vec3 rl_tonemap_neutral(highp vec3 color) {
    highp vec3 x = max(color, vec3(0.0));
    highp float least = min(min(min(x.x, x.y), x.z), 0.08);
    highp vec3 lowered = x - (least - 6.25 * least * least);
    highp float brightest = max(max(lowered.x, lowered.y), lowered.z);
    highp float peak = max(brightest, RL_NEUTRAL_KNEE);
    highp float new_peak = 1.0 - 0.0576 / (peak - 0.52);
    highp float saturation = 1.0 / (1.0 + 0.15 * (peak - new_peak));
    highp vec3 compressed = mix(vec3(new_peak), lowered * (new_peak / peak), saturation);
    return brightest < RL_NEUTRAL_KNEE ? lowered : compressed;
}

// three.js's floor under AgX's logarithm, far below its black.
const highp float RL_AGX_MIN_LIGHT = 1e-10;

// A soft, filmic tone curve in which every bright colour fades to white: three.js's AgX.
//
// It is Troy Sobotka's AgX with Benjamin Wrensch's polynomial for its S curve over 16.5 stops, and
// no look. Negative input is not clamped. The result is linear: black stays 0, and white ends at
// 0.997.
highp vec3 rl_tonemap_agx(highp vec3 color) {
    highp vec3 wide = vec3(
        dot(vec3(0.6274, 0.3293, 0.0433), color),
        dot(vec3(0.0691, 0.9195, 0.0113), color),
        dot(vec3(0.0164, 0.088, 0.8956), color)
    );
    highp vec3 inset = vec3(
        dot(vec3(0.85662717, 0.09512124, 0.048251607), wide),
        dot(vec3(0.13731897, 0.761242, 0.10143904), wide),
        dot(vec3(0.11189821, 0.076799415, 0.81130236), wide)
    );
    highp vec3 u = clamp(
        (log2(max(inset, vec3(RL_AGX_MIN_LIGHT))) + 12.47393) / 16.499998,
        0.0,
        1.0
    );
    highp vec3 cubic = ((15.5 * u - 40.14) * u + 31.96) * u - 6.868;
    highp vec3 curved = ((cubic * u + 0.4298) * u + 0.1191) * u - 0.00232;
    highp vec3 outset = vec3(
        dot(vec3(1.1271006, -0.11060664, -0.016493939), curved),
        dot(vec3(-0.14132977, 1.1578237, -0.016493939), curved),
        dot(vec3(-0.14132977, -0.11060664, 1.2519364), curved)
    );
    highp vec3 decoded = vec3(
        rl_clamped_pow(outset.x, 2.2),
        rl_clamped_pow(outset.y, 2.2),
        rl_clamped_pow(outset.z, 2.2)
    );
    return clamp(
        vec3(
            dot(vec3(1.6605, -0.5876, -0.0728), decoded),
            dot(vec3(-0.1246, 1.1329, -0.0083), decoded),
            dot(vec3(-0.0182, -0.1006, 1.1187), decoded)
        ),
        0.0,
        1.0
    );
}
