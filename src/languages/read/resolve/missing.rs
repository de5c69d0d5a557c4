//! Finds all the names that a function and its callees lack.
//!
//! Resolving stops at the first, since types are unknown after it. This walk needs no types, so one missing
//! name neither hides another nor is blamed on it.

use super::Resolver;
use super::routine::routine_of;
use super::texture::is_texture_function;
use crate::catalog::Error;
use crate::ir::effort::{Effort, Walk};
use crate::ir::module::{Kind, Ty};
use crate::languages::read::library::{ItemId, Library};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{
    Action, Declared, Definition, Expr, ExprForm, LIBRARY, Name, Statement, THIS, TypeName,
    unqualified,
};
use std::collections::HashSet;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

#[derive(Default)]
struct Survey {
    /// What is not defined, such as "the type " and its name, in the order of use.
    missing: Vec<(&'static str, Name)>,
    visited: HashSet<ItemId>,
    /// The structs that have been named. A member's type matters only once a member of its name is used.
    structs: Vec<ItemId>,
    members: HashSet<Name>,
}

/// The error of a function that lacks a name, with the other names that it lacks.
pub fn with_all_missing(library: &mut Library, id: ItemId, first: Error) -> Error {
    let (mut effort, mut survey) = (Effort::default(), Survey::default());
    let mut resolver = Resolver::new(library, &mut effort, id);
    resolver.start_at(id);
    // If the walk passes a limit, the names that it has found so far are still listed.
    resolver.survey_item(id, &mut survey).and_then(|()| resolver.survey_members(&mut survey)).ok();
    let (first, mut seen) = (first.to_string(), HashSet::new());
    let is_named = |name: &str| first.contains(&format!("`{name}` is not defined"));
    let others = survey
        .missing
        .iter()
        .filter(|(_, name)| !is_named(name) && !is_named(unqualified(name)) && seen.insert(name));
    let others: Vec<String> = others.map(|(what, name)| format!("{what}`{name}`")).collect();
    Error::new(match others.is_empty() {
        true => first,
        false => format!("{first}; also missing: {}", others.join(", ")),
    })
}

impl Resolver<'_> {
    fn survey_item(&mut self, id: ItemId, survey: &mut Survey) -> Result<()> {
        let unit = self.library.modules[id.module].clone();
        if unit.is_engine || !survey.visited.insert(id) {
            return Ok(());
        }
        let walk = |this: &mut Self| match &unit.item(id).definition {
            Definition::Function(Ok(routine)) => {
                this.frame.generics =
                    routine.generics.iter().map(|own| (own.clone(), Ty::FLOAT)).collect();
                this.each(&routine.result, |this, ty| this.survey_type(ty, survey))?;
                this.each(&routine.parameters, |this, own| this.survey_variable(own, survey))?;
                this.survey_block(routine.body.as_deref().unwrap_or_default(), survey)
            }
            Definition::Variable(variable) => this.survey_variable(variable, survey),
            Definition::Alias(ty) => this.survey_type(ty, survey),
            Definition::Struct(..) => {
                survey.structs.push(id);
                Ok(())
            }
            _ => Ok(()),
        };
        self.nested(|this| this.in_scope_of(id, walk))
    }

    fn survey_members(&mut self, survey: &mut Survey) -> Result<()> {
        let mut next = 0;
        while let Some(&id) = survey.structs.get(next) {
            next += 1;
            let unit = self.library.modules[id.module].clone();
            let Definition::Struct(_, members) = &unit.item(id).definition else { continue };
            for member in members {
                if let (true, Some(ty)) = (survey.members.contains(&member.name), &member.ty) {
                    self.in_scope_of(id, |this| this.survey_type(ty, survey))?;
                }
            }
        }
        Ok(())
    }

    fn survey_variable(&mut self, variable: &Declared, survey: &mut Survey) -> Result<()> {
        self.each(&variable.ty, |this, ty| this.survey_type(ty, survey))?;
        // Only `this` needs its type, for the names of its members. A sampler's value is not read.
        let ty = self.declared_type(variable);
        if let Some(value) = variable.value.as_ref().filter(|_| ty != Ty::Sampler) {
            self.survey_expression(value, survey)?;
        }
        self.bind(variable, self.term(ty, Kind::Zero));
        Ok(())
    }

    fn survey_type(&mut self, written: &TypeName, survey: &mut Survey) -> Result<()> {
        match written {
            TypeName::Named(name, _) if &**name == "auto" => Ok(()),
            TypeName::Named(name, _) => match self.declaration_of_type(name)? {
                Some(id) => self.survey_item(id, survey),
                None => {
                    survey
                        .missing
                        .extend((!self.is_type(name)?).then(|| ("the type ", name.clone())));
                    Ok(())
                }
            },
            TypeName::Array(inner, len) => {
                self.survey_type(inner, survey)?;
                len.iter().try_for_each(|len| self.survey_expression(len, survey))
            }
            TypeName::Pointer(inner) | TypeName::Half(inner) | TypeName::Short(inner) => {
                self.survey_type(inner, survey)
            }
        }
    }

    fn survey_block(&mut self, all: &[Statement], survey: &mut Survey) -> Result<()> {
        self.scoped(|this| this.survey_statements(all, survey))
    }

    fn survey_statements(&mut self, all: &[Statement], survey: &mut Survey) -> Result<()> {
        all.iter()
            .try_for_each(|own| self.nested(|this| this.survey_statement(&own.action, survey)))
    }

    fn survey_statement(&mut self, action: &Action, survey: &mut Survey) -> Result<()> {
        match action {
            Action::Declare(all) => {
                all.iter().try_for_each(|own| self.survey_variable(own, survey))
            }
            Action::Evaluate(own) | Action::Leave(_, Some(own)) => {
                self.survey_expression(own, survey)
            }
            Action::Leave(_, None) => Ok(()),
            Action::Block(all) => self.survey_block(all, survey),
            Action::If(condition, yes, no) => {
                self.survey_expression(condition, survey)?;
                [yes, no].into_iter().try_for_each(|arm| self.survey_block(arm, survey))
            }
            // The counter stays in scope, as it does in older HLSL.
            Action::Loop(own) => {
                self.survey_statements(&own.start, survey)?;
                own.condition.iter().try_for_each(|own| self.survey_expression(own, survey))?;
                self.scoped(|this| {
                    [&own.body, &own.step]
                        .into_iter()
                        .try_for_each(|all| this.survey_statements(all, survey))
                })
            }
            Action::Switch(subject, cases) => self.scoped(|this| {
                this.survey_expression(subject, survey)?;
                cases.iter().try_for_each(|case| {
                    case.labels.iter().try_for_each(|own| this.survey_expression(own, survey))?;
                    this.survey_statements(&case.body, survey)
                })
            }),
        }
    }

    fn survey_expression(&mut self, expression: &Expr, survey: &mut Survey) -> Result<()> {
        let mut operands = expression.operands();
        // How many of the first operands are a texture and a sampler, which need no declaration.
        let mut implied = 0;
        match &expression.form {
            ExprForm::Name(name) if self.frame.bindings.get(name).is_none_or(Vec::is_empty) => {
                match self.declaration_of_variable(name)? {
                    Some(id) => self.survey_item(id, survey)?,
                    None => survey.missing.push(("", name.clone())),
                }
            }
            ExprForm::Member(_, name) => drop(survey.members.insert(name.clone())),
            ExprForm::Cast(ty, _) => self.survey_type(ty, survey)?,
            ExprForm::Call(TypeName::Named(name, _), arguments) => {
                if let Some(choice) = self.subroutine_call(name, arguments) {
                    return self.nested(|this| this.survey_expression(&choice, survey));
                }
                let name = name.trim_start_matches(LIBRARY);
                if is_texture_function(name) {
                    implied = 1 + usize::from(self.takes_sampler(name));
                    implied += usize::from(matches!(
                        operands.first(),
                        Some(Expr { form: ExprForm::Int(..), .. })
                    ));
                }
                self.survey_call(name, arguments.len(), survey)?;
            }
            ExprForm::Call(ty, _) => self.survey_type(ty, survey)?,
            ExprForm::Method(_, name, arguments) => {
                if Self::looks_up(name) {
                    implied = 1 + usize::from(self.method_takes_sampler(name, arguments.len()));
                    operands =
                        operands.into_iter().flat_map(|own| self.options_of(own).1).collect();
                }
                let unit = self.frame.unit.clone();
                let is_it = |path: &str| path.contains("::") && unqualified(path) == &**name;
                let methods = unit.functions().filter(|(_, item)| is_it(&item.name));
                let ids = methods.map(|(index, _)| ItemId { index, ..self.frame.item }).collect();
                self.survey_overloads(ids, arguments.len(), survey)?;
            }
            _ => {}
        }
        for (at, operand) in operands.into_iter().enumerate() {
            if at >= implied || !matches!(operand.form, ExprForm::Name(_)) {
                self.nested(|this| this.survey_expression(operand, survey))?;
            }
        }
        Ok(())
    }

    fn survey_call(&mut self, name: &str, count: usize, survey: &mut Survey) -> Result<()> {
        let is_built_in = self.is_built_in_function(name);
        let functions = self.functions_named(name, is_built_in)?;
        if let Some(id) = self.declaration_of_type(name)? {
            self.survey_item(id, survey)?;
        } else if functions.is_empty() && !is_built_in && !self.is_type(name)? {
            survey.missing.push(("the function ", name.into()));
        }
        self.survey_overloads(functions, count, survey)
    }

    /// Without types any overload may be meant that takes so many arguments, so only what all of those lack counts.
    fn survey_overloads(
        &mut self,
        mut ids: Vec<ItemId>,
        count: usize,
        survey: &mut Survey,
    ) -> Result<()> {
        ids.retain(|&id| {
            routine_of(&self.library.modules[id.module], id).is_ok_and(|routine| {
                let all = || routine.parameters.iter().filter(|own| &*own.name != THIS);
                (all().filter(|own| own.value.is_none()).count()..=all().count()).contains(&count)
            }) && id != self.frame.item
        });
        if let [only] = ids[..] {
            return self.survey_item(only, survey);
        }
        let each = self.each(ids, |this, id| {
            let mut own = Survey { visited: survey.visited.clone(), ..Survey::default() };
            this.spend(own.visited.len() / 16)?;
            this.survey_item(id, &mut own).map(|()| own.missing)
        })?;
        let common =
            each.iter().take(1).flatten().filter(|own| each.iter().all(|all| all.contains(own)));
        survey.missing.extend(common.cloned());
        Ok(())
    }
}
