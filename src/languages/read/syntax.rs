//! The syntax tree that every language is parsed to.

use super::source::Result;
use crate::catalog::{Domain, Error};
use crate::ir::Place;
use crate::ir::module::Scalar;
use std::boxed::Box;
use std::sync::Arc;
use std::vec::Vec;

pub use crate::ir::module::{Binary, Exit};

/// An identifier, or a path such as `a::b::f`.
pub type Name = Arc<str>;

/// Something that a file declares outside any function.
#[derive(Debug)]
pub struct Item {
    /// Its name, after those of the namespaces that it is in.
    pub name: Name,
    pub place: Place,
    pub definition: Definition,
}

impl Item {
    /// The function that it is, if its signature could be parsed.
    pub fn routine(&self) -> Option<&Routine> {
        if let Definition::Function(Ok(routine)) = &self.definition { Some(routine) } else { None }
    }
}

/// The prefix of a call such as `metal::sin(x)`, which means the built-in whatever the file defines.
pub const LIBRARY: &str = "library ";

/// The variable that holds the struct of a method or a constructor.
pub const THIS: &str = "this";

/// A function's name and this suffix name the constant that holds the size of its workgroups.
pub const WORKGROUP_SIZE: &str = " workgroup size";

/// The last part of a path such as `a::b::f`.
pub fn unqualified(path: &str) -> &str {
    path.rsplit_once("::").map_or(path, |(_, name)| name)
}

#[derive(Debug)]
pub enum Definition {
    /// A function, or why its signature cannot be parsed.
    Function(Result<Routine>),
    /// Its comment and its members.
    Struct(Name, Vec<Declared>),
    Alias(TypeName),
    Variable(Declared),
    /// Any other item that cannot be parsed.
    Broken(Error),
}

/// A function as it is written.
#[derive(Debug)]
pub struct Routine {
    pub doc: Name,
    /// The names of its type parameters, if it is a template.
    pub generics: Vec<Name>,
    /// A method's first is [`THIS`].
    pub parameters: Vec<Declared>,
    pub result: Option<TypeName>,
    pub body: Result<Vec<Statement>>,
    /// Whether its declaration makes it a fragment shader.
    pub is_fragment: bool,
    pub is_vertex: bool,
    /// Whether its declaration makes it a shader of any stage.
    pub is_entry_point: bool,
}

/// A global or local variable, a parameter, or a struct's member.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: Name,
    pub place: Place,
    pub comment: Name,
    pub storage: Storage,
    pub ty: Option<TypeName>,
    pub value: Option<Expr>,
    pub hints: Vec<Hint>,
    /// What a `rimlight:` comment beside it states.
    pub domain: Option<Domain>,
}

impl Declared {
    /// A variable that the parser supplies.
    pub fn new(name: Name, place: Place, storage: Storage, ty: TypeName) -> Self {
        let (comment, hints) = (Name::default(), Vec::new());
        Self { name, place, comment, storage, ty: Some(ty), value: None, hints, domain: None }
    }
}

/// What a variable's qualifiers say about where its value comes from and goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Plain,
    Const,
    /// A global that belongs to one run of the shader: HLSL's `static`, WGSL's `var<private>`.
    Private,
    /// A uniform or a varying.
    Uniform,
    /// Memory that invocations share: a buffer, or a workgroup's variable.
    Shared,
    /// What GLSL hands to the shaders that a ray calls, and gets back from them.
    Payload,
    Out,
    InOut,
}

/// Godot's `hint_range(0, 1)`, HLSL's semantic or annotation, or the name in WGSL's `@builtin`.
#[derive(Clone, Debug)]
pub struct Hint {
    pub name: Name,
    pub arguments: Vec<Expr>,
}

/// A type as it is written.
#[derive(Clone, Debug)]
pub enum TypeName {
    /// A name, with the type in its angle brackets if it has one.
    Named(Name, Option<Arc<Self>>),
    /// The element and the length.
    Array(Arc<Self>, Option<Arc<Expr>>),
    Pointer(Arc<Self>),
    /// One of GLSL's types of floats, which is `mediump` or `lowp`.
    Half(Arc<Self>),
    /// The same for integers.
    Short(Arc<Self>),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub place: Place,
    pub form: ExprForm,
}

#[derive(Clone, Debug)]
pub enum ExprForm {
    /// A literal, and the type that its suffix gives it.
    Float(f64, Option<Scalar>),
    Int(i64, Option<Scalar>),
    Bool(bool),
    Name(Name),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// `a = b`, `a += b` or `++a`.
    Assign(Option<Binary>, Box<Expr>, Box<Expr>),
    /// `a++` or `a--`.
    Postfix(Binary, Box<Expr>),
    /// The condition, then the values for true and for false.
    Conditional(Box<[Expr; 3]>),
    Member(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    /// A call of a function or a constructor.
    Call(TypeName, Vec<Expr>),
    Method(Box<Expr>, Name, Vec<Expr>),
    Cast(TypeName, Box<Expr>),
    /// `{a, b}`.
    List(Vec<Expr>),
    /// `.name = a`, in a list.
    Designated(Name, Box<Expr>),
    /// `a, b`.
    Sequence(Vec<Expr>),
}

impl Expr {
    /// A signed integer that the parser supplies, such as the 1 of `++a`.
    pub fn int(place: Place, value: i64) -> Self {
        Self { place, form: ExprForm::Int(value, None) }
    }

    /// The expressions directly in it.
    pub fn operands(&self) -> Vec<&Self> {
        use ExprForm as Form;

        match &self.form {
            Form::Float(..) | Form::Int(..) | Form::Bool(_) | Form::Name(_) => Vec::new(),
            Form::Unary(_, only) | Form::Postfix(_, only) | Form::Member(only, _) => {
                [&**only].into()
            }
            Form::Cast(_, only) | Form::Designated(_, only) => [&**only].into(),
            Form::Binary(_, a, b) | Form::Assign(_, a, b) | Form::Index(a, b) => [&**a, b].into(),
            Form::Conditional(all) => all.iter().collect(),
            Form::Call(_, all) | Form::List(all) | Form::Sequence(all) => all.iter().collect(),
            Form::Method(receiver, _, all) => [&**receiver].into_iter().chain(all).collect(),
        }
    }

    /// The variable that an assignment to this expression changes.
    pub fn root(&self) -> Option<&Name> {
        match &self.form {
            ExprForm::Name(name) => Some(name),
            ExprForm::Member(whole, _) | ExprForm::Index(whole, _) => whole.root(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Complement,
    AddressOf,
    Dereference,
}

impl Binary {
    /// The result in a preprocessor's condition, with 1 for true. There is none for a division by 0.
    pub fn on_integers(self, a: i64, b: i64) -> Option<i64> {
        Some(match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::Div => a.checked_div(b)?,
            Self::Rem => a.checked_rem(b)?,
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Or => (a != 0 || b != 0).into(),
            Self::BitAnd => a & b,
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::ShiftLeft => a << (b & 63),
            Self::ShiftRight => a >> (b & 63),
        })
    }
}

#[derive(Debug)]
pub struct Statement {
    pub place: Place,
    pub comment: Name,
    pub action: Action,
}

/// What a statement does.
#[derive(Debug)]
pub enum Action {
    Declare(Vec<Declared>),
    Evaluate(Expr),
    Block(Vec<Statement>),
    If(Expr, Vec<Statement>, Vec<Statement>),
    Loop(Box<Loop>),
    Switch(Expr, Vec<Case>),
    Leave(Exit, Option<Expr>),
}

/// Any kind of loop.
#[derive(Debug, Default)]
pub struct Loop {
    pub start: Vec<Statement>,
    /// What must hold before each round.
    pub condition: Option<Expr>,
    pub body: Vec<Statement>,
    /// What follows each round, even after a `continue`.
    pub step: Vec<Statement>,
    /// Whether `step` can use the body's variables, as WGSL's `continuing` can.
    pub step_sees_body: bool,
}

/// An arm of a `switch`.
#[derive(Debug, Default)]
pub struct Case {
    pub labels: Vec<Expr>,
    pub is_default: bool,
    pub body: Vec<Statement>,
}

/// What a `using` or a namespace's alias lets a namespace name.
#[derive(Debug)]
pub enum Using {
    /// All that this namespace has.
    Namespace(Name),
    /// A name, and the path that it stands for.
    Alias(Name, Name),
}

/// A name that an `import` brings in, and the path that it stands for.
#[derive(Debug)]
pub struct Import {
    pub name: Name,
    pub path: Vec<Name>,
    /// Whether it is Bevy's `#import` of one path, which once brought in all of a module.
    pub may_be_whole: bool,
}
