//! The options that `sandbox play` and an exported game share.

use std::path::PathBuf;

use clap::{Args, value_parser};
use filbert::Key;
use filbert::app::key_named;

#[derive(Args)]
pub struct WindowOptions {
    /// Draw this many frames without resting, then exit
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub frames: Option<u64>,
}

#[derive(Args)]
pub struct PlayOptions {
    /// Take the steps with no window, no GL and no sound, and print where the entities end up
    #[arg(long)]
    pub headless: bool,
    /// End after so long [default: 1 when headless]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<f32>,
    /// Hold a key between two moments, as in D@0.5-2; may be repeated
    #[arg(long, value_name = "KEY@FROM-TO", value_parser = press)]
    pub press: Vec<Press>,
    /// Keep the game's saved data in this file, and not in the usual one
    #[arg(long, value_name = "FILE")]
    pub saves: Option<PathBuf>,

    #[command(flatten)]
    pub window: WindowOptions,
}

#[derive(Clone, Copy)]
pub struct Press {
    pub key: Key,
    pub from: f32,
    pub to: f32,
}

pub fn seconds(text: &str) -> Result<f32, &'static str> {
    let time = text.parse().ok().filter(|time| (0.0..=1e9).contains(time));
    time.ok_or("a time is a number from 0 to 1e9")
}

pub fn press(text: &str) -> Result<Press, String> {
    let form = "a press is a key and two moments, such as Space@0.5-0.7";
    let (name, moments) = text.split_once('@').ok_or(form)?;
    let (from, to) = moments.split_once('-').ok_or(form)?;
    let unknown = || format!("there is no key `{name}`: some are W, 1, Left, Space and F5");
    let press =
        Press { key: key_named(name).ok_or_else(unknown)?, from: seconds(from)?, to: seconds(to)? };
    if press.from <= press.to { Ok(press) } else { Err("the press ends before it starts".into()) }
}
