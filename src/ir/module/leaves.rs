//! A value as a row has it: its scalars and vectors, one after another.

use super::{Name, Scalar, Ty};
use core::ops::Range;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// A scalar or a vector in a value.
#[derive(Clone, Debug)]
pub struct Leaf {
    /// The value's name, and those of the members that lead here. The number of an element or a column is
    /// joined to the name before it: `sea`, `waves_0`, `height`.
    pub path: Vec<String>,
    /// Where in the path the first such number is.
    pub numbered: Option<usize>,
    /// The comment on the last member.
    pub doc: Name,
    pub scalar: Scalar,
    /// Its number in its matrix, if it is in one.
    pub in_matrix: Option<usize>,
    /// Its place among the value's scalars.
    pub columns: Range<usize>,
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

    /// The scalars and vectors of a value that has this name, in order.
    pub fn leaves(&self, name: &str) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        let whole = Leaf {
            path: vec![name.into()],
            numbered: None,
            doc: Name::default(),
            scalar: Scalar::F32,
            in_matrix: None,
            columns: 0..self.size(),
        };
        self.add_leaves(whole, &mut leaves);
        leaves
    }

    fn add_leaves(&self, whole: Leaf, leaves: &mut Vec<Leaf>) {
        if let Self::Number(scalar, _) = *self {
            return leaves.push(Leaf { scalar, ..whole });
        }
        let (mut start, last) = (whole.columns.start, whole.path.len() - 1);
        for index in 0..self.count().unwrap_or(0) {
            let (ty, mut part) = (self.part(index), whole.clone());
            if let Self::Struct(own) = self {
                part.path.push(self.part_name(index));
                part.doc = own.members[index].doc.clone();
            } else {
                part.path[last] += &format!("_{index}");
                part.numbered.get_or_insert(last);
                part.in_matrix = matches!(self, Self::Matrix(..)).then_some(index);
            }
            part.columns = start..start + ty.size();
            start = part.columns.end;
            ty.add_leaves(part, leaves);
        }
    }

    /// What each of its scalars is.
    pub fn scalars(&self) -> Vec<Scalar> {
        self.leaves("")
            .into_iter()
            .flat_map(|leaf| leaf.columns.map(move |_| leaf.scalar))
            .collect()
    }

    /// The name of each scalar in a value: `result.color.x` and so on.
    pub fn column_names(&self, name: &str) -> Vec<String> {
        let each = self.leaves(name).into_iter().flat_map(|leaf| {
            match (leaf.path.join("."), leaf.columns.len()) {
                (name, 1) => vec![name],
                (name, len) => {
                    "xyzw".chars().take(len).map(|letter| format!("{name}.{letter}")).collect()
                }
            }
        });
        each.collect()
    }
}
