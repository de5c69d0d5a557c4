//! The compute shader that runs a function on each row, and the words that it reads and writes.
//!
//! An integer is its own word, and a float has the bits of an f32. A row of results has one more word,
//! which is 1 if a loop was cut short.

use crate::catalog::{Error, Function, Target};
use crate::ir::module::Scalar::{self, F32, U32};
use crate::ir::{Language, Rounding};
use crate::languages::print::Printer;
use crate::languages::print::steps::{StepPrinter, UNFINISHED};
use std::format;
use std::string::String;
use std::vec::Vec;

pub const WORKGROUP: usize = 64;

const PRINTER: StepPrinter = StepPrinter(Language::Wgsl);

/// A shader that computes a function's steps.
pub fn of_steps(function: &Function) -> String {
    let mut body = PRINTER.statements(function.steps(Target::Gpu), load, store);
    body += &store(function.outputs(), &format!("u32({UNFINISHED})"), U32);
    shader(function, "", &body)
}

/// A shader that calls the function `name` of `source`, which has the parameters of `function`. With no
/// name, it calls `function` as that is printed.
pub fn of_call(function: &Function, source: &str, name: Option<&str>) -> Result<String, Error> {
    let formats = function.input_formats();
    let input = |index: usize| load(index, formats[index].computed_in(function.precision()));
    let (mut body, results) = Printer::call_as(function, (source, name), input)?;
    for (index, (result, format)) in results.iter().zip(function.output_formats()).enumerate() {
        // The source's result is converted, since it may have another type than the function's.
        body += &match format.is_integer() {
            true => store(index, &format!("u32({})", PRINTER.cast(result, format)), U32),
            false => store(index, &PRINTER.cast(result, F32), F32),
        };
    }
    Ok(shader(function, source, &body))
}

/// The source comes first, so that an error's line number is the user's own.
fn shader(function: &Function, source: &str, body: &str) -> String {
    let enable = if function.has_halves() { "enable f16; " } else { "" };
    format!(
        "{enable}{source}\n\
         @group(0) @binding(0) var<storage, read> rimlight_inputs: array<u32>;\n\
         @group(0) @binding(1) var<storage, read_write> rimlight_outputs: array<u32>;\n\
         @compute @workgroup_size({WORKGROUP})\n\
         fn rimlight_main(@builtin(global_invocation_id) rimlight_id: vec3u) {{\n\
         let rimlight_in = rimlight_id.x * {};\n\
         let rimlight_out = rimlight_id.x * {};\n\
         if rimlight_in >= arrayLength(&rimlight_inputs) {{ return; }}\n\
         {body}}}\n",
        function.inputs(),
        result_words(function),
    )
}

fn load(index: usize, format: Scalar) -> String {
    let word = format!("rimlight_inputs[rimlight_in + {index}]");
    match format.is_integer() {
        true => PRINTER.convert(&word, U32, format),
        false => PRINTER.convert(&PRINTER.float_of(&word), F32, format),
    }
}

fn store(index: usize, value: &str, format: Scalar) -> String {
    let word = match format.is_integer() {
        true => PRINTER.convert(value, format, U32),
        false => PRINTER.bits_of(&PRINTER.convert(value, format, F32)),
    };
    format!("rimlight_outputs[rimlight_out + {index}] = {word};")
}

/// The length of a row of results, in words.
pub fn result_words(function: &Function) -> usize {
    function.outputs() + 1
}

/// Rows of arguments as words.
pub fn encode(function: &Function, rows: &[impl Copy + Into<f64>]) -> Vec<u32> {
    let word = |(x, format): (f64, &Scalar)| format.bits(x);
    rows.iter().map(|&x| x.into()).zip(function.input_formats().iter().cycle()).map(word).collect()
}

/// Appends the results that these words hold for these rows of arguments.
///
/// # Errors
///
/// If a loop was cut short.
pub fn decode(
    function: &Function,
    rows: &[impl Copy + Into<f64>],
    words: &[u32],
    results: &mut Vec<f64>,
) -> Result<(), Error> {
    let formats = function.output_formats();
    let number = |(&word, format): (&u32, &Scalar)| format.of_bits(word);
    let rows = rows.chunks_exact(function.inputs());
    for (row, words) in rows.zip(words.chunks_exact(result_words(function))) {
        if words[formats.len()] != 0 {
            // The CPU says which loop passes the limit.
            function.interpret(Rounding::Nearest, row)?;
            return Err(Error::new(format!(
                "a loop of `{}` ends on the CPU, but not on this GPU: it rounds in another way, or \
                 its driver allows fewer rounds",
                function.name()
            )));
        }
        results.extend(words.iter().zip(&formats).map(number));
    }
    Ok(())
}
