//! Two models under eight lights, in f32 and in mixed precision.

use crate::Bench;
use rimlight::catalog::{self, Function};
use rimlight::mixed::Mixed;
use rimlight::shaders::{Language, Printer};

/// The text in front of a kernel that calls a model, and that kernel.
fn source(function: &Function) -> [String; 2] {
    let printer = Printer::new(Language::Wgsl).prefix("timed_");
    let input = |column: usize| -> String {
        let parameter =
            function.parameters().iter().find(|own| own.columns.contains(&column)).unwrap();
        let at = column - parameter.columns.start;
        match parameter.name.as_str() {
            "normal" | "view" | "light" => format!("{}[{at}]", parameter.name),
            "light_color" => format!("lamp.color[{at}]"),
            "attenuation" => "attenuation".into(),
            // The factor is 1, which makes the material a uniform and no constant.
            _ => format!("({:?} * (scene.power / 3.3))", parameter.example[at]),
        }
    };
    let call = printer.call(function, input, |at| format!("found[{at}]"));
    let kernel = format!(
        "@compute @workgroup_size(256)
        fn timed(@builtin(global_invocation_id) id: vec3u) {{
            let i = index(id);
            let normal = normals[i].xyz;
            let view = views[i].xyz;
            var sum = vec3f();
            for (var k = 0; k < 8; k++) {{
                let lamp = scene.lamps[k];
                let to_light = lamp.position - positions[i].xyz;
                let light = normalize(to_light);
                let attenuation = 1.0 / (1.0 + dot(to_light, to_light));
                var found: vec3f;
                {call}
                sum += found;
            }}
            results[i] = vec4f(sum, 1.0);
        }}"
    );
    [printer.print([function]).unwrap(), kernel]
}

pub fn run(bench: &mut Bench) {
    for name in ["shade_cel", "shade_gltf"] {
        let single = catalog::find(name).unwrap();
        let mixed = Mixed::of(single).unwrap();
        let [(first, exact), (second, near)] = [single, &mixed.function].map(|function| {
            let [before, after] = source(function);
            bench.module = crate::module(&bench.device, &before, &after);
            (bench.pipeline("timed"), bench.sample("timed"))
        });
        let close = exact.iter().zip(&near).filter(|(a, b)| (*a - *b).abs() < 0.01 * a.max(1.0));
        assert!(close.count() > exact.len() * 99 / 100, "the two {name} differ");
        let mut ratios = [(); 9]
            .map(|()| bench.time(&second, 2 * bench.rows) / bench.time(&first, 2 * bench.rows));
        ratios.sort_by(f64::total_cmp);
        let share = 100.0 * mixed.share();
        println!(
            "{name} with {share:.0}% in halves takes {:.2} times as long as in f32",
            ratios[4]
        );
    }
}
