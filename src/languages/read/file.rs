//! A shader file, its passes and its functions.

#[cfg(feature = "plot")]
mod drawing;
mod select;
mod stages;
mod variants;

use super::cache::lock;
use super::context::Context;
use super::library::{ItemId, Library};
use super::meaning::Meaning;
use super::resolve::with_all_missing;
use super::scene::{BuiltIn, is_scene};
use super::shaderlab::Programs;
use super::source::Result;
use super::syntax::{Item, Name};
use super::token::Piece;
use super::unit::Unit;
use super::{Reader, function};
use crate::catalog::{Error, Function};
use crate::ir::{Language, Location, Place, SourceFile};
use crate::languages::stack::on_large_stack;
use select::by_line;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::format;
use std::path::PathBuf;
use std::string::{String, ToString};
use std::sync::{Arc, Mutex, OnceLock};
use std::vec::Vec;

#[cfg(feature = "plot")]
pub use drawing::{Engine, Omitted, Pipeline, Stage};

/// A shader file, whose functions are read when they are asked for.
pub struct ShaderFile {
    /// The file as each pass has it. Only a Unity shader has more than one, and a Godot scene, with one for
    /// each shader.
    passes: Vec<Arc<Pass>>,
    /// The keywords that make it one of another's variants.
    keywords: Vec<String>,
    variants: OnceLock<Vec<Result<Self>>>,
    reader: Reader,
    bad_comments: Vec<Error>,
    unread: Vec<Unread>,
    /// The longer texts that it is part of, once a function has lacked a name.
    contexts: Mutex<Option<Vec<Context>>>,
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
    /// The passes that have it in this form, counted from 1.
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

/// A shader in the file that cannot be read at all. It is listed, so that an audit reports it.
struct Unread {
    name: String,
    place: Place,
    cause: &'static str,
}

impl Unread {
    fn all(kind: &str, places: Vec<Place>, cause: &'static str) -> Vec<Self> {
        let unread = |place: Place| Self { name: format!("{kind}@{}", place.line), place, cause };
        places.into_iter().map(unread).collect()
    }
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
        let library =
            on_large_stack(|| Library::new(source, &pieces, properties, language, reader))?;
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
        if is_scene(&source.path) {
            return Self::of_scene(source, reader);
        }
        let Programs { passes, properties, bad_comments, glsl_passes } =
            Programs::of(source, language)?;
        let parse =
            |(pieces, number)| Pass::new(source, number, pieces, language, reader, &properties);
        let passes = passes.into_iter().zip(1..).map(parse).collect::<Result<_>>()?;
        let cause = "a pass of a Unity shader is read only if it is in HLSL";
        let unread = Unread::all("GLSLPROGRAM", glsl_passes, cause);
        Ok(Self { bad_comments, unread, ..Self::of(passes, reader.clone()) })
    }

    fn of_scene(scene: &Arc<SourceFile>, reader: &Reader) -> Result<Self> {
        let BuiltIn { mut shaders, graphs } = BuiltIn::of(scene)?;
        if shaders.is_empty() {
            shaders.push(Arc::new(SourceFile { path: scene.path.clone(), text: String::new() }));
        }
        let parse = |(shader, number)| {
            let pieces = [Piece::whole(shader)].into();
            Pass::new(shader, number, pieces, Language::Godot, reader, &HashMap::new())
        };
        let passes = shaders.iter().zip(1..).map(parse).collect::<Result<_>>()?;
        let cause = "this visual shader is saved without its code; copy that from Godot's editor into a file";
        let unread = Unread::all("VisualShader", graphs, cause);
        Ok(Self { unread, ..Self::of(passes, reader.clone()) })
    }

    fn of(passes: Vec<Arc<Pass>>, reader: Reader) -> Self {
        let (keywords, variants, bad_comments, unread, contexts) = Default::default();
        Self { passes, keywords, variants, reader, bad_comments, unread, contexts }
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
    #[doc(hidden)]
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
        let unread = self.unread.iter().map(|own| Listing {
            name: own.name.clone(),
            location: own.place.location(),
            passes: Vec::new(),
            is_entry_point: true,
        });
        groups.iter().flat_map(listings).chain(unread).collect()
    }

    /// The listing of any function that [`Self::function`] takes.
    ///
    /// # Errors
    ///
    /// If there is no such function or more than one.
    #[doc(hidden)]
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
        if let Some(own) = self.unread.iter().find(|own| own.name == selector) {
            return Err(own.place.error(own.cause));
        }
        self.read(&self.select(selector)?)
    }

    /// The macros that a condition tests and that nothing defines, where code is left out for that.
    /// Those of an imported module count once a function has needed it, and code counts as read once a
    /// [variant](Self::variants) has it.
    #[doc(hidden)]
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
    #[doc(hidden)]
    #[must_use]
    pub fn leaves_out_functions(&self) -> bool {
        self.roots().any(|root| {
            root.parsed.left_out.values().any(|own| Arc::ptr_eq(&own.source, &root.source))
        })
    }

    /// The files that have been read for it so far: itself, its includes and stand-ins, and the modules and
    /// neighbours that a function has needed.
    #[doc(hidden)]
    #[must_use]
    pub fn paths(&self) -> BTreeSet<PathBuf> {
        let own = self.modules().into_iter();
        let contexts = lock(&self.contexts);
        let modules = own.chain(contexts.iter().flatten().flat_map(Context::modules).cloned());
        let paths = |unit: Arc<Unit>| -> Vec<PathBuf> {
            let sources = unit.stand_ins.iter().chain([&unit.source]);
            sources.map(|own| PathBuf::from(&own.path)).chain(unit.included.clone()).collect()
        };
        modules.filter(|unit| !unit.is_engine).flat_map(paths).collect()
    }

    /// The words in a function's text. If it cannot be read, what it calls is among them.
    #[doc(hidden)]
    #[must_use]
    pub fn words_in(&self, selector: &str) -> BTreeSet<String> {
        let Ok(Candidate { pass, place, .. }) = self.select(selector) else {
            return BTreeSet::new();
        };
        let others = self.passes[pass].root.parsed.items.iter().map(|item| &item.place);
        let later =
            others.filter(|own| Arc::ptr_eq(&own.source, &place.source) && own.line > place.line);
        let end = later.map(|own| own.line).min().unwrap_or(u32::MAX);
        let lines = place.source.text.lines().zip(1..end).skip(place.line as usize - 1);
        let code = lines.map(|(line, _)| line.split("//").next().unwrap_or_default());
        code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .map(String::from)
            .collect()
    }

    /// Checks that each `// rimlight:` comment applies to something.
    ///
    /// # Errors
    ///
    /// For the first that does not, that is malformed beside a variable, or that does not suit a variable
    /// which a function has read.
    #[doc(hidden)]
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

    fn read(&self, own: &Candidate) -> Result<Function> {
        on_large_stack(|| {
            let Pass { root, library, .. } = &*self.passes[own.pass];
            let mut library = lock(library);
            let alone = function::read(&mut library, own.id);
            if !library.needs_context(&alone) {
                return alone;
            }
            let unit = library.modules[own.id.module].clone();
            let item = unit.item(own.id);
            let mut contexts = lock(&self.contexts);
            let mut contexts = contexts.get_or_insert_with(|| Context::all(root)).iter_mut();
            contexts
                .find_map(|context| context.read(item, self.language(), &self.reader))
                .unwrap_or_else(|| {
                    alone.map_err(|first| with_all_missing(&mut library, own.id, first))
                })
        })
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
