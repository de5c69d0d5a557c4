//! Between rows of numbers and the types of the reference.

use crate::math::Value;
use crate::shading::reference::Incident;
use glam::{DVec2, DVec3, DVec4, Vec2, Vec3, Vec4};
use std::vec;
use std::vec::Vec;

/// An argument of the reference.
pub trait Argument {
    /// Takes it from the start of a row.
    fn take(row: &mut &[f64]) -> Self;
}

/// The reference takes the parameter structs as they are, in f32.
impl<T: Value<Scalar = f32>> Argument for T {
    fn take(row: &mut &[f64]) -> T {
        let own = row.split_off(..T::LEN).expect("the row's length was checked");
        T::build(0, |index| own[index] as f32)
    }
}

impl Argument for f64 {
    fn take(row: &mut &[f64]) -> f64 {
        f32::take(row).into()
    }
}

impl Argument for u32 {
    fn take(row: &mut &[f64]) -> u32 {
        *row.split_off_first().expect("the row's length was checked") as u32
    }
}

impl Argument for DVec2 {
    fn take(row: &mut &[f64]) -> DVec2 {
        Vec2::take(row).as_dvec2()
    }
}

impl Argument for DVec3 {
    fn take(row: &mut &[f64]) -> DVec3 {
        Vec3::take(row).as_dvec3()
    }
}

impl Argument for DVec4 {
    fn take(row: &mut &[f64]) -> DVec4 {
        Vec4::take(row).as_dvec4()
    }
}

/// A result of the reference.
pub trait Outcome {
    /// Its components.
    fn into_row(self) -> Vec<f64>;
}

impl Outcome for f64 {
    fn into_row(self) -> Vec<f64> {
        vec![self]
    }
}

impl Outcome for u32 {
    fn into_row(self) -> Vec<f64> {
        vec![self.into()]
    }
}

impl Outcome for DVec2 {
    fn into_row(self) -> Vec<f64> {
        self.to_array().into()
    }
}

impl Outcome for DVec3 {
    fn into_row(self) -> Vec<f64> {
        self.to_array().into()
    }
}

impl Outcome for Incident {
    fn into_row(self) -> Vec<f64> {
        [self.direction.into_row(), self.color.into_row(), vec![self.attenuation]].concat()
    }
}
