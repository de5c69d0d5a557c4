//! The scalars and vectors in a value, and the names that lead to each.

use super::Ty;
use std::string::String;
use std::vec::Vec;

/// A value of more numbers than this is not taken apart. A function has far fewer parameters.
const LARGEST: usize = 16_384;

/// One step into a struct, an array or a matrix.
#[derive(Clone, Debug)]
pub struct Access {
    pub whole: Ty,
    pub index: usize,
}

/// A scalar or a vector in a variable.
#[derive(Clone, Debug, Default)]
pub struct Leaf(pub Vec<Access>);

impl Access {
    pub fn is_member(&self) -> bool {
        matches!(self.whole, Ty::Struct(_))
    }

    pub fn is_element(&self) -> bool {
        matches!(self.whole, Ty::Array(..))
    }

    pub fn name(&self) -> String {
        self.whole.part_name(self.index)
    }
}

impl Leaf {
    /// Its name in full: `scene_lamps_2_color` for `scene.lamps[2].color`.
    pub fn path(&self, variable: &str) -> String {
        self.0.iter().fold(variable.into(), |path, access| path + "_" + &access.name())
    }

    /// Its name as a part of a uniform, which starts at the first array: `lamps_2_color`.
    pub fn numbered_name(&self, variable: &str) -> String {
        self.name_from(self.0.iter().take_while(|own| own.is_member()).count(), variable)
    }

    /// Its name as a part of a parameter, which starts at the last member: `color`.
    pub fn member_name(&self, variable: &str) -> String {
        self.name_from(self.0.iter().rposition(Access::is_member).map_or(0, |at| at + 1), variable)
    }

    fn name_from(&self, count: usize, variable: &str) -> String {
        let start = self.0[..count].last().map_or(variable.into(), Access::name);
        Self(self.0[count..].to_vec()).path(&start)
    }

    /// The same without the accesses at some positions, as an index that is not constant leaves it.
    pub fn without(&self, is_left_out: impl Fn(usize) -> bool) -> Self {
        let kept = self.0.iter().enumerate().filter(|own| !is_left_out(own.0));
        Self(kept.map(|own| own.1.clone()).collect())
    }
}

impl Ty {
    /// Its scalars and vectors, in order. A texture and a buffer's array have none.
    pub fn leaves(&self) -> Vec<Leaf> {
        if let Self::Number(..) = self {
            return [Leaf::default()].into();
        }
        let count = self.count().filter(|&count| count.max(self.size()) <= LARGEST).unwrap_or(0);
        let within = |index: usize| {
            self.part(index).leaves().into_iter().map(move |mut leaf| {
                leaf.0.insert(0, Access { whole: self.clone(), index });
                leaf
            })
        };
        (0..count).flat_map(within).collect()
    }
}
