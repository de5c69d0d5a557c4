//! What every language has in common: calls as text, and a compiled library as a [`Backend`].

use rimlight::catalog::{Backend, Error, Function, Target};
use rimlight::shaders::{self, Language, Printer};

/// Statements that read a row of arguments from `given(0)` on, and write to `found[0]` on.
pub struct Call<'a> {
    pub function: &'a Function,
    pub statements: String,
}

impl<'a> Call<'a> {
    pub fn new(printer: &Printer, function: &'a Function) -> Self {
        let statements =
            printer.call(function, |i| format!("given({i})"), |i| format!("found[{i}]"));
        Self { function, statements }
    }
}

/// Runs the call of this number on rows of arguments, and gives the rows of results.
pub type Run<'a> = Box<dyn Fn(usize, &[f32]) -> Result<Vec<f32>, Error> + 'a>;

/// A way to run one language.
pub struct Compiler {
    pub name: &'static str,
    pub language: Language,
    pub compile: for<'a> fn(library: &str, calls: &'a [Call<'a>]) -> Run<'a>,
}

impl Compiler {
    /// Compiles the calls. Only these calls' functions can be evaluated.
    pub fn load<'a>(&self, library: &str, calls: &'a [Call<'a>]) -> impl Backend + use<'a> {
        Loaded { name: self.name, calls, run: (self.compile)(library, calls) }
    }

    /// The committed file, twice if it has an include guard.
    pub fn library(&self) -> String {
        committed(self.language).repeat(if self.language == Language::Wgsl { 1 } else { 2 })
    }
}

struct Loaded<'a> {
    name: &'static str,
    calls: &'a [Call<'a>],
    run: Run<'a>,
}

impl Backend for Loaded<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn target(&self) -> Target {
        Target::Gpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        let number = self.calls.iter().position(|call| std::ptr::eq(call.function, function));
        let results = (self.run)(number.expect("the function was compiled"), rows)?;
        Ok(results.into_iter().map(f64::from).collect())
    }
}

/// The file in shaders/.
pub fn committed(language: Language) -> &'static str {
    match language {
        Language::Wgsl => shaders::WGSL,
        Language::Glsl => shaders::GLSL,
        Language::Hlsl => shaders::HLSL,
        Language::Godot => shaders::GODOT,
        Language::Metal => shaders::METAL,
        _ => panic!("{language} has no file"),
    }
}

/// The names of the structs in that file that users may rely on, without their prefix.
pub fn public_structs(language: Language) -> Vec<&'static str> {
    let items = committed(language).split("\n\n").filter(|item| !item.starts_with("// Internal"));
    let lines = items.flat_map(str::lines);
    let names = lines.filter_map(|line| line.strip_prefix("struct Rl")?.strip_suffix(" {"));
    names.filter(|name| !name.ends_with("Std140")).collect()
}

/// How long the array `found` must be.
pub fn most_outputs(calls: &[Call]) -> usize {
    calls.iter().map(|call| call.function.outputs()).max().unwrap()
}

/// Statements in any of the languages that make the call numbered `which`.
pub fn branches(calls: &[Call]) -> String {
    let branch = |(number, call): (usize, &Call)| -> String {
        format!("if (which == {number}) {{\n{}}}\n", call.statements)
    };
    calls.iter().enumerate().map(branch).collect()
}
