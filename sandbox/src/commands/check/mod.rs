//! `sandbox check NAME`

mod calls;
mod pictures;
mod run;

use std::path::{Path, PathBuf};
use std::{env, fs};

use filbert::editor::{DemoEntry, Editor};
use filbert::prelude::*;
use filbert::runtime::Game;
use serde_json::{Value, json};

use self::pictures::Comparison;
use self::run::Run;
use crate::cli::CheckOptions;
use crate::exercises::{self, Create, Exercise, readers_file};
use crate::failure::Failure;
use crate::messages::{print, warnings};

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_ERROR_LINES: usize = 4;

pub fn run(options: &CheckOptions, json: bool) -> Result<()> {
    let Some(exercise) = &options.exercise else { return list(json) };
    let work = exercise.work;
    if options.start {
        return write_starter(exercise, json);
    }
    if !options.solution {
        refuse_if_stale(exercise)?;
    }
    let create = if options.solution { work.solution } else { work.readers };
    if options.debug {
        // With no multisampling, as a check draws it.
        let entry = DemoEntry::new(work.name, exercise.title, create).offscreen();
        return Editor::new(Game::new()).demo(entry).frames(options.window.frames).run();
    }

    // A program must not depend on the folder that it is run from, so it is run from another.
    let home = env::current_dir().map_err(Failure::WorkingFolder)?;
    if work.compiled.is_some() {
        env::set_current_dir(env::temp_dir()).map_err(Failure::WorkingFolder)?;
    }
    let (problems, comparison) = check(exercise, create)?;
    env::set_current_dir(home).map_err(Failure::WorkingFolder)?;

    let picture = comparison.and_then(|comparison| save(&comparison, options, work.name));
    report(exercise, &problems, picture.as_deref(), json)?;
    if problems.is_empty() { Ok(()) } else { Err(Failure::NotRightYet(work.name).into()) }
}

/// Returns what is wrong, in words, and the frame that differs most.
fn check(exercise: &Exercise, create: Create) -> Result<(Vec<String>, Option<Comparison>)> {
    let context = Context::headless()?;
    let expected = Run::new(&context, exercise.work.solution, &exercise.frames)?;
    let found = match Run::new(&context, create, &exercise.frames) {
        Ok(found) => found,
        Err(error) => {
            // A compiler's later messages mostly follow from its first.
            let error = error.to_string();
            let first: Vec<&str> = error.lines().take(MAX_ERROR_LINES).collect();
            return Ok((vec![format!("It does not run: {}", first.join("\n"))], None));
        }
    };

    let pairs = found.pictures.iter().zip(expected.pictures);
    let frames = pairs.map(|(yours, goal)| Comparison::new(yours.clone(), goal)).enumerate();
    let worst = frames.max_by_key(|(_, comparison)| comparison.wrong_pixel_count());

    let mut problems = Vec::new();
    if let Some((frame, comparison)) = worst.as_ref().filter(|(_, worst)| worst.differs()) {
        problems.push(format!("{}{}", run::when(&exercise.frames, *frame), comparison.in_words()));
    }
    problems.extend(exercise.limits.iter().filter_map(|&limit| calls::over(limit, &found)));
    Ok((problems, worst.map(|(_, comparison)| comparison)))
}

/// Writes the comparison to the `-o` file, or else under the exercise's name if the pictures differ.
fn save(comparison: &Comparison, options: &CheckOptions, name: &str) -> Option<PathBuf> {
    let default = comparison.differs().then(|| format!("{name}-difference.png").into());
    let path = options.output.clone().or(default)?;
    // A folder that cannot be written to should not hide the verdict.
    comparison.side_by_side().save_png(&path).inspect_err(|error| log::warn!("{error}")).ok()?;
    Some(path)
}

fn report(
    exercise: &Exercise,
    problems: &[String],
    picture: Option<&Path>,
    json: bool,
) -> Result<()> {
    let Exercise { chapter, work, title, hint, .. } = exercise;
    if json {
        return print(json!({
            "name": work.name, "passed": problems.is_empty(), "problems": problems, "hint": hint,
            "file": work.file, "picture": picture.map(Path::to_string_lossy), "warnings": warnings(),
        }));
    }
    print(format!("{}: {title} (chapter {chapter})", work.name))?;
    if problems.is_empty() {
        return print("That is right.");
    }
    for problem in problems {
        print(format!("\n{problem}"))?;
    }
    if let Some(path) = picture {
        print(format!(
            "\n{} shows yours, the goal, and in red where they differ.",
            path.display()
        ))?;
    }
    print(format!("\nHint: {hint}\n\nThe task is at the top of {}.", work.file))?;
    match (Path::new(work.file).exists(), work.compiled) {
        (true, _) => Ok(()),
        (false, Some(_)) => {
            print("That is in Filbert's checkout. There, run `cargo run -- check`.")
        }
        (false, None) => print(format!(
            "That is in Filbert's checkout. `sandbox check {} --start` writes a copy here.",
            work.name
        )),
    }
}

fn list(json: bool) -> Result<()> {
    let all = exercises::all();
    if json {
        let row = |Exercise { chapter, work, title, .. }: &Exercise| {
            let (name, file) = (work.name, work.file);
            json!({ "name": name, "chapter": chapter, "title": title, "file": file })
        };
        return print(all.iter().map(row).collect::<Value>());
    }
    for Exercise { chapter, work, title, .. } in all {
        print(format!("{:<16}chapter {chapter:<4}{title}", work.name))?;
    }
    Ok(())
}

/// Rust is checked as it was compiled. A verdict on an older text would mislead.
fn refuse_if_stale(Exercise { work, .. }: &Exercise) -> Result<()> {
    let now = files::read_text(&readers_file(work.file), MAX_FILE_BYTES).ok();
    match (work.compiled, now) {
        (Some(then), Some(now)) if !then.trim_start_matches('\u{feff}').lines().eq(now.lines()) => {
            Err(Failure::ExerciseNeedsBuild { name: work.name, file: work.file }.into())
        }
        _ => Ok(()),
    }
}

fn write_starter(Exercise { work, .. }: &Exercise, json: bool) -> Result<()> {
    let path = Path::new(work.file);
    if work.compiled.is_some() {
        return Err(Failure::ExerciseNeedsBuild { name: work.name, file: work.file }.into());
    }
    if path.symlink_metadata().is_ok() {
        return Err(Failure::AlreadyStarted(work.file).into());
    }
    let starter = files::read_text(&readers_file(work.file), MAX_FILE_BYTES)?;
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|cause| AssetError::Write { path: folder.into(), cause })?;
    files::write(path, starter.as_bytes())?;
    if json { print(json!({ "file": work.file })) } else { print(work.file) }
}
