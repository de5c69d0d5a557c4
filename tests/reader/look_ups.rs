//! What a port keeps of samplers and derivatives.

use crate::support::{parameter_names, read};
use rimlight::shaders::{Language, Printer};

#[test]
fn a_fine_derivative_is_not_a_coarse_one() {
    let f = read("hlsl", "float f(float x) { return ddx_fine(x) - ddx_coarse(x) + ddx(x); }");
    assert_eq!(parameter_names(&f), ["x", "ddx_fine", "ddx_coarse", "ddx"]);
    let port = Printer::new(Language::Wgsl).print([&f]).unwrap();
    assert!(port.contains("dpdxFine(x) - dpdxCoarse(x) + dpdx(x)"), "{port}");
    let refusal = Printer::new(Language::Metal).print([&f]).unwrap_err().to_string();
    assert!(refusal.contains("no fine or coarse form"), "{refusal}");
}

#[test]
fn a_port_says_how_a_sampler_of_the_shaders_own_was_set_up() {
    let text = "float4 f(texture2d<float> t, float2 uv) {
        constexpr sampler s(filter::nearest);
        return t.sample(s, uv); }";
    for &language in Language::ALL {
        let port = Printer::new(language).print([&read("metal", text)]).unwrap();
        assert!(port.contains("constexpr sampler s(filter::nearest);"), "{port}");
    }
}
