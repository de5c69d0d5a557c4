//! The floors and ceilings that several formulas share.

use super::internal::MAX_POW_LOG2;
use super::shader;

shader!(
    /// The floor under a width that divides. The largest arguments over it stay finite.
    pub(crate) const MIN_WIDTH: Constant = 1e-24;

    /// The floor under a root, since GPUs bound neither sqrt nor its inverse at 0. Its own root,
    /// 1e-15, vanishes beside any ordinary float.
    pub(crate) const MIN_SQUARE: Constant = 1e-30;

    /// Keeps a squared length off 0. Unlike a floor it costs a GPU nothing, and from a length of
    /// 1e-12 up it is lost in rounding.
    pub(crate) const TINY_SQUARE: Constant = 1e-34;

    /// The smallest normal float. A GPU may take a smaller one for 0.
    pub(crate) const MIN_NORMAL: Constant = f32::MIN_POSITIVE;

    /// A power stops at 2 to this, which leaves a GPU room to divide by it.
    pub(crate) const MAX_EXPONENT: Constant = MAX_POW_LOG2;
);
