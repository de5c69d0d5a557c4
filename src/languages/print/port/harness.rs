//! Statements that call a port on the rows of a [`Function`].

use super::function::Writer;
use super::lines;
use super::types::{is_kept, members};
use super::value::Value;
use super::with_writer;
use crate::catalog::{Function, Parameter};
use crate::ir::module::{Passing, Scalar, Ty};
use crate::ir::{Error, Language};
use crate::languages::print::expression::Expression;
use crate::languages::print::plan::Variable;
use crate::languages::print::spelling::Spelling;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The parameters of a row that have not been passed yet, and the expression for each column.
struct Row<'a> {
    left: Vec<&'a Parameter>,
    input: &'a dyn Fn(usize) -> String,
}

/// What a row may call a part of a variable: by its own name, or by the path to it.
struct Label {
    name: String,
    path: String,
    is_numbered: bool,
}

/// See [`Printer::try_call`](crate::shaders::Printer::try_call).
pub fn call(
    spelling: &Spelling,
    function: &Function,
    input: &dyn Fn(usize) -> String,
    output: &dyn Fn(usize) -> String,
) -> Result<String, Error> {
    let unfit = |why: String| {
        Error::new(format!("the port of `{}` cannot be called on a row: {why}", function.name()))
    };
    let statements = with_writer(spelling, function.module(), |writer| {
        statements(writer, function, input, output)
    });
    statements.map_err(|why| format!("{why}")).flatten().map_err(unfit)
}

fn statements(
    writer: &mut Writer<'_>,
    function: &Function,
    input: &dyn Fn(usize) -> String,
    output: &dyn Fn(usize) -> String,
) -> Result<String, String> {
    let mut row = Row { left: function.parameters().iter().collect(), input };
    let results = writer.call_on(&mut row);
    // A constant has a parameter that stands for nothing.
    if let Some(extra) = row.left.first().filter(|own| own.name != "unused") {
        let name = &extra.name;
        return Err(format!(
            "`{name}` is a sample, a derivative or an element that it finds by itself"
        ));
    }
    let columns = function.output_names();
    let mut found: Vec<Option<Value>> = columns.iter().map(|_| None).collect();
    for (name, value) in &results {
        let is_own = |column: &String| {
            let rest = column.strip_prefix(&format!("result.{name}"));
            let is_part = |rest: &str| {
                rest.strip_prefix('_').is_some_and(|own| own.starts_with(char::is_numeric))
            };
            results.len() == 1
                || rest
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('.') || is_part(rest))
        };
        let places = found.iter_mut().zip(&columns).filter(|own| own.0.is_none() && is_own(own.1));
        places.zip(writer.scalars(value.clone())).for_each(|((place, _), own)| *place = Some(own));
    }
    for (number, value) in found.into_iter().enumerate() {
        let value = value.ok_or_else(|| format!("it has nothing for `{}`", columns[number]))?;
        let value = writer.convert(value, &Ty::FLOAT);
        writer.line(output(number) + " = ", value.text, ";");
    }
    Ok(lines::text(&writer.lines, 1))
}

/// A statement of WGSL that calls `name`, a function of `source` with the parameters of `function`, and
/// an expression for each scalar of its result. With no name, it calls the function as it is printed.
#[cfg(feature = "gpu")]
pub fn call_as(
    spelling: &Spelling,
    function: &Function,
    (source, name): (&str, Option<&str>),
    input: &dyn Fn(usize) -> String,
) -> Result<(String, Vec<String>), Error> {
    with_writer(spelling, function.module(), |writer| {
        let (program, mut inputs) = (function.program(), (0..).map(input));
        let each = program.parameters.iter().map(|(_, ty)| writer.untyped(ty, source, &mut inputs));
        let arguments = each.collect::<Vec<String>>().join(", ");
        let name = name.unwrap_or_else(|| writer.names.function(writer.plan, writer.function));
        // A program has an array or a matrix as the one member of its result.
        let is_whole = matches!(writer.routine.result, Ty::Array(..) | Ty::Matrix(..));
        let is_alone = writer.routine.result.size() == program.output.size();
        let ty = if is_whole && is_alone { &writer.routine.result } else { &program.output };
        let scalars = writer.scalars(Value::new(Expression::atom("rimlight_result"), ty));
        (
            format!("let rimlight_result = {name}({arguments});\n"),
            scalars.iter().map(|own| own.text.flat()).collect(),
        )
    })
}

impl Writer<'_> {
    /// Calls the function, and gives what it returns and writes, with their names.
    fn call_on(&mut self, row: &mut Row<'_>) -> Vec<(String, Value)> {
        let (mut arguments, mut results) = (Vec::new(), Vec::new());
        for (variable, passing) in self.parameters(self.function) {
            let (name, ty) = (self.variable_name(variable), self.variable_ty(variable));
            if matches!(ty, Ty::Texture(_) | Ty::Sampler | Ty::Array(_, None)) {
                self.refuse(&format!("takes {ty} for `{name}`"));
                continue;
            }
            let own = self.new_name(&format!("call_{name}"));
            let label = Label { name: name.into(), path: name.into(), is_numbered: false };
            let is_in_order = matches!(variable, Variable::Local(_)) && ty.is_data();
            let value = if passing == Passing::Out {
                self.unset(&own, ty)
            } else {
                let value = self.gather(ty, &label, is_in_order, row);
                self.bind(&own, value, passing != Passing::Value)
            };
            let is_pointer = passing != Passing::Value && self.target == Language::Wgsl;
            arguments.push(if is_pointer {
                Expression::prefix("&", value.text.clone())
            } else {
                value.text.clone()
            });
            if passing == Passing::Out || (passing != Passing::Value && self.is_written(variable)) {
                results.push((name.into(), value));
            }
        }
        let (ty, own) = (&self.routine.result, self.new_name("call_result"));
        let array = self.has_array_result(self.routine).then(|| self.unset(&own, ty));
        arguments.splice(..0, array.iter().map(|own| own.text.clone()));
        let call = Expression::call(self.names.function(self.plan, self.function), arguments);
        let returned = if array.is_some() || *ty == Ty::Void {
            self.line("", call, ";");
            array
        } else {
            Some(self.bind(&own, Value::new(call, ty), false))
        };
        returned.map(|own| ("value".into(), own)).into_iter().chain(results).collect()
    }

    /// A value from a row. A row has all of a function's own parameter, in order, but of anything
    /// else only the parts that are read.
    fn gather(&mut self, ty: &Ty, label: &Label, is_in_order: bool, row: &mut Row<'_>) -> Value {
        let Ty::Number(scalar, len) = *ty else {
            let known = (0..ty.count().unwrap_or(0)).filter(|&at| is_kept(&ty.part(at)));
            let parts = known.map(|at| {
                let (own, is_member) = (ty.part_name(at), matches!(ty, Ty::Struct(_)));
                let is_numbered = label.is_numbered || !is_member;
                let path = format!("{}_{own}", label.path);
                let name = if is_numbered { format!("{}_{own}", label.name) } else { own };
                self.gather(&ty.part(at), &Label { name, path, is_numbered }, is_in_order, row)
            });
            let parts = parts.collect();
            return self.construct(ty, parts);
        };
        let named = |name: &String| {
            row.left.iter().position(|own| own.name == *name && own.columns.len() == len)
        };
        let first = (is_in_order && !row.left.is_empty()).then_some(0);
        let Some(at) = first.or_else(|| named(&label.path)).or_else(|| named(&label.name)) else {
            return self.zero(ty);
        };
        let each = row.left.remove(at).columns.clone().map(|column| {
            let input = (row.input)(column);
            // Only WGSL says what a negative float is as an unsigned integer.
            let input = if scalar == Scalar::U32 { format!("max({input}, 0.0)") } else { input };
            let given = Value::new(Expression::Atom(input), &Ty::FLOAT);
            match scalar {
                Scalar::F16 | Scalar::F32 => self.convert(given, &ty.part(0)),
                _ => {
                    let name = self.ty(&ty.part(0));
                    self.applied(&name, [given], &ty.part(0))
                }
            }
        });
        let mut parts: Vec<Value> = each.collect();
        if len == 1 { parts.remove(0) } else { self.construct(ty, parts) }
    }

    /// A value in WGSL whose scalars give it their type. A struct has the prefix if `source` has it so.
    #[cfg(feature = "gpu")]
    fn untyped(&self, ty: &Ty, source: &str, scalars: &mut dyn Iterator<Item = String>) -> String {
        let name = match ty {
            Ty::Number(_, 1) => return scalars.next().unwrap_or_default(),
            Ty::Number(_, len) => format!("vec{len}"),
            Ty::Matrix(_, count, len) => format!("mat{count}x{len}"),
            Ty::Struct(own) if source.contains(&self.names.structure(&own.name)) => {
                self.names.structure(&own.name)
            }
            Ty::Struct(own) => String::from(&*own.name),
            _ => "array".into(),
        };
        let parts = (0..ty.count().unwrap_or(0))
            .map(|index| self.untyped(&ty.part(index), source, scalars));
        format!("{name}({})", parts.collect::<Vec<String>>().join(", "))
    }

    fn scalars(&mut self, value: Value) -> Vec<Value> {
        let parts: Vec<Value> = match &value.ty {
            Ty::Number(_, 1) => return [value].into(),
            Ty::Struct(own) => members(own).map(|(at, _)| self.member(value.clone(), at)).collect(),
            ty => (0..ty.count().unwrap_or(0)).map(|at| value.part(at)).collect(),
        };
        parts.into_iter().flat_map(|part| self.scalars(part)).collect()
    }
}
