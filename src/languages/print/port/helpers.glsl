// Division, where x / 0 is x, and so is a quotient that overflows.
int divide_int(int a, int b) {
    if (b == 0 || (b == -1 && a == -2147483647 - 1)) {
        return a;
    }
    return a / b;
}

// Division, where x / 0 is x.
uint divide_uint(uint a, uint b) {
    return a / max(b, 1u);
}

// The remainder with the sign of a, where x % 0 is 0.
int remainder_int(int a, int b) {
    if (b == 0 || b == -1) {
        return 0;
    }
    return a - b * (a / b);
}

// The remainder, where x % 0 is 0.
uint remainder_uint(uint a, uint b) {
    return a % max(b, 1u);
}

// The remainder with the sign of a. The operator % is undefined below 0.
int truncated_remainder(int a, int b) {
    return a - b * (a / b);
}

// A conversion that stops at the ends of the range.
int to_int(float x) {
    return int(clamp(x, -2147483648.0, 2147483520.0));
}

// A conversion that stops at the ends of the range.
uint to_uint(float x) {
    return uint(clamp(x, 0.0, 4294967040.0));
}

// The inverse of a matrix.
mat2 inverse_mat2(mat2 m) {
    mat2 adjugate = mat2(vec2(m[1].y, -m[0].y), vec2(-m[1].x, m[0].x));
    return adjugate * (1.0 / determinant(m));
}

// The inverse of a matrix.
mat3 inverse_mat3(mat3 m) {
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return transpose(cofactors) * (1.0 / determinant(m));
}

// The inverse of a matrix.
mat4 inverse_mat4(mat4 m) {
    vec3 s = cross(m[0].xyz, m[1].xyz);
    vec3 t = cross(m[2].xyz, m[3].xyz);
    vec3 u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
    vec3 v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
    vec4 a = vec4(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t));
    vec4 b = vec4(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t));
    vec4 c = vec4(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s));
    vec4 d = vec4(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s));
    return transpose(mat4(a, b, c, d)) * (1.0 / (dot(s, v) + dot(t, u)));
}

// How many bits are set.
uint count_ones(uint x) {
    x -= (x >> 1u) & 0x55555555u;
    x = (x & 0x33333333u) + ((x >> 2u) & 0x33333333u);
    return (((x + (x >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u;
}

// The bits in reverse order.
uint reversed_bits(uint x) {
    x = ((x >> 1u) & 0x55555555u) | ((x & 0x55555555u) << 1u);
    x = ((x >> 2u) & 0x33333333u) | ((x & 0x33333333u) << 2u);
    x = ((x >> 4u) & 0x0f0f0f0fu) | ((x & 0x0f0f0f0fu) << 4u);
    x = ((x >> 8u) & 0x00ff00ffu) | ((x & 0x00ff00ffu) << 8u);
    return (x >> 16u) | (x << 16u);
}

// The number of the highest bit that is set, or all ones.
uint highest_bit(uint x) {
    x |= x >> 1u;
    x |= x >> 2u;
    x |= x >> 4u;
    x |= x >> 8u;
    return count_ones(x | (x >> 16u)) - 1u;
}

// The number of the highest bit that differs from the sign, or all ones.
uint highest_signed_bit(uint x) {
    return highest_bit(x ^ uint(int(x) >> 31));
}

// The number of the lowest bit that is set, or all ones.
uint lowest_bit(uint x) {
    return highest_bit(x & (~x + 1u));
}

// So many bits from an offset on. The field ends with the last bit.
uint bit_field(uint x, uint offset, uint count) {
    if (offset > 31u || count == 0u) {
        return 0u;
    }
    return (x >> offset) & (0xffffffffu >> (32u - min(count, 32u)));
}

// So many bits from an offset on, with the highest as the sign. The field ends with the last bit.
uint signed_bit_field(uint x, uint offset, uint count) {
    if (offset > 31u || count == 0u) {
        return 0u;
    }
    uint spare = 32u - min(count, 32u - offset);
    return uint(int(x << (spare - offset)) >> int(spare));
}

// x with so many of its bits replaced, from an offset on. The field ends with the last bit.
uint with_bit_field(uint x, uint bits, uint offset, uint count) {
    if (offset > 31u || count == 0u) {
        return x;
    }
    uint mask = (0xffffffffu >> (32u - min(count, 32u))) << offset;
    return (x & ~mask) | ((bits << offset) & mask);
}

// Four numbers from 0 to 1 in a byte each, with the first in the lowest.
uint pack_unorm4x8(vec4 v) {
    uvec4 n = uvec4(floor(0.5 + 255.0 * clamp(v, 0.0, 1.0)));
    return n.x | (n.y << 8u) | (n.z << 16u) | (n.w << 24u);
}

// Four numbers from -1 to 1 in a byte each, with the first in the lowest.
uint pack_snorm4x8(vec4 v) {
    uvec4 n = uvec4(ivec4(floor(0.5 + 127.0 * clamp(v, -1.0, 1.0))));
    return (n.x & 0xffu) | ((n.y & 0xffu) << 8u) | ((n.z & 0xffu) << 16u) | (n.w << 24u);
}

// Two numbers from 0 to 1 in 16 bits each, with the first in the lowest.
uint pack_unorm2x16(vec2 v) {
    uvec2 n = uvec2(floor(0.5 + 65535.0 * clamp(v, 0.0, 1.0)));
    return n.x | (n.y << 16u);
}

// Two numbers from -1 to 1 in 16 bits each, with the first in the lowest.
uint pack_snorm2x16(vec2 v) {
    uvec2 n = uvec2(ivec2(floor(0.5 + 32767.0 * clamp(v, -1.0, 1.0)))) ;
    return (n.x & 0xffffu) | (n.y << 16u);
}

// Two halves, with the first in the lowest bits.
uint pack_half2x16(vec2 v) {
    return f32tof16(v.x) | (f32tof16(v.y) << 16u);
}

// Four numbers from 0 to 1, from a byte each.
vec4 unpack_unorm4x8(uint x) {
    return vec4(uvec4(x << 24u, x << 16u, x << 8u, x) >> 24u) / 255.0;
}

// Four numbers from -1 to 1, from a byte each.
vec4 unpack_snorm4x8(uint x) {
    return max(vec4(ivec4(uvec4(x << 24u, x << 16u, x << 8u, x)) >> 24) / 127.0, -1.0);
}

// Two numbers from 0 to 1, from 16 bits each.
vec2 unpack_unorm2x16(uint x) {
    return vec2(uvec2(x & 0xffffu, x >> 16u)) / 65535.0;
}

// Two numbers from -1 to 1, from 16 bits each.
vec2 unpack_snorm2x16(uint x) {
    return max(vec2(ivec2(uvec2(x << 16u, x)) >> 16) / 32767.0, -1.0);
}

// Two halves, with the first from the lowest bits.
vec2 unpack_half2x16(uint x) {
    return vec2(f16tof32(x & 0xffffu), f16tof32(x >> 16u));
}
