//! `rimlight compare`.

use crate::lookup::{self, Lookup};
use crate::precision::{Choice, Domains, PrecisionName, Safety};
use crate::streams::IgnoreBrokenPipe;
use crate::{Outcome, arguments, values};
use rimlight::catalog::{Error, Function};
use rimlight::check::{self, Compare, Difference};
use std::io::{self, Write};

/// Say whether two functions are the same: yours and one of rimlight's, or a shader and its port
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rimlight compare toon.gdshader:toon_rim toon.hlsl:toon_rim
  rimlight compare mobile.frag:schlick fresnel_schlick --map cosine=cos_theta f90=1
  rimlight compare shade_cel shade_cel --precision single,mixed")]
pub struct Args {
    /// A function
    first: String,
    /// Another, with as many results
    second: String,
    /// The values of a parameter of either: NAME=LOW:HIGH, NAME=unit or NAME=VALUE
    #[arg(value_name = "NAME=DOMAIN")]
    domains: Vec<String>,
    /// Pair a parameter of one with a parameter of the other; may be repeated [default: by name,
    /// then by role]
    #[arg(long, value_name = "NAME=NAME")]
    map: Vec<String>,
    /// How far apart the results may be [default: as far as rounding explains]
    #[arg(long, value_name = "ABSOLUTE", value_parser = values::tolerance, allow_hyphen_values = true)]
    tolerance: Option<f64>,
    /// The number of samples
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    samples: u32,
    /// Which floats are halves, in both functions or in each. In mixed precision the tolerance and the domains
    /// also say what is safe
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        default_value = "single",
        value_name = "PRECISION[,PRECISION]"
    )]
    precision: Vec<PrecisionName>,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let names = [self.first.clone(), self.second.clone()];
        let functions = self.lookup.each(&names)?;
        let precisions = match self.precision[..] {
            [both] => [both; 2],
            [first, second] => [first, second],
            _ => return Err("give one precision, or one for each of the two functions".into()),
        };
        let first = &self.in_precision(functions[0], precisions[0])?;
        let second = &self.in_precision(functions[1], precisions[1])?;
        let mut compare = Compare::new(first, second).samples(self.samples as usize);
        compare = self.tolerance.into_iter().fold(compare, Compare::tolerance);
        for pair in &self.map {
            let (one, other) = pair.split_once('=').ok_or("write --map NAME=NAME")?;
            compare = compare.map(one, other)?;
        }
        for pair in &self.domains {
            let (name, text) = arguments::split_pair(pair);
            let owner = lookup::with_parameter(name, functions.iter().copied())?[0];
            compare = compare.given(name, arguments::domain(owner.parameter(name)?, text)?);
        }
        let difference = compare.run()?;
        print(
            &difference,
            &names,
            [first, second],
            self.tolerance,
            &mut IgnoreBrokenPipe::new(out),
        )?;
        Ok(difference.same)
    }

    fn in_precision(&self, function: &Function, name: PrecisionName) -> Result<Function, Error> {
        let is_own = |pair: &&String| function.parameter(arguments::split_pair(pair).0).is_ok();
        let domains = Domains { pairs: self.domains.iter().filter(is_own).cloned().collect() };
        let choice = Choice { name, safety: Safety { domains, tolerance: self.tolerance } };
        Ok(choice.apply(vec![function.clone()])?.remove(0))
    }
}

fn describe(check::Lookup { parameter, kind, place, coordinates, .. }: &check::Lookup) -> String {
    let digits = |&x: &f64| if x.fract() == 0.0 { x.to_string() } else { values::listed(&[x]) };
    match coordinates.iter().map(digits).collect::<Vec<String>>().join(",") {
        none if none.is_empty() => {
            format!("{place}: `{parameter}` ({kind}) is looked up fewer times")
        }
        at => format!("{place}: `{parameter}` ({kind}) is looked up at {at}"),
    }
}

fn print(
    difference: &Difference,
    names: &[String; 2],
    functions: [&Function; 2],
    tolerance: Option<f64>,
    out: &mut impl Write,
) -> io::Result<()> {
    let Difference { same, largest, rows, results, pairs, compared, undefined, .. } = difference;
    let integers = functions.map(Function::integer_outputs);
    let is_unequal =
        |at: usize| integers[0][at] && integers[1][at] && results[0][at] != results[1][at];
    let allowed = match tolerance {
        _ if !same && (0..results[0].len()).any(is_unequal) => {
            "0, since integers must be equal".into()
        }
        Some(tolerance) => format!("the tolerance of {tolerance:e}"),
        None => "what rounding explains".into(),
    };
    let (verdict, relation) = if *same { ("same", "within") } else { ("different", "beyond") };
    if let Some(lookups) = &difference.lookups {
        writeln!(out, "different: the two do not look up the same coordinates")?;
        lookups.iter().try_for_each(|lookup| writeln!(out, "  {}", describe(lookup)))?;
    } else {
        writeln!(
            out,
            "{verdict}: the largest difference in {compared} samples is {largest:.3e}, {relation} {allowed}"
        )?;
    }
    for side in 0..2 {
        let row = functions[side].format_row(&rows[side]);
        writeln!(
            out,
            "  {} {row} gives {}",
            names[side],
            values::results(functions[side], &results[side])
        )?;
    }
    let pairs: Vec<String> =
        pairs.iter().filter(|[a, b]| a != b).map(|pair| pair.join("=")).collect();
    if !pairs.is_empty() {
        writeln!(out, "paired: {}", pairs.join(" "))?;
    }
    for (name, count) in names.iter().zip(undefined).filter(|own| *own.1 > 0) {
        writeln!(
            out,
            "left out: {count} samples where {name} is undefined or too unstable for an error \
             bound; if `rimlight audit` finds it finite, they are only unstable"
        )?;
    }
    if !same && undefined[0] != undefined[1] {
        writeln!(
            out,
            "if one has a guard that the other lacks, compare outside it: NAME=0.0001:1"
        )?;
    }
    Ok(())
}
