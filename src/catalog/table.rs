//! A [`Function`] for each entry of the table.

use super::widen::{Argument, Outcome};
use super::{Domain, Function, Kind, Known, Role};
use crate::ir::trace;
use crate::shading::formulas::band::band_pixel;
use std::format;
use std::sync::LazyLock;
use std::vec::Vec;

/// Every function, and each family's name, summary and number of functions.
pub(super) struct Table {
    /// Each is traced when it is first asked for, so that a program that needs one does not wait for all.
    pub functions: Vec<(&'static str, LazyLock<Function>)>,
    pub families: Vec<(&'static str, &'static str, usize)>,
}

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table { functions: Vec::new(), families: Vec::new() };
    macro_rules! add {
        ($([$family:ident: $summary:literal] $(
            $name:ident($($parameter:ident: $ty:ty),+) -> $output:ty,
            $budget:literal $(, $describe:ident $details:tt)* => $invariants:tt;
        )+)*) => {$(
            table.families.push((stringify!($family), $summary, [$(stringify!($name)),+].len()));
            $(table.functions.push((stringify!($name), LazyLock::new(|| {
                Function::of::<crate::$name>()
                    .exact_reference(|mut row| {
                        $(let $parameter = Argument::take(&mut row);)+
                        crate::shading::reference::$name($($parameter),+).into_row()
                    })
                    .budget($budget)
                    $(.$describe $details)*
                    .with_glossary()
            })));)+
        )*};
    }
    with_table!(add);
    table
});

/// The function of this name.
pub(super) fn entry(name: &str) -> Option<&'static Function> {
    TABLE.functions.iter().find(|own| own.0 == name).map(|own| &*own.1)
}

/// See [`Family::for_fragments`](super::Family::for_fragments).
pub fn for_fragments(family: &str) -> &'static [Function] {
    static BANDS: LazyLock<[Function; 1]> = LazyLock::new(|| {
        [Function::from_module(trace::<band_pixel>()).range("fwidth", 0.001..=0.1).with_glossary()]
    });
    if family == "band" { &*BANDS } else { &[] }
}

/// The usual ranges that several entries share.
impl Function {
    fn ramp(self) -> Self {
        self.example("color", &[0.05, 0.08, 0.35])
            .line("color", "The colour before the change.")
            .line("next", "The colour after the change.")
            .line("end", "From here on the ramp has the next colour.")
    }

    fn blend(self) -> Self {
        self.ramp().line("start", "Where the blend starts.")
    }

    fn conductor(self) -> Self {
        self.range("eta", 0.1..=3.0).range("k", 0.5..=7.0)
    }

    fn ggx(self) -> Self {
        self.range("roughness", 0.045..=1.0)
    }

    fn pattern(self) -> Self {
        self.range("uv", -6.0..=6.0)
            .role("value", Role::Diffuse)
            .range("value", 0.02..=0.98)
            .range("softness", 0.05..=1.0)
            .range("angle", -7.0..=7.0)
            .example("angle", &[core::f32::consts::FRAC_PI_4])
    }

    fn pixel_width(self) -> Self {
        self.range("pixel_width", 0.001..=0.1).default_value("pixel_width", &[0.0])
    }

    fn bulb(self) -> Self {
        self.role("falloff", Role::Falloff)
            .range("polynomial", 0.1..=1.0)
            .range("decay", 1.0..=3.0)
            .line("falloff", "Whose curve the light fades by, with distance.")
            .line("range", "The distance at which the light ends. 1e12 is never.")
            .line("decay", "Larger fades sooner.")
            .line(
                "polynomial",
                "The constant (x), linear (y) and quadratic (z) parts of the divisor.",
            )
    }

    fn cells(self) -> Self {
        self.range("uv", -8.0..=8.0)
    }

    fn wave(self) -> Self {
        self.range("uv", -20.0..=20.0)
            .range("time", 0.0..=10.0)
            .wave_named("")
            // At 1 a crest is a cusp, where rounding decides the normal.
            .range("steepness", 0.0..=0.9)
            .default_value("direction", &[1.0, 0.0])
            .default_value("wavelength", &[10.0])
            .default_value("steepness", &[0.5])
            .default_value("speed", &[4.0])
            .line("direction", "The x and z of the way that it travels, at any length.")
            .line("wavelength", "The distance from a crest to the next.")
            .line("steepness", "From flat water at 0 to sharp crests at 1.")
            .line("speed", "How fast its crests move.")
    }

    fn wave_named(self, prefix: &str) -> Self {
        let wavelength = format!("{prefix}wavelength");
        self.range(&format!("{prefix}direction"), -1.0..=1.0)
            .kind(&wavelength, Kind::Scale)
            .range(&wavelength, 0.2..=100.0)
            .range(&format!("{prefix}speed"), -12.0..=12.0)
    }

    /// Eight waves that never fold over, each shorter than the one before and turned from it.
    fn sea(self, place: &str) -> Self {
        let with_wave = |sea: Self, number: u8| {
            let (prefix, angle) = (format!("waves_{number}_"), 2.4 * f32::from(number));
            let field = |name: &str| format!("{prefix}{name}");
            sea.wave_named(&prefix)
                .range(&field("steepness"), 0.0..=0.12)
                .example(&field("steepness"), &[0.12])
                .example(&field("direction"), &[libm::cosf(angle), libm::sinf(angle)])
                .example(&field("wavelength"), &[24.0 / f32::from(number + 1)])
        };
        (0..8)
            .fold(self, with_wave)
            .role(place, Role::Uv)
            .range(place, -20.0..=20.0)
            .range("time", 0.0..=10.0)
            .range("count", 0.0..=8.0)
            .line("count", "How many of the waves are added up.")
    }

    fn buoy(self) -> Self {
        self.sea("position")
            .range("iterations", 0.0..=4.0)
            .default_value("iterations", &[4.0])
            .line("iterations", "How often the water's resting point is corrected.")
    }

    /// A direction that need not be a unit vector.
    fn any_length(self, name: &str) -> Self {
        self.edit(name, |own| own.known = Some(Known::guess(Domain::Length(0.5..=2.0))))
    }

    fn probe(self) -> Self {
        let signed = |probe: Self, number: u8| probe.range(&format!("sh{number}"), -0.5..=0.5);
        (1..9)
            .fold(self, signed)
            .range("sh0", 0.0..=4.0)
            .example("sh0", &[0.55, 0.5, 0.55])
            .example("sh1", &[0.05, 0.2, 0.4])
            .example("sh3", &[-0.35, -0.15, 0.05])
    }

    fn fog(self) -> Self {
        self.range("distance", 0.0..=200.0)
            .range("density", 0.0..=0.1)
            .default_value("density", &[0.01])
            .example("density", &[0.1])
    }

    fn gltf(self) -> Self {
        self.ggx()
            .role("base_color", Role::Albedo)
            .example("base_color", &[0.8, 0.12, 0.06])
            .example("metallic", &[0.0])
            .example("roughness", &[0.35])
            .example("light_color", &[2.0])
    }

    fn cel(self) -> Self {
        self.range("smoothness", 0.1..=0.9)
            .range("rim_threshold", 0.25..=1.0)
            .range("edge_diffuse", 0.01..=0.5)
            .range("edge_specular", 0.01..=0.1)
            .range("edge_specular_offset", 0.01..=0.2)
            .range("edge_attenuation", 0.02..=1.0)
            .range("edge_shadow", 0.02..=1.0)
            .range("edge_rim", 0.3..=0.9)
            .range("edge_rim_offset", 0.02..=0.3)
    }

    fn mtoon(self) -> Self {
        self.range("shading_shift", -1.0..=1.0)
            .range("shading_toony", 0.0..=0.99)
            .example("lit_color", &[0.95, 0.68, 0.58])
            .example("shade_color", &[0.48, 0.2, 0.28])
    }

    fn three_point(self) -> Self {
        self.range("outline_size", 0.0..=1.0)
            .range("key_edge0", 0.0..=0.25)
            .range("key_edge1", 0.27..=1.0)
            .range("fill_edge0", 0.0..=0.4)
            .range("fill_edge1", 0.45..=1.0)
            .range("kick_edge0", 0.0..=0.25)
            .range("kick_edge1", 0.27..=1.0)
    }
}
