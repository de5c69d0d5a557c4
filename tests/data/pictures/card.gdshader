shader_type canvas_item;

uniform vec4 tint : source_color = vec4(1.0, 0.5, 0.25, 1.0);

void fragment() {
	vec3 beside = texture(TEXTURE, UV + vec2(0.0, 4.0 * TEXTURE_PIXEL_SIZE.y)).rgb;
	COLOR.rgb = mix(COLOR.rgb * tint.rgb, beside, step(0.5, UV.x));
	COLOR.a = 1.0 - 0.8 * FRAGCOORD.y * SCREEN_PIXEL_SIZE.y;
}
