//! One file for each subcommand.

pub mod bench;
mod check;
mod completions;
mod convert;
mod demo;
mod edit;
mod export;
mod formats;
mod info;
mod list;
mod measure;
mod model;
mod render;
mod walk;

use std::path::Path;
use std::process::ExitCode;

use filbert::profile::Session;
use filbert::runtime::{Game, SaveFile};

use crate::cli::{Cli, Command};
use crate::play::PlayOptions;

pub fn run(Cli { command, file, window, json, profile }: Cli) -> ExitCode {
    filbert::console::start();
    let session = profile.map(|path| (Session::begin(), path));

    let result = match command {
        None => edit::run(file, window.frames),
        Some(Command::List) => list::run(json),
        Some(Command::Demo { demo, set, window }) => demo::run(demo, &set, window.frames),
        Some(Command::Check(options)) => check::run(&options, json),
        Some(Command::Play { file, walk, options }) => play(&file, walk, &options, json),
        Some(Command::Export(options)) => export::run(&options, json),
        Some(Command::Render(options)) => render::run(&options, json),
        Some(Command::Info { file, model, time }) => info::run(&file, &model, time, json),
        Some(Command::Convert { input, output }) => convert::run(&input, &output, json),
        Some(Command::Formats) => formats::run(json),
        Some(Command::Bench(options)) => bench::run(&options, json),
        Some(Command::Completions { shell }) => completions::run(shell),
    };
    let saved = session.map_or(Ok(()), |(session, path)| Ok(session.end(path)?));
    match result.and(saved) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log::error!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn play(file: &Path, walks: bool, options: &PlayOptions, json: bool) -> filbert::Result<()> {
    let mut scene = Game::new().load(file)?;
    if walks {
        walk::add_walker(&mut scene);
    }
    crate::play::run((file, scene), options, SaveFile::for_testing, json)
}
