//! Prints whole files.

use super::Language;
use super::body::{self, assemble};
use super::expression::{Expression, comment};
use super::reserved::is_reserved_start;
use super::spelling::{Spelling, snake_case, struct_name};
use super::{port, shader_graph, std140};
use crate::catalog::{Error, Family, Function};
use crate::ir::module::Module;
use crate::ir::{Form, Precision, Program};
use crate::math::Constant;
use crate::math::internal::{Field, Struct, Type};
use std::format;
use std::string::String;
use std::vec::Vec;

/// Prints functions, and what they call, as shader code.
///
/// ```
/// use rimlight::catalog;
/// use rimlight::shaders::{Language, Printer};
///
/// let text = Printer::new(Language::Hlsl).prefix("my_").print([catalog::find("rim")?])?;
/// assert!(text.contains("float my_rim(float3 normal, float3 view, float power) {"));
/// # Ok::<(), catalog::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Printer(Spelling);

impl Printer {
    /// A printer with the prefix `rl_`.
    #[must_use]
    pub fn new(language: Language) -> Self {
        let (prefix, precision) = ("rl_".into(), Precision::Single);
        Self(Spelling { language, prefix, precision, structs: Vec::new() })
    }

    /// A printer of WGSL in this precision.
    #[cfg(feature = "gpu")]
    pub(crate) fn wgsl(precision: Precision) -> Self {
        Self(Spelling { precision, ..Self::new(Language::Wgsl).0 })
    }

    /// Sets what each function's name starts with. Structs get it in camel case: `RlCel`.
    #[must_use]
    pub fn prefix(mut self, prefix: &str) -> Self {
        self.0.prefix = prefix.into();
        self
    }

    /// The functions, after the structs and functions that they need, and nothing else.
    ///
    /// A function from a shader file is ported: it keeps its loops, branches and types, and what it
    /// read from outside becomes its last parameters.
    ///
    /// # Errors
    ///
    /// If the prefix cannot start a name, two different functions, structs, constants or fields of
    /// a struct would be printed with one name, a constant is not finite, or the language cannot
    /// express something in a port.
    pub fn print<'a>(
        &self,
        functions: impl IntoIterator<Item = &'a Function>,
    ) -> Result<String, Error> {
        let (read, formulas): (Vec<&Function>, Vec<&Function>) =
            functions.into_iter().partition(|function| function.module().is_some());
        let modules: Vec<&Module> = read.iter().filter_map(|own| Some(&**own.module()?)).collect();
        let (mut items, taken) = self.flat_items(formulas, &[])?;
        if !modules.is_empty() {
            let ports = port::print(&self.0, &modules, &taken)?;
            items.splice(..0, ports.directives.into_iter().map(String::from));
            items.extend(ports.items);
        }
        Ok(self.file(&items))
    }

    fn file(&self, items: &[String]) -> String {
        let start = match self.0.language {
            Language::Metal => "#include <metal_stdlib>\nusing namespace metal;\n\n",
            _ => "",
        };
        format!("{start}{}", items.join("\n"))
    }

    /// The functions' programs and what they need, with a heading before the first function of each
    /// of these families, and then the names that they take.
    fn flat_items<'a>(
        &self,
        functions: impl IntoIterator<Item = &'a Function>,
        families: &[Family],
    ) -> Result<(Vec<String>, Vec<String>), Error> {
        self.check_prefix()?;
        let mut programs: Vec<&Program> = Vec::new();
        let mut starts: Vec<(usize, &Family)> = Vec::new();
        for function in functions {
            let opened = families.iter().find(|own| own.functions[0].name() == function.name());
            starts.extend(opened.map(|family| (programs.len(), family)));
            function.program().add_with_callees(&mut programs);
        }
        let (mut items, mut declared) = (Vec::new(), Vec::new());
        let spelling = self.0.among(&programs);
        let names: Vec<String> = programs.iter().map(|own| spelling.function(&own.name)).collect();
        let (mut globals, mut constants) = (names.clone(), Vec::new());
        for (number, program) in programs.iter().enumerate() {
            check_name(&programs, &names, number)?;
            items.extend(starts.iter().filter(|own| own.0 == number).map(|own| heading(own.1)));
            for constant in new_constants(program, &mut constants)? {
                globals.push(self.0.constant(constant.name));
                items.push(self.0.constant_declaration(constant));
            }
            for ty in program.types() {
                self.declare(ty, &mut declared, &mut items)?;
            }
            items.push(body::function(&spelling, program, &globals)?);
        }
        for taken in declared.into_iter().filter(|layout| layout.default.is_some()) {
            let default = self.default_name(taken.name);
            if let Some((program, _)) = programs.iter().zip(&names).find(|own| *own.1 == default) {
                return Err(Error::new(format!(
                    "`{}`, at {}, has the name of the function that gives the default `{}`: rename it",
                    program.name,
                    program.whereabouts(),
                    taken.name
                )));
            }
        }
        Ok((items, [globals, spelling.structs].concat()))
    }

    /// The whole library, as in `shaders/`: by family, with an include guard, the helper for an edge
    /// one pixel wide, and in HLSL the wrappers for Unity's Shader Graph.
    ///
    /// # Errors
    ///
    /// If the prefix cannot start a name.
    pub fn library(&self) -> Result<String, Error> {
        let Spelling { language, prefix, .. } = &self.0;
        let functions = crate::catalog::all();
        let (items, _) = self.flat_items(functions, Family::all())?;
        let mut text = self.file(&items) + "\n" + &self.pixel_band();
        if *language == Language::Hlsl {
            text += &shader_graph::wrappers(&self.0, functions);
        }
        if *language != Language::Wgsl {
            let guard = format!("{}RIMLIGHT_INCLUDED", prefix.to_uppercase());
            text = format!("#ifndef {guard}\n#define {guard}\n\n{text}\n#endif\n");
        }
        let quirks = match language {
            Language::Godot => {
                "//\n\
                 // Variables start with p_, since Godot refuses one that is named like a uniform.\n\
                 // Tiny constants are products, since Godot rounds a literal to 14 decimals.\n"
            }
            _ => "",
        };
        Ok(format!(
            "// Generated by `rimlight shader --language {language}`: change the Rust, not this.\n\
             // rimlight, MIT OR Apache-2.0.\n\
             //\n\
             // Directions are unit vectors that point away from the surface, and colours are linear.\n\
             // Functions marked \"Internal\" may change in any release.\n{quirks}\n{text}"
        ))
    }

    /// Statements that call a function on single floats, for a test harness or a playground.
    ///
    /// `input(i)` is the expression for the function's input `i`, and `output(i)` the place to
    /// assign its output `i` to. Where [`Self::try_call`] gives an error, this gives an `#error`
    /// line with its message, which no compiler takes.
    #[must_use]
    pub fn call(
        &self,
        function: &Function,
        input: impl Fn(usize) -> String,
        output: impl Fn(usize) -> String,
    ) -> String {
        self.try_call(function, input, output).unwrap_or_else(|why| format!("#error {why}\n"))
    }

    /// [`Self::call`], for a function that may be from a shader file. Its integers and bools are
    /// converted from and to floats.
    ///
    /// # Errors
    ///
    /// If single floats cannot stand for what the port takes. A row has a parameter for each sample
    /// of a texture, each derivative and each element at a varying index of a uniform array, while
    /// the port finds those by itself.
    pub fn try_call(
        &self,
        function: &Function,
        input: impl Fn(usize) -> String,
        output: impl Fn(usize) -> String,
    ) -> Result<String, Error> {
        match function.module() {
            Some(module) => port::call(&self.0, function, module, &input, &output),
            None => Ok(self.call_formula(function, input, output)),
        }
    }

    /// [`Self::call`] for a formula.
    fn call_formula(
        &self,
        function: &Function,
        input: impl Fn(usize) -> String,
        output: impl Fn(usize) -> String,
    ) -> String {
        let mut inputs = (0..).map(|index| Expression::atom(input(index)));
        let mut next = || inputs.next().expect("the numbers do not end");
        let mut text = String::new();
        let program = function.program();
        let arguments = program.parameters.iter();
        let arguments =
            arguments.map(|(name, ty)| assemble(&self.0, (name, *ty), &mut next, &mut text));
        let call = Expression::call(self.name(function), arguments.collect());
        let result = self.0.variable("call_result");
        text += &call.statement(1, &self.0.binding(&result, program.output()), ";");
        for (index, path) in program.output().scalar_paths().iter().enumerate() {
            text += &format!("    {} = {};\n", output(index), self.0.member(&result, path));
        }
        text
    }

    /// What a function's program is printed as.
    pub(crate) fn name(&self, function: &Function) -> String {
        let mut programs = Vec::new();
        function.program().add_with_callees(&mut programs);
        self.0.among(&programs).function(function.name())
    }

    /// A statement of WGSL that calls `name`, which has the signature of `function`, and an expression
    /// for each scalar of its result. A vector takes its type from the inputs.
    #[cfg(feature = "gpu")]
    pub(crate) fn call_as(
        &self,
        name: &str,
        function: &Function,
        input: impl Fn(usize) -> String,
    ) -> (String, Vec<String>) {
        let (program, mut inputs) = (function.program(), (0..).map(input));
        let mut join = |_: &[_], ty: Type, parts: Vec<String>| match ty {
            Type::Mask | Type::Scalar => inputs.next().expect("the numbers do not end"),
            Type::Vector(len) => format!("vec{len}({})", parts.join(", ")),
            Type::Struct(_) => format!("{}({})", self.0.ty(ty), parts.join(", ")),
        };
        let arguments: Vec<String> =
            program.parameters.iter().map(|(_, ty)| ty.fold(&mut join)).collect();
        let paths = program.output().scalar_paths();
        (
            format!("let rimlight_result = {name}({});\n", arguments.join(", ")),
            paths.iter().map(|path| self.0.member("rimlight_result", path)).collect(),
        )
    }

    fn check_prefix(&self) -> Result<(), Error> {
        let prefix = &self.0.prefix;
        let starts_well = prefix.chars().next().is_none_or(|first| first.is_ascii_alphabetic());
        let plain = prefix.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if starts_well && plain && !prefix.contains("__") && !is_reserved_start(prefix) {
            return Ok(());
        }
        Err(Error::new(format!(
            "the prefix {prefix:?} cannot start a name: use a letter, then letters, digits and \
             single underscores, and not `gl_` or `webgl_`"
        )))
    }

    /// Adds a struct's declaration, after those of the structs in it. One from `shader!` also gets
    /// its default, and in WGSL its form for a uniform.
    fn declare(
        &self,
        ty: Type,
        declared: &mut Vec<&'static Struct>,
        items: &mut Vec<String>,
    ) -> Result<(), Error> {
        let Type::Struct(layout @ Struct { doc, fields, .. }) = ty else { return Ok(()) };
        if !is_new(layout, declared)? {
            return Ok(());
        }
        check_fields(layout, |name| self.0.field(name))?;
        let (after_field, after_struct) =
            if self.0.language == Language::Wgsl { (",", "") } else { (";", ";") };
        let mut text = format!("{}struct {} {{\n", comment(doc, 0), self.0.ty(ty));
        for Field { name, doc, ty } in *fields {
            self.declare(*ty, declared, items)?;
            let field = self.0.typed(&self.0.field(name), *ty);
            text += &format!("{}    {field}{after_field}\n", comment(doc, 1));
        }
        items.push(format!("{text}}}{after_struct}\n"));
        items.extend(layout.default.map(|default| self.default(layout, default)));
        if self.0.language == Language::Wgsl && layout.default.is_some() {
            std140::declare(&self.0, ty, items);
        }
        Ok(())
    }

    /// `rl_default_point_light` for `PointLight`.
    fn default_name(&self, of: &str) -> String {
        self.0.function(&format!("default_{}", snake_case(of)))
    }

    fn default(&self, layout: &'static Struct, default: fn(usize) -> f32) -> String {
        let ty = Type::Struct(layout);
        let mut defaults = (0..).map(|index| self.0.literal(default(index)));
        let mut next = || defaults.next().expect("the numbers do not end");
        let mut text = format!("// The default {}.\n", self.0.ty(ty));
        text += &self.0.header(&self.default_name(layout.name), &[], Some(ty));
        let value = assemble(&self.0, ("result", ty), &mut next, &mut text);
        text + &value.statement(1, "return ", ";") + "}\n"
    }

    /// `band_pixel`, which calls `band`. It is the one function that is not traced, since only a
    /// fragment shader has derivatives.
    #[doc(hidden)]
    #[must_use]
    pub fn pixel_band(&self) -> String {
        let names = ["x", "threshold"].map(|name| self.0.variable(name));
        let parameters = names.each_ref().map(|name| self.0.typed(name, Type::Scalar));
        let [x, threshold] = &names;
        let text = format!(
            "{}    return {}({x}, {threshold}, fwidth({x}));\n}}\n",
            self.0.header(&self.0.function("band_pixel"), &parameters, Some(Type::Scalar)),
            self.0.function("band"),
        );
        let doc = "A band whose edge is one pixel wide. Only a fragment shader can call it.";
        if self.0.language == Language::Wgsl {
            return comment(doc, 0) + &text;
        }
        let flag = format!("{}FRAGMENT", self.0.prefix.to_uppercase());
        let mut doc = format!("{doc} Define {flag} before this file to get it.");
        if self.0.language == Language::Glsl {
            doc += " ES 1.00 also needs the extension GL_OES_standard_derivatives.";
        }
        format!("{}#ifdef {flag}\n{text}#endif\n", comment(&doc, 0))
    }
}

fn heading(Family { name, summary, .. }: &Family) -> String {
    let rule = "=".repeat(97);
    format!("// {rule}\n// Family `{name}`: {summary}.\n// {rule}\n")
}

/// Adds a struct to those that are `known`, and says whether it was missing there.
pub(super) fn is_new(
    layout: &'static Struct,
    known: &mut Vec<&'static Struct>,
) -> Result<bool, Error> {
    let name = struct_name(layout);
    match known.iter().find(|other| struct_name(other) == name) {
        Some(&other) if other == layout => return Ok(false),
        Some(_) => {
            return Err(Error::new(format!(
                "two different structs are named `{name}`: rename one"
            )));
        }
        None => known.push(layout),
    }
    Ok(true)
}

/// Adds the named constants of a program to those that are `known`, and gives the new ones.
pub(super) fn new_constants(
    program: &Program,
    known: &mut Vec<Constant>,
) -> Result<Vec<Constant>, Error> {
    let old = known.len();
    for node in &program.nodes {
        let Form::Named(constant @ Constant { name, .. }) = node.form else { continue };
        match known.iter().find(|other| other.name == name) {
            None => known.push(constant),
            Some(other) if other.get().to_bits() == constant.get().to_bits() => {}
            Some(_) => {
                return Err(Error::new(format!(
                    "two different constants are named `{name}`: rename one"
                )));
            }
        }
    }
    Ok(known[old..].to_vec())
}

/// Refuses a struct of which `spell` gives two fields one name, as it does `pad` and `_pad`.
pub(super) fn check_fields(layout: &Struct, spell: impl Fn(&str) -> String) -> Result<(), Error> {
    let names: Vec<String> = layout.fields.iter().map(|field| spell(field.name)).collect();
    for (number, name) in names.iter().enumerate() {
        if let Some(earlier) = names[..number].iter().position(|other| other == name) {
            let [first, second] = [earlier, number].map(|at| layout.fields[at].name);
            return Err(Error::new(format!(
                "the fields `{first}` and `{second}` of `{}` would both be printed as `{name}`: \
                 rename one",
                layout.name
            )));
        }
    }
    Ok(())
}

/// Refuses the program of this number if an earlier one has its printed name.
pub(super) fn check_name(
    programs: &[&Program],
    names: &[String],
    number: usize,
) -> Result<(), Error> {
    let Some(earlier) = names[..number].iter().position(|name| *name == names[number]) else {
        return Ok(());
    };
    let [other, own] = [earlier, number].map(|at| programs[at]);
    Err(Error::new(format!(
        "two different functions are named `{}`, at {} and at {}: rename one",
        own.name,
        other.whereabouts(),
        own.whereabouts()
    )))
}
