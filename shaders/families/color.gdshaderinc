// The smallest normal float. A GPU may take a smaller one for 0.
const float RL_MIN_NORMAL = 1.1755 * 1e-10 * 1e-10 * 1e-10 * 1e-8;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const float RL_MAX_EXPONENT = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
float rl_clamped_pow(float p_base, float p_exponent) {
    // log2 is undefined at 0, and exp2 where it overflows.
    float p_logarithm = log2(max(p_base, RL_MIN_NORMAL));
    float p_power = exp2(min(p_exponent * p_logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    bool p_is_one = p_exponent <= 0.0 || p_base == 1.0;
    return p_is_one ? 1.0 : (p_base > 0.0 ? p_power : 0.0);
}

// Decodes one sRGB channel to linear light, by the piecewise curve of IEC 61966-2-1.
float rl_srgb_to_linear(float p_x) {
    float p_curve = rl_clamped_pow((p_x + 0.055) / 1.055, 2.4);
    return p_x <= 0.04045 ? p_x / 12.92 : p_curve;
}

// Encodes one linear channel as sRGB, by the piecewise curve of IEC 61966-2-1.
float rl_linear_to_srgb(float p_x) {
    // 1.055 * x^(1 / 2.4) - 0.055, arranged so that white stays exactly 1.
    float p_curve = 1.055 * (rl_clamped_pow(p_x, 0.41666666) - 1.0) + 1.0;
    return p_x <= 0.0031308 ? 12.92 * p_x : p_curve;
}

// Decodes an sRGB colour to linear light: srgb_to_linear for each channel.
//
// A negative channel stays on the straight piece, as in three.js.
vec3 rl_srgb_to_linear_rgb(vec3 p_color) {
    return vec3(
        rl_srgb_to_linear(p_color.x),
        rl_srgb_to_linear(p_color.y),
        rl_srgb_to_linear(p_color.z)
    );
}

// Encodes a linear colour as sRGB: linear_to_srgb for each channel.
//
// A negative channel stays on the straight piece, as in three.js.
vec3 rl_linear_to_srgb_rgb(vec3 p_color) {
    return vec3(
        rl_linear_to_srgb(p_color.x),
        rl_linear_to_srgb(p_color.y),
        rl_linear_to_srgb(p_color.z)
    );
}

// HSV divides by a colour's value and by its chroma. Up to this much of either, it is a grey.
const float RL_HSV_MIN_DIVISOR = 1e-10 * 1e-10 * 1e-10;

// A colour's hue in turns, its saturation and its value, as in MaterialX.
//
// No transfer curve is applied. A grey has hue 0, and a hue just below red may round up to 1.
vec3 rl_rgb_to_hsv(vec3 p_color) {
    float p_value = max(max(p_color.x, p_color.y), p_color.z);
    float p_chroma = p_value - min(min(p_color.x, p_color.y), p_color.z);
    // The clamp changes no result. It keeps a compiler from dividing each channel by a tiny chroma.
    vec3 p_differences = min(
        max(
            vec3(p_color.y - p_color.z, p_color.z - p_color.x, p_color.x - p_color.y),
            vec3(-p_chroma)
        ),
        vec3(p_chroma)
    );
    // How far the hue is from each primary, in sixths of a turn.
    vec3 p_away = p_differences / max(p_chroma, RL_HSV_MIN_DIVISOR);
    float p_unless_red = p_color.y == p_value ? 2.0 + p_away.y : 4.0 + p_away.z;
    float p_hue = fract((p_color.x == p_value ? p_away.x : p_unless_red) / 6.0);
    float p_saturation = p_chroma / max(p_value, RL_HSV_MIN_DIVISOR);
    bool p_is_grey = min(p_value, p_chroma) <= RL_HSV_MIN_DIVISOR;
    return vec3(p_is_grey ? 0.0 : p_hue, p_is_grey ? 0.0 : p_saturation, p_value);
}

// MaterialX takes a colour with less saturation than this for a grey.
const float RL_HSV_MIN_SATURATION = 1e-4;

// The colour of a hue in turns, a saturation and a value, as in MaterialX.
//
// The hue wraps, and nothing is clamped.
vec3 rl_hsv_to_rgb(vec3 p_hsv) {
    float p_sixths = 6.0 * fract(p_hsv.x);
    vec3 p_away = abs(p_sixths - vec3(3.0, 2.0, 4.0));
    // How much of each channel the pure hue lacks.
    vec3 p_lack = clamp(vec3(2.0 - p_away.x, p_away.y - 1.0, p_away.z - 1.0), 0.0, 1.0);
    float p_saturation = p_hsv.y < RL_HSV_MIN_SATURATION ? 0.0 : p_hsv.y;
    return p_hsv.z * (1.0 - p_saturation * p_lack);
}

// A linear Rec. 709 colour in Oklab, where equal steps look alike: Ottosson 2020.
//
// The components are the lightness, then from green to red, and from blue to yellow. White is (1,
// 0, 0) and black is exactly zero. A colour outside the gamut keeps its signs.
vec3 rl_linear_to_oklab(vec3 p_color) {
    vec3 p_lms = vec3(
        dot(vec3(0.41222146, 0.53633255, 0.051445995), p_color),
        dot(vec3(0.2119035, 0.6806995, 0.10739695), p_color),
        dot(vec3(0.08830246, 0.28171885, 0.6299787), p_color)
    );
    vec3 p_roots = sign(p_lms)
        * vec3(
            rl_clamped_pow(abs(p_lms.x), 0.33333334),
            rl_clamped_pow(abs(p_lms.y), 0.33333334),
            rl_clamped_pow(abs(p_lms.z), 0.33333334)
        );
    return vec3(
        dot(vec3(0.21045427, 0.7936178, -0.004072043), p_roots),
        dot(vec3(1.9779985, -2.4285922, 0.4505937), p_roots),
        dot(vec3(0.025904043, 0.7827717, -0.80867577), p_roots)
    );
}

// An Oklab colour in linear Rec. 709, which may lie outside the gamut.
vec3 rl_oklab_to_linear(vec3 p_lab) {
    vec3 p_roots = vec3(
        dot(vec3(1.0, 0.39633778, 0.21580376), p_lab),
        dot(vec3(1.0, -0.105561346, -0.06385417), p_lab),
        dot(vec3(1.0, -0.08948418, -1.2914855), p_lab)
    );
    vec3 p_lms = p_roots * p_roots * p_roots;
    return vec3(
        dot(vec3(4.0767417, -3.3077116, 0.2309699), p_lms),
        dot(vec3(-1.268438, 2.6097574, -0.34131938), p_lms),
        dot(vec3(-0.004196076, -0.7034186, 1.7076147), p_lms)
    );
}

// The colour of something that glows at a temperature in [1667, 25000] kelvin.
//
// This is the fit of Kang et al. 2002, as in MaterialX, but for the lower limit. Its luminance is 1
// before a negative channel is raised to 0, so some channel exceeds 1.
vec3 rl_blackbody(float p_kelvin) {
    float p_t = 1000.0 / min(max(p_kelvin, 1667.0), 25000.0);
    bool p_is_warm = p_kelvin < 4000.0;
    float p_warm_x = ((p_t * -0.2661239 + -0.234358) * p_t + 0.8776956) * p_t + 0.17991;
    float p_cool_x = ((p_t * -3.025847 + 2.1070378) * p_t + 0.2226347) * p_t + 0.24039;
    // The clamp changes no result, and shows that y is far from 0.
    float p_x = min(max(p_is_warm ? p_warm_x : p_cool_x, 0.25), 0.57);
    float p_red_y = ((p_x * -1.1063814 + -1.3481102) * p_x + 2.1855583) * p_x + -0.20219684;
    float p_warm_y = ((p_x * -0.9549476 + -1.3741859) * p_x + 2.09137) * p_x + -0.16748866;
    float p_cool_y = ((p_x * 3.081758 + -5.873387) * p_x + 3.7511299) * p_x + -0.37001482;
    float p_y = p_kelvin < 2222.0 ? p_red_y : (p_is_warm ? p_warm_y : p_cool_y);
    vec3 p_xyz = vec3(p_x / p_y, 1.0, (1.0 - p_x - p_y) / p_y);
    return max(
        vec3(
            dot(vec3(3.2406, -1.5372, -0.4986), p_xyz),
            dot(vec3(-0.9689, 1.8758, 0.0415), p_xyz),
            dot(vec3(0.0557, -0.204, 1.057), p_xyz)
        ),
        vec3(0.0)
    );
}

// How bright a linear Rec. 709 colour looks: 0.2126 r + 0.7152 g + 0.0722 b, unclamped.
float rl_luminance(vec3 p_color) {
    return dot(vec3(0.2126, 0.7152, 0.0722), p_color);
}

// The plainest tone curve, which greys and flattens: x / (1 + x) in each channel.
//
// It is from Reinhard et al. 2002, applied as in three.js. A negative channel counts as 0, where
// three.js turns one below -1 white. The result is linear.
vec3 rl_tonemap_reinhard(vec3 p_color) {
    vec3 p_x = max(p_color, vec3(0.0));
    return p_x / (1.0 + p_x);
}

// Just under the least value of the ACES fit's divisor, 0.1904. It changes no result, and shows
// that the divisor is never 0.
const float RL_ACES_MIN_DIVISOR = 0.19;

// A contrasty, filmic tone curve that shifts bright hues: three.js's ACESFilmic.
//
// It is Stephen Hill's rational fit between two matrices. three.js first divides the colour by 0.6,
// so for Hill's own curve pass 0.6 times the colour. Negative input is not clamped, and can come
// out bright. The result is linear, in [0, 1].
vec3 rl_tonemap_aces(vec3 p_color) {
    vec3 p_exposed = p_color / 0.6;
    vec3 p_v = vec3(
        dot(vec3(0.59719, 0.35458, 0.04823), p_exposed),
        dot(vec3(0.076, 0.90834, 0.01566), p_exposed),
        dot(vec3(0.0284, 0.13383, 0.83777), p_exposed)
    );
    vec3 p_above = p_v * (p_v + 0.0245786) - 9.0537e-5;
    vec3 p_below = p_v * (0.983729 * p_v + 0.432951) + 0.238081;
    vec3 p_fitted = p_above / max(p_below, vec3(RL_ACES_MIN_DIVISOR));
    return clamp(
        vec3(
            dot(vec3(1.60475, -0.53108, -0.07367), p_fitted),
            dot(vec3(-0.10208, 1.10813, -0.00605), p_fitted),
            dot(vec3(-0.00327, -0.07276, 1.07602), p_fitted)
        ),
        0.0,
        1.0
    );
}

// The brightest channel from which Khronos PBR Neutral compresses a colour.
const float RL_NEUTRAL_KNEE = 0.76;

// A tone curve that keeps hues, and all but the brightest colours: Khronos PBR Neutral.
//
// It takes off up to 0.04, which a dielectric's highlight adds. From a brightest channel of 0.76
// on, it compresses the colour and fades it to white. A negative channel counts as 0. The result is
// linear, in [0, 1].
vec3 rl_tonemap_neutral(vec3 p_color) {
    vec3 p_x = max(p_color, vec3(0.0));
    float p_least = min(min(min(p_x.x, p_x.y), p_x.z), 0.08);
    vec3 p_lowered = p_x - (p_least - 6.25 * p_least * p_least);
    float p_brightest = max(max(p_lowered.x, p_lowered.y), p_lowered.z);
    float p_peak = max(p_brightest, RL_NEUTRAL_KNEE);
    float p_new_peak = 1.0 - 0.0576 / (p_peak - 0.52);
    float p_saturation = 1.0 / (1.0 + 0.15 * (p_peak - p_new_peak));
    vec3 p_compressed = mix(vec3(p_new_peak), p_lowered * (p_new_peak / p_peak), p_saturation);
    return p_brightest < RL_NEUTRAL_KNEE ? p_lowered : p_compressed;
}

// three.js's floor under AgX's logarithm, far below its black.
const float RL_AGX_MIN_LIGHT = 1e-10;

// A soft, filmic tone curve in which every bright colour fades to white: three.js's AgX.
//
// It is Troy Sobotka's AgX with Benjamin Wrensch's polynomial for its S curve over 16.5 stops, and
// no look. Negative input is not clamped. The result is linear: black stays 0, and white ends at
// 0.997.
vec3 rl_tonemap_agx(vec3 p_color) {
    vec3 p_wide = vec3(
        dot(vec3(0.6274, 0.3293, 0.0433), p_color),
        dot(vec3(0.0691, 0.9195, 0.0113), p_color),
        dot(vec3(0.0164, 0.088, 0.8956), p_color)
    );
    vec3 p_inset = vec3(
        dot(vec3(0.85662717, 0.09512124, 0.048251607), p_wide),
        dot(vec3(0.13731897, 0.761242, 0.10143904), p_wide),
        dot(vec3(0.11189821, 0.076799415, 0.81130236), p_wide)
    );
    vec3 p_u = clamp((log2(max(p_inset, vec3(RL_AGX_MIN_LIGHT))) + 12.47393) / 16.499998, 0.0, 1.0);
    vec3 p_cubic = ((15.5 * p_u - 40.14) * p_u + 31.96) * p_u - 6.868;
    vec3 p_curved = ((p_cubic * p_u + 0.4298) * p_u + 0.1191) * p_u - 0.00232;
    vec3 p_outset = vec3(
        dot(vec3(1.1271006, -0.11060664, -0.016493939), p_curved),
        dot(vec3(-0.14132977, 1.1578237, -0.016493939), p_curved),
        dot(vec3(-0.14132977, -0.11060664, 1.2519364), p_curved)
    );
    vec3 p_decoded = vec3(
        rl_clamped_pow(p_outset.x, 2.2),
        rl_clamped_pow(p_outset.y, 2.2),
        rl_clamped_pow(p_outset.z, 2.2)
    );
    return clamp(
        vec3(
            dot(vec3(1.6605, -0.5876, -0.0728), p_decoded),
            dot(vec3(-0.1246, 1.1329, -0.0083), p_decoded),
            dot(vec3(-0.0182, -0.1006, 1.1187), p_decoded)
        ),
        0.0,
        1.0
    );
}
