//! As much complex arithmetic as a conductor's reflectance needs.

use core::ops::{Add, Mul, Sub};

#[derive(Clone, Copy)]
pub(super) struct Complex {
    pub(super) re: f64,
    pub(super) im: f64,
}

impl Complex {
    pub(super) fn new(re: f64, im: f64) -> Self {
        Self { re, im }
    }

    /// The squared magnitude.
    pub(super) fn norm(self) -> f64 {
        self.re * self.re + self.im * self.im
    }

    /// The principal root. Its smaller part comes from a division, since a difference would cancel.
    pub(super) fn sqrt(self) -> Self {
        let magnitude = libm::hypot(self.re, self.im);
        if magnitude == 0.0 {
            return self;
        }
        let larger = libm::sqrt((magnitude + self.re.abs()) / 2.0);
        let smaller = self.im.abs() / (2.0 * larger);
        if self.re >= 0.0 {
            Self::new(larger, smaller.copysign(self.im))
        } else {
            Self::new(smaller, larger.copysign(self.im))
        }
    }
}

impl Add for Complex {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.re + other.re, self.im + other.im)
    }
}

impl Sub for Complex {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.re - other.re, self.im - other.im)
    }
}

impl Mul for Complex {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.re * other.re - self.im * other.im, self.re * other.im + self.im * other.re)
    }
}
