use rimlight::math::*;

shader! {
    pub fn counted<R: Real>(count: Int<R>) -> R {
        let mut sum = count.lift(0.0);
        for _ in up_to(to_uint(max(count, 0)), u32::MAX) {
            sum += 1.0;
        }
        sum
    }
}

shader! {
    /// It does not end for a stride of 0.
    pub fn strides<R: Real>(stride: R) -> R {
        let mut count = stride.lift(0.0);
        let mut way = stride.lift(0.0);
        for _ in up_to(u32::MAX).until(!less(way, 1.0)) {
            count += 1.0;
            way += stride;
        }
        count
    }
}

shader! {
    /// It does not end for a stride of 0.
    pub fn strides_inner<R: Real>(stride: R, is_reached: R) -> R {
        let mut count = stride.lift(0.0);
        let mut way = stride.lift(0.0);
        for _ in up_to(u32::MAX).until(!greater(is_reached, 0.5) | !less(way, 1.0)) {
            count += 1.0;
            way += stride;
        }
        count
    }
}

shader! {
    /// Each call would not end where the shader skips it.
    pub fn guarded<R: Real>(stride: R) -> R {
        let mut is_discarded = stride.lift_mask(false);
        let holds = greater(stride, 0.0);
        let value = strides_inner(stride, select(!(is_discarded | !holds), 1.0, 0.0));
        let value_2 = stride.lift(0.0);
        let mut sum = select(holds, value, value_2);
        let holds_2 = greater(stride, 0.0);
        let holds_3 = holds_2
            & greater(strides_inner(stride, select(!(is_discarded | !holds_2), 1.0, 0.0)), 1.0);
        sum = select(
            holds_3,
            sum + strides_inner(stride, select(!(is_discarded | !holds_3), 1.0, 0.0)),
            sum
        );
        is_discarded = is_discarded | at_most(stride, 0.0);
        select(is_discarded, 0.0, sum + strides_inner(stride, select(!is_discarded, 1.0, 0.0)))
    }
}

shader! {
    pub fn returned<R: Real>(stride: R) -> R {
        let holds = at_most(stride, 0.0);
        select(holds, 0.0, strides_inner(stride, select(!holds, 1.0, 0.0)))
    }
}

shader! {
    /// No inner loop would end in the round after the last, which a batch computes for the points
    /// that are done.
    pub fn nested<R: Real>(count: Int<R>) -> R {
        let mut sum = count.lift(0.0);
        for i in up_to(to_uint(max(count, 0)), u32::MAX) {
            let has_ended = at_least(i, to_uint(max(count, 0)));
            let i = to_int(i);
            sum += strides_inner(to_float(count - i) / 4.0, select(!has_ended, 1.0, 0.0));
        }
        let mut left = to_float(count);
        for _ in up_to(u32::MAX).until(!greater(left, 0.0)) {
            let has_ended_2 = !greater(left, 0.0);
            let mut way = count.lift(0.0);
            for _ in up_to(u32::MAX).until(has_ended_2 | !less(way, 4.0)) {
                sum += 1.0;
                way += left;
            }
            left -= 1.0;
        }
        let mut left_2 = to_float(count + 1);
        let mut is_done = count.lift_mask(false);
        for _ in up_to(u32::MAX).until(is_done) {
            let has_ended_3 = is_done;
            is_done = is_done
                | !less(strides_inner(left_2 / 4.0, select(!has_ended_3, 1.0, 0.0)), 5.0);
            left_2 = select(!is_done, left_2 - 1.0, left_2);
            is_done = is_done | equal(left_2, 0.0);
            sum = select(!is_done, sum + 1.0, sum);
        }
        sum
    }
}

shader! {
    /// The array does not bound the loop, since the `discard` comes before the index.
    pub fn cut_short<R: Real>(count: Int<R>, terms: [R; 3]) -> R {
        let mut is_discarded = count.lift_mask(false);
        let mut sum = count.lift(0.0);
        for i in up_to(to_uint(max(count, 0)), u32::MAX).until(is_discarded) {
            let i = to_int(i);
            is_discarded = is_discarded | at_least(i, 3);
            sum += terms.at(i);
        }
        select(is_discarded, 0.0, sum)
    }
}
