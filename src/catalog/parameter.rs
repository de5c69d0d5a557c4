//! A function's parameters.

use super::binding::{Binding, Supplier, Supply};
use super::flat_names::flat_names;
#[cfg(feature = "read")]
use super::role::OFF_THE_SURFACE;
use super::role::{FIRST_COLOR, Usual, usual_length};
use super::{Domain, Kind, Known, Role, names};
use crate::ir::module::{Leaf, Scalar, Ty};
use crate::shading::formulas::code;
use core::ops::{Range, RangeInclusive};
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// A scalar or a vector that a function takes. A struct's fields count as parameters, and so do an array's
/// elements and a matrix's columns: `weights_0`, `waves_2_height`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name, as the command line has it.
    pub name: String,
    /// What it does, if that is documented.
    pub doc: String,
    /// What it stands for.
    pub kind: Kind,
    /// What it is to the function.
    pub role: Role,
    /// Its place in a row of arguments.
    pub columns: Range<usize>,
    /// The usual values of each component: what checks sample and sliders span. It is no limit.
    pub range: RangeInclusive<f32>,
    /// The value that it has when it is left out, if it may be.
    pub default: Option<Vec<f32>>,
    /// A typical value, for plots to start from: the default if it has one.
    pub example: Vec<f32>,
    /// What is known of its values beyond its role and its range.
    pub(crate) known: Option<Known>,
    /// The type that its components are declared as. A bool's is a float.
    pub(crate) format: Scalar,
    /// How its shader file gets it.
    pub(crate) binding: Option<Arc<Binding>>,
    /// What a picture gives it if nobody sets it.
    pub(crate) supply: Supply,
    pub(crate) is_srgb: bool,
}

/// The usual range of an integer of which nothing is declared.
pub(crate) const USUAL_COUNT: RangeInclusive<f32> = 0.0..=16.0;

/// The typical value of a colour that follows one with [`FIRST_COLOR`].
const SECOND_COLOR: [f32; 3] = [0.2, 0.45, 0.8];

impl Parameter {
    /// The names that stand for its numbers, if it is a falloff or a cone.
    #[must_use]
    pub fn choices(&self) -> &'static [(&'static str, f32)] {
        match self.role {
            Role::Falloff => code::FALLOFFS,
            Role::Cone => code::CONES,
            _ => &[],
        }
    }

    /// Whether it is a colour that the function takes in sRGB, as Godot's 2D shaders do. Others are linear.
    #[doc(hidden)]
    #[must_use]
    pub fn is_srgb(&self) -> bool {
        self.is_srgb
    }

    /// Whether its shader file declares it as a bool, or as a vector of those.
    #[doc(hidden)]
    #[must_use]
    pub fn is_bool(&self) -> bool {
        self.binding.as_ref().is_some_and(|own| own.scalar == Scalar::Bool)
    }

    /// Whether it is a global that its file declares as `in` or `varying`.
    pub(crate) fn is_varying(&self) -> bool {
        self.binding.as_ref().is_some_and(|own| own.supplier == Supplier::Varying)
    }

    /// The values that it is taken to have. In mixed precision the halves were chosen for those.
    #[doc(hidden)]
    #[must_use]
    pub fn usual(&self) -> Domain {
        self.known().usual
    }

    /// What has been said of its values, or else what its role suggests.
    pub(crate) fn known(&self) -> Known {
        let guess = || match (self.kind, self.role) {
            (Kind::Direction, _) => Domain::Unit,
            (_, Role::Matrix) => Domain::Value(self.example.clone()),
            _ => Domain::Range(self.range.clone()),
        };
        self.known.clone().unwrap_or_else(|| Known::guess(guess()))
    }

    /// Guesses the role and the usual values again, by the customs of shader files.
    fn guess_in_shader(&mut self) {
        if let Some(column) = names::matrix_column(&self.name).filter(|_| self.columns.len() > 2) {
            self.set_column(column);
        } else if let Some((role, usual)) =
            names::guess_in_shader(&self.name, self.columns.len(), self.role)
        {
            self.role = role;
            self.set_usual(usual);
        }
    }

    /// The parameters that a function's declared ones flatten to.
    pub(super) fn flatten(declared: &[(String, Ty)], is_formula: bool) -> Vec<Self> {
        let leaves = declared.iter().flat_map(|(name, ty)| {
            ty.leaves().into_iter().map(move |leaf| (ty, (name.as_str(), leaf)))
        });
        let (types, leaves): (Vec<&Ty>, Vec<(&str, Leaf)>) = leaves.unzip();
        let mut all: Vec<Self> = Vec::new();
        for ((ty, (variable, leaf)), name) in
            types.into_iter().zip(&leaves).zip(flat_names(&leaves))
        {
            let (own, start) =
                (&leaf.member_name(variable), all.last().map_or(0, |last| last.columns.end));
            let mut parameter = Self::guessed(own, leaf.doc(), start, leaf.columns.len());
            if let Some(role) = names::of_field(ty, own) {
                parameter.role = role;
                parameter.set_usual(role.usual());
            }
            parameter.default = ty
                .default_at(leaf.columns.clone())
                .map(|all| all.iter().map(|&x| x as f32).collect());
            // A plot of a blend between two colours shows nothing if they are alike.
            if parameter.example == FIRST_COLOR
                && all.iter().any(|other| other.example == FIRST_COLOR)
            {
                parameter.example = SECOND_COLOR.into();
            }
            parameter.name = name;
            parameter.format = if leaf.scalar == Scalar::Bool { Scalar::F32 } else { leaf.scalar };
            if is_formula {
                parameter.guess_by_type(leaf)
            } else {
                parameter.guess_in_shader()
            }
            parameter.example = parameter.default.clone().unwrap_or(parameter.example);
            all.push(parameter);
        }
        all
    }

    /// Guesses the role and the usual values again, if it is an integer or in a matrix.
    fn guess_by_type(&mut self, leaf: &Leaf) {
        if leaf.scalar.is_integer() {
            let most =
                self.default.iter().flatten().fold(*USUAL_COUNT.end(), |most, &x| most.max(x));
            self.role = Role::Number;
            self.set_usual((Kind::Whole, *USUAL_COUNT.start()..=most, &[4.0]));
        } else if let Some(column) = leaf.in_matrix() {
            self.set_column(column);
        }
    }

    /// Makes it a matrix's column of this number.
    fn set_column(&mut self, column: usize) {
        self.role = Role::Matrix;
        self.set_usual(Role::Matrix.usual());
        self.example = (0..self.columns.len()).map(|row| f32::from(row == column)).collect();
    }

    /// Guesses again, if it is a position in a struct of this name: that of a `Light` is off the surface.
    #[cfg(feature = "read")]
    pub(crate) fn guess_by_owner(&mut self, owner: &str) {
        let name = std::format!("{owner}_{}", self.name);
        if self.role == Role::Position
            && let Some((role, usual)) =
                names::guess_in_shader(&name, self.columns.len(), self.role)
            && usual == OFF_THE_SURFACE
        {
            self.role = role;
            self.set_usual(usual);
        }
    }

    /// A parameter whose first column is `first`, as its name suggests.
    pub(crate) fn guessed(name: &str, doc: &str, first: usize, len: usize) -> Self {
        let (role, usual) = names::guess(name, len);
        let mut parameter = Self {
            name: name.into(),
            doc: doc.trim().into(),
            kind: Kind::Number,
            role,
            columns: first..first + len,
            range: 0.0..=1.0,
            default: None,
            example: Vec::new(),
            known: None,
            format: Scalar::F32,
            binding: None,
            supply: Supply::ByRole,
            is_srgb: false,
        };
        parameter.set_usual(usual);
        parameter
    }

    pub(super) fn set_usual(&mut self, usual: Usual) {
        self.known = usual_length(&usual).map(|length| Known::guess(Domain::Length(length)));
        let (kind, range, example) = usual;
        let example = example.iter().copied().cycle().take(self.columns.len());
        self.example = self.default.clone().unwrap_or_else(|| example.collect());
        (self.kind, self.range) = (kind, range);
    }

    /// The names of its columns in a table: `power`, or `normal.x`, `normal.y` and `normal.z`.
    #[must_use]
    pub fn column_names(&self) -> Vec<String> {
        Ty::Number(self.format, self.columns.len()).column_names(&self.name)
    }

    /// Whether it is a position, a distance, a time or a texture coordinate, whose size says nothing of
    /// how fine it has to be.
    pub(crate) fn is_coordinate(&self) -> bool {
        use Role::{Camera, Distance, Length, Offset, Position, Surface, Time, Uv};

        let is_far = self.role == Offset && *self.range.end() > 1.0;
        is_far || matches!(self.role, Position | Surface | Camera | Distance | Length | Time | Uv)
    }

    /// The largest magnitude for which every result is promised to be finite.
    #[must_use]
    pub fn limit(&self) -> f32 {
        let is_length = matches!(self.role, Role::Distance | Role::Length);
        if is_length || self.kind == Kind::Position { 1e12 } else { 1e6 }
    }
}
