//! The scalars and vectors in a value, and the names that lead to each.

use super::{Scalar, Ty};
use core::ops::Range;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// A uniform of more numbers than this is not taken apart. A function has far fewer parameters.
const LARGEST: usize = 16_384;

/// One step into a struct, an array or a matrix.
#[derive(Clone, Debug)]
pub struct Access {
    pub whole: Ty,
    pub index: usize,
}

/// A scalar or a vector in a variable.
#[derive(Clone, Debug)]
pub struct Leaf {
    pub accesses: Vec<Access>,
    pub scalar: Scalar,
    /// Its place among the variable's scalars.
    pub columns: Range<usize>,
}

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
    /// The variable's name and those of the members that lead here. The number of an element or a column
    /// is joined to the name before it: `scene`, `lamps_2`, `color`.
    pub fn words(&self, variable: &str) -> Vec<String> {
        let mut words = vec![String::from(variable)];
        for access in &self.accesses {
            match words.last_mut() {
                Some(last) if !access.is_member() => *last += &format!("_{}", access.index),
                _ => words.push(access.name()),
            }
        }
        words
    }

    /// Which of its [words](Self::words) is the first with a number.
    pub fn first_numbered(&self) -> Option<usize> {
        self.accesses.iter().position(|access| !access.is_member())
    }

    /// Its name in full: `scene_lamps_2_color` for `scene.lamps[2].color`.
    pub fn path(&self, variable: &str) -> String {
        self.words(variable).join("_")
    }

    /// Its name as a part of a uniform, which starts at the first array: `lamps_2_color`.
    pub fn numbered_name(&self, variable: &str) -> String {
        self.words(variable)[self.first_numbered().unwrap_or(self.accesses.len())..].join("_")
    }

    /// Its name as a part of a parameter, which starts at the last member: `color`.
    pub fn member_name(&self, variable: &str) -> String {
        self.words(variable).pop().unwrap_or_default()
    }

    /// The comment on the last member that leads here.
    pub fn doc(&self) -> &str {
        let mut docs = self.accesses.iter().rev().filter_map(|access| match &access.whole {
            Ty::Struct(structure) => Some(&*structure.members[access.index].doc),
            _ => None,
        });
        docs.next().unwrap_or_default()
    }

    /// Its number in its matrix, if it is in one.
    pub fn in_matrix(&self) -> Option<usize> {
        let last = self.accesses.last()?;
        matches!(last.whole, Ty::Matrix(..)).then_some(last.index)
    }

    /// The same without the accesses at some positions, as an index that is not constant leaves it.
    pub fn without(&self, is_left_out: impl Fn(usize) -> bool) -> Self {
        let kept = self.accesses.iter().enumerate().filter(|own| !is_left_out(own.0));
        Self { accesses: kept.map(|own| own.1.clone()).collect(), ..self.clone() }
    }
}

impl Ty {
    /// The place of its part of this number among its scalars.
    pub fn columns(&self, index: usize) -> Range<usize> {
        let start = match self {
            Self::Struct(own) => own.members[..index].iter().map(|member| member.ty.size()).sum(),
            _ => index * self.part(0).size(),
        };
        start..start + self.part(index).size()
    }

    /// The default of these scalars, if they are in a struct that has one.
    pub fn default_at(&self, columns: Range<usize>) -> Option<&[f64]> {
        match self {
            Self::Struct(own) => own.default.as_ref()?.get(columns),
            Self::Array(element, _) => {
                let start = columns.start % element.size();
                element.default_at(start..start + columns.len())
            }
            _ => None,
        }
    }

    /// Its scalars and vectors, in order. A texture and a buffer's array have none.
    pub fn leaves(&self) -> Vec<Leaf> {
        if let Self::Number(scalar, len) = *self {
            return vec![Leaf { accesses: Vec::new(), scalar, columns: 0..len }];
        }
        let within = |index: usize| {
            let start = self.columns(index).start;
            self.part(index).leaves().into_iter().map(move |mut leaf| {
                leaf.accesses.insert(0, Access { whole: self.clone(), index });
                leaf.columns = start + leaf.columns.start..start + leaf.columns.end;
                leaf
            })
        };
        (0..self.count().unwrap_or(0)).flat_map(within).collect()
    }

    /// [`Self::leaves`] for a variable that a file may have made huge, and which then has none.
    pub fn few_leaves(&self) -> Vec<Leaf> {
        if self.size() <= LARGEST { self.leaves() } else { Vec::new() }
    }

    /// What each of its scalars is.
    pub fn scalars(&self) -> Vec<Scalar> {
        self.leaves().into_iter().flat_map(|leaf| leaf.columns.map(move |_| leaf.scalar)).collect()
    }

    /// The name of each scalar in a value: `result.color.x` and so on.
    pub fn column_names(&self, name: &str) -> Vec<String> {
        let each = self.leaves().into_iter().flat_map(|leaf| {
            match (leaf.words(name).join("."), leaf.columns.len()) {
                (name, 1) => vec![name],
                (name, len) => {
                    "xyzw".chars().take(len).map(|letter| format!("{name}.{letter}")).collect()
                }
            }
        });
        each.collect()
    }
}
