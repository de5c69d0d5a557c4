//! Statements that may be undefined, each with a test in the shader's own language of whether it is.

use super::generator::{Generator, PARAMETERS, Program};
use super::syntax::{FLOAT, INT, Shape, Syntax, Ty, UINT};

/// A statement for one place in a program. It depends on the integer `h` and the float `y`.
#[derive(Clone)]
pub struct Hazard {
    /// The line that it goes before.
    line: usize,
    /// What declares `h` and `y`, and the condition under which the statement is run.
    setup: String,
    guard: String,
    statement: String,
    is_undefined: String,
}

impl Generator {
    /// An integer that is often in a small range, which an audit may be able to prove.
    fn narrow(&mut self) -> String {
        let value = self.expression(INT, 1);
        let narrow = match self.dice.below(8) {
            0 => format!("({value} & 7)"),
            1 => format!("({value} >> 29u)"),
            2 => self.clamped(INT, &value, -2, 5),
            3 => format!("{}({value})", self.syntax.either("firstLeadingBit", "findMSB")),
            4 | 5 => self.expression(INT, 0),
            _ => self.expression(INT, 2),
        };
        format!("{narrow} + {}", self.syntax.number(INT, self.dice.between(-2, 4)))
    }

    /// Notes a hazard that could go before the next line.
    pub fn add_hazard(&mut self) {
        let syntax = self.syntax;
        let (h, y) = (self.narrow(), self.bounded(FLOAT, 2));
        let y = format!("{y} + {}", syntax.number(FLOAT, self.dice.between(-1, 4)));
        let setup = syntax.variable("h", &Shape::Plain(INT), &h)
            + &syntax.variable("y", &Shape::Plain(FLOAT), &y);
        let guards = ["h > 0", "h >= 0", "h != 0", "h < 4", "h >= 0 && h <= 4", "y > 0.0", "n > 1"];
        let guard = if self.dice.one_in(2) { "true" } else { self.dice.pick(&guards) }.into();

        let float = |value: &str| format!("trace += {};", syntax.bits(UINT, value));
        let integer = |value: &str| format!("trace += {};", syntax.make(UINT, value));
        let list = syntax.shape(&Shape::Array(Shape::Plain(INT).into(), 4));
        let list = format!("{} list = {list}(n, a, 5, 6);", syntax.either("var", &list));
        let small = syntax.make(FLOAT, "clamp(h, -99, 99)");
        let (half, scale) = syntax.either(("let w: f16 = f16", "h"), ("mediump float w = ", ""));
        let product = syntax.make(FLOAT, "z");
        let product = format!(
            "{half}({small}); {} z = w * 8192.0{scale}; {}",
            syntax.either("let", "mediump float"),
            float(&product)
        );
        let mut kinds = vec![
            (float(&format!("1.0 / {}", syntax.make(FLOAT, "h"))), "h == 0"),
            (float("1.0 / floor(y)"), "floor(y) == 0.0"),
            (float("sqrt(y)"), "y < 0.0"),
            (float("log2(floor(y))"), "floor(y) <= 0.0"),
            (list.clone() + &integer("list[h]"), "h < 0 || h > 3"),
            (list + "list[h] = 2;" + &integer("list[n & 3]"), "h < 0 || h > 3"),
            (product, "h <= -8 || h >= 8"),
        ];
        if syntax == Syntax::Glsl {
            let unset = |writes: &str, read: &str| format!("{writes} {}", integer(read));
            kinds.extend([
                (integer("(a & 255) / h"), "h == 0"),
                (integer("h % 3"), "h < 0"),
                (integer("u % uint(h)"), "h == 0"),
                (integer("u << h"), "h < 0 || h > 31"),
                (integer("floor(y)"), "y < 0.0"),
                (unset("int w; if (h > 0) { w = a; }", "w"), "h <= 0"),
                (unset("int w; for (int j = 0; j < min(h, 3); j++) { w = j; }", "w"), "h <= 0"),
                (unset("ivec4 w; w.xy = ivec2(a); w[h & 3] = 1;", "w.z"), "(h & 3) != 2"),
            ]);
        }
        let (statement, is_undefined) = self.dice.pick(&kinds);
        let (line, is_undefined) = (self.lines.len(), is_undefined.into());
        self.hazards.push(Hazard { line, setup, guard, statement, is_undefined });
    }
}

impl Hazard {
    fn inserted(&self, program: &Program, statement: &str) -> String {
        let mut lines = program.lines.clone();
        lines.insert(
            self.line,
            format!("{{ {}\nif ({}) {{\n{statement} }} }}", self.setup, self.guard),
        );
        lines.join("\n") + "\n"
    }

    /// The program with the statement in it.
    pub fn text(&self, program: &Program) -> String {
        let enable = if self.statement.contains("f16") { "enable f16;\n" } else { "" };
        enable.to_owned() + &self.inserted(program, &self.statement)
    }

    /// The program with a division in the statement's place, which is by 0 where `h` has this value.
    pub fn aimed_at(&self, program: &Program, h: i32) -> String {
        let syntax = program.syntax;
        let divisor = syntax.make(FLOAT, &format!("h - {}", syntax.number(INT, h)));
        self.inserted(
            program,
            &format!("trace += {};", syntax.bits(UINT, &format!("1.0 / {divisor}"))),
        )
    }

    /// The program with the test in the statement's place. Its function `watch` gives whether the
    /// statement would have been undefined, whether it was reached, and the halves of the last `h`.
    pub fn twin(&self, program: &Program) -> String {
        let (syntax, ty) = (program.syntax, Ty(UINT.0, 4));
        let global = syntax.typed("seen", &Shape::Plain(ty));
        let global =
            format!("{}{global} = {};", syntax.either("var<private> ", ""), syntax.number(ty, 0));
        let word = syntax.make(UINT, "h");
        let test = format!(
            "if ({}) {{ seen.x = 1u; }} seen.y = 1u; seen.z = {word} >> 16u; seen.w = {word} & 65535u;",
            self.is_undefined
        );
        let parameters = PARAMETERS.map(|(name, ty)| syntax.typed(name, &Shape::Plain(ty)));
        let head = syntax.head("watch", &parameters.join(", "), ty);
        format!(
            "{global}\n{}{head} whole(n, a, u, x); return seen; }}\n",
            self.inserted(program, &test)
        )
    }
}
