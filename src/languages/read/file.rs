//! A shader file's functions, and the text that names each.

#[cfg(feature = "plot")]
mod drawing;
mod pipeline;

use super::library::{ItemId, Library};
use super::meaning::Meaning;
use super::resolve::with_all_missing;
use super::setting::Setting;
use super::shaderlab::Programs;
use super::source::{Result, fault};
use super::syntax::{Definition, Item, Name, unqualified};
use super::token::Piece;
use super::unit::Unit;
use super::{Reader, function};
use crate::catalog::{Error, Function, nearest};
use crate::ir::Language;
use crate::ir::{Location, Place, SourceFile};
use crate::languages::stack::on_large_stack;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::format;
use std::path::PathBuf;
use std::string::{String, ToString};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::vec::Vec;

#[cfg(feature = "plot")]
pub use drawing::{Engine, Pipeline, Stage};

/// A shader file, whose functions are read when they are asked for.
pub struct ShaderFile {
    /// The file as each pass has it. Only a Unity shader has more than one.
    passes: Vec<Arc<Pass>>,
    /// The keywords that make it one of another's variants.
    keywords: Vec<String>,
    variants: OnceLock<Vec<Result<Self>>>,
    reader: Reader,
    bad_comments: Vec<Error>,
    /// The passes of a Unity shader that are written in GLSL.
    glsl_passes: Vec<Place>,
    /// The longer texts that it is part of, once a function has lacked a name.
    settings: Mutex<Option<Vec<Setting>>>,
}

/// The text of one pass, parsed.
struct Pass {
    /// Counted from 1.
    number: usize,
    pieces: Vec<Piece>,
    root: Arc<Unit>,
    library: Mutex<Library>,
}

/// One of a file's functions, whether it can be read or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// What [`ShaderFile::function`] takes for it.
    pub name: String,
    /// Where it is defined.
    pub location: Location,
    /// The passes that have it in this form, counted from 1. Only a Unity shader has more than one.
    pub passes: Vec<usize>,
    /// Whether a shader starts there.
    pub is_entry_point: bool,
}

/// A function as one pass has it.
#[derive(Clone)]
struct Candidate {
    pass: usize,
    id: ItemId,
    name: Name,
    place: Place,
    is_own: bool,
    /// Which of the overloads on its line it is, from 1.
    overload: usize,
}

fn glsl_pass(place: &Place) -> String {
    format!("GLSLPROGRAM@{}", place.line)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pass {
    fn new(
        source: &Arc<SourceFile>,
        number: usize,
        pieces: Vec<Piece>,
        language: Language,
        reader: &Reader,
        properties: &HashMap<Name, Meaning>,
    ) -> Result<Arc<Self>> {
        let mut library = on_large_stack(|| Library::new(source, &pieces, language, reader))?;
        library.properties = properties.clone();
        Ok(Arc::new(Self {
            number,
            pieces,
            root: library.modules[0].clone(),
            library: Mutex::new(library),
        }))
    }
}

impl ShaderFile {
    pub(super) fn new(
        source: &Arc<SourceFile>,
        language: Language,
        reader: &Reader,
    ) -> Result<Self> {
        let Programs { passes, properties, bad_comments, glsl_passes } =
            Programs::of(source, language)?;
        let parse =
            |(pieces, number)| Pass::new(source, number, pieces, language, reader, &properties);
        let passes = passes.into_iter().zip(1..).map(parse).collect::<Result<_>>()?;
        Ok(Self { bad_comments, glsl_passes, ..Self::of(passes, reader.clone()) })
    }

    fn of(passes: Vec<Arc<Pass>>, reader: Reader) -> Self {
        let (keywords, variants, bad_comments, glsl_passes, settings) = Default::default();
        Self { passes, keywords, variants, reader, bad_comments, glsl_passes, settings }
    }

    /// The units of all its passes, and of the variants that have been read.
    fn modules(&self) -> Vec<Arc<Unit>> {
        let own = self.passes.iter().flat_map(|pass| lock(&pass.library).modules.clone());
        let variants = self.variants.get().into_iter().flatten().flatten();
        own.filter(|unit| !unit.is_engine).chain(variants.flat_map(Self::modules)).collect()
    }

    fn roots(&self) -> impl Iterator<Item = &Unit> {
        self.passes.iter().map(|pass| &*pass.root)
    }

    /// The language that it is read as.
    #[must_use]
    pub fn language(&self) -> Language {
        self.passes[0].root.language
    }

    /// The functions that the file itself defines or has as entry points, in order, each as
    /// [`Self::function`] takes it: `NAME`, or `NAME@LINE` if it is overloaded. One that differs between
    /// a Unity shader's passes is listed for each, as in `NAME@pass2`.
    #[must_use]
    pub fn names(&self) -> Vec<String> {
        self.listings().into_iter().map(|own| own.name).collect()
    }

    /// The functions of [`Self::names`], with where and what each is.
    #[must_use]
    pub fn listings(&self) -> Vec<Listing> {
        let own = self.candidates(|root, item| root.owns(item));
        let groups = by_line(own);
        let mut lines: HashMap<&Name, usize> = HashMap::new();
        groups.iter().for_each(|group| *lines.entry(&group[0].name).or_default() += 1);
        let listings = |group: &Vec<Candidate>| -> Vec<Listing> {
            let Candidate { name, place, .. } = &group[0];
            let start =
                if lines[name] > 1 { format!("{name}@{}", place.line) } else { name.to_string() };
            self.tags(group)
                .iter()
                .map(|(tag, same)| self.listed(format!("{start}{tag}"), same))
                .collect()
        };
        let in_glsl = self.glsl_passes.iter().map(|place| Listing {
            name: glsl_pass(place),
            location: place.location(),
            passes: Vec::new(),
            is_entry_point: true,
        });
        groups.iter().flat_map(listings).chain(in_glsl).collect()
    }

    /// The listing of any function that [`Self::function`] takes.
    ///
    /// # Errors
    ///
    /// If there is no such function or more than one.
    pub fn listing(&self, selector: &str) -> Result<Listing> {
        Ok(self.listed(selector.into(), &[&self.select(selector)?]))
    }

    fn listed(&self, name: String, same: &[&Candidate]) -> Listing {
        let is_entry_point = |own: &&Candidate| {
            let root = &self.passes[own.pass].root;
            own.id.module == 0 && root.starts_at(root.item(own.id))
        };
        Listing {
            name,
            location: same[0].place.location(),
            passes: same.iter().map(|own| self.passes[own.pass].number).collect(),
            is_entry_point: same.iter().any(is_entry_point),
        }
    }

    /// Reads the function `NAME`, the overload `NAME@LINE`, or a pass's `NAME@pass2`. It may be one
    /// that the file includes or imports.
    ///
    /// # Errors
    ///
    /// If there is no such function or more than one, or if it is unreadable. The error has the
    /// file, the line and the cause.
    pub fn function(&self, selector: &str) -> Result<Function> {
        if let Some(place) = self.glsl_passes.iter().find(|place| glsl_pass(place) == selector) {
            return Err(fault(place, "a pass of a Unity shader is read only if it is in HLSL"));
        }
        self.read(&self.select(selector)?)
    }

    /// The macros that a condition tests and that nothing defines, where code is left out for that.
    /// Those of an imported module count once a function has needed it, and code counts as read once a
    /// [variant](Self::variants) has it.
    #[must_use]
    pub fn undefined_macros(&self) -> Vec<String> {
        let modules = self.modules();
        let mut seen: HashSet<&Name> = HashSet::new();
        let unmet = modules.iter().flat_map(|module| &module.macros.unmet);
        let is_read = |arm| modules.iter().any(|module| module.macros.taken.contains(arm));
        let unmet = unmet.filter(|(arm, _)| !is_read(arm)).map(|(_, name)| name);
        unmet.filter(|name| seen.insert(name)).map(Name::to_string).collect()
    }

    /// Whether a condition leaves out something that looks like a function.
    #[must_use]
    pub fn leaves_out_functions(&self) -> bool {
        self.roots().any(|root| {
            root.parsed.left_out.values().any(|own| Arc::ptr_eq(&own.source, &root.source))
        })
    }

    /// The files that have been read for it so far: itself, its includes, and the modules and neighbours
    /// that a function has needed.
    #[must_use]
    pub fn paths(&self) -> BTreeSet<PathBuf> {
        let own = self.modules().into_iter();
        let settings = self.settings.lock().unwrap_or_else(PoisonError::into_inner);
        let modules = own.chain(settings.iter().flatten().flat_map(Setting::modules).cloned());
        let paths =
            |unit: Arc<Unit>| [&unit.included[..], &[PathBuf::from(&unit.source.path)]].concat();
        modules.filter(|unit| !unit.is_engine).flat_map(paths).collect()
    }

    /// Checks that each `// rimlight:` comment applies to something.
    ///
    /// # Errors
    ///
    /// For the first that does not, that is malformed beside a variable, or that does not suit a variable
    /// which a function has read.
    pub fn check_comments(&self) -> Result<()> {
        let inside = self.roots().flat_map(|root| &root.parsed.bad_comments);
        let unfit = || {
            self.passes.iter().find_map(|pass| lock(&pass.library).bad_comments.first().cloned())
        };
        self.bad_comments.iter().chain(inside).next().cloned().or_else(unfit).map_or(Ok(()), Err)
    }

    /// The functions of each pass that are `wanted`.
    fn candidates(&self, wanted: impl Fn(&Unit, &Item) -> bool) -> Vec<Candidate> {
        let mut all = Vec::new();
        for (pass, root) in self.roots().enumerate() {
            let items = root.functions().filter(|(_, item)| wanted(root, item));
            all.extend(
                items.map(|(index, _)| candidate(pass, root, root, ItemId { module: 0, index })),
            );
        }
        all
    }

    /// The distinct functions among those that share a name and a line: what tells each apart, and the
    /// candidates that are it.
    fn tags<'a>(&self, group: &'a [Candidate]) -> Vec<(String, Vec<&'a Candidate>)> {
        let mut distinct: Vec<(Vec<&Candidate>, _)> = Vec::new();
        for own in group {
            let read = (group.len() > 1).then(|| self.read(own).map(|read| read.program().clone()));
            let outcome = (&own.place.source.path, read);
            match distinct.iter_mut().find(|other| other.1 == outcome) {
                Some((same, _)) => same.push(own),
                None => distinct.push(([own].into(), outcome)),
            }
        }
        let passes_differ = distinct.iter().any(|(same, _)| same[0].pass != group[0].pass);
        let tag = |own: &Candidate| -> String {
            let pass = passes_differ.then(|| format!("@pass{}", self.passes[own.pass].number));
            let overload = (own.overload > 1).then(|| format!("@overload{}", own.overload));
            pass.into_iter().chain(overload).collect()
        };
        distinct.into_iter().map(|(same, _)| (tag(same[0]), same)).collect()
    }

    fn read(&self, own: &Candidate) -> Result<Function> {
        on_large_stack(|| {
            let Pass { root, library, .. } = &*self.passes[own.pass];
            let mut library = lock(library);
            let alone = function::read(&mut library, own.id);
            if !library.needs_setting(&alone) {
                return alone;
            }
            let unit = library.modules[own.id.module].clone();
            let item = unit.item(own.id);
            let mut settings = lock(&self.settings);
            let mut settings = settings.get_or_insert_with(|| Setting::all(root)).iter_mut();
            settings
                .find_map(|setting| setting.read(item, self.language(), &self.reader))
                .unwrap_or_else(|| {
                    alone.map_err(|first| with_all_missing(&mut library, own.id, first))
                })
        })
    }

    /// The functions of this name in any pass. A namespace may be left out.
    fn named(&self, name: &str) -> Result<Vec<Candidate>> {
        let mut all = Vec::new();
        for (pass, Pass { root, library, .. }) in self.passes.iter().map(|own| &**own).enumerate() {
            for id in on_large_stack(|| lock(library).find(0, None, name))? {
                let module = lock(library).modules[id.module].clone();
                let is_function = matches!(module.item(id).definition, Definition::Function(_));
                all.extend(is_function.then(|| candidate(pass, root, &module, id)));
            }
        }
        Ok(if all.is_empty() {
            self.candidates(|_, item| unqualified(&item.name) == name)
        } else {
            all
        })
    }

    /// The function that a selector names. The file's own come before those that it includes.
    fn select(&self, selector: &str) -> Result<Candidate> {
        let name = selector.split('@').next().unwrap_or_default();
        let all = self.named(name)?;
        let fits = |own: &Candidate, tag: &str| -> bool {
            let number = |start: &str| tag.strip_prefix(start)?.parse::<usize>().ok();
            number("") == Some(own.place.line as usize)
                || number("pass") == Some(self.passes[own.pass].number)
                || number("overload") == Some(own.overload)
        };
        let mut chosen = all.clone();
        chosen.retain(|own| selector.split('@').skip(1).all(|tag| fits(own, tag)));
        if chosen.iter().any(|own| own.is_own) {
            chosen.retain(|own| own.is_own);
        }
        let listed = |candidates: Vec<Candidate>| -> Vec<String> {
            let selectors = |group: Vec<Candidate>| -> Vec<String> {
                let Candidate { name, place, .. } = &group[0];
                self.tags(&group)
                    .iter()
                    .map(|(tag, _)| format!("`{name}@{}{tag}`", place.line))
                    .collect()
            };
            by_line(candidates).into_iter().flat_map(selectors).collect()
        };
        // With no tag for it, the first overload on a line is meant.
        let first = chosen.iter().map(|own| own.overload).min();
        chosen.retain(|own| Some(own.overload) == first);
        let (choices, root) = (listed(chosen.clone()), &self.passes[0].root);
        let left_out = self.roots().find_map(|root| root.parsed.left_out.get(name));
        let cause = match (choices.len(), left_out) {
            (1, _) => return Ok(chosen.swap_remove(0)),
            (2.., _) => format!("`{name}` is overloaded: choose one of {}", choices.join(", ")),
            _ if !all.is_empty() => {
                format!("there is no `{selector}`, but there is {}", listed(all).join(", "))
            }
            (_, Some(condition)) => {
                let cause = format!("this condition leaves out `{name}`; a define may bring it in");
                return Err(fault(condition, cause));
            }
            (_, None) => {
                let known = self.roots().flat_map(Unit::functions).map(|(_, item)| &item.name);
                nearest("function", name, known).to_string()
            }
        };
        Err(Error::new(format!("{}: {cause}", root.source.path)))
    }
}

impl core::fmt::Debug for ShaderFile {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("ShaderFile");
        fields.field("path", &self.passes[0].root.source.path).field("language", &self.language());
        fields.finish_non_exhaustive()
    }
}

/// The item `id` of `module`, in the pass whose own module is `root`.
fn candidate(pass: usize, root: &Unit, module: &Unit, id: ItemId) -> Candidate {
    let item @ Item { name, place, .. } = module.item(id);
    let overloads = module.named(name);
    let earlier = overloads[..overloads.partition_point(|&index| index < id.index)].iter().rev();
    let is_beside = |&&index: &&usize| {
        let other = &module.parsed.items[index].place;
        other.line == place.line && Arc::ptr_eq(&other.source, &place.source)
    };
    let (overload, is_own) = (1 + earlier.take_while(is_beside).count(), root.owns(item));
    Candidate { pass, id, name: name.clone(), place: place.clone(), is_own, overload }
}

/// The functions in groups that share a name and a line, in order.
fn by_line(all: Vec<Candidate>) -> Vec<Vec<Candidate>> {
    let (mut groups, mut numbers): (Vec<Vec<Candidate>>, _) = (Vec::new(), HashMap::new());
    for own in all {
        let number = *numbers.entry((own.name.clone(), own.place.line)).or_insert(groups.len());
        groups.resize(groups.len().max(number + 1), Vec::new());
        groups[number].push(own);
    }
    groups
}
