//! Prints [`Steps`] as WGSL or as GLSL ES 3.00, so that a GPU computes what the CPU does. The text is
//! for compilers: people read a port.
//!
//! Each step is a variable, and so is each constant, since WGSL refuses a constant expression that
//! overflows or divides by 0.

use super::Language;
use super::expression::Expression;
use super::operations::{Operand, operation};
use super::spelling::Spelling;
use crate::ir::module::Scalar::{self, Bool, F16, F32, I32, U32};
use crate::ir::{Op, Precision, ROUNDS, Slot, Step, Steps};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The bool that holds after the statements if a loop was cut short.
pub const UNFINISHED: &str = "unfinished";

/// The function that gives an [`Op::Texel`], from the channel's number and the point. Its caller defines it.
pub const TEXEL: &str = "texel";

/// The built-ins of WGSL that GLSL ES 3.00 lacks. They go before the function that has the statements.
#[cfg(feature = "plot")]
pub const GLSL_BIT_FUNCTIONS: &str = include_str!("bits.glsl");

/// Spells scalars and steps in WGSL or in GLSL. GLSL has no halves, so there each is a rounded float.
#[derive(Clone, Copy)]
pub struct StepPrinter(pub Language);

impl StepPrinter {
    /// Statements that compute every step. `input` gives the expression for an argument of a
    /// format, and `output` the statement that stores a result from its variable and its format.
    pub fn statements(
        self,
        steps: &Steps,
        input: impl Fn(usize, Scalar) -> String,
        output: impl Fn(usize, &str, Scalar) -> String,
    ) -> String {
        let counters = [("rounds", U32), ("bits", U32), (UNFINISHED, Bool)];
        let mut lines: Vec<String> =
            counters.map(|(name, format)| self.declare(name, format, &self.zero(format))).into();
        for (slot, &format) in steps.formats.iter().enumerate() {
            lines.push(self.declare(&variable(slot), format, &self.zero(format)));
        }
        for (slot, (&step, &format)) in steps.list.iter().zip(&steps.formats).enumerate() {
            let opened = steps.loops.iter().filter(|own| own.body == slot);
            lines.extend(opened.map(|_| self.either("loop {", "for (;;) {").into()));
            let value = match step {
                Step::Input(index) => input(index, format),
                Step::Op(op, operands) => self.primitive(steps, op, operands, format),
                Step::Carried(first) => self.read(steps, first, format),
                Step::Integer(value) => self.constant(value as f64, format),
                Step::Constant(bits) if format.is_float() && !fits(bits, format) => {
                    lines.push(format!("bits = {bits}u;"));
                    self.convert(&self.float_of("bits"), F32, format)
                }
                Step::Constant(bits) => self.constant(f32::from_bits(bits).into(), format),
                Step::Loop(number) => {
                    self.end_loop(steps, number, &mut lines);
                    continue;
                }
            };
            lines.push(format!("{} = {value};", variable(slot)));
        }
        let results = steps.outputs.iter().enumerate();
        lines.extend(results.map(|(at, &slot)| output(at, &variable(slot), steps.formats[slot])));
        lines.iter().map(|line| format!("    {line}\n")).collect()
    }

    /// Whether a loop has ended is tested after it, since some drivers leave a long one by themselves.
    fn end_loop(self, steps: &Steps, number: usize, lines: &mut Vec<String>) {
        let own = &steps.loops[number];
        let again = self.read(steps, own.again, Bool);
        lines.push(format!("if (!{again} || rounds == {ROUNDS}u) {{ break; }}"));
        lines.push("rounds += 1u;".into());
        for &(slot, next) in &own.carried {
            let format = steps.formats[slot];
            lines.push(self.declare(
                &format!("next{slot}"),
                format,
                &self.read(steps, next, format),
            ));
        }
        lines.extend(
            own.carried.iter().map(|&(slot, _)| format!("{} = next{slot};", variable(slot))),
        );
        lines.push("}".into());
        lines.push(format!("{UNFINISHED} = {UNFINISHED} || {again};"));
    }

    fn primitive(self, steps: &Steps, op: Op, slots: [Slot; 3], format: Scalar) -> String {
        use Op::*;

        // The format that the operands are taken in, and that of the expression.
        let first = steps.formats[slots[0]];
        let taken = match op {
            Select => format,
            And | Or | Not => Bool,
            ToInt | ToUint | Bits | HalfBits | CopySign | QuantizeToHalf => F32,
            FromBits | FromHalfBits | CountOnes | ReverseBits | LowestBit => U32,
            _ => first,
        };
        let given = match op {
            _ if op.compares() => Bool,
            ToInt => I32,
            ToUint | Bits | HalfBits | HighestBit => U32,
            FromBits | FromHalfBits => F32,
            _ => taken,
        };
        let operands @ [a, b, c] = &slots.map(|slot| self.read(steps, slot, taken));
        let (zero, count) = (self.zero(taken), || self.read(steps, slots[1], U32));
        let by_zero =
            |result: &str, other: &str| self.select(&format!("{b} == {zero}"), result, other);
        // GLSL leaves `%` undefined for negative operands.
        let remainder = || format!("{a} - {b} * ({a} / {b})");
        let value = match op {
            Convert | Unset | After | Sample => a.clone(),
            Select => self.select(&self.read(steps, slots[0], Bool), b, c),
            Texel => format!("{TEXEL}(int({a}), vec2({b}, {c}))"),
            Square => format!("{a} * {a}"),
            Neg if taken == U32 => format!("0u - {a}"),
            Abs if taken == U32 => a.clone(),
            Sign if taken == U32 => format!("min({a}, 1u)"),
            Index => format!("max(min({a}, {b}), {zero})"),
            ToInt | ToUint => self.to_integer(a, given),
            ToShort => format!("({a} << 16u) >> 16u"),
            ToUshort => format!("{a} & 65535u"),
            Quotient => format!("{a} / {b}"),
            TotalQuotient => by_zero(a, &format!("{a} / {b}")),
            Remainder | StrictRemainder => remainder(),
            TotalRemainder => by_zero(&zero, &remainder()),
            BitAnd => format!("{a} & {b}"),
            BitOr => format!("{a} | {b}"),
            BitXor => format!("{a} ^ {b}"),
            ShiftLeft => format!("{a} << ({} & 31u)", count()),
            ShiftRight => format!("{a} >> ({} & 31u)", count()),
            CountOnes => format!("countOneBits({a})"),
            ReverseBits => format!("reverseBits({a})"),
            LowestBit => format!("firstTrailingBit({a})"),
            HighestBit if taken == I32 => {
                format!(
                    "firstLeadingBit({})",
                    self.convert(&format!("{a} ^ ({a} >> 31u)"), I32, U32)
                )
            }
            HighestBit => format!("firstLeadingBit({a})"),
            Bits => self.bits_of(a),
            FromBits => self.float_of(a),
            HalfBits => format!("{}(vec2({a}, 0.0))", self.either("pack2x16float", "packHalf2x16")),
            FromHalfBits => format!("{}({a}).x", self.either("unpack2x16float", "unpackHalf2x16")),
            CopySign => {
                let (size, sign) = (self.bits_of(a), self.bits_of(b));
                self.float_of(&format!("({size} & 0x7fffffffu) | ({sign} & 0x80000000u)"))
            }
            _ => self.common(op, taken, &operands[..op.arity()]),
        };
        // What GLSL has computed from halves is no half yet.
        self.convert(
            &value,
            if given == F16 && self.0 != Language::Wgsl { F32 } else { given },
            format,
        )
    }

    /// An operation that formulas have too.
    fn common(self, op: Op, format: Scalar, operands: &[String]) -> String {
        let (language, precision) = (self.0, format.precision());
        let spelling = Spelling { language, prefix: String::new(), precision };
        let spelled = |text: &String| Operand { text: Expression::atom(text), scalar: None };
        let operands: Vec<Operand> = operands.iter().map(spelled).collect();
        operation(&spelling, op, 1, &operands).flat()
    }

    fn read(self, steps: &Steps, slot: Slot, format: Scalar) -> String {
        self.convert(&variable(slot), steps.formats[slot], format)
    }

    /// A value in another format. An integer keeps its bits as the other kind of integer.
    pub fn convert(self, value: &str, from: Scalar, to: Scalar) -> String {
        match to {
            _ if from == to => value.into(),
            F16 if self.0 != Language::Wgsl => {
                format!("unpackHalf2x16(packHalf2x16(vec2({value}))).x")
            }
            _ => self.cast(value, to),
        }
    }

    /// A value of any type, as the type that holds this format.
    pub fn cast(self, value: &str, to: Scalar) -> String {
        format!("{}({value})", self.ty(to))
    }

    /// An f32 rounded towards 0, and held to the format's limits.
    pub fn to_integer(self, float: &str, format: Scalar) -> String {
        let limits = format.limits();
        let within = self.cast(&format!("max({float}, {:?})", limits.low), format);
        let is_past = format!("{float} >= {:?}", limits.high + 1.0);
        self.select(&is_past, &self.constant(limits.high, format), &within)
    }

    /// The unsigned integer that has the bits of an f32.
    pub fn bits_of(self, float: &str) -> String {
        format!("{}({float})", self.either("bitcast<u32>", "floatBitsToUint"))
    }

    /// The f32 that has the bits of an unsigned integer.
    pub fn float_of(self, bits: &str) -> String {
        format!("{}({bits})", self.either("bitcast<f32>", "uintBitsToFloat"))
    }

    fn select(self, mask: &str, yes: &str, no: &str) -> String {
        match self.0 {
            Language::Wgsl => format!("select({no}, {yes}, {mask})"),
            _ => format!("({mask} ? {yes} : {no})"),
        }
    }

    /// A number that the format holds.
    fn constant(self, value: f64, format: Scalar) -> String {
        match format {
            Bool => format!("{}", value == 1.0),
            U32 => format!("{}u", value as u32),
            // The least has no literal, since its negation is too large.
            I32 if value == f64::from(i32::MIN) => format!("{}(-2147483647 - 1)", self.ty(I32)),
            I32 => format!("{}{}", value as i32, self.either("i", "")),
            F16 => format!("{:?}{}", Precision::Half.nearest(value), self.either("h", "")),
            F32 => format!("{:?}{}", value as f32, self.either("f", "")),
        }
    }

    fn zero(self, format: Scalar) -> String {
        self.constant(0.0, format)
    }

    fn declare(self, name: &str, format: Scalar, value: &str) -> String {
        match self.0 {
            Language::Wgsl => format!("var {name}: {} = {value};", self.ty(format)),
            _ => format!("{} {name} = {value};", self.ty(format)),
        }
    }

    fn ty(self, format: Scalar) -> &'static str {
        match format {
            Bool => "bool",
            I32 => self.either("i32", "int"),
            U32 => self.either("u32", "uint"),
            F16 => self.either("f16", "float"),
            F32 => self.either("f32", "float"),
        }
    }

    fn either(self, wgsl: &'static str, glsl: &'static str) -> &'static str {
        if self.0 == Language::Wgsl { wgsl } else { glsl }
    }
}

fn variable(slot: Slot) -> String {
    format!("s{slot}")
}

/// Whether the f32 that has these bits is finite in a format.
fn fits(bits: u32, format: Scalar) -> bool {
    format.precision().nearest(f32::from_bits(bits).into()).is_finite()
}
