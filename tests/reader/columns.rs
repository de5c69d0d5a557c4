//! A file's function over columns, against the same over rows.

use rimlight::batch::Level;
use rimlight::catalog::{Backend, Column, Function, Precision, Simd};
use rimlight::read::Reader;

const SHADER: &str = "
    fn glow(x: f32, gain: f32, count: i32) -> vec3f {
        return vec3f(pow(x, gain * 2.0) + f32(count % 3), gain, x);
    }

    fn halved(x: f32, gain: f32, count: i32) -> vec3f {
        var y = x;
        var rounds = 0.0;
        while y > gain { y *= 0.5; rounds += f32(count); }
        return vec3f(y, rounds, gain + 1.0);
    }

    fn hashed(x: u32) -> u32 { return x * 2654435761u; }

    fn endless(x: f32) -> f32 {
        var y = x;
        while y > 0.0 { y += 1.0; }
        return y;
    }
";

fn read(name: &str) -> Function {
    Reader::new().parse("columns.wgsl", SHADER).unwrap().function(name).unwrap()
}

#[test]
fn columns_give_what_rows_do() {
    let functions = [read("glow"), read("halved"), read("glow").with_precision(Precision::Half)];
    for (function, len) in functions.iter().flat_map(|own| [0, 1, 256, 700].map(|len| (own, len))) {
        let x: Vec<f32> = (0..len).map(|i| 0.1 + i as f32 / 64.0).collect();
        let counts: Vec<f32> = (0..len).map(|i| (i % 5) as f32).collect();
        let gains = vec![0.75; len];
        let rows: Vec<f32> = (0..len).flat_map(|i| [x[i], gains[i], counts[i]]).collect();
        for (level, gain) in Level::available()
            .flat_map(|level| [(level, Column::Same(0.75)), (level, Column::Each(&gains))])
        {
            let mut results = [(); 3].map(|()| vec![f32::NAN; len]);
            let arguments = [Column::Each(&x), gain, Column::Each(&counts)];
            level
                .limit(|| {
                    Simd.columns(
                        function,
                        &arguments,
                        &mut results.each_mut().map(|own| &mut own[..]),
                    )
                })
                .unwrap();
            let got: Vec<f64> =
                (0..len).flat_map(|i| results.each_ref().map(|own| f64::from(own[i]))).collect();
            assert_eq!(
                got,
                level.limit(|| Simd.evaluate(function, &rows)).unwrap(),
                "{}, {level}",
                function.name()
            );
        }
    }
}

#[test]
fn what_cannot_be_done_is_refused() {
    let refusal = |name: &str, arguments: &[Column], len: usize| -> String {
        Simd.columns(&read(name), arguments, &mut [&mut vec![0.0; len]]).unwrap_err().to_string()
    };
    assert_eq!(refusal("hashed", &[], 1), "the columns of arguments of `hashed` must be 1, not 0");
    assert_eq!(
        refusal("glow", &[Column::Same(1.0); 3], 1),
        "the columns of results of `glow` must be 3, not 1"
    );
    assert_eq!(
        refusal("hashed", &[Column::Each(&[0.0; 3])], 2),
        "a column has 3 numbers, but the first of the results has 2"
    );
    assert!(
        refusal("hashed", &[Column::Same(1.0)], 2)
            .contains("the integer 2654435761, which f32 cannot hold")
    );
    assert!(refusal("endless", &[Column::Each(&[0.0, 1.0])], 2).contains("does not end"));
}
