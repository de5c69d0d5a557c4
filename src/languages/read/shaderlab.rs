//! Unity's `.shader` files: the HLSL of each pass, and their materials' properties.

use super::meaning::Meaning;
use super::source::{Result, stray};
use super::syntax::Name;
use super::token::{Class, Piece, Token, Tokenized, classify, comment_len, tokenize};
use super::{engines, limits};
use crate::catalog::binding::Declaration;
use crate::catalog::{Domain, Error, Role, Source, comment};
use crate::ir::{Language, Place, SourceFile};
use std::collections::HashMap;
use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

const STARTS: [&str; 5] = ["CGPROGRAM", "CGINCLUDE", "HLSLPROGRAM", "HLSLINCLUDE", "GLSLPROGRAM"];
const ENDS: [&str; 3] = ["ENDCG", "ENDHLSL", "ENDGLSL"];

/// A language whose comments are as ShaderLab's: they neither nest nor go on after a backslash.
const COMMENTS: Language = Language::Godot;

/// The brightest that a colour marked `[HDR]` is taken to be. Nothing stops it there.
const USUAL_HDR: f32 = 16.0;

/// A file as the compiler gets it.
#[derive(Debug, Default)]
pub struct Programs {
    /// The text of each pass, which has its own macros. Any other file is one pass.
    pub passes: Vec<Vec<Piece>>,
    /// What `Properties` says of each uniform.
    pub properties: HashMap<Name, Meaning>,
    /// What is wrong with the `rimlight:` comments outside the programs.
    pub bad_comments: Vec<Error>,
    /// Where the programs in GLSL start, which are not read.
    pub glsl_passes: Vec<Place>,
}

/// The commands that set a pass's render state.
const COMMANDS: [&str; 5] = ["Blend", "BlendOp", "Cull", "ZTest", "ColorMask"];

/// The program between one of [`STARTS`] and one of [`ENDS`].
struct Block<'a> {
    keyword: &'a str,
    /// How many subshaders have begun, if it is inside one.
    subshader: Option<usize>,
    /// The `LightMode` tag of its pass.
    light_mode: Option<&'a str>,
    /// The text that follows each of the [`COMMANDS`] that is in force.
    #[cfg_attr(not(feature = "plot"), expect(dead_code, reason = "only a picture needs them"))]
    state: [&'a str; COMMANDS.len()],
    piece: Piece,
}

impl Programs {
    pub fn of(source: &Arc<SourceFile>, language: Language) -> Result<Self> {
        let blocks = if language == Language::Hlsl { blocks(source) } else { Vec::new() };
        if blocks.is_empty() {
            return Ok(Self { passes: [[Piece::whole(source)].into()].into(), ..Self::default() });
        }
        let (glsl, hlsl): (Vec<&Block<'_>>, Vec<&Block<'_>>) =
            blocks.iter().partition(|block| block.keyword.starts_with("GLSL"));
        let (includes, programs): (Vec<&Block<'_>>, Vec<&Block<'_>>) =
            hlsl.into_iter().partition(|block| block.keyword.ends_with("INCLUDE"));
        if let Some(last) = [&includes, &programs].iter().find_map(|all| all.get(limits::PASSES)) {
            let cause = format!("there are more programs than the limit of {}", limits::PASSES);
            return Err(last.piece.place.error(cause));
        }
        // Every include applies, wherever it stands. Those that are most surely meant come last, so
        // that their names win.
        let pass = |program: &&Block<'_>| -> Vec<Piece> {
            let mut blocks = includes.clone();
            blocks.sort_by_key(|include| {
                let is_around = include.subshader.is_none_or(|own| Some(own) == program.subshader);
                (is_around, include.keyword[..2] == program.keyword[..2])
            });
            blocks.push(program);
            let pieces = blocks.iter().map(|block| block.piece.clone());
            [predefined(&blocks)].into_iter().chain(pieces).collect()
        };
        let mut passes: Vec<Vec<Piece>> = programs.iter().map(pass).collect();
        if passes.is_empty() {
            passes.push(includes.iter().map(|block| block.piece.clone()).collect());
        }
        let glsl_passes = glsl.iter().map(|block| block.piece.place.clone()).collect();
        let mut all = Self { passes, glsl_passes, ..Self::default() };
        let mut rest = Piece::whole(source);
        for Block { piece, .. } in &blocks {
            all.read_properties(&Piece {
                bytes: rest.bytes.start..piece.bytes.start,
                ..rest.clone()
            })?;
            let lines = source.text[piece.bytes.clone()].matches('\n').count() as u32;
            (rest.place.line, rest.bytes.start) = (piece.place.line + lines, piece.bytes.end);
        }
        all.read_properties(&rest)?;
        Ok(all)
    }

    /// Reads the properties in some text outside the blocks.
    fn read_properties(&mut self, text: &Piece) -> Result<()> {
        let Tokenized { tokens, strays } = &tokenize(text, COMMENTS)?;
        let mut previous = 0;
        for at in 0..tokens.len() {
            if let [name, open, label, comma, rest @ ..] = &tokens[at..]
                && open.is("(")
                && label.class == Class::Quoted
                && comma.is(",")
            {
                let meaning = property(&tokens[previous..at], name, rest);
                self.properties.insert(name.text.clone(), meaning);
                previous = at;
            }
        }
        self.bad_comments.extend(strays.first().map(stray));
        for Token { comment, place, .. } in tokens {
            let Some(text) = comment.as_deref().filter(|text| comment::states_domains(text)) else {
                continue;
            };
            for pair in comment::pairs(text) {
                match comment::domain(pair)
                    .map(|(name, domain)| (self.properties.get_mut(name), domain))
                {
                    Ok((Some(meaning), domain)) => meaning.state(domain, Source::Comment),
                    Ok((None, _)) => self.bad_comments.push(stray(place)),
                    Err(why) => self.bad_comments.push(place.error(why)),
                }
            }
        }
        Ok(())
    }
}

/// The macros that Unity's compiler defines for the `#pragma target` and the `LightMode` of a pass.
fn predefined(blocks: &[&Block<'_>]) -> Piece {
    /// The shader model of a pass that names none.
    const DEFAULT_TARGET: &str = "2.5";

    let texts =
        blocks.iter().map(|Block { piece, .. }| &piece.place.source.text[piece.bytes.clone()]);
    let target = texts.flat_map(str::lines).rev().find_map(|line| {
        let mut words = line.trim_start().strip_prefix("#pragma")?.split_whitespace();
        words.next().filter(|&word| word == "target").and(words.next())
    });
    let target: String =
        target.unwrap_or(DEFAULT_TARGET).matches(char::is_numeric).take(2).collect();
    let mut text = format!("#define SHADER_TARGET {target:0<2}\n");
    let mode =
        blocks.last().and_then(|own| own.light_mode).unwrap_or_default().to_ascii_uppercase();
    if ["FORWARDBASE", "FORWARDADD", "DEFERRED", "SHADOWCASTER", "META"].contains(&&*mode) {
        text += &format!("#define UNITY_PASS_{mode} 1\n");
    }
    Piece::whole(&engines::source(&text))
}

/// A pass's `LightMode` and render state. Each word may be empty, or the name of a property.
#[cfg(feature = "plot")]
#[derive(Default)]
pub struct PassState<'a> {
    pub light_mode: &'a str,
    pub source: &'a str,
    pub destination: &'a str,
    pub operation: &'a str,
    pub cull: &'a str,
    pub depth_test: &'a str,
    pub color_mask: &'a str,
}

/// The state of the pass whose program this is.
#[cfg(feature = "plot")]
pub fn pass_state(program: &Piece) -> PassState<'_> {
    let blocks = blocks(&program.place.source);
    let Some(own) = blocks.iter().find(|block| block.piece.bytes == program.bytes) else {
        return PassState::default();
    };
    let [[source, destination], [operation, _], [cull, _], [depth_test, _], [color_mask, _]] =
        own.state.map(|text| {
            let mut words = text
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| !word.is_empty());
            [words.next(), words.next()].map(Option::unwrap_or_default)
        });
    let light_mode = own.light_mode.unwrap_or_default();
    PassState { light_mode, source, destination, operation, cull, depth_test, color_mask }
}

/// The blocks of HLSL that are outside comments, if the text is a `Shader`.
fn blocks(source: &Arc<SourceFile>) -> Vec<Block<'_>> {
    let text = &source.text;
    let mut blocks: Vec<Block<'_>> = Vec::new();
    let (mut at, mut line) = (0, 1);
    let (mut is_shader, mut is_inside) = (false, false);
    // How deep the braces are, how many subshaders have begun, and how deep the open one is.
    let (mut depth, mut subshaders, mut subshader_depth) = (0_usize, 0, None);
    // The last string outside the blocks, and the `LightMode` in force with how deep its `Tags` stand.
    let (mut last_string, mut light_mode): (&str, Option<(&str, usize)>) = ("", None);
    // Each command of the open blocks, what follows it, and how deep it stands.
    let mut commands: Vec<(&str, &str, usize)> = Vec::new();
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let len = match rest.starts_with("//") || rest.starts_with("/*") {
            true => comment_len(rest, COMMENTS).unwrap_or(rest.len()),
            false => classify(rest, first).1,
        };
        match (&rest[..len], blocks.last_mut().filter(|_| is_inside)) {
            (word, Some(open)) if ENDS.contains(&word) => {
                (open.piece.bytes.end, is_inside) = (at, false)
            }
            (_, Some(_)) => {}
            (keyword, None) if is_shader && STARTS.contains(&keyword) => {
                let place = Place::new(source, line);
                let (piece, subshader) = (
                    Piece { place, bytes: at + len..text.len() },
                    subshader_depth.map(|_| subshaders),
                );
                let light_mode = light_mode.map(|(mode, _)| mode);
                let state = COMMANDS.map(|name| {
                    commands
                        .iter()
                        .rfind(|own| own.0.eq_ignore_ascii_case(name))
                        .map_or("", |own| own.1)
                });
                blocks.push(Block { keyword, subshader, light_mode, state, piece });
                is_inside = true;
            }
            (string, None) if string.starts_with('"') => {
                if last_string.eq_ignore_ascii_case("\"LightMode\"") {
                    light_mode = Some((string.trim_matches('"'), depth.saturating_sub(1)));
                }
                last_string = string;
            }
            ("{", None) => depth += 1,
            ("}", None) => {
                depth = depth.saturating_sub(1);
                subshader_depth.take_if(|own| *own == depth);
                light_mode.take_if(|(_, own)| *own > depth);
                commands.retain(|own| own.2 <= depth);
            }
            (word, None) if COMMANDS.iter().any(|name| name.eq_ignore_ascii_case(word)) => {
                commands.push((word, &rest[len..], depth))
            }
            (word, None) if word.eq_ignore_ascii_case("SubShader") => {
                (subshaders, subshader_depth) = (subshaders + 1, Some(depth));
            }
            (word, None) => is_shader |= depth == 0 && word.eq_ignore_ascii_case("Shader"),
        }
        line += rest[..len].matches('\n').count() as u32;
        at += len;
    }
    blocks
}

/// A property, from the tokens since the previous one's name, its own name, and the tokens from its type on.
fn property(before: &[Token], name: &Token, tokens: &[Token]) -> Meaning {
    /// More tokens than `Range(-1, 1)) = (-1, -1, -1, -1)` has.
    const LONGEST: usize = 32;

    let tokens = &tokens[..tokens.len().min(LONGEST)];
    let Some((kind, value)) =
        tokens.iter().position(|token| token.is("=")).map(|at| tokens.split_at(at))
    else {
        return Meaning::default();
    };
    let len = match value.get(1) {
        Some(first) if first.is("(") => value.iter().position(|token| token.is(")")).unwrap_or(0),
        Some(first) if first.is("-") => 3,
        _ => 2,
    };
    let has = |name: &str| -> bool {
        let is_named = |word: &Token| {
            word.text.get(..name.len()).is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        before.windows(2).any(|pair| (pair[0].is("[") || pair[0].is(",")) && is_named(&pair[1]))
    };
    let is = |name: &str| kind.first().is_some_and(|own| own.text.eq_ignore_ascii_case(name));
    let mut meaning = Meaning {
        default: Some(numbers(&value[..len.min(value.len())])).filter(|all| !all.is_empty()),
        role: is("color").then_some(Role::Color),
        is_integer: is("integer") || has("Toggle") || has("IntRange") || has("Enum"),
        ..Meaning::default()
    };
    // A colour may leave out its alpha.
    if let Some(color) = meaning.default.as_mut().filter(|all| all.len() == 3) {
        color.push(1.0);
    }
    let line = name.place.location().code;
    let head = line.split("//").next().and_then(|own| own.rsplit_once('='));
    let attributes = ["HDR", "Toggle", "Normal", "MainTexture"].into_iter().filter(|own| has(own));
    let texture =
        value.get(1).filter(|own| own.class == Class::Quoted).map(|own| own.text.trim_matches('"'));
    let declaration = Declaration {
        around: head.map(|(head, _)| [format!("{} = ", head.trim()), String::new()]),
        constructor: String::new(),
        is_srgb: has("Gamma") || is("color") && !has("HDR"),
        hints: attributes
            .chain(texture)
            .chain(kind.first().map(|own| &*own.text))
            .map(str::to_lowercase)
            .collect(),
    };
    meaning.declaration = Some(declaration.into());
    let color =
        |most: f32| Domain::Components([0.0..=most, 0.0..=most, 0.0..=most, 0.0..=1.0].into());
    match numbers(kind)[..] {
        [a, b] if is("range") => meaning.state(Domain::Range(a.min(b)..=a.max(b)), Source::File),
        _ if has("HDR") && !is("vector") => {
            meaning.state(color(f32::INFINITY), Source::File);
            meaning.usual = Some(color(USUAL_HDR));
        }
        _ if has("Toggle") || is("color") => meaning.state(Domain::Range(0.0..=1.0), Source::File),
        _ => {}
    }
    meaning
}

/// The numbers among some tokens, with their signs.
pub fn numbers(tokens: &[Token]) -> Vec<f32> {
    let signed = |(at, token): (usize, &Token)| -> Option<f32> {
        let value: f32 = token.text.trim_end_matches('f').parse().ok()?;
        let is_negative = at > 0 && tokens[at - 1].is("-");
        value.is_finite().then_some(if is_negative { -value } else { value })
    };
    tokens.iter().enumerate().filter_map(signed).collect()
}
