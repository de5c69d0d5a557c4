//! Prints whole files.

use super::expression::comment;
use super::reserved::is_reserved_start;
use super::spelling::Spelling;
use super::{Language, port};
use crate::catalog::{self, Error, Family, Function};
use crate::ir::Precision;
use crate::ir::module::Module;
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
        Self(Spelling { language, prefix: "rl_".into(), precision: Precision::Single })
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
        let modules: Vec<_> = functions.into_iter().map(|own| (None, own.module())).collect();
        Ok(self.items(&modules)?.join("\n"))
    }

    /// The declarations of these modules, each module's after its heading.
    fn items(&self, modules: &[(Option<String>, &Module)]) -> Result<Vec<String>, Error> {
        self.check_prefix()?;
        let start = "#include <metal_stdlib>\nusing namespace metal;\n";
        let start = (self.0.language == Language::Metal).then(|| start.into());
        Ok(start.into_iter().chain(port::print(&self.0, modules)?).collect())
    }

    /// The whole library, as in `shaders/`: by family, with an include guard, and in HLSL the
    /// wrappers for Unity's Shader Graph.
    ///
    /// # Errors
    ///
    /// If the prefix cannot start a name.
    pub fn library(&self) -> Result<String, Error> {
        self.library_with([])
    }

    /// [`Self::library`] with these functions in place of those of the same names, as for the library in
    /// [mixed precision](crate::mixed).
    ///
    /// # Errors
    ///
    /// As [`Self::print`].
    pub fn library_with<'a>(
        &self,
        functions: impl IntoIterator<Item = &'a Function>,
    ) -> Result<String, Error> {
        let Spelling { language, prefix, .. } = &self.0;
        let given: Vec<&Function> = functions.into_iter().collect();
        let is_mixed = given.iter().any(|own| own.mixture.is_some());
        let chosen = |ours: &'static Function| {
            given.iter().copied().find(|own| own.name() == ours.name()).unwrap_or(ours)
        };
        let modules = Family::all().iter().flat_map(|family| {
            let all = family.functions.iter().chain(family.for_fragments).enumerate();
            all.map(|(number, function)| {
                ((number == 0).then(|| heading(family)), chosen(function).module())
            })
        });
        let items = self.items(&modules.collect::<Vec<_>>())?;
        let mut text = match language {
            Language::Glsl => with_integers_guarded(&items),
            _ => items.join("\n"),
        };
        if *language == Language::Hlsl {
            text += &self.shader_graph_wrappers(catalog::all().iter().map(chosen), is_mixed)?;
        }
        if *language != Language::Wgsl {
            let kind = if is_mixed { "MIXED_" } else { "" };
            let guard = format!("{}RIMLIGHT_{kind}INCLUDED", prefix.to_uppercase());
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
        let (option, promise) = match is_mixed {
            true => (
                " --precision mixed",
                "// A function that has halves is safe only for the values that its comment states.\n",
            ),
            false => ("", ""),
        };
        Ok(format!(
            "// Generated by `rimlight shader --language {language}{option}`: change the Rust, not this.\n\
             // rimlight, MIT OR Apache-2.0.\n\
             //\n\
             // Directions are unit vectors that point away from the surface, and colours are linear.\n\
             // Functions marked \"Internal\" may change in any release.\n{promise}{quirks}\n{text}"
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

    /// [`Self::call`], for a function that may be from a shader file. Integers and bools are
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
        port::call(&self.0, function, &input, &output)
    }

    /// See [`port::call_as`].
    #[cfg(feature = "gpu")]
    pub(crate) fn call_as(
        function: &Function,
        called: (&str, Option<&str>),
        input: impl Fn(usize) -> String,
    ) -> Result<(String, Vec<String>), Error> {
        port::call_as(&Self::new(Language::Wgsl).0, function, called, &input)
    }

    /// The `_float` and the `_half` wrapper of each of rimlight's functions whose result a float can hold.
    fn shader_graph_wrappers<'a>(
        &self,
        functions: impl Iterator<Item = &'a Function>,
        is_mixed: bool,
    ) -> Result<String, Error> {
        let mut floats =
            String::from("\n// Wrappers for the Custom Function node of Unity's Shader Graph.\n");
        let format = if is_mixed { "mixed precision" } else { "32 bits" };
        let note = &format!(
            "The same for a node of half precision. They compute in {format}, and hold each result to the \
             range of a half."
        );
        let mut halves = format!("\n{}", comment(note, 0));
        for function in functions.filter(|own| !own.integer_outputs().contains(&true)) {
            port::with_writer(&self.0, function.module(), |writer| {
                floats += &writer.float_wrapper();
                halves += &writer.half_wrapper();
            })?;
        }
        Ok(floats + &halves)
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
}

fn heading(Family { name, summary, .. }: &Family) -> String {
    let rule = "=".repeat(97);
    format!("// {rule}\n// Family `{name}`: {summary}.\n// {rule}\n")
}

/// Joins GLSL declarations, and hides from ES 1.00 those with integers, which it lacks, and those that call them.
fn with_integers_guarded(items: &[String]) -> String {
    let mut signs: Vec<&str> = ["highp int ", "uint", "ivec", "uvec"].into();
    let mut marked: Vec<(bool, &str)> = Vec::new();
    for item in items {
        let has_integers = signs.iter().any(|sign| item.contains(sign));
        let header = item.lines().find(|line| !line.starts_with("//")).unwrap_or_default();
        let call = header.split_inclusive('(').next().and_then(|start| start.rsplit(' ').next());
        signs.extend(
            call.filter(|call| has_integers && call.ends_with('(') && !header.contains('=')),
        );
        marked.push((has_integers, item));
    }
    let guarded = |run: &[(bool, &str)]| -> String {
        let text = run.iter().map(|own| own.1).collect::<Vec<&str>>().join("\n");
        if run[0].0 { format!("#if __VERSION__ != 100\n\n{text}\n#endif\n") } else { text }
    };
    marked.chunk_by(|a, b| a.0 == b.0).map(guarded).collect::<Vec<String>>().join("\n")
}
