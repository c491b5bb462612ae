//! The sandbox: Filbert's editor, demos and command-line tools.

mod cli;
mod commands;
mod demos;
mod editor;
mod failure;
mod false_color;
mod messages;

use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};

fn main() -> ExitCode {
    let Cli { command, file, window, json } = Cli::parse();
    messages::start_logging();

    let result = match command {
        None => commands::edit::run(file, window.frames),
        Some(Command::List) => commands::list::run(json),
        Some(Command::Demo { demo, window }) => commands::demo::run(demo, window.frames),
        Some(Command::Render(options)) => commands::render::run(&options, json),
        Some(Command::Info { file }) => commands::info::run(&file, json),
        Some(Command::Convert { input, output }) => commands::convert::run(&input, &output, json),
        Some(Command::Formats) => commands::formats::run(json),
        Some(Command::Bench(options)) => commands::bench::run(&options, json),
        Some(Command::Completions { shell }) => commands::completions::run(shell),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log::error!("{error}");
            ExitCode::FAILURE
        }
    }
}
