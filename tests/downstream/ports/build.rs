//! Writes `programs.rs`: the port of each program, and what its original gives for some rows.

#[path = "../../engines/random"]
#[allow(dead_code, reason = "the engines' tests use the rest")]
mod random {
    pub mod dice;
    mod expression;
    pub mod generator;
    mod hazard;
    mod statement;
    pub mod syntax;
}

use random::{dice::Dice, generator::Program, syntax::Syntax};
use rimlight::catalog::{Backend, Scalar};
use rimlight::read::Reader;
use std::{env, error::Error, fs, path::PathBuf};

const PROGRAMS: u64 = 12;
const STATEMENTS: usize = 12;
const ROWS: usize = 61;

fn setting(name: &str) -> Option<u64> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().map(|text| text.parse().expect(name))
}

/// The arguments `n`, `a`, `u` and `x`.
fn row(dice: &mut Dice) -> [f64; 4] {
    let (signed, unsigned) = (dice.awkward_word().cast_signed(), dice.awkward_word());
    let quarters = f64::from(dice.between(-24, 24));
    [dice.between(0, 4).into(), signed.into(), unsigned.into(), quarters / 4.0]
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let first = setting("RIMLIGHT_SEED").unwrap_or(0);
    let mut programs: Vec<(String, String)> =
        [("rare.metal", include_str!("rare.metal")), ("rare.wgsl", include_str!("rare.wgsl"))]
            .map(|(name, text)| (name.into(), text.into()))
            .into();
    for seed in first..first + setting("RIMLIGHT_PROGRAMS").unwrap_or(PROGRAMS) {
        let syntax = [Syntax::Wgsl, Syntax::Glsl][seed as usize % 2];
        let name = format!("seed_{seed}.{}", syntax.either("wgsl", "glsl"));
        programs.push((name, Program::new(syntax, seed, STATEMENTS).text()));
    }

    let (mut modules, mut cases) = (String::new(), String::new());
    for (name, text) in programs {
        let (path, module) = (folder.join(&name), name.replace('.', "_"));
        fs::write(&path, text)?;
        let whole = Reader::new().open(&path)?.function("whole")?;
        fs::write(folder.join(format!("{module}.rs")), rimlight::shaders::rust([&whole])?)?;
        modules += &format!("mod {module} {{ include!(\"{module}.rs\"); }}\n");

        let (mut dice, mut rows) = (Dice(first), Vec::new());
        for _ in 0..ROWS {
            let row = row(&mut dice);
            rows.push((row, Scalar.evaluate_exact(&whole, &row)?[..2].to_vec()));
        }
        cases += &format!("check::<{module}::whole>({path:?}, &{rows:?}),\n");
    }
    let text = format!("{modules}fn outcomes() -> Vec<bool> {{ vec![\n{cases}] }}\n");
    Ok(fs::write(folder.join("programs.rs"), text)?)
}
