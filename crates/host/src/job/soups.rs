//! Jobs that run soups, to learn about a rule.

use lifescope_analysis::{self as analysis, FinishedBatch, RuleProfile, Search, SoupBatch};
use lifescope_core::format::Pattern;
use lifescope_core::rule::Rule;
use lifescope_world::store::{EntryBytes, EntryDecodeError, RetrievedEntries, finds};
use serde::{Deserialize, Serialize};

use super::work::{JobError, ProgressCallback, RunnableJob};

/// Says what a rule is like, if soups can tell.
#[derive(Serialize, Deserialize)]
pub struct FindRuleProfile {
    pub rule: Rule,
}

impl RunnableJob for FindRuleProfile {
    type Output = Option<RuleProfile>;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Self::Output, JobError> {
        Ok(analysis::character(self.rule).await.ok())
    }
}

/// Picks a rule by chance, and lays out a scene of what it has.
#[derive(Serialize, Deserialize)]
pub struct PickSurpriseRule {
    pub seed: u64,
}

impl RunnableJob for PickSurpriseRule {
    type Output = Pattern;

    const IS_EXTRA: bool = true;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Pattern, JobError> {
        let search = analysis::surprise(self.seed).await;
        Ok(analysis::scene(&search).await)
    }
}

/// Brings back a rule's search from what the store has of it.
#[derive(Serialize, Deserialize)]
pub struct RestoreFinds {
    pub rule: Rule,
    pub retrieved: RetrievedEntries,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RestoredFinds {
    pub search: Search,
    /// The bytes of a damaged entry that is in the way.
    pub damaged: Option<EntryBytes>,
}

impl RunnableJob for RestoreFinds {
    /// The error says why the rule cannot be searched.
    type Output = Result<RestoredFinds, JobError>;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Self::Output, JobError> {
        Ok(restore(&self.rule, self.retrieved).await)
    }
}

async fn restore(rule: &Rule, retrieved: RetrievedEntries) -> Result<RestoredFinds, JobError> {
    let fresh = Search::for_window(rule)?;
    // A new search would write over what cannot be read.
    let entries =
        retrieved.whole().map_err(|cause| JobError::new(format!("the finds so far cannot be read: {cause}")))?;
    let restored = match finds::read(rule, &entries) {
        Ok(Some(record)) => fresh.clone().with_record(record).await,
        Ok(None) => Some(fresh.clone()),
        Err(EntryDecodeError::Damaged) => None,
        Err(EntryDecodeError::Newer) => return Err(JobError::new("this rule's finds are from a newer Lifescope")),
    };
    if let Some(search) = restored {
        return Ok(RestoredFinds { search, damaged: None });
    }
    let name = finds::entry_name(rule);
    let damaged = entries.into_iter().find(|(own, _)| *own == name).map(|(_, bytes)| bytes);
    Ok(RestoredFinds { search: fresh, damaged })
}

impl RunnableJob for SoupBatch {
    type Output = FinishedBatch;

    async fn run(self, _: ProgressCallback<'_>) -> Result<FinishedBatch, JobError> {
        Ok(Self::run(self).await)
    }
}
