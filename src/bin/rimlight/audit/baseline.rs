//! The findings that a project lives with for now.
//!
//! A finding is known by its file, its function, its kind and the text of its line, so lines may move.
//! One at which the audit gave up is known only until its file or its domain changes, since that may add a fault unseen.

use super::Policy;
use super::diagnostic::{Diagnostic, Kind, Unchecked};
use super::report::Report;
use crate::config::identity;
use rimlight::catalog::Error;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Component, Path, PathBuf};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    version: u32,
    findings: Vec<Record>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    /// From the baseline's folder, with `/` between the names.
    file: String,
    function: String,
    verdict: String,
    kind: String,
    /// The line without its comment, and with single spaces.
    code: String,
    /// If the audit gave up here, a hash of what it left unchecked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unchecked: Option<u32>,
}

pub struct Baseline {
    path: PathBuf,
    findings: Vec<Record>,
}

/// The way from a folder to a file, without the version of a package in Unity's cache.
fn relative(folder: &Path, file: &Path) -> String {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let names =
        up.chain(file.components().skip(shared)).map(|own| own.as_os_str().to_string_lossy());
    let is_cached = file.components().any(|own| own.as_os_str() == "PackageCache");
    let names = names
        .map(|own| own.split_once('@').filter(|_| is_cached).map_or(&*own, |own| own.0).to_owned());
    names.collect::<Vec<String>>().join("/")
}

/// The FNV-1a hash of the texts, without their white space. std's hashes may change with Rust's version.
fn fingerprint(Unchecked { files, settings }: &Unchecked) -> u32 {
    let bytes = files.iter().flat_map(fs::read).flatten().chain(settings.bytes());
    let bytes = bytes.filter(|own| !own.is_ascii_whitespace());
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Record {
    fn is_same_as(&self, other: &Self) -> bool {
        self.is_same_finding(other) && self.unchecked == other.unchecked
    }

    fn is_same_finding(&self, other: &Self) -> bool {
        let letters = |own: &Self| own.code.replace(' ', "");
        (&self.file, &self.function, &self.verdict, &self.kind)
            == (&other.file, &other.function, &other.verdict, &other.kind)
            && letters(self) == letters(other)
    }
}

impl Baseline {
    pub fn load(path: PathBuf) -> Result<Self, Error> {
        let named =
            |why: String| Error::new(format!("cannot read the baseline {}: {why}", path.display()));
        let bytes =
            fs::read(&path).map_err(|why| named(format!("{why}; --write-baseline makes one")))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let Saved { version, findings } =
            serde_json::from_str(&text).map_err(|why| named(why.to_string()))?;
        if version != VERSION {
            return Err(named(format!(
                "its version is {version}, and this rimlight knows {VERSION}"
            )));
        }
        Ok(Self { path, findings })
    }

    /// Lists all that fails. What the file had about shaders that were not audited this time stays in it.
    pub fn write(path: PathBuf, report: &Report, policy: &Policy) -> Result<Self, Error> {
        let mut baseline =
            if path.exists() { Self::load(path)? } else { Self { path, findings: Vec::new() } };
        let (folder, audited) = (baseline.folder(), baseline.audited(report));
        let mut findings = std::mem::take(&mut baseline.findings);
        let new: Vec<Record> = report
            .diagnostics
            .iter()
            .filter(|own| policy.fails(own.kind))
            .map(|own| baseline.record(own))
            .collect();
        findings.retain(|own| {
            let is_gone = !folder.join(&own.file).exists() && !own.file.contains("PackageCache");
            !is_gone
                && !audited.contains(&own.file)
                && !new.iter().any(|other| other.is_same_as(own))
        });
        findings.extend(new);
        findings.sort();
        let saved = Saved { version: VERSION, findings };
        let text =
            serde_json::to_string_pretty(&saved).map_err(|why| Error::new(why.to_string()))?;
        let failed = |why| Error::new(format!("cannot write {}: {why}", baseline.path.display()));
        fs::write(&baseline.path, text + "\n").map_err(failed)?;
        Ok(Self { findings: saved.findings, ..baseline })
    }

    fn folder(&self) -> PathBuf {
        identity(&self.path).parent().map(PathBuf::from).unwrap_or_default()
    }

    fn audited(&self, report: &Report) -> Vec<String> {
        let folder = self.folder();
        report.files.iter().map(|file| relative(&folder, file)).collect()
    }

    fn record(&self, diagnostic: &Diagnostic) -> Record {
        // An `assumed` or `accepted` verdict is known by its function alone, since its finding is only one of
        // several that it might show.
        let finding = diagnostic.finding.as_ref().filter(|_| diagnostic.kind > Kind::Assumed);
        let location = finding.and_then(|own| own.locations.first());
        let file = location.map_or(&diagnostic.path, |own| &own.file);
        let code = location.and_then(|own| own.code.split("//").next()).unwrap_or_default();
        Record {
            file: relative(&self.folder(), &identity(file)),
            function: finding.map_or(&diagnostic.function, |own| &own.function).clone(),
            verdict: diagnostic.kind.name(),
            kind: finding.map_or("", |own| own.kind).into(),
            code: code.split_whitespace().collect::<Vec<&str>>().join(" "),
            unchecked: diagnostic.unchecked.as_ref().map(fingerprint),
        }
    }

    /// Marks what it lists, each finding as often as it lists it, and notes how many those are.
    pub fn excuse(&self, report: &mut Report, policy: &Policy) {
        let mut left: Vec<&Record> = self.findings.iter().collect();
        for diagnostic in report.diagnostics.iter_mut().filter(|own| policy.fails(own.kind)) {
            let own = self.record(diagnostic);
            let listed = left.iter().position(|other| other.is_same_as(&own));
            diagnostic.is_known = listed.map(|at| left.swap_remove(at)).is_some();
            if !diagnostic.is_known
                && own.unchecked.is_some()
                && left.iter().any(|other| other.is_same_finding(&own))
            {
                report.notes.push(format!(
                    "{}: the audit gave up at a known finding, which counts as new since what is left unchecked has \
                     changed; review that change, and write the baseline again",
                    diagnostic.name
                ));
            }
        }
        let (audited, known) = (self.audited(report), self.findings.len() - left.len());
        let new =
            report.diagnostics.iter().filter(|own| policy.fails(own.kind) && !own.is_known).count();
        let gone = match left.iter().filter(|own| audited.contains(&own.file)).count() {
            0 => String::new(),
            count => format!(", and {count} gone, which --write-baseline takes out"),
        };
        report.notes.push(format!("{}: {known} known, {new} new{gone}", self.path.display()));
    }
}
