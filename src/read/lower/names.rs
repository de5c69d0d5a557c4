//! What a name means, and what a global holds.

use super::value::{Lowered, Outside, Root};
use super::{Lowering, Purpose};
use crate::catalog::Role;
use crate::read::library::ItemId;
use crate::read::source::Result;
use crate::read::syntax::{Declared, Definition, Storage};
use crate::read::ty::{Meaning, Ty};
use crate::shaders::Language;
use std::format;
use std::vec::Vec;

impl Lowering<'_> {
    /// Orders the items of one name: the last before the current item comes first. Each pass of a
    /// Unity shader may declare its own.
    pub(super) fn remoteness(&self, id: ItemId) -> (bool, usize) {
        (id.index > self.frame.item.index, id.index.abs_diff(self.frame.item.index))
    }

    /// The item of this name that `suits`: the user's, or else the engine's.
    pub(super) fn item(
        &mut self,
        name: &str,
        suits: fn(&Definition) -> bool,
    ) -> Result<Option<ItemId>> {
        let found = self.library.find(self.frame.item.module, name)?;
        self.spend(found.len())?;
        let suits = |id: &ItemId| -> bool {
            let definition = &self.library.modules[id.module].item(*id).definition;
            suits(definition) || matches!(definition, Definition::Broken(_))
        };
        let own = found.into_iter().filter(suits).min_by_key(|&id| self.remoteness(id));
        let is_visible = |id: &ItemId| match &self.library.modules[id.module].item(*id).definition {
            Definition::Variable(variable)
                if variable.hints.iter().any(|hint| &*hint.name == "in_main") =>
            {
                self.purpose == Purpose::EntryPoint
            }
            _ => true,
        };
        Ok(own.or_else(|| self.library.built_in(name).filter(suits).filter(is_visible)))
    }

    /// The variable of this name, if there is one.
    pub(super) fn find_root(&mut self, name: &str) -> Result<Option<Root>> {
        let slot = self.slots.get(name).and_then(|slots| slots.last());
        if let Some(&slot) = slot.filter(|&&slot| slot >= self.frame.base) {
            return Ok(Some(Root::Local(slot)));
        }
        Ok(self
            .item(name, |definition| matches!(definition, Definition::Variable(_)))?
            .map(Root::Global))
    }

    pub(super) fn root(&mut self, name: &str) -> Result<Root> {
        let found = self.find_root(name)?;
        found.ok_or_else(|| self.library.undefined(self.frame.item.module, "", name, &self.place))
    }

    /// What a global holds when the function begins.
    pub(super) fn global(&mut self, id: ItemId) -> Result<Lowered> {
        if let Some(known) = self.initial.get(&id) {
            return Ok(known.clone());
        }
        let module = self.library.modules[id.module].clone();
        let variable = match &module.item(id).definition {
            Definition::Variable(variable) => variable,
            Definition::Broken(error) => return Err(error.clone()),
            _ => return self.refuse(format!("`{}` is not a variable", module.item(id).name)),
        };
        let is_written = module.parsed.written.contains(&variable.name);
        let is_private = self.is_private(id);
        let starts_as_declared = match variable.storage {
            Storage::Const => variable.value.is_some(),
            Storage::Out => true,
            _ if is_written => is_private && self.purpose == Purpose::EntryPoint,
            _ => is_private && variable.value.is_some(),
        };
        if variable.storage == Storage::Out || !starts_as_declared {
            self.touch_outside()?;
        }
        // A global is read when first needed, but its value was set before the function wrote any.
        let written = core::mem::take(&mut self.state.globals);
        let value = self.within(id, |this| match starts_as_declared {
            true => this.first_value(variable),
            false => this.uniform(id, variable),
        });
        self.state.globals.extend(written);
        let value = value?;
        self.initial.insert(id, value.clone());
        Ok(value)
    }

    /// Whether a global belongs to one run of the shader. In HLSL a plain one is a uniform.
    pub(super) fn is_private(&self, id: ItemId) -> bool {
        let module = &self.library.modules[id.module];
        let Definition::Variable(variable) = &module.item(id).definition else { return false };
        let is_glsl = matches!(module.language, Language::Glsl | Language::Godot);
        variable.storage == Storage::Private || (variable.storage == Storage::Plain && is_glsl)
    }

    fn uniform(&mut self, id: ItemId, variable: &Declared) -> Result<Lowered> {
        let ty = match &variable.ty {
            Some(_) => self.declared_type(variable),
            None => self.first_value(variable)?.ty(),
        };
        let mut meaning = self.meaning(variable, &ty);
        if let Some(property) = self.library.properties.get(&variable.name) {
            meaning.range = property.range.clone();
            meaning.default = property.default.get(..ty.size()).map(Vec::from).or(meaning.default);
            meaning.role = property.is_color.then_some(Role::Color);
            meaning.is_whole = property.is_whole;
        }
        Ok(Outside::new(ty, format!("{}.{}", id.module, id.index), &variable.name, meaning).into())
    }

    /// What a declaration's hints and value say.
    pub(super) fn meaning(&mut self, variable: &Declared, ty: &Ty) -> Meaning {
        let mut meaning = Meaning::default();
        for hint in &variable.hints {
            match &*hint.name {
                "hint_range" => {
                    let ends = self
                        .aside(|this| this.each(hint.arguments.iter().take(2), Self::evaluate))
                        .ok();
                    if let Some(&[a, b]) = ends.and_then(|ends| self.constants(&ends)).as_deref() {
                        meaning.range = (a - b).is_finite().then_some(a.min(b)..=a.max(b));
                    }
                }
                "source_color" | "hint_color" | "hint_albedo" => meaning.role = Some(Role::Color),
                role if self.frame.module.is_engine => {
                    meaning.role = role.parse().ok().or(meaning.role)
                }
                _ => {}
            }
        }
        if let Some(value) = &variable.value {
            let value = self.aside(|this| this.evaluate_as(value, ty)).ok();
            meaning.default = value
                .and_then(|value| self.constants(&[value]))
                .filter(|all| all.len() == ty.size());
        }
        meaning
    }

    /// The scalars of some values, if they are constants.
    fn constants(&mut self, values: &[Lowered]) -> Option<Vec<f32>> {
        let scalars = self.each(values, Self::scalars).ok()?.concat();
        let ids = self.each(scalars, Self::float).ok()?;
        ids.into_iter().map(|id| self.graph.known(id)).collect()
    }
}
