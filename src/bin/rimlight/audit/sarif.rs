//! Prints an audit as SARIF 2.1.0.

use super::Policy;
use super::diagnostic::{Diagnostic, Kind};
use super::report::Report;
use crate::config::{identity, shortened};
use crate::streams::say;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::io::{self, Write};

pub fn print(out: &mut impl Write, report: &Report, policy: &Policy) -> io::Result<()> {
    let is_listed = |own: &&Diagnostic| {
        policy.fails(own.kind)
            || policy.show.contains(&own.kind)
            || own.kind >= Kind::Assumed && policy.shows(own.kind, own.asked)
    };
    let listed: Vec<&Diagnostic> = report.diagnostics.iter().filter(is_listed).collect();
    // A job's log shows only standard error.
    for own in listed.iter().filter(|own| policy.fails(own.kind) && !own.is_known) {
        let place = own.place.as_ref().map(|(file, line)| format!("{file}:{line}"));
        say(format_args!(
            "{}: {}: {}",
            place.as_ref().unwrap_or(&own.name),
            own.kind.name(),
            own.message
        ));
    }
    let rules: BTreeSet<String> = listed.iter().map(|own| own.rule()).collect();
    let rule =
        |id: &String| json!({ "id": id, "shortDescription": { "text": id.replace('-', " ") } });
    let notes = report.notes.iter().map(|text| ("note", text.clone()));
    let notes = notes.chain(report.mistakes.iter().map(|why| ("error", why.to_string())));
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "rimlight",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.iter().map(rule).collect::<Value>(),
            } },
            "invocations": [{
                "executionSuccessful": report.mistakes.is_empty(),
                "toolExecutionNotifications":
                    notes.map(|(level, text)| json!({ "level": level, "message": message(&text) })).collect::<Value>(),
            }],
            "columnKind": "unicodeCodePoints",
            "results": listed.iter().map(|own| result(own, policy)).collect::<Value>(),
        }],
    });
    serde_json::to_writer_pretty(&mut *out, &log)?;
    writeln!(out)
}

/// In SARIF's plain text, brackets would make a link and braces a placeholder.
fn message(text: &str) -> Value {
    let text = text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}");
    json!({ "text": text })
}

/// A path as a URI: from the current folder if it lies there, which is how code scanning finds it.
fn uri(file: &str) -> String {
    let path = shortened(&identity(file));
    let text =
        path.to_string_lossy().trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = |byte: u8| {
        byte.is_ascii_alphanumeric()
            || b"-._~/@".contains(&byte)
            || byte == b':' && path.is_absolute()
    };
    let encoded: String = text
        .bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect();
    if path.is_absolute() {
        format!("file:///{}", encoded.trim_start_matches('/'))
    } else {
        encoded
    }
}

fn location(file: &str, region: Value) -> Value {
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri(file) }, "region": region } })
}

fn result(diagnostic: &Diagnostic, policy: &Policy) -> Value {
    let mut places: Vec<Value> = (diagnostic.locations().iter())
        .map(|own| location(&own.file, json!({ "startLine": own.line, "startColumn": own.column })))
        .collect();
    if places.is_empty() && !diagnostic.path.is_empty() {
        let (file, line) = diagnostic.place.clone().unwrap_or((diagnostic.path.clone(), 1));
        places.push(location(&file, json!({ "startLine": line })));
    }
    let mut calls = places.split_off(places.len().min(1));
    for (number, call) in calls.iter_mut().enumerate() {
        (call["id"], call["message"]) = (number.into(), message("called here"));
    }
    let notes: String =
        diagnostic.notes().iter().map(|(label, text)| format!("\n{label}: {text}")).collect();
    let mut result = json!({
        "ruleId": diagnostic.rule(),
        "level": policy.level(diagnostic.kind, ["error", "warning", "note"]),
        "message": message(&format!("{}: {}{notes}", diagnostic.kind.name(), diagnostic.message)),
        "locations": places,
        "relatedLocations": calls,
        "properties": {
            "verdict": diagnostic.kind.name(),
            "function": diagnostic.name,
            "variant": diagnostic.keywords,
            "witness": diagnostic.witness.as_ref().map(|own| &own.0),
        },
    });
    if diagnostic.is_known {
        result["baselineState"] = "unchanged".into();
        result["suppressions"] =
            json!([{ "kind": "external", "justification": "The baseline lists it." }]);
    }
    result
}
