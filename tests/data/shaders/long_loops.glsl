// Loops whose text shows no most rounds.

float counted(int count) {
    float sum = 0.0;
    for (int i = 0; i < count; i++) sum += 1.0;
    return sum;
}

// It does not end for a stride of 0.
float strides(float stride) {
    float count = 0.0;
    for (float way = 0.0; way < 1.0; way += stride) count += 1.0;
    return count;
}

// Each call would not end where the shader skips it.
float guarded(float stride) {
    float sum = stride > 0.0 ? strides(stride) : 0.0;
    if (stride > 0.0 && strides(stride) > 1.0) sum += strides(stride);
    if (stride <= 0.0) discard;
    return sum + strides(stride);
}

float returned(float stride) {
    if (stride <= 0.0) return 0.0;
    return strides(stride);
}

// No inner loop would end in the round after the last, which a batch computes for the points that are done.
float nested(int count) {
    float sum = 0.0;
    for (int i = 0; i < count; i++) sum += strides(float(count - i) / 4.0);
    for (float left = float(count); left > 0.0; left -= 1.0) {
        for (float way = 0.0; way < 4.0; way += left) sum += 1.0;
    }
    for (float left = float(count + 1); strides(left / 4.0) < 5.0;) {
        left -= 1.0;
        if (left == 0.0) break;
        sum += 1.0;
    }
    return sum;
}

// The array does not bound the loop, since the `discard` comes before the index.
float cut_short(int count, float terms[3]) {
    float sum = 0.0;
    for (int i = 0; i < count; i++) {
        if (i >= 3) discard;
        sum += terms[i];
    }
    return sum;
}
