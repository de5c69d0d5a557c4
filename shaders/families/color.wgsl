// The smallest normal float. A GPU may take a smaller one for 0.
const RL_MIN_NORMAL: f32 = 1.1754944e-38;

// A power stops at 2 to this, which leaves a GPU room to divide by it.
const RL_MAX_EXPONENT: f32 = 120.0;

// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
fn rl_clamped_pow(base: f32, exponent: f32) -> f32 {
    // log2 is undefined at 0, and exp2 where it overflows.
    let logarithm = log2(max(base, RL_MIN_NORMAL));
    let power = exp2(min(exponent * logarithm, RL_MAX_EXPONENT));
    // The corners are chosen, not computed, so that they are exact on every GPU.
    let is_one = exponent <= 0.0 || base == 1.0;
    return select(select(0.0, power, base > 0.0), 1.0, is_one);
}

// Decodes one sRGB channel to linear light, by the piecewise curve of IEC 61966-2-1.
fn rl_srgb_to_linear(x: f32) -> f32 {
    let curve = rl_clamped_pow((x + 0.055) / 1.055, 2.4);
    return select(curve, x / 12.92, x <= 0.04045);
}

// Encodes one linear channel as sRGB, by the piecewise curve of IEC 61966-2-1.
fn rl_linear_to_srgb(x: f32) -> f32 {
    // 1.055 * x^(1 / 2.4) - 0.055, arranged so that white stays exactly 1.
    let curve = 1.055 * (rl_clamped_pow(x, 0.41666666) - 1.0) + 1.0;
    return select(curve, 12.92 * x, x <= 0.0031308);
}

// Decodes an sRGB colour to linear light: srgb_to_linear for each channel.
//
// A negative channel stays on the straight piece, as in three.js.
fn rl_srgb_to_linear_rgb(color: vec3f) -> vec3f {
    return vec3f(
        rl_srgb_to_linear(color.x),
        rl_srgb_to_linear(color.y),
        rl_srgb_to_linear(color.z)
    );
}

// Encodes a linear colour as sRGB: linear_to_srgb for each channel.
//
// A negative channel stays on the straight piece, as in three.js.
fn rl_linear_to_srgb_rgb(color: vec3f) -> vec3f {
    return vec3f(
        rl_linear_to_srgb(color.x),
        rl_linear_to_srgb(color.y),
        rl_linear_to_srgb(color.z)
    );
}

// HSV divides by a colour's value and by its chroma. Up to this much of either, it is a grey.
const RL_HSV_MIN_DIVISOR: f32 = 1e-30;

// A colour's hue in turns, its saturation and its value, as in MaterialX.
//
// No transfer curve is applied. A grey has hue 0, and a hue just below red may round up to 1.
fn rl_rgb_to_hsv(color: vec3f) -> vec3f {
    let value = max(max(color.x, color.y), color.z);
    let chroma = value - min(min(color.x, color.y), color.z);
    // The clamp changes no result. It keeps a compiler from dividing each channel by a tiny chroma.
    let differences = min(
        max(vec3f(color.y - color.z, color.z - color.x, color.x - color.y), vec3f(-chroma)),
        vec3f(chroma)
    );
    // How far the hue is from each primary, in sixths of a turn.
    let away = differences / max(chroma, RL_HSV_MIN_DIVISOR);
    let unless_red = select(4.0 + away.z, 2.0 + away.y, color.y == value);
    let hue = fract(select(unless_red, away.x, color.x == value) / 6.0);
    let saturation = chroma / max(value, RL_HSV_MIN_DIVISOR);
    let is_grey = min(value, chroma) <= RL_HSV_MIN_DIVISOR;
    return vec3f(select(hue, 0.0, is_grey), select(saturation, 0.0, is_grey), value);
}

// MaterialX takes a colour with less saturation than this for a grey.
const RL_HSV_MIN_SATURATION: f32 = 1e-4;

// The colour of a hue in turns, a saturation and a value, as in MaterialX.
//
// The hue wraps, and nothing is clamped.
fn rl_hsv_to_rgb(hsv: vec3f) -> vec3f {
    let sixths = 6.0 * fract(hsv.x);
    let away = abs(sixths - vec3f(3.0, 2.0, 4.0));
    // How much of each channel the pure hue lacks.
    let lack = saturate(vec3f(2.0 - away.x, away.y - 1.0, away.z - 1.0));
    let saturation = select(hsv.y, 0.0, hsv.y < RL_HSV_MIN_SATURATION);
    return hsv.z * (1.0 - saturation * lack);
}

// A linear Rec. 709 colour in Oklab, where equal steps look alike: Ottosson 2020.
//
// The components are the lightness, then from green to red, and from blue to yellow. White is (1,
// 0, 0) and black is exactly zero. A colour outside the gamut keeps its signs.
fn rl_linear_to_oklab(color: vec3f) -> vec3f {
    let lms = vec3f(
        dot(vec3f(0.41222146, 0.53633255, 0.051445995), color),
        dot(vec3f(0.2119035, 0.6806995, 0.10739695), color),
        dot(vec3f(0.08830246, 0.28171885, 0.6299787), color)
    );
    let roots = sign(lms)
        * vec3f(
            rl_clamped_pow(abs(lms.x), 0.33333334),
            rl_clamped_pow(abs(lms.y), 0.33333334),
            rl_clamped_pow(abs(lms.z), 0.33333334)
        );
    return vec3f(
        dot(vec3f(0.21045427, 0.7936178, -0.004072043), roots),
        dot(vec3f(1.9779985, -2.4285922, 0.4505937), roots),
        dot(vec3f(0.025904043, 0.7827717, -0.80867577), roots)
    );
}

// An Oklab colour in linear Rec. 709, which may lie outside the gamut.
fn rl_oklab_to_linear(lab: vec3f) -> vec3f {
    let roots = vec3f(
        dot(vec3f(1.0, 0.39633778, 0.21580376), lab),
        dot(vec3f(1.0, -0.105561346, -0.06385417), lab),
        dot(vec3f(1.0, -0.08948418, -1.2914855), lab)
    );
    let lms = roots * roots * roots;
    return vec3f(
        dot(vec3f(4.0767417, -3.3077116, 0.2309699), lms),
        dot(vec3f(-1.268438, 2.6097574, -0.34131938), lms),
        dot(vec3f(-0.004196076, -0.7034186, 1.7076147), lms)
    );
}

// The colour of something that glows at a temperature in [1667, 25000] kelvin.
//
// This is the fit of Kang et al. 2002, as in MaterialX, but for the lower limit. Its luminance is 1
// before a negative channel is raised to 0, so some channel exceeds 1.
fn rl_blackbody(kelvin: f32) -> vec3f {
    let t = 1000.0 / min(max(kelvin, 1667.0), 25000.0);
    let is_warm = kelvin < 4000.0;
    let warm_x = ((t * -0.2661239 + -0.234358) * t + 0.8776956) * t + 0.17991;
    let cool_x = ((t * -3.025847 + 2.1070378) * t + 0.2226347) * t + 0.24039;
    // The clamp changes no result, and shows that y is far from 0.
    let x = min(max(select(cool_x, warm_x, is_warm), 0.25), 0.57);
    let red_y = ((x * -1.1063814 + -1.3481102) * x + 2.1855583) * x + -0.20219684;
    let warm_y = ((x * -0.9549476 + -1.3741859) * x + 2.09137) * x + -0.16748866;
    let cool_y = ((x * 3.081758 + -5.873387) * x + 3.7511299) * x + -0.37001482;
    let y = select(select(cool_y, warm_y, is_warm), red_y, kelvin < 2222.0);
    let xyz = vec3f(x / y, 1.0, (1.0 - x - y) / y);
    return max(
        vec3f(
            dot(vec3f(3.2406, -1.5372, -0.4986), xyz),
            dot(vec3f(-0.9689, 1.8758, 0.0415), xyz),
            dot(vec3f(0.0557, -0.204, 1.057), xyz)
        ),
        vec3f(0.0)
    );
}

// How bright a linear Rec. 709 colour looks: 0.2126 r + 0.7152 g + 0.0722 b, unclamped.
fn rl_luminance(color: vec3f) -> f32 {
    return dot(vec3f(0.2126, 0.7152, 0.0722), color);
}

// The plainest tone curve, which greys and flattens: x / (1 + x) in each channel.
//
// It is from Reinhard et al. 2002, applied as in three.js. A negative channel counts as 0, where
// three.js turns one below -1 white. The result is linear.
fn rl_tonemap_reinhard(color: vec3f) -> vec3f {
    let x = max(color, vec3f(0.0));
    return x / (1.0 + x);
}

// Just under the least value of the ACES fit's divisor, 0.1904. It changes no result, and shows
// that the divisor is never 0.
const RL_ACES_MIN_DIVISOR: f32 = 0.19;

// A contrasty, filmic tone curve that shifts bright hues: three.js's ACESFilmic.
//
// It is Stephen Hill's rational fit between two matrices. three.js first divides the colour by 0.6,
// so for Hill's own curve pass 0.6 times the colour. Negative input is not clamped, and can come
// out bright. The result is linear, in [0, 1].
fn rl_tonemap_aces(color: vec3f) -> vec3f {
    let exposed = color / 0.6;
    let v = vec3f(
        dot(vec3f(0.59719, 0.35458, 0.04823), exposed),
        dot(vec3f(0.076, 0.90834, 0.01566), exposed),
        dot(vec3f(0.0284, 0.13383, 0.83777), exposed)
    );
    let above = v * (v + 0.0245786) - 9.0537e-5;
    let below = v * (0.983729 * v + 0.432951) + 0.238081;
    let fitted = above / max(below, vec3f(RL_ACES_MIN_DIVISOR));
    return saturate(
        vec3f(
            dot(vec3f(1.60475, -0.53108, -0.07367), fitted),
            dot(vec3f(-0.10208, 1.10813, -0.00605), fitted),
            dot(vec3f(-0.00327, -0.07276, 1.07602), fitted)
        )
    );
}

// The brightest channel from which Khronos PBR Neutral compresses a colour.
const RL_NEUTRAL_KNEE: f32 = 0.76;

// A tone curve that keeps hues, and all but the brightest colours: Khronos PBR Neutral.
//
// It takes off up to 0.04, which a dielectric's highlight adds. From a brightest channel of 0.76
// on, it compresses the colour and fades it to white. A negative channel counts as 0. The result is
// linear, in [0, 1].
fn rl_tonemap_neutral(color: vec3f) -> vec3f {
    let x = max(color, vec3f(0.0));
    let least = min(min(min(x.x, x.y), x.z), 0.08);
    let lowered = x - (least - 6.25 * least * least);
    let brightest = max(max(lowered.x, lowered.y), lowered.z);
    let peak = max(brightest, RL_NEUTRAL_KNEE);
    let new_peak = 1.0 - 0.0576 / (peak - 0.52);
    let saturation = 1.0 / (1.0 + 0.15 * (peak - new_peak));
    let compressed = mix(vec3f(new_peak), lowered * (new_peak / peak), saturation);
    return select(compressed, lowered, brightest < RL_NEUTRAL_KNEE);
}

// three.js's floor under AgX's logarithm, far below its black.
const RL_AGX_MIN_LIGHT: f32 = 1e-10;

// A soft, filmic tone curve in which every bright colour fades to white: three.js's AgX.
//
// It is Troy Sobotka's AgX with Benjamin Wrensch's polynomial for its S curve over 16.5 stops, and
// no look. Negative input is not clamped. The result is linear: black stays 0, and white ends at
// 0.997.
fn rl_tonemap_agx(color: vec3f) -> vec3f {
    let wide = vec3f(
        dot(vec3f(0.6274, 0.3293, 0.0433), color),
        dot(vec3f(0.0691, 0.9195, 0.0113), color),
        dot(vec3f(0.0164, 0.088, 0.8956), color)
    );
    let inset = vec3f(
        dot(vec3f(0.85662717, 0.09512124, 0.048251607), wide),
        dot(vec3f(0.13731897, 0.761242, 0.10143904), wide),
        dot(vec3f(0.11189821, 0.076799415, 0.81130236), wide)
    );
    let u = saturate((log2(max(inset, vec3f(RL_AGX_MIN_LIGHT))) + 12.47393) / 16.499998);
    let cubic = ((15.5 * u - 40.14) * u + 31.96) * u - 6.868;
    let curved = ((cubic * u + 0.4298) * u + 0.1191) * u - 0.00232;
    let outset = vec3f(
        dot(vec3f(1.1271006, -0.11060664, -0.016493939), curved),
        dot(vec3f(-0.14132977, 1.1578237, -0.016493939), curved),
        dot(vec3f(-0.14132977, -0.11060664, 1.2519364), curved)
    );
    let decoded = vec3f(
        rl_clamped_pow(outset.x, 2.2),
        rl_clamped_pow(outset.y, 2.2),
        rl_clamped_pow(outset.z, 2.2)
    );
    return saturate(
        vec3f(
            dot(vec3f(1.6605, -0.5876, -0.0728), decoded),
            dot(vec3f(-0.1246, 1.1329, -0.0083), decoded),
            dot(vec3f(-0.0182, -0.1006, 1.1187), decoded)
        )
    );
}
