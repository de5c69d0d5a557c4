shader_type spatial;

uniform sampler2D grain;
uniform float amount = 0.5;

float rings(vec2 uv, int count) {
    mediump float sum = 0.0;
    for (int i = 0; i < min(count, 5); i++) {
        sum += sin(length(uv) * TAU * float(i)) * amount;
    }
    return sum;
}

void fragment() {
    ALBEDO = texture(grain, UV).rgb * rings(UV, 3);
    ROUGHNESS *= amount;
}
