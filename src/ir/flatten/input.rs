//! Where a program's parameters come from. The reader gives them their roles and ranges from that.

use crate::ir::module::{Along, Asked, Texture, Ty};
use core::cell::RefCell;
use std::collections::HashSet;
use std::format;
use std::rc::Rc;
use std::string::String;

/// Something that a function reads from outside.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only shader files have meanings"))]
pub enum Input {
    /// Nothing is declared of it.
    Unknown,
    /// The parameter of this number, of the function that was asked for.
    Parameter(usize),
    Global(usize),
    /// A part of what has this type, by its number.
    Part(Rc<Self>, Ty, usize),
    /// An element at an index that is not constant.
    Element(Rc<Self>),
    /// What a texture gives, as so many numbers.
    Lookup(Rc<Self>, Texture, Asked, usize),
    Derivative(Along),
}

/// What a file declares beside its module, as far as that changes the program. A formula has none of it.
pub trait Declarations {
    /// Whether it has values of its own, so that each element of an array needs a parameter.
    fn has_default(&self, _input: &Input) -> bool {
        false
    }

    /// Whether the parameter of this number is a buffer, of which only what is read counts.
    fn is_buffer(&self, _parameter: usize) -> bool {
        false
    }

    /// Whether the global of this number is an engine's.
    fn is_built_in(&self, _global: usize) -> bool {
        false
    }

    /// Whether the function's own results are followed by one that is 1, or 0 where the fragment is discarded.
    fn wants_coverage(&self) -> bool {
        false
    }
}

impl Declarations for () {}

/// The questions that some [`Declarations`] said yes to, which is all that is needed of them to flatten
/// the module again with other formats.
#[derive(Clone, Debug, Default)]
pub struct Answers(HashSet<Question>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Question {
    HasDefault(String),
    IsBuffer(usize),
    IsBuiltIn(usize),
    WantsCoverage,
}

impl Answers {
    /// The same, and yes to [`Declarations::wants_coverage`].
    pub fn with_coverage(mut self) -> Self {
        self.0.insert(Question::WantsCoverage);
        self
    }
}

/// Passes questions on to some declarations, and records their answers.
pub(super) struct Recorder<'a>(pub &'a dyn Declarations, pub RefCell<Answers>);

impl Input {
    /// What tells it from others, whatever the types are.
    fn path(&self) -> String {
        match self {
            Self::Part(whole, _, index) => format!("{}.{index}", whole.path()),
            Self::Element(whole) | Self::Lookup(whole, ..) => whole.path() + "[]",
            _ => format!("{self:?}"),
        }
    }
}

impl Recorder<'_> {
    fn note(&self, question: Question, answer: bool) -> bool {
        self.1.borrow_mut().0.extend(answer.then_some(question));
        answer
    }
}

impl Declarations for Recorder<'_> {
    fn has_default(&self, input: &Input) -> bool {
        self.note(Question::HasDefault(input.path()), self.0.has_default(input))
    }

    fn is_buffer(&self, parameter: usize) -> bool {
        self.note(Question::IsBuffer(parameter), self.0.is_buffer(parameter))
    }

    fn is_built_in(&self, global: usize) -> bool {
        self.note(Question::IsBuiltIn(global), self.0.is_built_in(global))
    }

    fn wants_coverage(&self) -> bool {
        self.note(Question::WantsCoverage, self.0.wants_coverage())
    }
}

impl Declarations for Answers {
    fn has_default(&self, input: &Input) -> bool {
        self.0.contains(&Question::HasDefault(input.path()))
    }

    fn is_buffer(&self, parameter: usize) -> bool {
        self.0.contains(&Question::IsBuffer(parameter))
    }

    fn is_built_in(&self, global: usize) -> bool {
        self.0.contains(&Question::IsBuiltIn(global))
    }

    fn wants_coverage(&self) -> bool {
        self.0.contains(&Question::WantsCoverage)
    }
}
