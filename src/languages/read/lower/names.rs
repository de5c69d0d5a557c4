//! What a name means, and what a global holds.

use super::value::{Lowered, Outside, Root};
use super::{Lowering, Purpose};
use crate::ir::Language;
use crate::languages::read::library::ItemId;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Declared, Definition, Storage, unqualified};
use std::format;
use std::vec::Vec;

impl Lowering<'_> {
    /// Orders the items of one name: the last before the current item comes first.
    pub(super) fn remoteness(&self, id: ItemId) -> (bool, usize) {
        (id.index > self.frame.item.index, id.index.abs_diff(self.frame.item.index))
    }

    /// The items that a name means in the current module and namespace.
    pub(super) fn find(&mut self, name: &str) -> Result<Vec<ItemId>> {
        self.library.find(self.frame.item.module, Some(self.frame.item.index), name)
    }

    /// The engine's declaration of this name, as the stage that is being read has it.
    pub(super) fn built_in(&self, name: &str) -> Option<ItemId> {
        let name = if self.frame.module.is_engine { name } else { unqualified(name) };
        let in_stage =
            self.effort.stage.and_then(|stage| self.library.built_in(&format!("{stage}::{name}")));
        in_stage.or_else(|| self.library.built_in(name))
    }

    /// The item of this name that `suits`: the user's, or else the engine's.
    pub(super) fn item(
        &mut self,
        name: &str,
        suits: fn(&Definition) -> bool,
    ) -> Result<Option<ItemId>> {
        let found = self.find(name)?;
        self.spend(found.len())?;
        let suits = |id: &ItemId| -> bool {
            let definition = &self.library.modules[id.module].item(*id).definition;
            suits(definition) || matches!(definition, Definition::Broken(_))
        };
        let own = found.into_iter().filter(suits).min_by_key(|&id| self.remoteness(id));
        Ok(own.or_else(|| self.built_in(name).filter(suits)))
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
            Storage::InOut if module.is_engine => self.library.modules[0]
                .parsed
                .reads
                .get(&variable.name)
                .is_none_or(|&reads| reads == 0),
            _ if is_written => is_private && self.purpose == Purpose::EntryPoint,
            _ => is_private && variable.value.is_some(),
        };
        if matches!(variable.storage, Storage::Out | Storage::InOut) || !starts_as_declared {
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
        let meaning = self.meaning_of_global(id, variable, &ty);
        Ok(Outside::new(ty, format!("{}.{}", id.module, id.index), &variable.name, meaning).into())
    }
}
