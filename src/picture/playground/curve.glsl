// A point of the axis, then its sine and cosine as an angle.
layout(location = 0) in vec3 along;
out vec3 traced;

void main() {{
    vec3 moved = vec3(along.y, 0.0, along.z);
    stand_at(mat4x3({point}));
{call}    traced = {value};
    gl_PointSize = 1.0;
}}
