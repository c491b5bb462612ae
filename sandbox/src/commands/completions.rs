//! `sandbox completions SHELL`

use clap::CommandFactory;
use filbert::Result;

use crate::cli::Cli;
use crate::messages::print;

pub fn run(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sandbox", &mut script);
    print(String::from_utf8_lossy(&script))
}
