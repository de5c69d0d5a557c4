//! Runs a random program's own text on the GPU, and a test on many seeds.

use super::direct;
use super::generator::PARAMETERS;
use super::syntax::{FLOAT, Shape, Syntax, Ty, UINT};
use crate::harness::Call;
use crate::vulkan;
use rimlight::catalog::{Backend, Function};
use rimlight::read::Reader;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex};

/// A row of arguments, in the order of [`PARAMETERS`].
pub type Row = [f32; 4];

/// A function of some text, in the language of this ending.
pub fn read(ending: &str, text: &str, name: &str) -> Function {
    let file = Reader::new().parse(format!("random.{ending}"), text);
    file.and_then(|file| file.function(name)).unwrap_or_else(|why| panic!("{why}\n{text}"))
}

/// What a function that returns four unsigned integers below 2¹⁶ gives on the GPU.
pub fn on_gpu(syntax: Syntax, text: &str, name: &str, rows: &[Row]) -> Vec<[u32; 4]> {
    // The harness needs a function only for the lengths of its rows.
    static FOUR_TO_FOUR: LazyLock<Function> =
        LazyLock::new(|| read("glsl", "vec4 f(vec4 v) { return v; }", "f"));
    let arguments = [0, 1, 2, 3].map(|at| syntax.make(PARAMETERS[at].1, &format!("given({at})")));
    let call = format!("{name}({})", arguments.join(", "));
    let mut statements = syntax.variable("four", &Shape::Plain(Ty(UINT.0, 4)), &call);
    for at in 0..4 {
        statements += &format!("found[{at}] = {};", syntax.make(FLOAT, &format!("four[{at}]")));
    }
    let calls = [Call { function: &FOUR_TO_FOUR, statements }];
    let backend = syntax.either(vulkan::WGSL, direct::GLSL).load(text, &calls);
    let results = backend.evaluate(&FOUR_TO_FOUR, rows.as_flattened()).unwrap();
    results.as_chunks().0.iter().map(|four| four.map(|half| half as u32)).collect()
}

/// Runs a test for each seed, on all cores. It fails at the end, with the seeds that failed.
pub fn for_seeds<T: Send>(usual_count: u64, test: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let setting =
        |name: &str| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let first = setting("RIMLIGHT_SEED").unwrap_or(0);
    let end = first + setting("RIMLIGHT_PROGRAMS").unwrap_or(usual_count);
    let (next, passed, failed) = (AtomicU64::new(first), Mutex::new(vec![]), Mutex::new(vec![]));
    let work = || {
        let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for seed in seeds.take_while(|&seed| seed < end) {
            match catch_unwind(AssertUnwindSafe(|| test(seed))) {
                Ok(outcome) => passed.lock().unwrap().push(outcome),
                Err(_) => failed.lock().unwrap().push(seed),
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "these values of RIMLIGHT_SEED fail: {failed:?}");
    passed.into_inner().unwrap()
}

/// A program's text, which is left in a file if a test fails while this is alive.
pub struct Evidence<'a> {
    pub name: String,
    pub text: &'a str,
}

impl Drop for Evidence<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let path = std::env::temp_dir().join(format!("rimlight-{}", self.name));
            match std::fs::write(&path, self.text) {
                Ok(()) => eprintln!("the program is in {}", path.display()),
                Err(_) => eprintln!("{}", self.text),
            }
        }
    }
}
