//! What a name means, and what a global holds.

use super::Resolver;
use super::narrow::Narrow;
use super::term::Term;
use crate::catalog::Source;
use crate::ir::effort::Walk;
use crate::ir::module::{Global, Kind, Name, Start, Ty};
use crate::ir::{Language, Place};
use crate::languages::read::library::ItemId;
use crate::languages::read::meaning::Meaning;
use crate::languages::read::source::Result;
use crate::languages::read::stages;
use crate::languages::read::syntax::{Declared, Definition, Storage, TypeName, unqualified};
use std::format;
use std::string::String;
use std::vec::Vec;

/// What tells one global from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum GlobalKey {
    Declared(ItemId),
    /// A texture or a sampler that needs no declaration.
    Implied(String),
}

/// The comment on a sampler that a shader sets up itself, and that its port must be given.
fn made_at(place: &Place) -> Name {
    let line = place.source.text.lines().nth(place.line as usize - 1).unwrap_or_default();
    format!("Give it a sampler that is set up as in `{:.200}`", line.trim()).into()
}

impl Resolver<'_> {
    /// Orders the items of one name: the last before the current item comes first.
    pub(super) fn lookup_order(&self, id: ItemId) -> (bool, usize) {
        (id.index > self.frame.item.index, id.index.abs_diff(self.frame.item.index))
    }

    /// The items that a name means in the current module and namespace.
    pub(super) fn find(&mut self, name: &str) -> Result<Vec<ItemId>> {
        self.library.find(self.frame.item.module, Some(self.frame.item.index), name)
    }

    /// The engine's declaration of this name, as the stage that is being read has it.
    pub(super) fn built_in(&self, name: &str) -> Option<ItemId> {
        let name = if self.frame.unit.is_engine { name } else { unqualified(name) };
        let in_stage =
            self.stage.and_then(|stage| self.library.built_in(&format!("{stage}::{name}")));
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
        let own = found.into_iter().filter(suits).min_by_key(|&id| self.lookup_order(id));
        let fits =
            |id: &ItemId| suits(id) && self.library.may_stand_in(*id, self.frame.item.module, name);
        Ok(own.or_else(|| self.built_in(name).filter(fits)))
    }

    pub(super) fn declaration_of_variable(&mut self, name: &str) -> Result<Option<ItemId>> {
        self.item(name, |definition| matches!(definition, Definition::Variable(_)))
    }

    /// The variable of this name, if there is one.
    pub(super) fn find_variable(&mut self, name: &str) -> Result<Option<Term>> {
        let mut found = self.frame.bindings.get(name).and_then(|all| all.last()).cloned();
        if found.is_none() {
            let id = self.declaration_of_variable(name)?;
            found = id.map(|id| self.global(id)).transpose()?;
        }
        found.iter_mut().for_each(|term| term.expr.place = self.place.clone());
        Ok(found)
    }

    pub(super) fn variable(&mut self, name: &str) -> Result<Term> {
        let found = self.find_variable(name)?;
        found.ok_or_else(|| self.library.undefined(self.frame.item.module, "", name, &self.place))
    }

    /// What stands for a global, which is added to the module when it is first named.
    pub(super) fn global(&mut self, id: ItemId) -> Result<Term> {
        if let Some((_, known)) = self.globals.get(&GlobalKey::Declared(id)) {
            return Ok(known.clone());
        }
        let unit = self.library.modules[id.module].clone();
        match &unit.item(id).definition {
            Definition::Variable(variable) => {
                self.within(id, |this| this.declare_global(id, variable))
            }
            Definition::Broken(error) => Err(error.clone()),
            _ => self.refuse(format!("`{}` is not a variable", unit.item(id).name)),
        }
    }

    fn declare_global(&mut self, id: ItemId, variable: &Declared) -> Result<Term> {
        let unit = self.frame.unit.clone();
        let is_written = unit.parsed.written.contains(&variable.name)
            || unit.language == Language::Wgsl
                && variable.storage == Storage::Private
                && self.library.is_written_elsewhere(id);
        // It belongs to one run of the shader. In HLSL a plain global is a uniform.
        let is_private = variable.storage == Storage::Private
            || variable.storage == Storage::Plain && self.language().is_glsl();
        let is_read = || {
            self.library.modules[0].parsed.reads.get(&variable.name).is_some_and(|&reads| reads > 0)
        };
        // A whole shader of Godot's has all its stages, so nothing else can set its varyings.
        let is_own_varying = unit.parsed.shader_type.is_some()
            && unit.parsed.varyings.contains(&variable.name)
            && self.is_entry_point;
        let starts_as_declared = match variable.storage {
            _ if is_own_varying => !is_written || self.stage == Some("vertex") && is_read(),
            Storage::Const => variable.value.is_some(),
            Storage::Out => !matches!(variable.ty, Some(TypeName::Array(_, None))),
            Storage::InOut if unit.is_engine => !is_read(),
            _ if is_written => is_private && self.is_entry_point,
            _ => is_private && variable.value.is_some(),
        };
        let (ty, value) = match (starts_as_declared, &variable.ty) {
            (false, Some(_)) => (self.declared_type(variable), None),
            _ => self.first_value(variable)?,
        };
        let is_zeroed = unit.is_engine
            || !self.is_entry_point
            || matches!(unit.language, Language::Wgsl | Language::Hlsl);
        let value = value.filter(|_| starts_as_declared);
        let (start, meaning) = match &value {
            _ if !starts_as_declared || ty == Ty::Sampler => {
                (Start::Input, self.meaning_of_global(id, variable, &ty))
            }
            _ => {
                let unset = if is_zeroed { Start::Zero } else { Start::Unset };
                let meaning = Meaning {
                    built_in: unit.is_engine.then_some(id),
                    link: stages::link(unit.language, variable),
                    ..Meaning::default()
                };
                (value.as_ref().map_or(unset, |own| Start::Value(own.expr.clone())), meaning)
            }
        };
        let constant =
            value.filter(|own| variable.storage == Storage::Const && self.is_constant(own));
        self.at(&variable.place);
        let global = Global {
            name: variable.name.clone(),
            comment: match (&ty, &variable.value) {
                _ if unit.is_engine => Name::default(),
                (Ty::Sampler, Some(_)) => made_at(&variable.place),
                (Ty::Sampler, None) => Name::default(),
                _ => variable.comment.clone(),
            },
            place: self.place.clone(),
            ty,
            start,
            domain: (meaning.possible.as_ref())
                .filter(|_| meaning.source == Source::Comment)
                .map(|own| format!("{own}").into()),
            is_written: false,
            is_result: !(self.is_entry_point && is_private),
            is_shared: variable.storage == Storage::Shared,
        };
        let narrow = self.narrow_of(variable.ty.as_ref());
        Ok(self.add_global(GlobalKey::Declared(id), global, meaning, constant, narrow))
    }

    /// A texture or a sampler that the file does not declare, and that only a name or a place tells apart.
    pub(super) fn implied(&mut self, key: String, name: &str, ty: Ty) -> Term {
        let key = GlobalKey::Implied(key);
        if let Some((_, known)) = self.globals.get(&key) {
            return known.clone();
        }
        let (name, comment, place) = (name.into(), Name::default(), self.place.clone());
        let global = Global {
            name,
            comment,
            place,
            ty,
            start: Start::Input,
            domain: None,
            is_written: false,
            is_result: false,
            is_shared: false,
        };
        self.add_global(key, global, Meaning::default(), None, None)
    }

    /// A workgroup's variable that is declared in a function, as Metal's are.
    pub(super) fn shared_local(&mut self, variable: &Declared, ty: Ty) -> Term {
        let Declared { name, place, .. } = variable;
        let shared = self.implied(format!("{name} at {place}:{}", place.column), name, ty);
        if let Kind::Global(number) = shared.kind {
            self.module.globals[number].is_shared = true;
        }
        shared
    }

    /// A sampler that is made on the spot, and so is like no other.
    pub(super) fn own_sampler(&mut self, name: &str, place: &Place) -> Term {
        let sampler =
            self.implied(format!("{name} at {place}:{}", place.column), name, Ty::Sampler);
        if let Kind::Global(number) = sampler.kind {
            self.module.globals[number].comment = made_at(place);
        }
        sampler
    }

    fn add_global(
        &mut self,
        key: GlobalKey,
        global: Global,
        meaning: Meaning,
        constant: Option<Term>,
        narrow: Narrow,
    ) -> Term {
        let number = self.module.globals.len();
        let term = self.term(global.ty.clone(), Kind::Global(number));
        self.module.globals.push(global);
        self.meanings.globals.push(meaning);
        self.constants.push(constant.is_some());
        let term =
            Term { narrow, ..constant.map_or(term.clone(), |own| Term { expr: term.expr, ..own }) };
        self.globals.insert(key, (number, term.clone()));
        term
    }
}
