//! Syntax trees to a [`Module`]: names are looked up, overloads chosen, and conversions written out.
//!
//! All that differs between the languages in what a text means is settled here, but for the few rules
//! that [`Module::language`] names.

mod assign;
mod bits;
mod builtin;
mod call;
mod composed;
mod construct;
mod convert;
mod effect;
mod expression;
mod hints;
mod initializers;
mod literal;
mod matrix;
mod method;
mod missing;
mod names;
mod narrow;
mod operator;
mod overload;
mod pointer;
mod resource;
mod routine;
mod statement;
mod template;
mod term;
mod texture;
mod types;
mod workgroup;

use super::library::{ItemId, Library};
use super::meaning::Meanings;
use super::source::Result;
use super::syntax::Name;
use super::unit::Unit;
use crate::ir::effort::{Effort, Walk};
use crate::ir::module::{Action, Local, Module, Statement, Ty};
use crate::ir::{Language, Place};
use names::GlobalKey;
use std::collections::HashMap;
use std::format;
use std::sync::Arc;
use std::vec::Vec;
use term::Term;

pub use builtin::writes_argument;
pub use initializers::note_initializers;
pub use missing::with_all_missing;
pub use routine::{engine_value, function};

/// A module, and what its file says beyond it.
pub struct Resolved {
    pub module: Module,
    pub meanings: Meanings,
    /// Whether its function is known to be a fragment shader.
    pub is_fragment: bool,
    /// Whether its function is an engine's, and so has no place that a user knows.
    pub is_engine: bool,
}

/// The function or other item that is being resolved.
struct Frame {
    item: ItemId,
    unit: Arc<Unit>,
    /// What it returns, if it is a function. Only then can it have statements.
    result: Option<Ty>,
    locals: Vec<Local>,
    /// The names in scope, in order, and what each name stands for, innermost last.
    names: Vec<Name>,
    bindings: HashMap<Name, Vec<Term>>,
    /// The statements of the current block so far. An expression adds its side effects.
    statements: Vec<Statement>,
    /// Whether it writes anything but its own variables.
    has_effects: bool,
    /// The parameters that stand for its callers' variables: `out`, `inout` and references.
    shared: Vec<usize>,
    /// The bits of the integers that it returns, if they are fewer than 32.
    narrow: narrow::Narrow,
    /// What each type parameter stands for, if it is a template.
    generics: Vec<(Name, Ty)>,
}

/// Builds the module of one function and of all that it needs.
struct Resolver<'a> {
    library: &'a mut Library,
    effort: &'a mut Effort,
    module: Module,
    meanings: Meanings,
    frame: Frame,
    place: Place,
    /// The functions, constants and types that are being resolved, outermost first.
    in_progress: Vec<ItemId>,
    /// The number of each function that has been resolved, or why it cannot be. A template has one for
    /// each of its [`Self::instances`].
    functions: HashMap<(ItemId, usize), Result<usize>>,
    /// The lists of types that templates have been called with.
    instances: Vec<Vec<(Name, Ty)>>,
    /// For each function, its [`Frame::has_effects`].
    effects: Vec<bool>,
    /// The number of each global in the module, and the term that stands for it.
    globals: HashMap<GlobalKey, (usize, Term)>,
    /// For each global, whether it is a constant.
    constants: Vec<bool>,
    /// The structs that built-ins return.
    built_in_structs: Vec<Ty>,
    /// The name of the function that was asked for, if an engine's built-ins depend on it.
    stage: Option<&'static str>,
    /// Whether that function is where a shader starts, so that private globals have their first values.
    is_entry_point: bool,
}

impl Frame {
    fn new(library: &Library, item: ItemId) -> Self {
        Self {
            item,
            unit: library.modules[item.module].clone(),
            result: None,
            locals: Vec::new(),
            names: Vec::new(),
            bindings: HashMap::new(),
            statements: Vec::new(),
            has_effects: false,
            shared: Vec::new(),
            narrow: None,
            generics: Vec::new(),
        }
    }
}

impl Walk for Resolver<'_> {
    fn effort(&mut self) -> &mut Effort {
        self.effort
    }

    fn place(&self) -> &Place {
        &self.place
    }
}

impl<'a> Resolver<'a> {
    fn new(library: &'a mut Library, effort: &'a mut Effort, item: ItemId) -> Self {
        let frame = Frame::new(library, item);
        let language = frame.unit.language;
        Self {
            place: frame.unit.item(item).place.clone(),
            module: Module {
                language,
                is_formula: false,
                functions: Vec::new(),
                globals: Vec::new(),
                unportable: None,
                stores: false,
            },
            meanings: Meanings::default(),
            library,
            effort,
            frame,
            in_progress: Vec::new(),
            functions: HashMap::new(),
            instances: Vec::new(),
            effects: Vec::new(),
            globals: HashMap::new(),
            constants: Vec::new(),
            built_in_structs: Vec::new(),
            stage: None,
            is_entry_point: false,
        }
    }

    fn language(&self) -> Language {
        self.frame.unit.language
    }

    /// Whether the language turns any number into any other without being asked.
    fn converts_implicitly(&self) -> bool {
        matches!(self.language(), Language::Hlsl | Language::Metal)
    }

    /// Moves to a place, unless that is in one of an engine's built-ins.
    fn at(&mut self, place: &Place) {
        if !self.frame.unit.is_engine {
            self.place = place.clone();
        }
    }

    /// Resolves the item `id`, which must not need itself.
    fn within<T>(&mut self, id: ItemId, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.in_progress.contains(&id) {
            let name = &self.library.modules[id.module].item(id).name;
            return self.refuse(format!("`{name}` depends on itself"));
        }
        self.check_call_depth(self.in_progress.len())?;
        self.in_progress.push(id);
        let done = self.in_scope_of(id, work);
        self.in_progress.pop();
        done
    }

    /// Does something in the scope of the item `id`: in its file, and without the caller's locals.
    fn in_scope_of<T>(
        &mut self,
        id: ItemId,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (frame, place) = (Frame::new(self.library, id), self.place.clone());
        let (unit, outer) = (frame.unit.clone(), core::mem::replace(&mut self.frame, frame));
        self.at(&unit.item(id).place);
        let done = work(self);
        (self.frame, self.place) = (outer, place);
        done
    }

    /// Does something, and then forgets the names that it declared.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let height = self.frame.names.len();
        let done = work(self);
        for name in self.frame.names.drain(height..) {
            self.frame.bindings.entry(name).or_default().pop();
        }
        done
    }

    /// Does something, and gives the statements that it made instead of adding them.
    fn collecting<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Vec<Statement>, T)> {
        let outer = core::mem::take(&mut self.frame.statements);
        let done = work(self);
        let made = core::mem::replace(&mut self.frame.statements, outer);
        Ok((made, done?))
    }

    /// Does something, and then takes out of the module all that it added, even if it fails.
    fn speculatively<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (functions, globals) = (self.module.functions.len(), self.module.globals.len());
        let done = self.collecting(work);
        if self.module.functions.len() > functions {
            self.module.functions.truncate(functions);
            self.effects.truncate(functions);
            self.functions.retain(|_, number| !number.as_ref().is_ok_and(|&own| own >= functions));
        }
        if self.module.globals.len() > globals {
            self.module.globals.truncate(globals);
            self.meanings.globals.truncate(globals);
            self.constants.truncate(globals);
            self.globals.retain(|_, (number, _)| *number < globals);
        }
        Ok(done?.1)
    }

    fn statement_of(&self, action: Action) -> Statement {
        Statement { place: self.place.clone(), comment: Name::default(), action }
    }

    /// Adds a statement to the current block.
    fn emit(&mut self, action: Action) -> Result<()> {
        if self.frame.result.is_none() {
            return self.refuse("only a function can have a side effect");
        }
        self.frame.statements.push(self.statement_of(action));
        Ok(())
    }
}
