// rimlight: alpha=0.05:1 normal=unit tint=1,0.5,0.25
vec3 stated(vec3 normal, vec3 tint, float alpha) {
    return normalize(normal) / (tint * alpha);
}

float accepted(float x, float y) {
    float first = 1.0 / x; // rimlight: accept
    // rimlight: accept
    float second = log(y);
    return min(first, second);
}
