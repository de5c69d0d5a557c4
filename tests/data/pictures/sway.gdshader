shader_type canvas_item;

void vertex() {
	VERTEX = 0.7 * VERTEX + vec2(10.0 + 50.0 * (1.0 - UV.y) * (1.0 - UV.y), 30.0 * UV.x * UV.y);
}

void fragment() {
	COLOR.b = SCREEN_UV.x;
	COLOR.a = 0.8;
}
