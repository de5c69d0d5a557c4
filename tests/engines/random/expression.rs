//! Random expressions. Each has a variable in it, because WGSL rejects many a constant expression
//! whose value it defines at run time.

use super::generator::{Generator, Helper, Variable};
use super::syntax::Scalar::{Bool, Float, Int, Uint};
use super::syntax::{BOOL, FLOAT, INT, Shape, Syntax, Ty, UINT};

impl Generator {
    pub fn literal(&mut self, ty: Ty) -> String {
        let mut scalar = || {
            let value = match ty.0 {
                Int | Uint => f64::from(self.dice.awkward_word()),
                Float => f64::from(self.dice.between(-20, 20)) / 4.0,
                Bool => self.dice.between(0, 1).into(),
            };
            self.syntax.number(Ty(ty.0, 1), value)
        };
        let parts: Vec<String> = (0..ty.1).map(|_| scalar()).collect();
        self.syntax.splat(ty, &parts.join(", "))
    }

    /// What may be put in a variable.
    pub fn stored(&mut self, shape: &Shape) -> String {
        let alike: Vec<Variable> =
            self.scope.iter().filter(|own| own.shape == *shape).cloned().collect();
        if !alike.is_empty() && self.dice.one_in(5) {
            return self.dice.pick(&alike).name;
        }
        let depth = if matches!(shape, Shape::Plain(_)) { 3 } else { 1 };
        self.built(shape, &mut |this, ty| match this.dice.below(depth + 3) {
            0 => this.literal(ty),
            roll => this.bounded(ty, roll.min(depth)),
        })
    }

    /// An expression whose floats are no larger than those in variables.
    pub fn bounded(&mut self, ty: Ty, depth: usize) -> String {
        let value = self.expression(ty, depth);
        if ty.0 == Float { self.clamped(ty, &value, -64, 64) } else { value }
    }

    pub fn clamped(&self, ty: Ty, value: &str, low: i32, high: i32) -> String {
        format!("clamp({value}, {}, {})", self.syntax.number(ty, low), self.syntax.number(ty, high))
    }

    pub fn masked(&mut self, ty: Ty, depth: usize, mask: u32) -> String {
        format!("({} & {})", self.expression(ty, depth), self.syntax.number(ty, mask))
    }

    pub fn index(&mut self, len: usize) -> String {
        let name = self.dice.pick(&["n", "a"]);
        match self.dice.below(8) {
            0..=2 => self.dice.below(len).to_string(),
            3 => self.clamped(INT, name, 0, len as i32 - 1),
            4 => format!("u % {len}u"),
            5 => self.masked(INT, 0, if len == 4 { 3 } else { 1 }),
            _ => {
                let value = self.expression(INT, 0);
                format!("{} % {len}u", self.syntax.make(UINT, &value))
            }
        }
    }

    /// A scalar or a vector in one of the variables that `suits` takes, if there is any.
    pub fn place(&mut self, suits: impl Fn(&Variable, Ty) -> bool) -> Option<(String, Ty)> {
        let mut places = Vec::new();
        for own in &self.scope {
            let all = self.places(&own.name, &own.shape);
            places.extend(all.into_iter().filter(|place| suits(own, place.1)));
        }
        let (mut text, ty, lengths) = (!places.is_empty()).then(|| self.dice.pick(&places))?;
        for len in lengths {
            text = text.replacen('#', &self.index(len), 1);
        }
        Some((text, ty))
    }

    fn leaf(&mut self, ty: Ty) -> String {
        let Some((text, own)) = self.place(|_, own| own.0 == ty.0) else {
            return self.comparison(ty, 0);
        };
        match (own.1, ty.1) {
            (1, _) => self.syntax.splat(ty, &text),
            (from, to) if from == to && !self.dice.one_in(3) => text,
            (from, 1) if self.dice.one_in(2) => format!("{text}[{}]", self.index(from)),
            (from, to) => {
                let names = (0..to).map(|_| self.dice.pick(&['x', 'y', 'z', 'w'][..from]));
                format!("{text}.{}", names.collect::<String>())
            }
        }
    }

    /// The second operand of something, which may be a constant.
    pub fn operand(&mut self, ty: Ty, depth: usize) -> String {
        if self.dice.one_in(3) { self.literal(ty) } else { self.expression(ty, depth) }
    }

    pub fn expression(&mut self, ty: Ty, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.dice.one_in(8)) else {
            return self.leaf(ty);
        };
        let is_fit = |own: &&Helper| own.result == ty && own.written.is_none();
        match (self.dice.below(12), self.helpers.iter().find(is_fit).cloned()) {
            (0, _) => self.choice(ty, depth),
            (1 | 2, _) if ty.1 > 1 => {
                let first = 1 + self.dice.below(ty.1 - 1);
                let first = (self.expression(Ty(ty.0, first), depth), ty.1 - first);
                let rest = self.operand(Ty(ty.0, first.1), depth);
                self.syntax.make(ty, &format!("{}, {rest}", first.0))
            }
            (3 | 4, Some(helper)) => format!("{}({})", helper.name, self.arguments()),
            _ => match ty.0 {
                Int | Uint if self.dice.one_in(3) => self.integer_built_in(ty, depth),
                Int | Uint => self.integer(ty, depth),
                Float => self.float(ty, depth),
                Bool => self.boolean(ty, depth),
            },
        }
    }

    /// The arguments that every function takes.
    pub fn arguments(&mut self) -> String {
        let rounds = self.masked(INT, 0, 3);
        [rounds, self.operand(INT, 1), self.operand(UINT, 0), self.bounded(FLOAT, 0)].join(", ")
    }

    fn choice(&mut self, ty: Ty, depth: usize) -> String {
        let len = self.dice.pick(&[1, ty.1]);
        let mask = self.expression(Ty(Bool, len), depth);
        let (yes, no) = (self.expression(ty, depth), self.operand(ty, depth));
        match (self.syntax, len) {
            (Syntax::Wgsl, _) => format!("select({no}, {yes}, {mask})"),
            (_, 1) => format!("({mask} ? {yes} : {no})"),
            _ => format!("mix({no}, {yes}, {mask})"),
        }
    }

    /// An integer operator, and a second operand for which it is defined if the first is not negative.
    pub fn operation(&mut self, ty: Ty, depth: usize) -> (&'static str, String) {
        let operator = self.dice.pick(&["+", "+", "-", "*", "&", "|", "^", "/", "%", "<<", ">>"]);
        let is_wgsl = self.syntax == Syntax::Wgsl;
        // GLSL lets a scalar stand for a vector with any operator, and WGSL with those of arithmetic.
        let may_be_scalar = !is_wgsl || "+-*/%".contains(operator);
        let own = if may_be_scalar && self.dice.one_in(4) { Ty(ty.0, 1) } else { ty };
        let counts = Ty(if is_wgsl { Uint } else { self.dice.pick(&[Int, Uint]) }, own.1);
        let is_constant = self.dice.one_in(3);
        let operand = match operator {
            "/" | "%" if is_constant => self.syntax.number(own, self.dice.between(1, 17)),
            "/" | "%" if is_wgsl => self.expression(own, depth),
            "/" if ty.0 == Int && self.dice.one_in(2) => {
                format!("(-2 - {})", self.masked(own, depth, 15))
            }
            "/" | "%" => {
                let mask = self.dice.pick(&[7, 0xffff, 0x3fff_ffff]);
                format!("({} + {})", self.masked(own, depth, mask), self.syntax.number(own, 1))
            }
            "<<" | ">>" if is_constant => self.syntax.number(counts, self.dice.between(0, 31)),
            // naga refuses a vector of counts with a large constant in it, though the rest may vary.
            "<<" | ">>" if is_wgsl => {
                format!("({} + {})", self.expression(counts, depth), self.syntax.splat(counts, "u"))
            }
            "<<" | ">>" => self.masked(counts, depth, 31),
            _ => self.operand(own, depth),
        };
        (operator, operand)
    }

    fn integer(&mut self, ty: Ty, depth: usize) -> String {
        let syntax = self.syntax;
        let other = Ty(if ty.0 == Int { Uint } else { Int }, ty.1);
        match self.dice.below(14) {
            0 => format!("(~{})", self.expression(ty, depth)),
            1 if ty.0 == Int || syntax == Syntax::Glsl => {
                format!("(-{})", self.expression(ty, depth))
            }
            2 | 3 => syntax.make(ty, &self.expression(other, depth)),
            4 => syntax.make(ty, &self.expression(Ty(Bool, ty.1), depth)),
            5 => {
                let floats = self.expression(Ty(Float, ty.1), depth);
                let is_defined = ty.0 == Int || syntax == Syntax::Wgsl;
                syntax.make(ty, &if is_defined { floats } else { format!("abs({floats})") })
            }
            _ => match self.operation(ty, depth) {
                ("%", operand) if ty.0 == Int && syntax == Syntax::Glsl => {
                    format!("({} % {operand})", self.masked(ty, depth, 0x7fff_ffff))
                }
                (operator, operand) => {
                    format!("({} {operator} {operand})", self.expression(ty, depth))
                }
            },
        }
    }

    fn integer_built_in(&mut self, ty: Ty, depth: usize) -> String {
        let (syntax, value) = (self.syntax, self.expression(ty, depth));
        match self.dice.below(11) {
            0 => {
                format!("{}({value}, {})", self.dice.pick(&["min", "max"]), self.operand(ty, depth))
            }
            1 if ty.0 == Int => format!("{}({value})", self.dice.pick(&["abs", "sign"])),
            2 => self.clamped(ty, &value, if ty.0 == Int { -9 } else { 2 }, 40),
            3 => format!("{}({value})", syntax.either("reverseBits", "bitfieldReverse")),
            4 => {
                let name = syntax.either("extractBits", "bitfieldExtract");
                format!("{name}({value}, {})", self.run_of_bits())
            }
            5 => {
                let name = syntax.either("insertBits", "bitfieldInsert");
                format!("{name}({value}, {}, {})", self.operand(ty, depth), self.run_of_bits())
            }
            // An eighth is added so that there is no zero, whose sign a GPU need not keep.
            6 => syntax.bits(ty, &format!("({} + 0.125)", self.expression(Ty(Float, ty.1), depth))),
            7 | 8 if ty == UINT => self.packed(depth),
            9 if syntax == Syntax::Wgsl && ty.1 == 1 => {
                let vectors = Ty(ty.0, 3);
                format!("dot({}, {})", self.expression(vectors, depth), self.operand(vectors, 0))
            }
            _ if syntax == Syntax::Wgsl => {
                let names = ["OneBits", "LeadingZeros", "TrailingZeros"].map(|own| ("count", own));
                let names = [&names[..], &[("first", "LeadingBit"), ("first", "TrailingBit")]];
                let (verb, noun) = self.dice.pick(&names.concat());
                format!("{verb}{noun}({value})")
            }
            _ => {
                let name = self.dice.pick(&["bitCount", "findMSB", "findLSB"]);
                syntax.make(ty, &format!("{name}({value})"))
            }
        }
    }

    /// An offset and a count. Only WGSL defines a run that passes the highest bit.
    fn run_of_bits(&mut self) -> String {
        let (ty, mask) = self.syntax.either((UINT, 63), (INT, 15));
        if self.dice.one_in(2) {
            return format!("{}, {}", self.masked(ty, 0, mask), self.masked(ty, 0, mask));
        }
        let offset = self.dice.between(0, 31);
        let count = self.dice.between(0, 32 - offset);
        format!("{}, {}", self.syntax.number(ty, offset), self.syntax.number(ty, count))
    }

    /// A packing's name, its components, and the field that stands for 1.
    fn packing(&mut self) -> (&'static str, usize, f64) {
        let (wgsl, glsl, len, one) = self.dice.pick(&[
            ("4x8unorm", "Unorm4x8", 4, 255.0),
            ("4x8snorm", "Snorm4x8", 4, 127.0),
            ("2x16unorm", "Unorm2x16", 2, 65535.0),
            ("2x16snorm", "Snorm2x16", 2, 32767.0),
            ("2x16float", "Half2x16", 2, 1.0),
        ]);
        (self.syntax.either(wgsl, glsl), len, one)
    }

    /// Packs odd quarters, which a half holds and which lie halfway between no two fields.
    fn packed(&mut self, depth: usize) -> String {
        let (name, len, _) = self.packing();
        let mut floats = self.bounded(Ty(Float, len), depth);
        // lavapipe 22 lets the sign of a negative byte spill into the bytes above it.
        if len == 4 && name.to_lowercase().contains("snorm") {
            floats = format!("max({floats}, {})", self.syntax.make(Ty(Float, 4), "0, 0, 0, -64"));
        }
        format!("pack{name}(floor({floats}) * 0.5 + 0.25)")
    }

    fn unpacked(&mut self, ty: Ty, depth: usize) -> String {
        let (name, len, one) = self.packing();
        let word = self.expression(UINT, depth);
        let floats = match one {
            // lavapipe 22 gives 0 for the upper half of a word that it knows to be constant.
            1.0 => format!("unpack{name}(({word} & 0x87008700u) | 0x40004000u).xx"),
            _ => format!("round(unpack{name}({word}) * {one:?})"),
        };
        let names: String =
            (0..ty.1).map(|_| self.dice.pick(&['x', 'y', 'z', 'w'][..len])).collect();
        format!("{floats}.{names}")
    }

    fn float(&mut self, ty: Ty, depth: usize) -> String {
        let (syntax, value) = (self.syntax, self.expression(ty, depth));
        match self.dice.below(13) {
            0 => format!("(-{value})"),
            1 | 2 => {
                let name = self.dice.pick(&["abs", "floor", "ceil", "trunc", "fract", "sign"]);
                format!("{name}({value})")
            }
            3 => {
                let name = self.dice.pick(&["min", "max", "step"]);
                format!("{name}({value}, {})", self.operand(ty, depth))
            }
            4 => format!("floor({} * {})", self.bounded(ty, depth), self.operand(ty, 0)),
            5 => {
                let integers = Ty(self.dice.pick(&[Int, Uint]), ty.1);
                syntax.make(ty, &self.masked(integers, depth, 63))
            }
            6 => {
                let integers = self.expression(Ty(Int, ty.1), depth);
                syntax.make(ty, &self.clamped(Ty(Int, ty.1), &integers, -50, 50))
            }
            7 => {
                let words = Ty(Uint, ty.1);
                let name =
                    syntax.either(format!("bitcast<{}>", syntax.ty(ty)), "uintBitsToFloat".into());
                let sign_and_fraction = self.masked(words, depth, 0x8070_0000);
                format!("{name}({sign_and_fraction} | {})", syntax.number(words, 0x4000_0000))
            }
            8 => self.unpacked(ty, depth),
            9 => syntax.make(ty, &self.expression(Ty(Bool, ty.1), depth)),
            _ => format!("({value} {} {})", self.dice.pick(&["+", "-"]), self.operand(ty, depth)),
        }
    }

    fn comparison(&mut self, ty: Ty, depth: usize) -> String {
        let compared = Ty(self.dice.pick(&[Int, Int, Uint, Float]), ty.1);
        let (a, b) = (self.expression(compared, depth), self.operand(compared, depth));
        let (operator, name) = self.dice.pick(&[
            ("<", "lessThan"),
            ("<=", "lessThanEqual"),
            (">", "greaterThan"),
            (">=", "greaterThanEqual"),
            ("==", "equal"),
            ("!=", "notEqual"),
        ]);
        match self.syntax == Syntax::Glsl && ty.1 > 1 {
            true => format!("{name}({a}, {b})"),
            // The inner brackets keep WGSL from taking `a < b >> c` for a template.
            false => format!("(({a}) {operator} ({b}))"),
        }
    }

    fn boolean(&mut self, ty: Ty, depth: usize) -> String {
        let syntax = self.syntax;
        match self.dice.below(9) {
            0 if syntax == Syntax::Glsl && ty.1 > 1 => {
                format!("not({})", self.expression(ty, depth))
            }
            0 => format!("(!{})", self.expression(ty, depth)),
            1 | 2 if ty == BOOL => {
                let operator = self.dice.pick(&["&&", "||", "==", syntax.either("&", "^^")]);
                format!(
                    "({} {operator} {})",
                    self.expression(ty, depth),
                    self.expression(ty, depth)
                )
            }
            3 if ty == BOOL => {
                let bools = Ty(Bool, 2 + self.dice.below(3));
                format!("{}({})", self.dice.pick(&["any", "all"]), self.expression(bools, depth))
            }
            4 => syntax.make(ty, &self.masked(Ty(Int, ty.1), depth, 1)),
            _ => self.comparison(ty, depth),
        }
    }
}
