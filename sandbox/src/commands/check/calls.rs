//! Holds an answer's GL calls against an exercise's limits.

use super::run::Run;
use crate::exercises::Limit;

const CALLS_SHOWN: usize = 4;

/// If the run goes over the limit, says by how much and with which calls.
pub fn over(limit: Limit, run: &Run) -> Option<String> {
    let (text, calls) = match limit {
        Limit::CallsInAFrame(text, _) | Limit::NeedsCall(text, _) => {
            (text, run.calls.last()?.clone())
        }
        Limit::Bytes(text, _) => (text, run.calls.concat()),
    };
    let mut calls: Vec<&str> =
        calls.iter().map(|call| call.trim()).filter(|call| call.contains(text)).collect();

    let verdict = match limit {
        Limit::CallsInAFrame(_, most) if calls.len() > most => {
            format!("Calls of {text} in one frame: {}. The most allowed is {most}.", calls.len())
        }
        Limit::CallsInAFrame(..) => return None,
        Limit::NeedsCall(_, complaint) => return calls.is_empty().then(|| complaint.into()),
        Limit::Bytes(_, most) => {
            calls.retain(|call| bytes(call).is_some());
            let total: usize = calls.iter().filter_map(|call| bytes(call)).sum();
            if total <= most {
                return None;
            }
            format!("It uploads {total} bytes. The most allowed is {most}.")
        }
    };
    let more = if calls.len() > CALLS_SHOWN { "\n  ..." } else { "" };
    calls.truncate(CALLS_SHOWN);
    Some(format!("{verdict}\n  {}{more}", calls.join("\n  ")))
}

/// A trace shows data as `<84 bytes>`.
fn bytes(call: &str) -> Option<usize> {
    call.split_once('<')?.1.split_once(" bytes>")?.0.parse().ok()
}
