//! `sandbox list`

use filbert::Result;
use serde_json::{Value, json};

use crate::demos::{self, DemoEntry};
use crate::messages::print;

pub fn run(json: bool) -> Result<()> {
    if json {
        let describe =
            |DemoEntry { name, shows, .. }: &DemoEntry| json!({ "name": name, "shows": shows });
        return print(demos::ALL.iter().map(describe).collect::<Value>());
    }
    demos::ALL
        .iter()
        .try_for_each(|DemoEntry { name, shows, .. }| print(format!("{name:16}{shows}")))
}
