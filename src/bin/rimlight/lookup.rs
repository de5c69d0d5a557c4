//! Where a command's functions come from: rimlight's catalog, or shader files.

use crate::arguments::{quoted, split_pair};
use crate::config::Configs;
use crate::precision::Choice;
use rimlight::catalog::{self, Error, Function, Role};
use rimlight::preview::surfaces;
use rimlight::read::{Reader, ShaderFile};
use rimlight::shaders::Language;
use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::path::Path;

/// How to read the functions that a command names.
#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Functions from shader files, as FILE:NAME or FILE:NAME@LINE")]
pub struct Lookup {
    /// Define a macro for the preprocessor; may be repeated
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    pub defines: Vec<String>,
    /// Look for includes and imports in this folder too; may be repeated
    #[arg(short = 'I', long = "include", value_name = "FOLDER", value_parser = folder)]
    include: Vec<String>,
    /// Read files as wgsl, glsl, hlsl, godot or metal [default: by their endings]
    #[arg(long, value_name = "LANGUAGE")]
    read_as: Option<Language>,
    /// Say what a parameter is, where `list` shows a wrong guess; may be repeated
    #[arg(long = "role", value_name = "NAME=ROLE", value_parser = role)]
    roles: Vec<(String, Role)>,
    #[arg(skip)]
    pub precision: Choice,
    #[arg(skip)]
    pub configs: Configs,
    /// What every file's reader is made from, so that they share what they have read.
    #[arg(skip)]
    plain: Reader,
}

fn folder(text: &str) -> Result<String, Error> {
    Path::new(text)
        .is_dir()
        .then(|| text.into())
        .ok_or_else(|| Error::new("there is no such folder"))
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
        let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_@:".contains(c));
        // The colons of a namespace come in pairs.
        let is_single =
            |&at: &usize| !word[..at].ends_with(':') && !word[at + 1..].starts_with(':');
        let colon = word.rmatch_indices(':').map(|(at, _)| at).find(is_single);
        match colon.map(|at| (&word[..at], &word[at + 1..])) {
            Some((file, name)) if is_name(name) => Self::InFile(file, name),
            _ if word.contains(['.', '/', '\\'])
                || Path::new(word).exists() && ours(word).is_err() =>
            {
                Self::File(word)
            }
            _ => Self::Ours(word),
        }
    }

    /// The file or the folder in it, if it has one.
    pub fn path(self) -> Option<&'a str> {
        match self {
            Self::File(path) | Self::InFile(path, _) => Some(path),
            Self::Ours(_) => None,
        }
    }
}

/// A function of the catalog, or a whole surface.
pub fn ours(name: &str) -> Result<&'static Function, Error> {
    let unknown = || catalog::nearest("function", name, all_ours().map(Function::name));
    let surface = || surfaces().iter().find(|function| function.name() == name);
    catalog::find(name).ok().or_else(surface).ok_or_else(unknown)
}

/// The whole surfaces, and then the catalog.
pub fn all_ours() -> impl Iterator<Item = &'static Function> {
    surfaces().iter().chain(catalog::all())
}

/// Whether a word gives a parameter a value. A file's path may have an `=` too.
pub fn is_pair(word: &str) -> bool {
    word.contains('=') && !Named::of(word).path().is_some_and(|path| Path::new(path).exists())
}

impl Lookup {
    /// The options with which another command reads a function in the same way.
    pub fn options(&self) -> Vec<String> {
        let defines = self.defines.iter().map(|define| ["-D", define].map(String::from));
        let language = self.read_as.map(|language| ["--read-as".into(), language.to_string()]);
        let folders = self.include.iter().map(|folder| ["-I", folder].map(String::from));
        defines.chain(folders).chain(language).flatten().collect()
    }

    /// [`Self::options`] and this function's roles, each with its value and quoted for a shell.
    pub fn quoted_options(&self, function: &Function) -> Vec<String> {
        let roles = self.roles.iter().filter(|(name, _)| function.parameter(name).is_ok());
        let roles = roles.flat_map(|(name, role)| ["--role".into(), format!("{name}={role}")]);
        let words: Vec<String> = self.options().into_iter().chain(roles).collect();
        words.chunks(2).map(|pair| format!("{} {}", pair[0], quoted(&pair[1]))).collect()
    }

    /// How to read a file: as the options say, and else as its `rimlight.toml` does.
    pub fn reader(&self, path: &Path) -> Result<Reader, Error> {
        let mut reader = self.include.iter().fold(self.plain.clone(), Reader::include_path);
        if let Some(config) = self.configs.of(path)? {
            reader = config.apply(reader, path)?;
        }
        let pairs = self.defines.iter().map(|define| split_pair(define));
        let reader = pairs.fold(reader, |reader, (name, value)| reader.define(name, value));
        Ok(self.read_as.into_iter().fold(reader, Reader::language))
    }

    pub fn open(&self, path: &str) -> Result<ShaderFile, Error> {
        self.reader(path.as_ref())?.open(path)
    }

    /// The function that a word names, without the roles and the precision of the options.
    fn one(&self, word: &str) -> Result<Function, Error> {
        match Named::of(word) {
            Named::Ours(name) => ours(name).cloned(),
            Named::InFile(file, name) => self.open(file)?.function(name),
            Named::File(file) => {
                let names = self.open(file)?.names().join(", ");
                Err(Error::new(format!("name a function, as in {file}:NAME; it has {names}")))
            }
        }
    }

    /// The one function that each word names.
    pub fn each(&self, words: &[String]) -> Result<Vec<&'static Function>, Error> {
        self.adjusted(words.iter().map(|word| self.one(word)).collect::<Result<_, _>>()?)
    }

    pub fn find(&self, word: &str) -> Result<&'static Function, Error> {
        Ok(self.each(&[word.into()])?[0])
    }

    /// The functions that the words name, where a file stands for all of its own, and no word for
    /// all of rimlight's.
    pub fn all(&self, words: &[String]) -> Result<Vec<&'static Function>, Error> {
        let mut functions = if words.is_empty() { catalog::all().to_vec() } else { Vec::new() };
        for word in words {
            if let Named::File(path) = Named::of(word) {
                let file = self.open(path)?;
                for name in own_names(path, &file)? {
                    functions.push(file.function(&name)?);
                }
            } else {
                functions.push(self.one(word)?);
            }
        }
        self.adjusted(functions)
    }

    /// Gives these functions the roles that the options ask for.
    pub fn adjust(&self, mut functions: Vec<&mut Function>) -> Result<(), Error> {
        for (name, role) in &self.roles {
            for function in with_parameter(name, functions.iter_mut().map(|own| &mut **own))? {
                let len = function.parameter(name)?.columns.len();
                if !role.fits(len) {
                    return Err(Error::new(format!(
                        "`{name}` has {len} components, and cannot be a {role}"
                    )));
                }
                *function = function.clone().role(name, *role);
            }
        }
        Ok(())
    }

    /// The functions after [`Self::adjust`] and in their precision, leaked so that they last as long as the command.
    pub fn adjusted(&self, mut functions: Vec<Function>) -> Result<Vec<&'static Function>, Error> {
        self.adjust(functions.iter_mut().collect())?;
        Ok(self.precision.apply(functions)?.leak().iter().collect())
    }
}

/// The functions that a file itself defines. It is an error if there are none.
pub fn own_names(path: &str, file: &ShaderFile) -> Result<Vec<String>, Error> {
    let none = || {
        Error::new(format!(
            "{path} defines no function of its own; name one that it includes as {path}:NAME, or \
             bring one in with a define"
        ))
    };
    Some(file.names()).filter(|names| !names.is_empty()).ok_or_else(none)
}

/// The functions that have a parameter of this name. It is an error if there are functions, and
/// none has it.
pub fn with_parameter<F: Borrow<Function>>(
    name: &str,
    functions: impl Iterator<Item = F>,
) -> Result<Vec<F>, Error> {
    let (found, others): (Vec<F>, Vec<F>) =
        functions.partition(|own| F::borrow(own).parameter(name).is_ok());
    if found.is_empty() && !others.is_empty() {
        let parameters = others.iter().flat_map(|own| F::borrow(own).parameters());
        let known: BTreeSet<&String> = parameters.map(|own| &own.name).collect();
        return Err(catalog::nearest("parameter", name, known));
    }
    Ok(found)
}
