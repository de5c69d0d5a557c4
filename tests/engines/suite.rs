//! What every compiler must do with the printed code.

use crate::harness::{Call, Compiler, committed};
use crate::shader_graph;
use rimlight::catalog::{self, Backend, Function};
use rimlight::check::{Check, Report};
use rimlight::math::*;
use rimlight::shaders::{Language, Printer};
use rimlight::*;

/// Enough to see that the right function was called with the right arguments.
const FEW: usize = 500;

/// As `rimlight verify` has it, unless `RIMLIGHT_SAMPLES` is set.
fn samples() -> usize {
    std::env::var("RIMLIGHT_SAMPLES").map_or(20_000, |text| {
        text.parse().ok().filter(|&count| count > 0).expect("RIMLIGHT_SAMPLES is a count above 0")
    })
}

pub fn reports(compiler: &Compiler, library: &str, calls: &[Call], samples: usize) -> Vec<Report> {
    let backend = compiler.load(library, calls);
    let check = |call: &Call| Check::new(call.function).samples(samples).run(&[&backend]).unwrap();
    calls.iter().map(check).collect()
}

#[track_caller]
pub fn assert_passed(reports: &[Report]) {
    let failed = reports.iter().filter(|report| !report.passed());
    let failed: Vec<String> = failed.map(Report::to_string).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

fn calls<'a>(printer: &Printer, functions: &'a [Function]) -> Vec<Call<'a>> {
    functions.iter().map(|function| Call::new(printer, function)).collect()
}

fn named<const N: usize>(names: [&str; N]) -> [Function; N] {
    names.map(|name| catalog::find(name).unwrap().clone())
}

pub fn every_function(compiler: &Compiler) {
    every_function_on_each(&[compiler]);
}

/// Deriving the bounds is most of the work, and these compilers share it.
pub fn every_function_on_each(compilers: &[&Compiler]) {
    let mut functions = catalog::all().to_vec();
    // A float cannot carry an integer result. `random` has its high bits, and `a_games_math` the low ones.
    functions.retain(|function| !function.integer_outputs().contains(&true));
    if compilers.iter().any(|compiler| compiler.name == "webgl1") {
        // The file leaves these out where there are no integers.
        let printer = Printer::new(Language::Glsl);
        functions.retain(|function| !printer.print([function]).unwrap().contains("uint "));
    }
    let calls = compilers.iter().map(|own| calls(&Printer::new(own.language), &functions));
    let calls: Vec<Vec<Call>> = calls.collect();
    let loaded = compilers.iter().zip(&calls).map(|(own, calls)| own.load(&own.library(), calls));
    let loaded = Vec::from_iter(loaded);
    let backends: Vec<&dyn Backend> = loaded.iter().map(|own| own as &dyn Backend).collect();

    let check = |function| Check::new(function).samples(samples()).run(&backends).unwrap();
    let reports: Vec<Report> = functions.iter().map(check).collect();
    for Report { function, samples, worst_errors, widest, .. } in &reports {
        for (Compiler { name, .. }, error) in compilers.iter().zip(worst_errors) {
            println!(
                "{name} {function:26} {samples} samples, error {error:.1e}, bound {widest:.1e}"
            );
        }
    }
    assert_passed(&reports);
}

/// One wrong digit fails the function that has it, and no other.
pub fn a_planted_mistake_fails(compiler: &Compiler) {
    let library = committed(compiler.language).replacen("0.495", "0.4951", 1);
    let functions = named(["face_forward", "matcap_uv"]);
    let calls = calls(&Printer::new(compiler.language), &functions);
    let reports = reports(compiler, &library, &calls, FEW);
    assert_passed(&reports[..1]);
    assert!(reports[1].failed > FEW / 2, "{}", reports[1]);
}

/// Each subset is complete, and none of its names is the library's or another subset's.
pub fn subsets_beside_the_library(compiler: &Compiler) {
    let functions = named(["shade_cel", "spot_light", "rim"]);
    let (mut text, mut calls) = (compiler.library(), Vec::new());
    for (function, prefix) in functions.iter().zip(["my_", "Lamp", "a_2_"]) {
        let printer = Printer::new(compiler.language).prefix(prefix);
        let subset = printer.print([function]).unwrap();
        assert!(!subset.contains("rl_") && !subset.contains("Rl"), "{subset}");
        assert!(!subset.contains("gooch"), "{subset}");
        text += &subset;
        calls.push(Call::new(&printer, function));
    }
    assert_passed(&reports(compiler, &text, &calls, FEW));
}

/// Without a prefix, `pow` and `smoothstep` are built-ins' names, and `rim` is a local's too.
pub fn no_prefix(compiler: &Compiler) {
    let printer = Printer::new(compiler.language).prefix("");
    let functions = named(["pow", "smoothstep", "shade_roystan"]);
    let calls = calls(&printer, &functions);
    assert_passed(&reports(compiler, &printer.library().unwrap(), &calls, FEW));
}

/// Names that Rust takes and shaders do not, and every operation.
#[allow(non_snake_case, clippy::just_underscores_and_digits, clippy::duplicate_underscore_argument)]
mod awkward {
    use rimlight::math::*;

    shader!(
        /// Neither θ nor a backslash may break a comment: \
        pub fn keywords<R: Real>(input: R, half: R, sample: R, r#in: R, linear: R, device: R) -> R {
            let filter = input + 2.0 * half;
            let float = sample - r#in;
            let r#loop = linear * device;
            let mat2x2 = filter * float;
            let half3 = mat2x2 + r#loop;
            let sampler2D = half3 + filter;
            let Texture2D = sampler2D - float;
            let RlCel = Texture2D * 0.5;
            RlCel + rimlight::cel_diffuse(input, cel(half))
        }

        pub fn shadows<R: Real>(x: R, x_2: R, _x: R, x_: R) -> R {
            let x = x + 2.0 * x_2;
            let x = x * 3.0 - _x;
            let rl_pow = x + 5.0 * x_;
            let (lerp, frac) = (x * x_, x * x_2);
            let a__b = lerp - frac;
            let __ = a__b + frac;
            let _1 = __ * lerp;
            let gl_x = _1 + a__b;
            let größe = gl_x * 0.25 + 1.0;
            größe + pow(x_2, abs(rl_pow) + 1.0)
        }

        pub fn r#_operations<V: Vector>(a: V, b: V, t: V::Scalar) -> V {
            let rsqrt = inverse_sqrt(a + 1.0) + sqrt(b + 1.0) / (t + 1.0);
            let lerp = mix(a, b, t) - (-a - -b) * -2.0;
            let frac = fract(a * 0.5) + floor(b * 0.5 + 1.25) + abs(a - b) + saturate(a + b);
            let curves = exp2(a) + log2(b + 1.0) + sin(a) + min(a, 0.5) + max(a, b);
            let inside = !(less(t, 0.25) | greater(t, 0.75)) & at_least(a.x(), 0.5) | equal(t, 0.0);
            let tiny =
                V::splat((t * 1.234567e-20 + 2e-20 * t - t / -1e20) * 1e20 + t / 1e-16 * 1e-16);
            rsqrt + lerp + frac + curves + select(inside, cross(a, b), 1.0 - a) + tiny
        }
    );

    fn cel<R: Real>(x: R) -> rimlight::Cel<R> {
        rimlight::math::internal::Decompose::build(0, |_| x + 1.0)
    }
}

pub fn awkward_names(compiler: &Compiler) {
    let functions = [
        Function::of::<awkward::keywords>(),
        Function::of::<awkward::shadows>(),
        Function::of::<awkward::_operations>(),
    ];
    let printer = Printer::new(compiler.language);
    let (text, calls) = (printer.print(&functions).unwrap(), calls(&printer, &functions));
    assert!(text.is_ascii(), "{text}");
    let backend = compiler.load(&text, &calls);
    for function in &functions {
        Check::new(function).samples(FEW).extremes(0).assert(&[&backend]);
    }
}

shader!(
    struct Weave<V: Vector> {
        tiling: V::Vec2 = rimlight::glam::Vec2::ONE,
        tint: V::Vec4,
    }

    /// The built-ins, sizes and results that the library's own functions do not all have.
    fn woven<V: Vector>(
        normal: V,
        view: V,
        uv: V::Vec2,
        x: V::Scalar,
        weave: Weave<V>,
    ) -> (Weave<V>, V, V::Scalar) {
        let waves = cos(uv) + tan(uv) + exp(uv) + log(uv + 1.0) + ceil(uv * 3.0) + sign(uv - 0.5);
        let tiling = waves + normalize(weave.tiling + 1.0) + round(uv * 4.0) + modulo(uv, 0.3);
        let tint =
            mix(weave.tint, normal.extend(x), 0.25) * length(weave.tint) + pow(weave.tint, 2.2);
        let angles = atan2(uv.y(), uv.x() - 0.5)
            + asin(x)
            + acos(x)
            + powf(x + 1.0, -2.5)
            + distance(uv, tiling);
        (Weave { tiling, tint }, reflect(view, normal) + refract(view, normal, 0.7), angles)
    }
);

pub fn the_whole_language(compiler: &Compiler) {
    let (functions, printer) =
        ([Function::of::<woven>().budget(0.05)], Printer::new(compiler.language));
    let (text, calls) = (printer.print(&functions).unwrap(), calls(&printer, &functions));
    Check::new(&functions[0]).samples(FEW).extremes(0).assert(&[&compiler.load(&text, &calls)]);
}

shader!(
    fn low_bits<R: Real>(value: Uint<R>) -> R {
        to_float(hash_pcg(value) & 0xffff)
    }
);

/// Integers, arrays, matrices and loops, which GLSL ES 1.00 lacks.
pub fn a_games_math(compiler: &Compiler) {
    let (mut functions, printer) =
        (Vec::from(crate::game::functions()), Printer::new(compiler.language));
    functions.push(Function::of::<low_bits>().range("value", 0.0..=16_777_216.0));
    let (text, calls) = (printer.print(&functions).unwrap(), calls(&printer, &functions));
    let backend = compiler.load(&text, &calls);
    functions
        .iter()
        .for_each(|function| Check::new(function).samples(FEW).extremes(0).assert(&[&backend]));
}

/// For each struct, a function that returns its argument: its typical row is the Rust default.
macro_rules! identities {
    ($($name:ident: $ty:ident<$bound:ident>),* $(,)?) => {{
        $(shader!(fn $name<T: $bound>(value: $ty<T>) -> $ty<T> { value });)*
        [$((Function::of::<$name>(), stringify!($ty))),*]
    }};
}

pub fn defaults(compiler: &Compiler) {
    let structs = identities![
        default_directional_light: DirectionalLight<Vector>,
        default_incident: Incident<Vector>,
        default_point_light: PointLight<Vector>,
        default_spot_light: SpotLight<Vector>,
        default_phong: Phong<Vector>,
        default_cel: Cel<Real>,
        default_three_point: ThreePoint<Vector>,
        default_mtoon: Mtoon<Vector>,
        default_mtoon_rim: MtoonRim<Vector>,
        default_roystan: Roystan<Vector>,
        default_godot_toon: GodotToon<Vector>,
        default_uts: Uts<Vector>,
        default_lil_toon: LilToon<Vector>,
        default_metallic_roughness: MetallicRoughness<Vector>,
        default_gltf_layers: GltfLayers<Vector>,
        default_gerstner_wave: GerstnerWave<Vector2>,
        default_light_probe: LightProbe<Vector>,
    ];
    assert_eq!(crate::harness::public_structs(compiler.language).len(), structs.len());
    let calls = structs.each_ref().map(|(function, ty)| {
        let ty = if compiler.language == Language::Wgsl { "let".into() } else { format!("Rl{ty}") };
        let statements = format!("{ty} result = rl_{}();\n", function.name());
        Call { function, statements: statements + &store_results(function) }
    });
    let backend = compiler.load(&compiler.library(), &calls);
    for (function, ty) in &structs {
        let row = function.example_row();
        let wanted: Vec<f64> = row.iter().copied().map(f64::from).collect();
        assert_eq!(backend.evaluate(function, &row).unwrap(), wanted, "{ty}");
    }
}

fn store_results(function: &Function) -> String {
    let names = function.output_names().into_iter().enumerate();
    names.map(|(index, name)| format!("found[{index}] = {name};\n")).collect()
}

pub fn shader_graph_wrappers(compiler: &Compiler) {
    let calls = shader_graph::wrapped().map(|function| shader_graph::call(function, "float"));
    assert_passed(&reports(compiler, &compiler.library(), &Vec::from_iter(calls), FEW));
}

/// For a compiler whose `half` has 32 bits, as Unity's has on the desktop.
pub fn shader_graph_half_wrappers(compiler: &Compiler) {
    let calls: Vec<Call> = shader_graph::wrapped().map(shader_graph::half_call_unheld).collect();
    assert_passed(&reports(compiler, &compiler.library(), &calls, FEW));

    let [function] = &named(["pow"]);
    let calls = [shader_graph::call(function, "half")];
    let results = (compiler.compile)(&compiler.library(), &calls)(0, &[300.0, 2.0]);
    assert_eq!(results.unwrap(), [shader_graph::MAX_HALF]);
}

/// For the compilers that draw each row of arguments one pixel after the last.
pub fn pixel_band(compiler: &Compiler) {
    let [function] = &named(["srgb_to_linear"]);
    let statements = "found[0] = rl_band_pixel(3.0 * given(0), 60.75);\n".into();
    let calls = [Call { function, statements }];
    let centres: Vec<f32> = (0..64_u8).map(|pixel| f32::from(pixel) + 0.5).collect();
    let results = (compiler.compile)(&compiler.library(), &calls)(0, &centres);
    crate::pixel_band::assert_edge(&results.unwrap());
}
