//! Which of a loop's tests count its rounds.

use crate::support::{assert_gives, read};

#[test]
fn a_test_that_reads_the_same_in_each_round_does_not_unroll_a_loop() {
    for test in ["mode == 2", "is_off", "pair.x > 5", "abs(mode) == 2"] {
        let text = format!(
            "float f(int n) {{
                int mode = 0; bool is_off = true; ivec2 pair = ivec2(1); float sum = 0.0;
                mode = 1; is_off = false;
                for (int i = 0; i < n; i++) {{ if ({test}) break; sum += 2.0; pair.y++; }}
                return sum;
            }}"
        );
        let function = read("glsl", &text);
        assert!(function.operations() < 100, "{test}: {} operations", function.operations());
        assert_gives(&function, "n=0", &[0.0]);
        assert_gives(&function, "n=7", &[14.0]);
    }
}
