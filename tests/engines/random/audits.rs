//! The audit's verdicts on programs that may be undefined, judged by a twin that the GPU runs.

use super::dice::Dice;
use super::generator::{PARAMETERS, Program};
use super::hazard::Hazard;
use super::run::{Evidence, Row, for_seeds, on_gpu, read};
use super::syntax::Syntax;
use rimlight::audit::{Audit, Domain, Verdict};
use rimlight::catalog::Function;

const STATEMENTS: usize = 6;

/// The least and the greatest of each argument.
struct Ranges([(f32, f32); 4]);

impl Ranges {
    fn new(dice: &mut Dice) -> Self {
        let starts =
            [dice.between(0, 2), dice.between(-6, 3), dice.between(0, 30), dice.between(-3, 3)];
        Self(starts.map(|start| (start as f32, (start + dice.between(0, 2)) as f32)))
    }

    /// All the integers, with the float at each quarter.
    fn rows(&self) -> Vec<Row> {
        let mut rows = vec![[0.0; 4]];
        for (at, (low, high)) in self.0.into_iter().enumerate() {
            let step = if at == 3 { 0.25 } else { 1.0 };
            let along = |mut row: Row| {
                (0..=((high - low) / step) as usize).map(move |count| {
                    row[at] = low + count as f32 * step;
                    row
                })
            };
            rows = rows.into_iter().flat_map(along).collect();
        }
        rows
    }

    fn audit<'a>(&self, function: &'a Function) -> Audit<'a> {
        let ranges = PARAMETERS.iter().zip(self.0);
        ranges.fold(Audit::new(function), |audit, ((name, _), (low, high))| {
            audit.given(name, Domain::Range(low..=high)).unwrap()
        })
    }
}

/// Judges the audits of one program. It gives the verdict on its hazard, and whether the twin met a fault.
/// `text` gives what is audited.
fn judge(seed: u64, text: fn(&Hazard, &Program) -> String) -> (Verdict, bool) {
    let syntax = [Syntax::Wgsl, Syntax::Glsl][seed as usize % 2];
    let (program, mut dice) = (Program::new(syntax, seed, STATEMENTS), Dice(!seed));
    let (hazard, ranges) = (dice.pick(&program.hazards), Ranges::new(&mut dice));
    let (text, ending) = (text(&hazard, &program), syntax.either("wgsl", "glsl"));
    let _evidence = Evidence { name: format!("audit-{seed}.{ending}"), text: &text };
    let function = read(ending, &text, "whole");
    let audit = ranges.audit(&function);
    let (verdict, mut rows) = (audit.run(), ranges.rows());
    let case = format!("seed {seed}, over {}", audit.domain());

    let grid = rows.len();
    if let Verdict::Undefined(finding) = &verdict {
        assert!(audit.admits(&finding.witness), "{case}: {finding:?} is outside the domain");
        assert!(audit.at(&finding.witness).is_some(), "{case}: {finding:?} is not met again");
        rows.push(finding.witness[..].try_into().unwrap());
    }
    let seen = on_gpu(syntax, &hazard.twin(&program), "watch", &rows);
    let fault = rows.iter().zip(&seen).find(|(_, seen)| seen[0] == 1).map(|(row, _)| row);
    match &verdict {
        Verdict::Finite => assert_eq!(fault, None, "{case}: a false `finite`"),
        Verdict::Undefined(finding) => assert_eq!(seen[grid][0], 1, "{case}: a false {finding:?}"),
        Verdict::Undecided(_) => {}
        other => panic!("{case}: nothing is guessed or accepted, but the verdict is {other:?}"),
    }
    for at in [(); 6].map(|()| dice.below(grid)) {
        let (row, finding) = (rows[at], audit.at(&rows[at]));
        assert_eq!(finding.is_some(), seen[at][0] == 1, "{case}: {finding:?} at {row:?}");
    }

    // An audit that takes the range of `h` for any narrower than it is misses one of these divisions.
    let reached = seen[..grid].iter().filter(|seen| seen[1] == 1);
    let values: Vec<i32> = reached.map(|seen| (seen[2] << 16 | seen[3]) as i32).collect();
    let end = if dice.one_in(2) { values.iter().min() } else { values.iter().max() };
    if let Some(&h) = end {
        let text = hazard.aimed_at(&program, h);
        let _evidence = Evidence { name: format!("aimed-{seed}.{ending}"), text: &text };
        let verdict = ranges.audit(&read(ending, &text, "whole")).run();
        assert_ne!(verdict, Verdict::Finite, "{case}: `h` can be {h}");
    }
    (verdict, fault.is_some())
}

#[test]
fn no_verdict_is_false() {
    let all = for_seeds(40, |seed| judge(seed, Hazard::text));
    let finite = all.iter().filter(|(verdict, _)| *verdict == Verdict::Finite).count();
    let undefined = all.iter().filter(|own| matches!(own.0, Verdict::Undefined(_))).count();
    let faulty = all.iter().filter(|(_, has_fault)| *has_fault).count();
    let counts =
        format!("of {}: {finite} finite, {undefined} undefined, {faulty} faulty", all.len());
    println!("{counts}");
    assert!(finite >= all.len() / 4 && undefined >= all.len() / 10, "too few verdicts {counts}");
}

#[test]
#[should_panic(expected = "a false `finite`")]
fn an_audit_that_does_not_see_the_hazard_fails() {
    for seed in 0..40 {
        judge(seed, |_, program| program.text());
    }
}
