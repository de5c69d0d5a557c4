#version 300 es
precision highp float;

{library}
{stage}
float signals[{signals}];
// 1 on a front face and -1 on a back face, and the linear colour of what is behind that.
float scene_facing;
vec3 scene_backdrop;

// Sets the signals for a point, given as its surface, normal, light and view.
void stand_at(mat4x3 point) {{
{call_stage}}}

// The linear colour for a result that is sRGB. One that is not finite stays so.
vec3 scene_decoded(vec3 color) {{
    if (any(isnan(color)) || any(isinf(color))) return color;
    return vec3(rl_srgb_to_linear(color.r), rl_srgb_to_linear(color.g), rl_srgb_to_linear(color.b));
}}
