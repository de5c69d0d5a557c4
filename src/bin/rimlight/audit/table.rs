//! Prints an audit as a table, with a row for each function.

use super::diagnostic::Kind;
use super::reading::shown_path;
use super::report::{Report, Row};
use crate::streams::say;
use std::io::{self, Write};

pub fn print(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(["function", "verdict", "line", "witness", "file", "kind"])?;
    for Row { name, verdict, tells_domain, .. } in &report.rows {
        let [domain, sources] = &verdict.domain;
        let details = [("for", domain), ("from", sources), ("if", &verdict.limits)];
        for (label, text) in details.iter().filter(|own| *tells_domain && !own.1.is_empty()) {
            say(format_args!("{name}: {label} {text}"));
        }
        let (file, line) = verdict
            .place
            .clone()
            .map_or((verdict.path.clone(), String::new()), |own| (own.0, own.1.to_string()));
        if verdict.finding.is_none() && !verdict.message.is_empty() {
            say(format_args!(
                "{name}: {file}{}{line}: {}",
                if line.is_empty() { "" } else { ":" },
                verdict.message
            ));
        }
        let witness = verdict.witness.as_ref().filter(|_| verdict.kind >= Kind::Imprecise);
        writer.write_record([
            name.as_str(),
            &verdict.kind.name(),
            if verdict.kind == Kind::Finite { "" } else { &line },
            witness.map_or("", |own| &own.0),
            &shown_path(&file),
            verdict.finding.as_ref().map_or("", |own| own.kind),
        ])?;
    }
    writer.flush()
}
