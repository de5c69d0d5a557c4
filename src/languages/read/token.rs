//! Text to tokens, for every language.

use super::limits;
use super::source::Result;
use super::syntax::Name;
use crate::catalog::{Error, comment};
use crate::ir::{Language, Place, SourceFile};
use core::ops::Range;
use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Number,
    /// A string. Its text includes the quotes.
    Quoted,
    Symbol,
    /// What a faulty macro call leaves. Its text is the cause, for whoever needs these tokens.
    Fault,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub class: Class,
    pub text: Name,
    pub place: Place,
    /// Whether it is the first of its line, with lines that end in `\` joined.
    pub starts_line: bool,
    /// Whether white space comes before it.
    pub spaced: bool,
    /// Whether it is a macro's name inside that macro's own expansion, and so stays as it is.
    pub no_expand: bool,
    /// For the first token of a line: the comment just above, and the one that ends the line.
    pub comment: Option<Name>,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    pub fn is_word(&self) -> bool {
        self.class == Class::Word
    }

    /// Another token at the same place.
    pub fn replaced(&self, class: Class, text: &str) -> Self {
        Self { class, text: text.into(), ..self.clone() }
    }
}

/// How HLSL writes an infinity.
pub const INFINITY: &str = "1.#INF";

/// The symbols of more than one character, longest first.
const SYMBOLS: &[&str] = &[
    "<<=", ">>=", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "++", "--", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->", "::", "##",
];

/// A run of a file's text.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Where it starts.
    pub place: Place,
    pub bytes: Range<usize>,
}

impl Piece {
    pub fn whole(source: &Arc<SourceFile>) -> Self {
        Self { place: Place::new(source, 1), bytes: 0..source.text.len() }
    }
}

#[derive(Debug, Default)]
pub struct Tokenized {
    pub tokens: Vec<Token>,
    /// The `rimlight:` comments that stand beside no code.
    pub strays: Vec<Place>,
}

pub fn tokenize(piece: &Piece, language: Language) -> Result<Tokenized> {
    let (mut tokens, mut strays): (Vec<Token>, Vec<Place>) = (Vec::new(), Vec::new());
    // The comments that wait for code: one with domains, and a `rimlight: accept`.
    let (mut stating, mut accepting): (Option<Place>, Option<Place>) = (None, None);
    let mut place = piece.place.clone();
    // The first token of the current line, and the comment that waits for the next one.
    let mut first: Option<usize> = None;
    let mut above: Vec<String> = Vec::new();
    // Whether the line is empty so far, a space came last, and a comment has followed its code.
    let (mut blank, mut spaced, mut trailed) = (true, true, false);
    let mut rest = &piece.place.source.text[piece.bytes.clone()];
    while let Some(next) = rest.chars().next() {
        let len = if next == '\n' {
            if blank {
                above.clear();
                strays.extend(stating.take());
            }
            strays.extend(accepting.take_if(|comment| comment.line < place.line));
            (first, blank, spaced, trailed) = (None, true, true, false);
            place.line += 1;
            1
        } else if next.is_whitespace() || next == '\u{feff}' {
            spaced = true;
            next.len_utf8()
        } else if let Some(len) = splice_len(rest) {
            place.line += 1;
            len
        } else if rest.starts_with("//") || rest.starts_with("/*") {
            let len =
                comment_len(rest, if joins_comments(&tokens) { language } else { Language::Godot })
                    .ok_or_else(|| place.error("this comment is never closed"))?;
            let words = comment_words(&rest[..len]);
            match first {
                None => {
                    stating = stating.or(comment::states_domains(&words).then(|| place.clone()));
                    accepting = accepting.or(comment::is_acceptance(&words).then(|| place.clone()));
                    above.push(words);
                }
                Some(_) if trailed && !comment::states_domains(&words) => {}
                Some(first) => {
                    let comment = &mut tokens[first].comment;
                    let earlier = comment.as_ref().map(|earlier| format!("{earlier}\n"));
                    *comment = Some((earlier.unwrap_or_default() + &words).into());
                    trailed = true;
                }
            }
            rest[..len].matches('\n').for_each(|_| place.line += 1);
            (blank, spaced) = (false, true);
            len
        } else {
            if tokens.len() == limits::TOKENS {
                return Err(too_many(&place));
            }
            let (class, text, len) = next_token(rest, next);
            if text.len() > limits::TOKEN_SIZE && class != Class::Quoted {
                return Err(place.error(format!(
                    "a name or a number passes the limit of {} bytes",
                    limits::TOKEN_SIZE
                )));
            }
            tokens.push(Token {
                class,
                text,
                place: place.clone(),
                starts_line: first.is_none(),
                spaced,
                no_expand: false,
                comment: (!above.is_empty()).then(|| above.join("\n").trim().into()),
            });
            above.clear();
            stating = None;
            strays.extend(accepting.take().filter(|comment| comment.line + 1 < place.line));
            first.get_or_insert(tokens.len() - 1);
            place.line += rest[..len].matches('\n').count() as u32;
            (blank, spaced) = (false, false);
            len
        };
        let line = rest[..len].rsplit_once('\n');
        let (start, passed) = line.map_or((place.column, &rest[..len]), |(_, last)| (1, last));
        place.column = start + passed.chars().count() as u32;
        rest = &rest[len..];
    }
    strays.extend(stating.into_iter().chain(accepting));
    Ok(Tokenized { tokens, strays })
}

/// Whether a backslash carries a comment on, as far as the `#version` that these tokens start with says.
fn joins_comments(tokens: &[Token]) -> bool {
    let [hash, word, number, ..] = tokens else { return true };
    let version = number.text.parse::<u32>().ok().filter(|_| hash.is("#") && word.is("version"));
    version.is_none_or(|version| matches!(version, 300..=320 | 420..))
}

/// The error for passing the limit on tokens.
pub fn too_many(place: &Place) -> Error {
    let limit = limits::TOKENS;
    place.error(format!("with includes and macros, the text passes the limit of {limit} tokens"))
}

/// The class and the spelling of the token that `text` starts with, and its length there. A backslash at the end
/// of a line may carry it on into the next.
fn next_token(text: &str, first: char) -> (Class, Name, usize) {
    let (mut class, mut len) = classify(text, first);
    let (mut spelling, mut resume) = (Name::from(&text[..len]), len);
    while let Some(splice) = splice_len(&text[resume..])
        && spelling.len() <= limits::TOKEN_SIZE
    {
        resume += splice;
        let line = text[resume..].split(['\\', '\n']).next().unwrap_or_default();
        let joined = format!("{spelling}{line}");
        let (joined_class, joined_len) = classify(&joined, first);
        if joined_len > spelling.len() {
            resume += joined_len - spelling.len();
            (class, spelling, len) = (joined_class, joined[..joined_len].into(), resume);
        }
    }
    (class, spelling, len)
}

/// The class and length of the token that `text` starts with, whose first character is `first`.
pub fn classify(text: &str, first: char) -> (Class, usize) {
    let in_word = |c: char| -> bool { c.is_alphanumeric() || c == '_' };
    let digit_next = text[first.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
    if first.is_ascii_digit() || (first == '.' && digit_next) {
        (Class::Number, number_len(text))
    } else if in_word(first) {
        (Class::Word, text.find(|c| !in_word(c)).unwrap_or(text.len()))
    } else if first == '"'
        && let Some(end) = text[1..].find(['"', '\n'])
        && text[1 + end..].starts_with('"')
    {
        (Class::Quoted, end + 2)
    } else {
        let long = SYMBOLS.iter().find(|symbol| text.starts_with(**symbol));
        (Class::Symbol, long.map_or(first.len_utf8(), |symbol| symbol.len()))
    }
}

/// The length of a number with its suffix. The swizzle of HLSL's `1.0.xxx` is left out.
fn number_len(text: &str) -> usize {
    if text.starts_with(INFINITY) {
        return INFINITY.len();
    }
    let bytes = text.as_bytes();
    let is_hex = text.starts_with("0x") || text.starts_with("0X");
    let exponent = if is_hex { b'p' } else { b'e' };
    let mut has_point = false;
    for (at, &byte) in bytes.iter().enumerate() {
        let goes_on = match byte {
            b'.' => {
                let swizzles = matches!(bytes.get(at + 1), Some(b'x' | b'r'));
                !core::mem::replace(&mut has_point, true) && !swizzles
            }
            b'+' | b'-' => bytes[at - 1].to_ascii_lowercase() == exponent,
            _ => byte.is_ascii_alphanumeric() || byte == b'_',
        };
        if !goes_on {
            return at;
        }
    }
    bytes.len()
}

/// The length of a backslash that ends its line, with the line's end.
fn splice_len(text: &str) -> Option<usize> {
    let after = text.strip_prefix('\\')?.trim_start_matches([' ', '\t']).strip_prefix('\n')?;
    Some(text.len() - after.len())
}

/// The length of the comment that `text` starts with, if it ends.
pub fn comment_len(text: &str, language: Language) -> Option<usize> {
    if text.starts_with("//") {
        // C's preprocessor joins lines before it looks for comments.
        let is_joined = |line: &str| match language {
            Language::Wgsl | Language::Godot => false,
            Language::Glsl => line.ends_with('\\'),
            Language::Hlsl | Language::Metal => line.trim_end_matches([' ', '\t']).ends_with('\\'),
        };
        let mut ends = text.match_indices('\n').map(|(at, _)| at);
        return Some(ends.find(|&end| !is_joined(&text[..end])).unwrap_or(text.len()));
    }
    let nests = language == Language::Wgsl;
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"*/" => (depth, at) = (depth - 1, at + 2),
            b"/*" if nests => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

/// A comment without its slashes and stars.
fn comment_words(comment: &str) -> String {
    if comment.starts_with("//") {
        return comment.trim_start_matches(['/', '!']).trim().into();
    }
    let inner = comment[2..comment.len() - 2].lines();
    let lines: Vec<&str> = inner.map(|line| line.trim().trim_start_matches('*').trim()).collect();
    lines.join("\n").trim().into()
}
