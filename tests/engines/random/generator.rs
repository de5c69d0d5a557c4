//! A random program's functions and variables.
//!
//! No operation in a program is undefined. Every float is a multiple of 1/4, and those in variables are
//! at most 64 in size, so that no float is ever rounded. What a program computes is hashed into the
//! global `trace`.

use super::dice::Dice;
use super::hazard::Hazard;
use super::syntax::Scalar::{Bool, Float, Int, Uint};
use super::syntax::{FLOAT, INT, Shape, Syntax, Ty, UINT};

/// What every function takes first. `n` is from 0 to 4, and bounds loops.
pub const PARAMETERS: [(&str, Ty); 4] = [("n", INT), ("a", INT), ("u", UINT), ("x", FLOAT)];

/// A program has the function `whole`, which gives two unsigned integers, and `halves`, which gives
/// the same as four numbers that floats can hold.
pub struct Program {
    pub syntax: Syntax,
    pub lines: Vec<String>,
    /// Statements that may be undefined, none of which is in `lines`.
    pub hazards: Vec<Hazard>,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub shape: Shape,
    pub is_writable: bool,
    pub is_global: bool,
}

#[derive(Clone)]
pub struct Helper {
    pub name: String,
    pub result: Ty,
    /// The parameter that it writes, and GLSL's word for that. A helper with none writes no global.
    pub written: Option<(Shape, &'static str)>,
}

pub struct Generator {
    pub dice: Dice,
    pub syntax: Syntax,
    pub lines: Vec<String>,
    pub hazards: Vec<Hazard>,
    pub members: Vec<Shape>,
    pub scope: Vec<Variable>,
    pub helpers: Vec<Helper>,
    /// What the function that is being written returns, and whether it may write globals.
    pub result: Ty,
    pub has_effects: bool,
    /// The loops that are open in it.
    pub loops: usize,
    /// The statements that it may still get.
    pub budget: usize,
    names: usize,
}

impl Program {
    /// A program with about so many statements in its main function.
    pub fn new(syntax: Syntax, seed: u64, statements: usize) -> Self {
        let mut generator = Generator {
            dice: Dice(seed),
            syntax,
            lines: Vec::new(),
            hazards: Vec::new(),
            members: Vec::new(),
            scope: Vec::new(),
            helpers: Vec::new(),
            result: UINT,
            has_effects: true,
            loops: 0,
            budget: 0,
            names: 0,
        };
        generator.globals();
        for _ in 0..generator.dice.below(3) {
            generator.helper(statements / 3);
        }
        generator.entries(statements);
        Self { syntax, lines: generator.lines, hazards: generator.hazards }
    }

    pub fn text(&self) -> String {
        self.lines.join("\n") + "\n"
    }
}

impl Generator {
    pub fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    pub fn line(&mut self, text: impl Into<String>) {
        self.lines.push(text.into());
    }

    pub fn add_local(&mut self, name: &str, shape: Shape, is_writable: bool) {
        self.scope.push(Variable { name: name.into(), shape, is_writable, is_global: false });
    }

    pub fn any_ty(&mut self) -> Ty {
        let scalar = self.dice.pick(&[Int, Int, Int, Uint, Uint, Uint, Float, Float, Bool]);
        Ty(scalar, self.dice.pick(&[1, 1, 1, 2, 3, 4]))
    }

    pub fn any_shape(&mut self) -> Shape {
        let plain = Shape::Plain(self.any_ty());
        match self.dice.below(12) {
            0 | 1 => Shape::Array(plain.into(), 2 + self.dice.below(3)),
            2 => Shape::Record,
            3 if self.dice.one_in(2) => Shape::Array(Shape::Record.into(), 2),
            _ => plain,
        }
    }

    fn globals(&mut self) {
        let syntax = self.syntax;
        let [first, second, third] = [(); 3].map(|()| Shape::Plain(self.any_ty()));
        self.members = vec![first, Shape::Array(second.into(), 2), third];
        self.line("struct Record {");
        for (at, member) in self.members.clone().iter().enumerate() {
            self.line(syntax.typed(&format!("m{at}"), member) + syntax.either(",", ";"));
        }
        self.line(syntax.either("}", "};"));
        let private = syntax.either("var<private> ", "");
        self.line(format!("{private}{} = 1u;", syntax.typed("trace", &Shape::Plain(UINT))));
        for _ in 0..self.dice.below(3) {
            let (name, shape) = (self.name("g"), self.any_shape());
            let value = self.built(&shape, &mut Self::literal);
            self.line(format!("{private}{} = {value};", syntax.typed(&name, &shape)));
            self.scope.push(Variable { name, shape, is_writable: true, is_global: true });
        }
    }

    fn parameters(&self) -> String {
        PARAMETERS.map(|(name, ty)| self.syntax.typed(name, &Shape::Plain(ty))).join(", ")
    }

    fn helper(&mut self, statements: usize) {
        let (name, result, height) = (self.name("helper"), self.any_ty(), self.scope.len());
        let passing = self.dice.pick(&["out", "inout"]);
        let written = (!self.dice.one_in(3)).then(|| (self.any_shape(), passing));
        let mut parameters = self.parameters();
        if let Some((shape, _)) = &written {
            let ty = self.syntax.shape(shape);
            let wgsl = format!(", p: ptr<function, {ty}>");
            parameters += &self.syntax.either(wgsl, format!(", {passing} {ty} p"));
        }
        self.begin(&name, &parameters, result, written.is_some());
        if let Some((shape, _)) = &written {
            let own = self.syntax.either("(*p)", "p");
            if passing == "out" {
                let value = self.stored(shape);
                self.line(format!("{own} = {value};"));
            }
            self.add_local(own, shape.clone(), true);
        }
        self.finish(statements, height);
        self.helpers.push(Helper { name, result, written });
    }

    fn begin(&mut self, name: &str, parameters: &str, result: Ty, has_effects: bool) {
        (self.result, self.has_effects) = (result, has_effects);
        self.line(self.syntax.head(name, parameters, result));
        for (name, ty) in PARAMETERS {
            self.add_local(name, Shape::Plain(ty), name != "n" && self.syntax == Syntax::Glsl);
        }
    }

    fn finish(&mut self, statements: usize, height: usize) {
        self.declare(Shape::Plain(INT));
        let shape = self.any_shape();
        self.declare(shape);
        self.budget = statements;
        while self.budget > 0 {
            self.statement();
        }
        self.record(height);
        self.give_result();
        self.line("}");
        self.scope.truncate(height);
    }

    fn entries(&mut self, statements: usize) {
        let (syntax, parameters, pair) = (self.syntax, self.parameters(), Ty(Uint, 2));
        let height = self.scope.len();
        self.begin("body", &parameters, UINT, true);
        self.finish(statements, height);

        self.line(syntax.head("whole", &parameters, pair));
        // rimlight takes a global for an argument unless it is written first.
        self.line("trace = 1u;");
        for Variable { name, shape, .. } in self.scope.clone() {
            let value = self.built(&shape, &mut Self::literal);
            self.line(format!("{name} = {value};"));
        }
        self.line(syntax.variable("given_back", &Shape::Plain(UINT), "body(n, a, u, x)"));
        self.record(0);
        self.line(format!("return {};", syntax.make(pair, "given_back, trace")));
        self.line("}");

        self.line(syntax.head("halves", &parameters, Ty(Uint, 4)));
        self.line(syntax.variable("both", &Shape::Plain(pair), "whole(n, a, u, x)"));
        let halves = "both.x >> 16u, both.x & 65535u, both.y >> 16u, both.y & 65535u";
        self.line(format!("return {};", syntax.make(Ty(Uint, 4), halves)));
        self.line("}");
    }

    /// Hashes the variables from this height of the scope on into `trace`.
    pub fn record(&mut self, height: usize) {
        for variable in self.scope.clone().iter().skip(height) {
            if self.has_effects {
                let terms = self.words(&variable.name, &variable.shape);
                let hash = terms
                    .iter()
                    .fold("trace".into(), |hash: String, term| format!("({hash} * 31u + {term})"));
                self.line(format!("trace = {hash};"));
            }
        }
    }

    /// An unsigned integer for each scalar of a value.
    fn words(&self, text: &str, shape: &Shape) -> Vec<String> {
        let parts: Vec<(String, Shape)> = match shape {
            &Shape::Plain(FLOAT) => {
                let quarters = self.syntax.make(INT, &format!("{text} * 4.0"));
                return vec![self.syntax.make(UINT, &quarters)];
            }
            Shape::Plain(Ty(_, 1)) => return vec![self.syntax.make(UINT, text)],
            &Shape::Plain(Ty(scalar, len)) => {
                let component = |name| (format!("{text}.{name}"), Shape::Plain(Ty(scalar, 1)));
                "xyzw"[..len].chars().map(component).collect()
            }
            Shape::Array(element, len) => {
                (0..*len).map(|at| (format!("{text}[{at}]"), (**element).clone())).collect()
            }
            Shape::Record => {
                let members = self.members.iter().enumerate();
                members.map(|(at, member)| (format!("{text}.m{at}"), member.clone())).collect()
            }
        };
        parts.iter().flat_map(|(text, shape)| self.words(text, shape)).collect()
    }

    /// A value of any shape, made of what `part` gives for its scalars and vectors.
    pub fn built(
        &mut self,
        shape: &Shape,
        part: &mut impl FnMut(&mut Self, Ty) -> String,
    ) -> String {
        let parts = match shape {
            Shape::Plain(ty) => return part(self, *ty),
            Shape::Array(element, len) => vec![(**element).clone(); *len],
            Shape::Record => self.members.clone(),
        };
        let parts: Vec<String> = parts.iter().map(|own| self.built(own, part)).collect();
        format!("{}({})", self.syntax.shape(shape), parts.join(", "))
    }

    /// The scalars and vectors in a variable, each with the lengths of the arrays on the way to it.
    /// Its text has a `#` for each index.
    pub fn places(&self, text: &str, shape: &Shape) -> Vec<(String, Ty, Vec<usize>)> {
        match shape {
            Shape::Plain(ty) => vec![(text.into(), *ty, Vec::new())],
            Shape::Array(element, len) => {
                let mut places = self.places(&format!("{text}[#]"), element);
                places.iter_mut().for_each(|place| place.2.insert(0, *len));
                places
            }
            Shape::Record => {
                let members = self.members.iter().enumerate();
                members.flat_map(|(at, own)| self.places(&format!("{text}.m{at}"), own)).collect()
            }
        }
    }
}
