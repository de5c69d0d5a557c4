//! What a file or an engine says of one of a shader's inputs: its role, its range and its default.

use super::library::ItemId;
use crate::catalog::binding::Declaration;
use crate::catalog::{Domain, Function, Kind, Known, Parameter, Role, Source, USUAL_COUNT};
use crate::ir::module::Structure;
use core::ops::RangeInclusive;
use std::collections::HashMap;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// What is known of an input beyond its type.
#[derive(Clone, Debug, Default)]
pub struct Meaning {
    pub role: Option<Role>,
    /// The values that are taken to occur.
    pub usual: Option<Domain>,
    /// The values outside which it cannot lie. An end may be infinite.
    pub possible: Option<Domain>,
    pub source: Source,
    /// The engine's declaration of it.
    pub built_in: Option<ItemId>,
    /// Whether the ranges hold only for a fragment shader's input, as those of `SV_Position` do.
    pub needs_fragment: bool,
    /// A typical value, if it has no default.
    pub example: Option<Vec<f32>>,
    /// The default of each of its scalars.
    pub default: Option<Vec<f32>>,
    /// Whether it takes only whole numbers, even if it is declared as a float.
    pub is_integer: bool,
    /// The location or the semantic by which two stages pair it.
    pub link: Option<String>,
    /// The built-in that a struct's member is, if it tells an invocation's place in its workgroup.
    pub invocation: Option<Invocation>,
    pub declaration: Option<Arc<Declaration>>,
}

/// A built-in that tells an invocation's place in its workgroup.
#[derive(Clone, Copy, Debug)]
pub enum Invocation {
    /// A number for each axis.
    Id,
    /// One number for all three.
    Index,
}

impl Invocation {
    /// The built-in or the semantic of this name.
    pub fn named(name: &str) -> Option<Self> {
        match &*name.to_ascii_lowercase() {
            "local_invocation_id" | "sv_groupthreadid" | "gl_localinvocationid" => Some(Self::Id),
            "local_invocation_index" | "sv_groupindex" | "gl_localinvocationindex" => {
                Some(Self::Index)
            }
            _ => None,
        }
    }

    /// Narrows the meaning of its `len` numbers to a workgroup of these sizes, unless a comment states them.
    pub fn narrow(self, meaning: &mut Meaning, sizes: [f32; 3], len: usize) {
        let ends = match self {
            _ if meaning.source == Source::Comment => return,
            Self::Id => &sizes[..len.min(3)],
            Self::Index => &[sizes.iter().product()],
        };
        meaning.state(
            Domain::of_ranges(ends.iter().map(|end| 0.0..=end - 1.0).collect()),
            Source::Engine,
        );
    }
}

/// What is said of the members of each struct, by the struct's address.
#[derive(Debug, Default)]
pub struct Members(HashMap<usize, (Arc<Structure>, Vec<Meaning>)>);

impl Members {
    pub fn insert(&mut self, structure: &Arc<Structure>, meanings: Vec<Meaning>) {
        self.0.insert(Arc::as_ptr(structure).addr(), (structure.clone(), meanings));
    }

    pub fn get(&self, structure: &Arc<Structure>, index: usize) -> Meaning {
        let known = self.0.get(&Arc::as_ptr(structure).addr());
        known.map_or_else(Meaning::default, |(_, all)| all[index].clone())
    }
}

/// What is said of the inputs of a module.
#[derive(Debug, Default)]
pub struct Meanings {
    /// For each global. One that is an engine's has its [`Meaning::built_in`], input or not.
    pub globals: Vec<Meaning>,
    /// For each parameter of the function that was asked for, with whether it is a buffer.
    pub parameters: Vec<(Meaning, bool)>,
    /// The size of its workgroups, for the members of its parameters.
    pub workgroup: Option<[f32; 3]>,
}

fn is_closed(domain: &Domain) -> bool {
    domain.ranges(16).iter().all(|range| (range.end() - range.start()).is_finite())
}

impl Meaning {
    /// A number that usually lies in one range, and always in another.
    pub fn number(usual: RangeInclusive<f32>, possible: Option<RangeInclusive<f32>>) -> Self {
        let (usual, possible) = (Some(Domain::Range(usual)), possible.map(Domain::Range));
        let source = if usual == possible { Source::Type } else { Source::Guess };
        Self { role: Some(Role::Number), usual, possible, source, ..Self::default() }
    }

    /// Makes a domain a fact, in place of whatever was said of the values.
    pub fn state(&mut self, domain: Domain, source: Source) {
        (self.usual, self.possible, self.source) = (None, Some(domain), source);
        self.needs_fragment = false;
    }

    pub fn says_values(&self) -> bool {
        self.usual.is_some() || self.possible.is_some()
    }

    /// This, with what it leaves open taken from `other`.
    pub fn or(self, other: Self) -> Self {
        let values = if self.says_values() { self.clone() } else { other.clone() };
        Self {
            role: self.role.or(other.role),
            built_in: self.built_in.or(other.built_in),
            example: self.example.or(other.example),
            default: self.default.or(other.default),
            is_integer: self.is_integer || other.is_integer,
            link: self.link,
            invocation: self.invocation,
            declaration: self.declaration.or(other.declaration),
            ..values
        }
    }

    /// Turns its facts into guesses, for a value that may only be named like the engine's.
    pub fn guessed(self) -> Self {
        let usual = self.usual.or(self.possible.filter(is_closed));
        Self { usual, possible: None, built_in: None, ..self }
    }

    /// Keeps what is said of the first `len` components.
    pub fn cut(mut self, len: usize) -> Self {
        for domain in [&mut self.usual, &mut self.possible].into_iter().flatten() {
            if let Domain::Components(ranges) = domain {
                ranges.truncate(len);
            }
        }
        for values in [&mut self.example, &mut self.default] {
            *values = values.take().and_then(|all| all.get(..len).map(Vec::from));
        }
        self
    }

    /// The meaning of the vector `index` of a matrix that has `count` vectors of `len` numbers.
    pub fn of_vector(&self, index: usize, count: usize, len: usize) -> Self {
        let own = |all: &Option<Domain>| Some(all.as_ref()?.of_vector(index, count, len));
        let example = self.example.as_ref().and_then(|all| all.get(index * len..(index + 1) * len));
        let identity = || (0..len).map(|row| f32::from(row == index)).collect();
        Self {
            role: Some(Role::Matrix),
            usual: own(&self.usual),
            possible: own(&self.possible),
            source: self.source,
            example: Some(example.map_or_else(identity, Vec::from)),
            ..Self::default()
        }
    }

    /// Gives a function's parameter this meaning. `known` has the built-in that it is.
    pub fn describe(self, mut function: Function, parameter: &Parameter, known: Known) -> Function {
        let (name, len) = (&parameter.name, parameter.columns.len());
        let role = if self.is_integer { Some(Role::Number) } else { self.role };
        // A name such as `albedo` says more than a hint that it is a colour.
        let says_more = |role: &Role| *role != Role::Color || parameter.kind != Kind::Color;
        if let Some(role) = role.filter(|role| role.fits(len) && says_more(role)) {
            function = function.role(name, role);
        }
        if self.is_integer {
            let is_positive = *parameter.range.start() >= 1.0;
            let counted = if is_positive { parameter.range.clone() } else { USUAL_COUNT };
            function = function.kind(name, Kind::Whole).range(name, counted);
        }
        function.edit(name, |parameter| {
            if let Some(example) = self.default.as_ref().or(self.example.as_ref()) {
                parameter.example = example.iter().copied().cycle().take(len).collect();
            }
            parameter.default = self.default.clone();
            let (usual, possible) = self.domains(parameter);
            self.set_range(parameter, &usual);
            parameter.known = Some(Known { usual, possible, source: self.source, ..known });
        })
    }

    /// The usual values and the possible ones. Both hold the default.
    fn domains(&self, parameter: &Parameter) -> (Domain, Option<Domain>) {
        let len = parameter.columns.len();
        let plain = |domain: &Domain| match domain.length(len) {
            Some((3, length)) if len == 3 && length == (1.0..=1.0) => Domain::Unit,
            Some(_) => domain.clone(),
            None => Domain::of_ranges(domain.ranges(len)),
        };
        let possible = self.possible.as_ref().map(plain);
        let usual = match (&self.usual, &possible) {
            (Some(usual), _) => plain(usual),
            (None, Some(possible)) => within(parameter.known().usual, possible, len),
            (None, None) => parameter.known().usual,
        };
        let Some(default) = &self.default else { return (usual, possible) };
        // A guessed range leaves room to tune the default.
        let room = if self.says_values() { 1.0 } else { 2.0 };
        match self.source {
            Source::Comment => (usual, possible),
            _ => (holding(usual, default, room), possible.map(|own| holding(own, default, 1.0))),
        }
    }

    /// Makes the range that sliders span and checks sample that of the usual values.
    fn set_range(&self, parameter: &mut Parameter, usual: &Domain) {
        let len = parameter.columns.len();
        if *usual == Domain::Unit && len == 3 && parameter.kind != Kind::Direction {
            (parameter.kind, parameter.role) = (Kind::Direction, Role::Direction);
            parameter.example = self.default.clone().unwrap_or([0.0, 0.0, 1.0].into());
            parameter.range = -1.0..=1.0;
        }
        if parameter.kind == Kind::Direction || parameter.role == Role::Matrix {
            return;
        }
        let ranges = usual.ranges(len);
        let low = ranges.iter().fold(f32::MAX, |low, range| low.min(*range.start()));
        let high = ranges.iter().fold(f32::MIN, |high, range| high.max(*range.end()));
        if (high - low).is_finite() {
            parameter.range = low..=high;
        }
        let is_given = self.default.is_some() || self.example.is_some();
        for (x, range) in parameter.example.iter_mut().zip(ranges).filter(|_| !is_given) {
            if self.is_integer {
                *x = (range.start().floor() + 1.0).min(*range.end());
            } else if !range.contains(x) {
                *x = range.start().midpoint(*range.end());
            }
        }
    }
}

/// The possible values where they have both ends, and elsewhere a guess that keeps to them.
fn within(guess: Domain, possible: &Domain, len: usize) -> Domain {
    let cut = |(guess, possible): (RangeInclusive<f32>, RangeInclusive<f32>)| {
        let (&low, &high, width) = (possible.start(), possible.end(), guess.end() - guess.start());
        match (low.is_finite(), high.is_finite()) {
            (true, true) => possible,
            (true, false) if low >= *guess.end() && width > 0.0 => low..=low + width.max(low),
            (false, true) if high <= *guess.start() && width > 0.0 => {
                high - width.max(-high)..=high
            }
            _ => guess.start().clamp(low, high)..=guess.end().clamp(low, high),
        }
    };
    match (possible, guess.length(len)) {
        _ if is_closed(possible) => possible.clone(),
        (Domain::Length(possible), guess) => {
            Domain::Length(cut((guess.map_or(0.0..=1.0, |own| own.1), possible.clone())))
        }
        _ => Domain::of_ranges(
            guess.ranges(len).into_iter().zip(possible.ranges(len)).map(cut).collect(),
        ),
    }
}

/// Widens a domain to hold a default. An end that must move goes to `room` times the default.
fn holding(domain: Domain, value: &[f32], room: f32) -> Domain {
    let widened = |range: RangeInclusive<f32>, x: f32| -> RangeInclusive<f32> {
        let is_beyond = !range.contains(&x) && x.abs() < f32::MAX / 4.0;
        // A default above the guessed range is a size, so the guess that it may be 0 is dropped too.
        if is_beyond && room > 1.0 && value.len() == 1 && *range.start() == 0.0 && x > 0.0 {
            return x / 8.0..=room * x;
        }
        let ends = [x, room * x].into_iter().filter(|_| is_beyond);
        let (low, high) = ends.fold(range.into_inner(), |(low, high), x| (low.min(x), high.max(x)));
        low..=high
    };
    match (domain.length(value.len()), &domain) {
        (Some((count, lengths)), _) => {
            let length = value[..count].iter().map(|x| x * x).sum::<f32>().sqrt();
            // A unit vector is seldom written with all of its digits.
            let is_held = (0.99 * lengths.start()..=1.01 * lengths.end()).contains(&length);
            if is_held { domain } else { Domain::Length(widened(lengths, length)) }
        }
        (None, Domain::Range(range)) => {
            Domain::Range(value.iter().copied().fold(range.clone(), widened))
        }
        _ => {
            let each = domain.ranges(value.len()).into_iter().zip(value);
            Domain::of_ranges(each.map(|(range, &x)| widened(range, x)).collect())
        }
    }
}
