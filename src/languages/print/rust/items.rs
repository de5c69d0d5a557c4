//! The items of the file, each in a `shader!` of its own: one with many would pass the recursion limit.

use super::generic::{Generic, fields, integer_type, is_square, is_tuple, plain_type};
use super::lints::{allow, approximation, has_capitals};
use super::names::constant_names;
use super::{doc, name};
use crate::ir::module::{Global, Scalar, Ty};
use crate::ir::{Error, Place};
use crate::languages::print::expression::Expression;
use crate::languages::print::plan::Plan;
use crate::languages::print::spelling::free;
use std::collections::{HashMap, HashSet};
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

pub struct Items {
    texts: Vec<String>,
    /// For each kind of item and name, the number of its text and where that comes from.
    declared: HashMap<(&'static str, String), (usize, String)>,
    /// The names of the functions and constants, which no variable may have.
    pub globals: HashSet<String>,
    /// The name in Rust for that of each constant.
    constants: HashMap<String, String>,
    /// The names that the shader or its port has, which no helper may have.
    originals: HashSet<String>,
    /// The first thing that could not be printed. The writers go on after it, to no effect.
    pub refusal: Option<Error>,
}

/// A scalar as a literal. A bool is a float.
pub fn number(scalar: Scalar, value: f64) -> Expression {
    let digits = match value.abs() {
        size if !scalar.is_integer() => format!("{:?}", size as f32),
        // A mask reads better as bits.
        size if size >= 255.0 && scalar == Scalar::U32 && (size as u64 + 1).is_power_of_two() => {
            format!("{:#x}", size as u64)
        }
        size => size.to_string(),
    };
    if value.is_sign_negative() && (value < 0.0 || !scalar.is_integer()) {
        Expression::prefix("-", Expression::atom(digits))
    } else {
        Expression::atom(digits)
    }
}

/// A constant expression for a value in `f32` and glam's types, from its scalars.
fn plain_value(ty: &Ty, scalars: &[f64]) -> Expression {
    let numbers =
        || scalars.iter().map(|&x| number(ty.scalar().unwrap_or_default(), x)).collect::<Vec<_>>();
    let part = |index: usize| plain_value(&ty.part(index), &scalars[ty.columns(index)]);
    let parts = || (0..ty.count().unwrap_or(0)).map(part).collect();
    match ty {
        Ty::Number(scalar, 1) if scalar.is_integer() => {
            Expression::call(integer_type(*scalar, 1) + "::new", numbers())
        }
        Ty::Number(scalar, _) if scalar.is_integer() => Expression::call(
            plain_type(ty) + "::from_array",
            vec![Expression::List("[".into(), numbers(), "]")],
        ),
        Ty::Number(_, 1) => numbers().remove(0),
        Ty::Number(_, len) => Expression::call(format!("rimlight::glam::vec{len}"), numbers()),
        Ty::Matrix(..) if is_square(ty) => {
            Expression::call(plain_type(ty) + "::from_cols", parts())
        }
        Ty::Struct(own) if is_tuple(own) => Expression::call("", parts()),
        Ty::Struct(own) => {
            let each = fields(own)
                .map(|(at, field)| Expression::Prefix(name(&field.name) + ": ", part(at).into()));
            Expression::List(plain_type(ty) + " { ", each.collect(), " }")
        }
        _ => Expression::List("[".into(), parts(), "]"),
    }
}

impl Items {
    pub fn new(plans: &[Plan<'_>], functions: &[Vec<String>]) -> Self {
        let mut globals: HashSet<String> = functions.iter().flatten().cloned().collect();
        let constants = constant_names(plans, &globals);
        globals.extend(constants.values().cloned());
        let mut originals = globals.clone();
        for module in plans.iter().map(|plan| plan.module) {
            let locals = module.functions.iter().flat_map(|own| &own.locals).map(|own| &own.name);
            let names = locals.chain(module.globals.iter().map(|own| &own.name));
            originals.extend(names.map(ToString::to_string));
        }
        let (texts, declared) = (Vec::new(), HashMap::new());
        Self { texts, declared, globals, constants, originals, refusal: None }
    }

    /// The whole text. With braces around each `shader!`, rustfmt leaves it as it is.
    pub fn file(self) -> Result<String, Error> {
        let items: String =
            self.texts.iter().map(|item| format!("\nshader! {{\n{item}}}\n")).collect();
        self.refusal.map_or(Ok(format!("use rimlight::math::*;\n{items}")), Err)
    }

    /// Adds an item unless it is there. `kinds` says what it is, for the refusal of another one.
    pub fn declare(&mut self, kinds: &'static str, name: &str, place: &Place, item: String) {
        match self.declared.get(&(kinds, name.into())) {
            Some((number, _)) if self.texts[*number] == item => {}
            Some((_, earlier)) => {
                let why = format!(
                    "two different {kinds} are named `{name}`, at {earlier} and at {place}: rename one"
                );
                self.refusal.get_or_insert(Error::new(why));
            }
            None => {
                self.declared.insert((kinds, name.into()), (self.texts.len(), place.to_string()));
                self.texts.push(item);
            }
        }
    }

    /// Adds a function of `helpers.txt`, and gives its name.
    pub fn declare_helper(&mut self, wanted: &str, place: &Place) -> String {
        let own = free(wanted, |own| self.originals.contains(own));
        let [old, new] = [wanted, &own].map(|name| format!("fn {name}<"));
        let text = include_str!("helpers.txt").split("\n\n").find(|text| text.contains(&old));
        let text = text.expect("there is such a helper").trim_end().replace(&old, &new);
        self.declare("functions", &own, place, text + "\n");
        self.globals.insert(own.clone());
        own
    }

    /// Adds the structs that a type has.
    pub fn declare_structs(&mut self, ty: &Ty, place: &Place) {
        let structure = match ty {
            Ty::Array(element, _) => return self.declare_structs(element, place),
            Ty::Struct(structure) => structure,
            _ => return,
        };
        fields(structure).for_each(|(_, field)| self.declare_structs(&field.ty, place));
        if is_tuple(structure) {
            return;
        }
        let (generic, own) = (Generic::of_type(ty), name(&structure.name));
        let names: Vec<String> = fields(structure).map(|(_, field)| name(&field.name)).collect();
        if let Some(twice) = names.iter().enumerate().find(|(at, name)| names[..*at].contains(name))
        {
            let why =
                format!("two fields of `{own}` would both be printed as `{}`: rename one", twice.1);
            self.refusal.get_or_insert(place.error(why));
        }
        let initializers = structure.initializers.get().cloned().transpose();
        if let Err(why) = &initializers {
            self.refusal.get_or_insert(why.clone());
        }
        let initializers = initializers.ok().flatten();
        let is_camel = own.starts_with(char::is_uppercase) && !own.contains('_');
        let lints = [
            ("non_camel_case_types", !is_camel),
            ("non_snake_case", names.iter().any(|own| has_capitals(own))),
        ];
        let mut text = doc(&structure.doc, 1) + &allow(&lints);
        text += &format!("    pub struct {own}<{}> {{\n", generic.declaration());
        for ((index, field), name) in fields(structure).zip(names) {
            let start = format!("pub {name}: {}", generic.ty(&field.ty));
            text += &doc(&field.doc, 2);
            let initializer = initializers.as_ref().and_then(|all| all[index].as_deref());
            text += &match ty.default_at(ty.columns(index)).or(initializer) {
                Some(default) => {
                    plain_value(&field.ty, default).statement(2, &(start + " = "), ",")
                }
                None => format!("        {start},\n"),
            };
        }
        self.declare("structs", &own, place, text + "    }\n");
    }

    /// Adds a constant, and gives its name. An integer is a plain one, and so stands for a literal.
    pub fn declare_constant(&mut self, global: &Global, scalars: &[f64]) -> String {
        self.declare_structs(&global.ty, &global.place);
        let (ty, value) = match global.ty {
            Ty::Number(Scalar::I32, 1) => ("i32".into(), number(Scalar::I32, scalars[0])),
            Ty::Number(Scalar::U32, 1) => ("u32".into(), number(Scalar::U32, scalars[0])),
            Ty::Number(_, 1) => ("Constant".into(), number(Scalar::F32, scalars[0])),
            _ => {
                (format!("Constant<{}>", plain_type(&global.ty)), plain_value(&global.ty, scalars))
            }
        };
        let own = self.constants[&*global.name].clone();
        let lints = allow(&[
            ("non_upper_case_globals", own.contains(char::is_lowercase)),
            approximation(&value.flat()),
        ]);
        let item = doc(&global.comment, 1)
            + &lints
            + &value.statement(1, &format!("pub const {own}: {ty} = "), ";");
        self.declare("constants", &own, &global.place, item);
        own
    }
}
