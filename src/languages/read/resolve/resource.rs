//! The methods of buffers, streams and textures, but for those that look a texel up.

use super::Resolver;
use super::composed::{Operand, formula};
use super::effect::Effectful;
use super::term::Term;
use crate::ir::effort::Walk;
use crate::ir::module::{Binary, Builtin, Effect, Kind, Scalar, Texture, Ty};
use crate::languages::read::source::Result;
use std::format;
use std::vec::Vec;

const WORD: Ty = Ty::Number(Scalar::U32, 1);

impl Resolver<'_> {
    /// A method of a buffer or a stream. `is_raw` says that it is addressed in bytes.
    pub(super) fn buffer_method(
        &mut self,
        buffer: Term,
        is_raw: bool,
        name: &str,
        mut values: Vec<Term>,
    ) -> Result<Term> {
        let words = |stem: &str| match name.strip_prefix(stem).filter(|_| is_raw)? {
            "" => Some(1),
            count => count.parse::<usize>().ok().filter(|own| (2..=4).contains(own)),
        };
        let (loaded, stored) = (words("Load").unwrap_or(0), words("Store").unwrap_or(0));
        match (name, values.len()) {
            ("length", 0) => {
                let length = self.built_in_call(Builtin::ArrayLength, WORD, [buffer].into());
                Ok(self.with_scalar(length, Scalar::I32))
            }
            ("GetDimensions", 1 | 2) => {
                let mut length = self.built_in_call(Builtin::ArrayLength, WORD, [buffer].into());
                if is_raw {
                    length = formula!(self, [length Mul 4_u32]);
                }
                self.assign(None, values.remove(0), length)?;
                let stride = values.pop().map(|own| (own, self.opaque("stride", WORD, Vec::new())));
                stride.map_or(Ok(()), |(own, stride)| self.assign(None, own, stride))?;
                Ok(self.void())
            }
            ("Append", 1) => {
                let value = self.convert(values.remove(0), &buffer.ty.part(0))?;
                self.perform(Effect::Store, [buffer, value].into())
            }
            ("RestartStrip", 0) => Ok(self.void()),
            ("Consume", 0) => Ok(self.opaque("consumed", buffer.ty.part(0), Vec::new())),
            ("IncrementCounter" | "DecrementCounter", 0) => {
                Ok(self.opaque("counter", WORD, Vec::new()))
            }
            ("Load", 1) if !is_raw => self.index(buffer, values.remove(0)),
            (_, 1 | 2) if loaded > 0 => {
                let ty =
                    values.get(1).map_or(Ty::Number(Scalar::U32, loaded), |own| own.ty.clone());
                let words =
                    self.words(&buffer, values.remove(0), &ty)?.into_iter().zip(ty.scalars());
                let scalars =
                    self.each(words, |this, (word, to)| this.bitcast(word, &Ty::Number(to, 1)))?;
                self.fill(&ty, &mut scalars.into_iter())
            }
            (_, 2) if stored > 0 => {
                let value = self.materialized(values.remove(1));
                let value = if stored > 1 {
                    self.convert(value, &Ty::Number(Scalar::U32, stored))?
                } else {
                    value
                };
                let (value, ty) = (self.saved("value", value.clone())?, value.expr.ty);
                let words = self.words(&buffer, values.remove(0), &ty)?;
                for (word, scalar) in words.into_iter().zip(self.scalars(value)?) {
                    let bits = self.bitcast(scalar, &WORD)?;
                    self.assign(None, word, bits)?;
                }
                Ok(self.void())
            }
            (_, count) => match Effectful::named(name) {
                Some(atomic @ Effectful::AtomicInto(_)) if is_raw && count >= 2 => {
                    values[0] = self.words(&buffer, values[0].clone(), &WORD)?.remove(0);
                    self.effectful(name, atomic, values)
                }
                _ => self.refuse(format!("the method `{name}` of a buffer is not read")),
            },
        }
    }

    /// The words of a raw buffer that hold a value of some type, from an address in bytes on.
    fn words(&mut self, buffer: &Term, address: Term, ty: &Ty) -> Result<Vec<Term>> {
        self.count(ty)?;
        if ty.scalars().iter().any(|own| matches!(own, Scalar::F16 | Scalar::Bool)) || !ty.is_data()
        {
            return self
                .refuse("only numbers of 32 bits are read from a raw buffer, or stored in one");
        }
        let address = self.convert(address, &WORD)?;
        let first = formula!(self, [address ShiftRight 2_u32]);
        let first = self.saved("word", first)?;
        self.each(0..ty.size() as u32, |this, offset| {
            let index =
                if offset == 0 { first.clone() } else { formula!(this, [first Add offset]) };
            this.index(buffer.clone(), index)
        })
    }

    /// A method that measures or writes a texture.
    pub(super) fn texture_method(
        &mut self,
        texture: Term,
        format: Texture,
        name: &str,
        mut values: Vec<Term>,
    ) -> Result<Term> {
        let sides = ["get_width", "get_height", "get_depth"];
        if let Some(side) = sides.iter().position(|own| *own == name) {
            let size = self.query("size".into(), texture, None, values)?;
            return Ok(self.part(size.clone(), side.min(size.ty.size() - 1)));
        }
        match (name, values.len()) {
            ("get_array_size", 0) => self.count_of(texture, "layers"),
            ("get_num_mip_levels" | "get_num_samples", 0) => self.count_of(texture, name),
            ("write", 2..) => {
                values.insert(0, texture);
                self.perform(Effect::Store, values)
            }
            ("GetDimensions", count) if count >= format.dimensions => {
                // A level comes first where the count of levels comes last.
                let has_level = count == format.dimensions + usize::from(format.is_array) + 2;
                let level = values.drain(..usize::from(has_level)).collect();
                let size = self.query("size".into(), texture.clone(), None, level)?;
                let mut answers = self.parts(size)?;
                for counted in ["layers", "levels"].into_iter().skip(usize::from(!format.is_array))
                {
                    if answers.len() < values.len() {
                        answers.push(self.count_of(texture.clone(), counted)?);
                    }
                }
                self.each(values.into_iter().zip(answers), |this, (own, answer)| {
                    this.assign(None, own, answer)
                })?;
                Ok(self.void())
            }
            _ => self.refuse(format!("the method `{name}` of a texture is not read")),
        }
    }

    fn count_of(&mut self, texture: Term, what: &str) -> Result<Term> {
        self.mark_unportable("this counts a texture's layers, levels or samples");
        self.query(format!("number of {what}"), texture, None, Vec::new())
    }

    /// Stores a value if the target is one of HLSL's `texture[at]` or a part of that, and else gives it back.
    pub(super) fn store_texel(&mut self, target: &Term, value: Term) -> Result<Option<Term>> {
        let mut whole = &target.expr;
        while let Kind::Swizzle(inner, _) = &whole.kind {
            whole = inner;
        }
        let Kind::Lookup(texel) = &whole.kind else { return Ok(Some(value)) };
        let at = texel.query.operands().into_iter().take(1).map(|own| own.clone().into());
        let operands = [texel.texture.clone().into(), value].into_iter().chain(at).collect();
        self.perform(Effect::Store, operands).map(|_| None)
    }
}
