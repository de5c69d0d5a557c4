//! Reading and writing variables and their parts.

use super::Lowering;
use super::value::{Location, Lowered, Root, Selector, Whole};
use crate::ir::Language;
use crate::ir::{Id, Op};
use crate::languages::read::limits;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::unqualified;
use crate::languages::read::ty::{Element, Ty};
use std::format;
use std::string::String;
use std::vec::Vec;

impl Lowering<'_> {
    /// A value's component, vector, element or member of this number, which it must have.
    pub(super) fn part(&mut self, whole: &Lowered, index: usize) -> Lowered {
        match whole {
            Lowered::Float(id, 2..) => Lowered::Float(self.graph.part(*id, index), 1),
            Lowered::Group(_, parts) => parts[index].clone(),
            Lowered::Outside(outside) => outside.part(index).into(),
            scalar => scalar.clone(),
        }
    }

    /// All of a value's parts. Those from outside do not become parameters yet.
    pub(super) fn lazy_parts(&mut self, whole: &Lowered) -> Result<Vec<Lowered>> {
        let whole = self.force(whole.clone())?;
        let count = self.count(&whole.ty())?;
        self.each(0..count, |this, index| Ok(this.part(&whole, index)))
    }

    /// All of a value's parts. Scalars and vectors from outside become parameters.
    pub(super) fn parts(&mut self, whole: &Lowered) -> Result<Vec<Lowered>> {
        let parts = self.lazy_parts(whole)?;
        self.each(parts, Self::force)
    }

    /// How many parts a type has, if they are few enough to go through.
    pub(super) fn count(&self, ty: &Ty) -> Result<usize> {
        match (ty, ty.count()) {
            (Ty::Missing(error), _) => Err(error.clone()),
            (_, None) => self.refuse(format!("{ty} cannot be used here")),
            _ if ty.size() > limits::SCALARS => self.refuse(format!(
                "this value is larger than the limit of {} numbers",
                limits::SCALARS
            )),
            (_, Some(count)) => Ok(count),
        }
    }

    /// Every scalar in a value, in order.
    pub(super) fn scalars(&mut self, value: &Lowered) -> Result<Vec<Lowered>> {
        let parts = self.parts(value)?;
        if let Ty::Number(..) = value.ty() {
            Ok(parts)
        } else {
            Ok(self.each(&parts, Self::scalars)?.concat())
        }
    }

    /// A value of the type `ty`, from parts of the right types.
    pub(super) fn assemble(&mut self, ty: Ty, mut parts: Vec<Lowered>) -> Result<Lowered> {
        Ok(match ty {
            Ty::Number(_, 1) => parts.remove(0),
            Ty::Number(Element::Float, len) => {
                let ids: Vec<Id> = self.each(parts, Self::float)?;
                Lowered::Float(self.graph.vector(&ids), len)
            }
            _ => Lowered::group(ty, parts),
        })
    }

    /// The numbers of the scalars that a swizzle picks from a vector, or in HLSL from a matrix.
    fn swizzle(&self, ty: &Ty, name: &str) -> Result<Vec<usize>> {
        let picked: Option<Vec<usize>> = match *ty {
            Ty::Number(_, len) => ["xyzw", "rgba", "stpq"].iter().find_map(|letters| {
                name.chars().map(|letter| letters[..len].find(letter)).collect()
            }),
            Ty::Matrix(rows, len) if self.language() == Language::Hlsl => {
                let element = |text: &str| -> Option<usize> {
                    let (row, column) = match *text.as_bytes() {
                        [b'm', row, column] => (row.checked_sub(b'0')?, column.checked_sub(b'0')?),
                        [row, column] => (row.checked_sub(b'1')?, column.checked_sub(b'1')?),
                        _ => return None,
                    };
                    let (row, column) = (usize::from(row), usize::from(column));
                    (row < rows && column < len).then_some(row * len + column)
                };
                name.split('_').skip(1).map(element).collect()
            }
            Ty::Missing(ref error) => return Err(error.clone()),
            _ => None,
        };
        let picked = picked.filter(|picked| (1..=4).contains(&picked.len()));
        picked.ok_or_else(|| self.error(format!("{ty} has no member `{name}`")))
    }

    pub(super) fn member(&mut self, whole: &Lowered, name: &str) -> Result<Lowered> {
        let ty = whole.ty();
        if let Ty::Struct(structure) = &ty {
            self.spend(structure.members.len() / 16)?;
        }
        if let Some(index) = ty.position(name) {
            return Ok(self.part(whole, index));
        }
        // Shader Graph's `UnityTexture2D` wraps its texture.
        if matches!((&ty, name), (Ty::Texture(_), "tex")) {
            return Ok(whole.clone());
        }
        let picked = self.swizzle(&ty, name)?;
        let scalars = self.scalars(whole)?;
        let scalar = if let Ty::Number(scalar, _) = ty { scalar } else { Element::Float };
        let parts = picked.iter().map(|&index| scalars[index].clone()).collect();
        self.assemble(Ty::Number(scalar, picked.len()), parts)
    }

    /// An element of a vector, a matrix or an array. A variable index past the end gives the last.
    pub(super) fn index(&mut self, whole: &Lowered, index: Whole) -> Result<Lowered> {
        let whole = self.force(whole.clone())?;
        match (&whole, index) {
            (_, Whole::Known(index)) => {
                let index = self.within_bounds(&whole.ty(), index)?;
                Ok(self.part(&whole, index))
            }
            (Lowered::Outside(array), Whole::Node(index))
                if matches!(array.ty, Ty::Array(..)) && array.meaning.default.is_none() =>
            {
                Ok(array.any_element(self.graph.fingerprint(index)).into())
            }
            (_, Whole::Node(index)) => {
                self.within_bounds(&whole.ty(), 0)?;
                let mut parts = self.lazy_parts(&whole)?;
                let mut chosen = parts.pop().unwrap_or_default();
                for (number, part) in parts.iter().enumerate().rev() {
                    self.spend(1)?;
                    let is_here = self.graph.by(Op::Less, index, number as f32 + 0.5);
                    chosen = self.select(is_here, part, &chosen)?;
                }
                Ok(chosen)
            }
        }
    }

    fn within_bounds(&self, ty: &Ty, index: i64) -> Result<usize> {
        match ty {
            Ty::Number(_, 2..) | Ty::Matrix(..) | Ty::Array(..) => {
                let fits = |index: &usize| ty.count().is_none_or(|count| *index < count);
                let fitting = usize::try_from(index).ok().filter(fits);
                fitting.ok_or_else(|| self.error(format!("{ty} has no element {index}")))
            }
            Ty::Missing(error) => Err(error.clone()),
            _ => self.refuse(format!("{ty} cannot be indexed")),
        }
    }

    fn step(&mut self, whole: &Lowered, step: &Selector) -> Result<Lowered> {
        match step {
            Selector::Member(name) => self.member(whole, name),
            Selector::Index(index) => self.index(whole, *index),
        }
    }

    pub(super) fn read_root(&mut self, root: Root) -> Result<Lowered> {
        match root {
            Root::Local(slot) => {
                let value = self.state.locals.get(slot).cloned();
                value.ok_or_else(|| self.error("this points to a variable that no longer exists"))
            }
            Root::Global(id) => {
                self.state.globals.get(&id).cloned().map_or_else(|| self.global(id), Ok)
            }
        }
    }

    /// [`Self::read`], but a value from outside does not become a parameter yet.
    pub(super) fn read_lazily(&mut self, location: &Location) -> Result<Lowered> {
        let root = self.read_root(location.root)?;
        location.steps.iter().try_fold(root, |whole, step| self.step(&whole, step))
    }

    pub(super) fn read(&mut self, location: &Location) -> Result<Lowered> {
        let value = self.read_lazily(location)?;
        self.force(value)
    }

    /// Assigns to a location, and gives the value as converted to its type.
    pub(super) fn write(
        &mut self,
        location: &Location,
        value: Lowered,
        comment: &str,
    ) -> Result<Lowered> {
        let before = self.read_root(location.root)?;
        let name = match location.root {
            Root::Local(slot) => self.names[slot].clone(),
            Root::Global(id) => unqualified(&self.library.modules[id.module].item(id).name).into(),
        };
        let (after, value) =
            self.replaced(&before, &location.steps, value, String::from(&*name), comment)?;
        match location.root {
            Root::Local(slot) => self.state.locals[slot] = after,
            Root::Global(id) => {
                self.touch_outside()?;
                if !self.written.contains(&id) {
                    self.written.push(id);
                }
                if self.written.len() > limits::PARAMETERS {
                    return self.refuse(format!(
                        "the function writes more values than the limit of {}",
                        limits::PARAMETERS
                    ));
                }
                self.state.globals.insert(id, after);
            }
        }
        Ok(value)
    }

    /// `whole`, which is called `name`, with the part at `steps` replaced; and that part.
    fn replaced(
        &mut self,
        whole: &Lowered,
        steps: &[Selector],
        value: Lowered,
        name: String,
        comment: &str,
    ) -> Result<(Lowered, Lowered)> {
        let ty = whole.ty();
        let Some((step, rest)) = steps.split_first() else {
            let value = self.convert(value, &ty)?;
            let value = self.name(value, &name, comment)?;
            return Ok((value.clone(), value));
        };
        if ty.count().is_none() && !matches!(ty, Ty::Missing(_)) {
            return self.refuse(format!("this writes to {ty}, which cannot be a result"));
        }
        let part = self.step(whole, step)?;
        // A vector is named once it is whole again, and anything larger by its parts.
        let is_vector = matches!(ty, Ty::Number(..));
        let part_name = match step {
            _ if is_vector || name.is_empty() => String::new(),
            Selector::Member(member) => format!("{name}_{member}"),
            Selector::Index(_) => name.clone(),
        };
        let (part, value) =
            self.nested(|this| this.replaced(&part, rest, value, part_name, comment))?;
        let mut parts = self.lazy_parts(whole)?;
        match step {
            Selector::Index(Whole::Known(index)) => parts[*index as usize] = part,
            Selector::Index(Whole::Node(index)) => {
                for (number, own) in parts.iter_mut().enumerate() {
                    let is_here = self.graph.by(Op::Equal, *index, number as f32);
                    *own = self.select(is_here, &part, own)?;
                }
            }
            Selector::Member(member) => match ty.position(member) {
                Some(index) => parts[index] = part,
                None => {
                    let mut scalars = self.scalars(whole)?;
                    for (index, new) in
                        self.swizzle(&ty, member)?.into_iter().zip(self.parts(&part)?)
                    {
                        scalars[index] = new;
                    }
                    let filled = self.fill(&ty, &mut scalars.into_iter())?;
                    return Ok((self.name(filled, &name, comment)?, value));
                }
            },
        }
        let whole = self.assemble(ty, parts)?;
        Ok((if is_vector { self.name(whole, &name, comment)? } else { whole }, value))
    }

    /// The value as a variable, so that a printed program keeps the name and the comment.
    pub(super) fn name(&mut self, value: Lowered, name: &str, comment: &str) -> Result<Lowered> {
        self.spend((name.len() + comment.len()) / 64)?;
        Ok(match value {
            _ if name.is_empty() => value,
            Lowered::Float(id, len) => Lowered::Float(self.graph.named(name, comment, id), len),
            Lowered::Bool(id) => Lowered::Bool(self.graph.named(name, comment, id)),
            Lowered::Int(Whole::Node(id), scalar) => {
                Lowered::Int(Whole::Node(self.graph.named(name, comment, id)), scalar)
            }
            Lowered::Group(ty, parts) if self.has_anonymous(&parts)? => {
                let mut comment = Some(comment);
                let named = self.each(parts.iter().enumerate(), |this, (index, part)| {
                    if !this.has_anonymous(core::slice::from_ref(part))? {
                        return Ok(part.clone());
                    }
                    let name = format!("{name}_{}", ty.part_name(index));
                    this.name(part.clone(), &name, comment.take().unwrap_or_default())
                })?;
                Lowered::group(ty, named)
            }
            other => other,
        })
    }

    fn has_anonymous(&mut self, values: &[Lowered]) -> Result<bool> {
        self.spend(values.len() / 4)?;
        for value in values {
            let is_anonymous = match value {
                Lowered::Float(id, _) | Lowered::Bool(id) | Lowered::Int(Whole::Node(id), _) => {
                    self.graph.is_anonymous(*id)
                }
                Lowered::Group(_, parts) => self.has_anonymous(parts)?,
                _ => false,
            };
            if is_anonymous {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
