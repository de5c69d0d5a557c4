//! A [`Function`] for each entry of the table.

use super::{Function, Kind, Role};
use crate::ir::trace;
use crate::shading::formulas::band::band_pixel;
use crate::shading::table::with_table;
use std::sync::LazyLock;

macro_rules! functions {
    ($([$family:ident: $summary:literal] $(
        $name:ident($($parameter:ident: $ty:ty),+) -> $output:ty,
        $budget:literal $(, $describe:ident($($detail:expr),*))*;
    )+)*) => {
        /// Each family's name, its summary, and its functions' names.
        pub const FAMILIES: &[(&str, &str, &[&str])] =
            &[$((stringify!($family), $summary, &[$(stringify!($name)),+])),*];

        pub fn functions() -> std::vec::Vec<Function> {
            use crate::catalog::widen::{Argument, Outcome};

            std::vec![$($(
                Function::of::<crate::$name>()
                    .reference(|mut row| {
                        $(let $parameter = Argument::take(&mut row);)+
                        crate::shading::reference::$name($($parameter),+).into_row()
                    })
                    .budget($budget)
                    $(.$describe($($detail),*))*,
            )+)*]
        }
    };
}

with_table!(functions);

/// See [`Family::for_fragments`](super::Family::for_fragments).
pub fn for_fragments(family: &str) -> &'static [Function] {
    static BANDS: LazyLock<[Function; 1]> = LazyLock::new(|| {
        [Function::from_module(trace::<band_pixel>()).range("fwidth", 0.001..=0.1)]
    });
    if family == "band" { &*BANDS } else { &[] }
}

/// The usual ranges that several entries share.
impl Function {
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
        self.role("falloff", Role::Falloff).range("polynomial", 0.1..=1.0).range("decay", 1.0..=3.0)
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
