#version 300 es
precision highp float;

{library}
{stage}
float signals[{signals}];

// Sets the signals for a point, given as its surface, normal, light and view.
void stand_at(mat4x3 point) {{
{call_stage}}}
