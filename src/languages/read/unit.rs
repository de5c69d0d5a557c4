//! One file with its includes, preprocessed and parsed.

use super::engines::{EngineFile, Host};
use super::library::ItemId;
use super::meaning::Meaning;
use super::parse::{self, Parsed};
use super::preprocess::{Macros, Preprocessed, Preprocessor, is_none, macro_of};
use super::scene::is_for_godot_3;
use super::source::{Result, stray};
use super::syntax::{Declared, Definition, Item, Name, Routine, Storage, unqualified};
use super::token::{Piece, Token};
use super::{Reader, engines};
use crate::ir::{Language, Place, SourceFile};
use std::collections::HashMap;
use std::format;
use std::path::PathBuf;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

#[derive(Debug)]
pub struct Unit {
    pub source: Arc<SourceFile>,
    pub language: Language,
    /// Whether it declares an engine's built-ins, and so is no file of the user's.
    pub is_engine: bool,
    pub parsed: Parsed,
    /// The macros at its end.
    pub macros: Macros,
    /// What `#pragma parameter` says of each uniform.
    pub parameters: HashMap<Name, Meaning>,
    /// The includes that were read.
    pub included: Vec<PathBuf>,
    /// The includes that were not found.
    pub missing: Vec<String>,
    /// The sets of keywords that no define chooses among. The first of each is defined, unless the set has `_`.
    pub keyword_sets: Vec<Vec<Name>>,
    /// The user's stand-ins that it starts with.
    pub stand_ins: Vec<Arc<SourceFile>>,
    /// The items of each name, in order.
    by_name: HashMap<Name, Vec<usize>>,
    /// In how many namespaces each name is declared.
    namesakes: HashMap<String, usize>,
    /// The import of each name.
    imports: HashMap<Name, usize>,
}

impl Unit {
    /// Parses the pieces of text that make up `source`, or one of its passes.
    pub fn new(
        source: &Arc<SourceFile>,
        pieces: &[Piece],
        language: Language,
        host: Host,
        reader: &Reader,
    ) -> Result<Self> {
        let (defines, stand_ins) = (&reader.defines, reader.stand_ins_for(source, language)?);
        let preprocess = |sets: &[&Vec<Name>]| -> Result<Preprocessed> {
            let mut preprocessor = Preprocessor::new(language, reader)?;
            if language == Language::Godot && is_for_godot_3(source) {
                preprocessor.define("RIMLIGHT_GODOT_3", "")?;
            }
            sets.iter().try_for_each(|keywords| preprocessor.choose_first(keywords))?;
            defines.iter().try_for_each(|(name, value)| preprocessor.define(name, value))?;
            host.macros(source, language)
                .try_for_each(|text| preprocessor.add_engine_file(text))?;
            // In WGSL a stand-in is a module of its own, which all the others share.
            stand_ins.iter().map(Piece::whole).try_for_each(|piece| match language {
                Language::Wgsl => preprocessor.add_macros(&piece),
                _ => preprocessor.add(&piece),
            })?;
            pieces.iter().try_for_each(|piece| preprocessor.add(piece))?;
            Ok(preprocessor.finish())
        };
        let text = preprocess(&[])?;
        // Unity defines one keyword of each set, also for the text before the set's `#pragma`.
        let is_chosen =
            |keyword: &Name| defines.iter().any(|(name, _)| *name == macro_of(keyword).0);
        let all = text.keyword_sets.iter().chain(&reader.keyword_sets);
        let open: Vec<Vec<Name>> = all.filter(|set| !set.iter().any(is_chosen)).cloned().collect();
        let sets: Vec<&Vec<Name>> =
            open.iter().filter(|set| !set.iter().any(|own| is_none(own))).collect();
        let unit = Self::parse(
            source,
            if sets.is_empty() { text } else { preprocess(&sets)? },
            language,
            stand_ins,
        )?;
        Ok(Self { keyword_sets: open, ..unit })
    }

    /// Parses an engine's declarations, with these macros defined.
    pub fn of_engine(text: &EngineFile, defined: &[Name]) -> Result<Self> {
        let mut preprocessor = Preprocessor::new(text.language, &Reader::new())?;
        defined.iter().try_for_each(|name| preprocessor.define(name, ""))?;
        preprocessor.add_engine_file(&engines::PRELUDE)?;
        preprocessor.add_engine_file(text)?;
        let source = &text.tokens()[0].place.source;
        let unit = Self::parse(source, preprocessor.finish(), text.language, Vec::new())?;
        Ok(Self { is_engine: true, ..unit })
    }

    fn parse(
        source: &Arc<SourceFile>,
        mut text: Preprocessed,
        language: Language,
        stand_ins: Vec<Arc<SourceFile>>,
    ) -> Result<Self> {
        let mut parsed = parse::file(&text.tokens, language, &mut text.macros)?;
        parsed.left_out.extend(text.left_out);
        parsed.bad_comments.extend(text.strays.first().map(stray));
        let is_real = |item: &Item| !is_stand_in(&item.place, &stand_ins);
        let has = |items: &[Item], name: &str| {
            items.iter().any(|item| unqualified(&item.name) == unqualified(name))
        };
        text.lighting.retain(|(name, _)| has(&parsed.items, name));
        for (name, Token { text: stage, place, .. }) in
            text.entry_points.into_iter().chain(text.lighting)
        {
            parsed.entry_points.insert(name, (stage, place));
        }
        parsed.entry_points.retain(|name, _| {
            has(&parsed.items, name) || !engines::supplies_entry_point(name, &text.missing)
        });
        for (name, (_, place)) in &parsed.entry_points {
            if !has(&parsed.items, name) {
                let missing = text.missing.first().map(|file| format!(": {file} was not found"));
                let cause = format!(
                    "the entry point `{name}` is not defined{}",
                    missing.unwrap_or_default()
                );
                let definition = Definition::Function(Err(place.error(cause)));
                parsed.items.push(Item { name: name.clone(), place: place.clone(), definition });
            }
        }
        let mut by_name: HashMap<Name, Vec<usize>> = HashMap::new();
        for (index, item) in parsed.items.iter().enumerate() {
            by_name.entry(item.name.clone()).or_default().push(index);
        }
        for all in by_name.values_mut().filter(|all| all.len() > 1) {
            let items = all.iter().map(|&index| &parsed.items[index]);
            let real: Vec<Option<usize>> = items.filter(|item| is_real(item)).map(arity).collect();
            all.retain(|&index| {
                is_real(&parsed.items[index]) || !real.contains(&arity(&parsed.items[index]))
            });
        }
        let mut namesakes: HashMap<String, usize> = HashMap::new();
        by_name
            .keys()
            .for_each(|path| *namesakes.entry(unqualified(path).into()).or_default() += 1);
        Ok(Self {
            source: source.clone(),
            language,
            is_engine: false,
            imports: parsed.imports.iter().map(|import| import.name.clone()).zip(0..).collect(),
            parsed,
            macros: text.macros,
            parameters: text.parameters,
            included: text.included,
            missing: text.missing,
            keyword_sets: Vec::new(),
            stand_ins,
            by_name,
            namesakes,
        })
    }

    pub fn item(&self, id: ItemId) -> &Item {
        &self.parsed.items[id.index]
    }

    /// Counts the variables as written that it passes to an `out` parameter of one of an engine's functions.
    pub fn note_written_by(&mut self, engine: &Self) {
        for (callee, position, variable) in &self.parsed.passed {
            let items =
                engine.named(unqualified(callee)).iter().map(|&at| &engine.parsed.items[at]);
            let mut parameters = items.filter_map(|own| own.routine()?.parameters.get(*position));
            if parameters.any(|own| matches!(own.storage, Storage::Out | Storage::InOut)) {
                self.parsed.written.insert(unqualified(variable).into());
            }
        }
    }

    /// The positions of the items of this name.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether some namespace has an item of this name, and the file itself has none.
    pub fn has_namesake(&self, name: &str) -> bool {
        self.namesakes.contains_key(name) && !self.by_name.contains_key(name)
    }

    /// An item's name for a language with no namespaces. It keeps its own only where it must.
    pub fn flat_name(&self, item: &Item) -> String {
        let name = unqualified(&item.name);
        if self.is_engine || self.namesakes[name] == 1 {
            name.into()
        } else {
            item.name.replace("::", "_")
        }
    }

    /// The functions, with their positions.
    pub fn functions(&self) -> impl Iterator<Item = (usize, &Item)> {
        let items = self.parsed.items.iter().enumerate();
        items.filter(|(_, item)| matches!(item.definition, Definition::Function(_)))
    }

    /// Whether an engine starts a shader at the function of this name.
    pub fn names_entry_point(&self, name: &str) -> bool {
        engines::stages(self.language).contains(&name)
            || self.parsed.entry_points.contains_key(name)
    }

    /// Whether the engine or the function's own declaration makes it an entry point.
    pub fn is_entry_point(&self, item: &Item) -> bool {
        self.names_entry_point(unqualified(&item.name))
            || item.routine().is_some_and(|own| own.is_entry_point)
    }

    /// Whether a function is an entry point, or has the semantics of one in a file that names none.
    pub fn starts_at(&self, item: &Item) -> bool {
        let has_semantic = |parameter: &Declared| {
            self.language == Language::Hlsl
                && parameter.hints.iter().any(|hint| hint.arguments.is_empty())
        };
        let looks_like_one =
            |own: &Routine| own.is_fragment || own.parameters.iter().any(has_semantic);
        self.is_entry_point(item)
            || self.parsed.entry_points.is_empty() && item.routine().is_some_and(looks_like_one)
    }

    /// Whether the file defines a function, or takes it from an include as an entry point.
    pub fn owns(&self, item: &Item) -> bool {
        Arc::ptr_eq(&item.place.source, &self.source)
            || self.is_entry_point(item) && !is_stand_in(&item.place, &self.stand_ins)
    }

    /// The whole path that a name stands for, once its first part is looked up in the imports.
    pub fn imported(&self, path: &[Name]) -> Option<Vec<Name>> {
        Some([&self.parsed.imports[*self.imports.get(&path[0])?].path, &path[1..]].concat())
    }
}

/// Whether a place is in one of the user's stand-ins or of rimlight's.
fn is_stand_in(place: &Place, stand_ins: &[Arc<SourceFile>]) -> bool {
    engines::contains(place) || stand_ins.iter().any(|own| Arc::ptr_eq(own, &place.source))
}

/// How many parameters an item has, if it is a function. A real one hides the stand-ins with as many.
fn arity(item: &Item) -> Option<usize> {
    item.routine().map(|own| own.parameters.len())
}
