//! Where a command's functions come from: rimlight's catalog, or shader files.

use crate::arguments::quoted;
use crate::shader::BAND_PIXEL;
use rimlight::catalog::{self, Error, Function, Precision, Role};
use rimlight::preview::surfaces;
use rimlight::read::{Reader, ShaderFile};
use rimlight::shaders::Language;
use std::path::Path;

/// How to read the functions that a command names.
#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Functions from shader files, as FILE:NAME or FILE:NAME@LINE")]
pub struct Lookup {
    /// Define a macro for the preprocessor; may be repeated
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Read files as wgsl, glsl, hlsl, godot or metal [default: by their endings]
    #[arg(long, value_name = "LANGUAGE")]
    read_as: Option<Language>,
    /// Say what a parameter is, where `list` shows a wrong guess; may be repeated
    #[arg(long = "role", value_name = "NAME=ROLE", value_parser = role)]
    roles: Vec<(String, Role)>,
    #[arg(skip = Precision::Single)]
    precision: Precision,
}

/// The format that every float has.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum PrecisionName {
    /// f32, whatever a file declares
    Single,
    /// f16, as on a phone
    Half,
}

fn role(text: &str) -> Result<(String, Role), Error> {
    let form = || Error::new("write NAME=ROLE, such as dir=light");
    let (name, role) = text.split_once('=').ok_or_else(form)?;
    Ok((name.into(), role.parse()?))
}

/// What a word on the command line names.
#[derive(Clone, Copy)]
pub enum Named<'a> {
    /// One of rimlight's functions.
    Ours(&'a str),
    File(&'a str),
    /// A file, and a function in it.
    InFile(&'a str, &'a str),
}

impl<'a> Named<'a> {
    pub fn of(word: &'a str) -> Self {
        let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_@".contains(c));
        match word.rsplit_once(':') {
            Some((file, name)) if is_name(name) => Self::InFile(file, name),
            _ if word.contains(['.', '/', '\\'])
                || Path::new(word).is_file() && ours(word).is_err() =>
            {
                Self::File(word)
            }
            _ => Self::Ours(word),
        }
    }
}

/// A function of the catalog, or a whole surface.
fn ours(name: &str) -> Result<&'static Function, Error> {
    catalog::find(name).or_else(|unknown| {
        let names = surfaces().iter().chain(catalog::all()).map(Function::name);
        match surfaces().iter().find(|surface| surface.name() == name) {
            Some(surface) => Ok(surface),
            None if name == BAND_PIXEL => Err(unknown),
            None => Err(catalog::nearest("function", name, names)),
        }
    })
}

/// Whether a word gives a parameter a value. A file's path may have an `=` too.
pub fn is_pair(word: &str) -> bool {
    let names_a_file = || matches!(Named::of(word), Named::File(file) | Named::InFile(file, _) if Path::new(file).is_file());
    word.contains('=') && !names_a_file()
}

impl Lookup {
    pub fn set_precision(&mut self, name: PrecisionName) {
        self.precision =
            if name == PrecisionName::Half { Precision::Half } else { Precision::Single };
    }

    /// The options with which another command reads a function in the same way.
    pub fn options(&self) -> Vec<String> {
        let defines = self.defines.iter().map(|define| ["-D", define].map(String::from));
        let language = self.read_as.map(|language| ["--read-as".into(), language.to_string()]);
        let half =
            (self.precision == Precision::Half).then(|| ["--precision", "half"].map(String::from));
        defines.chain(language).chain(half).flatten().collect()
    }

    /// Those options and this function's roles, each with its value and quoted for a shell.
    pub fn quoted_options(&self, function: &Function) -> Vec<String> {
        let roles = self.roles.iter().filter(|(name, _)| function.parameter(name).is_ok());
        let roles = roles.flat_map(|(name, role)| ["--role".into(), format!("{name}={role}")]);
        let words: Vec<String> = self.options().into_iter().chain(roles).collect();
        words.chunks(2).map(|pair| format!("{} {}", pair[0], quoted(&pair[1]))).collect()
    }

    pub fn open(&self, path: &str) -> Result<ShaderFile, Error> {
        let pairs =
            self.defines.iter().map(|define| define.split_once('=').unwrap_or((define, "")));
        let reader = pairs.fold(Reader::new(), |reader, (name, value)| reader.define(name, value));
        self.read_as.into_iter().fold(reader, Reader::language).open(path)
    }

    /// The one function that each word names.
    pub fn each(&self, words: &[String]) -> Result<Vec<&'static Function>, Error> {
        let one = |word: &String| match Named::of(word) {
            Named::Ours(name) => ours(name).cloned(),
            Named::InFile(file, name) => self.open(file)?.function(name),
            Named::File(file) => {
                let names = self.open(file)?.names().join(", ");
                Err(Error::new(format!("name a function, as in {file}:NAME; it has {names}")))
            }
        };
        self.settled(words.iter().map(one).collect::<Result<_, _>>()?)
    }

    pub fn find(&self, word: &str) -> Result<&'static Function, Error> {
        Ok(self.each(&[word.into()])?[0])
    }

    /// The functions that the words name, where a file stands for all of its own, and no word for
    /// all of rimlight's.
    pub fn all(&self, words: &[String]) -> Result<Vec<&'static Function>, Error> {
        let mut functions = if words.is_empty() { catalog::all().to_vec() } else { Vec::new() };
        for word in words {
            match Named::of(word) {
                Named::Ours(name) => functions.push(ours(name)?.clone()),
                Named::InFile(file, name) => functions.push(self.open(file)?.function(name)?),
                Named::File(path) => {
                    let file = self.open(path)?;
                    for name in own_names(path, &file)? {
                        functions.push(file.function(&name)?);
                    }
                }
            }
        }
        self.settled(functions)
    }

    /// The functions with their roles and precision. They last as long as the command.
    pub fn settled(&self, mut functions: Vec<Function>) -> Result<Vec<&'static Function>, Error> {
        for (name, role) in &self.roles {
            for function in having(name, functions.iter_mut(), |function| function)? {
                let len = function.parameter(name)?.columns.len();
                if !role.fits(len) {
                    return Err(Error::new(format!(
                        "`{name}` has {len} components, and cannot be a {role}"
                    )));
                }
                *function = function.clone().role(name, *role);
            }
        }
        let precise = functions.into_iter().map(|own| own.with_precision(self.precision));
        Ok(precise.collect::<Vec<Function>>().leak().iter().collect())
    }
}

/// The functions that a file itself defines, which must be some.
pub fn own_names(path: &str, file: &ShaderFile) -> Result<Vec<String>, Error> {
    let none =
        || Error::new(format!("{path} defines no function of its own; a define may bring one in"));
    Some(file.names()).filter(|names| !names.is_empty()).ok_or_else(none)
}

/// Those whose function has a parameter of this name, which must be some if there are any.
pub fn having<T>(
    name: &str,
    all: impl Iterator<Item = T>,
    function: impl Fn(&T) -> &Function,
) -> Result<Vec<T>, Error> {
    let (some, others): (Vec<T>, Vec<T>) =
        all.partition(|own| function(own).parameter(name).is_ok());
    if some.is_empty() && !others.is_empty() {
        let known = others.iter().flat_map(|own| function(own).parameters()).map(|own| &own.name);
        return Err(catalog::nearest(
            "parameter",
            name,
            known.collect::<std::collections::BTreeSet<_>>(),
        ));
    }
    Ok(some)
}
