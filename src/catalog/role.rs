//! A parameter's kind, and its role in a shading function.

use super::{Error, nearest};
use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;

/// What a parameter stands for, which decides how it is sampled and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A number, spread evenly over its range.
    Number,
    /// A positive number whose range spans orders of magnitude.
    Scale,
    /// A whole number.
    Whole,
    /// A unit vector.
    Direction,
    /// A point, or a vector of any length, with each component in the range.
    Position,
    /// A colour, or another value for each channel, with each component in the range.
    Color,
}

/// How a parameter is sampled: its kind, the usual range of each component, and a typical value.
pub(super) type Usual = (Kind, RangeInclusive<f32>, &'static [f32]);

/// The typical value of a colour.
pub(super) const FIRST_COLOR: [f32; 3] = [0.95, 0.6, 0.25];

const fn direction(example: &'static [f32; 3]) -> Usual {
    (Kind::Direction, -1.0..=1.0, example)
}

const SHARE: Usual = (Kind::Number, 0.0..=1.0, &[0.5]);
const POINT: Usual = (Kind::Position, -10.0..=10.0, &[0.0, 0.0, -2.0]);
/// Where an eye or a lamp is.
pub(super) const OFF_THE_SURFACE: Usual = (Kind::Position, -30.0..=30.0, &[11.0, 12.0, 15.0]);
/// The way from the surface to an eye or a lamp.
pub(super) const FROM_THE_SURFACE: Usual = (Kind::Position, -10.0..=10.0, &[1.0, 2.0, 2.0]);
const TINT: Usual = (Kind::Color, 0.0..=1.0, &FIRST_COLOR);
const TOWARDS_LIGHT: Usual = direction(&[-0.48, 0.6, 0.64]);

/// The usual length of a vector that is seldom short. An eye or a lamp may be on any side of the
/// surface, but is further out than any [`POINT`], and so never exactly on it.
pub(super) fn usual_length(usual: &Usual) -> Option<RangeInclusive<f32>> {
    let lengths = [(OFF_THE_SURFACE, 18.0..=30.0), (FROM_THE_SURFACE, 0.01..=10.0)];
    lengths.into_iter().find(|(own, _)| own == usual).map(|(_, length)| length)
}

macro_rules! roles {
    ($($(#[$doc:meta])* $Role:ident $name:literal $usual:expr;)*) => {
        /// What a parameter is to a shading function. It refines the parameter's [`Kind`].
        ///
        /// Checks aim their samples by it, pictures supply the parameter by it, and an audit takes
        /// its domain from it. It is guessed from the name, until
        /// [`Function::role`](super::Function::role) says otherwise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Role {
            $($(#[$doc])* $Role,)*
        }

        impl Role {
            const ALL: &[Self] = &[$(Self::$Role),*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$Role => $name,)*
                }
            }

            pub(super) fn usual(self) -> Usual {
                match self {
                    $(Self::$Role => $usual,)*
                }
            }
        }
    };
}

roles! {
    /// The surface's unit normal.
    Normal "normal" direction(&[0.0, 0.0, 1.0]);
    /// The unit vector from the surface to the light.
    Light "light" TOWARDS_LIGHT;
    /// The unit vector from the surface to the eye.
    View "view" direction(&[0.0, 0.0, 1.0]);
    /// The unit vector between the light and the view.
    Halfway "halfway" direction(&[0.0, 0.0, 1.0]);
    /// A unit vector along the surface.
    Tangent "tangent" direction(&[1.0, 0.0, 0.0]);
    /// The unit vector along which a light travels.
    Beam "beam" TOWARDS_LIGHT;
    /// Any other unit vector.
    Direction "direction" direction(&[0.0, 0.0, 1.0]);
    /// Where the surface is, or where a lamp is if another parameter has [`Self::Surface`].
    Position "position" POINT;
    /// Where the surface is.
    Surface "surface" POINT;
    /// Where the eye is.
    Camera "camera" OFF_THE_SURFACE;
    /// A vector of any length, such as the difference of two positions.
    Offset "offset" (Kind::Position, -10.0..=10.0, &[0.3, 0.0, 0.0]);
    /// A colour, or another value for each channel.
    Color "color" TINT;
    /// The surface's own colour.
    Albedo "albedo" TINT;
    /// A colour that is looked up by the normal, in a light probe or a matcap.
    Probe "probe" TINT;
    /// Texture coordinates.
    Uv "uv" (Kind::Number, 0.0..=1.0, &[0.3, 0.6]);
    /// The cosine between the normal and the view.
    ViewCosine "view-cosine" SHARE;
    /// The cosine between the light and the normal, or a spot light's axis.
    LightCosine "light-cosine" SHARE;
    /// The cosine between the normal and the halfway vector.
    HalfwayCosine "halfway-cosine" SHARE;
    /// Any other cosine.
    Cosine "cosine" SHARE;
    /// How far the surface is from a lamp.
    Distance "distance" (Kind::Number, 0.0..=12.0, &[2.0]);
    /// Any other length, such as a lamp's range.
    Length "length" (Kind::Number, 1.0..=20.0, &[10.0]);
    /// How much of the main light arrives.
    Diffuse "diffuse" SHARE;
    /// How much arrives of a light in front, on the other side.
    Fill "fill" SHARE;
    /// How much arrives of a light behind, on the other side.
    Kick "kick" SHARE;
    /// How bright the main light's highlight is.
    Highlight "highlight" SHARE;
    /// How near the silhouette the surface is: 1 − n·v.
    Rim "rim" SHARE;
    /// The number that a curve is a function of.
    Input "input" SHARE;
    /// The time, in seconds.
    Time "time" SHARE;
    /// The number of a [`Falloff`](crate::Falloff), as a light holds it.
    Falloff "falloff" (Kind::Whole, 0.0..=9.0, &[3.0]);
    /// The number of a [`Cone`](crate::Cone), as a light holds it.
    Cone "cone" (Kind::Whole, 0.0..=5.0, &[0.0]);
    /// A column or a row of a matrix. Most matrices would flatten a mesh, so its usual values are
    /// the identity and rotations.
    Matrix "matrix" (Kind::Number, -1.0..=1.0, &[0.5]);
    /// Any other number.
    Number "number" SHARE;
    /// A unit normal in tangent space, as a normal map has it.
    Mapped "mapped" direction(&[0.0, 0.0, 1.0]);
}

impl Role {
    /// The role that says no more than `kind` does.
    pub(crate) fn plain(kind: Kind) -> Self {
        match kind {
            Kind::Direction => Self::Direction,
            Kind::Position => Self::Offset,
            Kind::Color => Self::Color,
            Kind::Number | Kind::Scale | Kind::Whole => Self::Number,
        }
    }

    /// Whether a parameter of this kind can have the role.
    pub(super) fn refines(self, kind: Kind) -> bool {
        Self::plain(self.usual().0) == Self::plain(kind)
    }

    /// Whether a parameter with this many components can have the role.
    #[must_use]
    pub fn fits(self, components: usize) -> bool {
        match (self, self.usual().0) {
            (Self::Number, _) => true,
            (Self::Matrix, _) => components > 1,
            (Self::Uv, _) => components == 2,
            (_, Kind::Direction) => components == 3,
            (_, Kind::Position | Kind::Color) => components > 1,
            _ => components == 1,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().copied().find(|role| role.name() == name);
        found.ok_or_else(|| nearest("role", name, Self::ALL.iter().map(|role| role.name())))
    }
}
