//! Runs the Metal file as C++. That checks its formulas, and not that Apple's compiler takes it.

use crate::harness::{Call, Compiler, Run, branches, most_outputs};
use crate::tools;
use rimlight::shaders::Language;
use std::fs::{self, File};
use std::process::Command;

pub const CLANG: Compiler = Compiler {
    name: "metal",
    language: Language::Metal,
    compile: |library, calls| compile(&[], library, calls),
};

/// Metal's default: the compiler regroups, factors and fuses, and subnormals are flushed.
pub const FAST_MATH: Compiler = Compiler {
    name: "metal with fast math",
    language: Language::Metal,
    compile: |library, calls| {
        // x86 would divide by refining an estimate, which misses Metal's 2.5 ULP near underflow.
        let machine: &[&str] = match cfg!(target_arch = "x86_64") {
            true => &["-march=native", "-mrecip=none"],
            false => &["-ffp-contract=fast"],
        };
        compile(&[&["-O2", "-ffast-math"], machine].concat(), library, calls)
    },
};

fn compile<'a>(optimisations: &[&str], library: &str, calls: &'a [Call]) -> Run<'a> {
    let main = format!(
        "#include <stdio.h>
        #define RL_FRAGMENT
        {library}
        #define given(i) row[i]
        int main(int, char **arguments) {{
            unsigned which, inputs, outputs;
            sscanf(arguments[1], \"%u %u %u\", &which, &inputs, &outputs);
            float row[{}], found[{}];
            while (fread(row, sizeof(float), inputs, stdin) == inputs) {{
                {}
                fwrite(found, sizeof(float), outputs, stdout);
            }}
        }}\n",
        calls.iter().map(|call| call.function.inputs()).max().unwrap(),
        most_outputs(calls),
        branches(calls)
    );
    let files = [("main.cpp", &*main), ("metal_stdlib", include_str!("metal_stdlib"))];
    let folder = tools::folder(&files);
    // Metal is C++14 without doubles.
    let options = "-std=c++14 -Wall -Wdouble-promotion -Werror -I. main.cpp -o main -lm";
    tools::run(
        Command::new("clang").current_dir(&folder).args(optimisations).args(options.split(' ')),
    );
    Box::new(move |which, rows| {
        let (function, input) = (calls[which].function, folder.path().join("rows"));
        fs::write(&input, bytemuck::cast_slice(rows)).unwrap();
        let mut program = Command::new(folder.path().join("main"));
        program.arg(format!("{which} {} {}", function.inputs(), function.outputs()));
        Ok(tools::floats(&tools::run(program.stdin(File::open(input).unwrap()))))
    })
}
