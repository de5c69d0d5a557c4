// What no random program has: copysign, and names that Rust or the macro has too.
#include <metal_stdlib>
using namespace metal;

constant float context = 2.0;
constant float Edge = 0.25;

struct Default { float Edge; };

float usize(Default value) { return value.Edge * context + Edge; }

uint2 whole(int n, int a, uint u, float x) {
    uint copy_sign = as_type<uint>(copysign(float(n), -x));
    Default own = { x };
    return uint2(copy_sign, as_type<uint>(usize(own)));
}
