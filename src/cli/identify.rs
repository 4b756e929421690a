//! `lifescope identify`: says what a pattern is.

use std::io::{self, Write};

use serde::Serialize;

use super::Failure;
use super::source::Source;
use crate::analysis::{self, Identity, Kind};
use crate::task;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn identify(arguments: &Arguments) -> Result<(), Failure> {
    let identity = task::finish(analysis::identify(arguments.source.load()?, arguments.source.memory()))?;
    let report = if arguments.json { json_report(&identity)? } else { plain_report(&identity) };
    Ok(writeln!(io::stdout(), "{report}")?)
}

impl From<analysis::AnalysisError> for Failure {
    fn from(error: analysis::AnalysisError) -> Self {
        Self::Refused(error.to_string())
    }
}

fn plain_report(identity: &Identity) -> String {
    let mut lines = vec![identity.describe()];
    lines.extend(identity.name.map(|name| format!("name     {name}")));
    lines.extend(identity.apgcode.as_ref().map(|apgcode| format!("apgcode  {apgcode}")));
    if let Kind::Spaceship { dx, dy, .. } = identity.kind {
        lines.push(format!("moves    ({dx}, {dy}) each period"));
    }
    lines.join("\n")
}

/// Numbers are decimal strings, since they outgrow a double.
#[derive(Serialize)]
struct IdentifyReport<'a> {
    kind: &'static str,
    period: Option<String>,
    dx: Option<String>,
    dy: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'static str>,
    speed: Option<String>,
    generation: Option<String>,
    looked_to: Option<String>,
}

fn json_report(identity: &Identity) -> io::Result<String> {
    let kind = identity.kind;
    let (dx, dy, generation) = match kind {
        Kind::Spaceship { dx, dy, .. } => (Some(dx.to_string()), Some(dy.to_string()), None),
        Kind::Settles { generation } | Kind::Dies { generation } => (None, None, Some(generation.to_string())),
        _ => (None, None, None),
    };
    Ok(serde_json::to_string(&IdentifyReport {
        kind: kind.key(),
        period: kind.period().map(|period| period.to_string()),
        dx,
        dy,
        apgcode: identity.apgcode.as_deref(),
        name: identity.name,
        speed: identity.speed(),
        generation,
        looked_to: if let Kind::Unknown { looked_to, .. } = kind { Some(looked_to.to_string()) } else { None },
    })?)
}
