//! Taking a [`Type`] apart, and making one at run time.

use crate::math::internal::{Field, Struct, Type};
use core::hash::{Hash, Hasher};
use std::boxed::Box;
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;

/// A struct's field or a vector's component.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Its number among its siblings.
    pub index: usize,
    pub name: &'static str,
    pub doc: &'static str,
    pub ty: Type,
    /// How many scalars its earlier siblings have.
    pub start: usize,
}

impl Type {
    /// A struct that is declared at run time, from the name, doc and type of each field. Equal
    /// declarations share one allocation, which is never freed.
    pub(crate) fn structure(name: &str, doc: &str, fields: &[(&str, &str, Type)]) -> Self {
        static KNOWN: Mutex<Vec<&'static Struct>> = Mutex::new(Vec::new());

        let field = |&(name, doc, ty): &(&str, &str, Type)| -> Field {
            Field { name: intern(name), doc: intern(doc), ty }
        };
        let fields: Vec<Field> = fields.iter().map(field).collect();
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let same = known.iter().find(|own| (own.name, own.doc, own.fields) == (name, doc, &fields));
        Self::Struct(same.copied().unwrap_or_else(|| {
            let (name, doc, fields) = (intern(name), intern(doc), fields.leak());
            known.push(Box::leak(Box::new(Struct { name, doc, fields, default: None })));
            known[known.len() - 1]
        }))
    }

    /// Its fields or components. A scalar has none.
    pub(crate) fn parts(self) -> Vec<Part> {
        let component = |&name: &&'static str| Field { name, doc: "", ty: Self::Scalar };
        let fields: Vec<Field> = match self {
            Self::Mask | Self::Scalar => Vec::new(),
            Self::Vector(len) => ["x", "y", "z", "w"][..len].iter().map(component).collect(),
            Self::Struct(layout) => layout.fields.to_vec(),
        };
        let mut end = 0;
        let part = |(index, Field { name, doc, ty }): (usize, Field)| -> Part {
            end += ty.scalars();
            Part { index, name, doc, ty, start: end - ty.scalars() }
        };
        fields.into_iter().enumerate().map(part).collect()
    }

    /// Builds something for the type from the scalars up, in the order of a row.
    ///
    /// `join` gets the path to a part, the part's type, and what was built for its own parts.
    pub(crate) fn fold<T>(self, mut join: impl FnMut(&[Part], Self, Vec<T>) -> T) -> T {
        type Join<'a, T> = &'a mut dyn FnMut(&[Part], Type, Vec<T>) -> T;

        fn below<T>(ty: Type, path: &[Part], join: Join<'_, T>) -> T {
            let parts = ty.parts().into_iter();
            let built = parts.map(|part| below(part.ty, &[path, &[part]].concat(), join)).collect();
            join(path, ty, built)
        }
        below(self, &[], &mut join)
    }

    /// The path to each scalar and vector in it, with that one's type.
    pub(crate) fn leaves(self) -> Vec<(Vec<Part>, Self)> {
        self.fold(|path, ty, inner: Vec<Vec<(Vec<Part>, Self)>>| match ty {
            Self::Struct(_) => inner.concat(),
            _ => std::vec![(path.to_vec(), ty)],
        })
    }

    /// The path to each scalar in it.
    pub(crate) fn scalar_paths(self) -> Vec<Vec<Part>> {
        self.fold(|path, ty, inner: Vec<Vec<Vec<Part>>>| match ty {
            Self::Mask | Self::Scalar => std::vec![path.to_vec()],
            _ => inner.concat(),
        })
    }
}

/// Constants have no address to compare, so structs are equal if their declarations are.
impl PartialEq for Struct {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.fields) == (other.name, other.fields)
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.ty) == (other.name, other.ty)
    }
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Vector(a), Self::Vector(b)) => a == b,
            (Self::Struct(a), Self::Struct(b)) => a == b,
            (a, b) => core::mem::discriminant(a) == core::mem::discriminant(b),
        }
    }
}

impl Eq for Type {}

impl Hash for Type {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.scalars().hash(hasher);
        if let Self::Struct(layout) = self {
            layout.name.hash(hasher);
        }
    }
}

/// A copy of `text` that is never freed, since the public API gives names as `&'static str`. Equal
/// texts share one allocation.
pub fn intern(text: &str) -> &'static str {
    static KNOWN: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());

    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.get(text).copied().unwrap_or_else(|| {
        let kept: &'static str = Box::leak(text.into());
        known.insert(kept);
        kept
    })
}
